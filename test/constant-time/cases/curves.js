import assert from 'node:assert/strict';
import {
  CURVE_NAMES,
  orderOf,
  PEERS,
  peerMultiple,
  peerPublicKey,
  sizeOf,
  WEIERSTRASS_NAMES,
} from '../../curves/support.js';
import { fromBytes, seeded, toBytes } from '../../support/reference.js';
import { withNonce } from '../randomness.js';
import { edgeNonces, edgeScalars, mapSecrets, oneOfEachClass, parityOf } from '../secrets.js';

const MESSAGE = Uint8Array.of(1, 2, 3);

/** Names the case after its curve, and points it at that curve's module. */
const on = (curve, name, subject) => ({
  name: `${curve} ${name}`,
  module: curve.toLowerCase().replace('-', ''),
  ...subject,
});

/** Scalars for a table, which also takes 0, whose multiple is the identity, and numbers above the order. */
function tableScalars(curve) {
  const order = orderOf(curve);
  const { random, one, short } = edgeScalars(order);
  // The recoders and the point formulas are one source, so the larger curves, which trace slowly, get fewer.
  if (sizeOf(curve) > 32) return { random, 'other parity': random + 1n, zero: 0n };
  const allOnes = 256n ** BigInt(sizeOf(curve)) - 1n;
  return { random, 'other parity': random + 1n, zero: 0n, one, short, 'order - 2': order - 2n, 'all ones': allOnes };
}

function tableCase(curve, method, { uses = 1, variableTime } = {}) {
  const name = `${variableTime ? 'control: a variable-time' : 'fixedPoint'} ${Object.values(method).join(' ')}`;
  return on(curve, name, {
    secrets: tableScalars(curve),
    leaks: variableTime,
    prepare(load, k) {
      const table = load('splitpow/curves').fixedPoint({ curve, method, variableTime });
      return () => Array.from({ length: uses }, () => table.multiply(toBytes(k, sizeOf(curve))));
    },
    verify(points, k) {
      for (const point of points) assert.deepEqual(point ?? { x: 0n, y: 0n }, peerMultiple(curve, k).toAffine());
    },
  });
}

const ecdsaSigner = (load, curve, d, options) =>
  load('splitpow/sign').createSigner({ type: 'ec', curve, d }, { dsaEncoding: 'ieee-p1363', ...options });

/** With `importing`, the derivation of the public key is traced too. */
function ecdsaCase(curve, name, { importing, ...options }) {
  const { random, one, 'order - 1': last } = edgeScalars(orderOf(curve));
  return on(curve, `ECDSA, ${name}`, {
    secrets: { random, one, 'order - 1': last },
    prepare(load, d) {
      const ready = !importing && ecdsaSigner(load, curve, d, options);
      return () => (ready || ecdsaSigner(load, curve, d, options)).sign(MESSAGE);
    },
    verify: (pair, d) =>
      assert.ok(PEERS[curve].verify(pair, MESSAGE, peerMultiple(curve, d).toBytes(), { lowS: false })),
  });
}

function nonceCase(curve) {
  const order = orderOf(curve);
  return on(curve, 'ECDSA, edge nonces and lowS', {
    secrets: edgeNonces(order),
    prepare(load, { bytes }) {
      const signer = ecdsaSigner(load, curve, order / 3n, { budget: '64 KiB', lowS: true });
      return () => withNonce(bytes, () => signer.sign(MESSAGE));
    },
    verify: (pair, { k }) =>
      assert.equal(fromBytes(pair.subarray(0, pair.length / 2)), peerMultiple(curve, k).x % order),
  });
}

/** The recovery byte holds the parity of R's y, and follows an s that is flipped. Neither may show on the way. */
function recoverableCase(curve, options) {
  const [order, size] = [orderOf(curve), sizeOf(curve)];
  const { Fn } = PEERS[curve].Point;
  const random = seeded(`recoverable on ${curve}`);
  const [d, digest] = [order / 3n, random.bytes(32)];
  function draw() {
    const k = 1n + random.below(order - 1n);
    const point = peerMultiple(curve, k);
    return { k, point, s: Fn.div(Fn.create(fromBytes(digest) + d * point.x), k) };
  }
  const isHigh = (s) => s > order / 2n;
  const allOptions = { dsaEncoding: 'recoverable', hash: 'sha256', budget: '64 KiB', ...options };
  const flips = options.lowS ?? curve === 'secp256k1';
  return on(curve, `ECDSA, recoverable, ${options.lowS === undefined ? 'the default s' : `lowS ${options.lowS}`}`, {
    secrets: oneOfEachClass(4, draw, ({ point, s }) => `${parityOf(point)} y, ${isHigh(s) ? 'high' : 'low'} s`),
    prepare(load, { k }) {
      const signer = ecdsaSigner(load, curve, d, allOptions);
      return () => withNonce(toBytes(k, size + 8), () => signer.signDigest(digest));
    },
    verify(signature, { point, s }) {
      const [{ x, y }, finalS] = flips && isHigh(s) ? [point.negate(), order - s] : [point, s];
      assert.deepEqual([...signature], [...toBytes(x, size), ...toBytes(finalS, size), Number(y % 2n)]);
    },
  });
}

function ed25519Case(name, { importing, message = MESSAGE, ...options }) {
  const random = seeded('Ed25519 seeds');
  return on('Ed25519', name, {
    secrets: mapSecrets({ first: 0, second: 0, third: 0, fourth: 0, fifth: 0 }, () => random.bytes(32)),
    prepare(load, seed) {
      const signer = () => load('splitpow/sign').createSigner({ type: 'ed25519', seed }, options);
      const ready = !importing && signer();
      return () => (ready || signer()).sign(message);
    },
    verify: (signature, seed) => assert.deepEqual(signature, PEERS.Ed25519.sign(message, seed)),
  });
}

/**
 * Imports a key once other imports have earned the generator's table. A key that does not state its public point has that
 * checked by a second multiple.
 */
function earnedImportCase(curve, { stated }) {
  const [size, isEdwards] = [sizeOf(curve), curve === 'Ed25519'];
  const keyOf = (secret) => (isEdwards ? { type: 'ed25519', seed: secret } : { type: 'ec', curve, d: secret });
  const { random, one, 'order - 1': last } = edgeScalars(orderOf(curve));
  return on(curve, `import by an earned table, ${stated ? 'with' : 'without'} the public point`, {
    secrets: mapSecrets({ random, one, 'order - 1': last }, (k) => toBytes(k, size)),
    prepare(load, secret) {
      const { importKey, exportKey } = load('splitpow/sign');
      for (let i = 0; i < 16; i++) importKey(keyOf(toBytes(2n, size)));
      const key = { ...keyOf(secret), publicKey: stated ? peerPublicKey(curve, secret) : undefined };
      return () => exportKey(importKey(key).publicKey, 'raw');
    },
    verify: (point, secret) => assert.deepEqual(point, peerPublicKey(curve, secret)),
  });
}

/** verifyMany derives the public half of a private key. The signature is malformed, so that no public work follows. */
function strangersCase(curve, keyOf) {
  const random = seeded('private keys in a list');
  return on(curve, 'verifyMany under a private key', {
    secrets: { random: random.bytes(32), another: random.bytes(32), one: toBytes(1n, 32) },
    prepare: (load, secret) => () => load('splitpow/sign').verifyMany([[keyOf(secret), MESSAGE, new Uint8Array()]]),
    verify: (verdicts) => assert.deepEqual(verdicts, [false]),
  });
}

/** Between them they reach every recoder. */
const METHODS = [
  { name: 'radix', radix: 16 },
  { name: 'radix', radix: 8, signed: false },
  { name: 'comb', teeth: 5, blocks: 4 },
  { name: 'radix', radix: 13 },
  { name: 'regular-rns-split', m0: 5, m1: 4 },
  { name: 'prime-split', radix: 29, bound: 4 },
];

export default [
  // A table is streamed on its first use, copied into wasm memory on its second, and resident on its third.
  tableCase('P-256', { name: 'radix', radix: 128 }, { uses: 3 }),
  tableCase('secp256k1', { name: 'radix', radix: 128 }, { uses: 3 }),
  tableCase('Ed25519', { name: 'radix', radix: 64 }, { uses: 3 }),
  tableCase('P-256', { name: 'radix', radix: 16 }, { variableTime: true }),
  ...CURVE_NAMES.flatMap((curve) => METHODS.map((method) => tableCase(curve, method))),
  ...WEIERSTRASS_NAMES.flatMap((curve) => [
    nonceCase(curve),
    ecdsaCase(curve, 'from import to signature', { importing: true }),
    ecdsaCase(curve, 'deterministic', { deterministic: true, budget: '1 MiB' }),
    recoverableCase(curve, {}),
  ]),
  // Each is the opposite of its curve's default.
  recoverableCase('secp256k1', { lowS: false }),
  recoverableCase('P-256', { lowS: true }),
  ed25519Case('from import to signature', { importing: true }),
  ed25519Case('signing with a table', { budget: '1 MiB' }),
  ed25519Case('a message too long to copy', { message: new Uint8Array(2 ** 20 + 1) }),
  earnedImportCase('P-256', { stated: true }),
  earnedImportCase('P-256', { stated: false }),
  earnedImportCase('Ed25519', { stated: false }),
  strangersCase('secp256k1', (d) => ({ type: 'ec', curve: 'secp256k1', d })),
  strangersCase('Ed25519', (seed) => ({ type: 'ed25519', seed })),
];
