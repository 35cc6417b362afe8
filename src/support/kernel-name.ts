/** The kind of arithmetic that a wasm module runs on: fused multiply-adds of doubles, or integer products. */
export type KernelName = 'fma' | 'integer';
