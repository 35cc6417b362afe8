/**
 * What the tests of verifying under strangers' keys share. An item is [key, message or digest, signature]. The signatures here
 * are made in bigint, from the points of @noble/curves, so that a test can choose its keys and nonces.
 */
import { schnorr } from '@noble/curves/secp256k1.js';
import { sha1 } from '@noble/hashes/legacy.js';
import { sha224, sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { expect, vi } from 'vitest';
import { createVerifier, exportKey, recoverPublicKey } from '../../src/entries/sign.js';
import { CurveGroup } from '../../src/kernel/curve-group.js';
import { Table } from '../../src/kernel/table.js';
import { SplitpowError } from '../../src/support/errors.js';
import { kernels } from '../support/kernels.js';
import { fromBytes, mod, seeded, toBytes } from '../support/reference.js';
import { bytesToHex } from '../support/vectors.js';
import { orderOf, PEERS, peerMultiple, sizeOf, WEIERSTRASS_NAMES } from './support.js';

const HASHES = { sha1, sha224, sha256, sha384, sha512 };

/** A secret d, with its point d G. It serves as a key or as a nonce. */
export const pairOf = (curve, d) => ({ d: mod(d, orderOf(curve)), point: peerMultiple(curve, d) });
const negativeOf = (curve, { d, point }) => ({ d: orderOf(curve) - d, point: point.negate() });

/** @noble/curves throws for some of what it refuses. */
function unlessThrown(call, otherwise) {
  try {
    return call();
  } catch {
    return otherwise;
  }
}

/** @noble/curves puts the recovery byte first. */
const byteFirst = (signature) => Uint8Array.of(...signature.slice(-1), ...signature.slice(0, -1));

function ecdsaOn(curve) {
  const { Point, Signature, verify } = PEERS[curve];
  const [{ Fn }, order, size] = [Point, orderOf(curve), sizeOf(curve)];
  const digestOf = (message, { hash = { 32: 'sha256', 48: 'sha384', 66: 'sha512' }[size] } = {}) =>
    HASHES[hash](message);

  function encode(r, s, recovery, { dsaEncoding = 'der' }) {
    if (dsaEncoding === 'der') return new Signature(r, s).toBytes('der');
    return Uint8Array.of(
      ...toBytes(r, size),
      ...toBytes(s, size),
      ...(dsaEncoding === 'recoverable' ? [recovery] : []),
    );
  }

  const peerRecovered = (digest, signature) =>
    unlessThrown(
      () => Signature.fromBytes(byteFirst(signature), 'recovered').recoverPublicKey(digest).toHex(true),
      null,
    );

  function peerVerifyDigest(publicKey, digest, signature, { dsaEncoding = 'der', lowS = false }) {
    const format = { der: 'der', 'ieee-p1363': 'compact', recoverable: 'recovered' }[dsaEncoding];
    const given = format === 'recovered' ? byteFirst(signature) : signature;
    return unlessThrown(() => verify(given, digest, publicKey, { format, lowS, prehash: false }), false);
  }

  return {
    name: `ECDSA on ${curve}`,
    curve,
    options: {},
    keyOf: (publicKey) => ({ type: 'ec', curve, publicKey }),
    bytesOf: (point) => point.toBytes(true),
    digestOf,
    encode,
    sign({ d }, { d: k, point }, message, options) {
      const digest = digestOf(message, options);
      const { x, y } = point.toAffine();
      const s = Fn.div(Fn.create(fromBytes(digest.subarray(0, size)) + x * d), k);
      const isNegated = options.lowS && s > order / 2n;
      return encode(x, isNegated ? order - s : s, Number(y % 2n) ^ isNegated, options);
    },
    peerRecovered,
    peerVerifyDigest,
    peerVerify: (publicKey, message, signature, options) =>
      peerVerifyDigest(publicKey, digestOf(message, options), signature, options),
  };
}

export const ECDSA = Object.fromEntries(WEIERSTRASS_NAMES.map((curve) => [curve, ecdsaOn(curve)]));

export const BIP340 = {
  name: 'BIP-340',
  curve: 'secp256k1',
  options: { scheme: 'bip340' },
  keyOf: ECDSA.secp256k1.keyOf,
  bytesOf: (point) => toBytes(point.x, 32),
  /** Of a pair and its negative, the one whose y is even. */
  even: (pair) => (pair.point.y % 2n ? negativeOf('secp256k1', pair) : pair),
  challenge: (r, point, message) =>
    fromBytes(schnorr.utils.taggedHash('BIP0340/challenge', r, BIP340.bytesOf(point), message)),
  /** The signature with these bytes as its r, and the s that makes s G - e P equal k G. */
  signAs(r, k, key, message) {
    const s = mod(k + BIP340.challenge(r, key.point, message) * BIP340.even(key).d, orderOf('secp256k1'));
    return Uint8Array.of(...r, ...toBytes(s, 32));
  },
  sign: (key, nonce, message) => BIP340.signAs(BIP340.bytesOf(nonce.point), BIP340.even(nonce).d, key, message),
  peerVerify: (publicKey, message, signature) =>
    unlessThrown(() => schnorr.verify(signature, message, publicKey), false),
};

export const ED25519 = {
  name: 'Ed25519',
  curve: 'Ed25519',
  options: {},
  keyOf: (publicKey) => ({ type: 'ed25519', publicKey }),
  bytesOf: (point) => point.toBytes(),
  challenge: (commitment, publicKey, message) =>
    fromBytes(sha512(Uint8Array.of(...commitment, ...publicKey, ...message)).reverse()) % orderOf('Ed25519'),
  /** The signature with these bytes as its R, and S = k + h d, where h is hashed from them and from those of the key. */
  signAs(commitment, k, { d, publicKey }, message) {
    const s = mod(k + ED25519.challenge(commitment, publicKey, message) * d, orderOf('Ed25519'));
    return Uint8Array.of(...commitment, ...toBytes(s, 32).reverse());
  },
  sign: ({ d, point }, nonce, message) =>
    ED25519.signAs(nonce.point.toBytes(), nonce.d, { d, publicKey: point.toBytes() }, message),
  peerVerify: (publicKey, message, signature) =>
    unlessThrown(() => PEERS.Ed25519.verify(signature, message, publicKey, { zip215: false }), false),
};

export const SCHEMES = [...Object.values(ECDSA), BIP340, ED25519];

const [random, lastPairs] = [seeded("strangers' keys"), new Map()];

/** Gives a pair that no call has given before. Their secrets go up in equal steps, so the peer needs only an addition for each. */
export function freshPair(curve) {
  const draw = () => pairOf(curve, random.below(orderOf(curve)));
  const { last, step } = lastPairs.get(curve) ?? { last: draw(), step: draw() };
  const point = PEERS[curve].Point.fromAffine(last.point.add(step.point).toAffine());
  const pair = { d: (last.d + step.d) % orderOf(curve), point };
  lastPairs.set(curve, { last: pair, step });
  return pair;
}

/** A valid item under a raw key. By default its key is new, and so has no table. */
export function goodItem(scheme, options = {}, key = freshPair(scheme.curve), nonce = freshPair(scheme.curve)) {
  const message = toBytes(BigInt.asUintN(256, nonce.d * 3n), 32);
  return [scheme.keyOf(scheme.bytesOf(key.point)), message, scheme.sign(key, nonce, message, options)];
}

export const goodItems = (scheme, count, options, key) =>
  Array.from({ length: count }, () => goodItem(scheme, options, key));

export const digested = (scheme, items, options) =>
  items.map(([key, message, signature]) => [key, scheme.digestOf(message, options), signature]);

/** The verdict of a single call with no table. An item is false if that call refuses its key, or its digest's length. */
export function singleVerdict([key, data, signature], options, method = 'verify') {
  try {
    return createVerifier(key, { ...options, budget: 0 })[method](data, signature);
  } catch (error) {
    if (error instanceof SplitpowError && error.code !== 'FAULT_DETECTED') return false;
    throw error;
  }
}

export const hexOfKey = (key) => key && bytesToHex(exportKey(key, 'raw-compressed'));

/** What a single call recovers, in hex. It is null if that call refuses the signature's length or its recovery byte. */
export function singleRecovered([digest, signature], options) {
  if (signature.length !== 2 * sizeOf(options.curve) + 1 || signature.at(-1) > 3) return null;
  return hexOfKey(recoverPublicKey(digest, signature, options));
}

/**
 * Runs a call, and tells how its signatures were judged:
 * - `bare` counts those with no table at all, which take a chain for both points;
 * - `climbed` counts those with the generator's table alone, which take ladders if there are enough, and else a chain;
 * - `tabled` counts those with the key's table too;
 * - `combinations` has the scalars of each combination.
 */
export function watching(call) {
  const seen = { bare: 0, climbed: 0, tabled: 0, combinations: [] };
  const watch = ({ prototype }, name, note) => {
    const original = prototype[name];
    return vi.spyOn(prototype, name).mockImplementation(function (...given) {
      note(this, ...given);
      return original.apply(this, given);
    });
  };
  const spies = [
    watch(CurveGroup, 'runOnTerms', ({ machine }, work, _room, _out, _points, ks) => {
      if (work === machine.wasm.points_sum_vartime) seen.bare++;
      else if (work === machine.wasm.points_add_multiples_vartime) seen.climbed += ks.length;
      else seen.combinations.push(ks.map((k) => machine.bigintOf(k)));
    }),
    watch(Table, 'publicProducts', (_table, _group, us) => {
      seen.tabled += us.length;
    }),
  ];
  try {
    return Object.assign(seen, { results: call() });
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

/** A generator or a key has earned a table after this many uses, on any curve. */
export const USES_FOR_TABLE = 64;

/**
 * Expects the verdict of each [item, verdict] from `verify`, on each kernel, when good items under other keys stand between them.
 * `goodOnes(count)` gives those. The call is repeated until the generator has its table, so that the list ends up on ladders.
 */
export function expectAmongGood(verify, cases, options, goodOnes) {
  expect(cases.length).toBeGreaterThan(0);
  const good = goodOnes(7).map((item) => [item, true]);
  // A good item comes before every second case, so that the cases fall in both lanes.
  const list = [...cases.flatMap((one, i) => (i % 2 || !good.length ? [one] : [good.pop(), one])), ...good];
  const [items, verdicts] = [list.map(([item]) => item), list.map(([, verdict]) => verdict)];
  for (const kernel of kernels) {
    for (let calls = 1, seen; !seen?.climbed; calls++) {
      expect(calls).toBeLessThan(USES_FOR_TABLE);
      seen = watching(() => verify(items, { ...options, kernel }));
      expect(seen.results).toEqual(verdicts);
    }
  }
}
