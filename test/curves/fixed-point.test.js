import { describe, expect, test } from 'vitest';
import { CURVES } from '../../src/entries/all-curves.js';
import { fixedPoint, fixedPointAsync } from '../../src/entries/curves.js';
import { plan } from '../../src/entries/index.js';
import { expectError } from '../support/errors.js';
import { kernels } from '../support/kernels.js';
import { seeded, toBytes } from '../support/reference.js';
import {
  CURVE_NAMES,
  expectedMultiple,
  orderOf,
  PEERS,
  peerMultiple,
  primeOf,
  sizeOf,
  smallOrderPoints,
  WEIERSTRASS_NAMES,
} from './support.js';

const budget = '8 KiB';

describe.each(CURVE_NAMES)('fixedPoint on %s', (curve) => {
  const random = seeded(`fixed point ${curve}`);
  const [order, p, size] = [orderOf(curve), primeOf(curve), sizeOf(curve)];
  const [d, k] = [random.below(order), random.below(order)];
  const table = fixedPoint({ curve, budget });

  test('has the standard parameters', () => {
    const { n, Gx, Gy, b, d } = PEERS[curve].Point.CURVE();
    expect(CURVES[curve].parameters).toMatchObject({
      bits: p.toString(2).length,
      p,
      order: n,
      gx: Gx,
      gy: Gy,
      ...(d ? { d } : { b }),
    });
  });

  test('builds what plan promises, within the budget', () => {
    expect(table.plan).toEqual(plan({ curve, budget }));
    expect(table.plan.bytes).toBeLessThanOrEqual(8192);
    expect(table.plan.bytes).toBe(table.plan.entries * CURVES[curve].group.entryBytes);
  });

  test('encodes as the standards do', () => {
    for (const scalar of [1n, k, order - k]) {
      expect(table.multiplyBytes(scalar)).toEqual(peerMultiple(curve, scalar).toBytes(false));
    }
    const identity = curve === 'Ed25519' ? PEERS[curve].Point.ZERO.toBytes() : Uint8Array.of(0);
    expect(table.multiplyBytes(0)).toEqual(identity);
  });

  test('takes a scalar as a number or as big-endian bytes', () => {
    expect(table.multiply(77)).toEqual(expectedMultiple(curve, 77n));
    for (const length of [size, size + 200]) expect(table.multiply(toBytes(k, length))).toEqual(table.multiply(k));
    expect(table.multiply(new Uint8Array(0))).toEqual(expectedMultiple(curve, 0n));
  });

  test('refuses a scalar that is negative, too long or not an integer', () => {
    expectError(() => table.multiply(-1n), 'OUT_OF_RANGE');
    expectError(() => table.multiplyBytes(256n ** BigInt(size)), 'OUT_OF_RANGE', new RegExp(`${size} bytes`));
    expectError(() => table.multiply('7'), 'INVALID_ARGUMENT');
  });

  test('takes any point, as coordinates or encoded', () => {
    for (const scalar of [d, order - d]) {
      const base = peerMultiple(curve, scalar);
      const { x, y } = base.toAffine();
      const forms = [{ x, y }, { x: toBytes(x, size), y: toBytes(y, size) }, base.toBytes(true), base.toBytes(false)];
      for (const [i, point] of forms.entries()) {
        const other = fixedPoint({ curve, point, budget: '1 KiB', variableTime: i % 2 === 1 });
        expect(other.multiply(k)).toEqual(expectedMultiple(curve, scalar * k));
      }
    }
  });

  test('refuses a point off the curve, outside the field, or in no known form', () => {
    const { x, y } = expectedMultiple(curve, d);
    const build = (point) => () => fixedPoint({ curve, point, budget });
    expectError(build({ x, y: y ^ 1n }), 'OUT_OF_RANGE', /not on/);
    expectError(build({ x: 0n, y: 0n }), 'OUT_OF_RANGE', /not on/);
    expectError(build({ x: x + p, y }), 'OUT_OF_RANGE', /outside the field/);
    expectError(build({ x, y: y - p }), 'OUT_OF_RANGE', /outside the field/);
    expectError(build(new Uint8Array(1)), 'INVALID_OPTION', /bytes/);
    expectError(build(null), 'INVALID_OPTION', /finite/);
    expectError(build({ x }), 'INVALID_ARGUMENT', /point\.y/);
  });

  test('leaves the stack and the arena wiped', () => {
    table.multiply(k);
    const { heap, wasm } = CURVES[curve].group.machine;
    expect(heap.subarray(0, wasm.__stack_high.value).some(Boolean)).toBe(false);
    expect(heap.subarray(wasm.__heap_base.value, 2 ** 20).some(Boolean)).toBe(false);
  });
});

// secp256k1 has no such point.
test.each(WEIERSTRASS_NAMES.filter((name) => name !== 'secp256k1'))(
  'a point with x = 0 on %s is an ordinary one',
  (curve) => {
    const encoded = Uint8Array.of(2, ...new Uint8Array(sizeOf(curve)));
    const table = fixedPoint({ curve, point: encoded, method: { name: 'radix', radix: 4 } });
    const point = PEERS[curve].Point.fromBytes(encoded);
    for (const k of [1n, 2n, 5n]) expect(table.multiply(k)).toEqual(point.multiplyUnsafe(k).toAffine());
  },
);

test('on Ed25519, points of small or mixed order are refused', () => {
  for (const torsion of smallOrderPoints()) {
    const points = torsion.is0() ? [torsion] : [torsion, torsion.add(peerMultiple('Ed25519', 5n))];
    for (const point of points) {
      expectError(() => fixedPoint({ curve: 'Ed25519', point: point.toAffine() }), 'OUT_OF_RANGE', /order/);
    }
  }
});

test('refuses bad options', () => {
  expectError(() => fixedPoint(), 'INVALID_OPTION', /P-256/);
  expectError(() => fixedPoint({ curve: 'P-224' }), 'INVALID_OPTION', /P-256/);
  expectError(() => fixedPoint({ curve: 'P-256', modulus: 7n }), 'INVALID_OPTION', /modulus/);
  expectError(() => fixedPoint({ curve: 'P-256', budget: 8 }), 'BUDGET_TOO_SMALL');
  expectError(() => fixedPoint({ curve: 'P-256', method: 'naf' }), 'INVALID_OPTION', /variableTime/);
  expectError(() => fixedPoint({ curve: 'P-256', kernel: 'gpu' }), 'INVALID_OPTION', /kernel/);
});

test.each(kernels)('a table on the kernel %s has a plan for that kernel', (kernel) => {
  const table = fixedPoint({ curve: 'P-256', budget, kernel });
  expect([table.plan.kernel, table.multiply(9)]).toEqual([kernel, expectedMultiple('P-256', 9n)]);
});

test('a disposed table throws, and harms no other', () => {
  const [first, second] = [0, 1].map(() => fixedPoint({ curve: 'P-256', budget }));
  first.dispose();
  first.dispose();
  expectError(() => first.multiply(1), 'DISPOSED');
  expect(second.multiply(3)).toEqual(expectedMultiple('P-256', 3n));
});

describe('fixedPointAsync', () => {
  test('reports progress, while other calls use the curve and the caller reuses its bytes', async () => {
    const point = peerMultiple('P-384', 11n).toBytes(false);
    const other = fixedPoint({ curve: 'P-384', budget });
    const fractions = [];
    const onProgress = (fraction) => {
      fractions.push(fraction);
      expect(other.multiply(5)).toEqual(expectedMultiple('P-384', 5n));
    };
    const pending = fixedPointAsync({ curve: 'P-384', point, variableTime: true, budget: '2 MiB', onProgress });
    point.fill(0);
    expect((await pending).multiply(1n << 300n)).toEqual(expectedMultiple('P-384', 11n << 300n));
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect([fractions[0], fractions.at(-1)]).toEqual([0, 1]);
  });

  test('rejects when aborted, and on a bad option', async () => {
    const controller = new AbortController();
    const pending = fixedPointAsync({ curve: 'P-521', signal: controller.signal });
    controller.abort(new Error('enough'));
    await expect(pending).rejects.toThrow('enough');
    await expect(fixedPointAsync({ curve: 'P-224' })).rejects.toMatchObject({ code: 'INVALID_OPTION' });
  });
});
