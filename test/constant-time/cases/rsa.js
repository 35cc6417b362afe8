import assert from 'node:assert/strict';
import { constants, hash, privateDecrypt, publicEncrypt, verify } from 'node:crypto';
import { keyObjectOf, lengthOf, numbersFor, primeFrom, seededKey } from '../../rsa/keys.js';
import { wrappingWasm } from '../../support/defects.js';
import { fromBytes, referencePow, seeded, toBytes } from '../../support/reference.js';
import { mapSecrets } from '../secrets.js';

const E = 65537n;
const power = (bits) => 1n << BigInt(bits);

/** Keys whose primes and moduli have the same lengths, which are public. */
function edgeKeys(pBits, qBits = pBits) {
  const [pOnes, qOnes] = [power(pBits) - 1n, power(qBits) - 1n - power(40)].map((start) => primeFrom(start, E, -2n));
  const [pZeros, qZeros] = [3n * power(pBits - 2) + 1n, 3n * power(qBits - 2) + power(40) + 1n].map((start) =>
    primeFrom(start, E),
  );
  return {
    random: seededKey(pBits, qBits),
    'p of ones, q of zeros': numbersFor(pOnes, qZeros),
    'p of zeros, q of ones': numbersFor(pZeros, qOnes),
  };
}

/** The first call sets up the primes' rings and draws a blinding factor. The 33rd draws again. */
function signingCase(name, keys, { count = 2, earlier = 0, padding = 'pkcs1' } = {}) {
  return {
    name,
    secrets: mapSecrets(keys, (key, i) => ({ key, message: `message ${i}` })),
    prepare(load, { key, message }) {
      const signer = load('splitpow/sign').createSigner(key, { padding });
      for (let i = 0; i < earlier; i++) signer.sign(message);
      return () => Array.from({ length: count }, () => signer.sign(message));
    },
    verify(signatures, { key, message }) {
      const options = { key: keyObjectOf(key), ...(padding === 'pss' && { padding: constants.RSA_PKCS1_PSS_PADDING }) };
      for (const signature of signatures) assert.ok(verify('sha256', Buffer.from(message), options, signature));
    },
  };
}

/** `secrets` hold a key and an input. The key is imported beforehand, as parsing is outside the promise. */
function operationCase(name, operation, secrets, verifyResult) {
  return {
    name,
    secrets,
    prepare(load, { key, input }) {
      const imported = load('splitpow/sign').importKey(key);
      const call = load('splitpow/rsa')[operation];
      return () => {
        try {
          return call(imported, input);
        } catch (error) {
          return error;
        }
      };
    },
    verify: verifyResult,
  };
}

const keys = edgeKeys(384);
const key = keys.random;
const { n, p, q } = key;
const withKey = (inputs, encode) => mapSecrets(inputs, (value) => ({ key, value, input: encode(value) }));
const encodeNumber = (x) => toBytes(x, lengthOf(n));
const numbers = withKey({ random: seeded('rsa').below(n), zero: 0n, one: 1n, 'n - 1': n - 1n, p, q }, encodeNumber);
const oaep = { key: keyObjectOf(key), oaepHash: 'sha256' };
const messages = { random: seeded('oaep').bytes(30), zeros: new Uint8Array(30), empty: new Uint8Array(0) };

/** A ciphertext whose encoding is right but for one byte, which is changed under the masks. */
function spoiled(at, change) {
  const unmask = (bytes, seed) => {
    const blocks = [0, 1].map((i) => hash('sha256', Buffer.concat([seed, Buffer.of(0, 0, 0, i)]), 'buffer'));
    return Buffer.from(bytes.map((byte, i) => byte ^ blocks[i >> 5][i & 31]));
  };
  const plain = Buffer.concat([Buffer.alloc(33), hash('sha256', '', 'buffer'), Buffer.alloc(30), Buffer.of(1)]);
  plain[at] ^= change;
  const block = unmask(plain.subarray(33), plain.subarray(1, 33));
  const encoded = Buffer.concat([plain.subarray(0, 1), unmask(plain.subarray(1, 33), block), block]);
  return { key, input: encodeNumber(referencePow(fromBytes(encoded), E, n)), ...(change === 0 && { value: [] }) };
}

const decryptionCase = operationCase(
  'decrypt, whether or not the padding is right',
  'decrypt',
  {
    ...withKey(messages, (message) => publicEncrypt(oaep, message)),
    'nothing spoiled': spoiled(0, 0),
    'a first byte of 1': spoiled(0, 1),
    'another label': spoiled(33, 1),
    'a byte among the zeros': spoiled(70, 2),
    'no separator': spoiled(95, 1),
  },
  (result, { value }) =>
    value ? assert.deepEqual([...result], [...value]) : assert.equal(result.code, 'DECRYPTION_FAILED'),
);

/** Primes of one length that are 3 mod 4: the factors of two in n - 1 are public. */
const primes = mapSecrets(
  { random: seeded('prime').odd(256), ones: power(256) - power(40), zeros: power(255) },
  (start) => primeFrom(start | 3n, 1n, 4n),
);

export default [
  signingCase('2048, the first signature', edgeKeys(1024), { count: 1 }),
  signingCase('768, PSS, as the blinding factor is squared and drawn again', keys, { earlier: 31, padding: 'pss' }),
  signingCase('a short p and a long q', edgeKeys(130, 450)),
  signingCase('a long p and a short q', edgeKeys(450, 130)),
  operationCase('rsaPrivate', 'rsaPrivate', numbers, (result, { value }) =>
    assert.equal(referencePow(fromBytes(result), E, n), value),
  ),
  operationCase('rsaPublic', 'rsaPublic', numbers, (result, { value }) =>
    assert.equal(fromBytes(result), referencePow(value, E, n)),
  ),
  operationCase(
    'encrypt',
    'encrypt',
    withKey(messages, (message) => message),
    (result, { value }) => assert.ok(privateDecrypt(oaep, result).equals(value)),
  ),
  decryptionCase,
  {
    ...decryptionCase,
    name: 'control: an early return on the first byte in decrypt',
    leaks: true,
    defect: wrappingWasm('oaep_find_message', (findMessage, { memory }) => {
      const heap = new Uint8Array(memory.buffer);
      return (encoded, ...others) => (heap[encoded] === 0 ? findMessage(encoded, ...others) : 0);
    }),
  },
  {
    name: 'isProbablePrime on a prime',
    secrets: primes,
    prepare(load, prime) {
      const { isProbablePrime } = load('splitpow');
      return () => isProbablePrime(prime);
    },
    verify: (result) => assert.equal(result, true),
  },
];
