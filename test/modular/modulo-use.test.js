/** What `modulo` refuses, what it keeps, and how it bears inputs that change during a call. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import { modulo } from '../../src/entries/index.js';
import { Ring } from '../../src/kernel/ring.js';
import { BoundedCache } from '../../src/support/cache.js';
import * as integers from '../../src/support/integer.js';
import * as source from '../../src/support/random.js';
import { expectError } from '../support/errors.js';
import { fromBytes, seeded, toBytes } from '../support/reference.js';

const random = seeded('modulo in use');
const m = random.odd(200) << 56n;

afterEach(() => vi.restoreAllMocks());

describe('errors', () => {
  test('a bad modulus or option', () => {
    for (const bad of [0, -7n, new Uint8Array(0), new Uint8Array(3)]) expectError(() => modulo(bad), 'OUT_OF_RANGE');
    expectError(() => modulo('7'), 'INVALID_ARGUMENT', /^modulus/);
    expectError(() => modulo(1n << 32_768n), 'LIMIT_EXCEEDED', /32768/);
    expectError(() => modulo(7, { variableTime: true }), 'INVALID_OPTION', /variableTime/);
    expectError(() => modulo(7, { kernel: 'fast' }), 'INVALID_OPTION', /kernel/);
  });

  describe.each([1n, 7n, m])('modulo %s', (modulus) => {
    const residues = modulo(modulus);

    test('a bad operand is named', () => {
      expectError(() => residues.add(1), 'INVALID_ARGUMENT', /^b must .* not undefined/);
      expectError(() => residues.equal(0.5, 1), 'INVALID_ARGUMENT', /^a must/);
      expectError(() => residues.reduce(new Uint8Array(2 ** 20 + 1).fill(1)), 'LIMIT_EXCEEDED', /^a is too long/);
      expectError(() => residues.pow(2, 256, { exponentBits: 8 }), 'OUT_OF_RANGE', /exponentBits/);
      expectError(() => residues.pow(2, 3, { exponentBits: 0 }), 'INVALID_OPTION', /exponentBits/);
      expectError(() => residues.pow(2, 3, { variableTime: true }), 'INVALID_OPTION', /variableTime/);
      expectError(() => residues.pow(2, 1n << 65_536n), 'LIMIT_EXCEEDED', /^exponent/);
    });

    test('a bad value of a product is named by its index', () => {
      expectError(() => residues.product([1, 2n, '3']), 'INVALID_ARGUMENT', /^values\[2\] .* not a string/);
      expectError(() => residues.product(Array(3).fill(1, 0, 1)), 'INVALID_ARGUMENT', /^values\[1\] .* not undefined/);
      expectError(() => residues.product([0, 1n << (1n << 23n)]), 'LIMIT_EXCEEDED', /^values\[1\] is too long/);
      for (const values of [Uint8Array.of(2, 3), new Set([2, 3]), 6n, undefined]) {
        expectError(() => residues.product(values), 'INVALID_ARGUMENT', /^values must be an array/);
      }
    });

    test('too many values are refused before any is read', () => {
      for (const count of [2 ** 20 + 1, 2 ** 32 - 1]) {
        expectError(() => residues.product(Array(count)), 'LIMIT_EXCEEDED', /the limit is 1048576/);
      }
    });

    test('a division that has no whole answer', () => {
      for (const zero of [0, 0n, new Uint8Array(0), new Uint8Array(40)]) {
        for (const a of [0, 6]) expectError(() => residues.divideExact(a, zero), 'OUT_OF_RANGE', /must not be 0/);
      }
      expectError(() => residues.divideExact(7, 2), 'OUT_OF_RANGE', /not a multiple of divisor/);
      expectError(() => residues.divideExact(0, 1n << 65_536n), 'LIMIT_EXCEEDED', /^divisor .* 65536/);
    });
  });

  test('random modulo 1', () => expectError(() => modulo(1).random(), 'OUT_OF_RANGE', /at least 2/));
  test('a negative power with no inverse', () => expectError(() => modulo(m).pow(2, -1), 'NO_INVERSE'));
});

test('a third operand or a bound is not dropped, and the methods still serve as callbacks', () => {
  const { add, multiply, random: draw, toBigInt } = modulo(1009);
  for (const call of [() => add(1, 2, 3), () => multiply(2, 3, 4), () => draw(10)]) {
    expectError(call, 'INVALID_ARGUMENT', /a number after its last argument/);
  }
  expect([[1, 2, 3].reduce(add), -1].map(toBigInt)).toEqual([6n, 1008n]);
  expect([...Array.from({ length: 2 }, draw), ...Array(3).fill().map(draw)]).toHaveLength(5);
});

test.each([2n, 3n, 256n, 257n, m, m + 1n])(
  'random modulo %s scales its bytes to the range, and wipes them',
  (modulus) => {
    const residues = modulo(modulus);
    const length = residues.reduce(0).length + 16;
    for (const bytes of [new Uint8Array(length), new Uint8Array(length).fill(255), random.bytes(length)]) {
      const expected = 1n + ((fromBytes(bytes) * (modulus - 1n)) >> BigInt(8 * length));
      const draw = vi.spyOn(source, 'randomBytes').mockReturnValue(bytes);
      expect(fromBytes(residues.random())).toBe(expected);
      expect(draw).toHaveBeenLastCalledWith(length);
      expect(fromBytes(bytes)).toBe(0n);
    }
  },
);

describe('a secret modulus', () => {
  test('passes through no bigint, and enters no shared cache', () => {
    modulo(3);
    const spies = [vi.spyOn(integers, 'bytesToBigint'), vi.spyOn(BoundedCache.prototype, 'obtain')];
    const residues = modulo(toBytes(m, 32));
    residues.invert(residues.product([residues.divideExact(-3, 3), 1]));
    residues.random();
    for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  });

  test('is wiped by dispose, which harms no other object', () => {
    const other = modulo(m);
    const save = vi.spyOn(Ring.prototype, 'save');
    const residues = modulo(m);
    const isWiped = () => save.mock.results.map(({ value }) => fromBytes(value.constants) === 0n);
    expect(isWiped()).toEqual([false, false]);
    residues.dispose();
    residues.dispose();
    expect(isWiped()).toEqual([true, true]);
    for (const name of Object.keys(residues).filter((key) => key !== 'dispose')) {
      expectError(() => residues[name](), 'DISPOSED');
    }
    expect(other.toBigInt(-1)).toBe(m - 1n);
  });
});

describe('what changes during a call', () => {
  const [a, b] = [random.odd(256), random.odd(256)];
  /** An array of two values that runs `change` as its second is read. */
  const interrupted = (first, second, change) =>
    Object.defineProperty([first, second], 1, {
      get() {
        change();
        return second;
      },
    });

  test("the caller's modulus is neither changed nor kept", () => {
    const bytes = toBytes(m, 32);
    const residues = modulo(bytes);
    expect(fromBytes(bytes)).toBe(m);
    bytes.fill(7);
    expect(residues.toBigInt(-1)).toBe(m - 1n);
  });

  test('a modulus that changes during its set-up is taken as it was', () => {
    const bytes = toBytes(m, 32);
    const { significantBits } = integers;
    let readings = 0;
    vi.spyOn(integers, 'significantBits').mockImplementation((given) => {
      if (++readings === 2) bytes.fill(0, 0, 4);
      return significantBits(given);
    });
    expect(modulo(bytes).toBigInt(-1)).toBe(m - 1n);
    expect(fromBytes(bytes)).not.toBe(m);
  });

  test.each([
    ['add', a + b],
    ['multiply', a * b],
    ['product', a * b],
  ])('both rings of an even modulus see the same operands of %s', (name, expected) => {
    const residues = modulo(m);
    const operands = [toBytes(a, 32), toBytes(b, 32)];
    const { toNatural, multiply } = Ring.prototype;
    // One of these ends the work in the first ring.
    for (const [method, original] of Object.entries({ toNatural, multiply })) {
      vi.spyOn(Ring.prototype, method).mockImplementation(function (...given) {
        for (const bytes of operands) bytes.fill(1);
        return original.apply(this, given);
      });
    }
    const result = name === 'product' ? residues.product(operands) : residues[name](...operands);
    expect([fromBytes(result), operands[0][9]]).toEqual([expected % m, 1]);
  });

  test('an array that grows is read to its first length, and one that shrinks is refused', () => {
    const residues = modulo(m);
    const growing = interrupted(a, b, () => growing.push(2));
    expect(fromBytes(residues.product(growing))).toBe((a * b) % m);
    const shrinking = interrupted(a, b, () => shrinking.pop());
    shrinking.push(2);
    expectError(() => residues.product(shrinking), 'INVALID_ARGUMENT', /^values\[2\]/);
  });

  test('a getter may call the same object, or dispose of it', () => {
    const residues = modulo(m);
    expect(fromBytes(residues.product(interrupted(a, b, () => residues.product([b, b, b]))))).toBe((a * b) % m);
    expectError(() => residues.product(interrupted(a, b, residues.dispose)), 'DISPOSED');
    expectError(() => residues.reduce(1), 'DISPOSED');
  });
});
