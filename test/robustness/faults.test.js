/** A fault of the memory or of the random source ends in FAULT_DETECTED: no wrong signature, and no endless loop. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import { rfc5114_1024_160 } from '../../src/entries/groups.js';
import { generatePrime, isProbablePrime, modulo } from '../../src/entries/index.js';
import { encrypt } from '../../src/entries/rsa.js';
import { createSigner, createVerifier, generateKey, importKey } from '../../src/entries/sign.js';
import { sha256 } from '../../src/hash/hashes.js';
import * as building from '../../src/kernel/build-table.js';
import { CurveGroup } from '../../src/kernel/curve-group.js';
import { Table } from '../../src/kernel/table.js';
import * as random from '../../src/support/random.js';
import { seededKey } from '../rsa/keys.js';
import { expectError } from '../support/errors.js';
import { seeded } from '../support/reference.js';

const { p, g, order: q } = rfc5114_1024_160;
const KEYS = {
  DSA: importKey({ type: 'dsa', p, q, g, x: 12345n }),
  ECDSA: importKey({ type: 'ec', curve: 'P-256', d: 12345n }),
  Ed25519: importKey({ type: 'ed25519', seed: seeded('faults').bytes(32) }),
};
const koblitzKey = importKey({ type: 'ec', curve: 'secp256k1', d: 12345n });
/** Signers share their curve's tables, so no two of these may have one curve. */
const SCHEMES = [
  ...Object.entries(KEYS).map(([name, key]) => ({ name, key })),
  { name: 'BIP-340', key: koblitzKey, options: { scheme: 'bip340' } },
];
const MESSAGE = Uint8Array.of(1);

afterEach(() => vi.restoreAllMocks());

function spoilTables() {
  const { buildEntries } = building;
  vi.spyOn(building, 'buildEntries').mockImplementation(function* (...given) {
    const table = yield* buildEntries(...given);
    table.bytes.copyWithin(0, table.bytes.length / 2);
    return table;
  });
}

describe.each(SCHEMES)('$name', ({ key, options }) => {
  const verifier = createVerifier(key, options);

  test('a wrong table is refused, and is not kept', () => {
    spoilTables();
    expectError(() => createSigner(key, { ...options, budget: '32 KiB' }), 'FAULT_DETECTED', /table/);
    vi.restoreAllMocks();
    expect(verifier.verify(MESSAGE, createSigner(key, { ...options, budget: '32 KiB' }).sign(MESSAGE))).toBe(true);
  });

  test('so is one that a signer with no budget builds after some use', () => {
    const signer = createSigner(key, options);
    const signUntilRefused = () => {
      for (let i = 0; i < 200; i++) expect(verifier.verify(MESSAGE, signer.sign(MESSAGE))).toBe(true);
    };
    spoilTables();
    expectError(signUntilRefused, 'FAULT_DETECTED', /table/);
    vi.restoreAllMocks();
    expect(verifier.verify(MESSAGE, signer.sign(MESSAGE))).toBe(true);
  });
});

test.each([
  ...['P-256', 'P-384', 'P-521', 'secp256k1'].map((curve) => [curve, { type: 'ec', curve, d: 12345n }]),
  ['BIP-340', koblitzKey, { scheme: 'bip340' }],
  ['Ed25519', KEYS.Ed25519],
])("%s withholds a signature whose nonce's point is off the curve", (_, key, options) => {
  const signer = createSigner(key, { ...options, budget: '16 KiB' });
  vi.spyOn(CurveGroup.prototype, 'secretPowers').mockImplementation(function () {
    return [this.point(2n, 3n)];
  });
  expectError(() => signer.sign(MESSAGE), 'FAULT_DETECTED', /off its curve/);
});

test.each([false, true])('a nonce loop that keeps failing ends, with deterministic %s', (deterministic) => {
  const signer = createSigner(KEYS.DSA, { budget: '16 KiB', deterministic });
  let tries = 0;
  vi.spyOn(Table.prototype, 'secretPowers').mockImplementation((ring) => {
    if (++tries > 1000) throw new Error('the loop does not end');
    return ring.elements(1);
  });
  expectError(() => signer.sign('m'), 'FAULT_DETECTED', /nonce/);
});

test('a BIP-340 nonce of 0, which would give the key away, is refused', () => {
  const signer = createSigner(koblitzKey, { scheme: 'bip340' });
  vi.spyOn(sha256, 'digest').mockImplementation(() => new Uint8Array(32));
  expectError(() => signer.sign(MESSAGE), 'FAULT_DETECTED', /nonce/);
});

describe.each([
  ['leaves its buffer alone', (bytes) => bytes],
  ['gives 0xff', (bytes) => bytes.fill(0xff)],
  ['gives 0x5a', (bytes) => bytes.fill(0x5a)],
  ['repeats itself', (bytes) => bytes.set(seeded('stuck').bytes(bytes.length))],
])('a random source that %s', (_, fill) => {
  const rsaKey = seededKey(512);

  function stick() {
    // This fills the pool with good bytes, which must not stand in for the source.
    for (let i = 0; i < 8; i++) createSigner(KEYS.ECDSA).sign('m');
    let draws = 0;
    vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => {
      if (++draws > 10_000) throw new Error('the loop does not end');
      fill(bytes);
      return bytes;
    });
  }

  test.each([
    ['an Ed25519 key', () => generateKey({ type: 'ed25519' })],
    ['a P-256 key', () => generateKey({ type: 'ec', curve: 'P-256' })],
    ['a DSA key', () => generateKey({ type: 'dsa', group: rfc5114_1024_160 })],
    ['an RSA key', () => generateKey({ type: 'rsa', bits: 1024 })],
    ['a prime', () => generatePrime(256)],
    ['a short prime', () => generatePrime(16)],
    ['a residue', () => modulo(p).random()],
    ['a small residue', () => modulo(7).random()],
    ['a verdict on a prime', () => isProbablePrime(2n ** 127n - 1n)],
    ['an RSA signature', () => createSigner(rsaKey).sign('m')],
    ['a ciphertext', () => encrypt(rsaKey, MESSAGE)],
  ])('does not give %s', async (_, call) => {
    stick();
    await expect((async () => call())()).rejects.toMatchObject({
      code: 'FAULT_DETECTED',
      message: expect.stringMatching(/stuck/),
    });
  });

  test.each(SCHEMES)('still lets $name sign, as its nonce does not rest on it', ({ key, options }) => {
    stick();
    expect(createVerifier(key, options).verify(MESSAGE, createSigner(key, options).sign(MESSAGE))).toBe(true);
  });
});

test('a source that passes for good and gives nothing usable still ends every loop', async () => {
  const signer = createSigner(seededKey(384));
  const stickAt = (byte) => {
    let draws = 0;
    vi.spyOn(random, 'randomBytes').mockImplementation((length) => {
      if (++draws > 20_000) throw new Error('the loop does not end');
      return new Uint8Array(length).fill(byte);
    });
  };
  stickAt(0);
  expectError(() => signer.sign('m'), 'FAULT_DETECTED', /blinding/);
  expectError(() => isProbablePrime(2n ** 127n - 1n), 'FAULT_DETECTED', /primality/);

  // Only the last byte of this source changes. That passes its check, and gives the same unusable candidate each time.
  const barelyMove = (byte) => {
    let draws = 0;
    vi.restoreAllMocks();
    vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => {
      if (++draws > 200_000) throw new Error('the loop does not end');
      return bytes.fill(byte).fill(1 + (draws % 2), -1);
    });
  };
  const keepsFailing = { code: 'FAULT_DETECTED', message: expect.stringMatching(/many tries/) };
  barelyMove(0);
  await expect(generatePrime(64)).rejects.toMatchObject(keepsFailing);
  barelyMove(0xff);
  await expect(generateKey({ type: 'ec', curve: 'P-256' })).rejects.toMatchObject(keepsFailing);
});
