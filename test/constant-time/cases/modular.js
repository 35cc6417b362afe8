import assert from 'node:assert/strict';
import { wrappingSource } from '../../support/defects.js';
import { fromBytes, referenceInverse, referencePow, seeded } from '../../support/reference.js';
import { asBytes, edgeNumbers, mapSecrets } from '../secrets.js';

const random = seeded('modular');

/** Moduli that agree in what is public of one: its bit length and its trailing zeros. */
export function edgeModuli(bits, zeros) {
  const oddBits = bits - zeros;
  const top = 1n << BigInt(oddBits - 1);
  const odd = [random.odd(oddBits), 2n * top - 1n, top | 1n, random.odd(oddBits)];
  return odd.map((part) => part << BigInt(zeros));
}

/** Each edge exponent, with a different edge base and modulus. */
function edgePowers(bits, zeros, exponentBits) {
  const moduli = edgeModuli(bits, zeros);
  const bases = Object.values(edgeNumbers(bits, 'bases'));
  const powers = mapSecrets(edgeNumbers(exponentBits), (exponent, i) => ({
    base: bases[(3 * i) % bases.length],
    exponent,
    modulus: moduli[i % moduli.length],
  }));
  const { modulus, exponent } = powers.random;
  return {
    ...powers,
    'base = modulus': { base: modulus, exponent, modulus },
    'base = modulus - 1': { base: modulus - 1n, exponent, modulus },
  };
}

function powerCase(name, { bits, zeros = 0, baseBits = bits, exponentBits = 64, secrets, leaks, defect, ...options }) {
  return {
    name: `modPow ${name}`,
    secrets: secrets ?? edgePowers(bits, zeros, exponentBits),
    leaks,
    defect,
    prepare(load, { base, exponent, modulus }) {
      const operands = [asBytes(base, baseBits), asBytes(exponent, exponentBits), asBytes(modulus, bits)];
      return () => load('splitpow').modPowBytes(...operands, options);
    },
    verify: (power, { base, exponent, modulus }) =>
      assert.equal(fromBytes(power), referencePow(base, exponent, modulus)),
  };
}

/** With variableTime the exponent and the modulus are public, but the base is still secret. */
function secretBaseCase(method, zeros) {
  const shared = { exponent: random.odd(64), modulus: random.odd(300 - zeros) << BigInt(zeros) };
  const secrets = mapSecrets(edgeNumbers(300), (base) => ({ base, ...shared }));
  const name = `with only the base secret, ${method}, ${zeros} trailing zeros`;
  return powerCase(name, { bits: 300, secrets, variableTime: true, method });
}

/** Values that have an inverse, since whether there is one is public. */
export function edgeUnits(bits, zeros) {
  const moduli = edgeModuli(bits, zeros);
  return mapSecrets({ ...edgeNumbers(bits), 'modulus - 1': undefined }, (start, i) => {
    const modulus = moduli[i % moduli.length];
    let value = start ?? modulus - 1n;
    while (referenceInverse(value, modulus) === undefined) value = BigInt.asUintN(bits, value + 1n);
    return { value, modulus };
  });
}

function inverseCase(bits, zeros) {
  return {
    name: `modInverse ${bits} bits, ${zeros} trailing zeros`,
    secrets: edgeUnits(bits, zeros),
    prepare:
      (load, { value, modulus }) =>
      () =>
        load('splitpow').modInverse(asBytes(value, bits), modulus),
    verify: (inverse, { value, modulus }) => assert.equal(inverse, referenceInverse(value, modulus)),
  };
}

function multiPowCase(bits, zeros, exponentBits) {
  const powers = edgePowers(bits, zeros, Math.max(...exponentBits));
  const pool = Object.values(powers);
  const termsFrom = (i) =>
    exponentBits.map((length, j) => {
      const { base, exponent } = pool[(i + j) % pool.length];
      return [base, BigInt.asUintN(length, exponent)];
    });
  return {
    name: `multiPow ${bits} bits, ${zeros} trailing zeros, exponents of ${exponentBits.join(', ')} bits`,
    secrets: mapSecrets(powers, ({ modulus }, i) => ({ terms: termsFrom(i), modulus })),
    prepare(load, { terms, modulus }) {
      const bytes = terms.map(([base, exponent], j) => [asBytes(base, bits), asBytes(exponent, exponentBits[j])]);
      return () => load('splitpow').multiPowBytes(bytes, modulus);
    },
    verify(product, { terms, modulus }) {
      const expected = terms.reduce((x, [base, exponent]) => (x * referencePow(base, exponent, modulus)) % modulus, 1n);
      assert.equal(fromBytes(product), expected);
    },
  };
}

const bigintCase = {
  name: 'modPow of bigints under exponentBits',
  secrets: mapSecrets(edgeNumbers(200), (exponent) => [random.odd(250), exponent, random.odd(256)]),
  prepare: (load, operands) => () => load('splitpow').modPow(...operands, { exponentBits: 200 }),
  verify: (power, operands) => assert.equal(power, referencePow(...operands)),
};

const negativeCase = {
  name: 'modPow with a negative base and exponent',
  secrets: mapSecrets(edgeUnits(64, 0), ({ value, modulus }) => [-value, -random.odd(64), modulus]),
  prepare: (load, operands) => () => load('splitpow').modPow(...operands),
  verify: (power, [base, exponent, modulus]) =>
    assert.equal(power, referencePow(referenceInverse(base, modulus), -exponent, modulus)),
};

const PUBLIC_METHODS = ['binary', 'm-ary', 'adaptive-m-ary', 'sliding-window', 'tree-code', 'lempel-ziv'];
const leaky = mapSecrets(edgeNumbers(64), (exponent) => ({ base: 3n, exponent, modulus: 2n ** 127n - 1n }));

/** Takes from the shared cache each modulus that is meant for one call. */
const sharingEveryModulus = wrappingSource('Modulus', (Modulus) => {
  const { once } = Modulus;
  function share(machine, bytes) {
    // The cache itself calls `once`, to set up a modulus that it lacks.
    Modulus.once = once;
    const modulus = Modulus.shared(machine, fromBytes(bytes));
    Modulus.once = share;
    return modulus;
  }
  return Object.assign(Modulus, { once: share });
});

export default [
  ...[5, 64, 255, 521, 1024].map((bits) => powerCase(`${bits}/64`, { bits })),
  // These two are long enough to fold, by rows that are as secret as the modulus.
  powerCase('1024/128', { bits: 1024, exponentBits: 128 }),
  powerCase('2048/256', { bits: 2048, exponentBits: 256 }),
  powerCase('512/1024', { bits: 512, exponentBits: 1024 }),
  powerCase('8192/8', { bits: 8192, exponentBits: 8 }),
  powerCase('with a base longer than the modulus', { bits: 200, baseBits: 1000 }),
  ...[1, 64, 197].map((zeros) => powerCase(`300/64, ${zeros} trailing zeros`, { bits: 300, zeros })),
  powerCase('modulo a power of two', { bits: 130, zeros: 129 }),
  ...[1, 3, 6].map((width) =>
    powerCase(`in windows of ${width}`, { bits: 256, method: { name: 'fixed-window', width } }),
  ),
  bigintCase,
  negativeCase,
  ...PUBLIC_METHODS.map((method) => secretBaseCase(method, 0)),
  secretBaseCase('sliding-window', 33),
  powerCase('control: a variable-time exponent', { bits: 127, secrets: leaky, variableTime: true, leaks: true }),
  powerCase('control: a secret modulus in the shared cache', {
    bits: 127,
    leaks: true,
    defect: sharingEveryModulus,
  }),
  multiPowCase(1024, 0, [128, 128]),
  multiPowCase(256, 0, [8, 200, 64, 8, 96]),
  multiPowCase(300, 41, [64, 64, 64]),
  ...[7, 64, 256, 2048].map((bits) => inverseCase(bits, 0)),
  inverseCase(300, 1),
  inverseCase(300, 131),
  inverseCase(130, 129),
];
