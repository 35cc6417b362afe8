import { rethrowIfOutOfStack, SplitpowError } from '../support/errors.js';
import { textToBytes } from './embedding.js';

/** A wasm module as the package ships it: as text, or already compiled on runtimes that forbid compiling bytes. */
export type Binary = string | WebAssembly.Module;

/** Compiles and instantiates synchronously. Gives nothing if the engine lacks an instruction that the module uses. */
function tryInstantiate<E>(binary: Binary): E | undefined {
  if (typeof WebAssembly !== 'object') {
    const message =
      'splitpow needs WebAssembly, which is absent or turned off here (as by --jitless or a lockdown mode)';
    throw new SplitpowError('UNSUPPORTED_RUNTIME', message);
  }
  const module = typeof binary === 'string' ? compile(binary) : binary;
  try {
    return module && (new WebAssembly.Instance(module).exports as E);
  } catch (cause) {
    rethrowIfOutOfStack(cause);
    // The modules have no imports and no start function, so only memory can be lacking. Firefox throws a string.
    const message = 'there is no memory left for a WebAssembly instance; check ulimit -v';
    throw new SplitpowError('OUT_OF_MEMORY', message, { cause });
  }
}

export function instantiate<E>(binary: Binary): E {
  const exports = tryInstantiate<E>(binary);
  if (exports) return exports;
  throw new SplitpowError('UNSUPPORTED_RUNTIME', 'splitpow needs WebAssembly SIMD, which this engine lacks');
}

/**
 * The least module with a relaxed multiply-add: a header, a type from three vectors to one, a function and its body.
 * Trying it first spares an engine without relaxed SIMD the milliseconds that decoding a real module takes.
 */
const RELAXED_SIMD = [
  [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
  [1, 8, 1, 0x60, 3, 0x7b, 0x7b, 0x7b, 1, 0x7b],
  [3, 2, 1, 0],
  [10, 13, 1, 11, 0, 0x20, 0, 0x20, 1, 0x20, 2, 0xfd, 0x87, 2, 0x0b],
];

/** Once one module has shown that the engine is unfit for the `fma` kernel, no other is decoded to find out again. */
let isUnfit = false;

/**
 * Instantiates a module of the `fma` kernel, or gives undefined unless the engine has relaxed SIMD and really fuses.
 * (2^30 + 1)^2 needs 61 bits, so an engine that rounds the product loses the final 1.
 */
export function instantiateIfFused<E>(binary: Binary): E | undefined {
  const isWorthTrying = !isUnfit && globalThis.WebAssembly?.validate(Uint8Array.from(RELAXED_SIMD.flat()));
  const wasm = !isWorthTrying ? undefined : tryInstantiate<E & { multiply_add(...abc: number[]): number }>(binary);
  isUnfit = wasm?.multiply_add(2 ** 30 + 1, 2 ** 30 + 1, -(2 ** 60 + 2 ** 31)) !== 1;
  return isUnfit ? undefined : wasm;
}

/** The error for a caller who asks for the `fma` kernel where it cannot run. */
export function fmaCannotRun(): SplitpowError {
  const message = "the 'fma' kernel needs relaxed SIMD with a fused multiply-add, which this engine lacks";
  return new SplitpowError('UNSUPPORTED_RUNTIME', `${message}; leave out the option kernel`, { field: 'kernel' });
}

function compile(text: string): WebAssembly.Module | undefined {
  const bytes = textToBytes(text);
  if (!WebAssembly.validate(bytes)) return undefined;
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    rethrowIfOutOfStack(cause);
    const message =
      "compiling WebAssembly is blocked here; under a Content Security Policy, add 'wasm-unsafe-eval' to script-src";
    throw new SplitpowError('UNSUPPORTED_RUNTIME', message, { cause });
  }
}
