import { createSecretKey, generateKeyPairSync } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { importKey } from '../../src/entries/sign.js';
import { expectError } from '../support/errors.js';
import { bits, hex, integer, OID, pem, sequence, sshFile, sshLine } from './encodings.js';
import { dsa, ed25519, jwk, numbersOf, p256, pkcs8, rsa, spki } from './samples.js';

const encrypted = (type, format) => rsa.privateKey.export({ type, format, cipher: 'aes-128-cbc', passphrase: 'x' });
const onCurve = (namedCurve) => generateKeyPairSync('ec', { namedCurve });
const { p, q, g, y } = dsa.numbers;

const CASES = {
  ENCRYPTED_KEY: [
    [/encrypted PKCS#8.*\{ passphrase \}/, encrypted('pkcs8', 'pem')],
    [/encrypted PKCS#8/, encrypted('pkcs8', 'der')],
    [/encrypted PKCS#8/, encrypted('pkcs8', 'der').toString('base64')],
    [/encrypted PEM.*\{ passphrase \}/, encrypted('pkcs1', 'pem')],
    [/encrypted PEM/, JSON.stringify(encrypted('pkcs1', 'pem').replaceAll('\n', ' '))],
    [/encrypted OpenSSH.*\{ passphrase \}/, pem('OPENSSH PRIVATE KEY', sshFile(ed25519.ssh, 'aes256-ctr'))],
    [/PKCS#12.*openssl pkcs12/, sequence(3n, sequence(OID.rsa), sequence())],
    [/PKCS#12/, hex('308002010330800601000000' + '0000')],
    [/Java key store.*keytool/, hex('feedfeed00000002')],
  ],
  UNSUPPORTED_KEY: [
    [/P-192/, pkcs8(onCurve('prime192v1'))],
    [/P-224/, { ...jwk(onCurve('prime256v1')), crv: 'P-224' }],
    [/P-224/, { type: 'ec', curve: 'P-224', d: 7n }],
    [/P-224/, spki(onCurve('secp224r1'))],
    [/brainpoolP256r1/, onCurve('brainpoolP256r1').privateKey],
    [/OID 1\.3\.132\.0\.16/, spki(onCurve('sect283k1'))],
    [/X25519/, pkcs8(generateKeyPairSync('x25519'))],
    [/X25519/, jwk(generateKeyPairSync('x25519'))],
    [/Ed448/, spki(generateKeyPairSync('ed448'))],
    [/Diffie-Hellman/, generateKeyPairSync('dh', { group: 'modp14' }).publicKey],
    [
      /RSA-PSS key's parameters/,
      spki(generateKeyPairSync('rsa-pss', { modulusLength: 1024, hashAlgorithm: 'sha512-224' })),
    ],
    [/symmetric/, createSecretKey(Buffer.alloc(16))],
    [/symmetric/, { kty: 'oct', k: 'AAAA' }],
    [/'RSA1_5'.*remove alg/, { ...jwk(rsa), alg: 'RSA1_5' }],
    [/alg is 'constructor'/, { ...jwk(rsa), alg: 'constructor' }],
    [/curve is unknown/, { ...jwk(p256), crv: jwk(p256).d }],
    [/PuTTY.*puttygen/, 'PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\n'],
    [/ssh\.com/, '---- BEGIN SSH2 ENCRYPTED PRIVATE KEY ----\nP2/56w==\n---- END SSH2 ENCRYPTED PRIVATE KEY ----'],
    [/OpenPGP/, pem('PGP PUBLIC KEY BLOCK', hex('99'))],
    [/XML/, '<RSAKeyValue><Modulus>AQAB</Modulus><Exponent>AQAB</Exponent></RSAKeyValue>'],
    [/OpenSSH certificate/, sshLine({ open: ['ssh-ed25519-cert-v01@openssh.com', 'nonce'] })],
    [/FIDO/, sshLine({ open: ['sk-ssh-ed25519@openssh.com', ed25519.numbers.publicKey, 'ssh:'] })],
  ],
  INVALID_KEY: [
    [/parameters with no key/, pem('DSA PARAMETERS', sequence(p, q, g))],
    [/parameters with no key/, sequence(p, q, g)],
    [/parameters with no key/, pem('DH PARAMETERS', sequence(p, 5n))],
    [/leaves p, q and g/, sequence(sequence(OID.dsa), bits(integer(y)))],
    [/label is 'X509 CRL'/, pem('X509 CRL', sequence())],
    [/END line.*quotes/, '-----BEGIN PRIVATE KEY-----'],
    [/BEGIN or END/, pkcs8(rsa).slice(40)],
    [/damaged/, pkcs8(rsa).replace(/\n.{64}/, '')],
    [/damaged/, pkcs8(rsa).replaceAll('+', ' ')],
    [/damaged/, pkcs8(rsa).replace(/\n.{20}/, '\n...')],
    [/damaged/, sshLine(rsa.ssh).slice(0, 100)],
    [/empty/, ''],
    [/empty/, new Uint8Array(0)],
    [/placeholder/, 'undefined'],
    [/placeholder/, '$PRIVATE_KEY'],
    [/file's name/, 'keys/private.pem'],
    [/file's name/, '/run/secrets/signingkey'],
    [/file's name/, '~/.ssh/id_ed25519'],
    [/file's name/, 'C:\\Users\\me\\key'],
    [/DER that was read or saved as text/, pkcs8(rsa, 'der').toString()],
    [/DER that was read or saved as text/, pkcs8(ed25519, 'der').toString('latin1')],
    [/32 raw bytes.*seed/, ed25519.numbers.seed],
    [/32 raw bytes/, Buffer.from(ed25519.numbers.seed).toString('hex')],
    [/not valid JSON/, JSON.stringify(jwk(rsa)).slice(0, -9)],
    [/holds no keys/, { keys: [] }],
    [/JSON holds no key/, '{"keys": []}'],
    [/JSON holds no key.*kty/, JSON.stringify({ ...jwk(rsa), kty: undefined })],
    [/kty must be exactly/, { ...jwk(rsa), kty: 'rsa' }],
    [/ES384 is for P-384, not P-256/, { ...jwk(p256), alg: 'ES384' }],
    [/needs both n and e/, { kty: 'RSA', n: 'AQAB' }],
    [/n must be base64url/, { ...jwk(rsa), n: 2773 }],
    [/crv must be/, { ...jwk(ed25519), kty: 'EC' }],
    [/must have the type/, { ...rsa.numbers, type: 'RSA' }],
    [/needs a curve/, { type: 'ec', d: 7n }],
    [/no key was found/, 'correct horse, battery staple'],
  ],
  INVALID_ARGUMENT: [
    [/not undefined.*environment variable/, undefined],
    [/not null/, null],
    [/not a bigint/, 7n],
    [/await/, Promise.resolve()],
    [/cloning/, { type: 'rsa', bits: 1024, isPrivate: true }],
    [/its privateKey/, { privateKey: rsa.privateKey, publicKey: rsa.publicKey }],
    [/the key itself/, { key: pkcs8(rsa), type: 'pkcs8' }],
    [/Buffer\.from/, pkcs8(rsa, 'der').toJSON()],
    [/numbers have `type`/, { n: 2773n, e: 17n }],
    [/n must be a bigint/, { type: 'rsa', n: '2773', e: 17 }],
    [/seed must be a Uint8Array/, { type: 'ed25519', seed: 7n }],
  ],
};

describe.each(Object.entries(CASES))('%s', (code, cases) => {
  test.each(cases)('says %s (%#)', (message, input) => {
    expectError(() => importKey(input), code, message);
  });
});

describe('limits', () => {
  const nest = (depth, wrap, core) => (depth ? wrap(nest(depth - 1, wrap, core)) : core);

  test('input may be 1 MiB, and no more', () => {
    const full = pkcs8(rsa).padEnd(2 ** 20);
    expect(numbersOf(full)).toEqual(rsa.numbers);
    const bytes = Buffer.from(`${full} `);
    for (const input of [`${full} `, bytes, { kty: 'RSA', n: `${full} ` }, { type: 'rsa', n: bytes, e: 3 }]) {
      expectError(() => importKey(input), 'LIMIT_EXCEEDED', /1 MiB/);
    }
  });

  test('DER may be 64 KiB, and no more', () => {
    const padded = (length) => Buffer.concat([pkcs8(rsa, 'der')], length);
    expect(numbersOf(padded(2 ** 16))).toEqual(rsa.numbers);
    expectError(() => importKey(padded(2 ** 16 + 1)), 'LIMIT_EXCEEDED', /64 KiB/);
  });

  test('DER and JSON may be nested 32 deep, and no more', () => {
    expectError(() => importKey(nest(31, sequence, integer(1n))), 'INVALID_KEY');
    expectError(() => importKey(nest(32, sequence, integer(1n))), 'LIMIT_EXCEEDED', /32/);
    const json = (depth) => JSON.stringify(nest(depth, (inner) => ({ inner }), jwk(rsa)));
    expect(numbersOf(json(31))).toEqual(rsa.numbers);
    expectError(() => importKey(json(32)), 'LIMIT_EXCEEDED', /32/);
  });

  test('a modulus may have 32,768 bits and q 8,192, and no more', () => {
    expect(importKey({ type: 'rsa', n: 2n ** 32768n - 1n, e: 3 }).bits).toBe(32768);
    expectError(() => importKey({ ...rsa.numbers, n: 2n ** 32768n + 1n }), 'LIMIT_EXCEEDED', /32768 bits/);
    expectError(() => importKey({ ...dsa.numbers, p: 2n ** 32768n + 1n }), 'LIMIT_EXCEEDED', /32768/);
    expectError(() => importKey({ ...dsa.numbers, q: 2n ** 8192n + 1n }), 'LIMIT_EXCEEDED', /8192/);
  });
});
