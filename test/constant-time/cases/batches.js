/** A secret here is a whole list. Its length is public, but not what its items have in common, nor which of them is extreme. */
import assert from 'node:assert/strict';
import { schnorr } from '@noble/curves/secp256k1.js';
import { rfc5114_1024_160 } from 'splitpow/groups';
import { Flag, INSTRUCTION_WORDS } from '../../../src/methods/program.js';
import {
  CURVE_NAMES,
  doublingScalar,
  orderOf,
  PEERS,
  peerMultiple,
  sizeOf,
  WEIERSTRASS_NAMES,
} from '../../curves/support.js';
import { wrappingSource, wrappingWasm } from '../../support/defects.js';
import { fromBytes, referencePow, seeded, toBytes } from '../../support/reference.js';
import { copiedIn } from '../engine.js';
import { withBip340Nonce, withNonce } from '../randomness.js';
import { asBytes, edgeNonces, edgeNumbers, edgeScalars, mapSecrets } from '../secrets.js';
import { isDsaSignature } from './dsa.js';

/** The shortest batch that leaves an item over when they are paired. */
const COUNT = 7;
const random = seeded('batches');
const listOf = (count, item) => Array.from({ length: count }, (_, i) => item(i));
const MESSAGES = listOf(COUNT, (i) => Uint8Array.of(i));
const radix = (value, signed) => ({ name: 'radix', radix: value, signed });
const moduleOf = (curve) => curve.toLowerCase().replace('-', '');

function edgeLists(bits, count, extremes = Object.values(edgeNumbers(bits))) {
  return {
    random: listOf(count, () => random.bits(bits)),
    extremes: listOf(count, (i) => extremes[i % extremes.length]),
    zeros: listOf(count, () => 0n),
  };
}

/** Gives a call that uses a table several times. With three uses it is streamed, moved into wasm memory, and resident. */
function using(uses, call) {
  return () =>
    listOf(uses, () => {
      const before = copiedIn;
      return { results: call(), copied: copiedIn - before };
    });
}

function verifyUses(uses, expected) {
  for (const { results } of uses) assert.deepEqual(results, expected);
  if (uses.length > 1) assert.ok(uses.at(-1).copied < uses[0].copied, 'the table never became resident');
}

function powersCase(name, { modulus = 2n ** 127n - 1n, exponentBits = 40, count = COUNT, uses = 3, ...options }) {
  const base = random.odd(100);
  return {
    name: `powManyBytes, ${name}`,
    secrets: edgeLists(exponentBits, count),
    prepare(load, ks) {
      const table = load('splitpow').fixedBase({ base, modulus, exponentBits, ...options });
      return using(uses, () => table.powManyBytes(ks.map((k) => asBytes(k, exponentBits))).map(fromBytes));
    },
    verify: (results, ks) =>
      verifyUses(
        results,
        ks.map((k) => referencePow(base, k, modulus)),
      ),
  };
}

function multiplesCase(curve, method, uses = 1) {
  const [order, size] = [orderOf(curve), sizeOf(curve)];
  // In radix 32 the first two double in the last row, and the next two cancel there.
  const doubling = doublingScalar(curve, 5);
  const extremes = [doubling, order - doubling, 0n, order, 1n, order - 1n, 256n ** BigInt(size) - 1n];
  const encode = (point) => (point.is0() && curve !== 'Ed25519' ? Uint8Array.of(0) : point.toBytes(false));
  return {
    name: `${curve} multiplyManyBytes, ${Object.values(method).join(' ')}`,
    module: moduleOf(curve),
    secrets: edgeLists(8 * size, COUNT, extremes),
    prepare(load, ks) {
      const table = load('splitpow/curves').fixedPoint({ curve, method });
      return using(uses, () => table.multiplyManyBytes(ks.map((k) => toBytes(k, size))));
    },
    verify: (results, ks) =>
      verifyUses(
        results,
        ks.map((k) => encode(peerMultiple(curve, k))),
      ),
  };
}

const TABLE = { budget: '128 KiB', batch: 16 };
const P1363 = { dsaEncoding: 'ieee-p1363' };
const firstHalf = (signature) => fromBytes(signature.subarray(0, signature.length / 2));

/** `around` may choose the nonces. `isRight` judges one signature. */
function signingCase(name, { curve, secrets, keyOf, options, around = (_, sign) => sign(), isRight }) {
  return {
    name,
    module: curve && moduleOf(curve),
    secrets,
    prepare(load, secret) {
      const signer = load('splitpow/sign').createSigner(keyOf(secret), { ...TABLE, ...options });
      return () => around(secret, () => signer.signMany(MESSAGES));
    },
    verify(signatures, secret) {
      assert.equal(signatures.length, COUNT);
      for (const i of [0, COUNT - 1]) assert.ok(isRight(signatures[i], MESSAGES[i], secret));
    },
  };
}

/** Each secret is a key, and a nonce that is forced on every item. The nonce of the first is left to differ. */
function keysAndNonces(order) {
  const [keys, nonces] = [edgeScalars(order), edgeNonces(order)];
  return {
    random: { d: keys.random },
    'one and one': { d: 1n, nonce: nonces.one },
    'order - 1 and a short nonce': { d: order - 1n, nonce: nonces.short },
  };
}

const withEdgeNonce = ({ nonce }, sign) => (nonce ? withNonce(nonce.bytes, sign) : sign());

function ecdsaCase(curve, name, options) {
  const order = orderOf(curve);
  const secrets = keysAndNonces(order);
  return signingCase(`${curve} signMany, ${name}`, {
    curve,
    secrets: options.deterministic ? mapSecrets(secrets, ({ d }) => ({ d })) : secrets,
    keyOf: ({ d }) => ({ type: 'ec', curve, d }),
    options: { ...P1363, ...options },
    around: withEdgeNonce,
    isRight: (pair, message, { d, nonce }) =>
      PEERS[curve].verify(pair, message, peerMultiple(curve, d).toBytes(), { lowS: options.lowS }) &&
      (!nonce || firstHalf(pair) === peerMultiple(curve, nonce.k).x % order),
  });
}

const bip340Case = signingCase('secp256k1 signMany, BIP-340', {
  curve: 'secp256k1',
  secrets: keysAndNonces(orderOf('secp256k1')),
  keyOf: ({ d }) => ({ type: 'ec', curve: 'secp256k1', d }),
  options: { scheme: 'bip340' },
  around: ({ nonce }, sign) => (nonce ? withBip340Nonce(toBytes(nonce.k, 32), sign) : sign()),
  isRight: (signature, message, { d, nonce }) =>
    schnorr.verify(signature, message, schnorr.getPublicKey(toBytes(d, 32))) &&
    (!nonce || firstHalf(signature) === peerMultiple('secp256k1', nonce.k).x),
});

const ed25519Case = signingCase('Ed25519 signMany', {
  curve: 'Ed25519',
  secrets: { first: random.bytes(32), second: random.bytes(32), third: random.bytes(32) },
  keyOf: (seed) => ({ type: 'ed25519', seed }),
  isRight: (signature, message, seed) => Buffer.from(signature).equals(PEERS.Ed25519.sign(message, seed)),
});

const { p, g, order: q } = rfc5114_1024_160;
const dsaCase = signingCase('DSA signMany, 1024/160', {
  secrets: keysAndNonces(q),
  keyOf: ({ d }) => ({ type: 'dsa', p, q, g, x: asBytes(d, 160) }),
  options: P1363,
  around: withEdgeNonce,
  isRight: (pair, message, { d, nonce }) =>
    isDsaSignature(rfc5114_1024_160, referencePow(g, d, p), message, pair) &&
    (!nonce || firstHalf(pair) === referencePow(g, nonce.k, p) % q),
});

/** A batch fetches each item's entry by its address, as it would for a public exponent. Single calls still scan. */
const fetchingByAddress = wrappingWasm('program_stage', (stage, { memory }) => (...operands) => {
  const [, code, length] = operands;
  const items = operands[10];
  const words = new Uint32Array(memory.buffer, code, INSTRUCTION_WORDS * length);
  const toggle = () => {
    if (items > 1) for (let at = 0; at < words.length; at += INSTRUCTION_WORDS) words[at] ^= Flag.Public;
  };
  toggle();
  const next = stage(...operands);
  toggle();
  return next;
});

/** Equal items of a batch are worked out once, which shows that they are equal. */
const sharingEqualItems = wrappingSource('powersFrom', (powersFrom) => (table, ks) => {
  const names = ks.map(String);
  const distinct = [...new Set(names)];
  const powers = powersFrom(
    table,
    distinct.map((name) => ks[names.indexOf(name)]),
  );
  return names.map((name) => powers[distinct.indexOf(name)]);
});

const control = (what, subject, leaks, defect) => ({ ...subject, name: `control: ${what}`, leaks, defect });
const plainPowers = powersCase('radix 16', { method: radix(16) });

export default [
  plainPowers,
  powersCase('two passes, signed radix 27', { method: radix(27, true), count: 17 }),
  powersCase('a comb', { method: { name: 'comb', teeth: 5, blocks: 2 } }),
  powersCase('regular-rns-split', { method: { name: 'regular-rns-split', m0: 11, m1: 8 }, uses: 1 }),
  powersCase('prime-split', { method: { name: 'prime-split', radix: 97, bound: 7 }, uses: 1 }),
  powersCase('an even modulus', { modulus: random.odd(90) << 70n, method: radix(16) }),
  powersCase('a row longer than the scratch', { modulus: random.odd(1024), exponentBits: 16, method: radix(1100) }),
  powersCase('in parts', { modulus: random.odd(64), exponentBits: 900, method: radix(2), count: 17, uses: 1 }),
  dsaCase,
  ...CURVE_NAMES.map((curve) => multiplesCase(curve, radix(32, true), /^(P-256|Ed25519)$/.test(curve) ? 3 : 1)),
  multiplesCase('P-256', { name: 'comb', teeth: 5, blocks: 8 }),
  ...WEIERSTRASS_NAMES.map((curve) => ecdsaCase(curve, 'edge keys and nonces, and lowS', { lowS: true })),
  ecdsaCase('P-256', 'deterministic', { deterministic: true, lowS: false }),
  bip340Case,
  ed25519Case,
  control('a batch of powers that fetches by address', plainPowers, 'in wasm', fetchingByAddress),
  control('a batch of signatures that fetches by address', ed25519Case, 'in wasm', fetchingByAddress),
  control('a batch that works out equal items once', plainPowers, true, sharingEqualItems),
];
