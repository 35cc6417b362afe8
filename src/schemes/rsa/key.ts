/** RSA keys (RFC 8017, section 3), and their check, which also derives whatever a private key leaves out. */

import type { PssParameters } from '../../keys/api.js';
import { type Charge, checkSize, type KeyFields, type KeyMaterial } from '../../keys/key-type.js';
import { invalidKey, mismatchedHalves, unsupportedKey } from '../../keys/refusals.js';
import { bestKernel } from '../../modular/kernels.js';
import { WORST_CASE_ROUNDS } from '../../modular/miller-rabin.js';
import { secretModInverse, secretModPow } from '../../modular/powers.js';
import { testPrime } from '../../modular/primes.js';
import { byteLength } from '../../support/bytes.js';
import { SplitpowError } from '../../support/errors.js';
import { bigintToBytes, bitLength, bytesToBigint, significantBits } from '../../support/integer.js';
import { MAX_MODULUS_BITS } from '../../support/limits.js';
import { runTask } from '../../support/task.js';
import { findFactor, gcd, MAX_POWER_WORK } from './factor.js';

export interface RsaFields extends KeyFields {
  readonly type: 'rsa' | 'rsa-pss';
  readonly n: bigint;
  readonly e: bigint;
  readonly d?: bigint;
  readonly p?: bigint;
  readonly q?: bigint;
  readonly dp?: bigint;
  readonly dq?: bigint;
  readonly qi?: bigint;
  readonly pss?: PssParameters;
}

/** Each number has a length that is public: d has that of n, dp and qi that of p, and dq that of q. */
export interface RsaSecret<N = Uint8Array> {
  readonly d: N;
  readonly p: N;
  readonly q: N;
  readonly dp: N;
  readonly dq: N;
  /** 1 / q mod p. */
  readonly qi: N;
}

export interface RsaMaterial extends KeyMaterial {
  readonly type: 'rsa' | 'rsa-pss';
  readonly n: bigint;
  readonly e: bigint;
  readonly secret?: RsaSecret;
  readonly pss?: PssParameters;
}

/** Up to this length, a factor may be composite and still fit d by chance, and a real test of it costs little. */
const TOY_BITS = 64;

export function checkRsaKey(key: RsaFields, charge?: Charge): RsaMaterial {
  const { type, n, e, pss } = key;
  checkSize(n, "the RSA key's n", MAX_MODULUS_BITS);
  if (n % 2n === 0n) throw invalidKey("the RSA key's n must be odd");
  if (e < 3n || e % 2n === 0n || e >= n) throw invalidKey("the RSA key's e must be odd, at least 3, and below n");
  if (pss && pss.saltLength > byteLength(bitLength(n)))
    throw invalidKey("the RSA-PSS key's salt must be shorter than n");

  if ([key.d, key.p, key.q].some((part) => part !== undefined && (part < 1n || part >= n))) {
    throw invalidKey("the RSA key's d, p and q must be between 0 and n");
  }
  const isPrivate = (key.d ?? key.p ?? key.q ?? key.dp ?? key.dq ?? key.qi) !== undefined;
  return {
    type,
    bits: bitLength(n),
    n,
    e,
    ...(isPrivate && { secret: completeSecret(key, charge) }),
    ...(pss && { pss }),
  };
}

function completeSecret(key: RsaFields, charge: Charge | undefined): RsaSecret {
  const { n, e } = key;
  const [p, q] = factorsOf(key, charge);
  const length = byteLength(bitLength(n));
  const [pBytes, qBytes] = [p, q].map((factor) => shortestBytes(factor, length));
  const d = key.d ?? privateExponent(e, p, q);
  const [dp, dq] = [d % (p - 1n), d % (q - 1n)];
  const fits = (e * dp) % (p - 1n) === 1n && (e * dq) % (q - 1n) === 1n;
  // A large composite factor cannot fit by chance, so a good key pays for no primality test.
  for (const [factor, bytes] of [
    [p, pBytes],
    [q, qBytes],
  ] as const) {
    const bits = significantBits(bytes);
    const isToy = bits <= TOY_BITS;
    // If d does not fit, the test only picks the error, which is not worth a long wait.
    if (!isToy && (fits ? key.d : bits ** 3 > MAX_POWER_WORK)) continue;
    charge?.(bits, bits, isToy ? WORST_CASE_ROUNDS : 1);
    const isPrime = isToy ? runTask(testPrime(factor, WORST_CASE_ROUNDS, bestKernel())) : passesFermat(factor, bytes);
    if (!isPrime) throw multiPrime();
  }
  if (!fits) throw mismatchedHalves();

  // Some tools write wrong CRT values. All three follow from d, p and q, so a stated qi only saves an inversion.
  const { qi: stated = 0n } = key;
  const isSound = stated < p && (stated * q) % p === 1n;
  const qi = isSound ? stated : inverse(qBytes, pBytes, "the RSA key's p and q must be different primes");
  return {
    d: bigintToBytes(d, length),
    p: pBytes,
    q: qBytes,
    dp: bigintToBytes(dp, pBytes.length),
    dq: bigintToBytes(dq, qBytes.length),
    qi: bigintToBytes(qi, pBytes.length),
  };
}

/** The bytes of a secret above 0 that fits `most` bytes. Its length is public. */
function shortestBytes(secret: bigint, most: number): Uint8Array {
  const bytes = bigintToBytes(secret, most);
  return bytes.subarray(most - byteLength(significantBits(bytes)));
}

/** A secret's numbers, for the formats that write them. */
export function numbersOf(secret: RsaSecret): RsaSecret<bigint> {
  const [d, p, q, dp, dq, qi] = [secret.d, secret.p, secret.q, secret.dp, secret.dq, secret.qi].map(bytesToBigint);
  return { d, p, q, dp, dq, qi };
}

/** Gives p and q in the order that the key has them. If they must be recovered, the larger is first, as in OpenSSL. */
function factorsOf({ n, e, d, p, q }: RsaFields, charge: Charge | undefined): [bigint, bigint] {
  const given = p ?? q;
  if (given !== undefined) {
    const factors: [bigint, bigint] = [p ?? n / given, q ?? n / given];
    const product = factors[0] * factors[1];
    if (factors.includes(1n) || n % product !== 0n) throw invalidKey("the RSA key's p times q must be n");
    if (product !== n) throw multiPrime();
    return factors;
  }
  if (d === undefined) throw invalidKey('an RSA private key needs d, or p and q');
  const factor = findFactor(n, e, d, charge);
  if (factor === undefined) throw mismatchedHalves();
  return factor * factor > n ? [factor, n / factor] : [n / factor, factor];
}

/** The least d that inverts e. */
export function privateExponent(e: bigint, p: bigint, q: bigint): bigint {
  const lambda = ((p - 1n) * (q - 1n)) / gcd(p - 1n, q - 1n);
  const modulus = bigintToBytes(lambda, byteLength(bitLength(p * q)));
  return inverse(bigintToBytes(e), modulus, "the RSA key's e must share no factor with p - 1 or q - 1");
}

function inverse(value: Uint8Array, modulus: Uint8Array, otherwise: string): bigint {
  try {
    return secretModInverse({ negative: false, bytes: value }, modulus);
  } catch (error) {
    throw error instanceof SplitpowError && error.code === 'NO_INVERSE' ? invalidKey(otherwise) : error;
  }
}

function passesFermat(factor: bigint, bytes: Uint8Array): boolean {
  return secretModPow(2n, bigintToBytes(factor - 1n, bytes.length), bytes) === 1n;
}

export function multiPrime(): Error {
  const wayOut =
    'make a key with two primes, or to verify only, take the public half with `openssl pkey -in key.pem -pubout`';
  return unsupportedKey('a multi-prime RSA key', wayOut);
}

/** `padding` names what must fit in the modulus, such as 'PSS with sha256'. */
export function requireKeyBits(bits: number, least: number, padding: string): void {
  if (bits >= least) return;
  const message = `${padding} needs a key of at least ${least} bits, and this one has ${bits}`;
  throw new SplitpowError('UNSUPPORTED_KEY', `${message}; use a larger key or a shorter hash`, { reason: 'too-small' });
}
