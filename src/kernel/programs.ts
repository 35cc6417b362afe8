/** Where programs are kept between calls, since allocating and writing one is a fair part of a short power. */
import { Program } from '../methods/program.js';
import { BoundedCache } from '../support/cache.js';

/** A scratch program that has grown past this is not kept. */
const KEPT_BYTES = 2 ** 18;
const CACHED_BYTES = 4 * 2 ** 20;

const scratch: Program[] = [];
let cached: BoundedCache<string, Program> | undefined;

/** Gives an empty program for a public exponent, which is good until the same index is asked for again. */
export function scratchProgram(index: 0 | 1 | 2 = 0): Program {
  if (!scratch[index] || scratch[index].code.byteLength > KEPT_BYTES) scratch[index] = new Program(true);
  return scratch[index].clear();
}

/**
 * A constant-time program depends on public sizes alone, so it is written once. `name` must hold all that it depends
 * on. No half-written program is kept if `write` is interrupted.
 */
export function secretProgram(name: string, write: (program: Program) => void): Program {
  cached ??= new BoundedCache(CACHED_BYTES, ({ code }) => code.byteLength);
  return cached.obtain(name, () => {
    const program = new Program();
    write(program);
    return program;
  });
}
