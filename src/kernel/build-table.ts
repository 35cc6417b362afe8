/** Builds a table in slices. Each slice is copied out at once, with the registers, so no pointer outlives a step. */
import type { Layout } from '../methods/family.js';
import { INSTRUCTION_WORDS, OP_MASK, Op, Program, RESULT } from '../methods/program.js';
import type { Task } from '../support/task.js';
import { Entries } from './entries.js';
import type { Base, Group } from './group.js';
import { noInverse, requireRightInverse, writeCode } from './run.js';

/** The group operations in a slice. A product's time grows as the square of its size, and a slice should take a few ms. */
function sliceWork(entryBytes: number): number {
  return Math.min(1024, Math.ceil(2 ** 26 / entryBytes ** 2));
}

export function* buildEntries<G extends Group>(layout: Layout, base: Base<G>): Task<Entries> {
  const { entryBytes, freeInverse } = base.machine.scope(() => base.openGroup());
  const halves = layout.signed && !freeInverse ? 2 : 1;
  const table = new Entries(halves * layout.entries * entryBytes, (halves - 1) * layout.entries);
  const program = new Program(true); // A table's base is public.
  let stored = 0;
  let complete = false;
  try {
    for (let half = 0; half < halves; half++) {
      const steps = layout.build(program);
      const target = table.bytes.subarray(half * layout.entries * entryBytes);
      let registers: Uint8Array | undefined;
      if (half) program.invert(RESULT, RESULT);
      for (let done = false; !done; program.clear()) {
        const entries: number[] = [];
        done = writeSlice(program, steps, sliceWork(entryBytes), entries);
        registers = runSlice(base, program, registers, entries, target);
        stored += entries.length;
        yield stored / (halves * layout.entries);
      }
    }
    complete = true;
    return table;
  } finally {
    if (!complete) table.release();
  }
}

/** Lets the method write one slice, and lists the entries that it stores. Returns whether it was the last. */
function writeSlice(program: Program, steps: Iterator<void>, limit: number, entries: number[]): boolean {
  let done = false;
  for (let work = 0, read = 0; !done && work < limit; ) {
    done = steps.next().done === true;
    for (const { code } = program; read < INSTRUCTION_WORDS * program.length; read += INSTRUCTION_WORDS) {
      const op = code[read] & OP_MASK;
      if (op === Op.Store) entries.push(code[read + 2]);
      work += op === Op.Square ? code[read + 3] : 1;
    }
  }
  program.finish();
  return done;
}

/** Runs a slice from the saved registers, or from the base if there are none, and returns the new ones. */
function runSlice<G extends Group>(
  base: Base<G>,
  program: Program,
  saved: Uint8Array | undefined,
  entries: readonly number[],
  target: Uint8Array,
): Uint8Array {
  const { machine } = base;
  return machine.scope(() => {
    const group = base.openGroup();
    const { elementStride, entryBytes } = group;
    const registerBytes = Math.max(program.registers * elementStride, saved?.length ?? 0);
    const registers = machine.allocate(registerBytes);
    if (saved) machine.heap.set(saved, registers);
    else group.copy(registers, base.load(group));

    const code = machine.allocate(4 * INSTRUCTION_WORDS * program.length);
    const pending = machine.allocate(entries.length * elementStride);
    const packed = machine.allocate(entries.length * entryBytes);
    writeCode(machine, code, program, 0, program.length);
    const hasInverses = machine.wasm.program_run(group.at, code, program.length, 0, pending, registers, packed);
    // Where inverses are free every element has one, so only a fault can spoil it.
    if (group.freeInverse) requireRightInverse(hasInverses);
    if (!hasInverses) throw noInverse();

    // Neighbouring entries leave in one copy.
    for (let first = 0, end = 1; first < entries.length; first = end++) {
      while (entries[end] === entries[end - 1] + 1) end++;
      const run = machine.heap.subarray(packed + first * entryBytes, packed + end * entryBytes);
      target.set(run, entries[first] * entryBytes);
    }
    return machine.heap.slice(registers, registers + registerBytes);
  });
}
