import { describe, expect, test } from 'vitest';
import { importKey } from '../../src/entries/sign.js';
import { expectError } from '../support/errors.js';
import { DAMAGE } from './damage.js';
import { certificate, OID, pem, sequence, sshLine } from './encodings.js';
import { dsa, ed25519, filesOf, jwk, numbersOf, p256, pkcs8, rsa, samples, spki } from './samples.js';

const files = samples.flatMap((key) => filesOf(key).map(([format, ...rest]) => [`${key.name} ${format}`, ...rest]));

describe.each(DAMAGE)('%s is the same key', (_, changes, applies) => {
  test.each(Object.entries(changes))('with %s', (_, change) => {
    for (const [name, file, expected] of files.filter(([, file]) => applies(file))) {
      expect(numbersOf(change(file)), name).toEqual(expected);
    }
  });
});

test('a JWK is found in single quotes, and in a larger document', () => {
  const text = JSON.stringify(jwk(rsa));
  for (const input of [
    text.replaceAll('"', "'"),
    `[${text}]`,
    `{"keys":[${text}]}`,
    `[auth]\nkey = ${text}\n`,
    `{"a":{"key":${text}}}`,
  ]) {
    expect(numbersOf(input)).toEqual(rsa.numbers);
  }
});

test('a JWK is read from a mail that has wrapped and quoted it', () => {
  const quoted = JSON.stringify(jwk(rsa)).replace(/.{1,70}/g, '> $&\n');
  expect(numbersOf(`You wrote:\n${quoted}Thanks`)).toEqual(rsa.numbers);
});

test('a mark on only some lines of a JWK does not bring them back', () => {
  const lines = JSON.stringify({ use: 'enc', ...jwk(p256) }, null, 2).split('\n');
  for (const marked of [[1], [0, 1], [1, lines.length - 1]]) {
    const text = lines.map((line, i) => (marked.includes(i) ? `// ${line}` : line)).join('\n');
    expectError(() => importKey(text), 'INVALID_KEY', /not valid JSON/);
  }
});

test.each(['> ', '# ', '// ', ' * ', '+', '; '])(
  'beside a live key, a JWK behind %j fares alike on one line or many',
  (mark) => {
    const outcome = (text) => {
      try {
        return numbersOf(text);
      } catch (error) {
        return error.code;
      }
    };
    for (const live of [pkcs8(rsa), spki(rsa), sshLine(rsa.ssh), `${JSON.stringify(jwk(rsa))}\n`]) {
      for (const old of [jwk(p256), p256.publicKey.export({ format: 'jwk' })]) {
        const [one, many] = [0, 2].map((indent) => `${JSON.stringify(old, null, indent).replace(/^/gm, mark)}\n`);
        expect([live + many, many + live].map(outcome)).toEqual([live + one, one + live].map(outcome));
      }
    }
  },
);

describe('among several things', () => {
  const cert = (key, names) => pem('CERTIFICATE', certificate(key.publicKey, names));
  const leaf = cert(p256, { subject: 'leaf', issuer: 'middle' });
  const middle = cert(rsa, { subject: 'middle', issuer: 'root' });
  const root = cert(dsa, { subject: 'root' });
  const encrypted = rsa.privateKey.export({ type: 'pkcs8', format: 'pem', cipher: 'aes-128-cbc', passphrase: 'x' });

  test('the private key is taken', () => {
    const neighbours = [
      pem('EC PARAMETERS', OID.p256),
      leaf + middle,
      spki(p256),
      sshLine(p256.ssh),
      leaf.replace('M', '!'),
      pem('X509 CRL', sequence()),
    ];
    for (const neighbour of neighbours) {
      expect(numbersOf(neighbour + pkcs8(p256))).toEqual(p256.numbers);
      expect(numbersOf(pkcs8(p256) + neighbour)).toEqual(p256.numbers);
    }
  });

  test.each(samples)('$name may stand several times, in several formats', (key) => {
    for (const expected of [key.numbers, key.publicNumbers]) {
      const texts = filesOf(key).filter(
        ([format, file, numbers]) => numbers === expected && typeof file === 'string' && !/JWK/.test(format),
      );
      expect(numbersOf(texts.map(([, file]) => file).join(''))).toEqual(expected);
    }
  });

  test('a chain gives its leaf, in any order', () => {
    for (const chain of [leaf + middle, leaf + middle + root, root + middle + leaf]) {
      expect(numbersOf(chain)).toEqual(p256.publicNumbers);
    }
  });

  test.each([
    ['private', pkcs8(rsa) + pkcs8(p256)],
    ['private', pkcs8(p256) + encrypted],
    ['private', encrypted + pkcs8(p256)],
    ['private', { keys: [jwk(rsa), jwk(p256)] }],
    ['private', { keys: [{ ...jwk(p256), d: 'Bw' }, jwk(p256)] }],
    ['private', `${JSON.stringify(jwk(rsa))}\n${pkcs8(p256)}`],
    ['public', spki(rsa) + spki(dsa)],
    ['public', sshLine(rsa.ssh) + sshLine(ed25519.ssh)],
    ['public', leaf + root],
  ])('two %s keys are ambiguous (%#)', (role, input) => {
    expectError(() => importKey(input), 'INVALID_KEY', `holds 2 ${role} keys`);
  });

  test('a private key that cannot be read is not passed over for its certificate', () => {
    expectError(() => importKey(middle + encrypted), 'ENCRYPTED_KEY');
    expectError(() => importKey(middle + pkcs8(rsa).slice(0, 200)), 'INVALID_KEY', /END line/);
    expectError(() => importKey(pkcs8(rsa).slice(0, 200) + middle), 'INVALID_KEY', /END line/);
  });
});
