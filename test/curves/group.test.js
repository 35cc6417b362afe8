/** Every point formula on the inputs that random scalars never bring: infinity, and equal and opposite points. */
import { describe, expect, test } from 'vitest';
import { CURVES } from '../../src/entries/all-curves.js';
import { buildEntries } from '../../src/kernel/build-table.js';
import { runProgram } from '../../src/kernel/run.js';
import { Flag, Program, RESULT } from '../../src/methods/program.js';
import { runTask } from '../../src/support/task.js';
import { fromBytes, mod, seeded, toBytes } from '../support/reference.js';
import { CURVE_NAMES, orderOf, peerMultiple } from './support.js';

/** Entry i is i G, so the table holds the identity too. */
const MULTIPLES = [0, 1, 2, 3, 4];
const SIGNED = [-4, -2, -1, 0, 1, 2, 4];
const layout = {
  entries: MULTIPLES.length,
  signed: true,
  *build(program) {
    program.identity(1);
    for (const entry of MULTIPLES) {
      program.store(1, entry);
      program.multiply(1, 1, RESULT);
      yield;
    }
  },
};

const load = (program, to, k) => program.loadEntry(to, Math.abs(k), k < 0 ? Flag.Signed : 0);
const addEntry = (program, to, k) => program.multiplyEntry(to, Math.abs(k), k < 0 ? Flag.Signed : 0);

/** Ways to put an even k G in a register, each of which leaves it in other coordinates. */
const WAYS = {
  loaded: load,
  doubled(program, to, k) {
    if (k % 2) return load(program, to, k);
    load(program, to, k / 2);
    program.square(to, to);
  },
  added(program, to, k) {
    const step = k < 0 ? -3 : 3;
    load(program, to, step);
    addEntry(program, to, k - step);
  },
  inverted(program, to, k) {
    if (k) load(program, to, -k);
    else program.identity(to);
    program.invert(to, to);
  },
};
const ways = Object.values(WAYS);

describe.each(CURVE_NAMES)('%s', (name) => {
  const curve = CURVES[name].group;
  const { machine } = curve;
  const table = runTask(buildEntries(layout, CURVES[name].generator));
  const known = new Map();

  function expectMultiple(variableTime, k, write) {
    const program = new Program(variableTime);
    write(program);
    const [x, y] = machine.scope(() =>
      curve.coordinates(curve.affine(runProgram(curve, program, { tables: [table] }))),
    );
    if (!known.has(k)) known.set(k, peerMultiple(name, BigInt(k)).toAffine());
    expect({ x: fromBytes(x), y: fromBytes(y) }).toEqual(known.get(k));
  }

  describe.each([false, true])('with variableTime %s', (variableTime) => {
    test('adds an entry to any point', () => {
      for (const way of ways) {
        for (const a of SIGNED) {
          for (const b of SIGNED) {
            expectMultiple(variableTime, a + b + 1, (program) => {
              way(program, RESULT, a);
              addEntry(program, RESULT, b);
              // A sum at infinity must also serve for the next step.
              addEntry(program, RESULT, 1);
            });
          }
        }
      }
    });

    // On the fma kernel one half is the register and the second, fourth and later even entries. The odd ones are the other.
    test.each([
      ['no exception', 1, [3, 2, 4, 4, 1]],
      ['an entry left over', 1, [3, 2, 4, 4, 1, 2]],
      ['a register at infinity', 0, [3, 2, 4, 4, 1]],
      ['the identity as the first entry', 1, [0, 2, 4, 4, 1]],
      ['the identity in the first half', 1, [3, 2, 4, 0, 1]],
      ['the identity in the second half', 1, [3, 2, 0, 4, 1]],
      ['equal points early in the first half', 2, [3, 2, 4, 1, 1]],
      ['equal points last in the first half', 1, [3, 2, 4, 3, 1]],
      ['equal points early in the second half', 1, [3, 2, 3, 4, 1]],
      ['equal points last in the second half', 1, [3, 2, -1, 4, 2]],
      ['opposite points in the first half', 2, [3, -2, 4, 1, 1]],
      ['opposite points last in the second half', 1, [3, 2, -1, 4, -2]],
      ['equal halves', 1, [2, 2, 4, 4, 1]],
      ['opposite halves', 1, [-2, 2, -4, 4, -1]],
    ])('sums a run of entries with %s', (_, start, entries) => {
      for (const way of ways) {
        expectMultiple(variableTime, 2 * entries.reduce((sum, k) => sum + k, start) + 1, (program) => {
          way(program, RESULT, start);
          for (const k of entries) addEntry(program, RESULT, k);
          program.multiply(RESULT, RESULT, RESULT);
          addEntry(program, RESULT, 1);
        });
      }
    });

    test('sums runs of any length, and keeps apart those into two registers', () => {
      const random = seeded(`runs ${name}`);
      for (const length of [2, 3, 4, 5, 6, 7, 8, 9, 111, 112, 113, 230]) {
        // Each half stays above every entry, so the cheap formula serves to the end.
        const entries = Array.from({ length }, (_, i) => [4, 4, 1, 3, 3][i] ?? 1 + Number(random.below(4n)));
        expectMultiple(variableTime, 2 * entries.reduce((sum, k) => sum + k, 0) + 3, (program) => {
          load(program, RESULT, 2);
          load(program, 1, 1);
          for (const to of [RESULT, 1]) for (const k of entries) addEntry(program, to, k);
          program.multiply(RESULT, RESULT, 1);
        });
      }
    });

    test('adds any two registers, into either or a third', () => {
      let turn = 0;
      for (const [first, second] of ways.flatMap((way) => ways.map((other) => [way, other]))) {
        for (const a of SIGNED) {
          for (const b of [a, -a, 0, 1]) {
            const to = turn++ % 3;
            expectMultiple(variableTime, a + b + 1, (program) => {
              first(program, 1, a);
              second(program, 2, b);
              program.multiply(to, 1, 2);
              addEntry(program, to, 1);
              program.copy(RESULT, to);
            });
          }
        }
      }
    });

    test('doubles any point, also by adding it to itself', () => {
      for (const way of ways) {
        for (const a of SIGNED) {
          expectMultiple(variableTime, 16 * a + 1, (program) => {
            way(program, 1, a);
            program.square(RESULT, 1, 3);
            program.multiply(RESULT, RESULT, RESULT);
            addEntry(program, RESULT, 1);
          });
        }
      }
    });
  });

  test('reduces wide numbers by the order', () => {
    const order = orderOf(name);
    const bytes = Math.max(64, curve.size + 8);
    const largest = 256n ** BigInt(bytes) - 1n;
    const lastMultiple = largest - (largest % order);
    const edges = [0n, order - 1n, order, order + 1n, lastMultiple - 1n, lastMultiple, largest];
    for (const wide of [...edges, seeded(name).below(largest)]) {
      expect(fromBytes(machine.scope(() => machine.bytesOf(curve.scalar(toBytes(wide, bytes)))))).toBe(
        mod(wide, order),
      );
    }
  });
});
