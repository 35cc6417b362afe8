/** What a learner's numbers become in the next lesson. The course uses no DOM, so this runs in Node. */
import * as teach from 'splitpow/teach';
import { expect, test, vi } from 'vitest';
import { LESSONS, lessonOf } from '../../demo/lessons/topics.js';
import { EXAMPLE_NAMES, exampleOf } from '../../demo/recoding/examples.js';
import type { Params } from '../../demo/route.js';
import { type Course, type Filling, fillingOf, without, withValues } from '../../demo/ui/course.js';
import { type Example, integers, keyOf, valuesOf, work } from '../../demo/ui/example.js';
import { referenceInverse, referencePow, seeded } from '../support/reference.js';

vi.mock('splitpow/teach', { spy: true });
vi.mock('../../demo/ui/table.js');

function traceOf(example: Example, params: Params): teach.Trace {
  const outcome = work(example, valuesOf(example, params));
  if (!('trace' in outcome)) throw new Error(outcome.complaint);
  return outcome.trace;
}

/** Each edit is a lesson, and the fields that are typed there, one after the other. */
function courseOf(...edits: [string, Params][]): Course {
  let course: Course = [];
  for (const [name, params] of edits) {
    for (const [field, text] of Object.entries(params)) {
      course = withValues(course, lessonOf(name), { ...fillingOf(course, lessonOf(name)).values, [field]: text });
    }
  }
  return course;
}

const carry = (from: string, params: Params, to: string): Filling => fillingOf(courseOf([from, params]), lessonOf(to));

test('a number that the page put in place of theirs does not follow, even if they edit another beside it', () => {
  const course = courseOf(['binary', { base: '688', modulus: '211' }], ['montgomery-power', { exponent: '9' }]);
  expect(fillingOf(course, lessonOf('binary')).values).toEqual({ base: '688', exponent: '9', modulus: '211' });
});

test('Verifying has the signature that Signing showed, even if that was by a key of the page', () => {
  const course = courseOf(
    ['dsa', { x: '16' }],
    ['dsa-parameters', { p: '23', q: '11' }],
    ['dsa', { p: '103', q: '17', g: '72' }],
  );
  expect(fillingOf(course, lessonOf('dsa')).values.x).toBe('7');
  checkSources(course, lessonOf('dsa-verify'), fillingOf(course, lessonOf('dsa-verify')).values);
});

test('their blocks come back with a key that has room for them', () => {
  const edits: [string, Params][] = [
    ['rsa-blocks', { blocks: '3300 100' }],
    ['rsa', { p: '61', q: '53' }],
  ];
  expect(fillingOf(courseOf(...edits), lessonOf('rsa-blocks')).values.blocks).toBe('67 100');
  expect(fillingOf(courseOf(...edits, ['rsa', { q: '59' }]), lessonOf('rsa-blocks')).values.blocks).toBe('3300 100');
});

test('they come back too if another number was typed beside what stood in for them', () => {
  const course = courseOf(
    ['rsa-blocks', { blocks: '3300 100' }],
    ['rsa', { p: '61', q: '53' }],
    ['rsa-blocks', { e: '17' }],
    ['rsa', { q: '59' }],
  );
  expect(fillingOf(course, lessonOf('rsa-blocks')).values.blocks).toBe('3300 100');
});

test('a key that the CRT cannot take is not said to have come along', () => {
  expect(carry('rsa', { p: '2', q: '11', e: '3', message: '4' }, 'rsa-crt')).toEqual({
    values: lessonOf('rsa-crt').presets[0].values,
    note: 'Your own numbers do not suit this example, so it has its own.',
  });
});

test('a new ciphertext leaves their e as it is, though a smaller one has the same d', () => {
  const course = courseOf(['rsa', { p: '61', q: '53', e: '65537' }], ['rsa-crt', { ciphertext: '2790' }]);
  expect(fillingOf(course, lessonOf('rsa')).values).toEqual({ p: '61', q: '53', e: '65537', message: '65' });
});

test('one coordinate of a point brings the other', () => {
  const curve = { p: '23', a: '1', b: '1' };
  const course = courseOf(
    ['curve-multiply', { ...curve, 'point.x': '3', 'point.y': '10', k: '2' }],
    ['ecdsa', { 'generator.y': '19' }],
  );
  expect(fillingOf(course, lessonOf('curve-multiply')).values).toMatchObject({
    ...curve,
    'point.x': '5',
    'point.y': '19',
  });
});

test('a choice from a menu makes no number theirs', () => {
  expect(fillingOf(courseOf(['rsa-crt', { conversion: 'single-radix' }]), lessonOf('rsa-signature'))).toEqual({
    values: lessonOf('rsa-signature').presets[0].values,
  });
});

test('a private key that is typed for the CRT gives the other lessons its public one', () => {
  const { values } = carry('rsa-crt', { p: '61', q: '53', d: '2753', ciphertext: '2790' }, 'rsa');
  expect(values).toEqual({ p: '61', q: '53', e: '17', message: '65' });
});

const EXAMPLES: Example[] = [...LESSONS, ...EXAMPLE_NAMES.map(exampleOf)];
const subjectsOf = ({ fields }: Example): string[] => fields.flatMap(({ role }) => role?.split('.')[0] ?? []);
const isValid = (example: Example, values: Params): boolean => 'trace' in work(example, values);
const TYPED = [
  '0',
  '1',
  '2',
  '3',
  '5',
  '7',
  '9',
  '10',
  '11',
  '17',
  '23',
  '47',
  '53',
  '61',
  '65',
  '100',
  '283',
  '-4',
  'x',
];

/** The verifier's signature and the CRT's key must be those of the lesson before, as bigint works them out. */
function checkSources(course: Course, example: Example, values: Params): void {
  const source = example.source && fillingOf(course, example.source).values;
  if (!source || !isValid(example.source as Example, source)) return;
  const { p, q, g, x, k, digest, e, message } = integers(source);
  if (example === lessonOf('dsa-verify')) {
    const r = referencePow(g, k, p) % q;
    const s = (BigInt(referenceInverse(k, q) ?? 0) * (digest + x * r)) % q;
    expect(integers(values)).toEqual({ p, q, g, digest, y: referencePow(g, x, p), r, s });
  } else {
    const [d, ciphertext] = [referenceInverse(e, (p - 1n) * (q - 1n)), referencePow(message, e, p * q)];
    expect(integers(values)).toEqual({ p, q, d, ciphertext });
  }
}

test.each(['rsa', 'dsa', 'curve', 'power', 'product'])(
  'random walks of keys and moves, among the lessons on %s',
  (subject) => {
    const random = seeded(`course/${subject}`);
    const pick = <T>(list: readonly T[]): T => list[Number(random.below(BigInt(list.length)))];
    const examples = EXAMPLES.filter((example) => subjectsOf(example).includes(subject));
    const seen = new Set<string>();

    for (let walk = 0; walk < 25; walk++) {
      let course: Course = [];
      let example = pick(examples);
      let { values } = fillingOf(course, example);
      /** What was last typed in each role, for as long as nothing else can have changed it. */
      const typed = new Map<string | undefined, string>();
      const lefts = new Map<Example, Params>();
      let latest: Example | undefined;

      for (let move = 0; move < 30; move++) {
        const action = pick(['type', 'type', 'go', 'go', 'go', 'go', 'preset']);
        if (action === 'go') {
          example = pick(examples);
          const { note, ...filling } = fillingOf(course, example);
          ({ values } = filling);
          const where = `${JSON.stringify(example.fixed)} with ${JSON.stringify(values)}, in walk ${walk}`;
          expect(withValues(course, example, values), `looking changes nothing: ${where}`).toBe(course);
          if (latest === example) expect(values, where).toEqual(lefts.get(example));
          const isAsLeft = keyOf(example, values) === keyOf(example, lefts.get(example) ?? {}) && lefts.has(example);
          const isEdited = course.some((edit) => edit.example === example);
          if (!isEdited) expect(isValid(example, values), `it opens valid: ${where}`).toBe(true);
          if (!isAsLeft && !note?.includes('do not suit')) checkSources(course, example, values);
          for (const { name, role, label } of example.fields) {
            // They have seen, and worked beside, whatever they left in a field.
            if (!role || !typed.has(role) || (values[name] !== typed.get(role) && isAsLeft)) continue;
            seen.add(values[name] === typed.get(role) ? 'kept' : 'replaced');
            if (values[name] === typed.get(role) || note?.includes('do not suit')) continue;
            expect(
              note?.split('. ').find((sentence) => sentence.includes('had to change')),
              where,
            ).toContain(label);
          }
          continue;
        }
        const field = pick(example.fields.filter(({ choices }) => !choices));
        const text = pick(TYPED);
        const preset = pick(example.presets);
        if (action === 'preset' && preset === example.presets[0]) course = without(course, example);
        const screens =
          action === 'preset'
            ? [preset.values]
            : ['', text.slice(0, 1), text].map((keys) => ({ ...values, [field.name]: keys }));
        for (values of screens) {
          course = withValues(course, example, values);
          expect(fillingOf(course, example).values, 'no field changes under the learner').toEqual(values);
        }
        for (const other of action === 'type' && field.role ? examples : []) {
          if ([...other.fields, ...(other.source?.fields ?? [])].some(({ role }) => role === field.role))
            lefts.delete(other);
        }
        latest = example;
        lefts.set(example, values);
        if (action === 'preset') typed.clear();
        // A number brings the others of its point or key.
        const whole = example.fields.filter(({ name }) => name.split('.')[0] === field.name.split('.')[0]);
        for (const { role, name } of action === 'type' ? whole : []) typed.set(role, values[name]);
        // These two lessons work out numbers for the others.
        if (example.yields) for (const role of ['rsa.e', 'rsa.message', 'dsa.g']) typed.delete(role);
      }
    }
    expect([...seen].sort()).toEqual(['kept', 'replaced']);
  },
);

test('a curve that is too large to draw still follows to ECDSA', () => {
  const { values } = carry('curve-multiply', { p: '233', a: '0', b: '7', 'point.x': '1', 'point.y': '63' }, 'ecdsa');
  expect(values).toMatchObject({ p: '233', a: '0', b: '7' });
});

test("a learner's point of prime order stays their generator, though the curve has a larger subgroup", () => {
  const curve = { p: '31', a: '2', b: '4' };
  const { values } = carry('curve-multiply', { ...curve, 'point.x': '22', 'point.y': '1', k: '4' }, 'ecdsa');
  expect(values).toMatchObject({ ...curve, 'generator.x': '22', 'generator.y': '1', order: '5' });
});

test('a tiny subgroup follows to ECDSA even if no nonce suits the first key that is tried', () => {
  const curve = { p: '7', a: '2', b: '1' };
  const { values } = carry('curve-multiply', { ...curve, 'point.x': '0', 'point.y': '1', k: '4' }, 'ecdsa');
  expect(values).toMatchObject({ ...curve, 'generator.x': '0', 'generator.y': '1', order: '5' });
});

test('a number that only happens to match the preset is not said to have come along', () => {
  const curve = { p: String(2n ** 61n - 1n), a: '2', b: '1', 'point.x': '0', 'point.y': '1' };
  expect(carry('curve-multiply', curve, 'ecdsa').note).toBe(
    'Your own numbers do not suit this example, so it has its own.',
  );
});

test("a base above the modulus is reduced for Montgomery's power, so the result stays the same", () => {
  expect(carry('binary', { base: '688', modulus: '211' }, 'montgomery-power').values.base).toBe(String(688 % 211));
});

test("in ECDSA's first preset, r is not just x_K again", () => {
  const { steps } = traceOf(lessonOf('ecdsa'), {});
  const { x_K, r } = steps.find(({ formula }) => formula.startsWith('r ='))?.values ?? {};
  expect(r).toBeLessThan(x_K);
});

test('the methods are compared without working a long power again for each', () => {
  const binary = lessonOf('binary');
  const worked = traceOf(binary, { base: '9'.repeat(100), modulus: '7'.repeat(101) });
  vi.mocked(teach.trace).mockClear();
  binary.aside?.(worked, 1, () => {});
  const moduli = vi.mocked(teach.trace).mock.calls.map(([input]) => String((input as { modulus: unknown }).modulus));
  expect(Math.max(...moduli.map(({ length }) => length))).toBe(1);
});
