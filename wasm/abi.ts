/** Hands the C, as macros, the numbers that it must share with the TypeScript. */
import { GROUP_FIELDS, NATURAL_PAD, RING_FIELDS, SHARED_SCAN_BYTES, VECTOR_BYTES } from '../src/kernel/abi.js';
import { BATCH_ITEMS, SHUFFLE_LANES } from '../src/methods/batch.js';
import { Flag, INSTRUCTION_WORDS, OP_MASK, Op } from '../src/methods/program.js';

/** 'LoadEntry' becomes 'LOAD_ENTRY'. */
const capitals = (name: string): string => name.replace(/\B[A-Z]/g, '_$&').toUpperCase();

export const ABI_FLAGS: readonly string[] = [
  ...Object.entries({ NATURAL_PAD, VECTOR_BYTES, INSTRUCTION_BYTES: 4 * INSTRUCTION_WORDS }),
  ...Object.entries({ BATCH_ITEMS, SHUFFLE_LANES, SHARED_SCAN_BYTES }),
  ...Object.entries({ ...GROUP_FIELDS, ...RING_FIELDS }).map(([field, offset]) => [`OFFSET_OF_${field}`, offset]),
  ...Object.entries(Op).map(([name, op]) => [`OP_${capitals(name)}`, op]),
  // The C reads the flags as a byte of their own, which follows the operation's.
  ...Object.entries(Flag).map(([name, flag]) => [`FLAG_${capitals(name)}`, flag / (OP_MASK + 1)]),
].map(([macro, value]) => `-D${macro}=${value}`);
