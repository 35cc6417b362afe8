import { describe, expect, test } from 'vitest';
import * as library from '../../src/entries/index.js';
import { countProgram } from '../../src/methods/cost.js';
import { digitCount } from '../../src/methods/digits.js';
import { evaluateTable } from '../../src/methods/evaluate.js';
import { FAMILIES } from '../../src/methods/fixed-base/registry.js';
import { choose, frontierOf } from '../../src/methods/planner.js';
import { MAX_TABLE_BYTES } from '../../src/support/limits.js';
import { expectError } from '../support/errors.js';
import { seeded } from '../support/reference.js';
import {
  curve,
  familyOf,
  INTEGERS,
  isConstantTime,
  modular,
  publicProgram,
  SMALL_METHODS,
  secretProgram,
} from './support.js';

const CURVES = ['P-256', 'P-384', 'P-521', 'secp256k1', 'Ed25519'];
const SIZES = [
  [1, 2],
  [2, 64],
  [13, 64],
  [160, 1024],
  [256, 256],
  [256, 2048],
  [512, 15_360],
  [65_536, 32_768],
];
const PROBLEMS = [false, true].flatMap((variableTime) => [
  ...SIZES.map(([bits, modulusBits]) => modular(bits, variableTime, { modulusBits })),
  modular(256, variableTime, { kernel: 'integer', invertible: false }),
  ...CURVES.map((name) => curve(name, variableTime)),
  modular(256, variableTime, { batch: 256 }),
  curve('P-256', variableTime, 256),
]);

const withoutZeros = (counts) => Object.fromEntries(Object.entries(counts).filter(([, count]) => count));

describe('counts', () => {
  test.each([modular(1, false), modular(37, false), modular(256, false), curve('P-521', false)])(
    'in constant time are exactly those of the program, for $key',
    (problem) => {
      const planned = FAMILIES.filter(isConstantTime).flatMap(({ name }) => frontierOf(problem, name));
      for (const method of [...SMALL_METHODS.filter(isConstantTime), ...planned.map((plan) => plan.method)]) {
        const { plan, layout } = choose(problem, Infinity, method);
        const counts = countProgram(secretProgram(layout), problem.freeInverse);
        expect(withoutZeros(familyOf(method).shape(plan.method, problem).counts)).toEqual(withoutZeros(counts));
        const entries = layout.entries * (layout.signed && !problem.freeInverse ? 2 : 1);
        expect(plan).toMatchObject({
          entries,
          bytes: entries * problem.entryBytes,
          multiplications: counts.entryProducts + counts.products,
          squarings: counts.squarings,
          scannedBytes: counts.scannedEntries * problem.entryBytes,
          constantTime: true,
        });
      }
    },
  );

  describe.each([modular(160, true), curve('P-256', true)])('for $key', (problem) => {
    test.each(FAMILIES)("$name's in variable time are the mean, within 2%", ({ name }) => {
      const bits = problem.exponentBits;
      const random = seeded(name);
      const exponents = Array.from({ length: 300 }, () => random.bits(bits));
      for (const { method } of frontierOf(problem, name).filter((_, i) => i % 6 === 0)) {
        const { plan, layout } = choose(problem, Infinity, method);
        const counts = exponents.map((k) => countProgram(publicProgram(layout, k, bits)));
        const mean = (count) => counts.reduce((sum, one) => sum + count(one), 0) / counts.length;
        const [multiplications, squarings] = [mean((c) => c.entryProducts + c.products), mean((c) => c.squarings)];
        const error = Math.abs(plan.multiplications - multiplications) + Math.abs(plan.squarings - squarings);
        expect(error / (multiplications + squarings), JSON.stringify(method)).toBeLessThan(0.02);
      }
    });
  });
});

describe.each(PROBLEMS)('$key', (problem) => {
  test('the frontier starts at one entry, and its bytes rise as its cost falls', () => {
    const plans = frontierOf(problem, undefined);
    expect(plans[0].bytes).toBe(problem.entryBytes);
    expect(plans.at(-1).bytes).toBeLessThanOrEqual(MAX_TABLE_BYTES);
    expect(plans.filter((plan, i) => i && !(plan.bytes > plans[i - 1].bytes && plan.cost < plans[i - 1].cost))).toEqual(
      [],
    );
  });

  test('the choice for any budget is the last plan on the frontier that fits', () => {
    const names = problem.invertible ? FAMILIES.filter((f) => problem.variableTime || isConstantTime(f)) : [];
    for (const name of [undefined, ...names.map((family) => family.name)]) {
      const plans = frontierOf(problem, name);
      plans.forEach((plan, i) => {
        if (i % (name ? 24 : 3)) return;
        for (const budget of [plan.bytes, (plans[i + 1]?.bytes ?? Infinity) - 1]) {
          expect(choose(problem, budget, name).plan).toEqual(plan);
        }
      });
    }
  });
});

describe.each([{ curve: 'P-256' }, { curve: 'Ed25519' }, { modulusBits: 2048, exponentBits: 256 }])(
  'a batch on %j',
  (size) => {
    const planFor = (batch, budget = '4 MiB') => library.plan({ ...size, kernel: 'fma', budget, batch });

    test('buys wider rows, within the budget, and makes each power cheaper', () => {
      const [single, batched] = [planFor(1), planFor(256)];
      expect(batched.multiplications).toBeLessThan(single.multiplications);
      expect(batched.cost).toBeLessThan(0.8 * single.cost);
      for (const budget of [4096, 100_000, 2 ** 20]) expect(planFor(256, budget).bytes).toBeLessThanOrEqual(budget);
    });

    test('changes nothing while its items go one at a time, or once a list is cut into several', () => {
      expect([planFor(5), planFor(2 ** 20)]).toEqual([planFor(undefined), planFor(256)]);
      expect(planFor(6)).not.toEqual(planFor(5));
    });
  },
);

test('an unlimited budget is not spent for nothing', () => {
  expect(choose(modular(24, true), Infinity, undefined).plan.bytes).toBeLessThan(2 ** 22);
  expect(choose(modular(256, false), Infinity, undefined).plan.bytes).toBeLessThan(2 ** 22);
});

test('plans are frozen plain data, and their methods give them back', () => {
  const problem = curve('P-256', true);
  for (const plan of frontierOf(problem, undefined)) {
    expect(Object.isFrozen(plan) && Object.isFrozen(plan.method)).toBe(true);
    expect(choose(problem, plan.bytes, JSON.parse(JSON.stringify(plan.method))).plan).toStrictEqual(plan);
  }
});

const PROBLEM = { modulusBits: 2048, exponentBits: 256 };

test('radix and comb are signed by default on curves alone', () => {
  const method = { name: 'comb', teeth: 4, blocks: 2 };
  expect(library.plan({ curve: 'P-256', method })).toMatchObject({ entries: 16, method: { signed: true } });
  expect(library.plan({ ...PROBLEM, method })).toMatchObject({ entries: 30, method: { signed: false } });
  expect(Object.isFrozen(method)).toBe(false);
});

test('a name may come alone in an object', () => {
  const [inObject, alone] = [{ name: 'radix' }, 'radix'].map((method) =>
    library.plan({ ...PROBLEM, budget: 1e5, method }),
  );
  expect(inObject).toEqual(alone);
});

test('digits are counted exactly, even where a power of the radix all but equals a power of two', () => {
  const cases = [
    [89, 256],
    [2 ** 24 - 1, 24],
    [2 ** 24 - 1, 48],
    [2 ** 23 + 1, 23],
    [11_863_283, 47],
    [11_863_284, 47],
    [3, 50_508],
  ];
  // The square root of 2^47, and the cube root of 2^70, to the nearest integers.
  for (const [radix, bits] of [...cases, [10_568_983, 70], [10_568_984, 70]]) {
    const count = BigInt(digitCount(radix, bits));
    expect([count - 1n, count].map((l) => BigInt(radix) ** l >= 1n << BigInt(bits))).toEqual([false, true]);
  }
});

describe('refusals', () => {
  test.each([
    [undefined, /smallest table needs 256 bytes/],
    ['radix', /'radix' table needs 65536 bytes/],
    [{ name: 'comb', teeth: 4, blocks: 2 }, /needs 7680 bytes/],
  ])('a budget too small for %j names the least that works', (method, pattern) => {
    const least = Number(/\d+/.exec(pattern.source));
    expectError(() => choose(modular(256, false), least - 1, method), 'BUDGET_TOO_SMALL', pattern);
    expect(choose(modular(256, false), least, method).plan.bytes).toBe(least);
  });

  test.each([
    ['no-such-method', 'INVALID_OPTION', /one of 'radix', 'comb'/, 'method'],
    [null, 'INVALID_OPTION', /one of/, 'method'],
    [7, 'INVALID_OPTION', /one of/, 'method'],
    [['comb'], 'INVALID_OPTION', /one of/, 'method'],
    [{ teeth: 4, blocks: 1 }, 'INVALID_OPTION', /one of/, 'method'],
    [{ name: 'comb', teeth: 4 }, 'INVALID_OPTION', /blocks must be/, 'method.blocks'],
    [{ name: 'comb', teeth: 4, blocks: 1, width: 2 }, 'INVALID_OPTION', /no option 'width'/, 'method.width'],
    [
      { name: 'comb', teeth: 4, blocks: 1, signed: 1 },
      'INVALID_OPTION',
      /signed must be true or false/,
      'method.signed',
    ],
    [{ name: 'comb', teeth: 25, blocks: 1 }, 'LIMIT_EXCEEDED', /teeth must be at most 24$/, 'method.teeth'],
    [{ name: 'comb', teeth: 24, blocks: 1 }, 'LIMIT_EXCEEDED', /2 GiB/, 'method'],
    [{ name: 'radix', radix: 1 }, 'INVALID_OPTION', /at least 2/, 'method.radix'],
    [{ name: 'radix', radix: 2.5 }, 'INVALID_OPTION', /whole number/, 'method.radix'],
    [{ name: 'naf', width: 1, passes: 1 }, 'INVALID_OPTION', /width must be/, 'method.width'],
    [{ name: 'naf', width: 4, passes: 0 }, 'INVALID_OPTION', /passes must be/, 'method.passes'],
    [{ name: 'rns-split', m0: 9, m1: 4 }, 'INVALID_OPTION', /3 divides 9/, 'method.m0'],
    [{ name: 'rns-split', m0: 7, m1: 7 }, 'INVALID_OPTION', /above m1/, 'method.m0'],
    [{ name: 'regular-rns-split', m0: 35, m1: 6 }, 'INVALID_OPTION', /5 divides 35/, 'method.m0'],
    [{ name: 'regular-rns-split', m0: 11, m1: 1 }, 'INVALID_OPTION', /m1 must be/, 'method.m1'],
    [{ name: 'regular-rns-split', m0: 1031, m1: 1030 }, 'LIMIT_EXCEEDED', /m0 times m1/, 'method.m0'],
    [{ name: 'prime-split', radix: 91, bound: 4 }, 'INVALID_OPTION', /prime, but 7 divides 91/, 'method.radix'],
    [{ name: 'prime-split', radix: 89, bound: 1 }, 'INVALID_OPTION', /bound must be/, 'method.bound'],
    [{ name: 'prime-split', radix: 89, bound: 89 }, 'INVALID_OPTION', /below the radix/, 'method.bound'],
    [{ name: 'prime-split', radix: 65_537, bound: 1101 }, 'LIMIT_EXCEEDED', /buckets/, 'method'],
    [{ name: 'comb', teeth: Infinity, blocks: 1 }, 'INVALID_OPTION', /at most 24$/, 'method.teeth'],
  ])('the method %j', (method, code, pattern, field) => {
    // A lesson shows these messages as they are, under the field at fault.
    const start = /no option/.test(pattern.source) ? 'method' : field;
    for (const planned of [library.plan, library.frontier]) {
      const call = () => planned({ ...PROBLEM, variableTime: true, method });
      expectError(call, code, pattern);
      expect(call).toThrow(expect.objectContaining({ field, message: expect.stringMatching(`^${start} `) }));
    }
  });

  test.each(['naf', { name: 'rns-split', m0: 11, m1: 8 }])('%j in constant time', (method) => {
    expectError(() => choose(modular(256, false), Infinity, method), 'INVALID_OPTION', /variableTime: true/);
  });

  test('a base with no inverse rules out the methods that need one, and only those', () => {
    const problem = modular(256, true, { invertible: false });
    const signed = [
      { name: 'radix', radix: 8, signed: true },
      { name: 'comb', teeth: 2, blocks: 2, signed: true },
    ];
    for (const method of [...signed, 'naf', 'rns-split', 'regular-rns-split', 'prime-split']) {
      expectError(() => choose(problem, 2 ** 20, method), 'NO_INVERSE', /unsigned 'comb' or 'radix'/);
    }
    const { layout } = choose(modular(256, false, { invertible: false }), 2 ** 20, undefined);
    const withoutInverses = { ...INTEGERS, invert: () => expect.fail('the table needs an inverse') };
    expect(evaluateTable(layout, withoutInverses, 1n)).toHaveLength(layout.entries);
    expect(layout.signed).toBe(false);
  });
});
