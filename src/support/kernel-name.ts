import { readChoice } from './options.js';

/** The kind of arithmetic that a wasm module runs on: fused multiply-adds of doubles, or integer products. */
export type KernelName = 'fma' | 'integer';

/** Checks the option `kernel`, and loads no module. */
export function readKernelName(value: unknown): KernelName | undefined {
  return readChoice<KernelName>(value, 'kernel', ['fma', 'integer']);
}
