/**
 * What plain bigint work costs, counted from sizes alone, so that a call answers or refuses alike on every machine.
 * The unit is about a nanosecond in V8 on a server core. `npm run soak -- -t heavy-lessons` times every kind at its
 * heaviest inputs.
 */
import { bitLength } from '../support/integer.js';
import { windows } from './numbers.js';

/**
 * The most work that one call may do. At MAX_BITS it admits four prime tests and six powers, which is two keys with a
 * short e. Only a lesson that can ask for more than that needs to count its work.
 */
export const MAX_WORK = 1.3e9;

/** The work of one product and its reduction, for a modulus of this many bits. */
function productWork(bits: number): number {
  const words = Math.ceil(bits / 64);
  return 250 + 60 * words + 2.9 * words * words;
}

export function primeTestWork(n: bigint): number {
  const bits = bitLength(n);
  return 3 * bits * productWork(bits);
}

export function powerWork(exponent: bigint, modulus: bigint): number {
  const factors = windows(exponent).filter((window) => window !== '0');
  const table = Math.max(0, ...factors.map((window) => Number.parseInt(window, 2) >> 1));
  return (bitLength(exponent) + factors.length + table) * productWork(bitLength(modulus));
}

/** The work of writing a number of this many bits in decimal. */
export function decimalWork(bits: number): number {
  return 1.5 * productWork(bits);
}
