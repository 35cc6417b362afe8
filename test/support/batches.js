/** What the tests of batches share. This file runs in browsers too. */
import { expect } from 'vitest';
import { FEWEST_IN_BATCH } from '../../src/methods/batch.js';
import { bytesToHex } from './vectors.js';

/** These lie around the shortest batch, the 16 lanes of a shuffle, the 64 items whose trees are summed together, and the longest batch. */
export const SHORT_LENGTHS = [0, 1, 2, 5, 6, 7, 15, 16, 17, 33];
export const LENGTHS = [...SHORT_LENGTHS, 64, 65, 255, 256, 257];

/** Enough copies of an item to go through a batch, and one more, which is left over when they are paired. */
export const batchOf = (item) => Array(FEWEST_IN_BATCH | 1).fill(item);

/** The result on which all the copies in such a batch agree. Bytes are given in hex. */
export function agreedBy(results) {
  const plain = results.map((result) => (typeof result === 'boolean' ? result : bytesToHex(result)));
  expect(plain).toEqual(batchOf(plain[0]));
  return plain[0];
}

/** Expects `many` to give the known results for the last items of the list, at each length. So each item changes its lane. */
export function expectAtLengths(lengths, many, items, known) {
  const plain = (results) => results.map((result) => (typeof result === 'boolean' ? result : bytesToHex(result)));
  const expected = plain(known);
  for (const length of lengths) {
    const start = items.length - length;
    expect(start).toBeGreaterThanOrEqual(0);
    expect(plain(many(items.slice(start))), `${length} items`).toEqual(expected.slice(start));
  }
}

/** Pairs each message with its signature, and spoils two pairs in every five, in each of several ways in turn. */
export function partlySpoilt(messages, signatures) {
  const flipping = (at) => (i) => signatures[i].map((byte, j, { length }) => (j === at(length) ? byte ^ 1 : byte));
  const ways = [
    (i) => signatures.at(i - 1),
    flipping((length) => length - 1),
    (i) => signatures[i].subarray(1),
    flipping(() => 9),
    (i) => new Uint8Array(signatures[i].length),
    (i) => new Uint8Array(signatures[i].length).fill(0xff),
    () => new Uint8Array(0),
  ];
  const verdicts = messages.map((_, i) => i % 5 < 3);
  const pairs = messages.map((message, i) => [message, verdicts[i] ? signatures[i] : ways[i % ways.length](i)]);
  return { pairs, verdicts };
}

/**
 * Stands in for the hedged nonces of DSA and ECDSA. `queues` maps a digest, in hex, to the nonces that it is given in turn.
 * Each is given once, as a fresh one would be.
 */
export function queuedNonces(queues) {
  return {
    draw(digest, use) {
      for (const queue = queues.get(bytesToHex(digest)); ; ) {
        expect(queue.length, 'the nonces left').toBeGreaterThan(0);
        const result = use(queue.shift());
        if (result !== undefined) return result;
      }
    },
  };
}
