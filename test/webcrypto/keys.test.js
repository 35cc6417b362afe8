/** Which keys splitpow learns, that they are the platform's, and that it holds them to their rights. */
import { ED25519_TORSION_SUBGROUP, ed25519 } from '@noble/curves/ed25519.js';
import { sha512 } from '@noble/hashes/sha2.js';
import { describe, expect, test } from 'vitest';
import { fromBytes, toBytes } from '../support/reference.js';
import { watched } from './arguments.js';
import {
  base64url,
  ED25519,
  FIRST_CALLS,
  importPair,
  KINDS,
  MESSAGE,
  outcomeOf,
  platform,
  ROUTES,
  through,
  warm,
} from './support.js';

describe.each(ROUTES)('$route', (route) => {
  describe.each(KINDS)('$kind', (kind) => {
    const { algorithm, keyAlgorithm } = kind;
    const generate = (side, extractable) =>
      side
        .generateKey(keyAlgorithm, extractable, ['sign', 'verify'])
        .then(({ privateKey, publicKey }) => ({ sign: privateKey, verify: publicKey }));
    const encoded = async (format, usage, seed) =>
      new Uint8Array(await platform.exportKey(format, (await importPair(platform, kind, seed, true))[usage]));
    const importBytes = (format) => async (side) => {
      const read = async (name, usage) => {
        const bytes = await encoded(name, usage, 'bytes');
        const key = side.importKey(name, bytes, keyAlgorithm, false, [usage]);
        bytes.fill(0);
        return key;
      };
      return { sign: await read('pkcs8', 'sign'), verify: await read(format, 'verify') };
    };

    test.each([
      ['a JWK', (ours) => importPair(ours, kind, 'a'), []],
      ['PKCS#8 and SPKI, wiped at once', importBytes('spki'), []],
      ['PKCS#8 and a raw point, wiped at once', importBytes('raw'), []],
      [
        'an import with getters',
        (ours) => importPair(ours, { ...kind, keyAlgorithm: watched(keyAlgorithm, []) }, 'a'),
        [],
      ],
      ['an extractable import elsewhere', () => importPair(platform, kind, 'a', true), []],
      ['an extractable generateKey', (ours) => generate(ours, true), []],
      ['a non-extractable generateKey', (ours) => generate(ours, false), ['sign']],
      ['a non-extractable import elsewhere', () => importPair(platform, kind, 'a'), ['sign', 'verify']],
    ])('of keys from %s, the platform keeps only those that it alone can read', (_, open, kept) =>
      through(route, async (ours, calls) => {
        const pair = await open(ours);
        await warm(ours, algorithm, pair);
        const signature = await warm(ours, algorithm, pair);
        expect(await platform.verify(algorithm, pair.verify, signature, MESSAGE)).toBe(true);
        expect(await ours.verify(algorithm, pair.verify, signature, MESSAGE)).toBe(true);
        expect(['sign', 'verify'].filter((usage) => calls[usage] > FIRST_CALLS)).toEqual(kept);
      }),
    );

    test('key data that changes gives the key that it gives the platform', () =>
      through(route, async (ours) => {
        const seeds = ['a', 'b'];
        const [first, second] = await Promise.all(seeds.map((seed) => encoded('pkcs8', 'sign', seed)));
        const [a, b] = seeds.map((seed) => kind.jwks(seed).sign);
        const thenOther =
          (name, reads = 0) =>
          () =>
            (reads++ ? b : a)[name];
        const members = (make) => Object.fromEntries(Object.keys(a).map((name) => [name, make(thenOther(name))]));
        const imports = [
          (read, bytes = first.slice()) => [read('pkcs8', bytes), bytes.set(second)][0],
          (read, bytes = first.slice()) =>
            read(
              'pkcs8',
              bytes,
              watched(keyAlgorithm, [], () => bytes.set(second)),
            ),
          (read, jwk = { ...a }) => [read('jwk', jwk), Object.assign(jwk, b)][0],
          (read, jwk = { ...a }) =>
            read(
              'jwk',
              jwk,
              watched(keyAlgorithm, [], () => Object.assign(jwk, b)),
            ),
          (read) =>
            read(
              'jwk',
              Object.defineProperties(
                {},
                members((get) => ({ get })),
              ),
            ),
          (read) =>
            read(
              'jwk',
              members((text) => ({ toString: text })),
            ),
        ];
        const { verify } = await importPair(platform, kind, 'a');
        for (const [i, start] of imports.entries()) {
          const isFirstKey = async (side) => {
            const sign = await start((format, data, given = keyAlgorithm) =>
              side.importKey(format, data, given, false, ['sign']),
            );
            await warm(side, algorithm, { sign, verify });
            return platform.verify(algorithm, verify, await side.sign(algorithm, sign, MESSAGE), MESSAGE);
          };
          expect(await outcomeOf(() => isFirstKey(ours)), `import ${i}`).toEqual(
            await outcomeOf(() => isFirstKey(platform)),
          );
        }
      }));

    test.each([
      ['gains usages', (key) => key.usages.push('sign', 'verify')],
      ['loses its usages', (key) => key.usages.splice(0)],
      ['names another algorithm', (key) => Object.assign(key.algorithm, { name: 'HMAC' })],
      ['names another curve', (key) => Object.assign(key.algorithm, { namedCurve: 'P-384' })],
      ['has usages of its own', (key) => Object.defineProperty(key, 'usages', { value: ['sign', 'verify'] })],
    ])('a key that %s does what it does on the platform', (_, change) =>
      through(route, async (ours) => {
        for (const isWarm of [false, true]) {
          const run = async (side) => {
            const pair = await importPair(side, kind, 'rights');
            const useless = await side.importKey('jwk', kind.jwks('rights').verify, keyAlgorithm, true, []);
            const signature = await warm(isWarm ? side : platform, algorithm, pair);
            const outcomes = [];
            for (const key of [pair.sign, pair.verify, useless]) {
              await outcomeOf(async () => change(key));
              for (let i = 0; i <= FIRST_CALLS; i++) {
                outcomes.push(
                  await outcomeOf(
                    () => side.sign(algorithm, key, MESSAGE),
                    (made) => made.byteLength,
                  ),
                );
                outcomes.push(await outcomeOf(() => side.verify(algorithm, key, signature, MESSAGE)));
              }
            }
            return outcomes;
          };
          expect(await run(ours)).toEqual(await run(platform));
        }
      }),
    );

    test('a non-extractable key stays so, and gains no property', () =>
      through(route, async (ours) => {
        const [pair, theirs] = [await importPair(ours, kind, 'a'), await importPair(platform, kind, 'a')];
        await warm(ours, algorithm, pair);
        await expect(ours.exportKey('jwk', pair.sign)).rejects.toThrow();
        expect([theirs.sign.algorithm, theirs.sign.usages]).toEqual([pair.sign.algorithm, pair.sign.usages]);
        expect(Reflect.ownKeys(pair.sign)).toEqual(Reflect.ownKeys(theirs.sign));
      }));
  });

  test('other algorithms pass through, and no secret of theirs is exported', () =>
    through(route, async (ours, calls) => {
      const key = await ours.importKey('raw', MESSAGE, { name: 'HMAC', hash: 'SHA-256' }, true, ['sign', 'verify']);
      for (const algorithm of ['HMAC', watched({ name: 'HMAC' }, [])]) {
        const signature = await warm(ours, algorithm, { sign: key, verify: key });
        expect(await ours.verify(algorithm, key, signature, MESSAGE)).toBe(true);
      }
      expect(calls).toMatchObject({ importKey: 1, exportKey: 0, sign: 2 * FIRST_CALLS });
    }));

  describe('Ed25519 signatures that splitpow refuses', () => {
    const { Point } = ed25519;
    const order = Point.Fn.ORDER;
    const littleEndian = (x) => toBytes(x, 32).reverse();

    /** Finds a signature with R = r B that passes the equation under A = a B + a point of small order. */
    function forge(publicKey, a, r, length) {
      const commitment = (r ? Point.BASE.multiply(r) : Point.ZERO).toBytes();
      for (let i = 0; ; i++) {
        const message = new Uint8Array(length).fill(i);
        const h = fromBytes(sha512(Uint8Array.from([...commitment, ...publicKey, ...message])).reverse()) % order;
        if (h % 8n === 0n) return [Uint8Array.of(...commitment, ...littleEndian((r + h * a) % order)), message];
      }
    }

    const torsion = ED25519_TORSION_SUBGROUP.map((hex) => Point.fromHex(hex));
    const FORGERIES = [
      ...torsion.map((point, i) => [`small-order key ${i}`, point.toBytes(), 0n, 5n]),
      ['a key of mixed order', Point.BASE.multiply(7n).add(torsion[1]).toBytes(), 7n, 5n],
      ['a key that is not canonical', littleEndian(Point.Fp.ORDER + 1n), 0n, 5n],
      ['an R that is the identity', Point.BASE.multiply(7n).toBytes(), 7n, 0n],
    ];

    test('the forger is sound', async () => {
      const publicKey = Point.BASE.multiply(7n).toBytes();
      const key = await platform.importKey('raw', publicKey, 'Ed25519', true, ['verify']);
      expect(await platform.verify('Ed25519', key, ...forge(publicKey, 7n, 5n, 8))).toBe(true);
    });

    test.each(FORGERIES)('with %s, nothing verifies by any route', (_, publicKey, a, r) =>
      through(route, async (ours) => {
        const jwk = { kty: 'OKP', crv: 'Ed25519', x: base64url(publicKey) };
        const odd = watched(ED25519.algorithm, []);
        const imports = [
          () => ours.importKey('raw', publicKey, 'Ed25519', false, ['verify']),
          () => ours.importKey('raw', publicKey, odd, false, ['verify']),
          () => ours.importKey('jwk', watched(jwk, []), 'ed25519', false, ['verify']),
          () => platform.importKey('jwk', jwk, 'Ed25519', true, ['verify']),
          async () => Object.defineProperty(await imports[0](), 'type', { value: 'secret' }),
        ];
        for (const [algorithm, length] of [
          ['Ed25519', 8],
          [odd, 8],
          ['Ed25519', 20_000],
        ]) {
          const forged = forge(publicKey, a, r, length);
          for (const start of imports) {
            // Some platforms refuse such keys themselves.
            const { value: key } = await outcomeOf(start);
            for (let i = 0; key && i <= FIRST_CALLS; i++) {
              expect((await outcomeOf(() => ours.verify(algorithm, key, ...forged))).value ?? false).toBe(false);
            }
          }
        }
      }),
    );
  });
});
