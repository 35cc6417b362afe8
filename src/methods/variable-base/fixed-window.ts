/**
 * Fixed windows: the m-ary method in constant time. Every window of w bits costs w squarings and one product, with a
 * power that is picked by reading all 2^w of them, the identity too.
 */
import { type KernelName, modularTimings } from '../problem.js';
import { FIRST_INPUT, type Program } from '../program.js';
import { bestWidth, registersPerTerm, SmallPowers, writeChain } from './chain.js';

/** Writes the product for secret exponents of these lengths, any of which may be 0. */
export function writeSecretPower(
  program: Program,
  exponentBits: readonly number[],
  modulusBits: number,
  kernel: KernelName,
  givenWidth?: number,
): void {
  const { product, scannedRegister } = modularTimings(modulusBits, kernel);
  const registers = registersPerTerm(exponentBits.length, 1);
  const picked = FIRST_INPUT + exponentBits.length;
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
  writeChain(
    program,
    terms.map(({ factors }) => factors),
    (power, factor, term) => {
      const { bits, width, firstDigit, first } = terms[term];
      const window = factor - 1;
      program.pick(picked, first, 1 << Math.min(width, bits - window * width), firstDigit + window);
      power.multiply(picked);
    },
  );
}
