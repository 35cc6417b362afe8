// Paillier encryption: anyone can add encrypted numbers, and only the key's holder can read the sum.
// Decryption works modulo p^2 and q^2, so here even the moduli are secrets, and they are never anything but bytes.
import assert from 'node:assert/strict';
import { generatePrimeSync } from 'node:crypto';
import { modulo } from 'splitpow';

// node:crypto gives a prime as bytes. The product of two fits 2048 bits, so modulo 2^2048 it comes out whole.
const [p, q] = [generatePrimeSync(1024), generatePrimeSync(1024)];
const whole = modulo(1n << 2048n);
const n = whole.toBigInt(whole.multiply(p, q));
const [modN, modSquare] = [modulo(n), modulo(n * n)];

/** (1 + n)^m r^n mod n^2, where the first power is just 1 + m n. */
function encrypt(m, r = modN.random()) {
  return modSquare.multiply(modSquare.add(1, modSquare.multiply(m, n)), modSquare.pow(r, n));
}

/** A peer's ciphertext must be below n^2, and share no factor with it. If it shares one, `invert` throws. */
function checked(c) {
  if (Buffer.compare(modSquare.reduce(c), c) !== 0) throw new Error('a malformed ciphertext');
  modSquare.invert(c);
  return c;
}

/** Decrypts modulo one prime. Its part is m modulo that prime and 0 modulo the other, so the two parts add up to m. */
function halfOfKey(prime, other) {
  const [modPrime, modPrimeSquare] = [modulo(prime), modulo(whole.multiply(prime, prime))];
  const [exponent, inverse] = [modPrime.reduce(-1), modPrime.invert(other)];
  return {
    part(c) {
      // c^(prime - 1) is 1 - m n modulo the prime's square, so this quotient is m times the other prime.
      const quotient = modPrime.divideExact(modPrimeSquare.subtract(1, modPrimeSquare.pow(c, exponent)), prime);
      const m = modPrime.multiply(quotient, inverse);
      return modN.product([m, inverse, other]);
    },
    dispose() {
      for (const residues of [modPrime, modPrimeSquare]) residues.dispose();
      for (const bytes of [exponent, inverse]) bytes.fill(0);
    },
  };
}

const halves = [halfOfKey(p, q), halfOfKey(q, p)];
const decrypt = (c) => modN.add(halves[0].part(checked(c)), halves[1].part(c));

// Three people encrypt their salaries, each as four bytes. Multiplying the ciphertexts adds them.
const salaries = ['0000cb20', '0000ee48', '0000b98c'].map((hex) => Buffer.from(hex, 'hex'));
const ciphertexts = salaries.map((salary) => encrypt(salary));
const total = modN.toBigInt(decrypt(modSquare.product(ciphertexts.map(checked))));
assert.equal(total, 52_000n + 61_000n + 47_500n);
assert.throws(() => decrypt(modSquare.reduce(n)), { code: 'NO_INVERSE' });
console.log(`three encrypted salaries add up to ${total}`);

// To check the arithmetic, one message and its r are revealed, and plain bigint encrypts it by the textbook's formula.
const [m, r] = [modN.random(), modN.random()];
const power = (x, k) => (k ? (power((x * x) % (n * n), k / 2n) * (k % 2n ? x : 1n)) % (n * n) : 1n);
const expected = (power(1n + n, modN.toBigInt(m)) * power(modN.toBigInt(r), n)) % (n * n);
assert.equal(modSquare.toBigInt(encrypt(m, r)), expected);
assert.deepEqual(decrypt(modSquare.reduce(expected)), m);

for (const half of halves) half.dispose();
for (const prime of [p, q]) new Uint8Array(prime).fill(0);
