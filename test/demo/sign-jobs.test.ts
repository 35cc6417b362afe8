/** The Sign view's work needs no browser, so its many cases are tried here. */
import assert from 'node:assert/strict';
import { constants, generateKeyPairSync, type KeyObject, randomBytes, sign, verify } from 'node:crypto';
import { openAsBlob, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exportKey } from 'splitpow/sign';
import { test } from 'vitest';
import { HASHES, KEY_TYPES, PADDINGS } from '../../demo/sign/names.js';
import { opensslCommands } from '../../demo/sign/openssl.js';
import { Task } from '../../demo/sign/task.js';
import type { Job, Outcome } from '../../demo/sign/work/jobs.js';
import { perform } from '../../demo/sign/work/perform.js';
import { hasOpenSsl } from '../keys/tools.js';
import { pem, runInShell, scratchFolder } from './sign-support.js';

const withOpenSsl = test.runIf(hasOpenSsl);
const VERIFIED = /^(Verified OK|Signature Verified Successfully)$/m;
const rsa = generateKeyPairSync('rsa', { modulusLength: 2048 });
const p384 = generateKeyPairSync('ec', { namedCurve: 'P-384' });
const ed25519 = generateKeyPairSync('ed25519');
const jwk = (key: KeyObject, alg: string): string => JSON.stringify({ ...key.export({ format: 'jwk' }), alg });
const pssKey = (options = {}): string =>
  pem(generateKeyPairSync('rsa-pss', { modulusLength: 1024, ...options }).privateKey);

function outcomeOf<Kind extends Job['kind']>(
  kind: Kind,
  inputs: Partial<Job & { kind: Kind }>,
  onProgress: (fraction?: number) => void = () => {},
): Promise<Outcome<Kind>> {
  const job = { kind, message: 'Noon.', hash: '', padding: '', ...inputs } as Job;
  return perform(job, { signal: new AbortController().signal, onProgress }) as Promise<Outcome<Kind>>;
}

withOpenSsl.each(Object.keys(KEY_TYPES))(
  'openssl verifies a %s signature with every hash and padding',
  async (scheme) => {
    const folder = scratchFolder();
    const { answer: key } = await outcomeOf('generate', { scheme });
    for (const hash of ['', ...HASHES]) {
      for (const padding of ['', ...PADDINGS] as const) {
        const { answer } = await outcomeOf('sign', { key, hash, padding });
        assert.ok(answer);
        if (scheme !== 'ed25519' && hash) assert.equal(answer.method.hash, hash);
        if (scheme.startsWith('rsa') && padding) assert.equal(answer.method.padding, padding);
        assert.match(runInShell(opensslCommands(answer, 'Noon.'), folder), VERIFIED);
      }
    }
  },
);

withOpenSsl('a key that is bound to a hash or a padding verifies in openssl, and under Verify', async () => {
  const folder = scratchFolder();
  for (const key of [
    pssKey(),
    pssKey({ hashAlgorithm: 'sha384', mgf1HashAlgorithm: 'sha1', saltLength: 20 }),
    ...['PS384', 'RS512', 'RS1'].map((alg) => jwk(rsa.privateKey, alg)),
    jwk(p384.privateKey, 'ES384'),
  ]) {
    const { answer } = await outcomeOf('sign', { key });
    assert.ok(answer);
    assert.match(runInShell(opensslCommands(answer, 'Noon.'), folder), VERIFIED);
    const checked = await outcomeOf('verify', { key: answer.publicKey, signature: answer.signature });
    assert.equal(checked.answer?.valid, true);
  }
});

withOpenSsl('any message stays text in the commands', async () => {
  const folder = scratchFolder();
  for (const message of ['', "it's", '$HOME `echo a` \\n !!', '-n %s', 'Grüße\n\t😀\n', 'x\n'.repeat(40_000)]) {
    const { answer } = await outcomeOf('sign', { key: pem(p384.privateKey), message });
    assert.ok(answer);
    assert.match(runInShell(opensslCommands(answer, message), folder), VERIFIED);
  }
});

test("each refusal names its control, in a visitor's words", async () => {
  const locked = { format: 'pem', cipher: 'aes-128-cbc', passphrase: 'secret' } as const;
  const [key, small] = [pem(rsa.privateKey), pem(generateKeyPairSync('rsa', { modulusLength: 512 }).privateKey)];
  const cases: [Partial<Job & { kind: 'sign' }>, RegExp][] = [
    [{ key: String(rsa.privateKey.export({ type: 'pkcs8', ...locked })) }, /^key: .*locked with a password/],
    [{ key: String(rsa.privateKey.export({ type: 'pkcs1', ...locked })) }, /^key: .*locked with a password/],
    [{ key: pem(rsa.publicKey) }, /^key: A public key cannot sign/],
    [{ key: key.slice(0, 300) }, /^key: .*cut short/],
    [{ key: key + small }, /^key: There is more than one key/],
    [{ key: 'key.pem' }, /^key: .*file's name/],
    [{ key: 'ab'.repeat(32) }, /^key: .*bare bytes/],
    [{ key: '{"a":1}' }, /^key: No key/],
    [{ key: '{"kty":"RSA","n":"BA","e":"Aw"}' }, /^key: .*do not make a valid key/],
    [{ key: '{"kty":"RSA","n":"CtU","e":"EQ","d":"nQ"}' }, /^key: .*Toy keys/],
    [{ key: '{"kty":"oct","k":"AA"}' }, /^key: This is a symmetric key/],
    [{ key: 'PuTTY-User-Key-File-3: ssh-rsa' }, /^key: This is a PuTTY.*try puttygen/],
    [{ key: '<RSAKeyValue></RSAKeyValue>' }, /^key: This is an XML/],
    [{ key: 'x'.repeat(2 ** 21) }, /^key: .*too large/],
    [{ key: pem(generateKeyPairSync('ed448').privateKey) }, /^key: .*type is Ed448/],
    [{ key: pem(generateKeyPairSync('ec', { namedCurve: 'P-224' }).privateKey) }, /^key: .*curve is P-224/],
    [{ key: jwk(rsa.privateKey, 'RSA-OAEP') }, /^key: .*such as encryption, so it may not sign/],
    [{ key: JSON.stringify({ ...p384.privateKey.export({ format: 'jwk' }), use: 'enc' }) }, /^key: .*may not sign/],
    [
      { key: JSON.stringify({ ...p384.privateKey.export({ format: 'jwk' }), key_ops: ['verify'] }) },
      /^key: .*may not sign/,
    ],
    [{ key: Buffer.from('feedfeed0000000200000001', 'hex').toString('base64') }, /^key: This is a locked key store/],
    [
      { key: '-----BEGIN EC PARAMETERS-----\nBggqhkjOPQMBBw==\n-----END EC PARAMETERS-----' },
      /^key: .*parameters.*try openssl/,
    ],
    [{ key: `@revoked * ${exportKey(p384.publicKey, 'ssh')}` }, /^key: .*marked as revoked/],
    [{ key: `# ${exportKey(p384.publicKey, 'ssh')}` }, /^key: .*commented out/],
    [{ key: `cert-authority ${exportKey(p384.publicKey, 'ssh')}` }, /^key: .*certificate authority/],
    [{ key: jwk(p384.privateKey, 'ES384'), hash: 'sha256' }, /^hash: .*SHA-384 only/],
    [{ key: jwk(rsa.privateKey, 'RS256'), hash: 'sha512' }, /^hash: .*SHA-256 only/],
    [{ key: jwk(rsa.privateKey, 'RS256'), padding: 'pss' }, /^padding: .*v1.5 only/],
    [{ key: pssKey(), padding: 'pkcs1' }, /^padding: .*PSS only/],
    [{ key: small, hash: 'sha512' }, /^hash: .*too small for .*SHA-512/],
    [{ key: small, padding: 'pss' }, /^padding: .*too small for RSA PSS/],
  ];
  for (const [inputs, expected] of cases) {
    const { refusal } = await outcomeOf('sign', inputs);
    assert.match(`${refusal?.field}: ${refusal?.text}`, expected);
    assert.doesNotMatch(refusal?.text ?? '', /importKey|passphrase|option|\bpass\b|[{`$]/);
  }
});

test("Verify follows a JWK's alg, and refuses a public key beside another's private key", async () => {
  const [pair, der] = (['ieee-p1363', 'der'] as const).map((dsaEncoding) =>
    sign('sha384', Buffer.from('Noon.'), { key: p384.privateKey, dsaEncoding }).toString('base64'),
  );
  const key = jwk(p384.publicKey, 'ES384');
  assert.equal((await outcomeOf('verify', { key, signature: pair })).answer?.valid, true);
  assert.match((await outcomeOf('verify', { key, signature: der })).answer?.clue ?? '', /valid as DER/);
  const { refusal } = await outcomeOf('verify', { key: pem(rsa.publicKey) + pem(p384.privateKey), signature: der });
  assert.match(refusal?.text ?? '', /public key of another/);
  const forEncryption = await outcomeOf('verify', { key: jwk(rsa.publicKey, 'RSA-OAEP'), signature: der });
  assert.match(forEncryption.refusal?.text ?? '', /may not verify/);
});

test('a signature is read as Base64 of either kind or as hex, and anything else is explained', async () => {
  const key = pem(rsa.publicKey);
  const bytes = sign('sha256', Buffer.from('Noon.'), rsa.privateKey);
  for (const encoding of ['base64', 'base64url', 'hex'] as const) {
    const signature = bytes.toString(encoding).replace(/.{64}/g, '$&\n');
    assert.equal((await outcomeOf('verify', { key, signature })).answer?.valid, true, encoding);
  }
  for (const [signature, expected] of Object.entries({ ' ': /Paste the/, 'ab"c': /no “"”/, wxyzw: /too few/ })) {
    const { refusal } = await outcomeOf('verify', { key, signature });
    assert.equal(refusal?.field, 'signature');
    assert.match(refusal.text, expected);
  }
});

test('a signature that was made in another way gets a clue, and a wrong one gets none', async () => {
  for (const [{ privateKey, publicKey }, hash, made, options, typed, expected] of [
    [p384, 'sha256', 'a', {}, 'a', /valid with SHA-256,/],
    [rsa, 'sha512', 'a', { padding: constants.RSA_PKCS1_PSS_PADDING }, 'a', /valid with SHA-512 and PSS,/],
    [p384, 'sha384', 'a', { dsaEncoding: 'ieee-p1363' }, 'a', /side by side/],
    [ed25519, null, 'a\n', {}, 'a', /line break added/],
    [ed25519, null, 'a', {}, 'a\n', /without its last/],
    [ed25519, null, 'a\r\nb', {}, 'a\nb', /Windows/],
    [rsa, 'sha256', 'a', {}, 'b', /^$/],
  ] as const) {
    const signature = sign(hash, Buffer.from(made), { key: privateKey, ...options }).toString('base64');
    const { answer } = await outcomeOf('verify', { key: pem(publicKey), message: typed, signature });
    assert.equal(answer?.valid, false);
    assert.match(answer.clue ?? '', expected);
  }
});

test('a file is read with progress, and one that has changed or is too large is refused', async () => {
  const path = join(scratchFolder(), 'file');
  const contents = randomBytes(3 * 2 ** 20);
  for (const [{ privateKey, publicKey }, hash] of [
    [p384, 'sha384'],
    [ed25519, null],
  ] as const) {
    writeFileSync(path, contents);
    const [key, message] = [pem(privateKey), (await openAsBlob(path)) as File];
    const fractions: unknown[] = [];
    const signature = (await outcomeOf('sign', { key, message }, (at) => fractions.push(at))).answer?.signature ?? '';
    assert.ok(verify(hash, contents, publicKey, Buffer.from(signature, 'base64')));
    assert.ok(fractions.length > 2 && fractions.includes(1));
    assert.equal((await outcomeOf('verify', { key, message, signature })).answer?.valid, true);
    writeFileSync(path, 'shorter');
    assert.match((await outcomeOf('sign', { key, message })).refusal?.text ?? '', /cannot be read/);
  }
  const { refusal } = await outcomeOf('sign', { key: pem(ed25519.privateKey), message: { size: 2 ** 31 } as File });
  assert.match(`${refusal?.field}: ${refusal?.text}`, /^message: Ed25519 needs the whole file.*1 GiB/);
});

test('a signature outlives a second look at its file, but not an edit, even one made while it was signed', async () => {
  const forSigning = JSON.stringify({ ...JSON.parse(jwk(rsa.privateKey, 'PS384')), key_ops: ['sign'] });
  for (const key of [pem(ed25519.privateKey), jwk(p384.privateKey, 'ES384'), pssKey(), forSigning]) {
    // This stands for a file in Firefox, which gives whatever is on the disk at each reading.
    let [contents, afterReading] = ['Pay 10', () => {}];
    const stream = (): ReadableStream => {
      const blob = new Blob([contents]);
      afterReading();
      return blob.stream();
    };
    const message = { size: contents.length, stream } as File;
    const task = new Task<'sign'>(
      () => ({ kind: 'sign', key, message, hash: '', padding: '' }),
      () => {},
    );
    const { answer } = await task.start();
    await task.recheckFile();
    assert.ok(answer && task.outcome.answer === answer, task.outcome.refusal?.text);
    afterReading = () => {
      contents = 'Pay 90';
      afterReading = () => {};
      task.recheckFile();
    };
    assert.match((await task.start()).refusal?.text ?? '', /has changed/);
  }
});
