/** Inputs that users of other libraries tripped over: sets with a bad entry, unusual SSH lines, and hex with 0x. */
import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import * as secp256k1 from '../../src/entries/secp256k1.js';
import { createVerifier, exportKey, importKey, importKeys, recoverPublicKey } from '../../src/entries/sign.js';
import { expectError } from '../support/errors.js';
import { certificate, pem, sshLine } from './encodings.js';
import { ed25519, numbersOf, p256, rsa, spki } from './samples.js';
import { hasSshKeygen, scratchFolder } from './tools.js';

const input = (name) => readFileSync(new URL(`inputs/${name}`, import.meta.url), 'utf8');
const lineOf = ({ ssh }) => sshLine(ssh).split(' ', 2).join(' ');
const [LINE, OTHER, RSA] = [p256, ed25519, rsa].map(lineOf);
const linesOf = (set) => set.map((entry) => exportKey(entry, 'ssh').trim());
const message = expect.any(String);

describe('one bad key in a set', () => {
  const text = input('jwks-one-bad-key.json');
  const [, good] = JSON.parse(text).keys;

  test.each([
    ['text', text, 'INVALID_KEY'],
    ['parsed', JSON.parse(text), 'INVALID_KEY'],
    ['a kty with dots', { keys: [{ kty: 'com.example.pq' }, good] }, 'UNSUPPORTED_KEY'],
    ['a kty that is a URI', { keys: [{ kty: 'https://example.com/pq' }, good] }, 'UNSUPPORTED_KEY'],
  ])('leaves the good one: %s', (_, given, code) => {
    const set = importKeys(given);
    expect(set.map((entry) => [entry.kid, exportKey(entry, 'jwk').n])).toEqual([['current', good.n]]);
    expect(set.skipped).toStrictEqual([{ index: 0, code, message }]);
  });
});

test('one bad line in a file leaves both good keys', () => {
  const text = input('known-hosts-damaged-line.txt');
  const set = importKeys(text);
  expect(linesOf(set)).toEqual(text.match(/\S+ AAAA\S+/g));
  expect(set.map(({ options }) => options)).toEqual([['one.example'], ['two.example']]);
  expect(set.skipped).toStrictEqual([{ index: 1, line: 2, code: 'INVALID_KEY', message }]);
});

describe('skipping an entry gives no other key more trust', () => {
  const [JWK, OTHER_JWK] = [p256, ed25519].map(({ publicNumbers }) => exportKey(publicNumbers, 'jwk'));
  const PEM = exportKey(rsa.publicNumbers, 'spki-pem');

  test.each([
    ['hosts wrapped twice', `@cert-authority *.a.example,\n*.b.example\n${LINE}`],
    ['a command wrapped twice', `command="/usr/bin/rrsync -ro\n/srv/backup"\n${LINE}`],
    ["a key's type inside an option", `cert-authority,principals="ssh-rsa-users"\n${LINE}`],
    ["a key's type inside a wrapped option", `command="check\nssh-rsa keys"\n${LINE}`],
    ['a misspelt revocation', `@rveoked * ${LINE}\nhost ${LINE}`],
    ['a revocation that has lost its @', `host ${LINE}\nrevoked * ${LINE}`],
  ])('%s', (_, lines) => {
    const set = importKeys(`${lines}\n${OTHER}\n`);
    expect(linesOf(set)).toEqual([OTHER]);
    expect(set.skipped.map(({ line }) => line)).toEqual(lines.split('\n').map((_, i) => i + 1));
  });

  test('a damaged line that has a key of its own does not reach the next', () => {
    expect(linesOf(importKeys(`restrict ${LINE.slice(0, 40)}\n${OTHER}\n`))).toEqual([OTHER]);
    expect(linesOf(importKeys(`restrict ${LINE.replace(' ', '\n')}\n${OTHER}\n`))).toEqual([OTHER]);
  });

  test.each([
    ['/*', '*/'],
    ['<!--', '-->'],
  ])('a comment that %s opens after a key', (open, close) => {
    expect(linesOf(importKeys(`${OTHER} ${open}\n${LINE}\n${close}\n${RSA}\n`))).toEqual([OTHER, RSA]);
    expect(linesOf(importKeys(`${OTHER} ${open}\n${LINE} ${close}\n${RSA}\n`))).toEqual([OTHER, RSA]);
    expect(linesOf(importKeys(`${OTHER} backup of /srv/*\n${LINE}\n`))).toEqual([OTHER, LINE]);
  });

  describe.each([
    ['parsed', (document) => document],
    ['as text', (document) => JSON.stringify(document)],
  ])('a JWK Set, %s', (_, given) => {
    test.each([
      ['a JWK inside a member', { keys: [{ revoked: true, jwk: OTHER_JWK }, JWK] }, 0],
      ['a PEM block for a member', { keys: [PEM, JWK] }, 0],
      ['a PEM block in a bare list', [JWK, PEM], 1],
      ['a PEM block beside the keys', { keys: [JWK], old: PEM }, 1],
    ])('reports %s once, and does not list it', (_, document, index) => {
      const set = importKeys(given(document));
      expect(linesOf(set)).toEqual([LINE]);
      expect(set.skipped.map((skipped) => skipped.index)).toEqual([index]);
    });

    test('throws for a revocation that it cannot apply', () => {
      for (const document of [{ keys: [JWK], note: `@revoked * ${LINE}` }, { keys: [JWK, `@revoked * ${LINE}`] }]) {
        expectError(() => importKeys(given(document)), 'INVALID_KEY', /@revoked/);
      }
    });
  });

  test('a flood of entries, or of nesting beside a certificate, is past a limit', () => {
    expectError(() => importKeys(`${LINE}\n${'x\n'.repeat(500_000)}`), 'LIMIT_EXCEEDED', /entries/);
    expectError(() => importKeys({ keys: [JWK, ...Array(100_000).fill(0)] }), 'LIMIT_EXCEEDED', /entries/);
    const [member] = Object.values(JSON.parse(input('kid-to-certificate.json')));
    const deep = `X={"a":${JSON.stringify(member)},"b":${'['.repeat(20_000)}${']'.repeat(20_000)}}`;
    expectError(() => importKeys(deep), 'LIMIT_EXCEEDED', /nested/);
  });
});

test('an entry with an option among its members is told where the option goes', () => {
  const [entry] = importKeys(OTHER);
  expectError(() => createVerifier({ ...entry, alg: 'EdDSA' }), 'INVALID_ARGUMENT', /options as the next argument/);
});

test('hex for an integer is not to be decoded as bytes if it may have an odd number of digits', () => {
  expectError(() => importKey({ type: 'ec', curve: 'P-256', d: '0x123' }), 'INVALID_ARGUMENT', /BigInt\(text\).*even/);
});

const TAKEN = ['münchen.example', 'git@host', 'host~1', "o'brien@example.org", '*@example.org,!root@example.org'];
const REFUSED = {
  'a no-break space before it': `\xa0${LINE}`,
  'a no-break space after its type': LINE.replace(' ', '\xa0'),
  'no padding': LINE.replace('=', ''),
  'too much padding': `${LINE}=`,
  'bits after its last byte': LINE.replace(/.(?==)/, (digit) => String.fromCharCode(digit.charCodeAt(0) + 1)),
};

describe('hosts and principals that OpenSSH takes', () => {
  test.each(TAKEN)('%s', (hosts) => {
    const set = importKeys(`${hosts} ${LINE}\n`);
    expect(linesOf(set)).toEqual([LINE]);
    expect(set[0].options).toEqual(hosts.split(','));
    expect(numbersOf(`${hosts} ${LINE}\n`)).toEqual(p256.publicNumbers);
  });

  test('allowed_signers', () => {
    const text = input('allowed-signers.txt');
    const set = importKeys(text);
    expect(linesOf(set)).toEqual(text.match(/\S+ AAAA\S+/g));
    expect(set[0].options).toEqual(['dev@example.org', 'namespaces="git"']);
  });

  test('an authority in allowed_signers does not verify', () => {
    const [entry] = importKeys(`*@example.org cert-authority,valid-after="20260101" ${LINE}`);
    expect(entry.options).toEqual(['*@example.org', 'cert-authority', 'valid-after="20260101"']);
    expectError(() => createVerifier(entry), 'UNSUPPORTED_KEY', /may not verify/);
  });
});

test.each(Object.entries(REFUSED))('a line with %s, which OpenSSH refuses, is skipped', (_, line) => {
  const set = importKeys(`${line}\n${OTHER}\n`);
  expect(linesOf(set)).toEqual([OTHER]);
  expect(set.skipped).toStrictEqual([{ index: 0, line: 1, code: 'INVALID_KEY', message }]);
});

const BY_SIGNATURE = ['rsa-sha2-256', 'rsa-sha2-512'].map((name) => RSA.replace('ssh-rsa', name));

test.each(BY_SIGNATURE)("a signature's name stands for its key's type (%#)", (line) => {
  expect(numbersOf(line)).toEqual(rsa.publicNumbers);
  expect(linesOf(importKeys(line))).toEqual([RSA]);
});

describe.skipIf(!hasSshKeygen)('ssh-keygen', () => {
  const { run, write } = scratchFolder();
  const fingerprints = (text) => {
    write('keys', text);
    return `${run('ssh-keygen -l -f keys')}`.match(/SHA256:\S+/g);
  };

  test('finds the same keys', () => {
    const lines = [...TAKEN.map((hosts) => `${hosts} ${OTHER}`), ...Object.values(REFUSED), ...BY_SIGNATURE];
    const text = `${lines.join('\n')}\n${input('known-hosts-damaged-line.txt')}`;
    expect(fingerprints(linesOf(importKeys(text)).join('\n'))).toEqual(fingerprints(text));
  });

  test('finds the same principal', () => {
    const text = input('allowed-signers.txt');
    run('ssh-keygen -t ed25519 -N "" -f id && echo m > m && ssh-keygen -Y sign -n git -f id m');
    write('signers', text.replace(/\S+ AAAA\S+/, `${run('cat id.pub')}`.trim()));
    const [{ options }] = importKeys(run('cat signers'));
    expect(`${run('ssh-keygen -Y find-principals -f signers -s m.sig')}`.trim()).toBe(options[0]);
  });
});

describe('a map from kid to certificate', () => {
  const text = input('kid-to-certificate.json');
  const map = JSON.parse(text);
  const listed = (given) => importKeys(given).map((entry) => [entry.kid, exportKey(entry, 'spki-pem')]);
  const expected = Object.entries(map).map(([kid, file]) => [
    kid,
    new X509Certificate(file).publicKey.export({ type: 'spki', format: 'pem' }),
  ]);

  test('gives each key with its kid, as text or parsed', () => {
    for (const given of [text, Buffer.from(text), map]) expect(listed(given)).toEqual(expected);
  });

  test('keeps its names in a fence or a variable, and is refused if they cannot be read', () => {
    for (const given of [`\`\`\`json\n${text}\n\`\`\``, `CERTS='${text}'`, `// today\n${text}`]) {
      expect(listed(given)).toEqual(expected);
    }
    expectError(() => importKeys(text.replace(/"\s*}/, '",}')), 'INVALID_KEY', /not valid JSON/);
    expect(linesOf(importKeys(`PORT=80 # ${JSON.stringify(map)}\n${spki(p256)}`))).toEqual([LINE]);
  });

  test.each([null, 'gone', Object.values(map)[0].slice(0, 200)])('skips a member that is damaged (%#)', (bad) => {
    expect(listed({ bad, ...map })).toEqual(expected);
    expect(importKeys({ bad, ...map }).skipped).toStrictEqual([{ index: 0, code: 'INVALID_KEY', message }]);
  });

  test("does not give a chain's name to its issuers", () => {
    const chain = [p256, rsa].map(({ publicKey }) => pem('CERTIFICATE', certificate(publicKey))).join('');
    expect(importKeys({ a: chain }).map(({ kid }) => kid)).toEqual(['a', undefined]);
  });
});

describe('hex with 0x', () => {
  const hex = JSON.parse(input('hex-0x.json'));
  const decode = (text) => Buffer.from(text.slice(2), 'hex');
  const curve = 'secp256k1';
  const [publicKey, digest, signature] = [hex.publicKey, hex.digest, hex.signature].map(decode);
  const verifier = secp256k1.createVerifier({ publicKey }, { dsaEncoding: 'ieee-p1363', lowS: false });
  const signer = secp256k1.createSigner({ d: decode(hex.d) });

  test.each([
    ['a private key', 'INVALID_KEY', () => importKey(hex.d)],
    ['a public key', 'INVALID_KEY', () => createVerifier(hex.publicKey)],
    ['a key for one curve', 'UNSUPPORTED_KEY', () => secp256k1.createSigner(hex.d)],
    ['d', 'INVALID_ARGUMENT', () => importKey({ type: 'ec', curve, d: hex.d })],
    ['d for one curve', 'INVALID_ARGUMENT', () => secp256k1.importKey({ d: hex.d })],
    ['publicKey', 'INVALID_ARGUMENT', () => secp256k1.importKey({ publicKey: hex.publicKey })],
    ['a digest to sign', 'INVALID_ARGUMENT', () => signer.signDigest(hex.digest)],
    ['a digest to verify', 'INVALID_ARGUMENT', () => verifier.verifyDigest(hex.digest, signature)],
    ['a signature', 'INVALID_ARGUMENT', () => verifier.verifyDigest(digest, hex.signature)],
    ["a message's signature", 'INVALID_ARGUMENT', () => verifier.verify('m', hex.signature)],
    ['a digest to recover from', 'INVALID_ARGUMENT', () => recoverPublicKey(hex.digest, signature, { curve })],
    ['a signature to recover from', 'INVALID_ARGUMENT', () => recoverPublicKey(digest, hex.signature, { curve })],
  ])('as %s is told to drop the 0x', (_, code, call) => {
    expectError(call, code, /drop the 0x.*slice\(2\), 'hex'/);
  });

  test('works once that advice is followed', () => {
    expect(verifier.verifyDigest(digest, signature.subarray(0, 64))).toBe(true);
    expect(Buffer.from(exportKey(signer.publicKey, 'raw'))).toEqual(publicKey);
  });
});

describe('a parsed key set', () => {
  const key = ed25519.publicKey.export({ format: 'jwk' });

  test('has a limit, as its text has', () => {
    const copies = Array.from({ length: 20_000 }, () => ({ ...key }));
    const inBytes = copies.map((copy) => ({ ...copy, x: new Uint8Array(32) }));
    for (const keys of [copies, copies.map(() => key), inBytes, [key, ...Array(2 ** 20).fill(0)]]) {
      for (const given of keys === inBytes ? [{ keys }, keys] : [{ keys }, keys, { body: { keys } }]) {
        for (const read of [importKey, importKeys]) expectError(() => read(given), 'LIMIT_EXCEEDED', /1 MiB/);
      }
      expectError(() => secp256k1.importKey({ keys }), 'LIMIT_EXCEEDED', /1 MiB/);
    }
  });

  test('is read if its text would be', () => {
    const keys = Array(2000).fill({ ...key, note: 'x'.repeat(430) });
    expect(JSON.stringify({ keys }).length).toBeGreaterThan(0.99 * 2 ** 20);
    for (const given of [{ keys }, JSON.stringify({ keys })]) expect(importKeys(given)).toHaveLength(2000);
  });
});
