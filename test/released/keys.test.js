/** Keys and signatures that the releases wrote must still open and verify. write-keys.ts made the files. */
import { createPrivateKey, createPublicKey } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createVerifier, exportKey, importKey } from '../../src/entries/sign.js';
import { expectError } from '../support/errors.js';
import { decode } from './encoding.js';

/** How many keys and signatures each release wrote, so that a damaged file cannot pass by holding fewer. */
const RELEASES = [
  { version: '0.1.0', keyCount: 35, signatureCount: 80 },
  { version: '0.2.0', keyCount: 38, signatureCount: 126 },
  { version: '0.3.0', keyCount: 37, signatureCount: 123 },
];

/** A raw point does not name its curve, so it is read as a member of numbers. */
const inputOf = (format, file, { type, curve }) => (format.startsWith('raw') ? { type, curve, publicKey: file } : file);

/** Gives undefined for a format that node:crypto does not read. */
function readByNode(create, format, key, passphrase) {
  if (format === 'jwk') return create({ key, format });
  const [type, encoding] = format.split('-');
  return type === 'pkcs8' || type === 'spki' ? create({ key, type, format: encoding, passphrase }) : undefined;
}

const isSmallRsa = (name) => name.startsWith('RSA-1024');

/** The arguments of createVerifier after the changelog's upgrade step, or undefined if the signature needs none. */
function upgraded(version, name, key, options) {
  if (!['0.1.0', '0.2.0'].includes(version)) return undefined;
  const alg = options.alg ?? key.alg ?? '';
  if (isSmallRsa(name) && alg) {
    const { alg: _, ...unbound } = key;
    return [unbound, { hash: `sha${alg.slice(2)}`, padding: alg.startsWith('PS') ? 'pss' : 'pkcs1' }];
  }
  if (name.endsWith('salt of 20 as a JWK')) return [key, { saltLength: 'auto' }];
  if (key.alg?.startsWith('ES') && !options.dsaEncoding) return [key, { dsaEncoding: 'der' }];
  return undefined;
}

describe.each(RELEASES)('$version', ({ version, keyCount, signatureCount }) => {
  const text = readFileSync(new URL(`keys-${version}.json`, import.meta.url), 'utf8');
  const { keys, passphrase, message: messageText } = JSON.parse(text, decode);
  const message = Buffer.from(messageText);

  test('every key and signature is there', () => {
    expect(Object.keys(keys)).toHaveLength(keyCount);
    expect(Object.values(keys).flatMap(({ signatures }) => signatures)).toHaveLength(signatureCount);
  });

  describe.each(Object.entries(keys))('%s', (name, stored) => {
    const files = ['private', 'encrypted', 'public'].flatMap((kind) =>
      Object.entries(stored[kind]).map(([format, file]) => [kind, format, file]),
    );

    test.each(files)('the %s key opens from %s', (kind, format, file) => {
      const half = kind === 'public' ? stored.public : stored.private;
      const options = kind === 'encrypted' ? { passphrase } : undefined;
      const key = importKey(inputOf(format, file, half.numbers), options);
      expect(exportKey(key, 'numbers')).toEqual(half.numbers);
      expect(exportKey(key.publicKey, 'numbers')).toEqual(stored.public.numbers);
      expect(exportKey(key, format)).toEqual(half[format]);

      const [create, pem] = key.isPrivate ? [createPrivateKey, 'pkcs8-pem'] : [createPublicKey, 'spki-pem'];
      const theirs = readByNode(create, format, file, passphrase);
      if (theirs) expect(create(exportKey(key, pem)).equals(theirs)).toBe(true);
    });

    const { jwk, 'spki-pem': pem, numbers } = stored.public;
    const key = jwk ?? pem ?? numbers;

    describe.each(stored.signatures)('a signature made with $options', ({ options: signerOptions, signature }) => {
      const { deterministic: _, ...options } = signerOptions;
      const afterStep = upgraded(version, name, key, options);

      test(afterStep ? 'verifies after the upgrade step' : 'verifies', () => {
        const verifier = createVerifier(...(afterStep ?? [key, options]));
        expect(verifier.verify(message, signature)).toBe(true);
        expect(verifier.verify(message.subarray(1), signature)).toBe(false);
      });

      if (!afterStep) return;
      test('is refused without that step', () => {
        if (isSmallRsa(name)) expectError(() => createVerifier(key, options), 'UNSUPPORTED_KEY');
        else expect(createVerifier(key, options).verify(message, signature)).toBe(false);
      });
    });
  });
});
