/** Products with every limb at its extreme, at the most limbs that each width allows. Random inputs never get near. */
import { describe, expect, test } from 'vitest';
import { Ring } from '../../src/kernel/ring.js';
import { modularMachine } from '../../src/modular/kernels.js';
import { bigintToBytes } from '../../src/support/integer.js';
import { kernels } from '../support/kernels.js';
import { seeded } from '../support/reference.js';

const BACK_ENDS = {
  integer: {
    Limbs: Int32Array,
    widths: [30, 29, 28, 27],
    foldingWidths: [30, 29],
    limit: (w) => 2 ** (65 - 2 * w),
    spare: () => 0,
  },
  fma: {
    Limbs: Float64Array,
    widths: [50, 49, 48, 47, 46, 45, 44, 43],
    foldingWidths: [49, 48, 47],
    limit: (w) => 2 ** (53 - w),
    spare: (w) => 2 ** (53 - w),
  },
};
/** From wasm/modular/ring_layout.h. */
const [HEAD_BYTES, SHAPE_WORD, BLOCK_BYTES_WORD, MODULUS, MINUS_INVERSE] = [128, 4, 10, 0, 1];
/** From wasm/modular/fold.c, in limbs. */
const [STRIP_HEAD, STRIP_LANES] = [16, 8];

function minusInverse(m, bits) {
  let x = 1n;
  for (let right = 1; right < bits; right *= 2) x = BigInt.asUintN(2 * right, x * (2n + m * x));
  return BigInt.asUintN(bits, x);
}

describe.each(kernels)('limb bounds of the %s kernel', (kernel) => {
  const machine = modularMachine(kernel);
  const { wasm } = machine;
  const { Limbs, widths, foldingWidths, limit, spare } = BACK_ENDS[kernel];
  const view = (at, length) => new Limbs(machine.heap.buffer, at, length);

  /** A ring of this width, by default the longest, in the current scope, with what a test needs to write its limbs by hand. */
  function ringOf(w, bits = Math.min(w * (limit(w) - 2) - 4, 32768)) {
    const ring = Ring.odd(machine, machine.natural(bigintToBytes(seeded('bounds').odd(bits)), bits));
    const [n, width] = machine.words.subarray((ring.at >> 2) + SHAPE_WORD);
    expect([n, width]).toEqual([2 * Math.ceil((bits + 4) / w / 2), w]);

    const half = 2 ** (w - 1);
    const join = (limbs) => limbs.reduceRight((x, limb) => (x << BigInt(w)) + BigInt(limb), 0n);
    const split = (x, length = n) =>
      Array.from({ length }, () => {
        const limb = BigInt.asIntN(w, x);
        x = (x - limb) >> BigInt(w);
        return Number(limb);
      });
    /** Constant and alternating limbs. */
    const patterns = (sizes) =>
      sizes.flatMap((size) =>
        [() => size, () => -size, (i) => (i % 2 ? size : -size)].map((limb) =>
          Array.from({ length: n }, (_, i) => limb(i)),
        ),
      );

    let m;
    function setModulus(limbs) {
      m = join(limbs);
      view(ring.at + HEAD_BYTES + MODULUS * ring.elementStride, n).set(limbs);
      view(ring.at + HEAD_BYTES + MINUS_INVERSE * ring.elementStride, n).set(split(minusInverse(m, w * n)));
      wasm.montgomery_prepare(ring.at);
      return m;
    }

    /** The ring and its twin with itself, each also as a copy that folds, as far as the size allows. */
    function forms() {
      const twin = ring.twinWith(ring, 0);
      return [{ at: ring.at, lanes: 1 }, ...(twin ? [{ at: twin.at, lanes: 2 }] : [])].flatMap((form) => {
        const bytes = wasm.fold_bytes(form.at);
        if (bytes === 0) return [form];
        const at = machine.allocate(bytes);
        wasm.fold_setup(at, form.at);
        return [form, { ...form, at, folds: true }];
      });
    }

    /** Multiplies by b, or squares if it is absent, and gives the result in each lane. A twin's second lane has -a. */
    function multiply({ at, lanes }, a, b) {
      return machine.scope(() => {
        const [x, y] = [a, b ?? a].map(() => machine.allocate(lanes * ring.elementBytes));
        view(x, lanes * n).set(a.flatMap((limb) => [limb, -limb].slice(0, lanes)));
        view(y, lanes * n).set((b ?? a).flatMap((limb) => [limb, limb].slice(0, lanes)));
        wasm.ring_multiply(at, x, x, b ? y : x);
        const padded = view(x - 8 * Limbs.BYTES_PER_ELEMENT, lanes * n + 16);
        const isPadding = (i) => i < 8 || i >= 8 + lanes * n;
        expect(padded.every((limb, i) => Math.abs(limb) <= (isPadding(i) ? 0 : half + spare(w)))).toBe(true);
        return [0, 1].slice(0, lanes).map((lane) => join([...view(x, lanes * n)].filter((_, i) => i % lanes === lane)));
      });
    }

    /** The result must be congruent to the quotient by B^limbs, and within 0.51 m of it. */
    function expectQuotient(result, dividend, limbs) {
      const divisor = 1n << BigInt(w * limbs);
      const multiple = result * divisor - dividend;
      expect(multiple % m).toBe(0n);
      expect((100n * multiple) ** 2n <= (51n * divisor * m) ** 2n).toBe(true);
    }

    return { n, bits, half, join, split, patterns, setModulus, forms, multiply, expectQuotient };
  }

  // A short ring has a product of its own.
  test.each([...widths.map((w) => [w]), [widths[0], 296]])('%i-bit limbs (case %#)', (w, length) => {
    machine.scope(() => {
      const { n, bits, half, join, split, patterns, setModulus, forms, multiply, expectQuotient } = ringOf(w, length);
      // Odd sizes just short of the extreme leave the largest rounding remainders.
      const balanced = patterns([half - 1]);
      const extreme = patterns([half + spare(w), half + spare(w) - 1]);
      const check = (a, b) =>
        machine.scope(() => {
          const product = join(a) * join(b ?? a);
          for (const form of forms()) {
            const [first, second] = multiply(form, a, b);
            expectQuotient(first, product, n);
            if (form.lanes === 2) expectQuotient(second, b ? -product : product, n);
          }
        });

      setModulus(split(seeded('modulus').odd(bits)));
      for (const a of extreme) for (const b of [undefined, ...extreme]) check(a, b);
      const one = split(1n);
      for (const pattern of balanced) {
        // An extreme modulus against extreme quotients, then an extreme -1 / m against extreme products.
        const m = setModulus(pattern);
        for (const quotient of balanced) check(split(-join(quotient) * m), one);
        setModulus(split(minusInverse(join(pattern), w * n)));
        for (const a of extreme) check(a, one);
      }
    });
  });

  /** Writes the same rows in every lane of a ring that folds. Even rows are all c, and odd ones all d. */
  function setRows({ at, lanes }, n, c, d) {
    const stripLimbs = STRIP_HEAD + (n - 2) * STRIP_LANES;
    const strips = view(at + machine.words[(at >> 2) + BLOCK_BYTES_WORD], Math.ceil((lanes * n) / 8) * stripLimbs);
    strips.forEach((_, i) => {
      strips[i] = Math.floor((i % stripLimbs) / STRIP_LANES) % 2 ? d : c;
    });
    wasm.fold_prepare(at);
  }

  /**
   * Finds limbs near the extreme for which Winograd's three terms (c + t1) (d + t0), -t0 t1 and -c d all leave nearly the
   * largest remainder, of the given sign. c and d have the other given sign, which is then that of the column.
   */
  function worstPair(w, sign, columnSign) {
    const random = seeded(`worst ${w} ${sign} ${columnSign}`);
    const near = () => 2n ** BigInt(w - 1) - 1n - random.bits(w - 12);
    const best = (count, draw, term) =>
      Array.from({ length: count }, draw)
        .map((pair) => ({ pair, size: sign * term(...pair).reduce((sum, x) => sum + BigInt.asIntN(w, x), 0n) }))
        .reduce((a, b) => (b.size > a.size ? b : a)).pair;
    const [t0, t1] = best(
      100,
      () => [near(), near()],
      (x, y) => [-x * y],
    );
    const rows = best(
      500,
      () => [columnSign * near(), columnSign * near()],
      (c, d) => [(c + t1) * (d + t0), -c * d],
    );
    return [t0, t1, ...rows].map(Number);
  }

  test.each(foldingWidths)('%i-bit limbs, folded by rows that are chosen for the worst case', (w) => {
    machine.scope(() => {
      const { n, half, join, split, patterns, setModulus, forms, multiply, expectQuotient } = ringOf(w);
      const [most, one] = [half + spare(w), split(1n)];
      const m = setModulus(patterns([half - 1])[0]);
      const folding = forms().filter(({ folds }) => folds);
      expect(folding).not.toEqual([]);

      const signs = [1n, -1n];
      const largest = [most, -most].flatMap((c) => [c, -c].map((d) => [half - 1, Math.sign(c * d) * (half - 1), c, d]));
      const roughest = signs.flatMap((sign) => signs.map((columnSign) => worstPair(w, sign, columnSign)));
      for (const [t0, t1, c, d] of [...largest, ...roughest]) {
        const low = Array.from({ length: n - 2 }, (_, i) => (i % 2 ? t1 : t0));
        const sum = low.reduce((u, limb, i) => u + BigInt(limb) * join(Array(n).fill(i % 2 ? d : c)), 0n);
        // The two limbs above make the quotient extreme too, and of the column's sign.
        const upper = split(-join(Array(2).fill(Math.sign(c) * (half - 1))) * m - sum, 2);
        for (const form of folding) {
          setRows(form, n, c, d);
          multiply(form, [...low, ...upper], one).forEach((result, lane) => {
            expectQuotient(lane ? -result : result, sum + join(upper), 2);
          });
        }
      }
    });
  });
});
