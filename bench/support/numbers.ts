/** Inputs, and the plain bigint code that serves as a peer and as a check. It runs in any runtime. */
import { bytesToHex } from '@noble/hashes/utils.js';

export function randomBits(bits: number): bigint {
  const bytes = crypto.getRandomValues(new Uint8Array(Math.ceil(bits / 8)));
  return BigInt.asUintN(bits, BigInt(`0x0${bytesToHex(bytes)}`));
}

/** An odd number of exactly this many bits. */
export function randomOdd(bits: number): bigint {
  return randomBits(bits) | 1n | (1n << BigInt(bits - 1));
}

/** Goes round some inputs, so that no branch predictor or cache learns a single one. */
export function rotation<T>(values: readonly T[]): { next(): T; latest(): T } {
  let at = 0;
  return {
    next() {
      at = (at + 1) % values.length;
      return values[at];
    },
    latest: () => values[at],
  };
}

/** Sliding windows: the fastest usual way on bigint. */
export function bigintPow(base: bigint, exponent: bigint, modulus: bigint): bigint {
  const bits = exponent.toString(2);
  const width = bits.length > 768 ? 6 : bits.length > 256 ? 5 : 4;
  const square = (base * base) % modulus;
  const odd = [base % modulus];
  while (odd.length < 2 ** (width - 1)) odd.push((odd[odd.length - 1] * square) % modulus);
  let x = 1n % modulus;
  for (let at = 0; at < bits.length; ) {
    const end = bits[at] === '1' ? bits.lastIndexOf('1', at + width - 1) + 1 : at + 1;
    const digit = Number.parseInt(bits.slice(at, end), 2);
    for (; at < end; at++) x = (x * x) % modulus;
    if (digit) x = (x * odd[digit >> 1]) % modulus;
  }
  return x;
}

/** A radix-256 table on bigint: one product for each byte of the exponent, in variable time. */
export function bigintTable(base: bigint, modulus: bigint, exponentBits: number): (k: bigint) => bigint {
  const rows: bigint[][] = [];
  for (let unit = base; 8 * rows.length < exponentBits; ) {
    const row = [1n];
    while (row.length <= 256) row.push((row[row.length - 1] * unit) % modulus);
    unit = row[256];
    rows.push(row);
  }
  return (k) => {
    let x = rows[0][Number(k & 255n)];
    for (let i = 1, rest = k >> 8n; rest; i++, rest >>= 8n) {
      const digit = Number(rest & 255n);
      if (digit) x = (x * rows[i][digit]) % modulus;
    }
    return x;
  };
}
