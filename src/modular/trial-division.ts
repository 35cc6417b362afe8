/** Division by small primes, which settles most composites for far less than a power. It runs on bigint. */

/** Consecutive odd primes whose product is a safe integer, so that one long division serves them all. */
interface Batch {
  readonly primes: readonly number[];
  readonly product: bigint;
}

/** Each batch is made when it is first needed. */
const batches: Batch[] = [];

/** The answer is exact for any n below 2^32. */
export function isSmallPrime(n: number): boolean {
  if (n < 3 || n % 2 === 0) return n === 2;
  for (let divisor = 3; divisor * divisor <= n; divisor += 2) if (n % divisor === 0) return false;
  return true;
}

/** Whether a small odd prime divides n >= 2^32. The dearer a power of this many bits is, the more primes are tried. */
export function hasSmallFactor(n: bigint, bits: number): boolean {
  const bound = Math.min(bits ** 2 / 128, 2 ** 17);
  for (let i = 0; ; i++) {
    batches[i] ??= batchAfter(batches[i - 1]?.primes.at(-1) ?? 1);
    const { primes, product } = batches[i];
    if (primes[0] > bound) return false;
    const remainder = Number(n % product);
    for (const prime of primes) if (remainder % prime === 0) return true;
  }
}

function batchAfter(last: number): Batch {
  const primes: number[] = [];
  let product = 1;
  for (let next = last + 2; Number.isSafeInteger(product * next); next += 2) {
    if (!isSmallPrime(next)) continue;
    primes.push(next);
    product *= next;
  }
  return { primes, product: BigInt(product) };
}
