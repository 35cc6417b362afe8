/** What app/exercise.cjs is given, and what its report must say, by node:crypto, @noble/curves and bigint. */
import assert from 'node:assert/strict';
import { createECDH, generateKeyPairSync, getDiffieHellman, privateDecrypt, verify } from 'node:crypto';
import { CURVE_PARAMETERS } from '../../src/entries/all-curves.js';
import { peerMultiple } from '../curves/support.js';
import { fromBytes, referencePow, seeded, toBytes } from '../support/reference.js';

const SCHEMES = {
  dsa: { hash: 'sha256', ...generateKeyPairSync('dsa', { modulusLength: 2048, divisorLength: 256 }) },
  rsa: { hash: 'sha256', ...generateKeyPairSync('rsa', { modulusLength: 2048 }) },
  p256: { hash: 'sha256', ...generateKeyPairSync('ec', { namedCurve: 'P-256' }) },
  p384: { hash: 'sha384', ...generateKeyPairSync('ec', { namedCurve: 'P-384' }) },
  p521: { hash: 'sha512', ...generateKeyPairSync('ec', { namedCurve: 'P-521' }) },
  ed25519: { hash: null, ...generateKeyPairSync('ed25519') },
};
const EXPONENT: bigint = seeded('runtimes').odd(255);

export const INPUTS = {
  message: 'signé ✓',
  exponent: String(EXPONENT),
  keys: Object.fromEntries(
    Object.entries(SCHEMES).map(([name, { privateKey }]) => [
      name,
      privateKey.export({ type: 'pkcs8', format: 'pem' }),
    ]),
  ),
};

/** Throws unless all is right, and gives the kernel that ran. */
export function checkReport(json: string): string {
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
  for (const { name, module } of Object.values(CURVE_PARAMETERS)) {
    const { hash, publicKey } = SCHEMES[module as keyof typeof SCHEMES];
    const { hex, ...rest } = report.byCurve[module];
    assert.ok(
      verify(hash, Buffer.from(INPUTS.message), publicKey, Buffer.from(hex, 'hex')),
      `splitpow/${module} signs badly`,
    );
    const point = Buffer.from(peerMultiple(name, EXPONENT).toBytes(false)).toString('hex');
    assert.deepEqual(rest, { verdicts: [true, false], points: [point, point], code: 'UNSUPPORTED_KEY' });
  }
  const plain = privateDecrypt(
    { key: SCHEMES.rsa.privateKey, oaepHash: 'sha256' },
    Buffer.from(report.ciphertext, 'hex'),
  );
  assert.deepEqual([...plain], [1, 2, 3]);
  assert.match(report.lesson, new RegExp(`\\b${referencePow(100n, 17n, 2773n)}\\b`));
  assert.deepEqual(report.codes, ['INVALID_KEY', 'DECRYPTION_FAILED']);
  return report.kernel;
}

/** Throws unless the report is the library's own refusal of the runtime, with this advice. */
export function checkRefusal(json: string, advice: RegExp): void {
  const { name, code, message } = JSON.parse(json).error ?? {};
  assert.deepEqual({ name, code }, { name: 'SplitpowError', code: 'UNSUPPORTED_RUNTIME' });
  assert.match(message, advice);
}
