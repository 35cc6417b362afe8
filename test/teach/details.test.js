/** The demo shows the work inside a step in the names of that step, and keeps its own names clear of the lesson's. */
import { describe, expect, test } from 'vitest';
import { traceInside } from '../../demo/steps/detail.js';
import { trace } from '../../src/entries/teach.js';
import { drawn, KINDS } from './sheets.js';
import { namesIn } from './working.js';

const sides = ({ formula }) => formula.split(' = ');
const namesOf = ({ symbols, steps }) => [
  ...symbols.map(({ name }) => name),
  ...steps.flatMap(({ formula }) => namesIn(formula)),
];

/** `known` has the values of the names before the first step, and `around` every name of the lesson and outer details. */
function findFaults({ symbols, steps }, outer, around, known, faults) {
  for (const step of steps) {
    const [left, right] = sides(step);
    if (step.detail) {
      const inner = traceInside(step, [...outer, ...symbols]);
      const starts = inner.symbols.filter(({ value }) => value !== undefined);
      const written = inner.steps.map((one) => ({ name: sides(one)[0], value: one.answer }));
      const fault = (what) => faults.push(`${step.formula}: ${what}`);
      // A point's other coordinate is found along with the one that is asked for.
      const results = /^[xy]\(/.test(right) ? [`x${left.slice(1)}`, `y${left.slice(1)}`] : [left];
      const isSlope = (name) => name === 'λ' && around.has('x');

      if (written.findLast(({ name }) => name === left)?.value !== step.answer) fault('does not reach its name');
      if (!results.includes(written.at(-1).name)) fault('does not end on its result');
      for (const { name, value } of [...starts, ...written]) {
        const clashes = around.has(name) && known.get(name) !== value;
        if (clashes && !results.includes(name) && !isSlope(name)) fault(`${name} means something else`);
      }
      // A word's inverse has the word's bits in place of its size, and a doubling has one point.
      const used = namesOf(inner);
      const isHidden = (name) => (name === 'W' && inner.kind === 'word-inverse') || /^[xy]_V2$/.test(name);
      for (const name of namesIn(right)) if (!used.includes(name) && !isHidden(name)) fault(`${name} is not used`);
      const values = new Map(starts.map(({ name, value }) => [name, value]));
      for (const [at, one] of inner.steps.entries()) {
        for (const name of namesIn(sides(one)[1])) {
          if (values.get(name) !== one.values[name] || !values.has(name)) fault(`${name} is wrong in ${one.formula}`);
        }
        values.set(written[at].name, one.answer);
      }
      const within = new Map([...known, ...starts.map(({ name, value }) => [name, value])]);
      findFaults(inner, [...outer, ...symbols], new Set([...around, ...used]), within, faults);
    }
    known.set(left, step.answer);
  }
  return faults;
}

const CURVE = { kind: 'ecdsa', p: 17, a: 2, b: 2, generator: { x: 5, y: 1 }, order: 19 };

test.each([
  ...KINDS.flatMap((kind) => drawn(kind, 2)),
  // These have a base that is not reduced, an exponent of 1, a word's inverse, a doubling, and points that are numbered.
  { kind: 'rsa-crt', p: 5, q: 11, d: 21, ciphertext: 54 },
  { kind: 'dsa-verify', p: 23, q: 11, g: 4, y: 8, digest: 1, r: 1, s: 1 },
  { kind: 'montgomery-words', a: 5, b: 6, modulus: 23, radix: 64 },
  { ...CURVE, d: 1, k: 1, digest: 5 },
  { kind: 'ecdsa', p: 70001, a: 1, b: 24, generator: { x: 1, y: 16544 }, order: 69779, d: 65537, k: 2, digest: 0 },
])('%# $kind: a detail has the names of its step, and gives no name of the lesson another value', (input) => {
  const worked = trace(input);
  const known = new Map(worked.symbols.map(({ name, value }) => [name, value]));
  expect(findFaults(worked, [], new Set(namesOf(worked)), known, [])).toEqual([]);
});

describe('the sentences of a detail', () => {
  const inside = (input, name) => {
    const { steps, symbols } = trace(input);
    const step = steps.find((one) => sides(one)[0] === name);
    return traceInside(step, symbols).steps.flatMap(({ section, why }) => [section, why]);
  };

  test('have the new names, and keep their words', () => {
    const euclid = inside({ kind: 'rsa', p: 47, q: 71, e: 79, message: 688 }, 'd');
    expect(euclid).toContain('The cofactors follow the same rule, so that t_2 · e leaves g_2 modulo φ.');
    expect(euclid).toContain('A cofactor may be negative, and adding φ then brings it between 0 and φ.');
    const multiple = inside({ ...CURVE, d: 3, k: 10, digest: 14 }, 'x_Q');
    expect(multiple).toContain('Add G, as that bit is 1: 3G = 2G + G');
    expect(multiple).toContain('A line meets the curve three times, and the three x add up to λ^2.');
    expect(multiple).toContain('To divide modulo p is to multiply by an inverse.');
  });

  test("do not go on to the lesson's next answer", () => {
    const input = { kind: 'montgomery-words', a: 5, b: 6, modulus: 23, radix: 64 };
    expect(inside(input, 'y')).not.toContain('For Montgomery');
  });
});
