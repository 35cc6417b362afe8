/**
 * Products of any number of powers, in either group. A machine's memory is fixed, so the terms go in batches. Each function
 * must be called in a scope.
 *
 * A term is named by its place in the caller's list. An even modulus has two rings, which must both see the same reading
 * of a term, so each batch is computed in a list of groups, and a list of elements has one for each of them.
 */
import { FIRST_INPUT, INSTRUCTION_WORDS, type Program, RESULT } from '../methods/program.js';
import {
  type BucketSettings,
  bucketWidth,
  EXPONENT_GAP,
  type JoinedExponents,
  writeBucketWindows,
} from '../methods/variable-base/pippenger.js';
import { byteLength } from '../support/bytes.js';
import { significantBits } from '../support/integer.js';
import { MAX_EXPONENT_BITS } from '../support/limits.js';
import type { Group, PowerGroup } from './group.js';
import type { Element, Machine, Natural, Pointer } from './machine.js';
import { runProgram, scratchProgram, secretProgram, writeCode } from './run.js';

/** The bases of a batch of buckets are all in memory at once, as entries. These bound their count and their size. */
const BUCKET_TERMS = 2 ** 14;
const BUCKET_BYTES = 4 * 2 ** 20;
/** The exponents of a batch are all in one array. It grows eightfold from the first of these sizes, up to the second. */
const FIRST_EXPONENT_BYTES = 2 ** 11;
const MOST_EXPONENT_BYTES = 2 ** 23;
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

/** Cuts a list of terms into batches of `size`. */
export function* batchesOf(terms: ArrayLike<number>, size: number): Generator<number[], void, void> {
  for (let first = 0; first < terms.length; first += size) {
    const batch: number[] = [];
    for (let at = first; at < terms.length && batch.length < size; at++) batch.push(terms[at]);
    yield batch;
  }
}

/** Multiplies together what `productOf` gives for each batch. The memory of a batch serves the next. */
export function inBatches<Batch>(
  groups: readonly Group[],
  batches: Iterable<Batch>,
  productOf: (batch: Batch) => readonly Element[],
): Element[] {
  const products = groups.map((group) => group.element());
  let isEmpty = true;
  for (const batch of batches) {
    groups[0].machine.scope(() => {
      const factors = productOf(batch);
      groups.forEach((group, i) => {
        group.copy(products[i], isEmpty ? factors[i] : multiply(group, products[i], factors[i]));
      });
    });
    isEmpty = false;
  }
  return isEmpty ? groups.map(identity) : products;
}

/** Picks one group's elements from those of several terms. */
export function inGroup(elements: readonly (readonly Element[])[], group: number): Element[] {
  return elements.map((ofTerm) => ofTerm[group]);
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
  const code = machine.allocate(4 * INSTRUCTION_WORDS * program.length);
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

export interface PublicTerms extends Omit<BucketSettings, 'signed'> {
  /** Loads a term's base into each group, in the current scope. */
  base(term: number): readonly Element[];
  /** Gives a term's exponent, in big-endian bytes that are good until the next call. */
  exponent(term: number): Uint8Array;
}

/** The product of powers with public exponents, by buckets or by sliding windows, whichever costs less. */
export function publicProduct(groups: readonly PowerGroup[], terms: Int32Array, how: PublicTerms): Element[] {
  const { base, exponent, chainTerms, timings } = how;
  function byChain(batch: readonly number[], exponents: readonly Uint8Array[]): Element[] {
    const bases = batch.map(base);
    return groups.map((group, i) => group.publicProduct(inGroup(bases, i), exponents));
  }
  if (terms.length <= chainTerms) {
    const all = [...terms];
    return byChain(
      all,
      all.map((term) => exponent(term).slice()),
    );
  }

  const [{ machine, freeInverse: signed }] = groups;
  const entryBytes = Math.max(...groups.map((group) => group.entryBytes));
  // Buckets cost less per term in a larger batch, so the batches are made equal, and no small one is left at the end.
  const batches = Math.ceil(terms.length / Math.min(BUCKET_TERMS, Math.floor(BUCKET_BYTES / entryBytes)));
  // The bases are packed by scratch program 0. This one is held for all the batches, so that it grows only once.
  const program = scratchProgram(1);
  return inBatches(groups, withExponents(terms, Math.ceil(terms.length / batches), exponent), ([batch, exponents]) => {
    const width = bucketWidth(exponents.lengths, { signed, timings, chainTerms });
    if (width === 0) {
      const places = batch.map((_, place) => place);
      return inBatches(groups, batchesOf(places, chainTerms), (chain) =>
        byChain(
          chain.map((place) => batch[place]),
          chain.map((place) => exponentAt(exponents, place)),
        ),
      );
    }

    const entries = packBases(groups, batch, base);
    const products = groups.map(identity);
    for (const _ of writeBucketWindows(program, exponents, width, signed)) {
      groups.forEach((group, i) => {
        const next = runProgram(group, program, { inputs: [products[i]], entries: entries[i] });
        group.copy(products[i], next);
        machine.freeFrom(next);
      });
    }
    return products;
  });
}

/**
 * Cuts the terms into batches of `size`, or fewer where their exponents are very long, and joins each batch's exponents.
 * All batches use the same arrays. An array for each exponent would last long enough to reach the collector's old
 * generation, where a million of them would pile up.
 */
function* withExponents(
  terms: Int32Array,
  size: number,
  exponent: PublicTerms['exponent'],
): Generator<[batch: Int32Array, exponents: JoinedExponents], void, void> {
  const lastStart = MOST_EXPONENT_BYTES - byteLength(MAX_EXPONENT_BITS) - EXPONENT_GAP;
  const [starts, lengths] = [new Int32Array(size), new Int32Array(size)];
  let bytes = new Uint8Array(FIRST_EXPONENT_BYTES);
  for (let first = 0; first < terms.length; ) {
    let [count, used] = [0, 0];
    for (; count < size && first + count < terms.length && used <= lastStart; count++) {
      const k = exponent(terms[first + count]);
      while (used + k.length + EXPONENT_GAP > bytes.length) {
        const larger = new Uint8Array(8 * bytes.length);
        larger.set(bytes, larger.length - bytes.length);
        bytes = larger;
      }
      bytes.set(k, bytes.length - used - k.length);
      starts[count] = 8 * used;
      lengths[count] = significantBits(k);
      used += k.length + EXPONENT_GAP;
    }
    yield [terms.subarray(first, first + count), { bytes, starts, lengths: lengths.subarray(0, count) }];
    bytes.fill(0, bytes.length - used);
    first += count;
  }
}

function exponentAt({ bytes, starts, lengths }: JoinedExponents, place: number): Uint8Array {
  const end = bytes.length - starts[place] / 8;
  return bytes.subarray(end - byteLength(lengths[place]), end);
}

/** Gives a table for each group, whose entries are the terms' bases. */
function packBases(groups: readonly Group[], terms: Int32Array, base: PublicTerms['base']): Pointer[] {
  const [{ machine }] = groups;
  const tables = groups.map(({ entryBytes }) => machine.allocate(terms.length * entryBytes));
  let first = 0;
  for (const batch of batchesOf(terms, PACKED_TOGETHER)) {
    machine.scope(() => {
      const bases = batch.map(base);
      groups.forEach((group, i) => {
        const program = scratchProgram();
        for (let entry = 0; entry < bases.length; entry++) program.store(FIRST_INPUT + entry, entry);
        storeEntries(
          group,
          program,
          inGroup(bases, i),
          bases.length,
          (tables[i] + first * group.entryBytes) as Pointer,
        );
      });
    });
    first += batch.length;
  }
  return tables;
}

/**
 * Copies a natural from one machine's memory straight into another's. The kernels hold elements in different forms, so
 * that is how a table's power reaches a call on another kernel, without a stop in any array of JavaScript's.
 */
export function carryOver(x: Natural, from: Machine, to: Machine): Natural {
  return to.littleEndian(from.heap.subarray(x.at, x.at + byteLength(x.bits)), x.bits);
}
