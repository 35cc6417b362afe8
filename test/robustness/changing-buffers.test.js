/** Any buffer can change during a call. Two Schnorr signatures with one R and different S give the key away. */
import { createHash, generateKeyPairSync, sign } from 'node:crypto';
import { closeSync, mkdtempSync, openSync, read, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ed25519 } from '@noble/curves/ed25519.js';
import { schnorr, secp256k1 } from '@noble/curves/secp256k1.js';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { modPow, multiPow } from '../../src/entries/index.js';
import {
  createSigner,
  createVerifier,
  exportKey,
  importKey,
  recoverPublicKey,
  verifyMany,
} from '../../src/entries/sign.js';
import { sha256, sha512 } from '../../src/hash/hashes.js';
import * as pairs from '../../src/schemes/signature-pair.js';
import * as integers from '../../src/support/integer.js';
import { orderOf } from '../curves/support.js';
import { fromBytes, referencePow, seeded, toBytes } from '../support/reference.js';
import { bytesToHex } from '../support/vectors.js';

const MiB = 2 ** 20;
const { privateKey } = generateKeyPairSync('ed25519');
const secret = seeded('changing buffers').bytes(32);
const koblitzKey = importKey({ type: 'ec', curve: 'secp256k1', d: secret });

/** The schemes that hash a message twice. `earlierHashes` come before the nonce's, and do not read the message. */
const SCHEMES = [
  {
    name: 'Ed25519',
    signer: createSigner(privateKey),
    hash: sha512,
    earlierHashes: 0,
    peerSign: (message) => sign(null, message, privateKey),
  },
  {
    name: 'BIP-340',
    signer: createSigner(koblitzKey, { scheme: 'bip340', deterministic: true }),
    hash: sha256,
    earlierHashes: 1,
    peerSign: (message) => schnorr.sign(message, secret, new Uint8Array(32)),
  },
];

afterEach(() => vi.restoreAllMocks());

/** Runs `change` once these functions have returned `count` times between them. */
function afterCalls(count, module, names, change) {
  let left = count;
  for (const name of names) {
    const original = module[name];
    vi.spyOn(module, name).mockImplementation((...given) => {
      const result = original(...given);
      if (--left > 0) return result;
      vi.restoreAllMocks();
      change();
      return result;
    });
  }
}

const afterFirstCall = (module, names, change) => afterCalls(1, module, names, change);

describe.each(SCHEMES)('$name: a message', ({ signer, hash, earlierHashes, peerSign }) => {
  const expectedFor = (message) => bytesToHex(peerSign(message));
  const afterNonce = (change) => afterCalls(earlierHashes + 1, hash, ['digest', 'digestParts'], change);

  describe.each(Object.entries({ ArrayBuffer, SharedArrayBuffer }))('in memory of type %s', (_, Memory) => {
    test.each([100, 4097, MiB, MiB + 1, 3 * MiB])(
      'of %i bytes is signed as it was if copied, else as it became',
      (length) => {
        for (const at of [0, length - 1]) {
          const message = new Uint8Array(new Memory(length));
          afterNonce(() => message[at]++);
          const signature = bytesToHex(signer.sign(message));
          expect(message[at]).toBe(1);
          expect(signature).toBe(expectedFor(length <= MiB ? new Uint8Array(length) : message));
        }
      },
    );
  });

  test('that a pending read on the thread pool fills never gives one R with another S', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'splitpow-'));
    const contents = Buffer.alloc(8 * MiB, 7);
    writeFileSync(join(folder, 'message'), contents);
    const file = openSync(join(folder, 'message'));
    try {
      const [empty, full] = [expectedFor(Buffer.alloc(contents.length)), expectedFor(contents)];
      const responses = new Map([empty, full].map((hex) => [hex.slice(0, 64), hex]));
      for (let round = 0; round < 4; round++) {
        const message = Buffer.alloc(contents.length);
        let pending;
        // The read starts between the two hashes, where it does most harm, and fills the buffer during the second.
        afterFirstCall(hash, ['digestParts'], () => {
          pending = promisify(read)(file, message, 0, message.length, 0);
        });
        const signature = bytesToHex(signer.sign(message));
        expect((await pending).bytesRead).toBe(contents.length);
        expect(signature).toBe(responses.get(signature.slice(0, 64)) ?? signature);
      }
    } finally {
      closeSync(file);
      rmSync(folder, { recursive: true });
    }
  });

  test.each([1, 2, 3, 4, 5, 6])('that grows after reading %i of its length is signed once', (readings) => {
    const buffer = new SharedArrayBuffer(100, { maxByteLength: 8192 });
    let left = readings;
    // As another thread would, between any two readings.
    class Growing extends Uint8Array {
      static [Symbol.species] = Uint8Array;
      get length() {
        const length = this.byteLength;
        if (--left === 0) buffer.grow(8192);
        return length;
      }
    }
    const message = new Growing(buffer);
    afterNonce(() => message[0]++);
    const signature = bytesToHex(signer.sign(message));
    expect([100, 8192].map((length) => expectedFor(new Uint8Array(length)))).toContain(signature);
  });
});

test('an Ed25519 verifier compares the R that it hashed', () => {
  // With R known only after the hash, anyone could forge: pick S, and then write S B - h A over R.
  const publicKey = Buffer.from(privateKey.export({ format: 'jwk' }).x, 'base64url');
  const signature = Buffer.concat([ed25519.Point.BASE.toBytes(), toBytes(5n, 32).reverse()]);
  const hashed = createHash('sha512').update(signature.subarray(0, 32)).update(publicKey).update('m').digest();
  const hA = ed25519.Point.fromBytes(publicKey).multiply(fromBytes(hashed.reverse()) % orderOf('Ed25519'));
  const forged = ed25519.Point.BASE.multiply(5n).subtract(hA).toBytes();
  const verifier = createVerifier(privateKey);
  afterFirstCall(sha512, ['publicDigest'], () => signature.set(forged));
  expect(verifier.verify('m', signature)).toBe(false);
  expect([...signature.subarray(0, 32)]).toEqual([...forged]);
});

test('a BIP-340 verifier compares the r that it hashed', () => {
  // The same forgery: pick s, and then write the x of s G - e P over r. That point needs an even y.
  const { BASE, Fn } = schnorr.Point;
  const [publicKey, message, r] = [schnorr.getPublicKey(secret), Uint8Array.of(1), toBytes(BASE.x, 32)];
  const e = Fn.create(fromBytes(schnorr.utils.taggedHash('BIP0340/challenge', r, publicKey, message)));
  const eP = schnorr.utils.lift_x(fromBytes(publicKey)).multiply(e);
  let s = 5n;
  while (BASE.multiply(s).subtract(eP).y % 2n) s++;
  const forged = toBytes(BASE.multiply(s).subtract(eP).x, 32);
  const signature = Buffer.concat([r, toBytes(s, 32)]);
  const verifier = createVerifier(koblitzKey, { scheme: 'bip340' });
  // The first use hashes the tags.
  expect(verifier.verify(message, signature)).toBe(false);
  afterFirstCall(sha256, ['publicDigest'], () => signature.set(forged));
  expect(verifier.verify(message, signature)).toBe(false);
  expect([...signature.subarray(0, 32)]).toEqual([...forged]);
});

describe("a stranger's key that changes once it is hashed is the key that is multiplied", () => {
  // Otherwise anyone could forge: hash the victim's key, and answer the challenge with the secret of another.
  const [victim, own, nonce] = [5n, 7n, 11n];
  const littleEndian = (bytes) => fromBytes(bytes.toReversed());

  function forgeEd25519(message) {
    const { BASE, Fn } = ed25519.Point;
    const [hashed, multiplied, R] = [victim, own, nonce].map((k) => BASE.multiply(k).toBytes());
    const h = littleEndian(createHash('sha512').update(R).update(hashed).update(message).digest());
    return { hashed, multiplied, signature: Buffer.concat([R, toBytes(Fn.create(nonce + h * own), 32).reverse()]) };
  }

  function forgeBip340(message) {
    const { BASE, Fn } = schnorr.Point;
    const withEvenY = (k) => (BASE.multiply(k).y % 2n ? Fn.neg(k) : k);
    const [hashed, multiplied, r] = [victim, own, nonce].map((k) => toBytes(BASE.multiply(k).x, 32));
    const e = fromBytes(schnorr.utils.taggedHash('BIP0340/challenge', r, hashed, message));
    const s = Fn.create(withEvenY(nonce) + e * withEvenY(own));
    return { hashed, multiplied, signature: Buffer.concat([r, toBytes(s, 32)]) };
  }

  describe.each([
    ['Ed25519', forgeEd25519, sha512, { type: 'ed25519' }, {}],
    ['BIP-340', forgeBip340, sha256, { type: 'ec', curve: 'secp256k1' }, { scheme: 'bip340' }],
  ])('%s', (_, forge, hash, kind, options) => {
    // A long message is not copied, and its item is judged as it is read.
    test.each([32, 20_000])('with a message of %i bytes', (length) => {
      const message = new Uint8Array(length);
      const { hashed, multiplied, signature } = forge(message);
      const publicKey = hashed.slice();
      const items = [[{ ...kind, publicKey }, message, signature]];
      // The first use hashes BIP-340's tags, and only the first raw key of a kind is copied by the usual reader.
      expect(verifyMany(items, options)).toEqual([false]);
      afterFirstCall(hash, ['publicDigest', 'digestParts'], () => publicKey.set(multiplied));
      expect(verifyMany(items, options)).toEqual([false]);
      expect(publicKey).toEqual(multiplied);
    });
  });
});

describe('a recoverable signature', () => {
  const digest = seeded('recovery').bytes(32);
  const signature = createSigner(koblitzKey, { dsaEncoding: 'recoverable', deterministic: true }).signDigest(digest);

  /** Gives copies of both, in which every byte changes once r and s have been found in range. */
  function changingAfterTheirCheck() {
    const given = [digest.slice(), signature.slice()];
    const { pairEncoding } = pairs;
    vi.spyOn(pairs, 'pairEncoding').mockImplementation((...settings) => {
      const encoding = pairEncoding(...settings);
      afterFirstCall(encoding, ['decode'], () => {
        for (const bytes of given) bytes.set(bytes.map((byte) => byte ^ 1));
      });
      return encoding;
    });
    return given;
  }

  test('and its digest are read once by recoverPublicKey', () => {
    const given = changingAfterTheirCheck();
    const key = recoverPublicKey(...given, { curve: 'secp256k1' });
    expect(given[1]).not.toEqual(signature);
    expect(exportKey(key, 'raw-compressed')).toEqual(secp256k1.getPublicKey(secret));
  });

  test('and its digest are read once by a verifier', () => {
    const given = changingAfterTheirCheck();
    expect(createVerifier(koblitzKey, { dsaEncoding: 'recoverable' }).verifyDigest(...given)).toBe(true);
    expect(given[1]).not.toEqual(signature);
  });
});

test('a modulus that changes during a call does not spoil the cache for later ones', () => {
  const modulus = seeded('changing').odd(256);
  const bytes = toBytes(modulus, 32);
  afterFirstCall(integers, ['bytesToBigint'], () => bytes[5]++);
  modPow(3n, 65537n, bytes, { variableTime: true, kernel: 'integer' });
  expect(fromBytes(bytes)).not.toBe(modulus);
  expect(modPow(3n, 65537n, modulus, { variableTime: true, kernel: 'integer' })).toBe(
    referencePow(3n, 65537n, modulus),
  );
});

test.each([false, true])(
  'a modulus that leaves its range after its check is refused, with variableTime %s',
  (variableTime) => {
    for (const [length, byte, code] of [
      [2, 0, 'OUT_OF_RANGE'],
      [5000, 0xff, 'LIMIT_EXCEEDED'],
    ]) {
      const modulus = new Uint8Array(new ArrayBuffer(2, { maxByteLength: length })).fill(7);
      const get = () => {
        modulus.buffer.resize(length);
        modulus.fill(byte);
        return 4n;
      };
      const term = Object.defineProperty([4n, 3n], 0, { get });
      expect(() => multiPow([term], modulus, { variableTime })).toThrow(expect.objectContaining({ code }));
    }
  },
);
