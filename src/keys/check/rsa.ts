import { modInverse } from '../../modular/mod-inverse.js';
import { modPow } from '../../modular/mod-pow.js';
import { isProbablePrime } from '../../modular/primes.js';
import { byteLength } from '../../support/bytes.js';
import { SplitpowError } from '../../support/errors.js';
import { bitLength } from '../../support/integer.js';
import { MAX_MODULUS_BITS } from '../../support/limits.js';
import type { RsaFields } from '../fields.js';
import type { RsaMaterial, RsaSecret } from '../material.js';
import { invalidKey, mismatchedHalves, refuse } from '../refusals.js';
import { findFactor, gcd, MAX_POWER_WORK } from './rsa-factor.js';
import { checkSize } from './size.js';

/** Below this, a factor may be composite and still fit d by chance, and a real test of it costs nothing. */
const TOY_FACTOR = 0xffff_ffff_ffff_ffffn;

export function checkRsaKey(key: RsaFields): RsaMaterial {
  const { type, n, e, pss, algorithm } = key;
  checkSize(n, "the RSA key's n", MAX_MODULUS_BITS);
  if (n % 2n === 0n) throw invalidKey("the RSA key's n must be odd");
  if (e < 3n || e % 2n === 0n || e >= n) throw invalidKey("the RSA key's e must be odd, at least 3, and below n");
  if (pss && pss.saltLength > byteLength(bitLength(n)))
    throw invalidKey("the RSA-PSS key's salt must be shorter than n");

  const parts = [key.d, key.p, key.q, key.dp, key.dq, key.qi].filter((part) => part !== undefined);
  if (parts.some((part) => part < 1n || part >= n)) {
    throw invalidKey("the RSA key's d, p, q and CRT values must be between 0 and n");
  }
  return {
    type,
    n,
    e,
    ...(parts.length > 0 && { secret: completeSecret(key) }),
    ...(pss && { pss }),
    ...(algorithm && { algorithm }),
  };
}

function completeSecret(key: RsaFields): RsaSecret {
  const { e } = key;
  const [p, q] = factorsOf(key);
  const d = key.d ?? privateExponent(e, p, q);
  const [dp, dq] = [d % (p - 1n), d % (q - 1n)];
  const fits = (e * dp) % (p - 1n) === 1n && (e * dq) % (q - 1n) === 1n;
  // A large composite factor cannot fit by chance, so a good key pays for no primality test.
  for (const factor of [p, q]) {
    // If d does not fit, the test only picks the error, which is not worth a long wait.
    const isTested = fits ? !key.d : bitLength(factor) ** 3 <= MAX_POWER_WORK;
    const composite = factor <= TOY_FACTOR ? !isProbablePrime(factor) : isTested && !passesFermat(factor);
    if (composite) throw refuse('multiPrime');
  }
  if (!fits) throw mismatchedHalves();

  const qi = key.qi ?? inverse(q, p, "the RSA key's p and q must be different primes");
  if ((key.dp ?? dp) !== dp || (key.dq ?? dq) !== dq || qi >= p || (qi * q) % p !== 1n) {
    throw invalidKey(
      "the RSA key's CRT values (dp, dq, qi) do not fit d, p and q; leave them out to have them derived",
    );
  }
  return { d, p, q, dp, dq, qi };
}

/** In the order given; if they must be recovered, the larger first, as OpenSSL has them. */
function factorsOf({ n, e, d, p, q }: RsaFields): [bigint, bigint] {
  const given = p ?? q;
  if (given !== undefined) {
    const factors: [bigint, bigint] = [p ?? n / given, q ?? n / given];
    const product = factors[0] * factors[1];
    if (factors.includes(1n) || n % product !== 0n) throw invalidKey("the RSA key's p times q must be n");
    if (product !== n) throw refuse('multiPrime');
    return factors;
  }
  if (d === undefined) throw invalidKey('an RSA private key needs d, or p and q');
  const factor = findFactor(n, e, d);
  if (factor === undefined) throw mismatchedHalves();
  return factor * factor > n ? [factor, n / factor] : [n / factor, factor];
}

/** The least d that inverts e. */
export function privateExponent(e: bigint, p: bigint, q: bigint): bigint {
  const lambda = ((p - 1n) * (q - 1n)) / gcd(p - 1n, q - 1n);
  return inverse(e, lambda, "the RSA key's e must share no factor with p - 1 or q - 1");
}

function inverse(value: bigint, modulus: bigint, otherwise: string): bigint {
  try {
    return modInverse(value, modulus);
  } catch (error) {
    throw error instanceof SplitpowError && error.code === 'NO_INVERSE' ? invalidKey(otherwise) : error;
  }
}

function passesFermat(factor: bigint): boolean {
  return modPow(2n, factor - 1n, factor) === 1n;
}
