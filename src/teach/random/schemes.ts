/** Draws the inputs of the lessons on RSA, DSA and curves. A draw is repeated until it has nothing trivial in it. */
import { splitTwos } from '../../support/integer.js';
import { multiplyPoint } from '../curves/points.js';
import { isPrime } from '../numbers.js';
import { allDiffer, areCoprime, type Dice, inverse, power, primesBetween } from './dice.js';

type Key = Record<'p' | 'q' | 'e', number>;

const WORDS = `ACE ANT ARC BAY BEE BOX CAT CUP DAY DOG ELF FIG FOX GEM HAT ICE INK JAM KEY LOG MAP NET OAK OWL PEN RED SKY SUN
  TEA VAN WEB YAK ZIP CODE GOLD HIDE LOCK MATH SAFE WORD`;

/**
 * Draws a key whose e and d differ modulo p - 1 and modulo q - 1. If they agreed, encrypting and decrypting would be
 * the same operation modulo that prime.
 */
function drawKey(dice: Dice, leastModulus = 0): { key: Key; n: number; d: number } {
  const primes = primesBetween(11, 47);
  return dice.until(() => {
    const [p, q, e] = [dice.pick(primes), dice.pick(primes), dice.pick([3, 5, 7, 11, 13, 17])];
    const phi = (p - 1) * (q - 1);
    if (!allDiffer(p, q, e) || p * q < leastModulus || !areCoprime(e, phi)) return false;
    const d = inverse(e, phi);
    return [p, q].every((prime) => (d - e) % (prime - 1) !== 0) && { key: { p, q, e }, n: p * q, d };
  });
}

/** Draws a number that shares no factor with n, and that the exponent changes. */
function drawMessage(dice: Dice, exponent: number, n: number): number {
  return dice.until(() => {
    const message = dice.between(2, 99);
    return areCoprime(message, n) && power(message, exponent, n) !== message && message;
  });
}

export function rsa(dice: Dice): Key & { message: number } {
  const { key, n } = drawKey(dice);
  return { ...key, message: drawMessage(dice, key.e, n) };
}

export function rsaBlocks(dice: Dice): Key & { blocks: number[] } {
  const { key, n } = drawKey(dice);
  return dice.until(() => {
    const blocks = Array.from({ length: 3 }, () => drawMessage(dice, key.e, n));
    return allDiffer(...blocks) && { ...key, blocks };
  });
}

/** The modulus is above any byte, so that each letter is one block. */
export function rsaText(dice: Dice): Key & { text: string } {
  return dice.until(() => {
    const { key, n } = drawKey(dice, 257);
    const text = dice.pick(WORDS.split(/\s+/));
    const bytes = Array.from(text, (letter) => letter.charCodeAt(0));
    return bytes.every((byte) => power(byte, key.e, n) !== byte) && { ...key, text };
  });
}

export function rsaSignedMessage(dice: Dice) {
  return dice.until(() => {
    const [A, B] = [drawKey(dice), drawKey(dice)];
    if (!allDiffer(A.key.p, A.key.q, B.key.p, B.key.q)) return false;
    const [signing, encrypting] = [[A.d, A.n] as const, [B.key.e, B.n] as const];
    const [inner, outer] = A.n < B.n ? [signing, encrypting] : [encrypting, signing];
    const message = drawMessage(dice, ...inner);
    const middle = power(message, ...inner);
    const order = A.n < B.n ? ('sign-first' as const) : ('encrypt-first' as const);
    return allDiffer(message, middle, power(middle, ...outer)) && { sender: A.key, recipient: B.key, message, order };
  });
}

export function rsaCrt(dice: Dice) {
  const conversion = dice.pick(['mixed-radix', 'single-radix']);
  return dice.until(() => {
    const { key, n, d } = drawKey(dice);
    const { p, q, e } = key;
    const message = dice.between(Math.max(p, q) + 1, n - 2);
    const ciphertext = power(message, e, n);
    const isTelling = d > Math.max(p, q) && message % p > 1 && message % q > 1 && message % p !== message % q;
    return isTelling && ciphertext !== message && { p, q, d, ciphertext, conversion };
  });
}

/**
 * Half of the candidates are prime. The others have no factor 2, 3 or 5, which a learner would see at once. The first
 * base's first power decides nothing, so the learner must square it.
 */
export function millerRabin(dice: Dice): { candidate: number; bases: number[] } {
  const prime = dice.pick([true, false]);
  return dice.until(() => {
    const candidate = 4 * dice.between(25, 249) + 1;
    const bases = [dice.between(2, 7), dice.between(8, 20)];
    const isHidden = bases.every((base) => areCoprime(30 * base, candidate));
    const first = power(bases[0], Number(splitTwos(BigInt(candidate - 1)).odd), candidate);
    const isTelling = allDiffer(first, 1, candidate - 1, bases[0]);
    return isHidden && isTelling && isPrime(BigInt(candidate)) === prime && { candidate, bases };
  });
}

type Group = Record<'p' | 'q' | 'g', number>;

function drawGroup(dice: Dice, [least, most] = [11, 47], largestP = 300): Group & { h: number } {
  const orders = primesBetween(least, most);
  return dice.until(() => {
    const [q, cofactor, h] = [dice.pick(orders), 2 * dice.between(1, 5), dice.between(2, 20)];
    const p = cofactor * q + 1;
    if (p > largestP || !isPrime(BigInt(p))) return false;
    const g = power(h, cofactor, p);
    return allDiffer(1, g, h) && { p, q, g, h };
  });
}

/** Signs a new digest with this r. There is no signature if s is 0, and nothing to learn if the digest or s is trivial. */
function drawSignature(dice: Dice, q: number, x: number, k: number, r: number): { digest: number; s: number } | false {
  const digest = dice.between(2, 99);
  const s = (inverse(k, q) * (digest + x * r)) % q;
  return r > 1 && s > 1 && r !== s && digest % q !== 0 && { digest, s };
}

function drawSigning(dice: Dice): Group & Record<'x' | 'k' | 'r' | 's' | 'digest', number> {
  return dice.until(() => {
    const { p, q, g } = drawGroup(dice);
    const [x, k] = [dice.between(2, q - 2), dice.between(2, q - 2)];
    const r = power(g, k, p) % q;
    const signature = x !== k && drawSignature(dice, q, x, k, r);
    return signature && { p, q, g, x, k, r, ...signature };
  });
}

export function dsaParameters(dice: Dice): Record<'p' | 'q' | 'h', number> {
  const { p, q, h } = drawGroup(dice);
  return { p, q, h };
}

export function dsa(dice: Dice): Group & Record<'x' | 'k' | 'digest', number> {
  const { p, q, g, x, k, digest } = drawSigning(dice);
  return { p, q, g, x, k, digest };
}

/** Half of the signatures are on another digest, so that the verdict cannot be guessed. */
export function dsaVerify(dice: Dice): Group & Record<'y' | 'digest' | 'r' | 's', number> {
  const change = dice.between(0, 1);
  return dice.until(() => {
    const { p, q, g, x, r, s, digest } = drawSigning(dice);
    return (digest + change) % q !== 0 && { p, q, g, y: power(g, x, p), digest: digest + change, r, s };
  });
}

/** The nonce has three digits or more and none is 0, so that the table has work to save. */
export function dsaTable(dice: Dice): Group & Record<'k' | 'radix', number> {
  const { p, q, g } = drawGroup(dice, [200, 500], 1000);
  return dice.until(() => {
    const radix = dice.pick([4, 8, 10]);
    const k = dice.between(Math.max(64, radix * radix), q - 2);
    return !k.toString(radix).includes('0') && power(g, k, p) % q > 1 && { p, q, g, k, radix };
  });
}

export function dsaRepeatedNonce(dice: Dice): Group & Record<'x' | 'k' | 'digest1' | 'digest2', number> {
  return dice.until(() => {
    const { p, q, g, x, k, r, s, digest } = drawSigning(dice);
    const second = drawSignature(dice, q, x, k, r);
    return second && second.s !== s && { p, q, g, x, k, digest1: digest, digest2: second.digest };
  });
}

type Curve = Record<'p' | 'a' | 'b', number>;
type Point = Record<'x' | 'y', number>;

/** The number of points is prime, so each of them generates all the rest, and no multiple below the order is O. */
function drawCurve(dice: Dice): { curve: Curve; points: Point[]; order: number } {
  const primes = primesBetween(11, 31);
  return dice.until(() => {
    const [p, a, b] = [dice.pick(primes), dice.between(1, 9), dice.between(1, 9)];
    if ((4 * a * a * a + 27 * b * b) % p === 0) return false;
    const points: Point[] = [];
    for (let x = 0; x < p; x++) {
      for (let y = 0; y < p; y++) if ((y * y - x * x * x - a * x - b) % p === 0) points.push({ x, y });
    }
    const order = points.length + 1;
    // An order equal to p would hide which of the two a step reduces by.
    return order >= 11 && order !== p && isPrime(BigInt(order)) && { curve: { p, a, b }, points, order };
  });
}

/** One sum in three is a doubling. The line is never level or vertical. */
export function curveAdd(dice: Dice): Curve & Record<'first' | 'second', Point> {
  const doubles = dice.between(1, 3) === 1;
  return dice.until(() => {
    const { curve, points } = drawCurve(dice);
    const first = dice.pick(points);
    const second = doubles ? { ...first } : dice.pick(points);
    const slopes = doubles
      ? (3 * first.x * first.x + curve.a) % curve.p !== 0
      : first.x !== second.x && first.y !== second.y;
    return slopes && { ...curve, first, second };
  });
}

/** The factor k is no power of 2, so there is an addition among the doublings. */
export function curveMultiply(dice: Dice): Curve & { point: Point; k: number } {
  return dice.until(() => {
    const { curve, points, order } = drawCurve(dice);
    const k = dice.between(5, Math.min(order - 2, 23));
    return k % 8 !== 0 && { ...curve, point: dice.pick(points), k };
  });
}

export function ecdsa(dice: Dice): Curve & { generator: Point } & Record<'order' | 'd' | 'k' | 'digest', number> {
  return dice.until(() => {
    const { curve, points, order } = drawCurve(dice);
    const [generator, d, k] = [dice.pick(points), dice.between(2, order - 2), dice.between(2, order - 2)];
    const [p, a, b, x, y] = [curve.p, curve.a, curve.b, generator.x, generator.y].map(BigInt);
    const r = Number(multiplyPoint({ p, a, b }, BigInt(k), { x, y })?.x) % order;
    const signature = allDiffer(d, k, order - k) && drawSignature(dice, order, d, k, r);
    return signature && { ...curve, generator, order, d, k, digest: signature.digest };
  });
}
