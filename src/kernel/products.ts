/**
 * Products of any number of powers, in either group. A machine's memory is fixed, so the terms go in batches. Each function
 * must be called in a scope.
 */
import { FIRST_INPUT, type Program, RESULT } from '../methods/program.js';
import { type BucketSettings, bucketWidth, writeBucketWindows } from '../methods/variable-base/pippenger.js';
import { byteLength } from '../support/bytes.js';
import { significantBits } from '../support/integer.js';
import type { Group, PowerGroup } from './group.js';
import type { Element, Machine, Natural, Pointer } from './machine.js';
import { scratchProgram, secretProgram } from './programs.js';
import { runProgram, writeCode } from './run.js';

/** The bases of a batch of buckets are all in memory at once, as entries. These bound their count and their size. */
const BUCKET_TERMS = 2 ** 14;
const BUCKET_BYTES = 4 * 2 ** 20;
/** This many bases are packed together. On a curve they share one inversion. */
const PACKED_TOGETHER = 128;

function identity(group: Group): Element {
  return runProgram(
    group,
    secretProgram('identity', (program) => program.identity(RESULT)),
    {},
  );
}

/** a b in constant time, by a formula that has no exceptions. */
export function multiply(group: Group, a: Element, b: Element): Element {
  const program = secretProgram('product', (empty) => empty.multiply(RESULT, FIRST_INPUT, FIRST_INPUT + 1));
  return runProgram(group, program, { inputs: [a, b] });
}

/** Multiplies together what `productOf` gives for each batch of `size` terms. The memory of a batch serves the next. */
export function inBatches<T>(
  group: Group,
  terms: readonly T[],
  size: number,
  productOf: (batch: readonly T[]) => Element,
): Element {
  if (terms.length === 0) return identity(group);
  const product = group.element();
  for (let first = 0; first < terms.length; first += size) {
    group.machine.scope(() => {
      const factor = productOf(terms.slice(first, first + size));
      group.copy(product, first ? multiply(group, product, factor) : factor);
    });
  }
  return product;
}

/** Runs a program that stores `count` entries from its inputs, and packs them at `entries`, which must be zeros. */
export function storeEntries(
  group: Group,
  program: Program,
  inputs: readonly Element[],
  count: number,
  entries: Pointer,
): void {
  const { machine, elementStride } = group;
  const registers = machine.allocate(Math.max(program.registers, FIRST_INPUT + inputs.length) * elementStride);
  for (let i = 0; i < inputs.length; i++) group.copy(registers + (FIRST_INPUT + i) * elementStride, inputs[i]);
  program.finish();
  const code = machine.allocate(program.code.byteLength);
  writeCode(machine, code, program, 0, program.length);
  machine.wasm.program_run(
    group.at,
    code,
    program.length,
    0,
    machine.allocate(count * elementStride),
    registers,
    entries,
  );
  machine.freeFrom(registers);
}

export interface PublicTerms<T> extends Omit<BucketSettings, 'signed'> {
  /** Loads a term's base in the current scope. */
  base(term: T): Element;
  /** Gives a term's exponent, in big-endian bytes. */
  exponent(term: T): Uint8Array;
}

/** The product of powers with public exponents, by buckets or by sliding windows, whichever costs less. */
export function publicProduct<T>(group: PowerGroup, terms: readonly T[], how: PublicTerms<T>): Element {
  const { base, exponent, chainTerms, timings } = how;
  const byChain = (batch: readonly T[]): Element => group.publicProduct(batch.map(base), batch.map(exponent));
  if (terms.length <= chainTerms) return byChain(terms);

  // Buckets gain from numbers, so the batches are made equal, and none is left with a few terms.
  const batches = Math.ceil(terms.length / Math.min(BUCKET_TERMS, Math.floor(BUCKET_BYTES / group.entryBytes)));
  return inBatches(group, terms, Math.ceil(terms.length / batches), (batch) => {
    const exponents = batch.map(exponent);
    const lengths = exponents.map(significantBits);
    const width = bucketWidth(lengths, { signed: group.freeInverse, timings, chainTerms });
    if (width === 0) return inBatches(group, batch, chainTerms, byChain);

    const entries = packBases(group, batch, base);
    const program = scratchProgram();
    const product = identity(group);
    for (const _ of writeBucketWindows(program, exponents, lengths, width, group.freeInverse)) {
      const next = runProgram(group, program, { inputs: [product], entries });
      group.copy(product, next);
      group.machine.freeFrom(next);
    }
    return product;
  });
}

function packBases<T>(group: Group, terms: readonly T[], base: (term: T) => Element): Pointer {
  const { machine, entryBytes } = group;
  const entries = machine.allocate(terms.length * entryBytes);
  for (let first = 0; first < terms.length; first += PACKED_TOGETHER) {
    machine.scope(() => {
      const bases = terms.slice(first, first + PACKED_TOGETHER).map(base);
      const program = scratchProgram();
      for (let i = 0; i < bases.length; i++) program.store(FIRST_INPUT + i, i);
      storeEntries(group, program, bases, bases.length, (entries + first * entryBytes) as Pointer);
    });
  }
  return entries;
}

/**
 * Copies a natural from one machine's memory straight into another's. The kernels hold elements in different forms, so
 * that is how a table's power reaches a call on another kernel, without a stop in any array of JavaScript's.
 */
export function carryOver(x: Natural, from: Machine, to: Machine): Natural {
  return to.littleEndian(from.heap.subarray(x.at, x.at + byteLength(x.bits)), x.bits);
}
