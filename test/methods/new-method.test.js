/** A family that only the registry knows of must work in the library, the lessons and the demo. */
import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { fixedBase } from '../../src/entries/index.js';
import { trace } from '../../src/entries/teach.js';
import { bitsAt } from '../../src/methods/digits.js';
import { FAMILIES } from '../../src/methods/fixed-base/registry.js';
import { RESULT } from '../../src/methods/program.js';
import { expectSound, workSheet } from '../teach/working.js';

/**
 * A deliberately poor method, which wins at no budget and uses every operation on registers. It stores g alone, works
 * out g^(k + detour) bit by bit, and divides by g^detour.
 */
const toy = {
  name: 'toy',
  parameters: { detour: [1, 9], idle: 'flag' },
  candidates: () => [{ name: 'toy', detour: 2, idle: true }],
  shape: ({ detour }, { exponentBits: bits }) => ({
    entries: 1,
    signed: false,
    inverts: true,
    recodingSteps: bits,
    counts: { entryProducts: bits / 2 + detour - 1, products: 2, squarings: bits },
  }),
  layout: ({ detour }, { exponentBits: bits }) => ({
    entries: 1,
    signed: false,
    *build(program) {
      program.store(RESULT, 0);
      yield;
    },
    publicPower(program, k) {
      program.identity(RESULT);
      for (let at = bits - 1; at >= 0; at--) {
        program.square(1, RESULT);
        if (bitsAt(k, at, 1)) program.multiplyEntry(1, 0);
        program.copy(RESULT, 1);
      }
      program.loadEntry(2, 0);
      for (let i = 1; i < detour; i++) program.multiplyEntry(2, 0);
      program.multiply(1, 1, 2);
      program.invert(2, 2);
      program.multiply(RESULT, 1, 2);
    },
  }),
  recode: (_, k, bits) => ({ name: 'toy', digits: Array.from({ length: bits }, (_, at) => bitsAt(k, at, 1)) }),
};

// The demo reads the library's methods as it loads, so it is loaded afterwards, and from the same sources.
FAMILIES.push(toy);
vi.mock('splitpow', () => import('../../src/entries/index.js'));
vi.mock('splitpow/teach', () => import('../../src/entries/teach.js'));
const { exampleOf, EXAMPLE_NAMES } = await import('../../demo/recoding/examples.js');
const { libraryModel } = await import('../../demo/tradeoffs/model.js');
const { seriesStyle } = await import('../../demo/tradeoffs/series-style.js');
const { work } = await import('../../demo/ui/example.js');

const namesOf = (list) => list.map(({ name }) => name).sort();

test('the library computes powers by it', () => {
  const table = fixedBase({ base: 3, modulus: 1019, exponentBits: 8, method: 'toy', variableTime: true });
  expect(table.pow(250)).toBe(3n ** 250n % 1019n);
});

test('its trace explains every operation, and borrows no words from another method', () => {
  for (let exponent = 0n; exponent < 16n; exponent++) {
    const method = { name: 'toy', detour: 2 };
    const { symbols, steps, result } = trace({ kind: 'fixed-base', exponent, exponentBits: 4, method });
    expectSound({ steps });
    expect(result).toMatchObject({ exponent, program: { table: [[1n]] }, paper: null });
    const formulas = steps.map(({ formula }) => formula);
    expect(formulas.slice(-3).map((formula) => formula.replace(/′|(?<=A)_\d+/g, ''))).toEqual([
      'Y_1 = Y_1 + Y_2',
      'Y_2 = −Y_2',
      'A = Y_1 + Y_2',
    ]);
    expect(workSheet(symbols, formulas)).toEqual(steps.map(({ answer }) => answer));
    expect(steps.filter(({ why }) => /bucket|No entry/.test(why))).toEqual([]);
  }
});

test('the Trade-offs view plots every family, and in constant time those that can be', () => {
  const plotted = (variableTime) => namesOf(libraryModel({ modulusBits: 1024, exponentBits: 32 }, variableTime).series);
  expect(plotted(true)).toEqual(namesOf(FAMILIES));
  expect(plotted(false)).toEqual(namesOf(FAMILIES.filter(({ recoders }) => recoders)));
});

test('its curve has a dash and a marker of its own, and a colour in both themes', () => {
  const { ink, dash, marker, rotation } = seriesStyle('toy');
  for (const other of FAMILIES.slice(0, -1).map(({ name }) => seriesStyle(name))) {
    expect(other.dash).not.toEqual(dash);
    expect([other.marker, other.rotation]).not.toEqual([marker, rotation]);
    expect(other.ink).not.toBe(ink);
  }
  const theme = readFileSync(new URL('../../demo/styles/theme.css', import.meta.url), 'utf8');
  expect(theme.match(new RegExp(`--${ink}: #`, 'g'))).toHaveLength(2);
});

test('the Recoding view offers it, with a field for each parameter and a preset that works', () => {
  expect(EXAMPLE_NAMES.toSorted()).toEqual(namesOf(FAMILIES));
  const example = exampleOf('toy');
  expect(work(example, example.presets[0].values).trace.given.method).toEqual({ name: 'toy', detour: 2, idle: true });
});
