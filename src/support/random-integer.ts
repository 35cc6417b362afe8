import { byteLength } from './bytes.js';
import { bitLength, bytesToBigint } from './integer.js';
import { randomBytes } from './random.js';
import { drawUntilFit } from './retry.js';

/** Draws a secure random number with least <= it < limit. One that falls outside is drawn again, so it is uniform. */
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
