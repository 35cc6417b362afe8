/** Batches on every curve, against single calls and @noble/curves. They run on the best kernel, which differs between engines. */
import { schnorr } from '@noble/curves/secp256k1.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { fixedPoint } from '../../src/entries/curves.js';
import { recode } from '../../src/entries/index.js';
import { createSigner, createVerifier, importKey } from '../../src/entries/sign.js';
import { CurveGroup } from '../../src/kernel/curve-group.js';
import { Flag } from '../../src/methods/program.js';
import * as nonces from '../../src/schemes/nonces.js';
import { expectAtLengths, LENGTHS, partlySpoilt, queuedNonces, SHORT_LENGTHS } from '../support/batches.js';
import { wrappingSource, wrappingWasm } from '../support/defects.js';
import { freshLibrary } from '../support/fresh-library.js';
import { fromBytes, mod, seeded, toBytes } from '../support/reference.js';
import { bytesToHex } from '../support/vectors.js';
import {
  CURVE_NAMES,
  doublingScalar,
  lastPlace,
  orderOf,
  PEERS,
  peerMultiple,
  sizeOf,
  WEIERSTRASS_NAMES,
} from './support.js';

afterEach(() => vi.restoreAllMocks());

const MODES = [{ variableTime: false }, { variableTime: true }];
const radix = (value, signed = true) => ({ name: 'radix', radix: value, signed });

/** What `multiplyBytes` should give for one of the peer's points. */
const encoded = (curve, point, compressed = false) =>
  point.is0() && curve !== 'Ed25519' ? Uint8Array.of(0) : point.toBytes(compressed);

/** Gives a function that counts the batches which have run since its last call. */
function countingBatches() {
  const spy = vi.spyOn(CurveGroup.prototype, 'runStaged');
  return () => spy.mock.calls.splice(0).length;
}

describe.each(CURVE_NAMES)('multiples on %s', (curve) => {
  const order = orderOf(curve);
  const random = seeded(`batches of multiples on ${curve}`);
  // The scalars go up in equal steps, so the peer needs only an addition for each.
  const step = random.below(order);
  const scalars = Array.from({ length: 253 }, (_, i) => (BigInt(i + 1) * step) % order);
  const points = [peerMultiple(curve, step)];
  while (points.length < scalars.length) points.push(points.at(-1).add(points[0]));
  for (const [i, k] of [0n, 1n, order - 1n, 256n ** BigInt(sizeOf(curve)) - 1n].entries()) {
    scalars.splice(-1 - 3 * i, 0, k);
    points.splice(-1 - 3 * i, 0, peerMultiple(curve, k));
  }
  const known = points.map((point) => encoded(curve, point));

  describe.each(MODES)('%j', (mode) => {
    test('at each length', () => {
      const table = fixedPoint({ curve, ...mode, budget: '64 KiB', batch: 256 });
      expectAtLengths(LENGTHS, table.multiplyManyBytes, scalars, known);
    });

    // Rows of 21 and of 10 entries leave a shuffle's last group part empty.
    test.each([
      radix(32),
      radix(22, false),
      radix(21),
      { name: 'comb', teeth: 5, blocks: 3 },
      { name: 'comb', teeth: 4, blocks: 2, signed: false },
      { name: 'regular-rns-split', m0: 7, m1: 4 },
      { name: 'prime-split', radix: 53, bound: 4 },
      ...(mode.variableTime ? [{ name: 'naf', width: 4, passes: 3 }] : []),
    ])('by %j, streamed and then resident', (method) => {
      expectAtLengths([7, 6, 17], fixedPoint({ curve, ...mode, method }).multiplyManyBytes, scalars, known);
    });

    test('cut into parts, of which the last may have one item', () => {
      const table = fixedPoint({ curve, ...mode, method: radix(sizeOf(curve) > 32 ? 4 : 2) });
      expectAtLengths([6, 16, 17, 32, 33], table.multiplyManyBytes, scalars, known);
      const batches = countingBatches();
      expectAtLengths([49], table.multiplyManyBytes, scalars, known);
      expect(batches()).toBeGreaterThan(1);
    });
  });

  test('compressed, of another point, and from bytes', () => {
    const table = fixedPoint({ curve, point: known[0], budget: '16 KiB' });
    const ks = [0, 1, 2, 3, 4, 5, 6].map((k) => toBytes(BigInt(k), sizeOf(curve) + (k % 3)));
    const multiples = [peerMultiple(curve, 0n), ...points.slice(0, 6)].map((point) => encoded(curve, point, true));
    expectAtLengths([7], (list) => table.multiplyManyBytes(list, { compressed: true }), ks, multiples);
  });
});

test('a table too large to be resident, with rows longer than the scratch', () => {
  const curve = 'P-256';
  const table = fixedPoint({ curve, method: radix(8192), budget: '8 MiB' });
  expect(table.plan.bytes).toBeGreaterThan(4 * 2 ** 20);
  const random = seeded('a large table');
  const scalars = [0n, 1n, orderOf(curve) - 1n, ...Array.from({ length: 14 }, () => random.bits(255))];
  const known = scalars.map((k) => encoded(curve, peerMultiple(curve, k)));
  expectAtLengths([17, 17, 17], table.multiplyManyBytes, scalars, known);
  table.dispose();
});

const MESSAGES = Array.from({ length: 257 }, (_, i) => new Uint8Array(2 + (i % 70)).fill(i).fill(i >> 8, 0, 1));
const DIGESTS = MESSAGES.map((message) => sha256(message));

/** The peer puts the recovery byte first. */
const recoveryLast = ([recovery, ...pair]) => Uint8Array.of(...pair, recovery);

/** Each scheme with some options. `peerSign` gives the deterministic signature, and `lengths` is short where that is slow. */
const SCHEMES = [
  ...WEIERSTRASS_NAMES.flatMap((curve) => {
    const secret = toBytes(seeded(`a key on ${curve}`).below(orderOf(curve)), sizeOf(curve));
    const forms = { der: 'der', 'ieee-p1363': 'compact', recoverable: 'recovered' };
    return Object.entries(forms).map(([dsaEncoding, format], i) => ({
      name: `ECDSA on ${curve}, ${dsaEncoding}`,
      key: { type: 'ec', curve, d: secret },
      options: { dsaEncoding, lowS: i > 0 },
      isMain: i === 0,
      hasDigests: sizeOf(curve) === 32,
      peerSign(message) {
        const signature = PEERS[curve].sign(message, secret, { lowS: i > 0, format });
        return dsaEncoding === 'recoverable' ? recoveryLast(signature) : signature;
      },
    }));
  }),
  {
    name: 'BIP-340',
    key: { type: 'ec', curve: 'secp256k1', d: DIGESTS[0] },
    options: { scheme: 'bip340' },
    isMain: true,
    peerSign: (message) => schnorr.sign(message, DIGESTS[0], new Uint8Array(32)),
  },
  {
    name: 'Ed25519',
    key: { type: 'ed25519', seed: DIGESTS[0] },
    isMain: true,
    peerSign: (message) => PEERS.Ed25519.sign(message, DIGESTS[0]),
  },
];

describe.each(SCHEMES)('$name', ({ key: numbers, options, isMain, hasDigests, peerSign }) => {
  const key = importKey(numbers);
  const deterministic = numbers.type === 'ec' ? { deterministic: true } : {};
  const lengths = isMain ? LENGTHS : SHORT_LENGTHS;
  const messages = MESSAGES.slice(-lengths.at(-1));
  const signatures = messages.map(createSigner(key, { ...options, ...deterministic, budget: '64 KiB' }).sign);
  const { pairs, verdicts } = partlySpoilt(messages, signatures);

  test("the single calls that batches are compared with give the peer's signatures", () => {
    expect(signatures.slice(-2).map(bytesToHex)).toEqual(messages.slice(-2).map(peerSign).map(bytesToHex));
  });

  const forBatches = { ...options, budget: '256 KiB', batch: 256 };

  test('signing at each length', () => {
    const signer = createSigner(key, { ...forBatches, ...deterministic });
    expectAtLengths(lengths, signer.signMany, messages, signatures);
    if (hasDigests) expectAtLengths([1, 17], signer.signManyDigests, DIGESTS.slice(-17), signatures.slice(-17));
  });

  test('verifying at each length', () => {
    const verifier = createVerifier(key, forBatches);
    expectAtLengths([...SHORT_LENGTHS, lengths.at(-1)], verifier.verifyMany, pairs, verdicts);
    if (!hasDigests) return;
    const withDigests = pairs.map(([message, signature]) => [sha256(message), signature]);
    expectAtLengths([1, 17], verifier.verifyManyDigests, withDigests, verdicts);
  });

  if (isMain)
    test.each([undefined, 0, '2 KiB', '40 KiB'])('with the budget %s', (budget) => {
      const settings = { ...options, budget };
      // A signer takes no budget of 0.
      if (budget !== 0)
        expectAtLengths([7, 17], createSigner(key, { ...settings, ...deterministic }).signMany, messages, signatures);
      expectAtLengths([17], createVerifier(key, settings).verifyMany, pairs, verdicts);
    });

  if (numbers.type === 'ec')
    test('hedged signatures are valid, and all differ', () => {
      const repeated = messages.slice(0, 17).map((_, i) => messages[i % 3]);
      const hedged = createSigner(key, forBatches).signMany(repeated);
      const { verify } = createVerifier(key, forBatches);
      expect(hedged.map((signature, i) => verify(repeated[i], signature))).toEqual(repeated.map(() => true));
      expect(new Set(hedged.map(bytesToHex)).size).toBe(repeated.length);
    });
});

test('a signer and a verifier with no budget stay right while they earn their tables', () => {
  const [{ key, options }] = SCHEMES;
  const signer = createSigner(key, { ...options, deterministic: true });
  const signatures = MESSAGES.map(signer.sign);
  const { pairs, verdicts } = partlySpoilt(MESSAGES, signatures);
  const verifier = createVerifier(key, options);
  const lengths = Array(12).fill([256, 1]).flat();
  const batches = countingBatches();
  expectAtLengths(lengths, signer.signMany, MESSAGES, signatures);
  expect(batches()).toBeGreaterThan(0);
  expectAtLengths(lengths, verifier.verifyMany, pairs, verdicts);
  expect(batches()).toBeGreaterThan(0);
});

/** Gives a function for a copy of the library with this defect, which is loaded once. */
function curvesWith(defect) {
  let library;
  return () => (library ??= freshLibrary(defect)('splitpow/curves'));
}

// Each of these goes against the argument in wasm/curves/weierstrass/batch.c.
const greedyTree = curvesWith(wrappingSource('distinctRows', (count) => (program) => count(program) + 1));
const chordLast = curvesWith(
  wrappingWasm('program_run', (run, { memory }) => (group, code, length, digits, ...rest) => {
    if (length === 1 && digits) new Uint32Array(memory.buffer, code, 1)[0] |= Flag.Distinct;
    return run(group, code, length, digits, ...rest);
  }),
);

describe.each(WEIERSTRASS_NAMES)('exceptions on %s', (curve) => {
  const { Fn } = PEERS[curve].Point;
  const [order, size] = [orderOf(curve), sizeOf(curve)];
  const bits = order.toString(2).length;
  const random = seeded(`exceptions on ${curve}`);
  const WIDTHS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
  const doubling = (width) => doublingScalar(curve, width);
  const withPoint = (k) => ({ k, point: peerMultiple(curve, k) });
  const good = Array.from({ length: 6 }, () => withPoint(random.below(order)));
  /** The odd items get both lanes of a pair, and the last has no partner. */
  const amongGood = ([first, ...others]) => [good[0], first, first, ...good.slice(1), ...others, first];

  test('the built scalars make the last row equal to the sum of the others', () => {
    for (const width of WIDTHS) {
      const k = doubling(width);
      const last = BigInt(recode(k, radix(2 ** width), bits).digits.at(-1)) * lastPlace(curve, width);
      expect(mod(k - last, order)).toBe(last);
      expect(k).toBeLessThan(order);
    }
  });

  describe.each([3, 4, 5])('at the width %i', (width) => {
    const method = radix(2 ** width);
    const k = doubling(width);
    // A secret even scalar becomes order - k, and a public one k + 1. The rows of the order itself cancel.
    const items = amongGood([k, order - k, k - 1n, 0n, order, order - 1n, 1n].map(withPoint));
    const [scalars, known] = [items.map(({ k }) => k), items.map(({ point }) => encoded(curve, point))];

    test.each(MODES)('they are right, and so are their neighbours, with %j', (mode) => {
      const table = fixedPoint({ curve, ...mode, method });
      const batches = countingBatches();
      expectAtLengths([scalars.length, scalars.length, scalars.length - 1], table.multiplyManyBytes, scalars, known);
      expect(batches()).toBeGreaterThan(1);
    });

    if (width === 4)
      test.each([
        ['a tree that takes the last row', greedyTree, [0n, order]],
        ['a last row that is added by the chord alone', chordLast, [k, order - k]],
      ])('control: they, and no others, spoil %s', (_, library, odds) => {
        const { multiplyManyBytes } = library().fixedPoint({ curve, method });
        const isRight = (list) => {
          try {
            const results = multiplyManyBytes(list.map(({ k }) => k));
            return list.every(({ point }, i) => bytesToHex(results[i]) === bytesToHex(encoded(curve, point)));
          } catch (error) {
            expect(error.code).toBe('FAULT_DETECTED');
            return false;
          }
        };
        expect(isRight(good)).toBe(true);
        for (const odd of odds) expect(isRight([...good, withPoint(odd)])).toBe(false);
      });
  });

  const options = { hash: 'sha256', dsaEncoding: 'ieee-p1363', budget: '256 KiB', batch: 256 };
  const pairOf = (r, s) => Uint8Array.of(...toBytes(r, size), ...toBytes(s, size));
  const signatureBy = (d, z, { k, point }) => pairOf(Fn.create(point.x), Fn.div(Fn.create(z + d * point.x), k));

  /** Signs with these nonces, and expects each signature to be by the last of its item's. */
  function expectSignedWith(d, queues) {
    const digests = DIGESTS.slice(0, queues.length);
    const bytes = queues.map((queue, i) => [bytesToHex(digests[i]), queue.map(({ k }) => toBytes(k, size + 8))]);
    vi.spyOn(nonces, 'hedgedNonces').mockReturnValueOnce(queuedNonces(new Map(bytes)));
    const signer = createSigner({ type: 'ec', curve, d }, { ...options, lowS: false });
    const known = queues.map((queue, i) => signatureBy(d, fromBytes(digests[i]), queue.at(-1)));
    expectAtLengths([queues.length], signer.signManyDigests, digests, known);
  }

  test('nonces that double in the last row, whatever the radix of the table', () => {
    const queues = amongGood(WIDTHS.map(doubling).map(withPoint)).map((nonce) => [nonce]);
    expectSignedWith(order / 3n, queues);
  });

  test('a nonce of 0, whose r is 0, and one whose s is 0, give way to the next', () => {
    const [unfit, ...fit] = good;
    const d = Fn.div(Fn.create(-fromBytes(DIGESTS[0])), Fn.create(unfit.point.x));
    const queues = [[unfit, fit[0]], [fit[1]], [{ k: 0n }, { k: order }, fit[2]], [fit[3]], [fit[4]], [fit[0]]];
    expectSignedWith(d, [...queues, [{ k: order }, fit[1]]]);
  });

  // With u = z / s and v = r / s, a verifier adds u G to v Q. So the key d = z / r makes those equal.
  test.each([
    ['u G equals v Q', 1n, true],
    ['u G is opposite to v Q', -1n, false],
    ['u is 0', 0n, true],
  ])('a signature in which %s', (_, sign, isValid) => {
    const [nonce] = good;
    const r = Fn.create(nonce.point.x);
    const z = sign ? fromBytes(DIGESTS[9]) : 0n;
    const d = sign ? Fn.div(Fn.create(sign * z), r) : order / 3n;
    const odd = [toBytes(z, 32), isValid ? signatureBy(d, z, nonce) : pairOf(r, 5n)];
    const plain = good.map((other, i) => [DIGESTS[i], signatureBy(d, fromBytes(DIGESTS[i]), other)]);
    const pairs = [odd, ...plain.slice(0, 2), odd, ...plain.slice(2), odd];
    const verifier = createVerifier({ type: 'ec', curve, d }, { ...options, lowS: false });
    const batches = countingBatches();
    const verdicts = pairs.map((pair) => pair !== odd || isValid);
    // A batch of public scalars needs its tables in wasm memory, and they move in only after some use.
    expectAtLengths([9, 9, 9], verifier.verifyManyDigests, pairs, verdicts);
    expect(batches()).toBeGreaterThan(0);
  });
});
