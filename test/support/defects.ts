/**
 * Defects for `freshLibrary` to plant, so that a test can show that its check catches them. A defect wraps something
 * by its name, and so does not depend on how the library's code is written. This file runs in browsers too.
 */

type WasmExports = WebAssembly.Exports;

export type Defect =
  | { readonly layer: 'source'; readonly name: string; wrap(original: unknown): unknown }
  | { readonly layer: 'wasm'; readonly name: string; wrap(original: unknown, wasm: WasmExports): unknown };

/**
 * Replaces the function or class that a source file declares under this name at its top level, for all its callers.
 * `wrap` runs once for each copy of the library, so it may keep state for that copy.
 */
export const wrappingSource = (name: string, wrap: (original: unknown) => unknown): Defect => ({
  layer: 'source',
  name,
  wrap,
});

/** Replaces an export of each wasm instance that has it. `wrap` also gets all the exports of that instance. */
export const wrappingWasm = (name: string, wrap: (original: unknown, wasm: WasmExports) => unknown): Defect => ({
  layer: 'wasm',
  name,
  wrap,
});

/** The variables that plant a defect in a copy of the library. They are parameters of each of that copy's files. */
export function bindingsFor(defect?: Defect): { WebAssembly?: typeof WebAssembly; plantDefect?: unknown } {
  if (defect?.layer !== 'wasm') return { plantDefect: defect?.wrap };
  const { name, wrap } = defect;
  class Instance {
    readonly exports: object;

    constructor(module: WebAssembly.Module) {
      const wasm = new WebAssembly.Instance(module).exports;
      this.exports = name in wasm ? { ...wasm, [name]: wrap(wasm[name], wasm) } : wasm;
    }
  }
  return { WebAssembly: Object.create(WebAssembly, { Instance: { value: Instance } }) };
}
