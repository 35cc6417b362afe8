/** A timeout of node:vm kills a call without running its `finally` blocks. The next call must clear up after it. */
import { hash } from 'node:crypto';
import { Script } from 'node:vm';
import { afterEach, expect, test, vi } from 'vitest';
import { fixedPoint, multiMultiply } from '../../src/entries/curves.js';
import { fixedBase, modPow, multiPow } from '../../src/entries/index.js';
import {
  createSigner,
  createVerifier,
  exportKey,
  importKey,
  recoverPublicKeys,
  verifyMany,
} from '../../src/entries/sign.js';
import * as ecc from '../../src/entries/tiny-secp256k1.js';
import { Machine } from '../../src/kernel/machine.js';
import { p256, rsa } from '../keys/samples.js';
import { batchOf } from '../support/batches.js';
import { expectError } from '../support/errors.js';
import { referencePow, seeded, toBytes } from '../support/reference.js';
import { COMBINED_ITEMS, signedByStrangers } from './strangers.js';

const random = seeded('killed calls');
const { allocate } = Machine.prototype;
const runCall = new Script('call()');

afterEach(() => vi.restoreAllMocks());

/** Kills the call where it first has the secret in wasm memory, and gives a test of whether it is still there. */
function killHolding(secret, call) {
  const words = Buffer.from(secret).reverse().subarray(0, 16);
  let holder;
  const holds = (machine) => Buffer.from(machine.heap.buffer, 0, 2 ** 22).includes(words);
  const spy = vi.spyOn(Machine.prototype, 'allocate').mockImplementation(function (bytes) {
    if (holds(this)) holder = this;
    while (holder);
    return allocate.call(this, bytes);
  });
  // A busy machine may need longer to get there.
  for (let timeout = 50; !holder; timeout *= 2) {
    expect(() => runCall.runInNewContext({ call }, { timeout })).toThrow(/timed out/);
  }
  spy.mockRestore();
  return () => holds(holder);
}

const modulus = random.odd(2048);
const exponent = random.bytes(32);
const point = { x: p256.numbers.x, y: p256.numbers.y };
const rsaKey = importKey(rsa.numbers);
const ecSigner = createSigner(p256.numbers);
const powers = fixedBase({ base: 3n, modulus, exponentBits: 256, budget: '64 KiB' });
const points = fixedPoint({ curve: 'P-256', budget: '64 KiB' });

test.each([
  ['modPow', exponent, () => modPow(3n, exponent, modulus)],
  ['multiPow', exponent, () => multiPow(Array(40).fill([3n, exponent]), modulus)],
  ['multiMultiply', exponent, () => multiMultiply(Array(40).fill([point, exponent]), { curve: 'P-256' })],
  ['an RSA signer', toBytes(rsa.numbers.p, 64), () => createSigner(rsaKey).sign('m')],
  ['an ECDSA signer', toBytes(p256.numbers.d, 32), () => ecSigner.sign('m')],
  ['signMany', toBytes(p256.numbers.d, 32), () => ecSigner.signMany(batchOf('m'))],
  ['verifyMany under a private key', toBytes(p256.numbers.d, 32), () => verifyMany([[p256.numbers, 'm', exponent]])],
  ['privateAdd', exponent, () => ecc.privateAdd(exponent, exponent)],
  ['powManyBytes', exponent, () => powers.powManyBytes(batchOf(exponent))],
  ['multiplyManyBytes', exponent, () => points.multiplyManyBytes(batchOf(exponent))],
])('the next call, on any module, wipes what %s has left', (_, secret, call) => {
  call();
  const isLeft = killHolding(secret, call);
  expect(isLeft()).toBe(true);
  expect(modPow(2n, 10n, 1001n)).toBe(23n);
  expect(isLeft()).toBe(false);
  for (const key of [rsaKey, p256.numbers])
    expect(createVerifier(key).verify('m', createSigner(key).sign('m'))).toBe(true);
});

test('so does disposing of the signer', () => {
  const signer = createSigner(p256.numbers);
  const isLeft = killHolding(toBytes(p256.numbers.d, 32), () => signer.sign('m'));
  signer.dispose();
  expect(isLeft()).toBe(false);
});

test("so does a function of tiny-secp256k1's interface", () => {
  const isLeft = killHolding(exponent, () => ecc.pointFromScalar(exponent));
  expect(ecc.isPoint(exponent)).toBe(false);
  expect(isLeft()).toBe(false);
});

test('a list that is killed half way leaves nothing to the next, which has its items in other places', () => {
  const bip340 = { scheme: 'bip340' };
  const items = signedByStrangers('killed', COMBINED_ITEMS, 'secp256k1', bip340);
  let isLeft = killHolding(items[9][2].subarray(32), () => verifyMany(items, bip340));
  const spoilt = items.with(0, items[0].with(1, items[1][1])).reverse();
  expect(verifyMany(spoilt, bip340)).toEqual(items.map((_, i) => i < COMBINED_ITEMS - 1));
  expect(isLeft()).toBe(false);

  const signed = signedByStrangers('killed', 7, 'P-256', { dsaEncoding: 'recoverable' });
  const pairs = signed.map(([, message, signature]) => [hash('sha256', message, 'buffer'), signature]);
  isLeft = killHolding(pairs[3][1].subarray(32, 64), () => recoverPublicKeys(pairs, { curve: 'P-256' }));
  const found = recoverPublicKeys(pairs.toReversed(), { curve: 'P-256' }).reverse();
  expect(found.map((key) => exportKey(key, 'raw-compressed'))).toEqual(signed.map(([key]) => key.publicKey));
  expect(isLeft()).toBe(false);
});

test('memory does not run out, however many calls are killed', () => {
  const large = random.odd(8192);
  const terms = Array.from({ length: 64 }, () => [random.below(large), random.bytes(1024)]);
  const call = () => multiPow(terms, large);
  for (let i = 0; i < 150; i++) expect(() => runCall.runInNewContext({ call }, { timeout: 15 })).toThrow(/timed out/);
  const [a, b] = terms.map(([base]) => base);
  const expected = (referencePow(a, 5n, large) * referencePow(b, 7n, large)) % large;
  expect(multiPow([[a, 5n], [b, 7n], ...terms.slice(2).map(([base]) => [base, 0n])], large)).toBe(expected);
});

test('a call from inside another is not taken for a sign that the outer one may go on', () => {
  let isInside = false;
  vi.spyOn(Machine.prototype, 'allocate').mockImplementation(function (bytes) {
    if (!isInside) {
      isInside = true;
      expect(modPow(2n, 10n, 1001n)).toBe(23n);
    }
    return allocate.call(this, bytes);
  });
  expectError(() => ecSigner.sign('m'), 'FAULT_DETECTED', /middle of one of its own calls/);
  expect(createVerifier(p256.numbers).verify('m', ecSigner.sign('m'))).toBe(true);
});
