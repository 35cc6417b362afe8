/**
 * The packages that are copied into dist/. CommonJS has a copy of each, since they are ES modules, which Jest cannot
 * require. The ES builds import those that package.json lists as dependencies, and copy the rest.
 */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CodeSplittingGroup, Plugin, RenderedChunk } from 'rolldown';
import { minify } from 'rolldown/utils';
import { fromRoot, manifest, ROOT } from '../support/project.js';

export const isDependency = (specifier: string): boolean =>
  Object.keys(manifest().dependencies).some((name) => `${specifier}/`.startsWith(`${name}/`));

/**
 * Copies that are needed together share a file, which a user's bundler can drop whole. asn1js is copied even into the ES
 * builds: as installed, it and its helpers are many files, and loading them takes about a quarter of a cold start.
 */
export const VENDOR_CHUNKS: CodeSplittingGroup[] = [
  { name: 'vendor/for-formats', test: /node_modules[\\/](asn1js|@peculiar|@exodus[\\/]bytes)[\\/]/ },
  { name: 'vendor/noble-hashes', test: /node_modules[\\/]@noble[\\/]hashes[\\/]/ },
  { name: 'vendor/for-openssh', test: /node_modules[\\/](bcrypt-pbkdf|@noble[\\/]ciphers)[\\/]/ },
];

/**
 * Outside browsers, @exodus/bytes brings decoders of its own for every encoding, which take 90 kB with gzip. Its build for
 * browsers takes under 1 kB, and needs only the platform's TextDecoder for UTF-8 and UTF-16. So that is the one copied.
 */
export const VENDOR_ALIASES = {
  '@exodus/bytes/encoding-browser.js': join(ROOT, 'node_modules/@exodus/bytes/encoding-browser.browser.js'),
};

/** A text, or a pattern for several, and its replacement. */
type Edit = readonly [original: string | RegExp, replacement: string];

const BCRYPT_EDITS: Edit[] = [
  [
    "var crypto_hash_sha512 = require('tweetnacl').lowlevel.crypto_hash;",
    `import { createHash } from 'node:crypto';
    function crypto_hash_sha512(out, message, length) {
      const digest = createHash('sha512').update(message.subarray(0, length)).digest();
      out.set(digest);
      digest.fill(0);
    }`,
  ],
  ['module.exports = {', 'export default {'],
];

const EXODUS_EDITS: Edit[] = [
  ['const { TextDecoder, TextEncoder, TextDecoderStream, TextEncoderStream } = globalThis', ''],
  ['export { TextDecoder, TextEncoder, TextDecoderStream, TextEncoderStream }', ''],
];

const ASN1_EDITS: Edit[] = [
  // This helper checks the type of its argument by name and makes a new view of it, about ten times for each node. That
  // took over a third of the time to read a public key. A plain Uint8Array needs neither.
  [
    /^(import \{.*) toUint8Array,(.*)$/m,
    `$1 toUint8Array as newView,$2
    const toUint8Array = (data) => (data?.constructor === Uint8Array ? data : newView(data));`,
  ],
  // Each other edit cuts off code that the library's calls have no use for, and the bundler drops all that only it reached.
  // The strict mode. Keys are read as BER.
  [/context\??\.encodingRules === "DER"/g, 'false'],
  [/context\??\.encodingRules !== "DER"/g, 'true'],
  // Two shortcuts, beside the general reader and writer.
  [/^\tconst fastResult = tryFastFromBER.*\n.*return fastResult;$/gm, ''],
  [/shouldUseBuiltinEncoder\(this\)/g, 'false'],
  [/^register(BuiltinEncoder|FastParser)\(\{$.*?^\}\);$/gms, ''],
  // Printing a node.
  [/^\t(toJSON|onAsciiEncoding)\(\) \{\n(\t\t.*\n)*\t\}$/gm, ''],
];

/** The edits of each copy, by the path of its file. */
const EDITS: Readonly<Record<string, readonly Edit[]>> = {
  // Every process that imports splitpow/sign parses all of it.
  'node_modules/asn1js/build/index.js': ASN1_EDITS,
  // It requires all of tweetnacl for its SHA-512. That would lengthen every cold start, and its `require` of node:crypto
  // fails in an ES bundle. So the copy is an ES module that takes SHA-512 from node:crypto.
  'node_modules/bcrypt-pbkdf/index.js': BCRYPT_EDITS,
  // It reads globals that it only exports again. For those of streams, Node loads code for a tenth of a cold start.
  'node_modules/@exodus/bytes/encoding-browser.browser.js': EXODUS_EDITS,
};

export const editedCopies: Plugin = {
  name: 'edited-copies',
  transform(code, id) {
    const [path, edits] = Object.entries(EDITS).find(([end]) => fromRoot(id).endsWith(end)) ?? [];
    return edits?.reduce((text, [original, replacement]) => {
      const edited = text.replace(original, replacement);
      assert.ok(edited !== text, `${path} no longer holds ${original}`);
      return edited;
    }, code);
  },
};

/** The copies are minified, since the time to load one goes with its length. The library's own code is not. */
export const minifiedCopies: Plugin = {
  name: 'minified-copies',
  async renderChunk(code, { name, fileName }) {
    if (!name.startsWith('vendor/')) return null;
    const minified = await minify(fileName, code);
    if (minified.errors.length > 0) this.error(minified.errors[0].message);
    return minified.code;
  },
};

/** The licence of each package that has code in the chunk, as comments that minifiers keep. */
export function licences({ moduleIds }: RenderedChunk): string {
  const folders = moduleIds.flatMap((id) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(fromRoot(id)) ?? []);
  return [...new Set(folders)]
    .map((folder) => {
      const read = (file: string): string => readFileSync(join(ROOT, folder, file), 'utf8');
      const { name, version } = JSON.parse(read('package.json'));
      return `/*! ${name} ${version}\n\n${read('LICENSE')}*/`;
    })
    .join('\n');
}
