/**
 * One ElGamal ballot with its proof that the vote is 0 or 1, as in examples/elgamal-ballots.js but with no batch. It is
 * written once on splitpow and once on bigint. Both make the same ballots, so each checks the other's.
 */
import { createHash } from 'node:crypto';
import { fixedBase, modulo, multiPowBytes } from 'splitpow';
import { rfc5114_2048_256 } from 'splitpow/groups';
import { bigintPow, bigintTable } from '../support/numbers.js';

/** The ciphertext (a, b), and the challenges and responses for a vote of 0 and of 1. */
export interface Ballot<N> {
  readonly a: N;
  readonly b: N;
  readonly c: readonly N[];
  readonly s: readonly N[];
}

export interface Election<N> {
  cast(vote: number): Ballot<N>;
  isValid(ballot: Ballot<N>): boolean;
}

const { p, g, order: q } = rfc5114_2048_256;

export const toBytes = (x: bigint, length: number): Uint8Array =>
  Buffer.from(x.toString(16).padStart(2 * length, '0'), 'hex');
export const toBigint = (bytes: Uint8Array): bigint => BigInt(`0x${Buffer.from(bytes).toString('hex')}`);
const digest = (elements: readonly Uint8Array[]): Uint8Array =>
  createHash('sha512').update(Buffer.concat(elements)).digest();

/** Casting is constant time. Each of the two tables has the default budget, which is half of what the peer's holds. */
export function electionOnSplitpow(publicKey: bigint): Election<Uint8Array> {
  const [modP, modQ] = [modulo(p), modulo(q)];
  const [G, H] = [g, publicKey].map((base) => fixedBase({ base, modulus: p, exponentBits: 256 }));
  const h = modP.reduce(publicKey);
  type Terms = Parameters<typeof multiPowBytes>[0];
  const secretPowers = (...terms: Terms): Uint8Array => multiPowBytes(terms, p);
  const publicPowers = (...terms: Terms): Uint8Array => multiPowBytes(terms, p, { variableTime: true });
  const isScalar = (x: Uint8Array): boolean => Buffer.compare(modQ.reduce(x), x) === 0;
  const isElement = (x: Uint8Array): boolean =>
    Buffer.compare(modP.reduce(x), x) === 0 && modP.equal(publicPowers([x, q]), 1);

  return {
    cast(choice) {
      const vote = Uint8Array.of(choice);
      const [r, chosen, ...nonces] = [0, 1, 2, 3].map(() => modQ.random());
      const [a, b] = [G.powBytes(r), secretPowers([H, r], [g, vote])];
      const commitments = nonces.flatMap((nonce, j) => [
        G.powBytes(nonce),
        secretPowers([H, nonce], [G, modQ.multiply(modQ.subtract(vote, j), chosen)]),
      ]);
      const total = digest([h, a, b, ...commitments]);
      const second = modQ.add(chosen, modQ.multiply(vote, modQ.subtract(modQ.subtract(total, chosen), chosen)));
      const c = [modQ.subtract(total, second), second];
      return { a, b, c, s: nonces.map((nonce, j) => modQ.subtract(nonce, modQ.multiply(c[j], r))) };
    },
    isValid({ a, b, c, s }) {
      if (![a, b].every(isElement) || ![...c, ...s].every(isScalar)) return false;
      const commitments = [
        publicPowers([G, s[0]], [a, c[0]]),
        publicPowers([H, s[0]], [b, c[0]]),
        publicPowers([G, s[1]], [a, c[1]]),
        publicPowers([H, s[1]], [b, c[1]], [G, modQ.subtract(0, c[1])]),
      ];
      return modQ.equal(modQ.add(c[0], c[1]), digest([h, a, b, ...commitments]));
    },
  };
}

/** It has radix-256 tables and sliding windows. Since it hides nothing from a timer, it also branches on the vote. */
export function electionOnBigint(publicKey: bigint): Election<bigint> {
  const [G, H] = [g, publicKey].map((base) => bigintTable(base, p, 256));
  const modQ = (x: bigint): bigint => ((x % q) + q) % q;
  const random = (): bigint => toBigint(crypto.getRandomValues(new Uint8Array(48))) % q;
  const challenge = (elements: readonly bigint[]): bigint =>
    toBigint(digest([publicKey, ...elements].map((x) => toBytes(x, 256)))) % q;
  const inverseOfG = G(q - 1n);

  return {
    cast(vote) {
      const [r, chosen, ...nonces] = [0, 1, 2, 3].map(random);
      const [a, b] = [G(r), vote ? (H(r) * g) % p : H(r)];
      const commitments = nonces.flatMap((nonce, j) => [
        G(nonce),
        j === vote ? H(nonce) : (H(nonce) * G(vote ? chosen : modQ(-chosen))) % p,
      ]);
      const left = modQ(challenge([a, b, ...commitments]) - chosen);
      const c = vote ? [chosen, left] : [left, chosen];
      return { a, b, c, s: nonces.map((nonce, j) => modQ(nonce - c[j] * r)) };
    },
    isValid({ a, b, c, s }) {
      if (![a, b].every((x) => x < p && bigintPow(x, q, p) === 1n) || [...c, ...s].some((x) => x >= q)) return false;
      const commitments = [b, (b * inverseOfG) % p].flatMap((masked, j) => [
        (G(s[j]) * bigintPow(a, c[j], p)) % p,
        (H(s[j]) * bigintPow(masked, c[j], p)) % p,
      ]);
      return (c[0] + c[1]) % q === challenge([a, b, ...commitments]);
    },
  };
}
