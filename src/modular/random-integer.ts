import { byteLength } from '../support/bytes.js';
import { bitLength, bytesToBigint } from '../support/integer.js';
import { randomBytes } from '../support/random.js';
import { drawUntilFit } from '../support/retry.js';

/** A secure random number with least <= it < limit, exactly uniform: one that falls outside is drawn again. */
export function randomBetween(least: bigint, limit: bigint): bigint {
  const count = limit - least;
  const bits = bitLength(count - 1n);
  return drawUntilFit('random number', () => {
    const bytes = randomBytes(byteLength(bits));
    try {
      const offset = BigInt.asUintN(bits, bytesToBigint(bytes));
      return offset < count ? least + offset : undefined;
    } finally {
      bytes.fill(0);
    }
  });
}
