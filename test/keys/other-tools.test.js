/** Keys as other tools write them. The RSA keys in inputs/ are all one key. */
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import * as oneCurve from '../../src/entries/p256.js';
import { createSigner, createVerifier, exportKey, importKey, importKeys } from '../../src/entries/sign.js';
import { expectError } from '../support/errors.js';
import { certificate, hex, magnitude, octets, sequence, sshLine, tlv } from './encodings.js';
import { dsa, ed25519, filesOf, jwk, numbersOf, p256, pkcs8, rsa, samples, secp256k1, spki } from './samples.js';

const input = (name) => readFileSync(new URL(`inputs/${name}`, import.meta.url));

test.each([
  'rsa-public-no-sign-byte.pem',
  'rsa-public-extra-zero.pem',
  'rsa-wrong-qi.pem',
  'azure-rsa-hsm.json',
  'jwk-x5c-only.json',
  'authorized-old-key-commented.txt',
])('%s is the key', (name) => {
  for (const key of [importKey(input(name)), ...importKeys(input(name)).map((entry) => entry.key)]) {
    expect(hash('sha256', exportKey(key, 'spki-der'))).toMatch(/^6795d9a0293b/);
  }
});

describe('DER that is only BER', () => {
  /** Writes each element again by `write`, also those inside a key's OCTET STRING or BIT STRING. */
  function respell(der, write) {
    const parts = [];
    for (let at = 0; at < der.length; ) {
      const tag = der[at];
      const extra = der[at + 1] < 128 ? 0 : der[at + 1] - 128;
      const length = extra ? der.readUIntBE(at + 2, extra) : der[at + 1];
      const content = der.subarray(at + 2 + extra, at + 2 + extra + length);
      const skip = tag === 3 ? 1 : 0;
      const isNested = tag & 0x20 || (tag <= 4 && tag >= 3 && length > 70 && [0x30, 2].includes(content[skip]));
      const inner = isNested
        ? Buffer.concat([content.subarray(0, skip), respell(content.subarray(skip), write)])
        : content;
      parts.push(write(tag, inner) ?? tlv(tag, inner));
      at += 2 + extra + length;
    }
    return Buffer.concat(parts);
  }

  test.each(
    Object.entries({
      'no sign bytes': (tag, content) =>
        tag === 2 && content.length > 1 && !content[0] ? tlv(2, content.subarray(1)) : undefined,
      'zeros before its integers': (tag, content) => (tag === 2 ? tlv(2, hex('0000'), content) : undefined),
      'long lengths': (tag, content) =>
        Buffer.concat([Buffer.of(tag, 0x84, 0, 0, content.length >> 8, content.length), content]),
      'no lengths': (tag, content) =>
        tag & 0x20 ? Buffer.concat([Buffer.of(tag, 0x80), content, hex('0000')]) : undefined,
      'strings in pieces': (tag, content) =>
        tag === 4 ? tlv(0x24, octets(content.subarray(0, 9)), octets(content.subarray(9))) : undefined,
    }),
  )('gives the key with %s', (_, write) => {
    for (const sample of samples) {
      for (const [format, der, numbers] of filesOf(sample).filter(([format]) => format.endsWith('DER'))) {
        expect(numbersOf(respell(der, write)), `${sample.name} ${format}`).toEqual(numbers);
      }
    }
  });

  test('is no signature', () => {
    const signature = Buffer.from(createSigner(dsa.numbers).sign('message'));
    const verifier = createVerifier(dsa.numbers);
    const padded = respell(signature, (tag, content) => (tag === 2 ? tlv(2, hex('00'), content) : undefined));
    expect([signature, padded].map((bytes) => verifier.verify('message', bytes))).toEqual([true, false]);
  });
});

test('an SSH integer may lack its sign byte too', () => {
  const { n, e } = rsa.numbers;
  expect(numbersOf(sshLine({ open: ['ssh-rsa', e, magnitude(n)] }))).toEqual(rsa.publicNumbers);
});

test('CRT values that do not fit are derived again', () => {
  const { n, e, d, p, q } = rsa.numbers;
  const { dp, dq, qi } = rsa.crt;
  for (const crt of [
    [dq, dp, qi],
    [dp, dq, qi + 1n],
    [dp, dq, qi + p],
    [d, d, n * n],
    [0n, 0n, 0n],
  ]) {
    const members = Object.fromEntries(
      ['dp', 'dq', 'qi'].map((name, i) => [name, magnitude(crt[i]).toString('base64url')]),
    );
    const numbers = { ...rsa.numbers, dp: crt[0], dq: crt[1], qi: crt[2] };
    for (const key of [sequence(0n, n, e, d, p, q, ...crt), { ...jwk(rsa), ...members }, numbers]) {
      expect(exportKey(key, 'pkcs8-pem')).toBe(pkcs8(rsa));
    }
  }
});

describe('a JWK', () => {
  test("may have a key vault's spellings, and bytes for members", () => {
    for (const crv of ['P-256K', 'SECP256K1']) {
      expect(numbersOf({ ...jwk(secp256k1), kty: 'EC-HSM', crv })).toEqual(secp256k1.numbers);
    }
    expect(numbersOf(oneCurve.importKey({ ...jwk(p256), kty: 'EC-HSM' }))).toEqual(p256.numbers);
    const decoded = { kty: 'RSA-HSM', n: magnitude(rsa.numbers.n), e: hex('010001'), keyOps: ['verify'] };
    expect(numbersOf(decoded)).toEqual(rsa.publicNumbers);
    expect(importKeys(decoded)[0].keyOps).toEqual(['verify']);
    expectError(() => importKey({ kty: 'oct-HSM' }), 'UNSUPPORTED_KEY', /symmetric/);
  });

  const x5c = (...keys) => keys.map(({ publicKey }) => certificate(publicKey).toString('base64'));

  test.each([
    [rsa, { kty: 'RSA', alg: 'PS256' }],
    [p256, { kty: 'EC', crv: 'P-256', alg: 'ES256' }],
    [p256, { kty: 'EC' }],
    [ed25519, { kty: 'OKP', alg: 'EdDSA' }],
  ])('may have a certificate for its numbers (%#)', (sample, members) => {
    const expected = { ...sample.publicKey.export({ format: 'jwk' }), ...members };
    expect(exportKey({ ...members, x5c: x5c(sample, dsa) }, 'jwk')).toEqual(expected);
  });

  test.each([
    { kty: 'EC', x5c: x5c(rsa) },
    { kty: 'RSA', x5c: x5c(dsa) },
    { kty: 'EC', crv: 'P-384', x5c: x5c(p256) },
    { kty: 'EC', alg: 'ES384', x5c: x5c(p256) },
    { kty: 'RSA', x5c: [pkcs8(rsa, 'der').toString('base64')] },
    { kty: 'RSA', x5c: [] },
    { kty: 'EC', crv: 'P-256', x: jwk(p256).x, x5c: x5c(p256) },
  ])('must agree with that certificate (%#)', (given) => {
    expectError(() => importKey(given), 'INVALID_KEY');
  });
});

describe('parsed JSON', () => {
  test.each(
    [
      { type: 'service_account', private_key: pkcs8(rsa), id: 1 },
      { type: 'rsa', privateKey: pkcs8(rsa), publicKey: spki(rsa) },
      { key: jwk(rsa), attributes: { enabled: true } },
      { keys: [{ pem: pkcs8(rsa) }] },
      { data: { 'tls.key': pkcs8(rsa) } },
      [jwk(rsa)],
      pkcs8(rsa).split('\n'),
    ].map((document) => [document]),
  )('gives what its text gives (%#)', (document) => {
    expect(numbersOf(JSON.stringify(document))).toEqual(rsa.numbers);
    expect(numbersOf(document)).toEqual(rsa.numbers);
  });

  test('is not an object that its text would say less than', () => {
    const circle = { pem: spki(rsa) };
    circle.self = circle;
    for (const object of [
      { privateKey: rsa.privateKey, publicKey: spki(rsa) },
      { key: pkcs8(rsa), padding: 6 },
      circle,
    ]) {
      expectError(() => importKey(object), 'INVALID_ARGUMENT');
    }
    expect(numbersOf({ type: 'ec', curve: 'P-256', d: 7, note: spki(rsa) }).d).toBe(7n);
  });

  test('is held to the limit on its text', () => {
    let shared = ['x'];
    for (let i = 0; i < 30; i++) shared = [shared, shared];
    for (const object of [{ shared }, { holes: new Array(2 ** 31) }])
      expectError(() => importKey(object), 'LIMIT_EXCEEDED');
  });
});

describe('an SSH line', () => {
  const [live, old] = [rsa, p256].map(({ ssh }) => sshLine(ssh));

  test('that is disabled does not count', () => {
    for (const text of [`# ${old}${live}`, `${live}  #no-pty,command="x" ${old}`, `#${old}${spki(rsa)}`]) {
      for (const given of [text, text.replaceAll('\n', '\r\n')]) expect(numbersOf(given)).toEqual(rsa.publicNumbers);
    }
    expect(numbersOf(JSON.stringify(`# ${old}${live}`))).toEqual(rsa.publicNumbers);
  });

  test('cannot be disabled from inside its own options', () => {
    expectError(() => importKey(`command="${old.trim()}\\n#" ${live}`), 'INVALID_KEY', /2 public keys/);
  });

  test("that is revoked, or whose type is not its key's, says so", () => {
    for (const text of [input('known-hosts-revoked.txt'), `@revoked host\n${live}`, `host ${live}@revoked * ${live}`]) {
      expectError(() => importKey(text), 'INVALID_KEY', /revoked/);
    }
    expect(importKeys(input('known-hosts-revoked.txt'))).toEqual([]);
    expect(numbersOf(`# Mark a lost key @revoked here.\n${live}`)).toEqual(rsa.publicNumbers);
    expect(numbersOf(`${live.trim()} replaces the @revoked key\n`)).toEqual(rsa.publicNumbers);
    expectError(() => importKey(live.replace('ssh-rsa', 'ssh-dss')), 'INVALID_KEY', /says 'ssh-dss'.* is 'ssh-rsa'/);
    expectError(() => importKey(old.replace('p256', 'p384')), 'INVALID_KEY', /says 'ecdsa-sha2-nistp384'/);
  });
});

test.each([
  ['DKIM', input('dkim-record.txt')],
  ['a zone file', `s._domainkey IN TXT "v=DKIM1; k=ed25519; p=${'A'.repeat(43)}=" ; for example.com`],
  ['XML', `<KeyInfo><X509Certificate>${certificate(rsa.publicKey).toString('base64')}</X509Certificate></KeyInfo>`],
  ['YAML', `id_token:\n  key: ${spki(rsa, 'der').toString('base64')}\n  issuer: example.com\n`],
  ['a JWK in YAML', `kty: RSA\nn: ${jwk(rsa).n}\ne: AQAB\n`],
  ['JSON', JSON.stringify({ publicKey: spki(rsa, 'der').toString('base64') })],
  ['CBOR', Buffer.concat([hex('a4010103272006215820'), ed25519.numbers.publicKey])],
])('a key inside %s gets the advice to take it out', (_, text) => {
  for (const read of [importKey, importKeys]) {
    expectError(() => read(text), 'INVALID_KEY', /pass the PEM or base64 value from inside it/);
  }
});

test.each([
  { alg: 'PS256' },
  { hash: 'sha512' },
  { mgf1Hash: 'sha1' },
  { scheme: 'bip340' },
  { lowS: true },
  { deterministic: true },
])('the option %o beside a key is refused, and not dropped', (option) => {
  const key = exportKey(rsa.privateKey, 'pkcs8-pem');
  expect(createSigner({ key }).hash).toBe('sha256');
  expectError(() => createSigner({ key, ...option }), 'INVALID_ARGUMENT', /pass the key itself/);
});
