import type { HashFunction } from '../../hash/hashes.js';

/** Flips the bits of `target` by the mask that MGF1 makes from the seed (RFC 8017, appendix B.2.1). */
export function applyMask(target: Uint8Array, hash: HashFunction, seed: Uint8Array): void {
  const input = new Uint8Array(seed.length + 4);
  input.set(seed);
  try {
    for (let at = 0, counter = 0; at < target.length; counter++) {
      for (let i = 0; i < 4; i++) input[seed.length + i] = counter >>> (24 - 8 * i);
      const block = hash.digest(input);
      for (let i = 0; i < block.length && at < target.length; i++) target[at++] ^= block[i];
      block.fill(0);
    }
  } finally {
    input.fill(0);
  }
}
