/**
 * Powers, sums and signatures read their operands in ways that a caller's code and a changing buffer cannot upset. A public call that
 * a getter made inside a scope would take that scope's memory, so no getter may run there.
 */
import { afterEach, describe, expect, test, vi } from 'vitest';
import { fixedPoint, multiMultiply, multiMultiplyBytes } from '../../src/entries/curves.js';
import {
  fixedBase,
  modInverse,
  modPow,
  modPowBytes,
  modulo,
  multiPow,
  multiPowBytes,
} from '../../src/entries/index.js';
import { decrypt, encrypt, rsaPrivate, rsaPublic } from '../../src/entries/rsa.js';
import {
  createSigner,
  createVerifier,
  exportKey,
  importKey,
  recoverPublicKeys,
  verifyMany,
  verifyManyDigests,
} from '../../src/entries/sign.js';
import { Machine } from '../../src/kernel/machine.js';
import { Ring } from '../../src/kernel/ring.js';
import { CURVE_NAMES, expectedMultiple, peerMultiple, primeOf, sizeOf, smallOrderPoints } from '../curves/support.js';
import { dsa, ed25519, p256, rsa, secp256k1, spki } from '../keys/samples.js';
import { expectError } from '../support/errors.js';
import { fromBytes, referenceInverse, referencePow, toBytes } from '../support/reference.js';
import { signedByStrangers } from './strangers.js';

const PRIME = 2n ** 127n - 1n;
const EVEN = PRIME << 64n;
const many = (count, term) => Array.from({ length: count }, (_, i) => term(i));

afterEach(() => vi.restoreAllMocks());

/** Calls `listener` before each call of a method, with the number of calls of it that are still running. */
function before(prototype, name, listener) {
  const original = prototype[name];
  const state = { depth: 0 };
  vi.spyOn(prototype, name).mockImplementation(function (...given) {
    listener(state.depth, this);
    state.depth++;
    try {
      return original.apply(this, given);
    } finally {
      state.depth--;
    }
  });
  return state;
}

describe("none of the caller's code runs in a scope", () => {
  let onRead = () => {};
  const traps = {};
  for (const trap of ['get', 'has', 'getPrototypeOf', 'ownKeys', 'getOwnPropertyDescriptor']) {
    traps[trap] = (...given) => {
      const result = Reflect[trap](...given);
      // This comes second, so that a change falls between a reading and its use, as one by another thread may.
      onRead();
      return result;
    };
  }
  const watched = (object) => new Proxy(object, traps);
  /** Bytes cannot be behind a Proxy, but their prototype can, and it sees `length`, `buffer` and every method. */
  const withTraps = (bytes) => Object.setPrototypeOf(bytes, watched(Object.create(Object.getPrototypeOf(bytes))));
  const FORMS = {
    Uint8Array: (bytes) => withTraps(bytes),
    ArrayBuffer: (bytes) => withTraps(bytes.slice().buffer),
    DataView: (bytes) => withTraps(new DataView(Uint8Array.of(9, ...bytes, 9).buffer, 1, bytes.length)),
  };
  const termsOf = (count, term) => watched(many(count, (i) => watched(term(i))));

  function expectReadsOutside(call, expected) {
    const scopes = before(Machine.prototype, 'scope', () => {});
    const depths = new Set();
    onRead = () => depths.add(scopes.depth);
    const result = call();
    vi.restoreAllMocks();
    expect(typeof expected === 'bigint' && typeof result !== 'bigint' ? fromBytes(result) : result).toEqual(expected);
    expect([...depths]).toEqual([0]);
  }

  test.each([
    ['RSA', rsa.numbers, {}],
    ['DSA', dsa.numbers, {}],
    ['ECDSA', p256.numbers, {}],
    ['Ed25519', ed25519.numbers, {}],
    ['BIP-340', { type: 'ec', curve: 'secp256k1', d: 7n }, { scheme: 'bip340' }],
  ])('signing and verifying by %s', (_, key, options) => {
    const [signer, verifier] = [createSigner(key, options), createVerifier(key, options)];
    for (const length of [8, 5000, 2 ** 20 + 1]) {
      const message = withTraps(new Uint8Array(length));
      expectReadsOutside(() => verifier.verify(message, withTraps(signer.sign(message))), true);
    }
  });

  test.each([
    ['RSA', rsa, {}],
    ['DSA', dsa, {}],
    ['ECDSA', p256, {}],
    ['Ed25519', ed25519, {}],
    ['BIP-340', secp256k1, { scheme: 'bip340' }],
  ])("verifying under strangers' keys by %s", (name, sample, options) => {
    const signer = createSigner(sample.numbers, options);
    const { type, curve } = sample.numbers;
    const keys = [
      watched(sample.publicNumbers),
      watched(sample.numbers),
      withTraps(Uint8Array.from(spki(sample, 'der'))),
    ];
    if (signer.publicKey.curve) {
      const raw = () => watched({ type, curve, publicKey: withTraps(exportKey(signer.publicKey, 'raw')) });
      keys.push(raw(), raw(), watched(sample.publicKey.export({ format: 'jwk' })));
    }
    function expectAllTrue(verify, data, signature) {
      const items = termsOf(keys.length, (i) => [keys[i], withTraps(data.slice()), withTraps(signature.slice())]);
      expectReadsOutside(() => verify(items, watched(options)), Array(keys.length).fill(true));
    }
    for (const message of [new Uint8Array(8), new Uint8Array(20_000)])
      expectAllTrue(verifyMany, message, signer.sign(message));
    const digest = new Uint8Array(32).fill(7);
    if (name.endsWith('SA')) expectAllTrue(verifyManyDigests, digest, signer.signDigest(digest));
  });

  test('recovering keys', () => {
    const digest = new Uint8Array(32).fill(7);
    const signature = createSigner(p256.numbers, { dsaEncoding: 'recoverable' }).signDigest(digest);
    const pairs = termsOf(2, () => [withTraps(digest.slice()), withTraps(signature.slice())]);
    const recover = () => recoverPublicKeys(pairs, watched({ curve: 'P-256' })).map((key) => exportKey(key, 'numbers'));
    expectReadsOutside(recover, [p256.publicNumbers, p256.publicNumbers]);
  });

  describe.each([
    ['ECDSA', 'P-256', {}],
    ['Ed25519', 'Ed25519', {}],
    ['BIP-340', 'secp256k1', { scheme: 'bip340' }],
  ])("so a list of strangers' %s signatures is judged rightly", (_, curve, options) => {
    const [first, own, last, other] = signedByStrangers('reading', 4, curve, options);
    afterEach(() => {
      onRead = () => {};
    });

    test('if each reading verifies another list', () => {
      const inner = [];
      onRead = () => inner.push(...verifyMany([other], options));
      const items = [first, [other[0], own[1], own[2]], last];
      const list = termsOf(3, (i) => [watched(items[i][0]), ...items[i].slice(1).map((x) => withTraps(x.slice()))]);
      expect(verifyMany(list, options)).toEqual([true, false, true]);
      expect(new Set(inner)).toEqual(new Set([true]));
    });

    test('if its iterator does, and refills one key', () => {
      const key = { ...own[0], publicKey: own[0].publicKey.slice() };
      function* items() {
        for (const [{ publicKey }, message, signature] of [first, [other[0], own[1], own[2]], own, last]) {
          key.publicKey.set(publicKey);
          yield [key, message, signature];
          expect(verifyMany([other], options)).toEqual([true]);
        }
      }
      expect(verifyMany(items(), options)).toEqual([true, false, true, true]);
    });

    // The middle item's key is never the signer's, though the first two begin with its bytes, or with all but one of them.
    const { publicKey: right } = own[0];
    const { length } = right;
    test.each([
      ['grows', right.subarray(0, -1), ({ buffer }) => buffer.resize(length + 40) ?? new Uint8Array(buffer).set(right)],
      ['shrinks', Uint8Array.of(...right, 1), ({ buffer }) => buffer.resize(length - 1)],
      ['leaves its object', other[0].publicKey, ({ key }) => Object.assign(key, { publicKey: first[0].publicKey })],
      ['changes its type', other[0].publicKey, ({ key }) => Object.assign(key, { type: 'rsa' })],
      ['leaves its item', other[0].publicKey, ({ item }) => item.splice(0, 1, last[0])],
    ])('if a key %s at any reading', (_, bytes, change) => {
      let readings = 1;
      for (let moment = 0; moment < readings; moment++) {
        const buffer = new ArrayBuffer(bytes.length, { maxByteLength: 128 });
        new Uint8Array(buffer).set(bytes);
        const key = { ...own[0], publicKey: withTraps(new Uint8Array(buffer)) };
        const item = [watched(key), own[1], own[2]];
        readings = 0;
        onRead = () => readings++ === moment && change({ buffer, key, item });
        expect(verifyMany([first, watched(item), last], options), `reading ${moment}`).toEqual([true, false, true]);
      }
      expect(readings).toBeGreaterThan(10);
    });
  });

  test('the operations of RSA', () => {
    const key = importKey(rsa.numbers);
    const x = () => withTraps(Uint8Array.of(65));
    expectReadsOutside(() => rsaPrivate(key, withTraps(rsaPublic(key, x()))), 65n);
    expectReadsOutside(() => decrypt(key, withTraps(encrypt(key, x()))), 65n);
  });

  describe.each(Object.keys(FORMS).flatMap((form) => [false, true].map((variableTime) => ({ form, variableTime }))))(
    'with $form, variableTime $variableTime',
    ({ form, variableTime }) => {
      const given = (x, length = 24) => FORMS[form](toBytes(x, length));
      const options = { variableTime };

      test('modPow, modInverse and fixedBase', () => {
        const table = fixedBase({ base: 3n, modulus: EVEN, exponentBits: 16, ...options });
        const expected = referencePow(3n, 999n, EVEN);
        for (const power of [modPow, modPowBytes]) {
          expectReadsOutside(() => power(given(3n), given(999n), given(EVEN), options), expected);
        }
        expectReadsOutside(() => modInverse(given(3n), given(EVEN)), referenceInverse(3n, EVEN));
        for (const power of [table.pow, table.powBytes]) expectReadsOutside(() => power(given(999n, 2)), expected);
      });

      test.runIf(!variableTime)('the methods of modulo', () => {
        const residues = modulo(EVEN);
        const [a, b] = [given(21n), given(7n)];
        expectReadsOutside(() => modulo(given(EVEN)).reduce(5n), 5n);
        for (const [name, operands, expected] of [
          ['reduce', [a], 21n],
          ['toBigInt', [a], 21n],
          ['invert', [a], referenceInverse(21n, EVEN)],
          ['add', [a, b], 28n],
          ['subtract', [a, b], 14n],
          ['multiply', [a, b], 147n],
          ['divideExact', [a, b], 3n],
          ['equal', [a, b], false],
          ['pow', [a, b, watched({ exponentBits: 8 })], 21n ** 7n],
          ['product', [watched([a, 2, b, -1n, -1])], 294n],
        ]) {
          expectReadsOutside(() => residues[name](...operands), expected);
        }
      });

      test("the making of a table, and modPow's options", () => {
        const method = watched({ name: 'radix', radix: 16 });
        const ofBase = watched({ base: given(3n), modulus: given(EVEN), exponentBits: 16, method, ...options });
        expectReadsOutside(() => fixedBase(ofBase).pow(9n), 3n ** 9n);
        const ofPower = watched({ method: watched({ name: 'fixed-window', width: 3 }), ...options });
        expectReadsOutside(() => modPow(3n, 9n, EVEN, ofPower), 3n ** 9n);
        for (const curve of ['P-256', 'Ed25519']) {
          const five = peerMultiple(curve, 5n);
          for (const point of [FORMS[form](five.toBytes(true)), watched({ x: given(five.x, 32), y: five.y })]) {
            const ofPoint = watched({ curve, point, method, ...options });
            expectReadsOutside(() => fixedPoint(ofPoint).multiply(9n), expectedMultiple(curve, 45n));
          }
        }
      });

      test.each([2, 300])('multiPow of %i terms', (count) => {
        const table = fixedBase({ base: 3n, modulus: EVEN, exponentBits: 16 });
        const terms = termsOf(count, (i) => [i % 9 ? given(3n) : table, given(999n)]);
        for (const product of [multiPow, multiPowBytes]) {
          expectReadsOutside(() => product(terms, given(EVEN), options), referencePow(3n, 999n * BigInt(count), EVEN));
        }
      });

      test.each(['P-256', 'P-384', 'Ed25519'])('fixedPoint and multiMultiply on %s', (curve) => {
        const table = fixedPoint({ curve, budget: 4096, ...options });
        expectReadsOutside(() => table.multiply(given(999n)), expectedMultiple(curve, 999n));
        expectReadsOutside(() => table.multiplyBytes(given(999n)), peerMultiple(curve, 999n).toBytes(false));

        const { x, y } = expectedMultiple(curve, 1n);
        const points = [
          table,
          watched({ x, y }),
          watched({ x: given(x, 70), y }),
          watched({ x, y: given(y, 70) }),
          ...[false, true].map((compressed) => FORMS[form](peerMultiple(curve, 1n).toBytes(compressed))),
        ];
        for (const count of [6, 120]) {
          const terms = termsOf(count, (i) => [points[i % points.length], given(999n)]);
          const sum = peerMultiple(curve, 999n * BigInt(count));
          expectReadsOutside(() => multiMultiply(terms, { curve, ...options }), sum.toAffine());
          expectReadsOutside(() => multiMultiplyBytes(terms, { curve, ...options }), sum.toBytes(false));
        }
      });
    },
  );
});

describe.each([false, true])('both rings of an even modulus see one reading, with variableTime %s', (variableTime) => {
  const options = { variableTime };

  /**
   * `compute` is given a buffer whose value goes from 5 to 7. That happens before its first step in wasm, then in another
   * call before its second, and so on.
   */
  function expectOneReading(compute, expectedFor) {
    const results = new Set();
    for (let moment = 0, steps = 1; moment <= steps; moment += 1 + (moment >> 3)) {
      const bytes = Uint8Array.of(5);
      steps = 0;
      before(Ring.prototype, 'element', () => steps++ === moment && bytes.fill(7));
      results.add(compute(bytes));
      vi.restoreAllMocks();
    }
    results.delete(expectedFor(7n));
    expect([...results]).toEqual([expectedFor(5n)]);
  }

  test("of modPow's base and exponent, and of a table's exponent", () => {
    const table = fixedBase({ base: 3n, modulus: EVEN, exponentBits: 8, ...options });
    const powerOf3 = (k) => referencePow(3n, k, EVEN);
    expectOneReading(
      (base) => modPow(base, 3n, EVEN, options),
      (base) => referencePow(base, 3n, EVEN),
    );
    expectOneReading((k) => modPow(3n, k, EVEN, options), powerOf3);
    expectOneReading(table.pow, powerOf3);
    expectOneReading((k) => multiPow([[table, k]], EVEN, options), powerOf3);
  });

  test.runIf(!variableTime)("of modInverse's value", () => {
    expectOneReading(
      (value) => modInverse(value, EVEN),
      (value) => referenceInverse(value, EVEN),
    );
  });

  test.each([0, 40, 300])("of multiPow's base and exponent, beside %i other terms", (count) => {
    const others = many(count, () => [1n, 0xfedcn]);
    expectOneReading(
      (base) => multiPow([[base, 3n], ...others], EVEN, options),
      (base) => referencePow(base, 3n, EVEN),
    );
    expectOneReading(
      (k) => multiPow([[3n, k], ...others], EVEN, options),
      (k) => referencePow(3n, k, EVEN),
    );
  });
});

test('a secret modulus is set up from one reading', () => {
  for (const power of [(modulus) => modPow(3n, 999n, modulus), (modulus) => multiPow([[3n, 999n]], modulus)]) {
    const modulus = toBytes(EVEN, 24);
    before(Machine.prototype, 'scope', () => modulus.set(toBytes(EVEN - (1n << 65n) + 1n, 24)));
    expect(power(modulus)).toBe(referencePow(3n, 999n, EVEN));
    vi.restoreAllMocks();
  }
});

describe('a term that changes after its check', () => {
  /** A later term's scalar, which makes the change when it is looked at. By then the terms before it have been checked. */
  const changing = (change) =>
    Object.defineProperty(Uint8Array.of(0), Symbol.toStringTag, { get: () => change() && 'Uint8Array' });

  test.each(CURVE_NAMES)('never brings an unchecked point into a sum on %s', (curve) => {
    const [size, good] = [sizeOf(curve), peerMultiple(curve, 5n)];
    const encodings = [false, true].map((compressed) => good.toBytes(compressed));
    const changes = [
      ...encodings.flatMap((bytes) => [5, bytes.length - 5].map((at) => [bytes, bytes.with(at, bytes[at] ^ 1)])),
      [toBytes(good.x, size), toBytes(good.x ^ 1n, size), (x) => ({ x, y: good.y })],
      [toBytes(good.y, size), toBytes(good.y ^ 1n, size), (y) => ({ x: good.x, y })],
      [toBytes(good.x, size + 1), toBytes(good.x + primeOf(curve), size + 1), (x) => ({ x, y: good.y })],
    ];
    if (curve === 'Ed25519') changes.push([good.toBytes(), good.add(smallOrderPoints()[4]).toBytes()]);
    function outcomeOf(terms, variableTime) {
      try {
        return multiMultiply(terms, { curve, variableTime });
      } catch ({ code, message }) {
        return `${code} ${message}`;
      }
    }
    for (const [first, second, pointOf = (bytes) => bytes] of changes) {
      for (const variableTime of [false, true]) {
        const bytes = first.slice();
        const terms = [
          [pointOf(bytes), 3n],
          [null, changing(() => bytes.set(second) ?? true)],
        ];
        const outcome = outcomeOf(terms, variableTime);
        expect(bytes).toEqual(second);
        // A changed coordinate of a compressed point may give another sound point.
        expect(outcome).toEqual(outcomeOf([[pointOf(second), 3n]], variableTime));
      }
    }
  });

  test('is refused if its exponent no longer fits', () => {
    const table = fixedBase({ base: 3n, modulus: PRIME, exponentBits: 4 });
    for (const [base, options] of [[3n, { exponentBits: 4 }], [table]]) {
      const k = Uint8Array.of(1);
      const terms = [
        [base, k],
        [5n, changing(() => k.fill(255))],
      ];
      expectError(() => multiPow(terms, PRIME, options), 'OUT_OF_RANGE', /^terms\[0\]: the exponent does not fit/);
    }
  });

  test("is refused by modulo's methods if its buffer has been detached", () => {
    const residues = modulo(PRIME);
    for (const multiply of [residues.multiply, (...values) => residues.product(values)]) {
      const a = Uint8Array.of(1, 2);
      const detach = () => a.length === 0 || structuredClone(a.buffer, { transfer: [a.buffer] });
      expectError(() => multiply(a, changing(detach)), 'INVALID_ARGUMENT', /detached/);
    }
  });

  test('is refused if its table has been disposed of', () => {
    const powers = fixedBase({ base: 3n, modulus: PRIME, exponentBits: 4 });
    const multiples = fixedPoint({ curve: 'P-256', budget: 4096 });
    const termsOf = (table, other) => [
      [table, 1n],
      [other, changing(() => table.dispose() ?? true)],
    ];
    expectError(() => multiPow(termsOf(powers, 5n), PRIME), 'DISPOSED', /^terms\[0\]/);
    expectError(() => multiMultiply(termsOf(multiples, null), { curve: 'P-256' }), 'DISPOSED', /^terms\[0\]/);
  });
});

test.each(CURVE_NAMES)(
  'a bad point in bytes is refused on %s by every method of summing, whatever its scalar',
  (curve) => {
    const good = peerMultiple(curve, 5n);
    const bad = [{ x: toBytes(good.x ^ 1n, sizeOf(curve)), y: good.y }];
    bad.push(curve === 'Ed25519' ? good.add(smallOrderPoints()[4]).toBytes() : good.toBytes(false).fill(7, -4));
    for (const [count, variableTime] of [1, 40, 300].flatMap((count) => [false, true].map((flag) => [count, flag]))) {
      for (const point of bad) {
        const terms = [...Array(count).fill([good.toAffine(), 0xfedcn]), [point, 0n]];
        expectError(
          () => multiMultiply(terms, { curve, variableTime }),
          'OUT_OF_RANGE',
          RegExp(`^terms\\[${count}\\]: point`),
        );
      }
    }
  },
);

test('a bad last term is refused before any power is computed', () => {
  const point = expectedMultiple('P-256', 1n);
  const endingIn = (good, bad) => [...many(100, () => good), bad];
  const calls = [
    ...[
      [0.5, 1n],
      [3n, 256n],
      [3n, -256],
      [3n, Uint8Array.of(1, 0)],
    ].map((bad) => () => multiPow(endingIn([3n, 1n], bad), PRIME, { exponentBits: 8 })),
    ...[
      [{ ...point, y: 1n }, 1n],
      [new Uint16Array(65), 1n],
      [point, 1n << 256n],
    ].map((bad) => () => multiMultiply(endingIn([point, 1n], bad), { curve: 'P-256' })),
  ];
  // A secret exponent is resized as it is recoded, which is the first step of a power.
  const resize = vi.spyOn(Machine.prototype, 'resize');
  for (const call of calls) expect(call).toThrow(/^terms\[100\]/);
  expect(resize).not.toHaveBeenCalled();
  multiPow([[3n, 1n]], PRIME);
  expect(resize).toHaveBeenCalled();
});

test("the copies that are made of a caller's secret bytes are wiped, even if the call throws", () => {
  const secret = new Uint8Array(24).fill(0x35);
  const powers = fixedBase({ base: 3n, modulus: EVEN, exponentBits: 192 });
  const multiples = fixedPoint({ curve: 'P-256', budget: 4096 });
  const point = expectedMultiple('P-256', 1n);
  const longer = Uint8Array.of(1, ...secret);
  const natural = vi.spyOn(Machine.prototype, 'natural');
  for (const call of [
    () => modPowBytes(secret, secret, secret),
    () => powers.powBytes(secret),
    () => multiples.multiplyBytes(secret),
    () =>
      multiPowBytes(
        [
          [secret, secret],
          [longer, longer],
          [powers, secret],
        ],
        EVEN,
      ),
    () =>
      multiMultiplyBytes(
        [
          [point, secret],
          [point, longer],
          [multiples, secret],
        ],
        { curve: 'P-256' },
      ),
    () => expectError(() => modPow(secret, -1n, secret), 'NO_INVERSE'),
    () => expectError(() => multiPow([[secret, -1n]], secret), 'NO_INVERSE'),
  ]) {
    natural.mockClear();
    call();
    const copied = natural.mock.calls.map(([bytes]) => bytes);
    expect(copied.length).toBeGreaterThan(0);
    expect(copied.filter((bytes) => bytes !== secret && bytes !== longer && bytes.at(-1) === 0x35)).toEqual([]);
    expect(secret).toEqual(new Uint8Array(24).fill(0x35));
  }
});
