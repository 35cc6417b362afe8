/** A cause of each error code, through the public API alone. */
import { createPrivateKey, createPublicKey, generateKeyPairSync, generatePrimeSync } from 'node:crypto';
import { afterEach, expect, test, vi } from 'vitest';
import { readPage } from '../../scripts/support/markdown.js';
import { referenceInverse } from '../support/reference.js';

const TABLE = { base: 3, modulus: 1009, exponentBits: 64 };
// The key is read back from PEM, since Node 20 can deadlock if it collects the job that made a key while it exports it.
const privateKey = createPrivateKey(
  generateKeyPairSync('rsa', { modulusLength: 1024, privateKeyEncoding: { type: 'pkcs8', format: 'pem' } }).privateKey,
);
const publicKey = createPublicKey(privateKey);

/** Its p is composite, which importKey does not test, so every private operation comes out wrong. */
function unsoundKey() {
  const [a, b, q] = [128, 128, 256].map((bits) => generatePrimeSync(bits, { bigint: true, add: 65537n * 2n, rem: 3n }));
  const [p, e] = [a * b, 65537n];
  return { type: 'rsa', n: p * q, e, d: referenceInverse(e, (p - 1n) * (q - 1n)), p, q };
}

const CAUSES = {
  INVALID_ARGUMENT: ({ modPow }) => modPow('two', 3, 7),
  INVALID_OPTION: ({ modPow }) => modPow(2, 3, 7, { noSuchOption: true }),
  OUT_OF_RANGE: ({ modPow }) => modPow(2, 3, 0),
  NO_INVERSE: ({ modInverse }) => modInverse(2, 4),
  BUDGET_TOO_SMALL: ({ fixedBase }) => fixedBase({ ...TABLE, budget: 1 }),
  LIMIT_EXCEEDED: ({ modPow }) => modPow(2, 3, 1n << (1n << 22n)),
  OUT_OF_MEMORY({ modPow }) {
    vi.spyOn(WebAssembly, 'Instance').mockImplementation(function refuse() {
      throw new RangeError('out of memory');
    });
    modPow(2, 3, 7);
  },
  DISPOSED({ fixedBase }) {
    const table = fixedBase(TABLE);
    table.dispose();
    table.pow(1);
  },
  UNSUPPORTED_RUNTIME({ modPow }) {
    vi.spyOn(WebAssembly, 'validate').mockReturnValue(false);
    modPow(2, 3, 7);
  },
  INVALID_KEY: ({ importKey }) => importKey('not a key'),
  UNSUPPORTED_KEY: ({ importKey }) => importKey({ kty: 'oct', k: 'AAAA' }),
  ENCRYPTED_KEY: ({ importKey }) =>
    importKey(privateKey.export({ type: 'pkcs8', format: 'pem', cipher: 'aes-128-cbc', passphrase: 'secret' })),
  PRIVATE_KEY_REQUIRED: ({ createSigner }) => createSigner(publicKey),
  DECRYPTION_FAILED: ({ decrypt }) => decrypt(privateKey, new Uint8Array(128).fill(1)),
  FAULT_DETECTED: ({ rsaPrivate }) => rsaPrivate(unsoundKey(), Uint8Array.of(2)),
};

afterEach(() => vi.restoreAllMocks());

test('each declared code has a cause here', () => {
  const [, union] = /^type ErrorCode = (.*);$/m.exec(readPage('docs/api-report.md'));
  expect(Object.keys(CAUSES).sort()).toEqual(union.match(/\w+/g).sort());
});

test.each(Object.keys(CAUSES))('%s is thrown', async (code) => {
  // A fresh copy of the library has no wasm instance yet, so its first call can fail to make one.
  vi.resetModules();
  const api = {
    ...(await import('../../src/entries/index.js')),
    ...(await import('../../src/entries/sign.js')),
    ...(await import('../../src/entries/rsa.js')),
  };
  const outcome = Promise.resolve(api).then(CAUSES[code]);
  await expect(outcome).rejects.toBeInstanceOf(api.SplitpowError);
  await expect(outcome).rejects.toMatchObject({ name: 'SplitpowError', code });
});
