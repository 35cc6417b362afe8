import { createPrivateKey, createPublicKey, verify } from 'node:crypto';
import { describe, expect, test, vi } from 'vitest';
import { createSigner, exportKey, importKey, importKeys } from '../../src/entries/sign.js';
import * as portable from '../../src/keys/passphrase/portable.js';
import { SplitpowError } from '../../src/support/errors.js';
import { expectError } from '../support/errors.js';
import { freshLibrary } from '../support/fresh-library.js';
import { seeded } from '../support/reference.js';
import { DAMAGE } from './damage.js';
import { certificate, hex, pem, sequence } from './encodings.js';
import {
  claimingBcrypt,
  claimingPbkdf2,
  claimingPkcs12,
  claimingScrypt,
  PASSPHRASE as passphrase,
  traditionalPem,
  underBcrypt,
  underPbkdf2,
  underScrypt,
} from './encrypted.js';
import { ed25519, numbersOf, p256, pkcs8, rsa, samples, spki } from './samples.js';
import { hasOpenSsl, hasSshKeygen, scratchFolder } from './tools.js';

const { run, read, write } = scratchFolder();
const opened = (input, given = passphrase) => numbersOf(importKey(input, { passphrase: given }));
const encryptedPem = (der) => pem('ENCRYPTED PRIVATE KEY', der);

const sec1 = p256.privateKey.export({ type: 'sec1', format: 'der' });
const FILES = {
  'PKCS#8 DER': underPbkdf2(pkcs8(p256, 'der')),
  'PKCS#8 PEM': encryptedPem(underPbkdf2(pkcs8(p256, 'der'))),
  'traditional PEM': traditionalPem('EC PRIVATE KEY', sec1),
  'PKCS#8 in traditional PEM': traditionalPem('PRIVATE KEY', pkcs8(p256, 'der')),
  OpenSSH: pem('OPENSSH PRIVATE KEY', underBcrypt(p256.ssh), 70),
  'OpenSSH bytes': underBcrypt(p256.ssh),
};

describe('a key is read', () => {
  test.each(samples)('as node:crypto encrypts $name', ({ privateKey, numbers }) => {
    const traditional = { rsa: 'pkcs1', ec: 'sec1' }[numbers.type] ?? 'pkcs8';
    for (const cipher of ['aes-128-cbc', 'aes-192-cbc', 'aes-256-cbc', 'des-ede3-cbc', 'camellia-256-cbc']) {
      for (const [type, format] of [
        ['pkcs8', 'pem'],
        ['pkcs8', 'der'],
        [traditional, 'pem'],
      ]) {
        expect(opened(privateKey.export({ type, format, cipher, passphrase }))).toEqual(numbers);
      }
    }
  });

  test('under more of scrypt than OpenSSL allows', () => {
    expect(opened(underScrypt(pkcs8(p256, 'der'), 2 ** 15, 8, 1))).toEqual(p256.numbers);
  });

  test('by the built package, whose bcrypt hashes by node:crypto', () => {
    const built = freshLibrary()('splitpow/sign');
    expect(built.exportKey(built.importKey(FILES.OpenSSH, { passphrase }), 'numbers')).toEqual(p256.numbers);
  });

  test('with a passphrase in any form of bytes, which are left as they were', () => {
    const bytes = new TextEncoder().encode(passphrase);
    for (const given of [bytes, bytes.buffer, new DataView(bytes.buffer)]) {
      for (const file of Object.values(FILES)) expect(opened(file, given)).toEqual(p256.numbers);
    }
  });

  test('with an empty passphrase', () => {
    const file = p256.privateKey.export({ type: 'pkcs8', format: 'pem', cipher: 'aes-128-cbc', passphrase: '' });
    expect(opened(file, '')).toEqual(p256.numbers);
  });

  test('with a passphrase that it does not need', () => {
    for (const input of [pkcs8(rsa), pkcs8(rsa, 'der'), rsa.numbers, importKey(rsa.numbers)]) {
      expect(opened(input)).toEqual(rsa.numbers);
    }
  });

  test('beside its certificate, twice over, and in parsed JSON', () => {
    const file = FILES['PKCS#8 PEM'];
    const chain = pem('CERTIFICATE', certificate(p256.publicKey));
    for (const input of [chain + file, file + FILES.OpenSSH, { private_key: file }]) {
      expect(opened(input)).toEqual(p256.numbers);
      expectError(() => opened(input, 'wrong'), 'ENCRYPTED_KEY');
    }
  });

  test('from a bundle', () => {
    const bundle = spki(rsa) + FILES['traditional PEM'] + encryptedPem(underPbkdf2(pkcs8(ed25519, 'der')));
    const keys = importKeys(bundle, { passphrase }).map(({ key }) => numbersOf(key));
    expect(keys).toEqual([rsa.publicNumbers, p256.numbers, ed25519.numbers]);
    expectError(() => importKeys(bundle), 'ENCRYPTED_KEY', /index 1/);
    expectError(() => importKeys(bundle, { passphrase: 'wrong' }), 'ENCRYPTED_KEY', /index 1.*wrong/);
    const unknown = encryptedPem(sequence(sequence(hex('06032a0304')), hex('0400')));
    expect(importKeys(bundle + unknown, { passphrase }).skipped).toEqual([
      { index: 3, code: 'UNSUPPORTED_KEY', message: expect.stringMatching(/encryption/) },
    ]);
  });
});

describe.each(DAMAGE)('an encrypted key in %s is the same', (_, changes, applies) => {
  // The ciphertext of a traditional key may start with the letter that a shell leaves of a line break.
  const random = seeded('starts with n');
  let startsWithN = '';
  while (!startsWithN.includes('\n\nn')) startsWithN = traditionalPem('EC PRIVATE KEY', sec1, random.bytes(16));

  test.each(Object.entries(changes))('with %s', (_, change) => {
    for (const [name, file] of Object.entries({ ...FILES, startsWithN }).filter(([, file]) => applies(file))) {
      expect(opened(change(file)), name).toEqual(p256.numbers);
    }
  });
});

describe('ENCRYPTED_KEY comes of', () => {
  test.each(Object.entries(FILES))('a missing or wrong passphrase for %s', (_, file) => {
    for (const options of [undefined, {}, { passphrase: undefined }]) {
      expectError(() => importKey(file, options), 'ENCRYPTED_KEY', /\{ passphrase \}/);
    }
    for (const wrong of ['', `${passphrase}\n`, 'x'.repeat(5000)]) {
      expectError(() => opened(file, wrong), 'ENCRYPTED_KEY', /^the passphrase is wrong/);
    }
  });

  // One try in 256 has padding that fits.
  test.each(['PKCS#8 DER', 'traditional PEM'])('each of 700 wrong passphrases for %s', (name) => {
    for (let i = 0; i < 700; i++) expectError(() => opened(FILES[name], `wrong ${i}`), 'ENCRYPTED_KEY');
  });
});

test.each(['PKCS#8 DER', 'OpenSSH bytes', 'traditional PEM'])(
  'damaged %s gives its key or an error of ours',
  (name) => {
    const random = seeded(name);
    const file = Buffer.from(FILES[name]);
    for (let round = 0; round < (name === 'OpenSSH bytes' ? 60 : 600); round++) {
      const bytes = Buffer.from(file);
      const at = Number(random.below(BigInt(file.length)));
      // The lowest bit cannot make a count of one byte much larger.
      bytes[at] ^= name === 'OpenSSH bytes' ? 1 : 1 << (round % 8);
      let numbers = p256.numbers;
      try {
        numbers = opened(bytes);
      } catch (error) {
        expect(error).toBeInstanceOf(SplitpowError);
        expect(error.cause).toBeUndefined();
        expect(error.message).not.toMatch(/pässphrase|(?=\w*\d)[A-Za-z0-9]{21}/);
      }
      expect(numbers).toEqual(p256.numbers);
    }
  },
);

describe('absurd work is refused before any is done', () => {
  const nearLimit = encryptedPem(claimingPbkdf2(9_000_000n));
  test.each([
    [/10000000 iterations/, claimingPbkdf2(10_000_001n)],
    [/10000000 iterations/, claimingPbkdf2(2n ** 31n)],
    [/10000000 iterations/, claimingPbkdf2(2n ** 4000n)],
    [/10000000 iterations/, claimingPkcs12(10_000_001n)],
    [/N r p/, claimingScrypt(2n ** 19n, 8n, 1n)],
    [/N r p/, claimingScrypt(2n ** 14n, 8n, 17n)],
    [/N r p/, claimingScrypt(2n, 2n ** 64n, 1n)],
    [/'s r p/, claimingScrypt(2n, 1n, 1025n)],
    [/1024 rounds/, claimingBcrypt(1025)],
    [/1024 rounds/, claimingBcrypt(2 ** 32 - 1)],
    [/together/, nearLimit + pem('OPENSSH PRIVATE KEY', claimingBcrypt(200))],
    [/100 encrypted keys/, FILES['traditional PEM'].repeat(101)],
  ])('%s (%#)', (message, input) => {
    for (const read of [importKey, importKeys])
      expectError(() => read(input, { passphrase }), 'LIMIT_EXCEEDED', message);
  });

  test('and counts that mean nothing are damage', () => {
    for (const input of [
      claimingPbkdf2(0n),
      claimingPkcs12(0n),
      claimingBcrypt(0),
      claimingScrypt(3n, 1n, 1n),
      claimingScrypt(2n, 0n, 1n),
      claimingScrypt(2n ** 16n, 1n, 1n),
    ]) {
      expectError(() => opened(input), 'INVALID_KEY', /damaged/);
    }
  });
});

describe('exportKey', () => {
  test('writes what node:crypto reads, with a fresh salt and 600,000 iterations', () => {
    const [text, der] = ['pem', 'der'].map((format) => exportKey(rsa.numbers, `pkcs8-${format}`, { passphrase }));
    expect(text).toMatch(/^-----BEGIN ENCRYPTED PRIVATE KEY-----\n/);
    expect(createPrivateKey({ key: text, passphrase }).equals(rsa.privateKey)).toBe(true);
    expect(opened(der)).toEqual(rsa.numbers);
    const headers = [Buffer.from(der), Buffer.from(text.split('-----')[2], 'base64')].map((bytes) =>
      /0410(.{32})02030927c0.*0410(.{32})0482/.exec(bytes.subarray(0, 112).toString('hex')).slice(1),
    );
    expect(new Set(headers.flat()).size).toBe(4);
  });

  test.each(['spki-pem', 'spki-der', 'ssh', 'jwk', 'numbers', 'raw'])('refuses a passphrase for %s', (format) => {
    expectError(() => exportKey(p256.publicKey, format, { passphrase }), 'INVALID_OPTION', /only 'pkcs8-pem'/);
  });

  test.each([
    ['INVALID_OPTION', { passphrase: '' }],
    ['INVALID_OPTION', { passphrase: null }],
    ['INVALID_OPTION', { passphrase: 1234 }],
    ['INVALID_OPTION', { password: passphrase }],
    ['INVALID_OPTION', { passphrase, cipher: 'aes-128-cbc' }],
    ['INVALID_ARGUMENT', passphrase],
    ['INVALID_ARGUMENT', Buffer.from(passphrase)],
    ['INVALID_ARGUMENT', 1234],
  ])('gives %s, and no plain key, for %j', (code, options) => {
    expectError(() => exportKey(p256.numbers, 'pkcs8-pem', options), code, /^(?!.*(1234|pässphrase))/);
  });

  test('needs a private key', () => {
    expectError(() => exportKey(p256.publicKey, 'pkcs8-pem', { passphrase }), 'PRIVATE_KEY_REQUIRED');
  });
});

test.each(['PKCS#8 DER', 'traditional PEM', 'OpenSSH'])('the passphrase and the plaintext of %s are wiped', (name) => {
  const wiped = [];
  const { fill } = Uint8Array.prototype;
  for (const [prototype, original] of [
    [Uint8Array.prototype, fill],
    [Buffer.prototype, Buffer.prototype.fill],
  ]) {
    vi.spyOn(prototype, 'fill').mockImplementation(function (...given) {
      if (this.length < 1000) wiped.push(Buffer.from(this).toString('hex'));
      return original.apply(this, given);
    });
  }
  const key = importKey(FILES[name], { passphrase });
  vi.restoreAllMocks();
  expect(wiped).toContain(Buffer.from(passphrase).toString('hex'));
  // A plaintext has the point as well, which the scalar's other copies have not.
  const { d, x } = p256.numbers;
  expect(wiped.some((text) => text.includes(d.toString(16)) && text.includes(x.toString(16)))).toBe(true);
  expect(numbersOf(key)).toEqual(p256.numbers);
});

test('an Ed25519 key outlives the wiping of its plaintext', () => {
  for (const file of [underBcrypt(ed25519.ssh), underPbkdf2(pkcs8(ed25519, 'der'))]) {
    expect(opened(file)).toEqual(ed25519.numbers);
  }
});

test('without node:crypto a passphrase is refused', () => {
  for (const call of [portable.unlock, portable.encryptPkcs8]) expectError(call, 'UNSUPPORTED_RUNTIME', /node:crypto/);
});

describe.skipIf(!hasOpenSsl)('with openssl', () => {
  test.each([
    'pkcs8 -topk8 -scrypt',
    'pkcs8 -topk8 -v1 PBE-SHA1-3DES',
    'pkcs8 -topk8 -v1 PBE-SHA1-2DES -outform DER',
    ...['SHA1', 'SHA224', 'SHA384', 'SHA512', 'SHA512-224', 'SHA512-256'].map(
      (hash) => `pkcs8 -topk8 -v2prf hmacWith${hash}`,
    ),
    ...['aria', 'camellia'].flatMap((name) => [128, 192, 256].map((bits) => `pkcs8 -topk8 -v2 ${name}-${bits}-cbc`)),
    'rsa -traditional -aria192',
  ])('the key from `openssl %s` is read', (command) => {
    write('plain.pem', pkcs8(rsa));
    const file = run(`openssl ${command} -in plain.pem -passout pass:sécret`);
    expect(opened(file, 'sécret')).toEqual(rsa.numbers);
    expectError(() => opened(file), 'ENCRYPTED_KEY');
  });

  test('an exported key is read', () => {
    write('key.pem', exportKey(p256.numbers, 'pkcs8-pem', { passphrase: 'secret' }));
    expect(run('openssl pkey -in key.pem -passin pass:secret').toString()).toBe(pkcs8(p256));
  });
});

describe.skipIf(!hasSshKeygen)('with ssh-keygen', () => {
  const AES = ['128-cbc', '192-cbc', '256-cbc', '128-ctr', '192-ctr', '128-gcm@openssh.com', '256-gcm@openssh.com'];
  test.each([
    ...['ed25519', 'ecdsa -b 384', 'ecdsa -b 521', 'rsa -b 1024', 'rsa -b 1024 -m PEM', 'ecdsa -m PKCS8'],
    ...[...AES.map((name) => `aes${name}`), '3des-cbc', 'chacha20-poly1305@openssh.com'].map(
      (name) => `ed25519 -Z ${name}`,
    ),
  ])('the key from `ssh-keygen -t %s` signs', (type) => {
    run(`rm -f key key.pub && ssh-keygen -t ${type} -a 2 -N sécret -C '' -f key`);
    const key = importKey(read('key'), { passphrase: 'sécret' });
    expectError(() => opened(read('key')), 'ENCRYPTED_KEY');
    expect(exportKey(key, 'ssh').trim()).toBe(read('key.pub').toString().trim());
    expect(numbersOf(run('ssh-keygen -e -f key.pub'))).toEqual(numbersOf(key.publicKey));
    const hash = key.type === 'ed25519' ? undefined : 'sha256';
    const publicKey = createPublicKey(exportKey(read('key.pub'), 'spki-pem'));
    expect(verify(hash, Buffer.from('message'), publicKey, createSigner(key, { hash }).sign('message'))).toBe(true);
  });
});
