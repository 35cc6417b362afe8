/** The wasm modules, and how each is compiled. Paths are from the project's root. */
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import type { CurveParameters } from '../src/curves/parameters.js';
import { CURVE_PARAMETERS } from '../src/entries/all-curves.js';
import { CURVE_MEMORY_BYTES, MODULAR_MEMORY_BYTES } from '../src/kernel/abi.js';
import type { KernelName } from '../src/support/kernel-name.js';
import { ABI_FLAGS } from './abi.js';
import { curveFlags, fmaShape } from './curves/constants.js';

export interface WasmModule {
  readonly name: string;
  readonly sources: readonly string[];
  readonly flags: readonly string[];
  /** Memory never grows. src/kernel/machine.ts lays it out. */
  readonly memoryBytes: number;
  /** The stack comes first in memory, so an overflow traps. It is small because every call wipes all of it. */
  readonly stackBytes: number;
  /** Whether wasm-opt may move each operation down to where its result is used. */
  readonly mayReorder?: boolean;
}

export const COMMON_FLAGS = [
  ...['-O3', '-std=gnu17', '-ffreestanding', '-fvisibility=hidden', '-Iwasm'],
  ...['-Wall', '-Wextra', '-Werror'],
  ...['-msimd128', '-mbulk-memory'],
  // The FMA kernel needs every rounding exactly where it is written.
  '-ffp-contract=off',
  // SIMD and unrolling are written by hand where they pay; elsewhere they only add bytes.
  ...['-fno-vectorize', '-fno-slp-vectorize', '-fno-unroll-loops'],
  ...ABI_FLAGS,
];

function sourcesIn(...folders: string[]): string[] {
  return folders.flatMap((folder) =>
    readdirSync(`wasm/${folder}`)
      .filter((file) => file.endsWith('.c'))
      .sort()
      .map((file) => `wasm/${folder}/${file}`),
  );
}

const KERNEL_FLAGS: Readonly<Record<KernelName, readonly string[]>> = { integer: [], fma: ['-DFMA', '-mrelaxed-simd'] };
const KERNELS = Object.keys(KERNEL_FLAGS) as KernelName[];

const nameOf = (stem: string, kernel: KernelName): string => (kernel === 'fma' ? `${stem}-fma` : stem);

function modular(kernel: KernelName): WasmModule {
  const sources = sourcesIn('core', 'recode', 'modular', ...(kernel === 'fma' ? ['fma'] : []));
  return {
    name: nameOf('modular', kernel),
    flags: KERNEL_FLAGS[kernel],
    sources,
    memoryBytes: MODULAR_MEMORY_BYTES,
    stackBytes: 4096,
  };
}

/** The formulas for a Weierstrass curve have its a built in, so they would give wrong points for any other. */
function foldersOfEquation(parameters: CurveParameters): string[] {
  if (parameters.form === 'edwards') return ['curves/schnorr'];
  const { name, a } = parameters;
  if (a === 0n) return ['curves/weierstrass/a_zero', 'curves/schnorr'];
  assert.ok(a === -3n, `${name} has a = ${a}, but wasm/curves/weierstrass has formulas only for a = -3n and a = 0n`);
  return ['curves/weierstrass/a_minus_three'];
}

/**
 * A bundle holds both of a curve's modules, and the code that is the same in both only once (embed.ts). A call names its
 * function by number, so the shared sources are linked first, and both kernels define their own functions in one order.
 * The hot code is unrolled by hand, so optimising for size costs no time.
 */
export function curveModule(parameters: CurveParameters, kernel: KernelName): WasmModule {
  const form = `curves/${parameters.form}`;
  const own = kernel === 'fma' ? ['curves/fma', 'fma'] : ['curves/integer'];
  return {
    name: nameOf(parameters.module, kernel),
    flags: [
      '-Os',
      '-mno-bulk-memory',
      '-mno-bulk-memory-opt',
      ...KERNEL_FLAGS[kernel],
      ...curveFlags(parameters, kernel),
    ],
    sources: sourcesIn('core', 'recode', 'curves', form, ...foldersOfEquation(parameters), ...own),
    memoryBytes: CURVE_MEMORY_BYTES,
    stackBytes: 16 * parameters.bits,
    // That makes Montgomery's product in doubles 6% faster, and a folded one up to a fifth slower.
    mayReorder: fmaShape(parameters).isMontgomery,
  };
}

export const MODULES: readonly WasmModule[] = [
  ...KERNELS.map(modular),
  ...Object.values(CURVE_PARAMETERS).flatMap((parameters) => KERNELS.map((kernel) => curveModule(parameters, kernel))),
];
