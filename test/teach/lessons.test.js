import { createHash, createPublicKey, generateKeyPairSync, sign } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { trace } from '../../src/entries/teach.js';
import { FAMILIES } from '../../src/methods/fixed-base/registry.js';
import { plannedMethods } from '../methods/support.js';
import { fromBytes, mod, referenceInverse, referencePow } from '../support/reference.js';
import { expectSound } from './working.js';

const holds = (...property) => fc.assert(fc.property(...property), { seed: 6, numRuns: 60 });
const upTo = (max, min = 0n) => fc.bigInt({ min, max });

/** Traces an example, and checks that every step's working, as a learner reads it, comes to its answer. */
function work(kind, input) {
  const worked = trace({ kind, ...input });
  expectSound(worked);
  return worked.result;
}

describe('arithmetic agrees with bigint', () => {
  const radix = fc.constantFrom(2n, 3n, 10n, 256n, 2n ** 32n);

  test('products and squares', () => {
    holds(upTo(2n ** 20n), upTo(2n ** 20n), radix, (a, b, radix) => {
      expect(work('multiply', { a, b, radix }).product).toBe(a * b);
      expect(work('square', { a, radix }).square).toBe(a * a);
    });
    expect(work('square', { a: 999_999n }).square).toBe(999_999n ** 2n);
  });

  test.each(['restoring-division', 'non-restoring-division'])('%s, for every small pair', (kind) => {
    for (let dividend = 0n; dividend < 70n; dividend++) {
      for (let divisor = 1n; divisor < 20n; divisor++) {
        expect(work(kind, { dividend, divisor })).toEqual({
          quotient: dividend / divisor,
          remainder: dividend % divisor,
        });
      }
    }
  });

  test('inverses', () => {
    holds(upTo(2n ** 40n, 1n), upTo(2n ** 40n, 2n), fc.integer({ min: 1, max: 64 }), (value, modulus, bits) => {
      const { gcd, valueCofactor, modulusCofactor, inverse } = work('extended-euclid', { value, modulus });
      expect([value % gcd, modulus % gcd, valueCofactor * value + modulusCofactor * modulus]).toEqual([0n, 0n, gcd]);
      expect(inverse).toBe(referenceInverse(value, modulus) ?? null);
      expect(work('word-inverse', { value: value | 1n, bits }).inverse).toBe(
        referenceInverse(value | 1n, 1n << BigInt(bits)),
      );
    });
  });

  test('Montgomery products and powers', () => {
    holds(upTo(2n ** 32n - 1n, 2n), upTo(2n ** 32n), upTo(2n ** 32n), upTo(999n, 1n), (n, x, y, exponent) => {
      const modulus = n | 1n;
      const [a, b] = [x % modulus, y % modulus];
      const product = (a * b * referenceInverse(2n ** 32n, modulus)) % modulus;
      expect(work('montgomery-product', { a, b, modulus, r: 2n ** 32n }).product).toBe(product);
      expect(work('montgomery-words', { a, b, modulus, radix: 256, words: 4 }).product).toBe(product);
      expect(work('montgomery-power', { base: a, exponent, modulus }).power).toBe(referencePow(a, exponent, modulus));
    });
  });
});

describe('RSA', () => {
  test('every message of a tiny key comes back, multiples of its primes too', () => {
    const key = { p: 5, q: 11, e: 3 };
    for (let message = 0n; message < 55n; message++) {
      const ciphertext = message ** 3n % 55n;
      expect(work('rsa', { ...key, message })).toEqual({ n: 55n, phi: 40n, d: 27n, ciphertext, decrypted: message });
      expect(work('rsa-blocks', { ...key, blocks: [message, message] }).ciphertext).toEqual([ciphertext, ciphertext]);
      expect(work('rsa-signature', { ...key, message })).toMatchObject({
        signature: message ** 27n % 55n,
        recovered: message,
      });
      for (const conversion of ['mixed-radix', 'single-radix']) {
        expect(work('rsa-crt', { p: 5, q: 11, d: 27, ciphertext, conversion }).message).toBe(message);
      }
    }
  });

  test('a signed private message always survives the default order, and `intact` tells when the other loses it', () => {
    const [small, large] = [
      { p: 3, q: 11, e: 3 },
      { p: 5, q: 17, e: 5 },
    ];
    const verdicts = new Set();
    for (let message = 0n; message < 33n; message++) {
      expect(work('rsa-signed-message', { sender: small, recipient: large, message }).received).toBe(message);
      expect(work('rsa-signed-message', { sender: large, recipient: small, message }).received).toBe(message);
      const { received, intact } = work('rsa-signed-message', {
        sender: large,
        recipient: small,
        message,
        order: 'sign-first',
      });
      expect(intact).toBe(received === message);
      verdicts.add(intact);
    }
    expect(verdicts.size).toBe(2);
  });

  test("a real key's primes give node:crypto's modulus and CRT coefficient", () => {
    const jwk = generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({ format: 'jwk' });
    const [n, p, q, d, qi] = ['n', 'p', 'q', 'd', 'qi'].map((name) => fromBytes(Buffer.from(jwk[name], 'base64url')));
    const { ciphertext, ...key } = work('rsa', { p, q, e: 65537, message: 42 });
    expect(key.n).toBe(n);
    expect(work('rsa-crt', { p, q, d, ciphertext })).toMatchObject({ qInverse: qi, message: 42n });
  });
});

describe('DSA', () => {
  const group = { p: 23n, q: 11n, g: 4n };

  test('every key and nonce of a tiny group signs by the definition, or is refused', () => {
    expect(work('dsa-parameters', { p: 23, q: 11, h: 2 })).toEqual({ cofactor: 2n, g: 4n });
    for (let x = 1n; x < 11n; x++) {
      for (let k = 1n; k < 11n; k++) {
        const r = (4n ** k % 23n) % 11n;
        const [s1, s2] = [5n, 9n].map((z) => mod(referenceInverse(k, 11n) * (z + x * r), 11n));
        if (s1 === 0n) expect(() => work('dsa', { ...group, x, k, digest: 5 })).toThrow(/s = 0/);
        else expect(work('dsa', { ...group, x, k, digest: 5 })).toEqual({ y: 4n ** x % 23n, r, s: s1, valid: true });
        expect(work('dsa-table', { ...group, k, radix: Number(x) + 1 }).r).toBe(r);
        if (s1 && s2) {
          const found = work('dsa-repeated-nonce', { ...group, x, k, digest1: 5, digest2: 9 });
          expect(found).toEqual({ r, s1, s2, recoveredK: k, recoveredX: x });
        }
      }
    }
  });

  test("node:crypto's signature verifies, and not for another digest", () => {
    const { privateKey } = generateKeyPairSync('dsa', { modulusLength: 1024, divisorLength: 160 });
    const [p, q, g, y] = derIntegers(createPublicKey(privateKey).export({ type: 'spki', format: 'der' }));
    const [r, s] = derIntegers(sign('sha1', Buffer.from('lesson'), privateKey));
    const digest = fromBytes(createHash('sha1').update('lesson').digest());
    expect(work('dsa-verify', { p, q, g, y, digest, r, s }).valid).toBe(true);
    expect(work('dsa-verify', { p, q, g, y, digest: digest + 1n, r, s }).valid).toBe(false);
  });
});

/** Every INTEGER in some DER, in order, looking inside sequences and bit strings. */
function derIntegers(der) {
  if (der.length === 0) return [];
  const start = der[1] < 128 ? 2 : 2 + der[1] - 128;
  const end = start + (der[1] < 128 ? der[1] : der.readUIntBE(2, start - 2));
  const body = der.subarray(start, end);
  const inside = { 2: () => [fromBytes(body)], 3: () => derIntegers(body.subarray(1)), 48: () => derIntegers(body) };
  return [...(inside[der[0]]?.() ?? []), ...derIntegers(der.subarray(end))];
}

describe('methods', () => {
  const windowed = ['m-ary', 'adaptive-m-ary', 'sliding-window', 'tree-code', 'fixed-window'].map((name) => ({
    name,
    width: 3,
  }));

  test.each(['binary', 'lempel-ziv', 'sliding-window', ...windowed])('a power by %o', (method) => {
    holds(upTo(9999n), upTo(2n ** 40n, 1n), upTo(9999n, 2n), (base, exponent, modulus) => {
      const { steps, result } = trace({ kind: 'power', base, exponent, modulus, method });
      expectSound({ steps });
      expect(result.power).toBe(referencePow(base, exponent, modulus));
      expect(steps.at(-1).answer).toBe(result.power);
      expect(result.operations).toBe(steps.filter(({ formula }) => !/^(x_1|power) = /.test(formula)).length);
      expect(result.squarings).toBe(steps.filter(({ formula }) => formula.includes('^2')).length);
    });
  });

  test.each([
    { name: 'radix', radix: 5 },
    { name: 'radix', radix: 7, signed: true },
    { name: 'radix', radix: 8, signed: true },
    { name: 'comb', teeth: 3, blocks: 1 },
    { name: 'comb', teeth: 2, blocks: 2, signed: true },
    { name: 'naf', width: 3, passes: 2 },
    { name: 'rns-split', m0: 5, m1: 4 },
    { name: 'regular-rns-split', m0: 5, m1: 3 },
    { name: 'prime-split', radix: 17, bound: 5 },
    ...FAMILIES.map((family) => plannedMethods(family)[1]),
  ])('%o reaches every 8-bit exponent, from the entries that its steps name', (method) => {
    for (let exponent = 0n; exponent < 256n; exponent++) {
      const { steps, result } = trace({ kind: 'fixed-base', exponent, exponentBits: 8, method });
      expectSound({ steps });
      expect([result.exponent, steps.at(-1).answer]).toEqual([exponent, exponent]);
      const lookUps = steps.map(({ values }) => values).filter((values) => 'T' in values);
      expect(lookUps.map(({ row, column }) => result.program.table[row][column])).toEqual(lookUps.map(({ T }) => T));
      if (result.paper?.buckets.length) {
        const weights = (j) => BigInt(j || Number(method.name === 'rns-split'));
        expect(result.paper.buckets.reduce((sum, bucket, j) => sum + weights(j) * bucket, 0n)).toBe(exponent);
      }
    }
  });

  test('the counting lessons', () => {
    expect(work('bucket-combination', { buckets: 12 })).toEqual({
      hammingSum: 20,
      byBits: { multiplications: 19, squarings: 3 },
      byRunningProducts: { multiplications: 20 },
    });
    expect(work('window-width', { exponentBits: 1024 }).width).toBe(6);
  });
});
