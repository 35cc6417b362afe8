/** Calls of signers, verifiers and splitpow/rsa, with node:crypto on the other side. */
import { constants, createHash, privateDecrypt, publicEncrypt, sign, verify } from 'node:crypto';
import { expect } from 'vitest';
import { fromBytes } from '../../support/reference.js';
import { load } from '../library.js';
import { BUDGETS, call, equals, FLAG, HASHES, KERNELS, newKey, nodeHash, vary } from './table.js';

const { decrypt, encrypt } = await load('splitpow/rsa');

const TEXT = 'message';
const message = new TextEncoder().encode(TEXT);
const rsa = newKey('rsa', { modulusLength: 1536 });
const ec = newKey('ec', { namedCurve: 'P-256' });
const dsa = newKey('dsa', { modulusLength: 1024, divisorLength: 160 });
const ed25519 = newKey('ed25519');

const COMMON = { budget: BUDGETS, kernel: KERNELS };
const DSA_OPTIONS = vary({}, { ...COMMON, hash: HASHES, dsaEncoding: ['der', 'ieee-p1363'] });
const SCHEMES = [
  [dsa, DSA_OPTIONS],
  [ec, [...DSA_OPTIONS, { lowS: false }]],
  [ed25519, vary({}, COMMON)],
  [rsa, vary({}, { ...COMMON, hash: HASHES, padding: ['pkcs1', 'pss'] })],
  [rsa, vary({ padding: 'pss' }, { saltLength: [20, 'digest', 'max', 'auto'] })],
];

const LONGEST_SALT = 1536 / 8 - 32 - 2;
const SALT_LENGTHS = { digest: 32, max: LONGEST_SALT, auto: LONGEST_SALT };

function schemeCalls(key, options) {
  const { dsaEncoding, padding, saltLength = 'digest' } = options;
  const pss = { padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: SALT_LENGTHS[saltLength] ?? saltLength };
  const nodeKey = { key, dsaEncoding, ...(padding === 'pss' && pss) };
  const hash = key === ed25519 ? null : nodeHash(options.hash);
  const digest = hash && createHash(hash).update(message).digest();
  return [
    call('createSigner', [key, options], (signer) => {
      const signatures = [signer.sign(message), signer.sign(TEXT), ...(digest ? [signer.signDigest(digest)] : [])];
      for (const signature of signatures) expect(verify(hash, message, nodeKey, signature)).toBe(true);
      signer.dispose();
    }),
    call('createVerifier', [key, options], (verifier) => {
      const signature = sign(hash, message, nodeKey);
      expect([message, TEXT, 'other'].map((signed) => verifier.verify(signed, signature))).toEqual([true, true, false]);
      if (digest) expect(verifier.verifyDigest(digest, signature)).toBe(true);
      verifier.dispose();
    }),
  ];
}

const LOW_S = { lowS: true, dsaEncoding: 'ieee-p1363' };
const HALF_ORDER = 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n / 2n;
const isLow = (signature) => fromBytes(signature.subarray(32)) <= HALF_ORDER;
const many = (make) => Array.from({ length: 32 }, make);

const flagCalls = [
  call('createSigner', [ec, LOW_S], (signer) => expect(many(() => signer.sign(message)).every(isLow)).toBe(true)),
  call('createVerifier', [ec, LOW_S], (verifier) => {
    const signatures = many(() => sign('sha256', message, { key: ec, dsaEncoding: 'ieee-p1363' }));
    for (const signature of signatures) expect(verifier.verify(message, signature)).toBe(isLow(signature));
  }),
  ...[dsa, ec].flatMap((key) =>
    FLAG.map((deterministic) =>
      call('createSigner', [key, { deterministic }], (signer) =>
        expect(new Set(many(() => signer.sign(message).join())).size).toBe(deterministic ? 1 : 32),
      ),
    ),
  ),
];

function oaepCalls(options) {
  const nodeKey = { key: rsa, oaepHash: nodeHash(options.hash), oaepLabel: options.label };
  return [
    call('encrypt', [rsa, message, options], (sealed) => expect(privateDecrypt(nodeKey, sealed).toString()).toBe(TEXT)),
    call('decrypt', [rsa, publicEncrypt(nodeKey, message), options], equals(message)),
  ];
}

/** node:crypto cannot give the mask a hash of its own, so the library is on both sides. */
function maskCalls(mgf1Hash) {
  const options = { hash: nodeHash(mgf1Hash) === 'sha1' ? 'sha256' : 'sha1', mgf1Hash };
  return [
    call('encrypt', [rsa, message, options], (sealed) => {
      expect(decrypt(rsa, sealed, options)).toEqual(message);
      expect(() => decrypt(rsa, sealed, { hash: options.hash })).toThrow();
    }),
    call('decrypt', [rsa, encrypt(rsa, message, options), options], equals(message)),
  ];
}

const TOY = { type: 'rsa', n: 2773n, e: 17n, d: 157n };

export const signatureCalls = [
  ...SCHEMES.flatMap(([key, list]) => list.flatMap((options) => schemeCalls(key, options))),
  ...flagCalls,
  ...vary({}, { hash: HASHES, label: [message], kernel: KERNELS }).flatMap(oaepCalls),
  ...HASHES.flatMap(maskCalls),
  call('rsaPrivate', [TOY, Uint8Array.of(100)], equals(Uint8Array.of(6, 69))),
  call('rsaPublic', [TOY, Uint8Array.of(6, 69)], equals(Uint8Array.of(0, 100))),
];
