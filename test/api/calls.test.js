/**
 * A type can stay while the code behind it stops accepting a value. So each released function is called here with each
 * of its released options. The tables in calls/ may gain rows, but a row that fails shows a program that would break.
 */
import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { toBytes } from '../support/reference.js';
import { keyCalls } from './calls/keys.js';
import { lessonCalls, NEVER_ACCEPTED } from './calls/lessons.js';
import { powerCalls } from './calls/powers.js';
import { signatureCalls } from './calls/signatures.js';
import { load } from './library.js';
import { released, uses } from './released.js';

const calls = [...powerCalls, ...keyCalls, ...signatureCalls, ...lessonCalls];
const values = released.filter(({ kind }) => kind === 'value');
const { kernel } = await load('splitpow');

/** The tables write each Integer as a bigint. */
const INTEGER_FORMS = [
  (n) => n,
  (n) => toBytes(n, Math.ceil(n.toString(16).length / 2)),
  (n) => (n <= Number.MAX_SAFE_INTEGER ? Number(n) : n),
];

/** A frozen value is one that the library made, and is passed as it is. */
function inForm(value, form) {
  if (typeof value === 'bigint') return form(value);
  if (Array.isArray(value)) return value.map((item) => inForm(item, form));
  if (value?.constructor !== Object || Object.isFrozen(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, inForm(member, form)]));
}

const titleOf = ({ name, args }) =>
  `${name} ${inspect(args, { breakLength: Infinity, compact: true, maxArrayLength: 4, maxStringLength: 20 })}`.replace(
    /\d{20,}/g,
    '…',
  );

async function run({ args, check, rejection }, exported) {
  for (const form of INTEGER_FORMS) {
    try {
      const result = exported(...inForm(args, form));
      if (rejection) await expect(result).rejects.toBe(rejection);
      else await check(await result);
    } catch (error) {
      // An engine without the kernel refuses it as such, and not as a bad option.
      if (kernel() === 'fma' || args.at(-1)?.kernel !== 'fma') throw error;
      expect(error.code).toBe('UNSUPPORTED_RUNTIME');
    }
  }
}

function unusedBy(rows) {
  const unused = uses.filter(({ name, isIn }) => !rows.some((row) => row.name === name && isIn(row.args)));
  return [...new Set(unused.map(({ path }) => path))].sort();
}

test.each(calls.map((call) => [titleOf(call), call]))('%s', async (_, call) => {
  const entry = await load(values.find(({ name }) => name === call.name).specifier);
  await run(call, entry[call.name]);
});

test('the calls use each released argument, option and named value', () => {
  expect(unusedBy(calls)).toEqual(NEVER_ACCEPTED);
});

test('each released value is exported', async () => {
  for (const { specifier, name } of values)
    expect((await load(specifier))[name], `${specifier}: ${name}`).toBeDefined();
});

describe('control', () => {
  const isMaxSalt = ({ name, args }) => name === 'createSigner' && args[1].saltLength === 'max';

  test('a missing row is caught', () => {
    const rest = calls.filter((call) => !isMaxSalt(call));
    expect(unusedBy(rest)).toContain('createSigner(options).saltLength as "max"');
  });

  test.each([
    ['refused', 'longest', /saltLength/],
    ['ignored', undefined, /expected false to be true/],
  ])('a value that is %s is caught', async (_, saltLength, failure) => {
    const { createSigner } = await load('splitpow/sign');
    const planted = (key, options) => createSigner(key, { ...options, saltLength });
    await expect(run(calls.find(isMaxSalt), planted)).rejects.toThrow(failure);
  });
});
