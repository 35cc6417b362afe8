/** Batches against node:crypto. test/curves/batches.test.js has the curves' lengths, options and exceptions. */
import { constants, hash, sign, verify } from 'node:crypto';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { createSigner, createVerifier, exportKey, importKey } from '../../src/entries/sign.js';
import * as nonces from '../../src/schemes/nonces.js';
import { expectAtLengths, LENGTHS, partlySpoilt, queuedNonces } from '../support/batches.js';
import { kernels } from '../support/kernels.js';
import { fromBytes, mod, referenceInverse, referencePow, seeded, toBytes } from '../support/reference.js';
import { bytesToHex } from '../support/vectors.js';
import { KEYS } from './keys.js';

afterEach(() => vi.restoreAllMocks());

const random = seeded('batches of signatures');
const MESSAGES = Array.from({ length: 257 }, (_, i) => random.bytes(8 + (i % 70)));
const DIGESTS = MESSAGES.map((message) => hash('sha256', message, 'buffer'));

const PSS = { padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: 32 };
const P1363 = { dsaEncoding: 'ieee-p1363' };

describe.each([
  ...Object.keys(KEYS).map((name) => [name, name === 'Ed25519' ? {} : { hash: 'sha256' }, {}]),
  ['DSA', { hash: 'sha1', ...P1363 }, P1363],
  ['P-256', { hash: 'sha512', ...P1363 }, P1363],
  ['RSA', { hash: 'sha256', padding: 'pss', saltLength: 32 }, PSS],
])('%s with %j', (name, options, peerOptions) => {
  const [key, messages] = [KEYS[name], MESSAGES.slice(0, 17)];
  const peerKey = { key, ...peerOptions };
  const signatures = messages.map((message) => sign(options.hash, message, peerKey));
  const { pairs, verdicts } = partlySpoilt(messages, signatures);

  test.each(kernels)('signatures pass both ways, on %s', (kernel) => {
    const settings = { ...options, kernel, budget: '64 KiB', batch: 17 };
    const own = createSigner(key, settings).signMany(messages);
    expect(own.map((each, i) => verify(options.hash, messages[i], peerKey, each))).toEqual(messages.map(() => true));
    expectAtLengths([17, 17, 1, 0], createVerifier(key, settings).verifyMany, pairs, verdicts);
  });
});

describe.each([
  ['DSA', { deterministic: true }, LENGTHS, [undefined, '1 KiB', '40 KiB', '512 KiB']],
  ['RSA', {}, [0, 1, 7], [undefined]],
])('%s equals single calls', (name, own, lengths, budgets) => {
  const key = importKey(KEYS[name]);
  const [messages, digests] = [MESSAGES, DIGESTS].map((list) => list.slice(-lengths.at(-1)));
  const signatures = messages.map(createSigner(key, own).sign);
  const { pairs, verdicts } = partlySpoilt(messages, signatures);
  const withDigests = pairs.map(([, signature], i) => [digests[i], signature]);

  test.each(kernels.flatMap((kernel) => budgets.map((budget) => ({ kernel, budget, batch: 256 }))))('%j', (mode) => {
    const [signer, verifier] = [createSigner(key, { ...own, ...mode }), createVerifier(key, mode)];
    const tried = /^[14]/.test(mode.budget) ? [7, 17] : lengths;
    expectAtLengths(tried, signer.signMany, messages, signatures);
    expectAtLengths(tried, verifier.verifyMany, pairs, verdicts);
    expectAtLengths([7], signer.signManyDigests, digests, signatures);
    expectAtLengths([7], verifier.verifyManyDigests, withDigests, verdicts);
  });

  test('with no table', () => expectAtLengths([7], createVerifier(key, { budget: 0 }).verifyMany, pairs, verdicts));
});

describe.each(kernels)('DSA on %s', (kernel) => {
  const { p, q, g } = exportKey(importKey(KEYS.DSA), 'numbers');
  const options = { kernel, budget: '256 KiB', batch: 256, ...P1363 };
  const digests = DIGESTS.slice(0, 7);
  const zOf = (digest) => fromBytes(digest.subarray(0, 20));
  const rOf = (k) => referencePow(g, k, p) % q;
  const signatureBy = (x, digest, k) =>
    toBytes((rOf(k) << 160n) | (((zOf(digest) + x * rOf(k)) * referenceInverse(k, q)) % q), 40);
  const ks = digests.map(() => random.below(q));
  /** Under this key, the first digest and the first nonce have an s of 0. */
  const x = mod(-zOf(digests[0]) * referenceInverse(rOf(ks[0]), q), q);

  function signWith(queues) {
    const bytes = queues.map((queue, i) => [bytesToHex(digests[i]), queue.map((k) => toBytes(k, 28))]);
    vi.spyOn(nonces, 'hedgedNonces').mockReturnValueOnce(queuedNonces(new Map(bytes)));
    return createSigner({ type: 'dsa', p, q, g, x }, options).signManyDigests(digests).map(bytesToHex);
  }

  test('a nonce whose s is 0 gives way to the next, and its neighbours keep theirs', () => {
    const queues = ks.map((k, i) => (i ? [k] : [k, 77n]));
    expect(signWith(queues)).toEqual(queues.map((queue, i) => bytesToHex(signatureBy(x, digests[i], queue.at(-1)))));
  });

  test('a nonce of 0 gives way to the next, and its neighbours are signed rightly', () => {
    // It leaves the batch with no inverse, so a neighbour may be given its next nonce too.
    const queues = ks.map((k, i) => (i === 3 ? [q, 0n, k] : [k + 1n, k + 2n]));
    signWith(queues).forEach((signature, i) => {
      const fit = queues[i].filter((k) => k % q);
      expect(fit.map((k) => bytesToHex(signatureBy(x, digests[i], k)))).toContain(signature);
    });
  });

  test('a digest of 0 is verified among others', () => {
    const all = [...digests.slice(1), new Uint8Array(32)];
    const pairs = all.map((digest, i) => [digest, signatureBy(x, digest, ks[i])]);
    const verifier = createVerifier({ type: 'dsa', p, q, g, x }, options);
    expectAtLengths([7, 7, 7], verifier.verifyManyDigests, pairs, Array(7).fill(true));
  });
});
