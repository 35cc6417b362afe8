/** The constant-time check covers the arithmetic's caches. Reading and making keys lie outside it, so they are watched here. */
import { expect, test, vi } from 'vitest';
import { generatePrime, isProbablePrime, modInverse, modPow } from '../../src/entries/index.js';
import { createSigner, exportKey, generateKey, importKey } from '../../src/entries/sign.js';
import { BoundedCache } from '../../src/support/cache.js';
import { seededKey } from '../rsa/keys.js';

/** Those of the secrets that `work` used, in any base that the library writes, to name an entry of a shared cache. */
async function cachedBy(work) {
  const obtain = vi.spyOn(BoundedCache.prototype, 'obtain');
  const secrets = await work();
  const names = obtain.mock.calls.map(([name]) => String(name)).join();
  obtain.mockRestore();
  return secrets.filter((secret) => [10, 16, 32].some((radix) => names.includes(secret.toString(radix))));
}

const { n, e, d, p, q } = seededKey(384);
const lambda = ((p - 1n) * (q - 1n)) / 2n;

test.each([
  ['an RSA key is read from p and q, and signs', () => createSigner({ type: 'rsa', n, e, p, q }).sign('m')],
  ['an RSA key is read from d', () => importKey({ type: 'rsa', n, e, d })],
  ['a prime is tested', () => isProbablePrime(p)],
  ['a power and an inverse are taken', () => [modPow(2n, d, p), modInverse(e, q)]],
])('no secret enters a shared cache when %s', async (_, work) => {
  expect(await cachedBy(() => work() && [p, q, d, lambda])).toEqual([]);
});

test('nor when primes and RSA keys are made', async () => {
  const make = async () => {
    const key = exportKey(await generateKey({ type: 'rsa', bits: 2048 }), 'numbers');
    return [key.p, key.q, key.d, await generatePrime(128)];
  };
  expect(await cachedBy(make)).toEqual([]);
});

test('control: a modulus that is declared public does', async () => {
  expect(await cachedBy(() => modPow(2n, 3n, p, { variableTime: true }) && [p, q])).toEqual([p]);
});
