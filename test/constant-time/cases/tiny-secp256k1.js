/** Each function of splitpow/tiny-secp256k1 that takes a private key or a tweak. A result of null, and an error, are public. */
import assert from 'node:assert/strict';
import * as tiny from 'tiny-secp256k1';
import { orderOf } from '../../curves/support.js';
import { seeded, toBytes } from '../../support/reference.js';
import { edgeScalars, mapSecrets } from '../secrets.js';

const ORDER = orderOf('secp256k1');
const random = seeded('tiny-secp256k1 in constant time');
const bytes = (k) => toBytes(k, 32);
const [hash, entropy] = [random.bytes(32), random.bytes(32)];
const d = ORDER / 3n;
const point = tiny.pointFromScalar(bytes(d));
const x = point.slice(1);

const KEYS = edgeScalars(ORDER, 'keys');
/** A tweak of d doubles the point. */
const TWEAKS = { ...KEYS, zero: 0n, 'the key': d };

/** So many calls earn the generator's table, and move it into wasm memory. */
const CALLS_TO_EARN_THE_TABLE = 40;

function caseOf(name, secrets, argumentsOf, isWarm) {
  return {
    name: `${name}${isWarm ? ', with a table' : ''}`,
    module: 'secp256k1',
    secrets: mapSecrets(secrets, (secret) => argumentsOf(bytes(secret))),
    prepare(load, args) {
      const ecc = load('splitpow/tiny-secp256k1');
      ecc.__initializeContext();
      for (let i = 0; isWarm && i < CALLS_TO_EARN_THE_TABLE; i++) ecc.pointFromScalar(hash);
      return () => ecc[name](...args);
    },
    verify: (result, args) => assert.deepEqual(result, Reflect.get(tiny, name)(...args)),
  };
}

const coldAndWarm = (...given) => [caseOf(...given, false), caseOf(...given, true)];

export default [
  caseOf('isPrivate', KEYS, (k) => [k]),
  caseOf('privateNegate', KEYS, (k) => [k]),
  // Some of these sums pass the order, and some differences fall below 0.
  caseOf('privateAdd', KEYS, (k) => [k, bytes(d)]),
  caseOf('privateAdd', TWEAKS, (k) => [bytes(d), k]),
  caseOf('privateSub', { ...KEYS, zero: 0n }, (k) => [bytes(d), k]),
  caseOf('pointMultiply', KEYS, (k) => [point, k]),
  caseOf('xOnlyPointFromScalar', KEYS, (k) => [k], true),
  caseOf('xOnlyPointAddTweak', { ...KEYS, zero: 0n }, (k) => [x, k], true),
  ...coldAndWarm('pointFromScalar', KEYS, (k) => [k, false]),
  ...coldAndWarm('pointAddScalar', TWEAKS, (k) => [point, k]),
  ...coldAndWarm('sign', KEYS, (k) => [hash, k, entropy]),
  caseOf('signRecoverable', KEYS, (k) => [hash, k], true),
  ...coldAndWarm('signSchnorr', KEYS, (k) => [hash, k, entropy]),
];
