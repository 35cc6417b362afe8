// Ballots under exponential ElGamal: each vote is encrypted with a proof that it is 0 or 1. Only their sum is decrypted,
// with a proof that this was done rightly. The proofs are Chaum and Pedersen's, and a hash gives their challenges.
// A real election must also authenticate its voters, and share the secret key so that no one person has it.
import assert from 'node:assert/strict';
import { createHash, randomBytes } from 'node:crypto';
import { fixedBase, modulo, multiPowBytes } from 'splitpow';
import { rfc5114_2048_256 } from 'splitpow/groups';

const { p, g, order: q } = rfc5114_2048_256;
const [modP, modQ] = [modulo(p), modulo(q)];

// Every ballot raises the same two bases, g and the public key h, so each gets a table.
const G = fixedBase({ base: g, modulus: p, exponentBits: 256 });
const secretKey = modQ.random();
const h = G.powBytes(secretKey);
const H = fixedBase({ base: h, modulus: p, exponentBits: 256 });

const publicPowers = (...terms) => multiPowBytes(terms, p, { variableTime: true });

/** A peer's number must have the one form that we would give it. An element must also lie in the group of order q. */
const isReduced = (residues, x) => Buffer.compare(residues.reduce(x), x) === 0;
const isElement = (x) => isReduced(modP, x) && modP.equal(publicPowers([x, q]), 1);

/** The hash covers the group, the key, what the proof is for, and its elements, which all have one length. */
function challenge(purpose, elements) {
  const hash = createHash('sha512').update(JSON.stringify([`${p}`, `${g}`, purpose]));
  return modQ.reduce(hash.update(Buffer.concat([h, ...elements])).digest());
}

/** Each ballot has three secret exponents: r, and a nonce for each proof. All their powers of g and h come in two batches. */
function castAll(votes) {
  const secrets = votes.flatMap(() => [modQ.random(), modQ.random(), modQ.random()]);
  const [ofG, ofH] = [G.powManyBytes(secrets), H.powManyBytes(secrets)];
  const draws = secrets.map((k, i) => ({ k, gk: ofG[i], hk: ofH[i] }));
  return votes.map((vote, voter) => cast(voter, vote, draws.slice(3 * voter, 3 * voter + 3)));
}

/**
 * Gives (a, b) = (g^r, h^r g^vote), and for each j of 0 and 1 a proof that b / g^j = h^r. One of the two is false, so it
 * is simulated, with a challenge chosen beforehand. Arithmetic on the vote picks which, so nothing branches on it.
 */
function cast(voter, vote, [{ k: r, gk: a, hk: mask }, ...nonces]) {
  const chosen = modQ.random();
  const b = modP.multiply(mask, modP.pow(g, vote));
  const commitments = nonces.flatMap(({ gk, hk }, j) => {
    const offset = modQ.multiply(modQ.subtract(vote, j), chosen);
    return [gk, modP.multiply(hk, G.powBytes(offset))];
  });
  // The two challenges must add up to the hash. The true proof takes what the simulated one leaves.
  const total = challenge(`ballot of ${voter}`, [a, b, ...commitments]);
  const left = modQ.subtract(total, chosen);
  const second = modQ.add(chosen, modQ.multiply(vote, modQ.subtract(left, chosen)));
  const challenges = [modQ.subtract(total, second), second];
  return { voter, a, b, proofs: challenges.map((c, j) => ({ c, s: modQ.subtract(nonces[j].k, modQ.multiply(c, r)) })) };
}

const isProof = ({ c, s }) => isReduced(modQ, c) && isReduced(modQ, s);

function isValid({ voter, a, b, proofs }) {
  if (!isElement(a) || !isElement(b) || proofs.length !== 2 || !proofs.every(isProof)) return false;
  const commitments = proofs.flatMap(({ c, s }, j) => [
    publicPowers([G, s], [a, c]),
    publicPowers([H, s], [b, c], [G, modQ.multiply(-j, c)]),
  ]);
  return modQ.equal(modQ.add(proofs[0].c, proofs[1].c), challenge(`ballot of ${voter}`, [a, b, ...commitments]));
}

/** Gives the mask a^secretKey, and a proof that it has the same exponent as h. */
function unmask({ a, b }) {
  const [mask, nonce] = [modP.pow(a, secretKey), modQ.random()];
  const c = challenge('tally', [a, b, mask, G.powBytes(nonce), modP.pow(a, nonce)]);
  return { mask, c, s: modQ.subtract(nonce, modQ.multiply(c, secretKey)) };
}

/** Anyone can check the mask. What is left under it is g^count. */
function readCount({ a, b }, { mask, c, s }, voters) {
  if (!isElement(mask) || !isProof({ c, s })) throw new Error('a malformed proof');
  const commitments = [publicPowers([G, s], [H, c]), publicPowers([a, s], [mask, c])];
  if (!modQ.equal(c, challenge('tally', [a, b, mask, ...commitments]))) throw new Error('a false mask');
  for (let count = 0, x = mask; count <= voters; count++, x = modP.multiply(x, g)) if (modP.equal(x, b)) return count;
  throw new Error('some ballot held neither 0 nor 1');
}

const votes = Array.from({ length: 100 }, () => Uint8Array.of(randomBytes(1)[0] & 1));
const ballots = castAll(votes);
assert.ok(ballots.every(isValid));
// These are refused: a vote of 2, a copy of another voter's ballot, and an element outside the group.
const forged = [...castAll([2]), { ...ballots[0], voter: 1 }, { ...ballots[0], a: modP.subtract(0, ballots[0].a) }];
assert.ok(!forged.some(isValid));

// Multiplying ballots adds their votes.
const tally = { a: modP.product(ballots.map(({ a }) => a)), b: modP.product(ballots.map(({ b }) => b)) };
const opening = unmask(tally);
const count = readCount(tally, opening, ballots.length);
assert.equal(count, votes.filter(([vote]) => vote).length);
assert.throws(() => readCount(tally, { ...opening, mask: modP.multiply(opening.mask, g) }, ballots.length), /false/);

// All of this is public, so plain bigint can check it: the product of every b is the mask times g^count.
const number = (bytes) => BigInt(`0x${Buffer.from(bytes).toString('hex')}`);
const times = (x, y) => (x * y) % p;
assert.equal(ballots.map(({ b }) => number(b)).reduce(times), Array(count).fill(g).reduce(times, number(opening.mask)));
console.log(`${count} of ${ballots.length} encrypted ballots say yes, and every proof holds`);
