/** RSASSA-PKCS1-v1_5 and RSASSA-PSS (RFC 8017, section 8). */

import { commonHash, type HashFunction } from '../../hash/hashes.js';
import { bestKernel, modularMachine } from '../../modular/kernels.js';
import { type Bytes, byteLength } from '../../support/bytes.js';
import { invalidOption, SplitpowError } from '../../support/errors.js';
import type { KernelName } from '../../support/kernel-name.js';
import type { Alg, Scheme, Settings } from '../scheme.js';
import type { RsaMaterial } from './key.js';
import { longestSalt, pkcs1Encoding, pssEncoding, type SaltRange, type SignatureEncoding } from './paddings.js';
import { privateOperation, publicOperation, requirePrivateKey, wipeKeyState } from './primitives.js';

/** RFC 7518, sections 3.3 and 3.5. */
const LEAST_JOSE_BITS = 2048;

export const rsaScheme: Scheme<RsaMaterial> = {
  name: 'rsa',
  title: 'an RSA',
  keyTypes: ['rsa', 'rsa-pss'],
  options: ['hash', 'padding', 'saltLength'],
  algs,

  signer(material, settings) {
    const key = requirePrivateKey(material);
    const { hash, encode } = encodingFor(key, settings, 'signer');
    const kernel = usableKernel(settings.kernel);
    // An encoding is shorter than n, so there is always a result.
    const sign = (digest: Uint8Array): Bytes => privateOperation(key, kernel, encode(digest)) as Bytes;
    // RSA has no table and no inversion that signatures could share.
    return { hash, sign, signMany: (digests) => digests.map(sign), dispose: () => wipeKeyState(key) };
  },

  verifier(key, settings) {
    const { hash, matches } = encodingFor(key, settings, 'verifier');
    const kernel = usableKernel(settings.kernel);
    const length = byteLength(key.bits);
    return {
      hash,
      verifyMany: (digests, signatures) =>
        signatures.map((signature, i) => {
          const encoded = signature.length === length ? publicOperation(key, kernel, signature) : undefined;
          return encoded !== undefined && matches(digests[i] as Uint8Array, encoded);
        }),
      dispose() {},
    };
  },
};

/** RFC 7518, sections 3.3 and 3.5. PSS has one hash throughout, and a salt of its length, so not every 'rsa-pss' key suits. */
function algs({ type, algorithm, pss }: RsaMaterial): Alg[] {
  const suitable: Alg[] = [];
  for (const bits of [256, 384, 512] as const) {
    const hash = commonHash(`sha${bits}`);
    if (type === 'rsa') suitable.push({ alg: `RS${bits}`, hash, padding: 'pkcs1' });
    if (!pss || (pss.hash === hash.name && pss.mgf1Hash === hash.name && pss.saltLength <= hash.bytes)) {
      suitable.push({ alg: `PS${bits}`, hash, padding: 'pss', saltLength: 'digest' });
    }
  }
  return algorithm ? suitable.filter(({ alg }) => alg === algorithm.name) : suitable;
}

/** A kernel that this engine lacks is refused now, and not at the first signature. */
function usableKernel(given: KernelName | undefined): KernelName {
  const kernel = given ?? bestKernel();
  modularMachine(kernel);
  return kernel;
}

/** Settles the encoding from the settings and from what the key is bound to. */
function encodingFor(key: RsaMaterial, settings: Settings, role: 'signer' | 'verifier'): SignatureEncoding {
  const { bits, pss } = key;
  const padding = paddingFor(key, settings.padding);
  const { alg = key.algorithm?.name, hash = commonHash(pss?.hash ?? 'sha256') } = settings;
  if (alg && bits < LEAST_JOSE_BITS) {
    const fault = `alg ${alg} needs a key of at least ${LEAST_JOSE_BITS} bits, and this one has ${bits}`;
    throw new SplitpowError(
      'UNSUPPORTED_KEY',
      `${fault}; use a larger key, or pass exportKey(key, 'numbers') with hash and padding in place of alg`,
      { field: 'key', reason: 'too-small' },
    );
  }
  if (padding === 'pkcs1') {
    if (settings.saltLength === undefined) return pkcs1Encoding(bits, hash);
    throw invalidOption('saltLength', "saltLength applies only to PSS; set padding: 'pss', or leave saltLength out");
  }
  if (pss && pss.hash !== hash.name) {
    const message = `this 'rsa-pss' key is bound to ${pss.hash}, not ${hash.name}; leave out the option hash`;
    throw invalidOption('hash', message, 'bound');
  }
  // RFC 7518, section 3.5, binds PS256, PS384 and PS512 to a salt as long as the digest. PS1 is not among them.
  const isSaltBound = key.algorithm !== undefined && hash.name !== 'sha1';
  const { saltLength = role === 'verifier' && !isSaltBound ? 'auto' : (pss?.saltLength ?? 'digest') } = settings;
  const salts = saltsFor(saltLength, hash, { least: pss?.saltLength ?? 0, most: longestSalt(bits, hash) });
  return pssEncoding(bits, { hash, mgf1Hash: pss ? commonHash(pss.mgf1Hash) : hash }, salts);
}

function paddingFor({ type, algorithm }: RsaMaterial, padding: Settings['padding']): 'pkcs1' | 'pss' {
  const bound = type === 'rsa-pss' ? 'pss' : algorithm?.padding;
  if (bound === 'oaep') {
    const message = `this key's alg ${algorithm?.name} is for encryption; use a signing key, or remove alg from the JWK`;
    throw new SplitpowError('UNSUPPORTED_KEY', message, { reason: 'not-permitted' });
  }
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

function saltsFor(value: NonNullable<Settings['saltLength']>, hash: HashFunction, allowed: SaltRange): SaltRange {
  const { least, most } = allowed;
  if (least > most) {
    const message = `this 'rsa-pss' key asks for a salt of ${least} bytes, but has room for ${most}; use another key`;
    throw new SplitpowError('INVALID_KEY', message);
  }
  if (value === 'auto') return allowed;
  const length = value === 'max' ? most : value === 'digest' ? hash.bytes : value;
  if (length < least || length > most) {
    throw invalidOption(
      'saltLength',
      `with this key and ${hash.name}, set saltLength from ${least} to ${most} bytes, not ${length}`,
    );
  }
  return { least: length, most: length };
}
