/** Sums of multiples, and products of powers with tables, buckets or negative exponents. */
import assert from 'node:assert/strict';
import { CURVE_NAMES, expectedMultiple, orderOf, peerMultiple, sizeOf } from '../../curves/support.js';
import { fromBytes, referenceInverse, referencePow, seeded, toBytes } from '../../support/reference.js';
import { edgeNumbers, mapSecrets } from '../secrets.js';

const random = seeded('sums');

/**
 * Term i is the point logs[i] G, and a secret gives a scalar for each. `tables` has the options of those terms that get a
 * table. Whether the sum is infinity is public, so it never is here, though its parts often are.
 */
function sumCase(curve, name, { logs, secrets, tables = [], leaks, ...options }) {
  return {
    name: `${leaks ? 'control: ' : ''}${curve} multiMultiply, ${name}`,
    module: curve.toLowerCase().replace('-', ''),
    secrets,
    leaks,
    prepare(load, scalars) {
      const { fixedPoint, multiMultiplyBytes } = load('splitpow/curves');
      const terms = logs.map((log, i) => {
        const point = expectedMultiple(curve, log);
        const k = scalars[i] < 0n ? scalars[i] : toBytes(scalars[i], sizeOf(curve));
        return [tables[i] ? fixedPoint({ curve, point, budget: '16 KiB', ...tables[i] }) : point, k];
      });
      return () => multiMultiplyBytes(terms, { curve, compressed: true, ...options });
    },
    verify(sum, scalars) {
      const log = scalars.reduce((total, k, i) => total + k * logs[i], 0n);
      assert.deepEqual(sum, peerMultiple(curve, log).toBytes(true));
    },
  };
}

function casesOn(curve) {
  const order = orderOf(curve);
  const [h, r, k] = [0, 1, 2].map(() => random.below(order));
  const votes = { 'a vote of 0': [0n, r], 'a vote of 1': [1n, r], 'another blinding': [0n, k] };
  const lone = { random: [k], 'other parity': [k + 1n], 'order - 1': [order - 1n] };
  const cases = [
    sumCase(curve, 'ECDH', { logs: [h], secrets: { ...lone, one: [1n], 'order + 2': [order + 2n] } }),
    sumCase(curve, 'a Pedersen commitment from tables', { logs: [1n, h], secrets: votes, tables: [{}, {}] }),
    sumCase(curve, 'a Pedersen commitment from points', { logs: [1n, h], secrets: votes }),
  ];
  // The formulas are one source, so the larger curves, which trace slowly, get no more.
  if (sizeOf(curve) > 32) return cases;
  return [
    ...cases,
    sumCase(curve, 'a Pedersen commitment from a table of the integer kernel', {
      logs: [1n, h],
      secrets: votes,
      tables: [{ kernel: 'integer' }],
    }),
    sumCase(curve, 'equal and opposite points', {
      logs: [h, h, -h, 1n],
      secrets: { random: [r, k, h, 1n], equal: [k, k, 0n, 1n], opposite: [k, 0n, k, 1n], zeros: [0n, order, 0n, 1n] },
      tables: [undefined, undefined, undefined, {}],
    }),
    sumCase(curve, 'negative scalars', {
      logs: [h, h, 1n],
      secrets: { random: [-r, -k, 1n], opposite: [-r, r - order, 1n], 'the order': [-order, -order, 1n] },
      tables: [{}],
    }),
  ];
}

/** Whether y is odd shows in the result's first byte, and must not show on the way. */
function compressedCase(curve) {
  const scalars = [1n, 2n, 3n, 4n, 5n, 6n, 7n, 8n];
  const withY = (parity) => scalars.find((k) => peerMultiple(curve, k).y % 2n === parity);
  return {
    name: `${curve} fixedPoint, compressed`,
    module: curve.toLowerCase().replace('-', ''),
    secrets: { 'even y': withY(0n), 'odd y': withY(1n) },
    prepare(load, k) {
      const table = load('splitpow/curves').fixedPoint({ curve, budget: '16 KiB' });
      return () => table.multiplyBytes(toBytes(k, 32), { compressed: true });
    },
    verify: (bytes, k) => assert.deepEqual(bytes, peerMultiple(curve, k).toBytes(true)),
  };
}

const PRIME = 2n ** 255n - 19n;

/** A secret is a list of terms. The first of them get a table for each of `tables`, so their bases must not vary. */
function productCase(name, secrets, { modulus = PRIME, tables = [], ...options }) {
  return {
    name: `multiPow, ${name}`,
    secrets,
    prepare(load, terms) {
      const { fixedBase, multiPowBytes } = load('splitpow');
      const given = terms.map(([base, k], i) => [
        tables[i] ? fixedBase({ base, modulus, exponentBits: 64, budget: '8 KiB', ...tables[i] }) : toBytes(base, 32),
        k,
      ]);
      return () => multiPowBytes(given, modulus, options);
    },
    verify(product, terms) {
      const power = (base, k) => (k < 0n ? power(referenceInverse(base, modulus), -k) : referencePow(base, k, modulus));
      assert.equal(
        fromBytes(product),
        terms.reduce((x, [base, k]) => (x * power(base, k)) % modulus, 1n),
      );
    },
  };
}

const withTables = mapSecrets(edgeNumbers(63), (k) => [
  [3n, k],
  [5n, -k - 1n],
  [random.odd(250), k],
  [random.odd(250), -k - 1n],
]);

/** The exponents are the same for every secret, and every third is negative. */
function withSecretBases(count) {
  const exponents = Array.from({ length: count }, (_, i) => (i % 3 ? 1n : -1n) * random.odd(24));
  const bases = { random: () => random.odd(250), ones: () => 1n, 'minus ones': () => PRIME - 1n };
  const secrets = mapSecrets(bases, (base) => exponents.map((k) => [base(), k]));
  return { ...secrets, zeros: exponents.map((k) => [k < 0n ? 2n : 0n, k]) };
}

const manyScalars = (scalar) => Array.from({ length: 33 }, (_, i) => (i === 32 ? 1n : scalar()));

export default [
  ...CURVE_NAMES.flatMap(casesOn),
  // With variableTime, this many terms on a Weierstrass curve would go into affine buckets.
  ...['Ed25519', 'secp256k1'].map((curve) =>
    sumCase(curve, 'more terms than one batch', {
      logs: manyScalars(() => 7n),
      secrets: { random: manyScalars(() => random.bits(256)), zeros: manyScalars(() => 0n) },
    }),
  ),
  sumCase('P-256', 'in variable time', {
    logs: [1n, 7n],
    secrets: { 'a vote of 0': [0n, 99n], 'a vote of 1': [1n, 99n] },
    variableTime: true,
    leaks: true,
  }),
  compressedCase('P-256'),
  compressedCase('secp256k1'),
  productCase('tables and exponents of either sign', withTables, { tables: [{}, {}] }),
  productCase('tables of an even modulus and of the integer kernel', withTables, {
    modulus: PRIME << 40n,
    tables: [{}, { kernel: 'integer' }],
  }),
  productCase('more terms than one batch, of either sign', withSecretBases(70), {}),
  productCase('secret bases in one chain, with variableTime', withSecretBases(6), { variableTime: true }),
  productCase('secret bases in buckets, with variableTime', withSecretBases(600), { variableTime: true }),
];
