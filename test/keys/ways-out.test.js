/** Runs the commands that the errors suggest, on files that the real tools made. Each skips without its tool. */
import { execSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { importKey } from '../../src/entries/sign.js';
import { pem, sequence } from './encodings.js';
import { dsa, numbersOf, p256, pkcs8, rsa } from './samples.js';

const folder = mkdtempSync(join(tmpdir(), 'splitpow-keys-'));
afterAll(() => rmSync(folder, { recursive: true }));

const run = (command) => execSync(command, { cwd: folder, stdio: 'pipe' });
const read = (name) => readFileSync(join(folder, name));
const write = (name, content) => writeFileSync(join(folder, name), content);

/** The command in the error that this file gets. */
function wayOut(name) {
  try {
    importKey(read(name));
  } catch (error) {
    return /`(.*?)`/.exec(error.message)[1];
  }
  throw new Error(`${name} was not refused`);
}

describe.skipIf(!/^OpenSSL 3/.test(spawnSync('openssl', ['version']).stdout))('with openssl', () => {
  test.each([
    ['key.pem', 'openssl rsa -in source.pem -traditional -aes128'],
    ['key.p8', 'openssl pkcs8 -topk8 -in source.pem'],
    ['key.p8', 'openssl pkcs8 -topk8 -in source.pem -outform DER'],
    ['key.p12', 'openssl pkcs12 -export -nocerts -inkey source.pem'],
  ])('%s from `%s` is decrypted', (name, command) => {
    write('source.pem', pkcs8(rsa));
    run(`${command} -passout pass:secret -out ${name}`);
    run(`${wayOut(name)} -passin pass:secret`);
    expect(numbersOf(read('plain.pem'))).toEqual(rsa.numbers);
  });

  test.each(['PEM', 'DER'])('a request and a bundle in %s give their key', (form) => {
    write('source.pem', pkcs8(p256));
    run(`openssl req -new -key source.pem -subj /CN=a -outform ${form} -out request.csr`);
    expect(numbersOf(run(`${wayOut('request.csr')} -inform ${form}`))).toEqual(p256.publicNumbers);
    run('openssl req -new -x509 -key source.pem -subj /CN=a -out cert.pem');
    run(`openssl crl2pkcs7 -nocrl -certfile cert.pem -outform ${form} -out bundle.p7b`);
    expect(numbersOf(run(`${wayOut('bundle.p7b')} -inform ${form}`))).toEqual(p256.publicNumbers);
  });

  test('parameters give a key', () => {
    const { p, q, g } = dsa.numbers;
    write('parameters.pem', pem('DSA PARAMETERS', sequence(p, q, g)));
    run(wayOut('parameters.pem'));
    expect(numbersOf(read('key.pem'))).toMatchObject({ p, q, g });
  });

  test('a multi-prime key gives its public half', () => {
    run('openssl genrsa -primes 3 -out key.pem 1024');
    expect(importKey(run(wayOut('key.pem')))).toMatchObject({ type: 'rsa', isPrivate: false });
  });
});

describe.skipIf(spawnSync('ssh-keygen', ['-?']).error || process.platform === 'win32')('with ssh-keygen', () => {
  test.each(['ed25519', 'ecdsa -b 384', 'ecdsa -b 521', 'rsa -b 1024'])('a key of type %s is decrypted', (type) => {
    run(`rm -f copy copy.pub && ssh-keygen -t ${type} -a 1 -N secret -C '' -f copy`);
    run(`${wayOut('copy')} -P secret -N ''`);
    const key = importKey(read('copy'));
    expect(key.isPrivate).toBe(true);
    for (const half of [read('copy.pub'), run('ssh-keygen -e -f copy.pub')]) {
      expect(numbersOf(half)).toEqual(numbersOf(key.publicKey));
    }
  });
});
