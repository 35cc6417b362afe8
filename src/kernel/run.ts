/**
 * Runs a program that computes a power: recodes its secret exponents, stages its look-ups, and interprets it. A batch does
 * that for many exponents together. Programs are also kept here between calls, since allocating and writing one is a fair part of a short power.
 */
import { itemsTogether, SHUFFLE_LANES, withFullLanes } from '../methods/batch.js';
import { FIRST_INPUT, Flag, INSTRUCTION_WORDS, OP_MASK, Op, Program, TABLE_SHIFT } from '../methods/program.js';
import { BoundedCache } from '../support/cache.js';
import { faultDetected, SplitpowError } from '../support/errors.js';
import { NATURAL_PAD, SHARED_SCAN_BYTES } from './abi.js';
import type { Entries } from './entries.js';
import type { Group, Staged } from './group.js';
import type { Element, Machine, Natural, Pointer } from './machine.js';

export interface Operands {
  /** The bases of a variable-base program. They are left as they are. */
  readonly inputs?: readonly Element[];
  readonly tables?: readonly Entries[];
  /** A table that lies in the arena and stores no inverses, for a program that reads no other. */
  readonly entries?: Pointer;
  /**
   * The secret exponents: one for each of the program's recodings, and within that recoding's size. In a twin ring, a
   * second such set follows. They are left as they are.
   */
  readonly exponents?: readonly Natural[];
}

/** A long program runs in segments, so that its staged entries never take more than this. */
const STAGING_BYTES = 2 ** 20;
/** A table that is not resident passes through a window that fits the first-level cache, or for a batch its scratch. */
const WINDOW_BYTES = 32 * 2 ** 10;
/** Copying in one entry from JavaScript takes about as long as copying this many more bytes. */
const COPY_CALL_BYTES = 1024;

const CACHE_LINE_BYTES = 64;

/** A window of this many entries holds the whole of any table. */
const ALL_ENTRIES = -1 >>> 1;

/** Runs a program in the current scope. All that it allocates there is freed before it returns, except for its result. */
export function runProgram(group: Group, program: Program, operands: Operands): Element {
  const { machine, elementStride } = group;
  const { inputs = [], tables = [], entries, exponents = [] } = operands;
  const result = group.element();
  // A program of one register works in the result itself.
  const count = Math.max(program.registers, FIRST_INPUT + inputs.length);
  const room = machine.allocate(count > 1 ? count * elementStride : 0);
  const registers = count > 1 ? room : result;
  for (let i = 0; i < inputs.length; i++) group.copy(registers + (FIRST_INPUT + i) * elementStride, inputs[i]);

  const slotBytes = group.entryBytes + NATURAL_PAD;
  const capacity = Math.min(program.length, Math.floor(STAGING_BYTES / slotBytes));
  const stagedBytes = Math.min(program.lookups, capacity) * slotBytes;
  const segment: Staged = {
    digits: recode(machine, program, exponents),
    code: machine.allocate(4 * INSTRUCTION_WORDS * capacity),
    slots: machine.allocate(stagedBytes),
    length: 0,
    items: 1,
    digitsApart: 0,
    slotsApart: 0,
    scratch: 0,
  };
  const { code, digits, slots } = segment;
  let invertible = 1;
  for (let first = 0; first < program.length; first += capacity) {
    if (first) machine.heap.fill(0, slots, slots + stagedBytes);
    segment.length = Math.min(capacity, program.length - first);
    writeCode(machine, code, program, first, segment.length);
    for (let i = 0; i < tables.length; i++) stage(group, program, segment, tables[i], i);
    if (entries) stageWindow(group, segment, 0, 0, entries, 0, ALL_ENTRIES);
    invertible &= machine.wasm.program_run(group.at, code, segment.length, digits, slots, registers, 0);
  }
  if (!invertible) throw noInverse();
  if (count > 1) group.copy(result, registers);
  machine.freeFrom(room);
  return result;
}

/** A program that inverts does not suit a batch, since a twin cannot run it. */
export function suitsBatch(group: Group, program: Program, count: number): boolean {
  return !program.inverts && itemsTogether(count, program.lookups * (group.entryBytes + NATURAL_PAD), 0) > 1;
}

/**
 * Runs a program for each exponent, and writes the results. The program must suit a batch, recode one exponent, and only scan
 * its table.
 */
export function runBatch(
  group: Group,
  program: Program,
  table: Entries,
  exponents: readonly Natural[],
  results: readonly Element[],
): void {
  const { machine, entryBytes } = group;
  const itemBytes = program.lookups * (entryBytes + NATURAL_PAD);
  // A scan writes to 16 items in turn. An odd number of lines apart, they fall in different sets of the cache.
  const slotsApart = CACHE_LINE_BYTES * (Math.ceil(itemBytes / CACHE_LINE_BYTES) | 1);
  const size = itemsTogether(exponents.length, itemBytes, table.bytes.length);
  const widest = program.isPublic ? 0 : Math.min(program.widestRow * entryBytes, SHARED_SCAN_BYTES);
  for (let first = 0; first < exponents.length; first += size) {
    const part = exponents.slice(first, first + size);
    machine.scope(() => {
      const staged: Staged = {
        code: machine.allocate(4 * INSTRUCTION_WORDS * program.length),
        length: program.length,
        items: part.length,
        digits: recode(machine, program, part),
        digitsApart: program.digits,
        slots: machine.allocate(withFullLanes(part.length) * slotsApart),
        slotsApart,
        scratch: machine.allocate(widest + 2 * SHUFFLE_LANES * entryBytes),
      };
      writeCode(machine, staged.code, program, 0, program.length);
      stage(group, program, staged, table, 0);
      group.runStaged(program, staged, results.slice(first, first + size));
    });
  }
}

/** Runs a program that reads no table, with these elements as its registers. */
export function runInPlace(group: Group, program: Program, registers: readonly Element[]): void {
  const { machine } = group;
  const code = machine.allocate(4 * INSTRUCTION_WORDS * program.length);
  writeCode(machine, code, program, 0, program.length);
  machine.wasm.program_run(group.at, code, program.length, 0, 0, registers[0], 0);
}

export function writeCode(machine: Machine, to: Pointer, program: Program, first: number, length: number): void {
  const { code } = program;
  const isWhole = code.length === INSTRUCTION_WORDS * length;
  machine.words.set(
    isWhole ? code : code.subarray(INSTRUCTION_WORDS * first, INSTRUCTION_WORDS * (first + length)),
    to >> 2,
  );
}

/** `field` names the caller's argument that has no inverse, where that is known. */
export function noInverse(field?: string): SplitpowError {
  const message = 'there is no inverse, since the value shares a factor with the modulus';
  return new SplitpowError('NO_INVERSE', message, { field });
}

/** Throws unless wasm found that an inverse was right. One that many results share would spoil them all. */
export function requireRightInverse(verdict: number | boolean): void {
  if (!verdict) throw faultDetected('an inverse failed its check, and the results were withheld');
}

/** Recodes the exponents into digits, which stay in wasm memory. A recoder overwrites its exponent, so it gets a copy. */
function recode(machine: Machine, program: Program, exponents: readonly Natural[]): Pointer | 0 {
  if (program.digits === 0) return 0;
  const { recodings } = program;
  const digits = machine.allocate((4 * program.digits * exponents.length) / recodings.length);
  for (let i = 0; i < exponents.length; i++) {
    const { exported, exponentBits, parameters, firstDigit } = recodings[i % recodings.length];
    const first = firstDigit + program.digits * Math.floor(i / recodings.length);
    const k = machine.resize(exponents[i], exponentBits);
    machine.wasm[exported](digits + 4 * first, k.at, exponentBits, ...parameters);
  }
  return digits;
}

/** Staging fetches, before a segment runs, the entry that each of its look-ups in this table will use. */
function stage(group: Group, program: Program, segment: Staged, table: Entries, index: number): void {
  const { machine, entryBytes } = group;
  const scans = program.digits > 0;
  const cost = scans ? table.bytes.length : Math.min(program.lookups, segment.length) * (entryBytes + COPY_CALL_BYTES);
  const resident = machine.resident.locate(table, cost);
  if (resident) stageWindow(group, segment, table.inverses, index, resident, 0, ALL_ENTRIES);
  else if (scans) stream(group, segment, table, index);
  else copyEntries(group, segment, table, index);
}

/**
 * Stages the look-ups that fall among `count` entries from `first`, which lie at `at`. Returns the next entry that the
 * segment needs, or a number past the table's end if there is none.
 */
function stageWindow(
  group: Group,
  { code, length, digits, slots, items, digitsApart, slotsApart, scratch }: Staged,
  inverses: number,
  index: number,
  at: number,
  first: number,
  count: number,
): number {
  const { wasm } = group.machine;
  return wasm.program_stage(
    group.at,
    code,
    length,
    digits,
    slots,
    index,
    inverses,
    at,
    first,
    count,
    items,
    digitsApart,
    slotsApart,
    scratch,
  );
}

/** Passes every row that the segment scans through a window. Which rows those are depends on no secret. */
function stream(group: Group, segment: Staged, table: Entries, index: number): void {
  const { machine, entryBytes } = group;
  const entries = table.bytes.length / entryBytes;
  const capacity = Math.min(entries, Math.floor((segment.scratch ? SHARED_SCAN_BYTES : WINDOW_BYTES) / entryBytes));
  machine.scope(() => {
    const window = machine.allocate(capacity * entryBytes);
    for (let first = 0; first < entries; ) {
      const count = Math.min(capacity, entries - first);
      machine.heap.set(table.bytes.subarray(first * entryBytes, (first + count) * entryBytes), window);
      first = stageWindow(group, segment, table.inverses, index, window, first, count);
    }
  });
}

/** Copies in only the entries that a program for a public exponent names. */
function copyEntries({ machine, entryBytes }: Group, segment: Staged, table: Entries, index: number): void {
  const { heap, words } = machine;
  let slot: number = segment.slots;
  for (let i = 0, at = segment.code >> 2; i < segment.length; i++, at += INSTRUCTION_WORDS) {
    const head = words[at];
    if ((head & OP_MASK) < Op.LoadEntry) continue;
    if (head >>> TABLE_SHIFT === index) {
      const start = (words[at + 2] + (head & Flag.Signed ? table.inverses : 0)) * entryBytes;
      heap.set(table.bytes.subarray(start, start + entryBytes), slot);
    }
    slot += entryBytes + NATURAL_PAD;
  }
}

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
 * on. No half-written program is kept if `write` is interrupted. With `isPublic`, it is marked for public exponents instead.
 */
export function secretProgram(name: string, write: (program: Program) => void, isPublic = false): Program {
  cached ??= new BoundedCache(CACHED_BYTES, ({ code }) => code.byteLength);
  return cached.obtain(name, () => {
    const program = new Program(isPublic);
    write(program);
    program.code = program.code.slice(0, INSTRUCTION_WORDS * program.length);
    return program;
  });
}
