/** Settles a signer's or verifier's encoding from its options and from what its key is bound to. */
import type { HashName, RsaMaterial } from '../../keys/material.js';
import { SplitpowError } from '../../support/errors.js';
import { bitLength } from '../../support/integer.js';
import { type Options, readChoice } from '../../support/options.js';
import { DIGEST_BYTES, readKeyHash } from '../hash/names.js';
import type { Encoding } from './encoding.js';
import { pkcs1Encoding } from './pkcs1.js';
import { longestSalt, pssEncoding, type SaltRange } from './pss.js';

type Role = 'signer' | 'verifier';

export function readEncoding(key: RsaMaterial, options: Options, role: Role): Encoding {
  const bits = bitLength(key.n);
  const padding = readPadding(key, options.padding);
  const hash = readKeyHash(options.hash, key.algorithm) ?? key.pss?.hash ?? 'sha256';
  if (padding === 'pkcs1') {
    if (options.saltLength === undefined) return pkcs1Encoding(bits, hash);
    throw invalid("saltLength applies only to PSS; set padding: 'pss', or leave saltLength out");
  }
  if (key.pss && key.pss.hash !== hash) {
    throw invalid(`this 'rsa-pss' key is bound to ${key.pss.hash}, not ${hash}; leave out the option hash`);
  }
  // RFC 7518, section 3.5, binds PS256, PS384 and PS512 to a salt as long as the digest. PS1 is not among them.
  const isSaltBound = key.algorithm !== undefined && hash !== 'sha1';
  const byDefault = role === 'verifier' && !isSaltBound ? 'auto' : (key.pss?.saltLength ?? 'digest');
  const saltLength = options.saltLength === undefined ? byDefault : options.saltLength;
  const salts = readSalts(saltLength, hash, { least: key.pss?.saltLength ?? 0, most: longestSalt(bits, hash) });
  return pssEncoding(bits, { hash, mgf1Hash: key.pss?.mgf1Hash ?? hash }, salts);
}

function readPadding({ type, algorithm }: RsaMaterial, value: unknown): 'pkcs1' | 'pss' {
  const bound = type === 'rsa-pss' ? 'pss' : algorithm?.padding;
  if (bound === 'oaep') {
    const message = `this key's alg ${algorithm?.name} is for encryption; use a signing key, or remove alg from the JWK`;
    throw new SplitpowError('UNSUPPORTED_KEY', message);
  }
  const padding = readChoice(value, 'padding', ['pkcs1', 'pss']);
  if (padding && bound && padding !== bound) {
    const binding = algorithm ? `this key's alg ${algorithm.name}` : "an 'rsa-pss' key";
    throw invalid(`${binding} uses the padding '${bound}', not '${padding}'; leave out the option padding`);
  }
  return padding ?? bound ?? 'pkcs1';
}

function readSalts(value: unknown, hash: HashName, allowed: SaltRange): SaltRange {
  const { least, most } = allowed;
  if (least > most) {
    const message = `this 'rsa-pss' key asks for a salt of ${least} bytes, but has room for ${most}; use another key`;
    throw new SplitpowError('INVALID_KEY', message);
  }
  if (value === 'auto') return allowed;
  const length = value === 'max' ? most : value === 'digest' ? DIGEST_BYTES[hash] : value;
  if (typeof length !== 'number' || !Number.isInteger(length) || length < 0) {
    throw invalid("saltLength must be a whole number of bytes, 'digest', 'max' or 'auto'");
  }
  if (length < least || length > most) {
    throw invalid(`with this key and ${hash}, set saltLength from ${least} to ${most} bytes, not ${length}`);
  }
  return { least: length, most: length };
}

function invalid(message: string): SplitpowError {
  return new SplitpowError('INVALID_OPTION', message);
}
