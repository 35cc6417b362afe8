/** verifyMany, verifyManyDigests and recoverPublicKeys on every curve, against single calls and @noble/curves. */
import { describe, expect, test } from 'vitest';
import { CURVE_PARAMETERS } from '../../src/entries/all-curves.js';
import * as all from '../../src/entries/sign.js';
import { kernels } from '../support/kernels.js';
import { fromBytes, seeded, toBytes } from '../support/reference.js';
import {
  BIP340,
  digested,
  ECDSA,
  ED25519,
  expectAmongGood,
  freshPair,
  goodItem,
  goodItems,
  hexOfKey,
  SCHEMES,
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
  primeOf,
  sizeOf,
  smallOrderPoints,
  X_WHERE_Y_IS_1,
} from './support.js';

const { createVerifier, exportKey, importKey, verifyMany, verifyManyDigests } = all;
const ENTRIES = Object.fromEntries(
  await Promise.all(
    Object.values(CURVE_PARAMETERS).map(async ({ name, module }) => [
      name,
      await import(`../../src/entries/${module}.ts`),
    ]),
  ),
);
const p1363 = { dsaEncoding: 'ieee-p1363' };

/** A point in a whole encoding. Its first byte is 4, or in the hybrid form 6 for an even y and 7 for an odd one. */
const whole = (curve, first, x, y) => Uint8Array.of(first, ...toBytes(x, sizeOf(curve)), ...toBytes(y, sizeOf(curve)));

/** The forms in which a key pair may come. Some of them may not verify, or only with some options. */
function formsOf({ curve, keyOf, bytesOf }) {
  const raw = ({ point }) => keyOf(bytesOf(point));
  const jwkWith =
    (members) =>
    ({ point }) => ({ ...exportKey(keyOf(point.toBytes()), 'jwk'), ...members });
  const common = [
    raw,
    (pair) => importKey(raw(pair)),
    (pair) => keyOf(new DataView(raw(pair).publicKey.buffer)),
    jwkWith({}),
    jwkWith({ alg: CURVE_PARAMETERS[curve].jose.algorithms[0] }),
    jwkWith({ use: 'sig', key_ops: ['verify'] }),
    jwkWith({ use: 'enc' }),
    jwkWith({ key_ops: ['deriveBits'] }),
    jwkWith({ alg: 'RS256' }),
    jwkWith({ x: 'AAAA' }),
    (pair) => importKey(jwkWith({ alg: CURVE_PARAMETERS[curve].jose.algorithms.at(-1) })(pair)),
  ];
  if (curve === 'Ed25519') return common;
  return [
    ...common,
    ({ point }) => keyOf(point.toBytes(true)),
    ({ point }) => keyOf(point.toBytes(false)),
    ({ point }) => keyOf(point.negate().toBytes(false)),
    ({ point: { x, y } }) => keyOf(whole(curve, 6 + Number(y % 2n), x, y)),
    ({ point }) => keyOf(toBytes(point.x, sizeOf(curve))),
    ({ point: { x, y } }) => ({ type: 'ec', curve, x, y }),
    ({ d }) => ({ type: 'ec', curve, d }),
    ({ d, point }) => ({ type: 'ec', curve, d: d + 1n, publicKey: point.toBytes() }),
  ];
}

const flipped = (bytes, at) => bytes.with(at % bytes.length, bytes[at % bytes.length] ^ (1 << (at % 7)));

/** Ways to spoil [message, signature]. They also take a random byte, and another item's signature. */
const SPOILS = [
  (message, signature, at) => [flipped(message, at), signature],
  (message, signature, at) => [message, flipped(signature, at)],
  (message, signature) => [message, flipped(signature, signature.length - 1)],
  (message, _signature, _at, other) => [message, other],
  (message, signature, at) => [message, signature.subarray(0, at % signature.length)],
  (message, signature, at) => [message, Uint8Array.of(...signature, ...new Uint8Array(1 + 2 * at))],
  (message, signature, at) => [message, signature.map(() => (at % 2 ? 0xff : 0))],
];

/**
 * Gives items of which a seeded third are spoilt, and a quarter repeat the key before them. Each key takes the next of its forms.
 * `plain` has the same items under raw keys.
 */
function randomItems(scheme, count, signing, seed) {
  const dice = seeded(seed).bytes(4 * count);
  const forms = formsOf(scheme);
  const [items, plain] = [[], []];
  for (let i = 0, pair; i < count; i++) {
    const [repeats, spoils, how, at] = dice.subarray(4 * i);
    if (!pair || repeats % 4) pair = freshPair(scheme.curve);
    const [key, ...signed] = goodItem(scheme, signing, pair);
    const rest = spoils % 3 || !i ? signed : SPOILS[how % SPOILS.length](...signed, at, plain[0][2]);
    plain.push([key, ...rest]);
    items.push([forms[i % forms.length](pair), ...rest]);
  }
  return { items, plain };
}

/** Each is the options of a verifier, and those of the signer if they differ. */
function settingsOf({ curve, options }) {
  const alg = CURVE_PARAMETERS[curve].jose.algorithms[0];
  if (options.scheme) return [[options], [options]];
  if (curve === 'Ed25519') return [[{}], [{ alg }]];
  return [
    [{}],
    [{ alg }, p1363],
    [{ dsaEncoding: 'recoverable', hash: 'sha224' }],
    // About half of these signatures have a high s.
    [{ ...p1363, lowS: true }, p1363],
  ];
}

describe.each(SCHEMES)('$name', (scheme) => {
  const { curve, options } = scheme;
  const entry = ENTRIES[curve];

  test.each(settingsOf(scheme).map(([asked, signing = asked], round) => [asked, signing, round]))(
    "with %j, every verdict is the single call's",
    (asked, signing, round) => {
      const { items, plain } = randomItems(scheme, 40, signing, `${scheme.name} ${round}`);
      const expected = items.map((item) => singleVerdict(item, asked));
      expect(new Set(expected).size).toBe(2);
      // The peer is slow, so it judges only the first few.
      const judged = plain.slice(0, 12);
      const peers = judged.map(([{ publicKey }, ...rest]) =>
        scheme.peerVerify(publicKey, ...rest, { ...signing, ...asked }),
      );

      for (const kernel of kernels) {
        const verdicts = verifyMany([...judged, ...items], { ...asked, kernel });
        expect(verdicts).toEqual([...peers, ...expected]);
      }
      // An entry point with one curve needs no type in a raw key.
      const typeless = judged.map(([{ publicKey }, ...rest]) => [{ publicKey }, ...rest]);
      expect(entry.verifyMany([...typeless, ...items], asked)).toEqual([...peers, ...expected]);
      if (!scheme.digestOf) return;
      // One digest is as long as another hash's.
      const digests = [...digested(scheme, items, signing), plain[0].with(1, new Uint8Array(20))];
      expect(verifyManyDigests(digests, asked)).toEqual([...expected, false]);
      expect(entry.verifyManyDigests(digests.slice(0, 5), asked)).toEqual(expected.slice(0, 5));
    },
  );

  // Ladders start at 6 items, or at 2 on Ed25519, and take 128 at a time. A combination starts at 32, and a list is cut at 256.
  test('a spoilt item is found at either end of a list of any length', () => {
    const lengths = [1, 2, 5, 6, 7, 31, 32, 33, ...(sizeOf(curve) === 32 ? [129, 257] : [])];
    const good = goodItems(scheme, lengths.at(-1));
    expect(verifyMany([], options)).toEqual([]);
    for (const [i, length] of lengths.entries()) {
      for (const at of [0, length - 1]) {
        const items = good.slice(0, length).with(at, good[at].with(1, Uint8Array.of(1)));
        const kernel = kernels[i % kernels.length];
        expect(verifyMany(items, { ...options, kernel })).toEqual(items.map((_, place) => place !== at));
      }
    }
  });

  describe.each(kernels)('on %s', (kernel) => {
    const asked = { ...options, kernel };
    const [earner, verifiers] = [freshPair(curve), freshPair(curve)];

    test('a key that repeats earns a table beside keys that do not, and shares it with createVerifier', () => {
      const [mine, theirs] = [earner, verifiers].map((pair) => goodItem(scheme, {}, pair));
      const once = goodItems(scheme, 8);
      const crossed = [mine.with(0, theirs[0]), theirs.with(0, mine[0]), once[0].with(0, mine[0])];
      createVerifier(theirs[0], asked).verifyMany(Array(USES_FOR_TABLE).fill(theirs.slice(1)));

      const items = [...once.flatMap((item) => [item, ...Array(USES_FOR_TABLE / 8).fill(mine)]), theirs, ...crossed];
      expect(watching(() => verifyMany(items, asked))).toMatchObject({
        results: items.map((item) => !crossed.includes(item)),
        climbed: once.length,
        tabled: items.length - once.length,
      });
      const single = watching(() => createVerifier(mine[0], asked).verify(mine[1], mine[2]));
      expect(single).toMatchObject({ results: true, tabled: 1 });
    });

    test("a key's table serves each of its forms, but neither its negative nor a bad key with its x and parity", () => {
      const pair = freshPair(curve);
      const item = goodItem(scheme, {}, pair);
      verifyMany(Array(USES_FOR_TABLE).fill(item), asked);
      const { x, y } = pair.point;
      const sound = [pair.point.toBytes(false), pair.point.toBytes(true)];
      const bad = curve === 'Ed25519' ? [] : [whole(curve, 4, x, y ^ 2n), whole(curve, 7 - Number(y % 2n), x, y)];
      const under = (keys) =>
        watching(() =>
          verifyMany(
            keys.map((key) => item.with(0, scheme.keyOf(key))),
            asked,
          ),
        );
      expect(under([...bad, ...sound, ...bad])).toMatchObject({
        results: [...bad, ...sound, ...bad].map((key) => sound.includes(key)),
        tabled: 2,
      });
      // Under BIP-340 only x counts.
      expect(under([pair.point.negate().toBytes()]).results).toEqual([scheme === BIP340]);
    });
  });
});

test('ECDSA and BIP-340 do not mistake the tables of a point and of its negative for each other', () => {
  const pair = freshPair('secp256k1');
  const pairs = [pair, { d: orderOf('secp256k1') - pair.d, point: pair.point.negate() }];
  for (const scheme of [BIP340, ECDSA.secp256k1, BIP340]) {
    const items = pairs.flatMap((key) => Array(USES_FOR_TABLE).fill(goodItem(scheme, {}, key)));
    const seen = watching(() => verifyMany(items, scheme.options));
    expect(seen).toMatchObject({ results: items.map(() => true), tabled: items.length });
  }
});

/** Expects these verdicts from single calls, from a batch, and from a batch of one. */
function expectVerdicts(scheme, cases, options) {
  const [verify, method] = scheme.digestOf ? [verifyManyDigests, 'verifyDigest'] : [verifyMany, 'verify'];
  const expected = cases.map(([, verdict]) => verdict);
  expect(cases.map(([item]) => singleVerdict(item, options, method))).toEqual(expected);
  expect(cases.flatMap(([item]) => verify([item], options))).toEqual(expected);
  expectAmongGood(verify, cases, options, (count) => {
    const items = goodItems(scheme, count, options);
    return scheme.digestOf ? digested(scheme, items) : items;
  });
}

describe('a malformed key makes its own item false, though its signature would fit the equation', () => {
  /** The encodings that differ from a sound point's only in their form. */
  function misshapen(curve, { x, y }) {
    const [compressed, long] = [Uint8Array.of(2 + Number(y % 2n), ...toBytes(x, sizeOf(curve))), whole(curve, 4, x, y)];
    return [
      ...[0, 1, 4, 5, 6, 7, 0x82].map((first) => compressed.with(0, first)),
      ...[0, 2, 3, 5, 7 - Number(y % 2n), 8].map((first) => long.with(0, first)),
      ...[compressed, long].flatMap((bytes) => [bytes.subarray(0, -1), Uint8Array.of(...bytes, 0)]),
      long.subarray(1),
      ...[y ^ 1n, y ^ 2n, 0n, primeOf(curve)].map((other) => whole(curve, 4, x, other)),
      ...[0, 1, 300].map((length) => new Uint8Array(length)),
    ];
  }

  test.each(Object.values(ECDSA))('$name', (scheme) => {
    const { curve, keyOf, encode, digestOf } = scheme;
    const [p, size] = [primeOf(curve), sizeOf(curve)];
    // With a digest of 0 and r = s, the sum u G + v Q is Q itself. So this signature fits any key with that x, on the curve or not.
    const zero = digestOf(new Uint8Array()).fill(0);
    const under = (x, verdict) => (key) => [
      [key.length === undefined ? key : keyOf(key), zero, encode(x, x, 0, p1363)],
      verdict,
    ];
    const { x, y } = firstPointFrom(curve, 1n);
    const compressed = (at) => [2, 3].map((first) => Uint8Array.of(first, ...toBytes(at, size)));
    const missing = firstWithoutPoint(curve, 1n);
    const numbers = (members) => ({ type: 'ec', curve, x, y, ...members });
    const cases = [
      ...[...compressed(x), whole(curve, 4, x, y), whole(curve, 6 + Number(y % 2n), x, y), numbers()].map(
        under(x, true),
      ),
      ...[...misshapen(curve, { x, y }), ...compressed(x + p), whole(curve, 4, x + p, y)].map(under(x, false)),
      ...[{ x: x + p }, { y: y + p }, { y: y - p }, { y: y ^ 2n }, { y: undefined }].map(numbers).map(under(x, false)),
      ...[toBytes(x, size), ...compressed(p)].map(under(x, false)),
      ...compressed(missing).map(under(missing, false)),
    ];
    // A y plus the prime fits its bytes on P-521, and for the point of secp256k1 whose y is 1.
    const low = { 'P-521': { x, y }, secp256k1: { x: X_WHERE_Y_IS_1, y: 1n } }[curve];
    if (low) cases.push(...[0n, p].map((more) => under(low.x, !more)(whole(curve, 4, low.x, low.y + more))));
    expectVerdicts(scheme, cases, p1363);
  });

  test('BIP-340', () => {
    const { curve, keyOf } = BIP340;
    const pair = freshPair(curve);
    const item = goodItem(BIP340, {}, pair);
    const xs = [firstWithoutPoint(curve, 1n), 0n, primeOf(curve), primeOf(curve) + 1n].map((x) => toBytes(x, 32));
    const cases = [...misshapen(curve, pair.point), ...xs].map((key) => [item.with(0, keyOf(key)), false]);
    expectVerdicts(BIP340, [[item, true], ...cases], BIP340.options);
  });

  test('Ed25519', () => {
    const { curve, keyOf, challenge, signAs } = ED25519;
    const [{ d, point }, nonce] = [freshPair(curve), freshPair(curve)];
    const commitment = nonce.point.toBytes();
    /** A challenge that is a multiple of 8 cancels any part of small order in the key. */
    function under(publicKey, secret, verdict = false) {
      let message = Uint8Array.of(0);
      while (challenge(commitment, publicKey, message) % 8n) message = Uint8Array.of(message[0] + 1);
      return [[keyOf(publicKey), message, signAs(commitment, nonce.d, { d: secret, publicKey }, message)], verdict];
    }
    const torsion = smallOrderPoints();
    const [p, sign] = [primeOf(curve), 1n << 255n];
    // These are points of small order with a y at or past the prime, or with the sign bit set on an x of 0.
    const uncanonical = [p, p + sign, p + 1n, p + 1n + sign, 1n + sign, p - 1n + sign];
    expect(() => PEERS.Ed25519.Point.fromBytes(toBytes(2n, 32).reverse())).toThrow();
    const cases = [
      under(point.toBytes(), d, true),
      ...torsion.map((small) => under(small.toBytes(), 0n)),
      ...torsion.slice(1).map((small) => under(point.add(small).toBytes(), d)),
      ...[...uncanonical, 2n].map((y) => under(toBytes(y, 32).reverse(), 0n)),
      ...[point.toBytes().subarray(1), Uint8Array.of(...point.toBytes(), 0), new Uint8Array()].map((key) =>
        under(key, d),
      ),
    ];
    expectVerdicts(ED25519, cases, {});
  });
});

test.each(Object.values(ECDSA))("every key that is recovered from $name is the single call's", (scheme) => {
  const { curve } = scheme;
  const { plain } = randomItems(scheme, curve === 'secp256k1' ? 270 : 70, { dsaEncoding: 'recoverable' }, curve);
  const pairs = digested(scheme, plain).map(([, digest, signature], i) => [
    i % 11 === 10 ? digest.subarray(0, 20) : digest,
    i % 7 === 6 ? signature.map((byte, at) => (at === 2 * sizeOf(curve) ? [2, 3, 4, 27][i % 4] : byte)) : signature,
  ]);
  const expected = pairs.map((pair) => singleRecovered(pair, { curve }));
  expect(expected.slice(0, 14)).toEqual(pairs.slice(0, 14).map((pair) => scheme.peerRecovered(...pair)));
  const signers = expected.filter((key, i) => key && BigInt(`0x${key}`) === fromBytes(plain[i][0].publicKey));
  expect([signers.length > pairs.length / 3, expected.includes(null)]).toEqual([true, true]);

  for (const kernel of kernels) expect(all.recoverPublicKeys(pairs, { curve, kernel }).map(hexOfKey)).toEqual(expected);
  for (const length of [0, 1, 5, 9])
    expect(ENTRIES[curve].recoverPublicKeys(pairs.slice(0, length)).map(hexOfKey)).toEqual(expected.slice(0, length));
});
