/** Runs the commands that the errors suggest, on files that the real tools made. Each skips without its tool. */
import { getCiphers } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { importKey } from '../../src/entries/sign.js';
import { pem, sequence } from './encodings.js';
import { dsa, numbersOf, p256, pkcs8, rsa } from './samples.js';
import { hasOpenSsl, scratchFolder } from './tools.js';

const { run, read, write } = scratchFolder();

function refusalOf(name, options) {
  try {
    importKey(read(name), options);
  } catch (error) {
    return error;
  }
  throw new Error(`${name} was not refused`);
}

/** The command in the error that this file gets. */
function wayOut(name, options) {
  const { command, message } = refusalOf(name, options);
  expect(message).toContain(`\`${command}\``);
  return command;
}

describe.skipIf(!hasOpenSsl)('with openssl', () => {
  function expectStillEncrypted(name) {
    expect(read(name).toString()).toContain('BEGIN ENCRYPTED PRIVATE KEY');
    expect(numbersOf(importKey(read(name), { passphrase: 'another' }))).toEqual(rsa.numbers);
  }

  test('a key comes out of PKCS#12 under a passphrase', () => {
    write('source.pem', pkcs8(rsa));
    run('openssl pkcs12 -export -nocerts -inkey source.pem -passout pass:secret -out key.p12');
    run(`${wayOut('key.p12', { passphrase: 'secret' })} -passin pass:secret -passout pass:another`);
    expectStillEncrypted('key.pem');
  });

  test
    .skipIf(getCiphers().includes('des-cbc'))
    .each([
      'openssl pkcs8 -topk8 -v1 PBE-MD5-DES',
      'openssl pkcs8 -topk8 -v2 des-cbc',
      'openssl rsa -traditional -des',
    ])('a key from `%s` is encrypted again', (command) => {
    write('source.pem', pkcs8(rsa));
    run(`${command} -provider default -provider legacy -in source.pem -passout pass:secret -out key.pem`);
    run(`${wayOut('key.pem', { passphrase: 'secret' })} -passin pass:secret -passout pass:another`);
    expectStillEncrypted('new.pem');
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
    // That half cannot sign, so only the message offers it.
    const [, command] = refusalOf('key.pem').message.split('`');
    expect(importKey(run(command))).toMatchObject({ type: 'rsa', isPrivate: false });
  });
});
