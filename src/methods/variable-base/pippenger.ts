/**
 * Pippenger's buckets, for a product of many powers with public exponents. The exponents are cut into windows of w bits.
 * In one window, bucket d is the product B_d of the bases whose digit is d, and the window is worth B_1 B_2^2 B_3^3 ...
 * That is the product of the running products from the top bucket down:
 *
 *   B_1 B_2^2 B_3^3 = (B_3) (B_3 B_2) (B_3 B_2 B_1)
 *
 * So the bases are sorted by digit and go straight into the running product, and no bucket needs a register. A window
 * costs one product for each base and one for each bucket, and no base has any powers of its own. Where inverting is
 * free, the digits are signed, which halves the buckets.
 *
 * Base i is entry i of a table. Which entries are read depends on the exponents alone, so the bases may be secret.
 */
import { Accumulator } from '../accumulator.js';
import { bitsAt } from '../digits.js';
import type { Timings } from '../problem.js';
import { FIRST_INPUT, type Program, RESULT } from '../program.js';

/** No batch of terms is large enough to repay a wider window. */
const WIDEST = 14;

/** A window's program takes the product of the windows above it in this register. */
const EARLIER = FIRST_INPUT;
const WINDOW = FIRST_INPUT + 1;

/** A window can reach WIDEST bits past the top of an exponent, so this many zero bytes lie above each. */
export const EXPONENT_GAP = 2;

/** The exponents of many terms, as stretches of the bits of one big-endian number. */
export interface JoinedExponents {
  readonly bytes: Uint8Array;
  /** The position of each exponent's lowest bit. */
  readonly starts: Int32Array;
  /** The bit length of each exponent. There is one for each term. */
  readonly lengths: Int32Array;
}

export interface BucketSettings {
  readonly signed: boolean;
  readonly timings: Timings;
  /** How many terms would share a chain of squarings, if they went by sliding windows instead. */
  readonly chainTerms: number;
}

/**
 * Gives the width that costs least for exponents of these bit lengths, or 0 if sliding windows cost less than any. Both
 * estimates are for uniform exponents of the mean length.
 */
export function bucketWidth(lengths: Int32Array, { signed, timings, chainTerms }: BucketSettings): number {
  const { publicProduct, product, squaring } = timings;
  const [terms, sign] = [lengths.length, Number(signed)];
  const longest = lengths.reduce((most, bits) => Math.max(most, bits), 0);
  const mean = lengths.reduce((sum, bits) => sum + bits, 0) / terms;
  // In a full chain, a term has the registers for a window of 5 bits.
  const windowProducts = Math.min(...[1, 2, 3, 4, 5].map((w) => (1 << (w - 1)) - 1 + mean / (w + 1 + sign)));
  // Either way the longest exponent's squarings are needed once, so only those of the further chains count.
  let least = terms * windowProducts * product + (Math.ceil(terms / chainTerms) - 1) * mean * squaring;
  let best = 0;
  for (let width = 1; width <= WIDEST; width++) {
    // Packing a base as an entry takes about as long as one more product.
    const baseProducts = terms * (Math.ceil((mean + sign) / width) + 1);
    const bucketProducts = Math.ceil((longest + sign) / width) << (width - sign);
    const cost = baseProducts * publicProduct + bucketProducts * product;
    if (cost < least) [least, best] = [cost, width];
  }
  return best;
}

/**
 * Booth's digit, from -2^(width - 1) to 2^(width - 1). A window whose top bit is set gives up 2^width, and the next gains
 * 1. Each window can see that bit for itself, so there is no carry, and the windows can be read from the top down.
 */
function signedDigit(k: Uint8Array, at: number, width: number): number {
  // The bit below an exponent's lowest is in the gap above another, so it is 0.
  const bits = at ? bitsAt(k, at - 1, width + 1) : bitsAt(k, 0, width) << 1;
  return ((bits + 1) >> 1) - ((bits >> width) << width);
}

/**
 * Writes one program for each window, from the top down, and yields after each, so that no program is longer than the
 * terms and the buckets together. The caller runs it, with the result of the last as its input, or at first the identity.
 */
export function* writeBucketWindows(
  program: Program,
  { bytes, starts, lengths }: JoinedExponents,
  width: number,
  signed: boolean,
): Generator<void, void, void> {
  const sign = Number(signed);
  const digitAt = signed ? signedDigit : bitsAt;
  // The longest come first, so that a window need not visit the exponents that end below it.
  const byLength = lengths.map((_, term) => term).sort((a, b) => lengths[b] - lengths[a]);
  const digits = new Int32Array(lengths.length);
  // Each bucket is a linked list of terms, which ends in -1.
  const heads = new Int32Array((1 << (width - sign)) + 1);
  const links = new Int32Array(lengths.length);
  let reached = 0;
  for (let window = Math.ceil((lengths[byLength[0]] + sign) / width) - 1; window >= 0; window--) {
    const at = window * width;
    while (reached < byLength.length && lengths[byLength[reached]] + sign > at) reached++;
    heads.fill(-1);
    for (let i = 0; i < reached; i++) {
      const term = byLength[i];
      digits[term] = digitAt(bytes, starts[term] + at, width);
      const bucket = Math.abs(digits[term]);
      links[term] = heads[bucket];
      heads[bucket] = term;
    }
    writeWindow(program.clear(), heads, links, digits, width);
    yield;
  }
}

function writeWindow(program: Program, heads: Int32Array, links: Int32Array, digits: Int32Array, width: number): void {
  let top = heads.length - 1;
  while (top > 0 && heads[top] < 0) top--;
  const running = new Accumulator(program);
  for (let bucket = top; bucket > 0; bucket--) {
    for (let term = heads[bucket]; term >= 0; term = links[term]) running.lookUp(term, digits[term] < 0 ? -1 : 1);
    if (bucket === top) program.copy(WINDOW, RESULT);
    else program.multiply(WINDOW, WINDOW, RESULT);
  }
  program.square(RESULT, EARLIER, width);
  if (top) program.multiply(RESULT, RESULT, WINDOW);
}
