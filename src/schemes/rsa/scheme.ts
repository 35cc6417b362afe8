/** RSASSA-PKCS1-v1_5 and RSASSA-PSS (RFC 8017, section 8). */

import { type Options, readChoice } from '../../api/input/options.js';
import { type HashFunction, readHash } from '../../hash/hashes.js';
import { modularMachine, readKernel } from '../../modular/kernels.js';
import { type Bytes, byteLength } from '../../support/bytes.js';
import { invalidOption, SplitpowError } from '../../support/errors.js';
import type { KernelName } from '../../support/kernel-name.js';
import type { Alg } from '../alg.js';
import { readKeyHash, type Scheme } from '../scheme.js';
import type { RsaMaterial } from './key.js';
import { pkcs1Encoding, type SignatureEncoding } from './pkcs1.js';
import { privateOperation, publicOperation, requirePrivateKey, wipeKeyState } from './primitives.js';
import { longestSalt, pssEncoding, type SaltRange } from './pss.js';

const OPTIONS = ['hash', 'padding', 'saltLength'];
/** RFC 7518, sections 3.3 and 3.5. */
const LEAST_JOSE_BITS = 2048;

export function rsaScheme(hashes: readonly HashFunction[]): Scheme<RsaMaterial> {
  return {
    title: 'an RSA',
    signerOptions: OPTIONS,
    verifierOptions: OPTIONS,
    algs,

    signer(material, settings) {
      const key = requirePrivateKey(material);
      const { hash, encode } = readEncoding(key, settings.options, hashes, 'signer');
      const kernel = usableKernel(settings.kernel);
      return {
        hash,
        // An encoding is shorter than n, so there is always a result.
        sign: (digest) => privateOperation(key, kernel, encode(digest as Uint8Array)) as Bytes,
        dispose: () => wipeKeyState(key),
      };
    },

    verifier(key, settings) {
      const { hash, matches } = readEncoding(key, settings.options, hashes, 'verifier');
      const kernel = usableKernel(settings.kernel);
      const length = byteLength(key.bits);
      return {
        hash,
        verify(digest, signature) {
          const encoded = signature.length === length ? publicOperation(key, kernel, signature) : undefined;
          return encoded !== undefined && matches(digest as Uint8Array, encoded);
        },
        dispose() {},
      };
    },
  };
}

/** RFC 7518, sections 3.3 and 3.5. PSS has one hash throughout, and a salt of its length, so not every 'rsa-pss' key suits. */
function algs({ type, algorithm, pss }: RsaMaterial): Alg[] {
  const suitable: Alg[] = [];
  for (const bits of [256, 384, 512]) {
    const [hash, salt] = [`sha${bits}`, bits / 8];
    if (type === 'rsa') suitable.push([`RS${bits}`, { hash: [hash], padding: ['pkcs1'] }]);
    if (!pss || (pss.hash === hash && pss.mgf1Hash === hash && pss.saltLength <= salt)) {
      suitable.push([`PS${bits}`, { hash: [hash], padding: ['pss'], saltLength: ['digest', salt] }]);
    }
  }
  return algorithm ? suitable.filter(([name]) => name === algorithm.name) : suitable;
}

/** A kernel that this engine lacks is refused now, and not at the first signature. */
function usableKernel(given: KernelName | undefined): KernelName {
  const kernel = readKernel(given);
  modularMachine(kernel);
  return kernel;
}

/** Settles the encoding from the options and from what the key is bound to. */
function readEncoding(
  key: RsaMaterial,
  options: Options,
  hashes: readonly HashFunction[],
  role: 'signer' | 'verifier',
): SignatureEncoding {
  const { bits } = key;
  const padding = readPadding(key, options.padding);
  const alg = options.alg ?? key.algorithm?.name;
  if (alg && bits < LEAST_JOSE_BITS) {
    const fault = `alg ${alg} needs a key of at least ${LEAST_JOSE_BITS} bits, and this one has ${bits}`;
    throw new SplitpowError(
      'UNSUPPORTED_KEY',
      `${fault}; use a larger key, or pass exportKey(key, 'numbers') with hash and padding in place of alg`,
      { reason: 'too-small' },
    );
  }
  const hash = readKeyHash(options.hash, key, hashes, key.pss?.hash ?? 'sha256');
  if (padding === 'pkcs1') {
    if (options.saltLength === undefined) return pkcs1Encoding(bits, hash);
    throw invalid("saltLength applies only to PSS; set padding: 'pss', or leave saltLength out");
  }
  if (key.pss && key.pss.hash !== hash.name) {
    throw invalidOption(
      'hash',
      `this 'rsa-pss' key is bound to ${key.pss.hash}, not ${hash.name}; leave out the option hash`,
      'bound',
    );
  }
  // RFC 7518, section 3.5, binds PS256, PS384 and PS512 to a salt as long as the digest. PS1 is not among them.
  const isSaltBound = key.algorithm !== undefined && hash.name !== 'sha1';
  const byDefault = role === 'verifier' && !isSaltBound ? 'auto' : (key.pss?.saltLength ?? 'digest');
  const saltLength = options.saltLength === undefined ? byDefault : options.saltLength;
  const salts = readSalts(saltLength, hash, { least: key.pss?.saltLength ?? 0, most: longestSalt(bits, hash) });
  return pssEncoding(bits, { hash, mgf1Hash: key.pss ? readHash(key.pss.mgf1Hash, hashes) : hash }, salts);
}

function readPadding({ type, algorithm }: RsaMaterial, value: unknown): 'pkcs1' | 'pss' {
  const bound = type === 'rsa-pss' ? 'pss' : algorithm?.padding;
  if (bound === 'oaep') {
    const message = `this key's alg ${algorithm?.name} is for encryption; use a signing key, or remove alg from the JWK`;
    throw new SplitpowError('UNSUPPORTED_KEY', message, { reason: 'not-permitted' });
  }
  const padding = readChoice(value, 'padding', ['pkcs1', 'pss']);
  if (padding && bound && padding !== bound) {
    const binding = algorithm ? `this key's alg ${algorithm.name}` : "an 'rsa-pss' key";
    throw invalidOption(
      'padding',
      `${binding} uses the padding '${bound}', not '${padding}'; leave out the option padding`,
      'bound',
    );
  }
  return padding ?? bound ?? 'pkcs1';
}

function readSalts(value: unknown, hash: HashFunction, allowed: SaltRange): SaltRange {
  const { least, most } = allowed;
  if (least > most) {
    const message = `this 'rsa-pss' key asks for a salt of ${least} bytes, but has room for ${most}; use another key`;
    throw new SplitpowError('INVALID_KEY', message);
  }
  if (value === 'auto') return allowed;
  const length = value === 'max' ? most : value === 'digest' ? hash.bytes : value;
  if (typeof length !== 'number' || !Number.isInteger(length) || length < 0) {
    throw invalid("saltLength must be a whole number of bytes, 'digest', 'max' or 'auto'");
  }
  if (length < least || length > most) {
    throw invalid(`with this key and ${hash.name}, set saltLength from ${least} to ${most} bytes, not ${length}`);
  }
  return { least: length, most: length };
}

function invalid(message: string): SplitpowError {
  return new SplitpowError('INVALID_OPTION', message);
}
