/** A string cannot be wiped, and writing one takes a time that depends on the number. So no secret may become one. */
import { afterEach, expect, test, vi } from 'vitest';
import { decrypt, encrypt, rsaPrivate } from '../../src/entries/rsa.js';
import { createSigner, importKey } from '../../src/entries/sign.js';
import { dsa, p256, p521, rsa, secp256k1 } from '../keys/samples.js';
import { batchOf } from '../support/batches.js';

afterEach(() => vi.restoreAllMocks());

/** Every bigint that `work` turns into text. */
function written(work) {
  const spy = vi.spyOn(BigInt.prototype, 'toString');
  work();
  const seen = [...spy.mock.contexts].map(BigInt);
  spy.mockRestore();
  return seen;
}

const ORDER_OF_SECP256K1 = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n;
const { d, p, q } = rsa.numbers;
const RSA_SECRETS = [d, p, q, ...Object.values(rsa.crt)];
const bip340 = (scalar) => [
  'BIP-340',
  { type: 'ec', curve: 'secp256k1', d: scalar },
  [scalar, ORDER_OF_SECP256K1 - scalar],
  { scheme: 'bip340' },
];

test('the watch sees a number that is written', () => {
  expect(written(() => d.toString(16))).toEqual([d]);
});

test.each([
  ['RSA', rsa.numbers, RSA_SECRETS],
  ['DSA', dsa.numbers, [dsa.numbers.x]],
  ['deterministic DSA', dsa.numbers, [dsa.numbers.x], { deterministic: true }],
  ...[p256, p521, secp256k1].map(({ name, numbers }) => [name, numbers, [numbers.d]]),
  // One of these two has an odd y, and is negated.
  bip340(secp256k1.numbers.d),
  bip340(ORDER_OF_SECP256K1 - secp256k1.numbers.d),
])('%s imports, makes a signer and signs without it', (_, numbers, secrets, options) => {
  const seen = written(() => {
    const signer = createSigner(importKey(numbers), options);
    for (let i = 0; i < 40; i++) signer.sign(Uint8Array.of(i));
    signer.signMany(batchOf(Uint8Array.of(1)));
  });
  expect(seen.filter((value) => secrets.includes(value))).toEqual([]);
});

test('RSA decrypts without it', () => {
  const seen = written(() => {
    const key = importKey(rsa.numbers);
    decrypt(key, encrypt(key, Uint8Array.of(1)));
    rsaPrivate(key, new Uint8Array(128).fill(1));
  });
  expect(seen.filter((value) => RSA_SECRETS.includes(value))).toEqual([]);
});
