/** Every method of `modulo`. The modulus is a secret too, so each trace includes its set-up and its disposal. */
import assert from 'node:assert/strict';
import { wrappingWasm } from '../../support/defects.js';
import { fromBytes, mod, referenceInverse, referencePow, seeded } from '../../support/reference.js';
import { asBytes, edgeNumbers, mapSecrets } from '../secrets.js';
import { edgeModuli, edgeUnits } from './modular.js';

const random = seeded('modulo');

/**
 * Each secret has a `modulus` of `bits` bits. `use(residues, secret)` makes the calls, and gives a list of results.
 * `expected(secret)` lists what they must be, before reduction.
 */
function residuesCase(name, { bits, zeros, use, expected, ...rest }) {
  return {
    name: `${name}, ${bits} bits, ${zeros} trailing zeros`,
    prepare: (load, secret) => () => {
      const residues = load('splitpow').modulo(asBytes(secret.modulus, bits));
      const results = use(residues, secret);
      residues.dispose();
      return results;
    },
    verify: (results, secret) =>
      assert.deepEqual(
        results.map((result) => (result instanceof Uint8Array ? fromBytes(result) : result)),
        expected(secret).map((x) => (typeof x === 'bigint' ? mod(x, secret.modulus) : x)),
      ),
    ...rest,
  };
}

/** Two operands of the modulus's length, with a different edge modulus for each pair. */
function edgePairs(bits, zeros) {
  const moduli = edgeModuli(bits, zeros);
  const others = Object.values(edgeNumbers(bits, 'others'));
  const pairs = mapSecrets(edgeNumbers(bits), (a, i) => ({
    a,
    b: others[(3 * i) % others.length],
    modulus: moduli[i % moduli.length],
  }));
  const { a, modulus } = pairs.random;
  return {
    ...pairs,
    'equal operands': { a, b: a, modulus },
    'a sum that is the modulus': { a: modulus - 1n, b: 1n, modulus },
    'the modulus itself': { a: modulus, b: modulus - 1n, modulus },
  };
}

const arithmeticCase = (bits, zeros) =>
  residuesCase('reduce, add, subtract, multiply and pow', {
    bits,
    zeros,
    secrets: edgePairs(bits, zeros),
    use(residues, { a, b }) {
      const [x, y, k] = [asBytes(a, bits), asBytes(b, bits), asBytes(BigInt.asUintN(24, b), 24)];
      return [
        ...['add', 'subtract', 'multiply'].map((name) => residues[name](x, y)),
        residues.reduce(asBytes(a * b * a, 3 * bits)),
        residues.pow(x, k),
        residues.pow(x, BigInt.asUintN(24, b), { exponentBits: 24 }),
      ];
    },
    expected({ a, b, modulus }) {
      const power = referencePow(a, BigInt.asUintN(24, b), modulus);
      return [a + b, a - b, a * b, a * b * a, power, power];
    },
  });

/** The three lengths take the three paths of wasm/modular/ring_product.c. */
const productCase = (bits, zeros) =>
  residuesCase('product', {
    bits,
    zeros,
    secrets: edgePairs(bits, zeros),
    use: (residues, { a, b }) => [
      residues.product([asBytes(a, bits), asBytes(b, bits)]),
      residues.product([asBytes(a * b, 2 * bits), -3, asBytes(b * b * b, 3 * bits + 200), a]),
    ],
    expected: ({ a, b }) => [a * b, a * b * -3n * b * b * b * a],
  });

/** The verdict is public, but not where the operands differ: in which word, or in which part of an even modulus. */
function equalCase(bits, zeros) {
  const [modulus] = edgeModuli(bits, zeros);
  const odd = modulus >> BigInt(zeros);
  const differences = { one: 1n, 'the top bit': 1n << BigInt(bits - 2), ...(zeros && odd > 1n && { odd }) };
  return residuesCase('equal', {
    bits,
    zeros,
    secrets: mapSecrets(differences, (difference) => ({ a: random.below(modulus), difference, modulus })),
    use: (residues, { a, difference }) =>
      [difference, modulus].map((added) => residues.equal(asBytes(a, bits), asBytes(a + added, bits + 1))),
    expected: () => [false, true],
  });
}

const inverseCase = (bits, zeros) =>
  residuesCase('invert, and a negative power', {
    bits,
    zeros,
    secrets: edgeUnits(bits, zeros),
    use: (residues, { value }) => [residues.invert(asBytes(value, bits)), residues.pow(asBytes(value, bits), -2)],
    expected: ({ value, modulus }) => [value, value * value].map((x) => referenceInverse(x, modulus)),
  });

/** Only a divisor's length in bytes is public. These differ in their bit lengths, and in their trailing zeros. */
function quotientCase(bits, zeros, divisorBits) {
  const moduli = edgeModuli(bits, zeros);
  const { zero: _, ...edges } = edgeNumbers(divisorBits, 'divisors');
  const divisors = { ...edges, even: random.odd(divisorBits - 5) << 5n, two: 2n };
  const quotients = Object.values(edgeNumbers(bits, 'quotients'));
  return residuesCase(`divideExact by ${divisorBits} bits`, {
    bits,
    zeros,
    secrets: mapSecrets(divisors, (divisor, i) => ({
      divisor,
      quotient: quotients[i % quotients.length],
      modulus: moduli[i % moduli.length],
    })),
    use: (residues, { divisor, quotient }) => [
      residues.divideExact(asBytes(divisor * quotient, bits + divisorBits), asBytes(divisor, divisorBits)),
    ],
    expected: ({ quotient }) => [quotient],
  });
}

/** An error is public, but not what caused it. Each secret is a list of operands for the method. */
const failureCase = (name, code, operandLists) =>
  residuesCase(`${name}, when it throws`, {
    bits: 64,
    zeros: 8,
    secrets: mapSecrets(operandLists, (operands) => ({ operands, modulus: (3n * (2n ** 54n + 1n)) << 8n })),
    use(residues, { operands }) {
      assert.throws(() => residues[name](...operands.map((x) => asBytes(x, 128))), { code });
      return [];
    },
    expected: () => [],
  });

/** Each secret also gets random bytes of its own. With a small modulus, many draws would show any that were rejected. */
const randomCase = (bits, zeros) =>
  residuesCase('random', {
    bits,
    zeros,
    secrets: mapSecrets(edgeModuli(bits, zeros), (modulus) => ({ modulus })),
    use: (residues, { modulus }) => [
      Array.from({ length: 16 }, () => fromBytes(residues.random())).every((x) => x > 0n && x < modulus),
    ],
    expected: () => [true],
  });

const SHAPES = [
  [5, 0],
  [255, 0],
  [1024, 0],
  [300, 131],
  [130, 129],
];

export default [
  ...[arithmeticCase, productCase, equalCase, inverseCase, randomCase].flatMap((makeCase) =>
    SHAPES.map((shape) => makeCase(...shape)),
  ),
  productCase(4096, 0),
  quotientCase(64, 0, 8),
  quotientCase(300, 131, 200),
  quotientCase(1024, 0, 1024),
  failureCase('divideExact', 'OUT_OF_RANGE', { low: [1n, 6n << 40n], high: [1n << 41n, 6n << 40n], odd: [10n, 3n] }),
  failureCase('invert', 'NO_INVERSE', { 'in the odd part': [3n], 'in the even part': [2n], 'in both': [0n] }),
  {
    ...productCase(255, 0),
    name: 'control: a product that skips a factor of 0',
    leaks: true,
    defect: wrappingWasm(
      'ring_multiply_natural',
      (multiply, wasm) => (ring, product, scratch, x, bits) =>
        wasm.natural_is_zero(x, Math.ceil(bits / 32)) ? 0 : multiply(ring, product, scratch, x, bits),
    ),
    verify() {},
  },
];
