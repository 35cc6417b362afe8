import { afterEach, expect, test, vi } from 'vitest';
import { readBudget } from '../../src/api/input/budget.js';
import { readBigint, readOperand } from '../../src/api/input/values.js';
import { bytesToText, textToBytes } from '../../src/kernel/embedding.js';
import { BoundedCache } from '../../src/support/cache.js';
import { bigintToBytes, bitLength, bytesToBigint } from '../../src/support/integer.js';
import { fillHedge, randomBytes } from '../../src/support/random.js';
import { expectError } from '../support/errors.js';
import { seeded, toBytes } from '../support/reference.js';

afterEach(() => vi.unstubAllGlobals());

test.each([
  [undefined, 1048576],
  [1000.9, 1000],
  ['4096', 4096],
  ['512 KiB', 524288],
  ['2MB', 2000000],
  ['1.5 mib', 1572864],
  [' 1.001\u00a0kB\n', 1001],
  ['.5GiB', 536870912],
  ['300 bytes', 300],
  ['512k', 512_000],
  ['1.5m', 1_500_000],
  ['1G', 1_000_000_000],
  ['200 Ki', 204_800],
  ['2 megabytes', 2_000_000],
  ['1 Kilobyte', 1000],
  ['3 kibibytes', 3072],
  ['1 mebibyte', 1_048_576],
  ['1,5 MB', 1_500_000],
  ['0,125 MiB', 131_072],
  ['1,0240 kB', 1024],
  ['1,048,576', 1_048_576],
  ['1,024.5 kB', 1_024_500],
])('the budget %j is %i bytes', (budget, bytes) => expect(readBudget(budget)).toBe(bytes));

test.each([
  -1,
  Number.NaN,
  null,
  '',
  'MiB',
  '1i',
  '2 megabits',
  '1,5,0 MB',
  '1.024,5 kB',
  '1.2.3',
  '1 5',
  '1e3',
  '-1 kB',
  '1 MiB!',
  true,
])('the budget %j is refused', (budget) => expectError(() => readBudget(budget), 'INVALID_OPTION', /budget/));

test.each(['1,024 KiB', '1,500 MB', '512,000'])('the comma in the budget %j is ambiguous', (budget) =>
  expectError(() => readBudget(budget), 'INVALID_OPTION', /comma .* ambiguous; write \d+ or \d+\.\d{3}$/),
);

test('integers of every length pass through bytes', () => {
  const random = seeded('integers');
  for (const bits of [...Array.from({ length: 140 }, (_, i) => i + 1), 1023, 1024, 1025, 5000]) {
    const x = random.odd(bits);
    const length = Math.ceil(bits / 8);
    expect(bitLength(x)).toBe(bits);
    expect([bigintToBytes(x), bigintToBytes(x, length + 2)]).toEqual([toBytes(x, length), toBytes(x, length + 2)]);
    expect(bytesToBigint(toBytes(x, length + 3).subarray(1))).toBe(x);
    expect(readOperand(-x, 'x')).toEqual({ negative: true, bytes: toBytes(x, 8 * Math.ceil(bits / 64)) });
  }
  expect(readOperand(0, 'x').bytes).toHaveLength(8);
});

test('bytes of every short length become the bigint that their hex spells', () => {
  const random = seeded('short bytes');
  for (let length = 0; length < 80; length++) {
    for (const bytes of [random.bytes(length), new Uint8Array(length).fill(255)]) {
      expect(bytesToBigint(bytes)).toBe(BigInt(`0x0${Buffer.from(bytes).toString('hex')}`));
    }
  }
});

test('bytes past the limit are refused before they become a bigint', () => {
  expectError(() => readBigint(new Uint8Array(2 ** 21).fill(1), 'x'), 'LIMIT_EXCEEDED', /x is too long/);
});

test('every pair of bytes survives being embedded as text', () => {
  const bytes = new Uint8Array(Uint16Array.from({ length: 2 ** 16 }, (_, i) => i).buffer);
  expect(bytesToText(bytes)).toMatch(/^[ -~]+$/);
  expect(Buffer.from(textToBytes(bytesToText(bytes))).equals(bytes)).toBe(true);
});

test('a bounded cache drops what was used longest ago, and what can never fit', () => {
  const cache = new BoundedCache(5, (value) => value.length);
  for (const key of ['aa', 'bb', 'aa', 'cc', 'too long']) expect(cache.obtain(key, () => key)).toBe(key);
  expect(['aa', 'bb', 'cc', 'too long'].map((key) => cache.has(key))).toEqual([true, false, true, false]);
});

test('random bytes are fresh across refills of the pool, and for long requests', () => {
  const draws = Array.from({ length: 1000 }, () => randomBytes(30).join());
  expect(new Set(draws).size).toBe(1000);
  expect(randomBytes(70_000).subarray(-32).some(Boolean)).toBe(true);
});

test('without a secure random source there are no random bytes', () => {
  vi.stubGlobal('crypto', undefined);
  expectError(() => randomBytes(1000), 'UNSUPPORTED_RUNTIME', /random/);
});

test('a random source that is blocked gives an error with a code, and no stale bytes once it works', () => {
  const cause = new Error('Disallowed operation called within global scope');
  const draw = () => {
    const bytes = new Uint8Array(32);
    fillHedge(bytes);
    return bytes.join();
  };
  const drawMany = () => Array.from({ length: 300 }, draw);
  drawMany();
  const source = vi.spyOn(crypto, 'getRandomValues').mockImplementation(() => {
    throw cause;
  });
  for (const call of [() => randomBytes(32), drawMany]) {
    expect(call).toThrow(expect.objectContaining({ code: 'UNSUPPORTED_RUNTIME', cause }));
  }
  source.mockRestore();
  expect(new Set(drawMany()).size).toBe(300);
});
