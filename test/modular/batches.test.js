/** powManyBytes against bigint. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import { fixedBase, fixedBaseAsync, frontier, plan } from '../../src/entries/index.js';
import { Ring } from '../../src/kernel/ring.js';
import { expectAtLengths, LENGTHS } from '../support/batches.js';
import { kernels } from '../support/kernels.js';
import { referencePow, seeded, toBytes } from '../support/reference.js';

afterEach(() => vi.restoreAllMocks());

const random = seeded('batches of powers');
const radix = (value, signed = false) => ({ name: 'radix', radix: value, signed });

/** Gives a check of tables for this base. The extreme exponents come near the end, so that short lists have them too. */
function checkFor(modulus, exponentBits, count = 17, base = random.below(modulus)) {
  const exponents = Array.from({ length: count - 3 }, () => random.bits(exponentBits));
  exponents.splice(-2, 0, 0n, (1n << BigInt(exponentBits)) - 1n, 1n);
  const length = Math.ceil(modulus.toString(2).length / 8);
  const known = exponents.map((k) => toBytes(referencePow(base, k, modulus), length));
  /** By default the table is streamed first, and then resident. */
  return (options, lengths = [count, 6, count]) => {
    const table = fixedBase({ base, modulus, exponentBits, ...options });
    expectAtLengths(lengths, table.powManyBytes, exponents, known);
    table.dispose();
  };
}

const PRIME = 2n ** 255n - 19n;
const checkPrime = checkFor(PRIME, 100, 257);
const checkLarge = checkFor(random.odd(2048), 256, 33, 2n);
const checkShort = checkFor(random.odd(2048), 20);
const checkTiny = checkFor(2n ** 61n - 1n, 40, 40);
const checkLongest = checkFor(random.odd(32_768), 6, 7, 3n);
const MODULI = [1n, 2n, 9n, 20n, 2n ** 200n, random.odd(130) << 131n, random.odd(70) << 1n];
MODULI.push(...[64, 65, 521, 1024, 1536, 3072, 4096, 4200].map(random.odd));
const CHECKS = MODULI.map((modulus) => [modulus.toString(2).length, checkFor(modulus, 24, 7)]);
CHECKS.push(...[0n, 1n, 6n].map((base) => [`8 with the base ${base}`, checkFor(180n, 24, 7, base)]));

describe.each(kernels.flatMap((kernel) => [false, true].map((variableTime) => ({ kernel, variableTime }))))(
  '%j',
  (mode) => {
    test.each([{ budget: 64 }, { budget: '4 KiB' }, { budget: '64 KiB', batch: 256 }])('at each length, %j', (wishes) =>
      checkPrime({ ...mode, ...wishes }, LENGTHS),
    );

    test.each([
      ...[2, 16, 17, 18, 91].map((value) => radix(value)),
      ...[2, 27, 32].map((value) => radix(value, true)),
      { name: 'comb', teeth: 5, blocks: 1 },
      { name: 'comb', teeth: 4, blocks: 3 },
      { name: 'comb', teeth: 5, blocks: 2, signed: true },
      { name: 'regular-rns-split', m0: 11, m1: 8 },
      { name: 'prime-split', radix: 97, bound: 7 },
      ...(mode.variableTime ? ['rns-split', 'naf'] : []),
    ])('by %j', (method) => checkPrime({ ...mode, method, budget: '64 KiB' }, [17, 6, 33, 17]));

    test.each(CHECKS)('modulo a number whose length is %s', (_, check) => check({ ...mode, method: radix(16) }));

    test('with the default budget', () => checkLarge({ ...mode, batch: 256 }));

    test('cut into parts, of which the last may have one item', () => {
      const spy = vi.spyOn(Ring.prototype, 'runStaged');
      checkLarge({ ...mode, method: radix(4, mode.variableTime) }, [16, 15, 16, 17, 32, 33]);
      expect(spy.mock.calls.slice(-3).map(([, , results]) => results.length)).toEqual([16, 16, 1]);
    });

    test.runIf(mode.variableTime)('short exponents go one at a time, but a few among long ones do not', () => {
      const table = fixedBase({ ...mode, base: 2n, modulus: PRIME, exponentBits: 96, method: radix(32) });
      const votes = [0n, 1n, 1n, 0n, 1n, 0n];
      const mixed = [0n, 1n << 90n, ...Array.from({ length: 38 }, () => random.bits(96))];
      table.powManyBytes(mixed);
      const spy = vi.spyOn(Ring.prototype, 'runStaged');
      for (const ks of [votes, mixed])
        expect(table.powManyBytes(ks)).toEqual(ks.map((k) => toBytes(referencePow(2n, k, PRIME), 32)));
      expect(spy.mock.calls.map(([, , results]) => results.length)).toEqual([40]);
    });

    test('with a long program, and with one too long for a batch', () => {
      const spy = vi.spyOn(Ring.prototype, 'runStaged');
      const modulus = random.odd(64);
      for (const [exponentBits, batches] of [
        [4096, 1],
        [4098, 0],
      ]) {
        const table = fixedBase({
          ...mode,
          base: 2n,
          modulus,
          exponentBits,
          method: radix(2, mode.variableTime),
          batch: 7,
        });
        const ks = Array.from({ length: 7 }, () => random.bits(exponentBits));
        table.powManyBytes(ks);
        spy.mockClear();
        expect(table.powManyBytes(ks)).toEqual(ks.map((k) => toBytes(referencePow(2n, k, modulus), 8)));
        // The planner must price a batch just where one runs.
        const alone = plan({ ...mode, modulusBits: 64, exponentBits, method: table.plan.method });
        if (!mode.variableTime)
          expect([spy.mock.calls.length, table.plan.cost < alone.cost]).toEqual([batches, batches > 0]);
      }
    });

    test('with rows of more bytes than the scratch', () => checkShort({ ...mode, method: radix(1030) }));

    test('with rows of more entries than one pass takes', () => {
      for (const method of [radix(1025), radix(1026), radix(5000, true), radix(65_536)])
        checkTiny({ ...mode, method, budget: '4 MiB' });
    });

    test('with the longest entries', () => checkLongest({ ...mode, method: radix(40) }, [7, 7]));
  },
);

describe('the option batch', () => {
  const problem = { modulusBits: 2048, exponentBits: 256 };

  test.each([problem, { curve: 'P-256' }, { curve: 'Ed25519' }])('buys wider rows within the budget, for %j', (of) => {
    const [single, many] = [1, 256].map((batch) => plan({ ...of, budget: '4 MiB', batch }));
    expect(single).toEqual(plan({ ...of, budget: '4 MiB' }));
    expect(many.multiplications).toBeLessThan(single.multiplications);
    expect(many.cost).toBeLessThan(single.cost);
    expect(many.bytes).toBeLessThanOrEqual(4 * 2 ** 20);
    expect(frontier({ ...of, batch: 256 }).findLast(({ bytes }) => bytes <= 4 * 2 ** 20)).toEqual(many);
  });

  test('gives the planned table, which serves single calls too', async () => {
    const [base, modulus, k] = [3n, random.odd(512), random.bits(64)];
    const wishes = { exponentBits: 64, budget: '256 KiB', batch: 64 };
    for (const table of [fixedBase({ base, modulus, ...wishes }), await fixedBaseAsync({ base, modulus, ...wishes })]) {
      expect(table.plan).toEqual(plan({ modulusBits: 512, ...wishes }));
      expect(table.pow(k)).toBe(referencePow(base, k, modulus));
    }
  });
});
