// Keys and sets as editors and other languages save them. Each gives the clean result, or a message that names the cause.
import { describe, expect, test } from 'vitest';
import { importKeys } from '../../src/entries/sign.js';
import { expectError } from '../support/errors.js';
import { certificate, pem, sshLine } from './encodings.js';
import { ed25519, numbersOf, p256, samples } from './samples.js';

const lineOf = ({ ssh }) => sshLine(ssh).split(' ', 2).join(' ');
const jwkSet = (...kids) => ({ keys: kids.map((kid) => ({ ...p256.publicKey.export({ format: 'jwk' }), kid })) });
const certificates = (...kids) =>
  Object.fromEntries(kids.map((kid) => [kid, pem('CERTIFICATE', certificate(p256.publicKey))]));

describe.each([
  ['a JWK Set', JSON.stringify(jwkSet('a', 'b'), null, 2)],
  ['an object of certificates', JSON.stringify(certificates('a', 'b'), null, 2)],
  ['authorized_keys', `command="a" ${lineOf(p256)}\ncommand="b" ${lineOf(ed25519)}\n`],
  ['a revocation', `@revoked command="a" ${lineOf(p256)}\ncommand="b" ${lineOf(ed25519)}\n`],
])('%s names what an editor has put in it', (_, text) => {
  test.each([
    ['NUL characters', Buffer.from(text, 'utf16le')],
    ['NUL characters', Buffer.from(`\ufeff${text}`, 'utf16le').toString()],
    ['a no-break space', text.replaceAll(' ', '\xa0')],
    ['curly quotes', text.replace(/"([^"]*)"/g, '\u201c$1\u201d')],
    ['an invisible character', text.replaceAll(' ', ' \u200b')],
  ])('%s', (cause, saved) => {
    expect(importKeys(text).length).toBeGreaterThan(0);
    expectError(() => importKeys(saved), 'INVALID_KEY', RegExp(`it has ${cause}`));
  });
});

test.each(['', '@revoked '])('known_hosts with carriage returns alone and the marker %j says so', (marker) => {
  const text = `a.example ${lineOf(p256)}\r${marker}b.example ${lineOf(ed25519)}\r`;
  expectError(() => importKeys(text), 'INVALID_KEY', /it has a carriage return with no line feed/);
});

test.each([jwkSet, certificates])('a kid that was saved in a Windows code page is reported, not changed', (setOf) => {
  const text = JSON.stringify(setOf('clé', 'plain'));
  expect(importKeys(Buffer.from(text)).map(({ kid }) => kid)).toEqual(['clé', 'plain']);
  const keys = importKeys(Buffer.from(text, 'latin1'));
  expect(keys.map(({ kid }) => kid)).toEqual(['plain']);
  expect(keys.skipped).toEqual([{ index: 0, code: 'INVALID_KEY', message: expect.stringMatching(/kid .* not UTF-8/) }]);
});

test('an object of certificates in a fence keeps its names, although a line of base64 starts with AAAA', () => {
  const json = JSON.stringify(certificates('a', 'b'));
  expect(json).toContain('\\nAAAA');
  expect(importKeys(`\`\`\`json\n${json}\n\`\`\``).map(({ kid }) => kid)).toEqual(['a', 'b']);
});

const hexBytes = (der) => der.toString('hex').match(/../g);

test.each(
  Object.entries({
    'hex after 0X': (der) => `0X${der.toString('hex').toUpperCase()}`,
    "hex from .NET's BitConverter": (der) => hexBytes(der).join('-').toUpperCase(),
    'hex as a list in C': (der) => `0x${hexBytes(der).join(', 0x')},\n`,
    'base64 in a fence that names a language': (der) => `\`\`\`text\n${der.toString('base64')}\n\`\`\`\n`,
  }),
)('DER is read as %s', (_, write) => {
  for (const { name, privateKey, numbers } of samples) {
    expect(numbersOf(write(privateKey.export({ type: 'pkcs8', format: 'der' }))), name).toEqual(numbers);
  }
});
