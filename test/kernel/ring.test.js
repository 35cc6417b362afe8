import { describe, expect, test } from 'vitest';
import { Ring, shiftRight } from '../../src/kernel/ring.js';
import { secretPowerPair } from '../../src/kernel/twin.js';
import { modularMachine } from '../../src/modular/kernels.js';
import { bigintToBytes, bitLength } from '../../src/support/integer.js';
import { kernels } from '../support/kernels.js';
import { fromBytes, mod, referenceInverse, referencePow, seeded } from '../support/reference.js';

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);
/** Every small size, then sizes either side of each change of limb width in either kernel, and the limit. */
const sizes = [
  ...range(2, 200),
  ...[296, 682, 896, 1436, 2910, 3650, 5792, 11426, 14276, 22436].flatMap((bits) => [bits, bits + 1]),
  ...[1024, 2047, 2048, 2049, 32768],
];

describe.each(kernels)('rings on the %s kernel', (kernel) => {
  const machine = modularMachine(kernel);
  const natural = (x) => machine.natural(bigintToBytes(x), bitLength(x));

  function checkArithmetic(ring, m, random) {
    const value = (element) => fromBytes(machine.bytesOf(ring.toNatural(element)));
    const bits = bitLength(m);
    const values = [0n, 1n, m - 1n, m, random.below(m), (1n << BigInt(3 * bits + 70)) - 1n, random.bits(2 * bits)];
    const b = random.below(m);
    for (const a of values) {
      const [x, y] = [ring.from(natural(a)), ring.from(natural(b))];
      const got = [x, ring.multiply(x, y), ring.multiply(x, x), ring.add(x, y), ring.subtract(x, y), ring.negate(x)];
      expect(got.map(value), `${bits} bits`).toEqual([a, a * b, a * a, a + b, a - b, -a].map((z) => mod(z, m)));
      expect(ring.equal(x, y)).toBe(a % m === b);
    }
    for (const a of bits > 4096 ? [b] : values) {
      const inverse = ring.invert(ring.from(natural(a)));
      expect(inverse && value(inverse), `inverse at ${bits} bits`).toBe(referenceInverse(a, m));
    }
  }

  test('odd moduli agree with bigint', () => {
    const random = seeded('odd rings');
    for (const bits of sizes) {
      const top = 1n << BigInt(bits - 1);
      for (const m of bits > 4096 ? [random.odd(bits)] : [random.odd(bits), top + 1n, 2n * top - 1n]) {
        machine.scope(() => checkArithmetic(Ring.odd(machine, natural(m)), m, random));
      }
    }
  });

  test('powers of two agree with bigint', () => {
    const random = seeded('even rings');
    for (const bits of [1, ...sizes]) {
      machine.scope(() => checkArithmetic(Ring.powerOfTwo(machine, bits), 1n << BigInt(bits), random));
    }
  });

  test('every inverse modulo every small odd number', () => {
    for (let m = 3n; m < 200n; m += 2n) {
      machine.scope(() => {
        const ring = Ring.odd(machine, natural(m));
        const values = range(0, Number(m) - 1).map(BigInt);
        const inverses = values.map((a) => ring.invert(ring.from(natural(a))));
        expect(inverses.map((x) => x && fromBytes(machine.bytesOf(ring.toNatural(x))))).toEqual(
          values.map((a) => referenceInverse(a, m)),
        );
      });
    }
  });

  test('two powers at once agree with bigint, whether or not the rings can share their lanes', () => {
    const random = seeded('twins');
    const pairs = [
      ...range(2, 40).map((i) => [17 * i, 17 * i - (i % 3)]),
      [2, 3],
      [1024, 1024],
      [1025, 400],
      [1536, 1536],
      [2100, 2100],
    ];
    // The longer exponents are worth folding for.
    for (const [lengths, exponentBits] of pairs.flatMap((pair) => [40, 120].map((bits) => [pair, bits]))) {
      const powers = lengths.map((bits, i) => [random.bits(bits), random.bits(exponentBits + i), random.odd(bits)]);
      machine.scope(() => {
        const lanes = powers.map(([base, exponent, m]) => {
          const ring = Ring.odd(machine, natural(m));
          return { ring, base: ring.from(natural(base)), exponent: natural(exponent) };
        });
        const results = secretPowerPair(...lanes).map((x, i) => fromBytes(machine.bytesOf(lanes[i].ring.toNatural(x))));
        expect(results).toEqual(powers.map((operands) => referencePow(...operands)));
      });
    }
  });

  test.each([false, true])('a saved ring works at another address, with rows: %s', (withRows) => {
    const random = seeded('saved rings');
    // Each count of limbs up to the first few that fold, since it decides the strips; then some up to the last and past it.
    const lengths = [...range(4, 36).map((i) => 50 * i), 2048, 3072, 4096, 4400, 5000, 5200];
    const folded = lengths.filter((bits) => {
      const m = random.odd(bits);
      const saved = machine.scope(() => Ring.odd(machine, natural(m)).save(withRows));
      machine.scope(() => {
        machine.allocate(1000);
        checkArithmetic(Ring.restore(machine, saved), m, random);
      });
      return saved.blockBytes > machine.wasm.ring_bytes(bits);
    });
    expect([1000, 2048, 4096].map((bits) => folded.includes(bits))).toEqual(Array(3).fill(withRows));
    expect([200, 5200].map((bits) => folded.includes(bits))).toEqual([false, false]);
  });

  test('naturals compare and shift across lengths', () => {
    const random = seeded('naturals');
    const values = [0n, 1n, 2n ** 32n - 1n, 2n ** 32n, random.bits(300), random.bits(300), 2n ** 900n];
    machine.scope(() => {
      for (const a of values) {
        for (const b of values) expect(machine.isBelow(natural(a), natural(b))).toBe(a < b);
        expect(machine.isZero(natural(a))).toBe(a === 0n);
        for (const shift of [0, 1, 31, 32, 77].filter((by) => by < bitLength(a))) {
          expect(fromBytes(machine.bytesOf(shiftRight(machine, natural(a), shift)))).toBe(a >> BigInt(shift));
        }
      }
    });
  });

  test('a call that was interrupted inside wasm does not use up the C stack', () => {
    const { __stack_pointer: pointer, __stack_high: top } = machine.wasm;
    const interrupted = () => {
      pointer.value -= 1024;
      throw new RangeError('interrupted');
    };
    expect(() => machine.scope(interrupted)).toThrow('interrupted');
    expect(pointer.value).toBe(top.value);
  });

  test('a scope leaves only zeros behind, even when it throws', () => {
    const { heap, wasm } = machine;
    const secret = seeded('wipe').odd(2048);
    expect(() =>
      machine.scope(() => {
        const ring = Ring.odd(machine, natural(secret));
        ring.invert(ring.from(natural(secret >> 3n)));
        throw new Error('stop');
      }),
    ).toThrow('stop');
    expect(heap.subarray(0, wasm.__stack_high.value).some(Boolean)).toBe(false);
    expect(heap.subarray(wasm.__heap_base.value, heap.length / 2).some(Boolean)).toBe(false);
  });
});
