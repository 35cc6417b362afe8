/** What the planner must know of arithmetic modulo a number. Nothing here loads a module. */

import type { Problem } from '../methods/problem.js';
import { type Timings, timingsOf } from '../methods/problem.js';
import type { KernelName } from '../support/kernel-name.js';
import { entryBytesFor, MODULAR_MEMORY_BYTES, NATURAL_PAD } from './abi.js';
import { largestResidentTable } from './entries.js';

const MEASURED_BITS = [64, 256, 1024, 2048, 4096];

/** The rows that `timingsOf` reads, by kernel and modulus bits. `npm run bench:weights -- measure --write` rewrites them. */
const TIMINGS: Readonly<Record<string, readonly number[]>> = {
  'integer 64': [176, 176, 206, 241, 102, 0.686, 0.686, 176, 1.23, 2.5],
  'integer 256': [329, 329, 347, 402, 237, 1, 1, 329, 2.85, 5.68],
  'integer 1024': [1370, 1370, 1400, 1340, 996, 3.13, 3.13, 1370, 6.77, 14.8],
  'integer 2048': [3410, 3410, 3450, 3350, 2660, 5.85, 6.08, 3410, 8.02, 20.4],
  'integer 4096': [11800, 11800, 12300, 11900, 9340, 10, 10, 11800, 26.6, 48.5],
  'fma 64': [154, 154, 186, 243, 95.6, 0.729, 0.729, 154, 0.868, 2.97],
  'fma 256': [189, 189, 208, 247, 137, 0.988, 0.988, 189, 1.59, 4.79],
  'fma 1024': [709, 709, 720, 733, 542, 2.93, 2.93, 709, 4.43, 16.8],
  'fma 2048': [1970, 1970, 1970, 1940, 1510, 5.61, 5.61, 1970, 7.18, 26.3],
  'fma 4096': [6640, 6640, 6630, 6470, 4960, 10.3, 24.6, 6640, 14.2, 54.9],
};

export function modularProblem(options: {
  modulusBits: number;
  exponentBits: number;
  variableTime: boolean;
  kernel: KernelName;
  batch?: number | undefined;
  entryBytes?: number | undefined;
  invertible?: boolean | undefined;
}): Problem {
  const { modulusBits, exponentBits, variableTime, kernel } = options;
  const { batch = 1, entryBytes = entryBytesFor(modulusBits), invertible = true } = options;
  return {
    key: [modulusBits, exponentBits, variableTime, kernel, batch, entryBytes, invertible].join(),
    exponentBits,
    variableTime,
    batch,
    kernel,
    entryBytes,
    slotBytes: entryBytes + NATURAL_PAD,
    freeInverse: false,
    invertible,
    oddExponent: false,
    residentBytes: largestResidentTable(MODULAR_MEMORY_BYTES),
    timings: modularTimings(modulusBits, kernel),
  };
}

/** Times follow a power law between two measured sizes. Past the last, they are scaled up from it. */
export function modularTimings(modulusBits: number, kernel: KernelName): Timings {
  const sizes = MEASURED_BITS;
  const bits = Math.min(Math.max(modulusBits, sizes[0]), sizes[sizes.length - 1]);
  const above = sizes.findIndex((size, i) => i > 0 && size >= bits);
  const [low, high] = [sizes[above - 1], sizes[above]];
  const share = Math.log(bits / low) / Math.log(high / low);
  const [from, to] = [TIMINGS[`${kernel} ${low}`], TIMINGS[`${kernel} ${high}`]];
  const between = from.map((time, i) => time * (to[i] / time) ** share);
  return timingsOf(between, Math.max(modulusBits / bits, 1));
}
