/** The arithmetic of `modulo`, against bigint. */
import { describe, expect, test } from 'vitest';
import { modulo } from '../../src/entries/index.js';
import { expectError } from '../support/errors.js';
import { kernels } from '../support/kernels.js';
import { fromBytes, mod, referenceInverse, referencePow, seeded, toBytes } from '../support/reference.js';
import { describeVectors, hexToBigint } from '../support/vectors.js';

const ones = (bits) => (1n << BigInt(bits)) - 1n;
const bitsOf = (x) => x.toString(2).length;
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);
const productOf = (values, m) => values.reduce((x, value) => mod(x * value, m), 1n % m);

/** Whatever the width of a limb, the sizes from 2 to 200 bits fall on each side of its first boundaries. */
const SMALL_SIZES = range(2, 200);
/** Each of these is the last size at which one of the kernels can use a certain width of limb. */
const LAST_SIZES = [296, 682, 896, 1436, 2910, 3650, 5792, 11_426, 14_276, 22_436];
const LARGE_SIZES = [...LAST_SIZES.flatMap((bits) => [bits, bits + 1]), 2048, 4096];

function moduliOf(bits, random) {
  const twos = 1 + Number(random.below(BigInt(bits - 1)));
  const top = 1n << BigInt(bits - 1);
  return [random.odd(bits), ones(bits), top + 1n, top, random.odd(bits - twos) << BigInt(twos)];
}

/** Holds each result to its value, and to the modulus's length. */
function checker(m) {
  const length = Math.ceil(bitsOf(m) / 8);
  return (result, expected) => {
    if (result.length === length && fromBytes(result) === mod(expected, m)) return;
    expect(result, `modulo ${m}`).toEqual(toBytes(mod(expected, m), length));
  };
}

function checkPair(residues, m, a, b) {
  const check = checker(m);
  check(residues.reduce(a), a);
  check(residues.add(a, b), a + b);
  check(residues.subtract(a, b), a - b);
  check(residues.multiply(a, b), a * b);
  check(residues.product([a, b]), a * b);
  if (b) check(residues.divideExact(a * b, b), a);
  expect([residues.equal(a, b), residues.toBigInt(a)]).toEqual([mod(a - b, m) === 0n, mod(a, m)]);
}

function checkPowers(residues, m, a, k) {
  const check = checker(m);
  check(residues.pow(a, k), referencePow(a, k, m));
  const inverse = referenceInverse(a, m);
  if (inverse === undefined) return expectError(() => residues.invert(a), 'NO_INVERSE');
  check(residues.invert(a), inverse);
  check(residues.pow(a, -k, { exponentBits: 70 }), referencePow(inverse, k, m));
}

describe.each(kernels)('%s kernel', (kernel) => {
  test('every pair of small operands, for every modulus up to 18', () => {
    const operands = range(-7, 20).map(BigInt);
    for (const m of range(1, 18).map(BigInt)) {
      const residues = modulo(m, { kernel });
      for (const a of operands) {
        for (const b of operands) checkPair(residues, m, a, b);
        for (const k of [0n, 1n, 5n]) checkPowers(residues, m, a, k);
      }
    }
  });

  test.each([
    ['up to 200 bits', SMALL_SIZES],
    ['where the limbs change', LARGE_SIZES],
  ])('moduli %s', (_, sizes) => {
    for (const bits of sizes) {
      const random = seeded(`modulo/${bits}`);
      for (const m of moduliOf(bits, random)) {
        const residues = modulo(toBytes(m, Math.ceil(bits / 8) + (bits % 3)), { kernel });
        const a = random.below(m);
        checkPair(residues, m, a, random.below(m));
        checkPair(residues, m, m - 1n, ones(bits));
        checkPair(residues, m, -random.bits(3 * bits), random.bits(2 * bits));
        checkPair(residues, m, a, a - 5n * m);
        if (bits < 6000) checkPowers(residues, m, a | 1n, random.bits(20));
      }
    }
  });

  test('the widest modulus, and the longest operand', () => {
    const random = seeded('widest');
    const m = random.odd(32_768);
    checkPair(modulo(m, { kernel }), m, random.below(m), random.below(m));
    const [small, bytes] = [random.odd(300) << 9n, random.bytes(2 ** 20)];
    const [residues, check, long] = [modulo(small, { kernel }), checker(small), fromBytes(bytes)];
    check(residues.product([bytes, -long]), -((long % small) ** 2n));
    check(residues.divideExact(long - (long % 1000n), 1000), long / 1000n);
  });

  test('a product of values of every length, with each limb at its extreme', () => {
    for (const bits of [...range(50, 120), 896, 1024]) {
      const random = seeded(`lengths/${bits}`);
      const m = bits % 2 ? ones(bits) : random.odd(bits);
      const [residues, check] = [modulo(m, { kernel }), checker(m)];
      for (const length of range(0, Math.ceil(bits / 4) + 30)) {
        const values = [0xff, 0x7f, 0x80, 0xaa].map((byte) => new Uint8Array(length).fill(byte));
        const many = [...values, random.bytes(length), ...Array(8).fill(values[0])];
        check(residues.product(many), productOf(many.map(fromBytes), m));
      }
    }
  });

  test.each([0, 1, 130])('a product of any count of values, of mixed forms and signs, %i trailing zeros', (zeros) => {
    const random = seeded(`counts/${zeros}`);
    const m = random.odd(256) << BigInt(zeros);
    const [residues, check] = [modulo(m, { kernel }), checker(m)];
    const numbers = range(0, 999).map((i) => random.odd(i % 5 === 2 ? 40 : 1 + ((i * 37) % 900)) * (i % 7 ? 1n : -1n));
    const values = numbers.map((x, i) => (i % 5 === 2 ? Number(x) : x > 0n && i % 2 ? toBytes(x, 113) : x));
    for (const count of [...range(0, 70), 1000]) {
      check(residues.product(values.slice(0, count)), productOf(numbers.slice(0, count), m));
    }
  });

  test('a product of as many values as the limit allows', () => {
    const m = seeded('limit').odd(250) << 3n;
    const value = seeded('value').odd(256);
    const result = modulo(m, { kernel }).product(Array(2 ** 20).fill(toBytes(value, 32)));
    checker(m)(result, referencePow(value, 1n << 20n, m));
  });

  test('divideExact, for divisors with every count of leading and trailing zeros', () => {
    const random = seeded('quotients');
    const m = random.odd(700);
    const [residues, check] = [modulo(m, { kernel }), checker(m)];
    for (const length of [1, 3, 4, 5, 8, 12, 17, 32, 33]) {
      for (const zeros of range(0, 8 * length - 1)) {
        const room = 8 * length - zeros;
        for (const odd of [1n, ones(room), random.odd(1 + Number(random.below(BigInt(room))))]) {
          const divisor = odd << BigInt(zeros);
          const quotient = zeros % 2 ? ones(zeros) : random.bits(300);
          const divide = (a) => residues.divideExact(toBytes(a, (bitsOf(a) + 7) >> 3), toBytes(divisor, length));
          check(divide(quotient * divisor), quotient);
          // The first remainder is lost when the zeros are shifted out, and the second is not.
          for (const remainder of [(1n << BigInt(zeros)) / 2n, (1n << BigInt(zeros)) % divisor].filter(Boolean)) {
            expectError(() => divide(quotient * divisor + remainder), 'OUT_OF_RANGE', /not a multiple/);
            expectError(() => divide(remainder), 'OUT_OF_RANGE', /not a multiple/);
          }
        }
      }
    }
    check(residues.divideExact(new Uint8Array(0), 5n), 0n);
  });

  test('equal sees a difference in either part of an even modulus', () => {
    const odd = seeded('equal').odd(200);
    const residues = modulo(odd << 70n, { kernel });
    const differences = [odd, odd << 69n, 1n << 70n, odd << 70n];
    expect(differences.map((difference) => residues.equal(9n, 9n + difference))).toEqual([false, false, false, true]);
  });

  test.each([2, 3, 4, 6, 7, 9, 17])('random modulo %i gives each number but 0 about equally often', (m) => {
    const residues = modulo(m, { kernel });
    const counts = Array(m).fill(0);
    for (let i = 0; i < 400 * (m - 1); i++) counts[residues.random()[0]]++;
    expect(counts).toHaveLength(m);
    expect(counts[0]).toBe(0);
    // A count's standard deviation is below 20, so a fair source strays this far less than once in 10^10 runs.
    for (const count of counts.slice(1)) expect(Math.abs(count - 400)).toBeLessThan(150);
  });
});

describeVectors('modpow.json', ({ modPow, modMul, modMulNegative }) => {
  const read = (lists, ...names) =>
    lists.flatMap(({ cases }) => cases).map((vector) => names.map((name) => hexToBigint(vector[name])));

  test.each(kernels)('modulo on the %s kernel', (kernel) => {
    for (const [a, b, m, result] of read([...modMul, ...modMulNegative], 'a', 'b', 'mod', 'result')) {
      const residues = modulo(m, { kernel });
      expect([residues.multiply(a, b), residues.product([a, b])].map(fromBytes)).toEqual([result, result]);
    }
    for (const [base, exponent, m, result] of read(modPow, 'base', 'exp', 'mod', 'result')) {
      expect(fromBytes(modulo(m, { kernel }).pow(base, exponent))).toBe(result);
    }
  });
});
