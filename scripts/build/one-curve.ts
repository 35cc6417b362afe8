/**
 * The one factory of the entry points that have a single curve. `npm run build:entries` writes their files in
 * src/entries, which are committed, and a test holds them to it.
 *
 * It makes text, and not an object of functions, because a bundler cannot drop the members of an object. In these files
 * each function is made by a call of its own, so a program ships only those that it imports.
 */
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { CurveParameters } from '../../src/curves/parameters.js';
import { CURVE_PARAMETERS } from '../../src/entries/all-curves.js';
import { ROOT } from '../support/project.js';

const PURE = '/* @__PURE__ */';

/** What depends on the curve's form: its imports, and the text of its key type, its key generator and its schemes and hashes. */
function partsOf(
  curve: CurveParameters,
): Record<'imports' | 'type' | 'writable' | 'generator' | 'offer' | 'onCurves', string> {
  if (curve.form === 'edwards') {
    return {
      imports: `import { ed25519GeneratorFor } from '../api/generate-key.js';
        import { generateEd25519Key, ed25519KeyType, writableEd25519KeyType } from '../schemes/ed25519/key.js';
        import { ed25519Scheme, ed25519Strangers } from '../schemes/ed25519/scheme.js';
        import { PLAIN_WRITERS } from './common.js';`,
      type: 'ed25519KeyType()',
      writable: 'writableEd25519KeyType()',
      generator: 'ed25519GeneratorFor(generateEd25519Key, curves)',
      offer: '{ schemes: [ed25519Scheme] }',
      onCurves: 'ed25519Strangers',
    };
  }
  return {
    imports: `${curve.bip340 ? "import { bip340Scheme, bip340Strangers } from '../schemes/bip340.js';" : ''}
      import { ecGeneratorFor } from '../api/generate-key.js';
      import { generateEcKey, ecKeyType, writableEcKeyType } from '../schemes/ecdsa/key.js';
      import { recoverPublicKeyFor, recoverPublicKeysFor } from '../api/recover.js';
      import { ownOptionsFor } from '../api/signer-settings.js';
      import { ecdsaScheme, ecdsaStrangers } from '../schemes/ecdsa/scheme.js';
      import { PLAIN_WRITERS, SHA_HASHES } from './common.js';`,
    type: 'ecKeyType(curves)',
    writable: 'writableEcKeyType(curves)',
    generator: 'ecGeneratorFor(generateEcKey, curves)',
    offer: `{ schemes: [ecdsaScheme${curve.bip340 ? ', bip340Scheme' : ''}], readOwnOptions: ${PURE} ownOptionsFor(SHA_HASHES) }`,
    onCurves: `ecdsaStrangers${curve.bip340 ? ', bip340Strangers' : ''}`,
  };
}

/** The path and the text of a curve's entry point. */
export function entryOf(curve: CurveParameters): { path: string; text: string } {
  const { name, module } = curve;
  const { imports, type, writable, generator, offer, onCurves } = partsOf(curve);
  const hasEcdsa = curve.form === 'weierstrass';
  const made = (fn: string, lists: string, types = 'OneCurve'): string =>
    `export const ${fn}: ${types}<'${name}'>['${fn}'] = ${PURE} ${fn}For(${lists});`;
  const text = `/** splitpow/${module}: keys, signatures, tables and sums on ${name} alone. scripts/build/one-curve.ts writes this file. */

    import { curveParametersFor, fixedPointAsyncFor, fixedPointFor, multiMultiplyBytesFor, multiMultiplyFor } from '../api/curves.js';
    import { exportKeyFor } from '../api/export-key.js';
    import { generateKeyFor } from '../api/generate-key.js';
    import { importKeyFor } from '../api/import-key.js';
    import type { OneCurve, OneCurveOptions${hasEcdsa ? ', OneEcdsaCurve' : ''} } from '../api/one-curve.js';
    import { createSignerFor, createVerifierFor } from '../api/sign.js';
    import { verifyManyFor${hasEcdsa ? ', verifyManyDigestsFor' : ''} } from '../api/strangers.js';
    import { ${module}, ${module.toUpperCase()} } from '../curves/${module}.js';
    import { plainKeyForms, plainKeyReader } from '../keys/import-plain.js';
    ${imports.trim()}

    export type * from './one-curve-types.js';
    export type SignerOptions = OneCurveOptions<'${name}'>['signer'];
    export type VerifierOptions = OneCurveOptions<'${name}'>['verifier'];

    const curves = [${module}];
    const type = ${PURE} ${type};
    const writable = ${PURE} ${writable};
    const read = ${PURE} plainKeyReader(type);
    const generators = [${PURE} ${generator}];
    const offer = ${offer};
    const strangers = { forms: ${PURE} plainKeyForms(type), offer, onCurves: [${onCurves}] };

    ${[
      made('importKey', 'read'),
      made('exportKey', 'read, [writable], PLAIN_WRITERS'),
      made('generateKey', 'generators'),
      made('createSigner', 'read, offer'),
      made('createVerifier', 'read, offer'),
      made('verifyMany', 'strangers'),
      ...(hasEcdsa
        ? [
            made('verifyManyDigests', 'strangers', 'OneEcdsaCurve'),
            made('recoverPublicKey', 'curves', 'OneEcdsaCurve'),
            made('recoverPublicKeys', 'curves', 'OneEcdsaCurve'),
          ]
        : []),
      made('fixedPoint', 'curves'),
      made('fixedPointAsync', 'curves'),
      made('multiMultiply', 'curves'),
      made('multiMultiplyBytes', 'curves'),
      made('curveParameters', `[${module.toUpperCase()}]`),
    ].join('\n')}`;
  const path = `src/entries/${module}.ts`;
  const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
  const format = [biome, 'check', '--write', `--stdin-file-path=${path}`];
  return { path, text: execFileSync(process.execPath, format, { cwd: ROOT, input: text, encoding: 'utf8' }) };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const { path, text } of Object.values(CURVE_PARAMETERS).map(entryOf)) writeFileSync(join(ROOT, path), text);
}
