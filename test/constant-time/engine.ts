/** Patches this process so that the library gets instrumented modules and the chosen kernel. */
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { filesUnder, ROOT } from '../../scripts/support/project.js';
import { instrument, sites } from './instrument.js';
import { record } from './trace.js';

if (process.versions.node.startsWith('20.')) setFlagsFromString('--experimental-wasm-relaxed-simd');

export type Kernel = 'integer' | 'fma';

/** The committed modules by name. The library may compile no others. */
export const SHIPPED = new Map(
  filesUnder('wasm/built', '.wasm').map((path) => [basename(path, '.wasm'), readFileSync(join(ROOT, path))]),
);
export const listings = new Map<string, string>();

const { Module, Instance, validate } = WebAssembly;
const compiled = new Map<string, WebAssembly.Module>();
const memories = new WeakSet<ArrayBufferLike>();

export function compileTraced(name: string, bytes: Uint8Array): WebAssembly.Module {
  const instrumented = instrument(name, bytes);
  listings.set(name, instrumented.listing);
  return new Module(instrumented.bytes);
}

export function instantiateTraced(module: WebAssembly.Module): WebAssembly.Instance {
  const instance = new Instance(module, { trace: { record } });
  memories.add((instance.exports.memory as WebAssembly.Memory).buffer);
  return instance;
}

function shippedName(source: BufferSource): string {
  const bytes = ArrayBuffer.isView(source) ? (source as Uint8Array) : new Uint8Array(source);
  for (const [name, shipped] of SHIPPED) if (shipped.equals(bytes)) return name;
  throw new Error('the library compiled a module that is not in wasm/built: run npm run build');
}

function compileShipped(source: BufferSource): WebAssembly.Module {
  const name = shippedName(source);
  const module = compiled.get(name) ?? compileTraced(name, source as Uint8Array);
  compiled.set(name, module);
  return module;
}

/** An engine without relaxed SIMD makes the library fall back, so cases need not pass `kernel` to every call. */
export function useKernel(kernel: Kernel): void {
  const isHidden = (source: BufferSource): boolean => kernel === 'integer' && shippedName(source).endsWith('-fma');
  // A module of a few bytes is the library's probe for relaxed SIMD, which is never compiled.
  const isProbe = (source: BufferSource): boolean => source.byteLength < 64;
  WebAssembly.validate = (source) => (isProbe(source) || !isHidden(source)) && validate(source);
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [source]) {
      if (isHidden(source)) throw new WebAssembly.CompileError('relaxed SIMD is turned off');
      return compileShipped(source);
    },
  });
  WebAssembly.Instance = new Proxy(Instance, { construct: (_, [module]) => instantiateTraced(module) });
}

/** The elements that JavaScript has copied into wasm memory so far. */
export let copiedIn = 0;

/** Tables live outside wasm, so JavaScript's own bulk moves in wasm memory have addresses and lengths to trace. */
function traceBulk(method: 'set' | 'fill' | 'copyWithin', shown: (...operands: never[]) => number[]): void {
  const site = sites.push({ module: 'JavaScript', func: `TypedArray.${method}`, leak: 'bulk', line: 0 }) - 1;
  const prototype = Object.getPrototypeOf(Uint8Array.prototype);
  const original = prototype[method];
  prototype[method] = function (this: Uint8Array, ...operands: never[]): unknown {
    if (memories.has(this.buffer))
      for (const value of [this.byteOffset, ...shown(...operands)]) record(site, value | 0);
    return original.apply(this, operands);
  };
}

traceBulk('set', (source: Uint8Array, offset: number) => {
  copiedIn += source.length;
  // Node places a Buffer anywhere in a shared pool.
  return [offset, source.length, Buffer.isBuffer(source) ? 0 : source.byteOffset];
});
traceBulk('fill', (_, start: number, end: number) => [start, end]);
traceBulk('copyWithin', (target: number, start: number, end: number) => [target, start, end]);
