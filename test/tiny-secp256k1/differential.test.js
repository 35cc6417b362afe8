/** Each function gives what tiny-secp256k1 gives, null where it does, and an error where it throws. */
import { runInNewContext } from 'node:vm';
import * as tiny from 'tiny-secp256k1';
import { describe, expect, test } from 'vitest';
import { SECP256K1 } from '../../src/curves/secp256k1.js';
import * as ecc from '../../src/entries/tiny-secp256k1.js';
import { SplitpowError } from '../../src/support/errors.js';
import { expectError } from '../support/errors.js';
import { fromBytes, seeded, toBytes } from '../support/reference.js';
import { bytesToHex, describeVectors, hexToBytes } from '../support/vectors.js';

const { p: P, order: N } = SECP256K1;
const random = seeded('tiny-secp256k1');
const bytes = (value) => toBytes(value, 32);
const joined = (...parts) => Uint8Array.from(parts.flatMap((part) => (typeof part === 'number' ? part : [...part])));
const pairOf = (r, s) => joined(bytes(r), bytes(s));

/** Gives the result in a form that shows well in a failure, with the class of its bytes. */
function shown(value) {
  if (value instanceof Uint8Array) return `${value.constructor.name} ${bytesToHex(value)}`;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, shown(member)]));
}

function outcomeOf(library, name, args) {
  try {
    return shown(library[name](...args));
  } catch (error) {
    // Any other error of ours is a fault, and must not pass for the peer's refusal.
    if (library === ecc && !(error instanceof SplitpowError && error.code === 'INVALID_ARGUMENT')) throw error;
    return 'throws';
  }
}

/** Compares the two on each list of arguments, and gives the kinds of outcome that they had. */
function compare(name, lists) {
  const kinds = new Set();
  for (const args of lists) {
    const before = JSON.stringify(args.map(shown));
    const [ours, theirs] = [ecc, tiny].map((library) => outcomeOf(library, name, args));
    if (JSON.stringify(ours) !== JSON.stringify(theirs)) expect(ours, `${name} of ${before}`).toStrictEqual(theirs);
    if (JSON.stringify(args.map(shown)) !== before) expect.fail(`${name} has changed ${before}`);
    kinds.add(theirs === null || typeof theirs === 'boolean' || theirs === 'throws' ? String(theirs) : 'value');
  }
  return [...kinds].sort().join(' ');
}

const everyChoice = ([first, ...rest]) =>
  first ? everyChoice(rest).flatMap((others) => first.map((value) => [value, ...others])) : [[]];

const notBytes = (like) => [undefined, null, bytesToHex(like), [...like], like.slice().buffer, Uint16Array.from(like)];
const misfits = (like) => [...notBytes(like), new Uint8Array(), like.slice(1), joined(like, 0)];

const d = random.below(N);
const hash = random.bytes(32);
const SCALARS = [0n, 1n, 2n, d, N - d, N - 1n, N, N + 1n, 2n ** 256n - 1n].map(bytes);
SCALARS.push(Buffer.from(bytes(d)), ...misfits(bytes(d)));
const HASHES = [hash, ...[0n, N, 2n ** 256n - 1n].map(bytes), ...misfits(hash)];
const ENTROPIES = [bytes(0n), random.bytes(32), ...misfits(hash)];
const FLAGS = [undefined, true, false, null, 1];

const whole = tiny.pointFromScalar(bytes(d), false);
const [compressed, x] = [tiny.pointCompress(whole, true), tiny.xOnlyPointFromPoint(whole)];
/** 1 is an x of the curve, so 1 + P is one too, if it is wrongly reduced. 5 is none. */
const XS = [x, tiny.xOnlyPointFromScalar(bytes(1n)), ...[0n, 1n, 5n, P, P + 1n].map(bytes), compressed, ...misfits(x)];
const atOne = tiny.pointCompress(joined(2, bytes(1n)), false);
const POINTS = [
  ...[2, 3].flatMap((tag) => XS.slice(0, 7).map((each) => joined(tag, each))),
  ...[0, 4].map((tag) => compressed.with(0, tag)),
  ...[2, 4, 5, 6, 7].map((tag) => whole.with(0, tag)),
  whole.with(64, whole[64] ^ 1),
  joined(4, bytes(P + 1n), atOne.slice(33)),
  joined(4, bytes(0n), bytes(0n)),
  Uint8Array.of(0),
  x,
  ...misfits(compressed),
];

const signature = tiny.sign(hash, bytes(d));
const [r, s] = [signature.slice(0, 32), signature.slice(32)].map(fromBytes);
const SIGNATURES = [
  signature,
  pairOf(r, N - s),
  // The even y stands for one of d and -d, and both sign alike.
  tiny.signSchnorr(hash, bytes(d)),
  ...[0n, 1n, 2n, 5n, 7n, P - N - 1n, P - N, P - N + 1n, N - 1n, N, P].map((each) => pairOf(each, s)),
  ...[0n, N - 1n, N].map((each) => pairOf(r, each)),
  // With R = G and s = z, the key that is recovered is infinity.
  joined(XS[1], hash),
  ...misfits(signature),
];

const tweaked = tiny.xOnlyPointAddTweak(x, bytes(2n)).xOnlyPubkey;

/** Each function's arguments, and the outcomes that they must reach. */
const EDGES = {
  isPoint: [[POINTS], 'false true'],
  isPointCompressed: [[POINTS], 'false true'],
  isXOnlyPoint: [[XS], 'false true'],
  isPrivate: [[SCALARS], 'false true'],
  pointAdd: [[POINTS, POINTS, FLAGS.slice(0, 3)], 'null throws value'],
  pointAddScalar: [[POINTS, SCALARS, FLAGS.slice(0, 3)], 'null throws value'],
  pointCompress: [[POINTS, FLAGS], 'throws value'],
  pointFromScalar: [[SCALARS, FLAGS], 'throws value'],
  xOnlyPointFromScalar: [[SCALARS], 'throws value'],
  xOnlyPointFromPoint: [[POINTS], 'throws value'],
  pointMultiply: [[POINTS, SCALARS, FLAGS.slice(0, 3)], 'null throws value'],
  privateAdd: [[SCALARS, SCALARS], 'null throws value'],
  privateSub: [[SCALARS, SCALARS], 'null throws value'],
  privateNegate: [[SCALARS], 'throws value'],
  xOnlyPointAddTweak: [[XS, SCALARS], 'null throws value'],
  xOnlyPointAddTweakCheck: [
    [[x, bytes(5n), null], SCALARS.slice(0, 7), [tweaked, ...XS], [undefined, 0, 1, 2, null, true]],
    'false throws true',
  ],
  sign: [[HASHES, SCALARS, ENTROPIES], 'throws value'],
  signRecoverable: [[HASHES.slice(0, 5), SCALARS, ENTROPIES.slice(0, 4)], 'throws value'],
  signSchnorr: [[HASHES, SCALARS, ENTROPIES], 'throws value'],
  verify: [[[hash], POINTS, SIGNATURES, [undefined, true, 1]], 'false throws true'],
  verifySchnorr: [[HASHES.slice(0, 6), XS, SIGNATURES], 'false throws true'],
  recover: [
    [HASHES.slice(0, 5), SIGNATURES, [0, 1, 2, 3, 4, -1, 0.5, '1', undefined], [undefined, true]],
    'null throws value',
  ],
};

test('the two export the same names, and each that gives a result is compared', () => {
  expect(Object.keys(ecc).sort()).toEqual(Object.keys(tiny).sort());
  expect([...Object.keys(EDGES), '__initializeContext'].sort()).toEqual(Object.keys(tiny).sort());
});

test.each(Object.keys(EDGES))('%s agrees on edges and on bad input', (name) => {
  const [choices, kinds] = EDGES[name];
  expect(compare(name, everyChoice(choices))).toBe(kinds);
});

test('they agree on random keys', () => {
  for (let i = 0; i < 48; i++) {
    const [key, tweak, h] = [0, 1, 2].map(() => random.bytes(32));
    const e = i % 3 ? random.bytes(32) : undefined;
    const point = tiny.pointFromScalar(key, i % 2 === 0);
    const xOnly = tiny.xOnlyPointFromPoint(point);
    const signed = tiny.signRecoverable(h, key, e);
    const sum = tiny.xOnlyPointAddTweak(xOnly, tweak);
    const calls = {
      pointAdd: [point, tiny.pointFromScalar(tweak)],
      pointAddScalar: [point, tweak],
      pointCompress: [point, i % 2 === 1],
      pointFromScalar: [key],
      pointMultiply: [point, tweak],
      privateAdd: [key, tweak],
      privateSub: [key, tweak],
      privateNegate: [key],
      xOnlyPointAddTweak: [xOnly, tweak],
      xOnlyPointAddTweakCheck: [xOnly, tweak, sum.xOnlyPubkey, sum.parity],
      sign: [h, key, e],
      signRecoverable: [h, key, e],
      signSchnorr: [h, key, e],
      verify: [h, point, signed.signature, true],
      verifySchnorr: [h, xOnly, tiny.signSchnorr(h, key, e)],
      recover: [h, signed.signature, signed.recoveryId],
    };
    for (const [name, args] of Object.entries(calls)) expect(compare(name, [args])).toMatch(/^(value|true)$/);
  }
});

test('they agree on a signature whose point has an x above the order', () => {
  const high = pairOf(2n, s);
  const key = tiny.recover(hash, high, 2);
  expect(compare('verify', [[hash, key, high]])).toBe('true');
});

test('a surplus argument is dropped, so a function can be any callback', () => {
  const points = [1n, 2n, 3n].map((k) => tiny.pointFromScalar(bytes(k)));
  expect(points.reduce(ecc.pointAdd)).toEqual(points.reduce(tiny.pointAdd));
  expect(points.every(ecc.isPoint)).toBe(true);
});

test('bytes from another realm are taken, where the package refuses them', () => {
  const foreign = runInNewContext('Uint8Array').from(bytes(d));
  expect(() => tiny.pointFromScalar(foreign)).toThrow();
  expect(ecc.pointFromScalar(foreign)).toEqual(compressed);
});

test.each([
  ['d', () => ecc.sign(hash, bytes(N)), /at least 1 and below the order/],
  ['h', () => ecc.sign(hash.slice(1), bytes(d)), /32 bytes, not one of 31/],
  ['e', () => ecc.signSchnorr(hash, bytes(d), 'text'), /not a string/],
  ['tweak', () => ecc.privateAdd(bytes(d), bytes(N)), /below the order/],
  ['pA', () => ecc.pointAdd(joined(2, bytes(5n)), whole), /no point/],
  ['pB', () => ecc.pointAdd(whole, joined(2, bytes(5n))), /no point/],
  ['Q', () => ecc.verify(hash, x, signature), /33 or 65 bytes/],
])('an error names %s, and says what is wrong with it', (field, call, message) => {
  expectError(call, 'INVALID_ARGUMENT', message);
  expect(call).toThrow(expect.objectContaining({ field }));
});

const casesOf = (groups) => groups.flatMap(({ cases }) => cases);
const hexOf = (result) => result && bytesToHex(result);

describeVectors('bip340.json', (vectors) => {
  test('signing with their auxiliary bytes', () => {
    const cases = casesOf(vectors.sign).filter(({ msg }) => msg.length === 64);
    expect(cases.length).toBeGreaterThan(0);
    for (const { d, aux, msg, sig } of cases)
      expect(hexOf(ecc.signSchnorr(...[msg, d, aux].map(hexToBytes)))).toBe(sig);
  });
});

describeVectors('secp256k1-points.json', (vectors) => {
  describe.each([
    ['add', ({ p, q }, isShort) => ecc.pointAdd(hexToBytes(p), hexToBytes(q), isShort)],
    ['addBase', ({ p, k }, isShort) => ecc.pointAddScalar(hexToBytes(p), hexToBytes(k), isShort)],
    ['multiply', ({ p, k }, isShort) => ecc.pointMultiply(hexToBytes(p), hexToBytes(k), isShort)],
    ['xOnlyTweak', ({ x, k }) => ecc.xOnlyPointAddTweak(hexToBytes(x), hexToBytes(k))?.xOnlyPubkey ?? null],
  ])('%s', (kind, call) => {
    test('gives their results', () => {
      for (const each of casesOf(vectors[kind]))
        expect(hexOf(call(each, each.result?.length === 66))).toBe(each.result);
    });
  });
});
