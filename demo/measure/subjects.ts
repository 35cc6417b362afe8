/** What the worker times: the library's tables, and a plain bigint rival that also checks their answers. */
import { ed25519 } from '@noble/curves/ed25519.js';
import { p256, p384, p521 } from '@noble/curves/nist.js';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import { bytesToNumberBE } from '@noble/curves/utils.js';
import { type CurveName, fixedBaseAsync, type Method } from 'splitpow';
import { fixedPointAsync } from 'splitpow/curves';
import { formatBytes } from '../ui/format.js';

export interface TableOptions {
  method: Method;
  variableTime: boolean;
  budget: number;
  onProgress(fraction: number): void;
}

/** A power, or on a curve its x coordinate. */
export type Power = (k: bigint) => bigint | undefined;

export interface Table {
  readonly power: Power;
  /** The powers of a list, from one call. */
  readonly powers: (ks: bigint[]) => Uint8Array[];
  dispose(): void;
}

export interface Subject {
  readonly exponentBits: number;
  readonly baseline: { description: string; power: Power };
  build(options: TableOptions): Promise<Table>;
  /** Turns a result of `powers` into what `power` gives. */
  decode(bytes: Uint8Array): bigint;
}

export function randomBits(bits: number): bigint {
  const words = crypto.getRandomValues(new BigUint64Array(Math.ceil(bits / 64)));
  return BigInt.asUintN(
    bits,
    words.reduce((high, word) => (high << 64n) | word, 0n),
  );
}

/**
 * Makes a power to time. The time depends only on the modulus's size, so a random odd number stands in for a prime. The
 * base is a power of 2, which has an inverse modulo any odd number.
 */
export function modularSubject(modulusBits: number, exponentBits: number): Subject {
  const base = 1n << BigInt(modulusBits - 1);
  const modulus = randomBits(modulusBits) | base | 1n;
  return {
    exponentBits,
    baseline: bigintTable(base, modulus, modulusBits, exponentBits),
    async build(options) {
      const table = await fixedBaseAsync({ base, modulus, exponentBits, ...options });
      return { power: (k) => table.pow(k), powers: (ks) => table.powManyBytes(ks), dispose: () => table.dispose() };
    },
    decode: bytesToNumberBE,
  };
}

export function curveSubject(curve: CurveName): Subject {
  const { Point } = { 'P-256': p256, 'P-384': p384, 'P-521': p521, secp256k1, Ed25519: ed25519 }[curve];
  return {
    exponentBits: Point.Fn.BITS - 1,
    baseline: { description: '@noble/curves, with its own table', power: (k) => Point.BASE.multiply(k).toAffine().x },
    async build(options) {
      const table = await fixedPointAsync({ curve, ...options });
      return {
        power: (k) => table.multiply(k)?.x,
        powers: (ks) => table.multiplyManyBytes(ks),
        dispose: () => table.dispose(),
      };
    },
    decode: (bytes) => Point.fromBytes(bytes).toAffine().x,
  };
}

const BASELINE_BYTES = 4 * 2 ** 20;

/** What one would write without the library: a table of radix 2^width, as wide as 4 MiB allows, in variable time. */
function bigintTable(base: bigint, modulus: bigint, modulusBits: number, exponentBits: number): Subject['baseline'] {
  const bytesFor = (width: number): number => (Math.ceil(exponentBits / width) * 2 ** width * modulusBits) / 8;
  const width = [8, 7, 6, 5, 4, 3].find((width) => bytesFor(width) <= BASELINE_BYTES) ?? 2;
  const rows: bigint[][] = [];
  for (let unit = base; rows.length * width < exponentBits; ) {
    const row = [1n];
    while (row.length <= 2 ** width) row.push((row[row.length - 1] * unit) % modulus);
    unit = row[2 ** width];
    rows.push(row);
  }
  return {
    description: `radix ${2 ** width}, ${formatBytes(bytesFor(width))}, variable time`,
    power: (k) =>
      rows.reduce((x, row, at) => (x * row[Number(BigInt.asUintN(width, k >> BigInt(at * width)))]) % modulus, 1n),
  };
}
