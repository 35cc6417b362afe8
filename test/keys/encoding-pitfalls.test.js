/** Rare spellings of a key, and encryption that a runtime cannot undo. */
import { execFileSync } from 'node:child_process';
import { createPrivateKey, createPublicKey, ECDH, getCiphers } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { multiMultiply } from '../../src/entries/curves.js';
import { importKey as importP256Key } from '../../src/entries/p256.js';
import { exportKey, importKey, importKeys } from '../../src/entries/sign.js';
import { expectError } from '../support/errors.js';
import {
  bits,
  certificate,
  hex,
  OID,
  octets,
  pem,
  sequence,
  sshFile,
  sshLine,
  tlv,
  uncompressed,
  widthOf,
  wire,
} from './encodings.js';
import { PASSPHRASE as passphrase, traditionalPem, underBcrypt, underPbkdf2 } from './encrypted.js';
import { ecSample, ed25519, filesOf, numbersOf, p256, pkcs8, rsa, samples, spki } from './samples.js';
import { hasOpenSsl, hasSshKeygen, scratchFolder } from './tools.js';

/** The functions of node:crypto that a test has replaced, to stand in for another runtime. */
const runtime = vi.hoisted(() => ({ replaced: {} }));
vi.mock('node:crypto', async (importOriginal) => {
  const real = await importOriginal();
  const names = ['createDecipheriv', 'createHash', 'createPrivateKey', 'getCiphers', 'pbkdf2Sync'];
  const replaceable =
    (name) =>
    (...given) =>
      (runtime.replaced[name] ?? real[name])(...given);
  return { ...real, ...Object.fromEntries(names.map((name) => [name, replaceable(name)])) };
});
afterEach(() => {
  runtime.replaced = {};
});

const { run, read, write } = scratchFolder();
const opened = (input, given = passphrase) => numbersOf(importKey(input, { passphrase: given }));

describe('a hybrid point', () => {
  test('is read from a file as node:crypto reads it', () => {
    const file = readFileSync(new URL('inputs/hybrid-point.pem', import.meta.url), 'utf8');
    expect(exportKey(file, 'jwk')).toEqual(createPublicKey(file).export({ format: 'jwk' }));
  });

  // Of the generator's first six multiples, each curve has one whose y is even and one whose y is odd.
  const NAMES = { 'P-256': 'prime256v1', 'P-384': 'secp384r1', 'P-521': 'secp521r1', secp256k1: 'secp256k1' };
  const keys = Object.keys(NAMES).flatMap((curve) => {
    const multiples = [1n, 2n, 3n, 4n, 5n, 6n].map((d) => ecSample(curve, d));
    return [0n, 1n].map((parity) => [
      curve,
      6 + Number(parity),
      multiples.find(({ numbers }) => numbers.y % 2n === parity),
    ]);
  });

  describe.each(keys)('on %s that starts with 0%i', (curve, first, key) => {
    const whole = uncompressed(key.numbers);
    const hybrid = ECDH.convertKey(whole, NAMES[curve], undefined, undefined, 'hybrid');
    const unfit = Buffer.from([hybrid[0] ^ 1, ...hybrid.subarray(1)]);

    /** Each format that holds a point, with this one in it, and the numbers that it stands for. */
    function inputsWith(point) {
      const swap = (bytes) => hex(bytes.toString('hex').replaceAll(whole.toString('hex'), point.toString('hex')));
      const binary = filesOf(key).filter(([, file]) => Buffer.isBuffer(file) && file.includes(whole));
      const inputs = binary.map(([name, file, numbers]) => [name, swap(file), numbers]);
      expect(inputs.map(([name]) => name)).toEqual(
        expect.arrayContaining(['SPKI DER', 'X.509 DER', 'SEC1 DER', 'PKCS#8 DER']),
      );
      inputs.push(['numbers', { type: 'ec', curve, publicKey: point }, key.publicNumbers]);
      if (curve !== 'secp256k1')
        inputs.push(['SSH line', sshLine({ open: key.ssh.open.with(2, point) }), key.publicNumbers]);
      return inputs;
    }

    test('is read in every format', () => {
      expect([hybrid[0], hybrid.length]).toEqual([first, 1 + 2 * widthOf(curve)]);
      for (const [name, input, numbers] of inputsWith(hybrid)) expect(numbersOf(input), name).toEqual(numbers);
      const { x, y } = key.numbers;
      expect(multiMultiply([[hybrid, 1n]], { curve })).toEqual({ x, y });
    });

    test('is refused if its first byte does not fit y', () => {
      expect(() => ECDH.convertKey(unfit, NAMES[curve])).toThrow();
      for (const [, input] of inputsWith(unfit)) expectError(() => importKey(input), 'INVALID_KEY');
      expectError(() => multiMultiply([[unfit, 1n]], { curve }), 'INVALID_ARGUMENT');
    });

    test('is refused if it lacks y, or is off the curve', () => {
      const offCurve = Buffer.from(hybrid);
      offCurve[hybrid.length - 1] ^= 2;
      for (const publicKey of [hybrid.subarray(0, 1 + widthOf(curve)), offCurve]) {
        expectError(() => importKey({ type: 'ec', curve, publicKey }), 'INVALID_KEY');
      }
    });
  });

  test('is read by an entry point for one curve, and written uncompressed', () => {
    const whole = uncompressed(p256.numbers);
    const publicKey = ECDH.convertKey(whole, 'prime256v1', undefined, undefined, 'hybrid');
    expect(Buffer.from(exportKey(importP256Key({ publicKey }), 'raw'))).toEqual(whole);
  });

  test.skipIf(!hasOpenSsl)("is read as the generator among a curve's explicit parameters", () => {
    write('plain.pem', pkcs8(p256));
    expect(numbersOf(run('openssl ec -in plain.pem -conv_form hybrid -param_enc explicit'))).toEqual(p256.numbers);
  });
});

describe('an OpenSSH file with a key derivation but no cipher', () => {
  function fileUnder(derivation, { ssh }) {
    const file = sshFile(ssh, 'none', wire(Buffer.alloc(16, 1), 16));
    return hex(file.toString('hex').replace(...['none', derivation].map((name) => wire('none', name).toString('hex'))));
  }

  test.each(samples.filter(({ name }) => name !== 'secp256k1'))(
    'gives its $name key, whatever the passphrase',
    (key) => {
      const file = pem('OPENSSH PRIVATE KEY', fileUnder('bcrypt', key), 70);
      for (const options of [undefined, { passphrase }, { passphrase: '' }]) {
        expect(numbersOf(importKey(file, options))).toEqual(key.numbers);
        expect(importKeys(file, options).map((entry) => numbersOf(entry.key))).toEqual([key.numbers]);
      }
    },
  );

  test('is damaged if OpenSSH has no such derivation', () => {
    expectError(() => opened(fileUnder('bcrypu', ed25519)), 'INVALID_KEY');
  });

  test.skipIf(!hasSshKeygen)('is read as ssh-keygen writes it', () => {
    run("ssh-keygen -t ed25519 -Z none -N secret -C '' -f key");
    for (const options of [undefined, { passphrase: 'secret' }]) {
      const key = importKey(read('key'), options);
      expect([key.isPrivate, exportKey(key, 'ssh').trim()]).toEqual([true, read('key.pub').toString().trim()]);
    }
  });
});

describe("parameters after Ed25519's OID", () => {
  const { seed, publicKey } = ed25519.numbers;

  function filesUnder(algorithm) {
    const info = sequence(algorithm, bits(publicKey));
    const privateInfo = sequence(0n, algorithm, octets(octets(seed)));
    const signed = certificate({ export: () => info });
    return [
      info,
      pem('PUBLIC KEY', info),
      signed,
      { kty: 'OKP', x5c: [signed.toString('base64')] },
      privateInfo,
      sequence(1n, algorithm, octets(octets(seed)), tlv(0x81, hex('00'), publicKey)),
      underPbkdf2(privateInfo),
    ];
  }

  test('are all that these files need to lose', () => {
    for (const file of filesUnder(sequence(OID.ed25519))) expect(opened(file).publicKey).toEqual(publicKey);
  });

  test.each([
    ['NULL', hex('0500')],
    ['an OID', OID.p256],
    ['an empty SEQUENCE', sequence()],
  ])('give INVALID_KEY if they are %s, as RFC 8410 asks', (_, parameters) => {
    const files = filesUnder(sequence(OID.ed25519, parameters));
    expect(() => createPublicKey({ key: files[0], format: 'der', type: 'spki' })).toThrow();
    for (const file of files) expectError(() => opened(file), 'INVALID_KEY', /RFC 8410/);
  });

  test('give INVALID_KEY in the SPKI that starts with 302c', () => {
    expectError(() => importKey(Buffer.concat([hex('302c300706032b65700500032100'), publicKey])), 'INVALID_KEY');
  });
});

describe('encryption that the runtime lacks', () => {
  const throwing = (error) => () => {
    throw error;
  };
  /** Deno 2.9 and Bun 1.5 list the cipher among theirs, and then throw these whatever the passphrase. */
  const REFUSALS = {
    Deno: new TypeError('invalid PKCS#8 private key'),
    // Node throws the same message for one wrong passphrase in 256.
    'Deno, for PEM': new Error('error:1E08010C:DECODER routines::unsupported'),
    Bun: Object.assign(new Error('error:13000077:PKCS8 routines:OPENSSL_internal:UNKNOWN_ALGORITHM'), {
      code: 'ERR_OSSL_UNKNOWN_ALGORITHM',
    }),
  };
  const sec1 = p256.privateKey.export({ type: 'sec1', format: 'der' });

  function expectUnsupported(file) {
    for (const given of [passphrase, 'secret', 'wrong']) {
      expect(() => opened(file, given)).toThrow(expect.objectContaining({ code: 'UNSUPPORTED_KEY', reason: 'format' }));
    }
  }

  describe.skipIf(!hasOpenSsl).each(['PBE-SHA1-3DES', 'PBE-SHA1-2DES'])('under %s', (scheme) => {
    function encrypted() {
      write('plain.pem', pkcs8(p256));
      return run(`openssl pkcs8 -topk8 -v1 ${scheme} -iter 1 -in plain.pem -passout pass:secret`);
    }

    test.each(Object.entries(REFUSALS))('is unsupported on %s', (_, error) => {
      const file = encrypted();
      runtime.replaced = { createPrivateKey: throwing(error) };
      expectUnsupported(file);
    });

    // One wrong passphrase in 256 gives padding that fits, and so another error from node:crypto.
    test('is not what Node makes of 700 wrong passphrases', () => {
      const file = encrypted();
      for (let i = 0; i < 700; i++) expectError(() => opened(file, `wrong ${i}`), 'ENCRYPTED_KEY');
    });
  });

  test.each(['aes-128-ctr', 'aes-128-cfb', 'aes-256-ofb', 'des-ede3-cbc'])(
    'does not include traditional PEM under %s, where only its own reader of PEM lacks that',
    (cipher) => {
      const file = rsa.privateKey.export({ type: 'pkcs1', format: 'pem', cipher, passphrase });
      runtime.replaced = { createPrivateKey: throwing(REFUSALS['Deno, for PEM']) };
      expect(opened(file)).toEqual(rsa.numbers);
      expectError(() => opened(file, 'wrong'), 'ENCRYPTED_KEY');
    },
  );

  const FILES = Object.entries({
    'PKCS#8': underPbkdf2(pkcs8(p256, 'der')),
    'traditional PEM': traditionalPem('EC PRIVATE KEY', sec1),
    OpenSSH: underBcrypt(p256.ssh),
  });

  test.each(FILES)('is unsupported in %s if the cipher is not listed, or is listed and then refused', (_, file) => {
    runtime.replaced = { getCiphers: () => [] };
    expectUnsupported(file);
    runtime.replaced = { createDecipheriv: throwing(new Error('Unknown cipher')) };
    expectUnsupported(file);
  });

  test.each(FILES.slice(0, 2))('is unsupported in %s if the hash of its key derivation is missing', (_, file) => {
    const refuse = throwing(new Error('error:0308010C:digital envelope routines::unsupported'));
    runtime.replaced = { pbkdf2Sync: refuse, createHash: refuse };
    expectUnsupported(file);
  });

  test.each(getCiphers())('is never taken for a wrong passphrase in traditional PEM under %s', (cipher) => {
    const file = orUndefined(() => p256.privateKey.export({ type: 'sec1', format: 'pem', cipher, passphrase }));
    if (!file) return;
    // Node writes some modes without the tag that they need. Of those, it reads only ChaCha20-Poly1305 back.
    const isReadByNode = orUndefined(() => createPrivateKey({ key: file, passphrase }));
    if (isReadByNode) expect(opened(file)).toEqual(p256.numbers);
    else expectUnsupported(file);
  });

  const OLD_SCHEMES = 'MD5-DES MD5-RC2-64 SHA1-DES SHA1-RC2-64 SHA1-RC4-128 SHA1-RC4-40 SHA1-RC2-128 SHA1-RC2-40'.split(
    ' ',
  );

  test.skipIf(!hasOpenSsl)('is no old scheme at all, once Node has the legacy provider', () => {
    write('plain.pem', pkcs8(p256));
    const encrypt = 'openssl pkcs8 -topk8 -provider default -provider legacy -in plain.pem -passout pass:secret';
    const files = OLD_SCHEMES.map((scheme) => run(`${encrypt} -v1 PBE-${scheme}`).toString());
    const script = `const { exportKey, importKey } = require('splitpow/sign');
      for (const file of ${JSON.stringify(files)})
        process.stdout.write(exportKey(importKey(file, { passphrase: 'secret' }), 'spki-pem'));`;
    const written = execFileSync(process.execPath, ['--openssl-legacy-provider', '-e', script], { encoding: 'utf8' });
    expect(written).toBe(spki(p256).repeat(files.length));
  });
});

function orUndefined(call) {
  try {
    return call();
  } catch {
    return undefined;
  }
}
