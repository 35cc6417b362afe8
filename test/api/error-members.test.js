/** The members of an error that programs read, each from a real input and through the public API alone. */
import { createHash, createPrivateKey, createPublicKey, generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { readPage } from '../../scripts/support/markdown.js';
import { methodNames, parseBudget, plan, SplitpowError } from '../../src/entries/index.js';
import { createSigner, createVerifier, exportKey, importKey } from '../../src/entries/sign.js';

function pems(type, options) {
  const [privateKeyEncoding, publicKeyEncoding] = ['pkcs8', 'spki'].map((type) => ({ type, format: 'pem' }));
  return generateKeyPairSync(type, { ...options, privateKeyEncoding, publicKeyEncoding });
}

function errorOf(call) {
  try {
    call();
  } catch (error) {
    expect(error).toBeInstanceOf(SplitpowError);
    return error;
  }
  expect.fail('the call did not throw');
}

const [ours, theirs] = [1, 2].map(() => pems('ec', { namedCurve: 'P-256' }));
const jwk = createPrivateKey(ours.privateKey).export({ format: 'jwk' });
const ssh = exportKey(ours.publicKey, 'ssh');
const rsa = pems('rsa', { modulusLength: 2048 });
const rsaJwk = createPublicKey(rsa.publicKey).export({ format: 'jwk' });
const smallRsa = pems('rsa', { modulusLength: 512 });
const locked = createPrivateKey(ours.privateKey).export({
  type: 'pkcs8',
  format: 'pem',
  cipher: 'aes-128-cbc',
  passphrase: 'secret',
});

/** Each has a reason, a call that gives it, and what else the error must hold. */
const CASES = [
  ['no-key', () => importKey('')],
  ['no-key', () => importKey('Dear Ada, the key will follow.')],
  ['file-name', () => importKey('keys/signing.pem')],
  ['bare-bytes', () => importKey(createHash('sha256').update('seed').digest())],
  ['damaged', () => importKey(ours.privateKey.slice(0, 100))],
  ['several-keys', () => importKey(ours.privateKey + theirs.privateKey)],
  ['other-public-key', () => createVerifier(ours.privateKey + theirs.publicKey)],
  ['commented-out', () => importKey(`# ${ssh}`)],
  ['revoked', () => importKey(`@revoked * ${ssh}`)],
  ['authority', () => importKey(`cert-authority ${ssh}`)],
  ['format', () => importKey('PuTTY-User-Key-File-3: ssh-rsa'), { found: /PuTTY/, command: /^puttygen [^`]+$/ }],
  ['format', () => importKey(locked), { code: /ENCRYPTED_KEY/, found: /encrypted/ }],
  ['key-type', () => importKey(pems('ed448').privateKey), { found: /Ed448/ }],
  ['key-type', () => importKey(pems('ec', { namedCurve: 'P-224' }).publicKey), { found: /P-224/ }],
  ['not-permitted', () => createSigner({ ...jwk, key_ops: ['verify'] })],
  ['not-permitted', () => createVerifier({ ...rsaJwk, alg: 'RSA-OAEP' })],
  ['bound', () => createSigner({ ...jwk, alg: 'ES256' }, { hash: 'sha512' }), { field: /^hash$/ }],
  ['bound', () => createVerifier({ ...rsaJwk, alg: 'RS256' }, { padding: 'pss' }), { field: /^padding$/ }],
  ['too-small', () => createSigner(smallRsa.privateKey, { hash: 'sha512' })],
  ['too-small', () => createVerifier(smallRsa.publicKey, { alg: 'RS256' })],
];

/** The manual's table of reasons, as the codes that each may come with. */
const DOCUMENTED = Object.fromEntries(
  [...readPage('docs/api.md').matchAll(/^\| `'([a-z-]+)'` \| (`[A-Z_]+`.*?) \|/gm)].map(([, reason, codes]) => [
    reason,
    codes.match(/\w+/g),
  ]),
);

test('each declared reason is in the manual, and has a case here', () => {
  const [, union] = /^export type ErrorReason =([^;]+);/m.exec(readPage('src/support/errors.ts'));
  const declared = union.match(/[a-z-]+/g).sort();
  expect(Object.keys(DOCUMENTED).sort()).toEqual(declared);
  expect([...new Set(CASES.map(([reason]) => reason))].sort()).toEqual(declared);
});

test.each(CASES)('%#: the reason is %s, under a code that the manual gives for it', (reason, call, members = {}) => {
  const error = errorOf(call);
  expect(error.reason).toBe(reason);
  expect(DOCUMENTED[reason]).toContain(error.code);
  for (const [name, pattern] of Object.entries(members)) expect(error[name]).toMatch(pattern);
});

test('parseBudget reads a budget as the option does', () => {
  const problem = { modulusBits: 2048, exponentBits: 256, variableTime: true };
  const budgets = { '1.5 KiB': 1536, '64k': 64_000, '1,5 MB': 1_500_000, '1,048,576': 2 ** 20 };
  for (const [budget, bytes] of Object.entries(budgets)) {
    expect(parseBudget(budget)).toBe(bytes);
    expect(plan({ ...problem, budget })).toEqual(plan({ ...problem, budget: bytes }));
  }
  expect([1000.9, 0, Infinity].map(parseBudget)).toEqual([1000, 0, Infinity]);
  for (const budget of ['lots', '1,024 KiB', -1, undefined]) {
    expect(errorOf(() => parseBudget(budget))).toMatchObject({ code: 'INVALID_OPTION', field: 'budget' });
  }
});

test('methodNames gives a new list of names that the option method takes', () => {
  methodNames().length = 0;
  expect(methodNames()).toContain('comb');
  for (const method of methodNames()) {
    expect(plan({ modulusBits: 2048, exponentBits: 256, variableTime: true, method }).method.name).toBe(method);
  }
});
