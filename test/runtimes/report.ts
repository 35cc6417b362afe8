/** What app/exercise.cjs is given, and what its report must say, by node:crypto, @noble/curves, tiny-secp256k1 and bigint. */
import assert from 'node:assert/strict';
import {
  createECDH,
  createPrivateKey,
  generateKeyPairSync,
  getDiffieHellman,
  privateDecrypt,
  verify,
} from 'node:crypto';
import { schnorr, secp256k1 } from '@noble/curves/secp256k1.js';
import * as tiny from 'tiny-secp256k1';
import { CURVE_PARAMETERS } from '../../src/entries/all-curves.js';
import { peerMultiple } from '../curves/support.js';
import { pem } from '../keys/encodings.js';
import { PASSPHRASE, traditionalPem, underBcrypt, underPbkdf2 } from '../keys/encrypted.js';
import { p256, pkcs8 } from '../keys/samples.js';
import { fromBytes, referencePow, seeded, toBytes } from '../support/reference.js';

const SCHEMES = {
  dsa: { hash: 'sha256', ...generateKeyPairSync('dsa', { modulusLength: 2048, divisorLength: 256 }) },
  rsa: { hash: 'sha256', ...generateKeyPairSync('rsa', { modulusLength: 2048 }) },
  p256: { hash: 'sha256', ...generateKeyPairSync('ec', { namedCurve: 'P-256' }) },
  p384: { hash: 'sha384', ...generateKeyPairSync('ec', { namedCurve: 'P-384' }) },
  p521: { hash: 'sha512', ...generateKeyPairSync('ec', { namedCurve: 'P-521' }) },
  secp256k1: { hash: 'sha256', ...generateKeyPairSync('ec', { namedCurve: 'secp256k1' }) },
  ed25519: { hash: null, ...generateKeyPairSync('ed25519') },
};
const EXPONENT: bigint = seeded('runtimes').odd(255);
const DIGEST: Uint8Array = seeded('runtimes digest').bytes(32);

export const INPUTS = {
  message: 'signé ✓',
  digest: [...DIGEST],
  exponent: String(EXPONENT),
  locked: {
    passphrase: PASSPHRASE,
    files: [
      pem('ENCRYPTED PRIVATE KEY', underPbkdf2(pkcs8(p256, 'der'))),
      traditionalPem('EC PRIVATE KEY', p256.privateKey.export({ type: 'sec1', format: 'der' })),
      pem('OPENSSH PRIVATE KEY', underBcrypt(p256.ssh)),
    ],
  },
  keys: Object.fromEntries(
    Object.entries(SCHEMES).map(([name, { privateKey }]) => [
      name,
      privateKey.export({ type: 'pkcs8', format: 'pem' }),
    ]),
  ),
};

function checkSecp256k1({ bip340, ...rest }: { bip340: string }): void {
  // Read back from PEM, since Node 20 can deadlock if it collects the job that made a key while it exports that key.
  const secret = Buffer.from(
    createPrivateKey(INPUTS.keys.secp256k1).export({ format: 'jwk' }).d as string,
    'base64url',
  );
  assert.ok(
    schnorr.verify(Buffer.from(bip340, 'hex'), DIGEST, schnorr.getPublicKey(secret)),
    'a bad BIP-340 signature',
  );
  // The peer puts the recovery byte first.
  const [recovery, ...pair] = secp256k1.sign(DIGEST, secret, { prehash: false, format: 'recovered' });
  const recovered = Buffer.from(secp256k1.getPublicKey(secret, false)).toString('hex');
  assert.deepEqual(rest, {
    verdicts: [true, false],
    recoverable: Buffer.from([...pair, recovery]).toString('hex'),
    recovered,
    combined: Array(40).fill(true),
    allRecovered: Array(64).fill(recovered),
    ofDigests: [true, false],
  });
}

function checkEcc(report: unknown): void {
  const doubled = tiny.privateAdd(DIGEST, DIGEST) as Uint8Array;
  const results = [
    tiny.pointFromScalar(doubled),
    doubled,
    tiny.sign(DIGEST, DIGEST, DIGEST),
    tiny.signSchnorr(DIGEST, DIGEST),
  ];
  assert.deepEqual(report, {
    results: results.map((bytes) => Buffer.from(bytes as Uint8Array).toString('hex')),
    isValid: true,
  });
}

function checkWebCrypto(report: Record<'p256' | 'ed25519', { hex: string }> & { random: number }): void {
  for (const name of ['p256', 'ed25519'] as const) {
    const { hex, ...rest } = report[name];
    const { hash, publicKey: key } = SCHEMES[name];
    const isValid = verify(hash, DIGEST, { key, dsaEncoding: 'ieee-p1363' }, Buffer.from(hex, 'hex'));
    assert.ok(isValid, `splitpow/webcrypto signs badly with ${name}`);
    assert.deepEqual(rest, { isValid: true, platformCalls: 0 });
  }
  assert.equal(report.random, 4);
}

/** Throws unless all is right, and gives the kernel that ran. */
export function checkReport(json: string, hasNodeCrypto: boolean, hasSubtle: boolean): string {
  const report = JSON.parse(json);
  assert.ok(!report.error, `${report.error?.message}\n${report.error?.stack}`);

  const power = referencePow(2n, EXPONENT, fromBytes(getDiffieHellman('modp14').getPrime()));
  assert.deepEqual(report.powers, Array(3).fill(String(power)));
  const ecdh = createECDH('prime256v1');
  ecdh.setPrivateKey(toBytes(EXPONENT, 32));
  assert.equal(report.point, ecdh.getPublicKey('hex'));

  for (const [name, { hash, publicKey }] of Object.entries(SCHEMES)) {
    const { hex, verdicts } = report.signatures[name];
    assert.ok(verify(hash, Buffer.from(INPUTS.message), publicKey, Buffer.from(hex, 'hex')), `a bad ${name} signature`);
    assert.deepEqual(verdicts, [true, false]);
  }
  assert.deepEqual(
    report.listed,
    Object.keys(SCHEMES).flatMap(() => [true, false]),
  );
  for (const { name, module } of Object.values(CURVE_PARAMETERS)) {
    const { hash, publicKey } = SCHEMES[module as keyof typeof SCHEMES];
    const { hex, ...rest } = report.byCurve[module];
    assert.ok(
      verify(hash, Buffer.from(INPUTS.message), publicKey, Buffer.from(hex, 'hex')),
      `splitpow/${module} signs badly`,
    );
    const point = Buffer.from(peerMultiple(name, EXPONENT).toBytes(false)).toString('hex');
    assert.deepEqual(rest, {
      verdicts: [true, false],
      listed: [true, false, false],
      points: [point, point],
      code: 'UNSUPPORTED_KEY',
    });
  }
  checkSecp256k1(report.secp256k1);
  checkEcc(report.ecc);
  if (hasSubtle) checkWebCrypto(report.webcrypto);
  const plain = privateDecrypt(
    { key: SCHEMES.rsa.privateKey, oaepHash: 'sha256' },
    Buffer.from(report.ciphertext, 'hex'),
  );
  assert.deepEqual([...plain], [1, 2, 3]);
  assert.match(report.lesson, new RegExp(`\\b${referencePow(100n, 17n, 2773n)}\\b`));
  assert.deepEqual(report.codes, ['INVALID_KEY', 'DECRYPTION_FAILED']);
  assert.deepEqual(report.unlocked, Array(3).fill(hasNodeCrypto ? pkcs8(p256) : 'UNSUPPORTED_RUNTIME'));
  return report.kernel;
}

/** Throws unless the report is the library's own refusal of the runtime, with this advice. */
export function checkRefusal(json: string, advice: RegExp): void {
  const { name, code, message } = JSON.parse(json).error ?? {};
  assert.deepEqual({ name, code }, { name: 'SplitpowError', code: 'UNSUPPORTED_RUNTIME' });
  assert.match(message, advice);
}
