/** Constant-time arithmetic on whole numbers, with no modulus. Each result lasts until the current scope ends. */

import { wordsFor } from './abi.js';
import type { Natural, NaturalPointer } from './machine.js';
import type { ModularExports, ModularMachine } from './ring.js';

interface QuotientExports extends ModularExports {
  natural_divide_exactly(a: NaturalPointer, aWords: number, divisor: NaturalPointer, divisorWords: number): number;
}

/** a b, where neither has a length of 0. */
export function wholeProduct(machine: ModularMachine, a: Natural, b: Natural): Natural {
  const [aWords, bWords] = [wordsFor(a.bits), wordsFor(b.bits)];
  const { at } = machine.zero(32 * (aWords + bWords));
  machine.wasm.natural_multiply_add(at, a.at, aWords, b.at, bWords, machine.zero(a.bits).at);
  return { at, bits: a.bits + b.bits };
}

/**
 * a / divisor, or undefined if that is not whole. Which of the two it was is revealed. The divisor must not be 0, and
 * its memory is used as scratch, so the caller must not read it again.
 */
export function exactQuotient(machine: ModularMachine, a: Natural, divisor: Natural): Natural | undefined {
  const [aWords, divisorWords] = [wordsFor(a.bits), wordsFor(divisor.bits)];
  const { at } = machine.resize(a, 32 * (aWords + divisorWords));
  const isExact = (machine.wasm as QuotientExports).natural_divide_exactly(at, aWords, divisor.at, divisorWords);
  return isExact ? { at, bits: a.bits } : undefined;
}
