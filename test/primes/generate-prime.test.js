import { checkPrimeSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { generatePrime } from '../../src/entries/index.js';
import { randomBetween } from '../../src/support/random.js';
import { kernels } from '../support/kernels.js';
import { expectCancelling, expectProgress, expectRejection } from './progress.js';

test.each(kernels)('primes have exactly the length asked for, on the %s kernel', async (kernel) => {
  for (const bits of [2, 3, 8, 31, 32, 33, 63, 64, 65, 160, 521, 1024]) {
    const prime = await generatePrime(bits, { kernel });
    expect([prime.toString(2).length, checkPrimeSync(prime)]).toEqual([bits, true]);
  }
});

test.each([
  [2, [2n, 3n]],
  [5, [17n, 19n, 23n, 29n, 31n]],
])('every prime of %i bits turns up', async (bits, primes) => {
  const drawn = await Promise.all(Array.from({ length: 200 }, () => generatePrime(bits)));
  expect(new Set(drawn)).toEqual(new Set(primes));
});

test('a draw covers its range evenly, and nothing else', () => {
  const counts = new Map();
  for (let i = 0; i < 6000; i++) {
    const x = randomBetween(10n, 13n);
    counts.set(x, (counts.get(x) ?? 0) + 1);
  }
  expect(new Set(counts.keys())).toEqual(new Set([10n, 11n, 12n]));
  // 260 is more than seven standard deviations.
  for (const count of counts.values()) expect(Math.abs(count - 2000)).toBeLessThan(260);
});

test('it reports progress', () => expectProgress((options) => generatePrime(1024, options)));

test('it can be cancelled', () => expectCancelling((options) => generatePrime(4096, options)));

test('misuse rejects', async () => {
  for (const bits of [undefined, '64', 64n, 6.5]) await expectRejection(generatePrime(bits), 'INVALID_ARGUMENT');
  for (const bits of [1, 0, -8]) await expectRejection(generatePrime(bits), 'OUT_OF_RANGE');
  await expectRejection(generatePrime(32769), 'LIMIT_EXCEEDED', /32768/);
  for (const options of [{ safe: true }, { onProgress: 1 }, { signal: {} }, { kernel: 'x' }]) {
    await expectRejection(generatePrime(64, options), 'INVALID_OPTION');
  }
});
