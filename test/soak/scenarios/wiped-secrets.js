// No secret stays in wasm memory. A search for its bytes would miss its limbs, digits and Montgomery form, so this
// asks more: after a call, the stack and the arena are zero, and all the rest is as it was before with another secret.
import assert from 'node:assert/strict';
import { fixedBase, isProbablePrime, modInverse, modPow, modulo, multiPow } from 'splitpow';
import { fixedPoint, multiMultiplyBytes } from 'splitpow/curves';
import { modp1536 } from 'splitpow/groups';
import { decrypt, encrypt, rsaPrivate } from 'splitpow/rsa';
import { createSigner, exportKey, generateKey, importKey, recoverPublicKey } from 'splitpow/sign';
import { MiB, random, SCHEMES, watchInstances, withCode } from '../support.js';

const instances = watchInstances();
/** Enough uses for any public table to have moved into wasm memory. */
const SETTLING_USES = 3;

function findResidue(snapshots) {
  for (const [i, { memory, __stack_high, __heap_base }] of instances.entries()) {
    const bytes = Buffer.from(memory.buffer);
    const isZero = (start, end) => bytes.subarray(start, end).equals(Buffer.alloc(end - start));
    if (!isZero(0, __stack_high.value)) return 'the stack is not zero';
    // The layout is in src/kernel/machine.ts.
    if (!isZero(__heap_base.value, bytes.length / 2)) return 'the arena is not zero';
    if (!bytes.equals(snapshots[i])) return 'memory has changed';
  }
}

/** `call` must use new secrets each time. */
async function residueOf(call) {
  for (let i = 0; i < SETTLING_USES; i++) await call();
  const snapshots = instances.map(({ memory }) => new Uint8Array(memory.buffer.slice()));
  await call();
  return findResidue(snapshots);
}

const failing = (code, call) => () => assert.throws(call, withCode(code));
const table = (options) => fixedBase({ base: modp1536.g, modulus: modp1536.p, exponentBits: 256, ...options });
const powers = table({ budget: '64 KiB' });
const splitPowers = table({ budget: '64 KiB', method: 'prime-split' });
const integerPowers = table({ budget: '64 KiB', kernel: 'integer' });
const manyTerms = (count) =>
  Array.from({ length: count }, (_, i) => [random.odd(200), (i % 2 ? 1n : -1n) * random.odd(32)]);
const listOf = (item) => Array.from({ length: 17 }, item);
const rsaKey = importKey(SCHEMES.RSA.newKey());

const calls = {
  modPow: () => modPow(random.bits(512), random.bits(256), random.odd(512)),
  'modPow, an even modulus': () => modPow(random.bits(512), random.bits(256), random.odd(400) << 100n),
  multiPow: () =>
    multiPow(
      [0, 1, 2].map(() => [random.bits(512), random.bits(64)]),
      random.odd(512),
    ),
  'multiPow, tables of both kernels': () =>
    multiPow([[powers, random.bits(256)], [integerPowers, -random.odd(256)], ...manyTerms(3)], modp1536.p),
  'multiPow, buckets': () => multiPow(manyTerms(800), modp1536.p, { variableTime: true }),
  'no inverse, in a product': failing('NO_INVERSE', () => multiPow([...manyTerms(70), [0n, -1n]], modp1536.p)),
  modInverse: () => modInverse(random.bits(1024), modp1536.p),
  isProbablePrime: () => [2n ** 521n - 1n, random.odd(521)].map((n) => isProbablePrime(n)),
  'a table': () => powers.pow(random.bits(256)),
  'a table with buckets': () => splitPowers.pow(random.bits(256)),
  powManyBytes: () => powers.powManyBytes(listOf(() => random.bits(256))),
  'powManyBytes, with buckets': () => splitPowers.powManyBytes(listOf(() => random.bits(256))),
  'RSA key generation': () => generateKey({ type: 'rsa', bits: 2048 }),
  'raw RSA': () => rsaPrivate(rsaKey, random.bytes(255)),
  OAEP: () => decrypt(rsaKey, encrypt(rsaKey, random.bytes(32))),
  'no inverse': failing('NO_INVERSE', () => modInverse(3n * random.bits(500), 3n * random.odd(500))),
  'no inverse, in a power': failing('NO_INVERSE', () => modPow(3n * random.bits(500), -5, 3n * random.odd(500))),
  'an exponent too large': failing('OUT_OF_RANGE', () => powers.pow(random.odd(257))),
  'a bad ciphertext': failing('DECRYPTION_FAILED', () => decrypt(rsaKey, Uint8Array.of(0, ...random.bytes(255)))),
  'raw RSA above the modulus': failing('OUT_OF_RANGE', () => rsaPrivate(rsaKey, new Uint8Array(256).fill(255))),
};
const secretResidues = () => modulo((3n * random.odd(400)) << 100n);
const RESIDUE_CALLS = {
  'sums and comparison': (residues, a, b) => residues.equal(residues.add(a, b), residues.subtract(a, b)),
  conversion: (residues, a) => residues.toBigInt(residues.reduce(a)),
  products: (residues, a, b) => residues.product([residues.multiply(a, b), a, -b, a * b, a * a * b]),
  'a power and an inverse': (residues, a) => residues.invert(residues.pow(-1, a)),
  random: (residues) => residues.random(),
  divideExact: (residues, a, b) => residues.divideExact(a * b, b),
};
const FAILING_RESIDUE_CALLS = {
  NO_INVERSE: (residues, a) => residues.invert(3n * a),
  OUT_OF_RANGE: (residues, a, b) => residues.divideExact(a * b + 1n, b),
  INVALID_ARGUMENT: (residues, a, b) => residues.product([a, b, 'text']),
};
const withResidues = (use) => () => use(secretResidues(), random.odd(500), random.odd(500));
for (const [name, use] of Object.entries(RESIDUE_CALLS)) calls[`modulo: ${name}`] = withResidues(use);
for (const [code, use] of Object.entries(FAILING_RESIDUE_CALLS)) {
  calls[`modulo: ${code}`] = failing(code, withResidues(use));
}
for (const curve of ['P-256', 'P-384', 'P-521', 'secp256k1', 'Ed25519']) {
  const points = fixedPoint({ curve, budget: '32 KiB' });
  calls[`fixedPoint, ${curve}`] = () => points.multiply(random.bits(250));
  calls[`multiplyManyBytes, ${curve}`] = () => points.multiplyManyBytes(listOf(() => random.bits(250)));
  const onInteger = fixedPoint({ curve, budget: '32 KiB', kernel: 'integer' });
  const sumOf = (...bases) =>
    multiMultiplyBytes(
      bases.map((base) => [base, random.bits(250)]),
      { curve },
    );
  const point = points.multiply(7n);
  calls[`ECDH, ${curve}`] = () => sumOf(point);
  calls[`multiMultiply, ${curve}`] = () => sumOf(points, onInteger, point, point);
}
for (const [name, { newKey }] of Object.entries(SCHEMES)) {
  calls[`${name}: import and sign`] = () => createSigner(newKey(), { budget: '32 KiB' }).sign(random.bytes(8));
  const signer = createSigner(newKey(), { budget: '64 KiB', batch: 17 });
  calls[`${name}: signMany`] = () => signer.signMany(listOf(() => random.bytes(8)));
}
// These earn the generator's table, so that it is in wasm memory before any later import.
for (const name of ['P-256', 'secp256k1', 'Ed25519']) {
  calls[`${name}: import, by an earned table`] = () => listOf(() => importKey(SCHEMES[name].newKey()));
}
const koblitzSigner = (options) => createSigner(SCHEMES.secp256k1.newKey(), options);
calls['BIP-340: import and sign'] = () => koblitzSigner({ scheme: 'bip340', budget: '32 KiB' }).sign(random.bytes(8));
calls['BIP-340: signMany'] = () =>
  koblitzSigner({ scheme: 'bip340', budget: '32 KiB' }).signMany(listOf(() => random.bytes(8)));
calls['secp256k1: signManyDigests, deterministically'] = () =>
  koblitzSigner({ deterministic: true, budget: '32 KiB' }).signManyDigests(listOf(() => random.bytes(32)));
calls['BIP-340: a message too long to copy'] = () =>
  koblitzSigner({ scheme: 'bip340', budget: '32 KiB' }).sign(new Uint8Array(MiB + 1));
calls['secp256k1: sign deterministically, and recover the key'] = () => {
  const digest = random.bytes(32);
  const signer = koblitzSigner({ dsaEncoding: 'recoverable', deterministic: true, budget: '32 KiB' });
  const key = recoverPublicKey(digest, signer.signDigest(digest), { curve: 'secp256k1' });
  assert.deepEqual(exportKey(key, 'raw'), exportKey(signer.publicKey, 'raw'));
};
for (const [name, secret] of Object.entries({ DSA: 'x', 'P-256': 'd', secp256k1: 'd', RSA: 'd' })) {
  calls[`${name}: halves that do not match`] = failing('INVALID_KEY', () => {
    const numbers = exportKey(importKey(SCHEMES[name].newKey()), 'numbers');
    importKey({ ...numbers, [secret]: numbers[secret] ^ 2n });
  });
}

for (const [name, call] of Object.entries(calls)) assert.equal(await residueOf(call), undefined, name);
console.log(
  `${Object.keys(calls).length} kinds of call, failing ones included, leave nothing in ${instances.length} instances`,
);

// The control: with the library's wiping turned off, the same search must find something.
Uint8Array.prototype.fill = function () {
  return this;
};
assert.ok(await residueOf(calls.modInverse), 'the search misses a secret that was left on purpose');
