/**
 * Fixed windows: the m-ary method in constant time. Every window of w bits costs w squarings and one product, with a
 * power that is picked by reading all 2^w of them, the identity too.
 */

import type { Timings } from '../problem.js';
import { FIRST_INPUT, type Program } from '../program.js';
import { bestWidth, registersPerTerm, SmallPowers, writeChain } from './chain.js';

export interface WindowOptions {
  /** The bits in a window. Without it, each term gets the width that costs least. */
  readonly width?: number | undefined;
  /**
   * Goes on from an earlier result x, which is the input that follows the bases: the product gains the factor
   * x^(2^bits), for the longest exponent's bits. So a long exponent can be taken a slice at a time, by Horner's rule.
   */
  readonly continues?: boolean;
}

/** Writes the product for secret exponents of these lengths, any of which may be 0. */
export function writeSecretPower(
  program: Program,
  exponentBits: readonly number[],
  { product, scannedRegister }: Timings,
  { width: givenWidth, continues = false }: WindowOptions = {},
): void {
  const registers = registersPerTerm(exponentBits.length, continues ? 2 : 1);
  const earlier = FIRST_INPUT + exponentBits.length;
  const picked = continues ? earlier + 1 : earlier;
  let free = picked + 1;
  const terms = exponentBits.map((bits, i) => {
    const cost = (w: number): number => 2 ** w * product + Math.ceil(bits / w) * (product + 2 ** w * scannedRegister);
    const width = Math.max(Math.min(givenWidth ?? bestWidth(registers, cost), bits), 1);
    const windows = Math.ceil(bits / width);
    const firstDigit = program.recode('window', bits, [width], windows);
    const first = free;
    free += 1 << width;
    program.identity(first);
    program.copy(first + 1, FIRST_INPUT + i);
    new SmallPowers(program, first + 1, first + 2, registers).tabulate(1 << width, 1 << width);
    // A factor here is its window's number, from 1.
    const factors = new Int32Array(bits);
    for (let window = 0; window < windows; window++) factors[window * width] = window + 1;
    return { bits, width, firstDigit, first, factors };
  });
  const chains = terms.map(({ factors }) => factors);
  if (continues) chains.push(new Int32Array(Math.max(...exponentBits) + 1).fill(1, -1));
  writeChain(program, chains, (power, factor, term) => {
    if (term === terms.length) {
      power.multiply(earlier);
      return;
    }
    const { bits, width, firstDigit, first } = terms[term];
    const window = factor - 1;
    program.pick(picked, first, 1 << Math.min(width, bits - window * width), firstDigit + window);
    power.multiply(picked);
  });
}
