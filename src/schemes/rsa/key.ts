/** RSA keys (RFC 8017, section 3): their check, which also derives whatever a private key leaves out, and their making. */

import type { PssParameters } from '../../keys/api.js';
import { type Charge, checkSize, invalidMember, type KeyFields, type KeyMaterial } from '../../keys/key-type.js';
import { mismatchedHalves, unsupportedKey } from '../../keys/refusals.js';
import { bestKernel } from '../../modular/kernels.js';
import { WORST_CASE_ROUNDS } from '../../modular/miller-rabin.js';
import { secretModInverse, secretModPow } from '../../modular/powers.js';
import { findPrime, testPrime } from '../../modular/primes.js';
import { byteLength } from '../../support/bytes.js';
import { faultDetected, SplitpowError } from '../../support/errors.js';
import { bigintToBytes, bitLength, bytesToBigint, significantBits } from '../../support/integer.js';
import type { KernelName } from '../../support/kernel-name.js';
import { MAX_MODULUS_BITS } from '../../support/limits.js';
import { randomBetween } from '../../support/random.js';
import { runTask, type Task, taskPart } from '../../support/task.js';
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
  checkSize(n, "the RSA key's n", MAX_MODULUS_BITS, 'key.n');
  if (n % 2n === 0n) throw invalidMember('n', "the RSA key's n must be odd");
  if (e < 3n || e % 2n === 0n || e >= n)
    throw invalidMember('e', "the RSA key's e must be odd, at least 3, and below n");
  if (pss && pss.saltLength > byteLength(bitLength(n)))
    throw invalidMember('saltLength', "the RSA-PSS key's salt must be shorter than n");

  for (const name of ['d', 'p', 'q'] as const) {
    const part = key[name] ?? 1n;
    if (part < 1n || part >= n) throw invalidMember(name, "the RSA key's d, p and q must be between 0 and n");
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
  // A key with more than two primes has a composite p or q. A stated d does not fit a long composite by chance, so a
  // long factor is tested only if d does not fit, or was derived from that factor.
  for (const [factor, bytes] of [
    [p, pBytes],
    [q, qBytes],
  ] as const) {
    const bits = significantBits(bytes);
    const isToy = bits <= TOY_BITS;
    // If d does not fit, the key is refused anyway. The test then only picks the error, so it is skipped if it is slow.
    if (!isToy && (fits ? key.d : bits ** 3 > MAX_POWER_WORK)) continue;
    charge?.(bits, bits, isToy ? WORST_CASE_ROUNDS : 1);
    const isPrime = isToy ? runTask(testPrime(factor, WORST_CASE_ROUNDS, bestKernel())) : passesFermat(factor, bytes);
    if (!isPrime) throw multiPrime();
  }
  if (!fits) throw mismatchedHalves();

  // Some tools write wrong CRT values. All three follow from d, p and q, so a stated qi only saves an inversion.
  const { qi: stated = 0n } = key;
  const isSound = stated < p && (stated * q) % p === 1n;
  const qi = isSound ? stated : inverse(qBytes, pBytes, 'q', "the RSA key's p and q must be different primes");
  return {
    d: bigintToBytes(d, length),
    p: pBytes,
    q: qBytes,
    dp: bigintToBytes(dp, pBytes.length),
    dq: bigintToBytes(dq, qBytes.length),
    qi: bigintToBytes(qi, pBytes.length),
  };
}

/** Gives a secret's bytes without leading zeros, which makes its length public. It must be above 0, and fit `most` bytes. */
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
    if (factors.includes(1n) || n % product !== 0n)
      throw invalidMember(p === undefined ? 'q' : 'p', "the RSA key's p times q must be n");
    if (product !== n) throw multiPrime();
    return factors;
  }
  if (d === undefined) throw invalidMember('d', 'an RSA private key needs d, or p and q');
  const factor = findFactor(n, e, d, charge);
  if (factor === undefined) throw mismatchedHalves();
  return factor * factor > n ? [factor, n / factor] : [n / factor, factor];
}

/** The least d that inverts e. */
function privateExponent(e: bigint, p: bigint, q: bigint): bigint {
  const lambda = ((p - 1n) * (q - 1n)) / gcd(p - 1n, q - 1n);
  const modulus = bigintToBytes(lambda, byteLength(bitLength(p * q)));
  return inverse(bigintToBytes(e), modulus, 'e', "the RSA key's e must share no factor with p - 1 or q - 1");
}

function inverse(value: Uint8Array, modulus: Uint8Array, member: string, fault: string): bigint {
  try {
    return secretModInverse({ negative: false, bytes: value }, modulus);
  } catch (error) {
    throw error instanceof SplitpowError && error.code === 'NO_INVERSE' ? invalidMember(member, fault) : error;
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
  throw new SplitpowError('UNSUPPORTED_KEY', `${message}; use a larger key or a shorter hash`, {
    field: 'key',
    reason: 'too-small',
  });
}

/** The square root of 2, times 2^63, rounded up. */
const ROOT_TWO = 0xb504_f333_f9de_6485n;

export interface RsaKeySettings {
  /** The length of n, which is at least 512. */
  readonly bits: number;
  /** It is odd, at least 3 and below 2^256. */
  readonly e: bigint;
  readonly kernel: KernelName | undefined;
}

/** Makes a key from random probable primes, under the conditions of FIPS 186-5, appendices A.1.1 and A.1.3. */
export function* generateRsaKey({ bits, e, kernel = bestKernel() }: RsaKeySettings): Task<RsaMaterial> {
  const half = bits >> 1;
  const a = yield* taskPart(drawFactor(bits - half, e, kernel), 0, 0.5);
  const b = yield* taskPart(drawFactor(half, e, kernel), 0.5, 1);
  const [p, q] = a > b ? [a, b] : [b, a];
  yield 1;
  const d = privateExponent(e, p, q);
  // Close primes fall to Fermat's factoring, and a small d to Wiener's attack. Good random numbers give either with a
  // probability near 2^-100, so it is a sign of a source that repeats itself.
  if (p - q <= 1n << BigInt(half - 100) || d <= 1n << BigInt(half)) {
    throw faultDetected('the primes that were drawn make a weak key', 'the random source');
  }
  return checkRsaKey({ type: 'rsa', n: p * q, e, d, p, q });
}

/** Both primes are above 2^(bits - 1/2), so their product has its full length. */
function drawFactor(bits: number, e: bigint, kernel: KernelName): Task<bigint> {
  const [least, limit] = [ROOT_TWO << BigInt(bits - 64), 1n << BigInt(bits)];
  const draw = (): bigint | undefined => {
    const candidate = randomBetween(least, limit) | 1n;
    return gcd(candidate - 1n, e) === 1n ? candidate : undefined;
  };
  return findPrime({ bits, kernel, draw });
}
