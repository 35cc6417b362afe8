import { createPrivateKey, createPublicKey, generateKeyPairSync, sign, verify, X509Certificate } from 'node:crypto';
import { runInNewContext } from 'node:vm';
import { describe, expect, test } from 'vitest';
import { P256 } from '../../src/curves/p256.js';
import { exportKey, importKey } from '../../src/entries/sign.js';
import { materialOf } from '../../src/keys/key.js';
import { expectError } from '../support/errors.js';
import { toBytes } from '../support/reference.js';
import {
  bits,
  certificate,
  hex,
  magnitude,
  OID,
  octets,
  pem,
  sequence,
  tlv,
  uncompressed,
  widthOf,
  wire,
} from './encodings.js';
import {
  dsa,
  ecSample,
  ed25519,
  filesOf,
  jwk,
  numbersOf,
  p256,
  p384,
  p521,
  pkcs8,
  rsa,
  samples,
  secp256k1,
  spki,
} from './samples.js';

describe.each(samples)('$name', (key) => {
  test.each(filesOf(key))('is read from %s', (_, file, expected) => {
    expect(numbersOf(file)).toStrictEqual(expected);
    expect(numbersOf(Buffer.from(file))).toStrictEqual(expected);
  });

  test('is read from a KeyObject and from numbers', () => {
    for (const input of [key.privateKey, key.numbers]) expect(numbersOf(input)).toStrictEqual(key.numbers);
    for (const input of [key.publicKey, key.publicNumbers]) expect(numbersOf(input)).toStrictEqual(key.publicNumbers);
    const asBytes = Object.entries(key.numbers).map(([name, x]) => [name, typeof x === 'bigint' ? magnitude(x) : x]);
    expect(numbersOf(Object.fromEntries(asBytes))).toStrictEqual(key.numbers);
  });

  test('is written byte for byte as node:crypto writes it', () => {
    const imported = importKey(key.numbers);
    expect(exportKey(imported, 'pkcs8-pem')).toBe(pkcs8(key));
    expect(exportKey(imported, 'spki-pem')).toBe(spki(key));
    expect(exportKey(imported, 'pkcs8-der')).toStrictEqual(new Uint8Array(pkcs8(key, 'der')));
    expect(exportKey(imported.publicKey, 'spki-der')).toStrictEqual(new Uint8Array(spki(key, 'der')));
    if (key === dsa) return;
    expect(exportKey(imported, 'jwk')).toStrictEqual(jwk(key));
    expect(exportKey(imported.publicKey, 'jwk')).toStrictEqual(key.publicKey.export({ format: 'jwk' }));
  });

  test('signs and verifies in node:crypto once exported', () => {
    const imported = importKey(key.numbers);
    const [hash, message] = [key === ed25519 ? null : 'sha256', Buffer.from('message')];
    const signature = sign(hash, message, createPrivateKey(exportKey(imported, 'pkcs8-pem')));
    expect(verify(hash, message, createPublicKey(exportKey(imported, 'spki-pem')), signature)).toBe(true);
  });
});

describe('bytes', () => {
  const der = pkcs8(rsa, 'der');

  test('may be a view, an ArrayBuffer, shared, or from another realm', () => {
    const shared = new Uint8Array(new SharedArrayBuffer(pkcs8(rsa).length));
    shared.set(Buffer.from(pkcs8(rsa)));
    const foreign = runInNewContext('Uint8Array.from(der)', { der });
    const view = Buffer.concat([der, der, der]).subarray(der.length, -der.length);
    const dataView = new DataView(view.buffer, view.byteOffset, view.length);
    for (const input of [view, dataView, shared, shared.buffer, foreign, foreign.buffer]) {
      expect(numbersOf(input)).toEqual(rsa.numbers);
    }
  });

  test.each(samples)('among the numbers of $name may be an ArrayBuffer or a DataView', ({ numbers }) => {
    for (const wrap of [(buffer) => buffer, (buffer) => new DataView(buffer)]) {
      const members = Object.entries(numbers).map(([name, x]) => [
        name,
        typeof x === 'string' ? x : wrap(Uint8Array.from(typeof x === 'bigint' ? magnitude(x) : x).buffer),
      ]);
      expect(numbersOf(Object.fromEntries(members))).toEqual(numbers);
    }
  });

  test('may end in a line break, but in nothing else', () => {
    expect(numbersOf(Buffer.concat([der, hex('0d0a')]))).toEqual(rsa.numbers);
    expectError(() => importKey(Buffer.concat([der, der])), 'INVALID_KEY', /more data follows/);
  });
});

describe('RSA-PSS', () => {
  test.each([
    [{}, {}],
    [
      { hashAlgorithm: 'sha256', mgf1HashAlgorithm: 'sha256', saltLength: 32 },
      { hash: 'sha256', mgf1Hash: 'sha256', saltLength: 32 },
    ],
    [
      { hashAlgorithm: 'sha1', mgf1HashAlgorithm: 'sha1', saltLength: 20 },
      { hash: 'sha1', mgf1Hash: 'sha1', saltLength: 20 },
    ],
    [
      { hashAlgorithm: 'sha384', mgf1HashAlgorithm: 'sha224', saltLength: 0 },
      { hash: 'sha384', mgf1Hash: 'sha224', saltLength: 0 },
    ],
  ])('keeps the parameters %j', (options, parameters) => {
    const pair = generateKeyPairSync('rsa-pss', { modulusLength: 1024, ...options });
    const numbers = numbersOf(pair.privateKey);
    const { n, e, d, p, q, ...rest } = numbers;
    expect(rest).toStrictEqual({ type: 'rsa-pss', ...parameters });
    expect(exportKey(importKey(numbers), 'pkcs8-pem')).toBe(pkcs8(pair));
    expect(exportKey(importKey(spki(pair)), 'spki-pem')).toBe(spki(pair));
  });

  test('is a JWK only if an alg can bind it', () => {
    const bound = (parameters) => importKey({ ...rsa.numbers, type: 'rsa-pss', ...parameters });
    expect(exportKey(bound({ hash: 'sha384', saltLength: 48 }), 'jwk')).toEqual({ ...jwk(rsa), alg: 'PS384' });
    for (const parameters of [
      {},
      { hash: 'sha256', saltLength: 33 },
      { hash: 'sha256', mgf1Hash: 'sha1', saltLength: 32 },
    ]) {
      expectError(() => exportKey(bound(parameters), 'jwk'), 'UNSUPPORTED_KEY', /no JWK form/);
    }
  });
});

describe('curve keys', () => {
  const compressed = ({ curve, x, y }) =>
    Buffer.concat([hex(y % 2n ? '03' : '02'), uncompressed({ curve, x, y }).subarray(1)]).subarray(
      0,
      1 + widthOf(curve),
    );

  test.each([p256, p384, p521, secp256k1])(
    'on $name may be a compressed or whole point, or d alone',
    ({ numbers, publicNumbers }) => {
      const { type, curve, d } = numbers;
      expect(numbersOf({ type, curve, publicKey: compressed(numbers) })).toEqual(publicNumbers);
      expect(numbersOf({ type, curve, publicKey: uncompressed(numbers) })).toEqual(publicNumbers);
      expect(numbersOf({ type, curve, d })).toEqual(numbers);
    },
  );

  test('may be compressed in SPKI, and short or without their point in SEC1', () => {
    expect(numbersOf(sequence(sequence(OID.ec, OID.p256), bits(compressed(p256.numbers))))).toEqual(p256.publicNumbers);
    expect(numbersOf(sequence(1n, octets(hex('07')), tlv(0xa0, OID.p256)))).toEqual(ecSample('P-256', 7n).numbers);
  });

  test('are written at full width', () => {
    const key = ecSample('P-256', 379n);
    expect(key.numbers.x).toBeLessThan(1n << 248n);
    expect(exportKey(importKey(key.numbers), 'jwk')).toEqual(jwk(key));
    expect(exportKey(importKey(key.numbers), 'pkcs8-pem')).toBe(pkcs8(key));
  });

  test.each(['prime256v1', 'secp384r1', 'secp521r1', 'secp256k1'])(
    'may spell out the parameters of %s',
    (namedCurve) => {
      const pair = generateKeyPairSync('ec', { namedCurve, paramEncoding: 'explicit' });
      expect(exportKey(importKey(pkcs8(pair)), 'jwk')).toEqual(jwk(pair));
      expect(numbersOf(spki(pair))).toEqual(numbersOf(importKey(pair.privateKey).publicKey));
    },
  );

  test('are refused if any spelled-out parameter is not the named curve’s', () => {
    const right = { ...P256, a: P256.p - 3n, cofactor: 1n };
    const keyOn = ({ p, a, b, gx, gy, order, cofactor }) => {
      const equation = sequence(octets(toBytes(a, 32)), octets(toBytes(b, 32)));
      const generator = octets(uncompressed({ curve: 'P-256', x: gx, y: gy }));
      const parameters = sequence(1n, sequence(OID.primeField, p), equation, generator, order, cofactor);
      return sequence(sequence(OID.ec, parameters), bits(uncompressed(p256.numbers)));
    };
    expect(numbersOf(keyOn(right))).toEqual(p256.publicNumbers);
    for (const name of ['p', 'a', 'b', 'gx', 'gy', 'order', 'cofactor']) {
      expectError(() => importKey(keyOn({ ...right, [name]: right[name] + 2n })), 'UNSUPPORTED_KEY', /parameters/);
    }
  });

  test('may carry their public half and attributes in PKCS#8', () => {
    const { seed, publicKey } = ed25519.numbers;
    for (const half of [tlv(0x81, hex('00'), publicKey), tlv(0xa1, bits(publicKey))]) {
      expect(numbersOf(sequence(1n, sequence(OID.ed25519), octets(octets(seed)), tlv(0xa0), half))).toEqual(
        ed25519.numbers,
      );
    }
  });
});

describe('a certificate', () => {
  test.each([{ version: 1 }, { subject: '*.example.com' }])(
    'gives the key that node:crypto finds, with %j',
    (options) => {
      const der = certificate(rsa.publicKey, options);
      expect(exportKey(importKey(der), 'spki-pem')).toBe(spki(new X509Certificate(der)));
    },
  );

  test('may be followed by trust settings, but not by another in DER', () => {
    const der = certificate(rsa.publicKey);
    expect(numbersOf(pem('TRUSTED CERTIFICATE', Buffer.concat([der, sequence(sequence(OID.rsa))])))).toEqual(
      rsa.publicNumbers,
    );
    expectError(() => importKey(Buffer.concat([der, certificate(dsa.publicKey)])), 'INVALID_KEY', /more data/);
  });
});

describe('a JWK', () => {
  test.each([
    [rsa, { name: 'PS384', hash: 'sha384', padding: 'pss' }],
    [rsa, { name: 'RS512', hash: 'sha512', padding: 'pkcs1' }],
    [rsa, { name: 'RSA-OAEP', hash: 'sha1', padding: 'oaep' }],
    [p521, { name: 'ES512', hash: 'sha512' }],
    [secp256k1, { name: 'ES256K', hash: 'sha256' }],
    [ed25519, { name: 'EdDSA' }],
  ])('keeps its alg (%#)', (key, algorithm) => {
    const imported = importKey({ ...jwk(key), alg: algorithm.name, kid: '1', use: 'sig' });
    expect(materialOf(imported).algorithm).toEqual(algorithm);
    expect(materialOf(imported.publicKey).algorithm).toEqual(algorithm);
    expect(exportKey(imported, 'jwk')).toEqual({ ...jwk(key), alg: algorithm.name, use: 'sig' });
  });

  test('may be padded, in plain base64, with a sign byte, and with null members', () => {
    const n = Buffer.concat([hex('00'), magnitude(rsa.numbers.n)]).toString('base64');
    expect(numbersOf({ kty: 'RSA', n, e: 'AQAB', d: null, p: '', alg: null })).toEqual(rsa.publicNumbers);
  });

  test('may be the one key of a set', () => {
    expect(numbersOf({ keys: [jwk(rsa)] })).toEqual(rsa.numbers);
  });

  test('passes both ways with WebCrypto', async () => {
    const algorithm = { name: 'RSA-PSS', hash: 'SHA-256' };
    const theirs = await crypto.subtle.importKey('jwk', exportKey(importKey(rsa.numbers), 'jwk'), algorithm, true, [
      'sign',
    ]);
    for (const format of ['jwk', 'pkcs8'])
      expect(numbersOf(await crypto.subtle.exportKey(format, theirs))).toEqual(rsa.numbers);
  });
});

test('an SSH public key is read from RFC 4716, authorized_keys and known_hosts', () => {
  const blob = wire(...rsa.ssh.open).toString('base64');
  const wrapped = blob.replace(/.{70}/g, '$&\n');
  for (const text of [
    `---- BEGIN SSH2 PUBLIC KEY ----\nComment: "1024-bit RSA, \\\nfrom a laptop"\n${wrapped}\n---- END SSH2 PUBLIC KEY ----\n`,
    `# a comment\ncommand="ssh-agent -k",no-pty ssh-rsa ${blob} a comment\n`,
    `example.com,192.0.2.1 ssh-rsa\t${blob}`,
    `ssh-rsa\n${wrapped} user@example.com`,
    `ssh-rsa ${blob}\nthanks`,
    blob,
  ]) {
    expect(numbersOf(text)).toEqual(rsa.publicNumbers);
  }
});
