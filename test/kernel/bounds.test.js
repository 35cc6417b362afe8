/** Products with every limb at its extreme, at the most limbs that each width allows. Random inputs never get near. */
import { describe, expect, test } from 'vitest';
import { Ring } from '../../src/kernel/ring.js';
import { modularMachine } from '../../src/modular/kernels.js';
import { bigintToBytes } from '../../src/support/integer.js';
import { kernels } from '../support/kernels.js';
import { seeded } from '../support/reference.js';

const BACK_ENDS = {
  integer: { Limbs: Int32Array, widths: [30, 29, 28, 27], limit: (w) => 2 ** (65 - 2 * w), spare: () => 0 },
  fma: {
    Limbs: Float64Array,
    widths: [50, 49, 48, 47, 46, 45, 44, 43],
    limit: (w) => 2 ** (53 - w),
    spare: (w) => 3 * 2 ** (51 - w),
  },
};
/** From wasm/modular/ring_layout.h. */
const [HEAD_BYTES, SHAPE_WORD, MODULUS, MINUS_INVERSE] = [128, 4, 0, 1];

function minusInverse(m, bits) {
  let x = 1n;
  for (let right = 1; right < bits; right *= 2) x = BigInt.asUintN(2 * right, x * (2n + m * x));
  return BigInt.asUintN(bits, x);
}

describe.each(kernels)('limb bounds of the %s kernel', (kernel) => {
  const machine = modularMachine(kernel);
  const { Limbs, widths, limit, spare } = BACK_ENDS[kernel];

  test.each(widths)('%i-bit limbs', (w) => {
    const bits = Math.min(w * (limit(w) - 2) - 4, 32768);
    machine.scope(() => {
      const ring = Ring.odd(machine, machine.natural(bigintToBytes(seeded('bounds').odd(bits)), bits));
      const [n, width] = machine.words.subarray((ring.at >> 2) + SHAPE_WORD);
      expect([n, width]).toEqual([2 * Math.ceil((bits + 4) / w / 2), w]);

      const R = 1n << BigInt(w * n);
      const half = 2 ** (w - 1);
      const view = (at, length = n) => new Limbs(machine.heap.buffer, at, length);
      const join = (limbs) => limbs.reduceRight((x, limb) => (x << BigInt(w)) + BigInt(limb), 0n);
      const split = (x) =>
        Array.from({ length: n }, () => {
          const limb = BigInt.asIntN(w, x);
          x = (x - limb) >> BigInt(w);
          return Number(limb);
        });
      /** Constant and alternating limbs. Odd sizes just short of the extreme leave the largest rounding remainders. */
      const patterns = (sizes) =>
        sizes.flatMap((size) =>
          [() => size, () => -size, (i) => (i % 2 ? size : -size)].map((limb) =>
            Array.from({ length: n }, (_, i) => limb(i)),
          ),
        );
      const balanced = patterns([half - 1]);
      const extreme = patterns([half + spare(w), half + spare(w) - 1]);

      let m;
      const setModulus = (limbs) => {
        m = join(limbs);
        view(ring.at + HEAD_BYTES + MODULUS * ring.elementStride).set(limbs);
        view(ring.at + HEAD_BYTES + MINUS_INVERSE * ring.elementStride).set(split(minusInverse(m, w * n)));
        machine.wasm.montgomery_prepare(ring.at);
      };
      const [x, y, out] = [ring.element(), ring.element(), ring.element()];
      const expectProduct = (limbs, a, b) => {
        const multiple = join(limbs) * R - join(a) * join(b ?? a);
        expect(multiple % m).toBe(0n);
        expect((100n * multiple) ** 2n <= (51n * R * m) ** 2n).toBe(true);
        expect(limbs.every((limb) => Math.abs(limb) <= half + spare(w))).toBe(true);
      };
      /** A product, or a square if b is absent; then the same in a twin ring, with a negated in the second lane. */
      const check = (a, b) => {
        view(x).set(a);
        view(y).set(b ?? a);
        ring.multiply(x, b ? y : x, out);
        expectProduct(view(out), a, b);
        expect(view(out + n * Limbs.BYTES_PER_ELEMENT, 8).some(Boolean)).toBe(false);

        const { wasm } = machine;
        const twinBytes = wasm.twin_bytes(ring.at, ring.at);
        if (twinBytes === 0) return;
        machine.scope(() => {
          const [twin, xs, ys] = [twinBytes, 2 * ring.elementBytes, 2 * ring.elementBytes].map((size) =>
            machine.allocate(size),
          );
          const negated = a.map((limb) => -limb);
          view(out).set(negated);
          wasm.twin_setup(twin, ring.at, ring.at, 0);
          wasm.twin_join(twin, xs, x, out);
          wasm.twin_join(twin, ys, y, y);
          wasm.ring_multiply(twin, xs, xs, b ? ys : xs);
          wasm.twin_split(twin, x, y, xs);
          expectProduct(view(x), a, b);
          expectProduct(view(y), negated, b);
        });
      };

      setModulus(split(seeded('modulus').odd(bits)));
      for (const a of extreme) for (const b of [undefined, ...extreme]) check(a, b);
      const one = split(1n);
      for (const pattern of balanced) {
        // An extreme modulus against extreme quotients, then an extreme -1 / m against extreme products.
        setModulus(pattern);
        for (const quotient of balanced) check(split(-join(quotient) * m), one);
        setModulus(split(minusInverse(join(pattern), w * n)));
        for (const a of extreme) check(a, one);
      }
    });
  });
});
