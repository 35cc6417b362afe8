/** A forger chooses its key and its signature, and so the points that verifying adds. None may change a verdict, even a neighbour's. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import { recoverPublicKeys, verifyMany, verifyManyDigests } from '../../src/entries/sign.js';
import { store } from '../../src/kernel/table-store.js';
import { fillHedge } from '../../src/support/random.js';
import { kernels } from '../support/kernels.js';
import { fromBytes, mod, seeded, toBytes } from '../support/reference.js';
import { bytesToHex } from '../support/vectors.js';
import {
  BIP340,
  digested,
  ECDSA,
  ED25519,
  freshPair,
  goodItem,
  goodItems,
  hexOfKey,
  pairOf,
  singleRecovered,
  singleVerdict,
  USES_FOR_TABLE,
  watching,
} from './strangers.js';
import {
  firstPointFrom,
  firstWithoutPoint,
  orderOf,
  PEERS,
  peerMultiple,
  primeOf,
  sizeOf,
  smallOrderPoints,
} from './support.js';

afterEach(() => vi.restoreAllMocks());

/** Runs a call while the store gives a table at once to the generator, or to a key, if `hasTable` says so, and else never. */
function withTables(hasTable, call) {
  const earned = store.verifying.earned.bind(store.verifying);
  const atOnce = (claims) => earned(claims, 1) ?? atOnce(claims);
  // A claim is named by its problem, its curve and its base. The generator's own name is empty.
  const kindOf = (claims) =>
    /^\S+ $/.test(claims(1).name.slice(claims(1).problem.key.length + 1)) ? 'generator' : 'key';
  const spy = vi
    .spyOn(store.verifying, 'earned')
    .mockImplementation((claims) => (hasTable(kindOf(claims)) ? atOnce(claims) : undefined));
  try {
    return call();
  } finally {
    spy.mockRestore();
  }
}
const onlyGenerator = (kind) => kind === 'generator';

/**
 * Tries each case among good ones: with no table, alone on a chain, and in both lanes of a ladder. The first `tabled` cases are tried
 * with their key's table too. A case is { name, item, expected }. `run` takes a list of items, and `good` has more than `cases`.
 */
function expectEveryWay(run, cases, good, tabled = cases.length) {
  function expectResults(list, hasTable, way) {
    const { results, combinations, ...ways } = withTables(hasTable, () =>
      watching(() => run(list.map(({ item }) => item))),
    );
    expect(list.map(({ name }, i) => [name, results[i]])).toEqual(list.map(({ name, expected }) => [name, expected]));
    expect(Object.keys(ways).filter((one) => ways[one] && one !== way)).toEqual([]);
  }
  expectResults([good[0], ...cases, good[1]], () => false, 'bare');
  for (const one of cases) expectResults([one], onlyGenerator, 'climbed');
  const interleaved = cases.flatMap((one, i) => [one, good[i]]);
  for (const list of [interleaved, [good.at(-1), ...interleaved]]) expectResults(list, onlyGenerator, 'climbed');
  if (!tabled) return;
  // The store hears of a key only after its first 15 uses.
  const earners = [good[0], ...cases.slice(0, tabled)];
  withTables(
    () => true,
    () => run(earners.flatMap(({ item }) => Array(16).fill(item))),
  );
  expectResults([...earners, good[0]], () => true, 'tabled');
}

const asGood = (items) => items.map((item) => ({ name: 'a good neighbour', item, expected: true }));

describe.each(Object.values(ECDSA))('$name', (scheme) => {
  const { curve, keyOf, encode } = scheme;
  const { Fn } = PEERS[curve].Point;
  const [n, p] = [orderOf(curve), primeOf(curve)];
  const digestBytes = Math.min(sizeOf(curve), 64);
  const [p1363, recoverable] = [{ dsaEncoding: 'ieee-p1363' }, { dsaEncoding: 'recoverable' }];

  /** Verifying finds R = u G + v Q, for u = z / s and v = r / s. Recovering finds the key Q = (s R - z G) / r. */
  function forgeries() {
    const random = seeded(`a forger on ${curve}`);
    const [z, someS, k] = [random.bits(8 * digestBytes - 2), random.below(n), random.below(n)];
    const over = (a, b) => Fn.div(mod(a, n), mod(b, n));
    const nonce = peerMultiple(curve, k).toAffine();
    const r = nonce.x;

    /** The key is the one that makes the equation hold for R, unless the case gives its own. */
    function forged(name, isValid, given) {
      const { R = nonce, s = someS, z: digest = z, r = R.x % n, byte = Number(2n * (R.x / n) + (R.y % 2n)) } = given;
      const solved = () =>
        R === nonce
          ? peerMultiple(curve, over(s * k - digest, r))
          : PEERS[curve].Point.fromAffine(R)
              .multiplyUnsafe(over(s, r))
              .add(peerMultiple(curve, over(-digest, r)));
      const key = given.d ? peerMultiple(curve, given.d) : solved();
      return { name, isValid, key: key.toBytes(true), digest: toBytes(digest, digestBytes), r, s, byte };
    }

    const [past, low] = [n + 1n, 1n].map((x) => firstPointFrom(curve, x).toAffine());
    return [
      forged('u G = v Q', true, { s: over(2n * z, k) }),
      forged('u G = -v Q, and r is from 2 u G', false, { s: over(2n * z, k), d: over(-z, r) }),
      forged('u G = -v Q, and r is from u G, so the recovered key is infinity', false, {
        s: over(z, k),
        d: over(-z, r),
      }),
      forged('s R = -z G', true, { s: over(-z, k) }),
      forged('u = 0', true, { z: 0n }),
      ...(curve === 'P-521' ? [] : [forged('u = 0, as the digest is the order', true, { z: n })]),
      forged('u = 0 and v = 1', true, { z: 0n, s: r }),
      ...[1n, -1n, 2n, 1n << 65n].map((v) => forged(`v = ${v}`, true, { s: over(r, v) })),
      forged('s = 3 r', true, { s: mod(3n * r, n) }),
      ...[1n, -1n].map((d) => forged(`Q = ${d} G`, true, { s: over(z + r * d, k) })),
      forged('Q = -G, with a signature under G', false, { s: over(z + r, k), d: -1n }),
      forged('R = G', true, { R: peerMultiple(curve, 1n).toAffine() }),
      ...[past.y, p - past.y].map((y) => forged(`x = r + n, and y = ${y % 2n} mod 2`, true, { R: { x: past.x, y } })),
      forged('x = r + n - 1', false, { R: past, r: past.x - n + 1n }),
      forged('r = x, which is past the order', false, { R: past, r: past.x }),
      forged('x = r + n - p', false, { R: low, r: low.x + p - n, byte: 2 + Number(low.y % 2n) }),
      {
        ...forged('x = r + n, with the byte for x = r', true, { R: past, byte: Number(past.y % 2n) }),
        isByteWrong: true,
      },
      {
        ...forged('x = r, with the byte for x = r + n', true, { R: low, byte: 2 + Number(low.y % 2n) }),
        isByteWrong: true,
      },
    ];
  }

  test('each forgery has one outcome, in a batch, in a single call and in @noble/curves', () => {
    const all = forgeries();
    const good = (options) => digested(scheme, goodItems(scheme, all.length + 2, options));
    const itemOf = ({ key, digest, r, s, byte }, options) => [keyOf(key), digest, encode(r, s, byte, options)];

    const verifying = [p1363, recoverable].map((options) => {
      const cases = all.map((one) => {
        const [item, expected] = [itemOf(one, options), one.isValid && !(one.isByteWrong && options === recoverable)];
        expect(singleVerdict(item, options, 'verifyDigest'), one.name).toBe(expected);
        if (options === p1363)
          expect(scheme.peerVerifyDigest(one.key, ...item.slice(1), options), one.name).toBe(expected);
        return { name: one.name, item, expected };
      });
      return { options, cases, good: asGood(good(options)) };
    });
    const recovering = {
      cases: all.map((one, i) => {
        const item = itemOf(one, recoverable).slice(1);
        const expected = verifying[1].cases[i].expected ? bytesToHex(one.key) : scheme.peerRecovered(...item);
        expect(singleRecovered(item, { curve }), one.name).toBe(expected);
        return { name: one.name, item, expected };
      }),
      good: verifying[1].good.map(({ name, item: [key, ...item] }) => ({
        name,
        item,
        expected: bytesToHex(key.publicKey),
      })),
    };
    expect(recovering.cases.find(({ name }) => name.endsWith('infinity')).expected).toBe(null);

    // A table on a large curve is slow to build, so there only the equal and opposite points get one.
    const tabled = sizeOf(curve) > 32 ? 3 : all.length;
    for (const kernel of kernels) {
      for (const job of verifying)
        expectEveryWay((items) => verifyManyDigests(items, { ...job.options, kernel }), job.cases, job.good, tabled);
      const recover = (pairs) => recoverPublicKeys(pairs, { curve, kernel }).map(hexOfKey);
      expectEveryWay(recover, recovering.cases, recovering.good, 0);
    }
  });
});

/** `listed` has a [name, verdict, item] for each case, and then `false` if @noble/curves has a rule of its own for it. */
function expectSchnorrCases(scheme, listed) {
  const cases = listed.map(([name, expected, item, asksPeer = true]) => {
    expect(singleVerdict(item, scheme.options), name).toBe(expected);
    if (asksPeer) expect(scheme.peerVerify(item[0].publicKey, item[1], item[2]), name).toBe(expected);
    return { name, item, expected };
  });
  const good = asGood(goodItems(scheme, cases.length + 2));
  for (const kernel of kernels)
    expectEveryWay((items) => verifyMany(items, { ...scheme.options, kernel }), cases, good);
}

test('Ed25519 gives each forgery one verdict', () => {
  const { curve, keyOf, signAs } = ED25519;
  const [key, nonce] = [freshPair(curve), freshPair(curve)];
  const [publicKey, message] = [key.point.toBytes(), Uint8Array.of(1)];
  const signed = (commitment, k, d = key.d) => [
    keyOf(publicKey),
    message,
    signAs(commitment, k, { d, publicKey }, message),
  ];
  const R = nonce.point.toBytes();
  const [identity, ...torsion] = smallOrderPoints();
  const withS = (s) => signed(R, 0n).with(2, Uint8Array.of(...R, ...toBytes(s, 32).reverse()));
  const rightS = fromBytes(signed(R, nonce.d)[2].slice(32).reverse());
  expectSchnorrCases(ED25519, [
    ...[1n, -1n].map((d) => [`A = ${d} B`, true, goodItem(ED25519, {}, pairOf(curve, d))]),
    ...[1n, key.d, -key.d].map((k) => [`R = ${k} B`, true, goodItem(ED25519, {}, key, pairOf(curve, k))]),
    ['S B = h A', false, signed(R, 0n)],
    ['S B = -h A', false, signed(R, 0n, -key.d)],
    ['S B - h A = -R', false, signed(R, -nonce.d)],
    ['the right S', true, withS(rightS)],
    ...[0n, orderOf(curve), rightS + orderOf(curve)].map((s) => [`S = ${s}`, false, withS(s)]),
    // The peer multiplies by the cofactor, and so takes these.
    ['R is the identity', false, signed(identity.toBytes(), 0n), false],
    ...[0, 3].map((i) => [
      'R has a part of small order',
      false,
      signed(nonce.point.add(torsion[i]).toBytes(), nonce.d),
      false,
    ]),
  ]);
});

describe('BIP-340', () => {
  const { curve, keyOf, bytesOf, even, signAs, options } = BIP340;
  const [n, p] = [orderOf(curve), primeOf(curve)];
  const sOf = (item) => fromBytes(item[2].subarray(32));
  const withS = (item, s) => item.with(2, Uint8Array.of(...item[2].subarray(0, 32), ...toBytes(s, 32)));
  const shifted = (item, error) => withS(item, mod(sOf(item) + error, n));

  /** Gives a [name, verdict, item] for each case, under keys that are new but for G. */
  function forgeries() {
    const [key, other, nonce] = [0, 1, 2].map(() => even(freshPair(curve)));
    const message = Uint8Array.of(1);
    const signed = (r, k, by = key) => [keyOf(bytesOf(by.point)), message, signAs(toBytes(r, 32), k, by, message)];
    const generator = pairOf(curve, 1n);
    const nonces = { P: key, G: generator, "another item's R": nonce, "another item's P": other };
    return [
      ['an ordinary signature', true, signed(nonce.point.x, nonce.d, other)],
      ...Object.entries(nonces).flatMap(([name, { d, point }]) => [
        [`R = ${name}`, true, signed(point.x, d)],
        [`R = -(${name}), whose y is odd`, false, signed(point.x, -d)],
      ]),
      ['P = G', true, signed(nonce.point.x, nonce.d, generator)],
      ['R = P = G', true, signed(generator.point.x, 1n, generator)],
      ...[0n, nonce.point.x].map((r) => [`s G = e P, and r = ${r}`, false, signed(r, 0n)]),
      ['s G = -e P', false, withS(signed(nonce.point.x, 0n), n - sOf(signed(nonce.point.x, 0n)))],
      ...[0n, n, n + 1n, 2n ** 256n - 1n].map((s) => [`s = ${s}`, false, withS(signed(nonce.point.x, nonce.d), s)]),
      ...[firstWithoutPoint(curve, 1n), p, p + 1n].map((r) => [`r = ${r}, which is no x`, false, signed(r, nonce.d)]),
    ];
  }

  describe.each(kernels)('the combination on %s', (kernel) => {
    const withEarnedTables = (items) => watching(() => verifyMany(items, { ...options, kernel }));
    const run = (items) => withTables(onlyGenerator, () => withEarnedTables(items));

    /** Expects the items to be found valid by one combination alone, and gives its factor for each. */
    function expectCombined(items) {
      const { combinations, ...seen } = run(items);
      expect(seen).toEqual({ results: items.map(() => true), bare: 0, climbed: 0, tabled: 0 });
      expect(combinations).toHaveLength(1);
      const [[ofGenerator, ...rest]] = combinations;
      const factors = rest.slice(-items.length);
      expect(factors.reduce((sum, factor, i) => sum + factor * sOf(items[i]), 0n) % n).toBe(ofGenerator);
      return factors;
    }

    /** Expects just the items at these places to be false, after a combination has been tried. */
    function expectCaught(items, ...places) {
      const { results, combinations } = run(items);
      expect([results, combinations.length]).toEqual([items.map((_, i) => !places.includes(i)), 1]);
    }

    /** Uses up the random bytes that the library has pooled. */
    function drainPool() {
      for (let i = 0; i < 32; i++) fillHedge(new Uint8Array(256));
    }

    function stickRandomSource(byte) {
      vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes.fill(byte));
      drainPool();
    }

    test('judges 32 good items or more, with a fresh factor of 128 bits for each', () => {
      const items = goodItems(BIP340, 256);
      expect(run(items.slice(0, 31)).combinations).toEqual([]);
      // An earlier test may have left bytes from a stuck source in the pool.
      drainPool();
      const factors = [32, 32, 33, 256].flatMap((count) => expectCombined(items.slice(0, count)));
      expect(new Set(factors).size).toBe(factors.length);
      expect([factors.reduce((a, b) => a | b), factors.reduce((a, b) => a & b)]).toEqual([2n ** 128n - 1n, 0n]);
    });

    test.each([false, true])('catches two errors that cancel in a plain sum, with a stuck source: %s', (isStuck) => {
      if (isStuck) stickRandomSource(0);
      const items = goodItems(BIP340, 36);
      // One hash gives four factors, so the places are also four apart.
      for (const [i, j] of [
        [0, 1],
        [2, 6],
        [0, 35],
      ]) {
        expectCaught(items.with(i, shifted(items[i], 5n)).with(j, shifted(items[j], -5n)), i, j);
      }
      expectCaught([...items, shifted(items[0], 1n), shifted(items[0], -1n)], 36, 37);
    });

    test('with a stuck source, catches errors that cancel under the factors of an earlier batch', () => {
      stickRandomSource(7);
      const items = goodItems(BIP340, 34);
      const a = expectCombined(items);
      expect(expectCombined(items)).toEqual(a);
      for (const [i, j] of [
        [0, 1],
        [32, 33],
      ]) {
        expectCaught(items.with(i, shifted(items[i], a[j])).with(j, shifted(items[j], -a[i])), i, j);
      }
    });

    test('with a stuck source, every factor changes with any key, message, r or s', () => {
      stickRandomSource(7);
      const items = goodItems(BIP340, 33);
      const factorsOf = (list) => run(list).combinations[0].slice(-list.length);
      const factors = factorsOf(items);
      const [key, message, signature] = goodItem(BIP340);
      for (const i of [0, 32]) {
        const otherR = withS(items[i].with(2, signature), sOf(items[i]));
        for (const changed of [items[i].with(0, key), items[i].with(1, message), otherR, shifted(items[i], 1n)])
          factors.push(...factorsOf(items.with(i, changed)));
      }
      expect(new Set(factors).size).toBe(9 * items.length);
    });

    test('holds when its points are equal, and when a signature comes many times', () => {
      const valid = forgeries().flatMap(([, isValid, item]) => (isValid ? [item] : []));
      expectCombined([...valid, ...goodItems(BIP340, 32)]);
      const nonce = freshPair(curve);
      expectCombined(Array.from({ length: 33 }, () => goodItem(BIP340, {}, undefined, nonce)));
      expectCombined(Array(256).fill(goodItem(BIP340)));
      expectCaught(Array(32).fill(shifted(goodItem(BIP340), 1n)), ...Array(32).keys());
    });

    test('lets no forgery through as the only bad item', () => {
      const good = goodItems(BIP340, 32);
      for (const [i, [name, isValid, item]] of forgeries().entries()) {
        expect(run(good.toSpliced(i, 0, item)).results, name).toEqual(good.map(() => true).toSpliced(i, 0, isValid));
      }
    });

    test("leaves out the items whose key has a table, and each kind keeps its verdicts when the other's are bad", () => {
      const tabled = goodItem(BIP340);
      withEarnedTables(Array(USES_FOR_TABLE).fill(tabled));
      const items = goodItems(BIP340, 32).toSpliced(3, 0, tabled, shifted(tabled, 1n));
      expect(withEarnedTables(items)).toMatchObject({ results: items.map((_, i) => i !== 4), climbed: 0, tabled: 2 });
      const { results } = withEarnedTables(items.with(9, shifted(items[9], -1n)));
      expect(results).toEqual(items.map((_, i) => i !== 4 && i !== 9));
    });
  });

  test('gives each forgery one verdict', () => expectSchnorrCases(BIP340, forgeries()));
});
