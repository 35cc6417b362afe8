import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import * as groups from 'splitpow/groups';
import { fromBytes, referenceInverse, referencePow } from '../../support/reference.js';
import { withNonce } from '../randomness.js';
import { asBytes, edgeNonces, edgeScalars, mapSecrets } from '../secrets.js';

/** FIPS 186-4, section 4.7. */
export function isDsaSignature({ p, g, order: q }, y, message, signature) {
  const half = signature.length / 2;
  const [r, s] = [signature.subarray(0, half), signature.subarray(half)].map(fromBytes);
  const z = fromBytes(createHash('sha256').update(message).digest().subarray(0, half));
  const w = referenceInverse(s, q);
  return ((referencePow(g, (z * w) % q, p) * referencePow(y, (r * w) % q, p)) % p) % q === r;
}

const keyOf = ({ p, g, order: q }, x) => ({ type: 'dsa', p, q, g, x: asBytes(x, q.toString(2).length) });
const signerOf = (load, group, x, options) =>
  load('splitpow/sign').createSigner(keyOf(group, x), { dsaEncoding: 'ieee-p1363', ...options });

function edgeKeys({ p, g, order }) {
  return mapSecrets(edgeScalars(order), (x, i) => ({ x, y: referencePow(g, x, p), message: `message ${i}` }));
}

function signingCase(name, group, { count = 1, ...options } = {}) {
  return {
    name,
    secrets: edgeKeys(group),
    prepare(load, { x, message }) {
      const signer = signerOf(load, group, x, options);
      return () => Array.from({ length: count }, () => signer.sign(message));
    },
    verify(signatures, { y, message }) {
      for (const signature of signatures) assert.ok(isDsaSignature(group, y, message, signature));
    },
  };
}

function nonceCase(name, group, options) {
  const { p, g, order: q } = group;
  return {
    name,
    secrets: edgeNonces(q),
    prepare(load, { bytes }) {
      const signer = signerOf(load, group, q / 3n, options);
      return () => withNonce(bytes, () => signer.sign('message'));
    },
    verify: (pair, { k }) => assert.equal(fromBytes(pair.subarray(0, pair.length / 2)), referencePow(g, k, p) % q),
  };
}

function importCase(name, group) {
  return {
    name,
    secrets: edgeKeys(group),
    prepare(load, { x }) {
      const { importKey, exportKey } = load('splitpow/sign');
      // The group is public, and is checked once.
      importKey(keyOf(group, 2n));
      return () => exportKey(importKey(keyOf(group, x)), 'numbers').y;
    },
    verify: (derived, { y }) => assert.equal(derived, y),
  };
}

const { rfc5114_1024_160: small, rfc5114_2048_224: medium, rfc5114_2048_256: large } = groups;

export default [
  signingCase('2048/256, the first signature', large),
  signingCase('2048/256, a table streamed and then resident', large, { budget: '256 KiB', count: 3 }),
  signingCase('2048/224, a small budget', medium, { budget: '8 KiB' }),
  signingCase('1024/160, as use earns it a table', small, { count: 24 }),
  // A rejected nonce is public, and would differ. These keys and messages meet none.
  signingCase('1024/160, deterministic', small, { deterministic: true, budget: '64 KiB', count: 3 }),
  nonceCase('1024/160, edge nonces', small),
  nonceCase('2048/256, edge nonces and a table', large, { budget: '64 KiB' }),
  importCase('1024/160, the public key from the private', small),
];
