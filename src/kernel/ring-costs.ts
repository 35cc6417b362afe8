/** What the planner must know of arithmetic modulo a number. Nothing here loads a module. */

import type { Problem } from '../methods/problem.js';
import { type Timings, timingsOf } from '../methods/problem.js';
import type { KernelName } from '../support/kernel-name.js';
import { entryBytesFor, MODULAR_MEMORY_BYTES, NATURAL_PAD } from './abi.js';
import { largestResidentTable } from './entries.js';

const MEASURED_BITS = [64, 256, 1024, 2048, 4096];

/** The rows that `timingsOf` reads, by kernel and modulus bits. `npm run bench:weights -- measure --write` rewrites them. */
const TIMINGS: Readonly<Record<string, readonly number[]>> = {
  'integer 64': [99.1, 99.1, 117, 150, 71.9, 0.523, 0.523, 99.1, 0.956, 1.96],
  'integer 256': [149, 149, 162, 185, 110, 0.673, 0.673, 149, 1.4, 2.89],
  'integer 1024': [696, 696, 699, 685, 536, 1.88, 1.88, 696, 4.33, 9.21],
  'integer 2048': [1930, 1930, 1860, 1820, 1460, 4.28, 4.28, 1930, 6.51, 18.3],
  'integer 4096': [6840, 6840, 6920, 6840, 5130, 9.08, 9.08, 6840, 15.8, 41],
  'fma 64': [108, 108, 123, 158, 75.3, 0.496, 0.496, 108, 0.543, 1.84],
  'fma 256': [92.4, 92.4, 105, 140, 72.9, 0.535, 0.535, 92.4, 0.702, 2.24],
  'fma 1024': [407, 407, 407, 417, 312, 1.76, 1.76, 407, 3.04, 10.5],
  'fma 2048': [1150, 1150, 1120, 1110, 855, 4.11, 4.11, 1150, 6.46, 17.9],
  'fma 4096': [4140, 4140, 4270, 4140, 3030, 8.44, 9.26, 4140, 12.5, 34],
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
