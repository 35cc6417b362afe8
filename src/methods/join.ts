/** The product of two tables' powers as one program, in which they share their squarings. */
import { Flag, INSTRUCTION_WORDS, OP_MASK, Op, type Program, RESULT } from './program.js';

/**
 * Writes into `out` the product of two programs for public exponents, the first over table 0 and the second over
 * table 1. Returns false, and writes nothing, unless each only squares RESULT and multiplies it by entries.
 */
export function joinPowers(out: Program, first: Program, second: Program): boolean {
  const programs = [first, second];
  const left = [squaringsOf(first), squaringsOf(second)];
  if (left[0] < 0 || left[1] < 0) return false;
  const next = [0, 0];
  // An entry that meets n more squarings in its own program must meet n more in the joint one.
  for (let level = Math.max(left[0], left[1]); ; ) {
    for (let table = 0; table < 2; table++) {
      const { code, length } = programs[table];
      out.table = table;
      for (; next[table] < length && left[table] === level; next[table]++) {
        const at = INSTRUCTION_WORDS * next[table];
        const op = code[at] & OP_MASK;
        if (op === Op.Square) left[table] -= code[at + 3];
        else if (op === Op.Identity) continue;
        else if (out.length) out.multiplyEntry(RESULT, code[at + 2], code[at] & Flag.Signed);
        else out.loadEntry(RESULT, code[at + 2], code[at] & Flag.Signed);
      }
    }
    if (level === 0) break;
    const lower = Math.max(left[0], left[1]);
    if (out.length) out.square(RESULT, RESULT, level - lower);
    level = lower;
  }
  if (out.length === 0) out.identity(RESULT);
  return true;
}

/** Counts the program's squarings. Returns -1 if it does anything but square RESULT and multiply it by entries. */
function squaringsOf({ code, length, registers }: Program): number {
  if (registers > 1) return -1;
  let squarings = 0;
  for (let at = 0; at < INSTRUCTION_WORDS * length; at += INSTRUCTION_WORDS) {
    const op = code[at] & OP_MASK;
    if (op === Op.Square) squarings += code[at + 3];
    else if (op !== Op.MultiplyEntry && !(at === 0 && (op === Op.LoadEntry || op === Op.Identity))) return -1;
  }
  return squarings;
}
