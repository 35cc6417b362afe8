/** Which keys splitpow reads, which it leaves to the platform, and that it holds them to their rights. */
import { ED25519_TORSION_SUBGROUP, ed25519 } from '@noble/curves/ed25519.js';
import { sha512 } from '@noble/hashes/sha2.js';
import { describe, expect, test } from 'vitest';
import { fromBytes, toBytes } from '../support/reference.js';
import { watched } from './arguments.js';
import { FIRST_CALLS, importPair, KINDS, MESSAGE, outcomeOf, platform, ROUTES, through, warm } from './support.js';

describe.each(ROUTES)('$route', (route) => {
  describe.each(KINDS)('$kind', (kind) => {
    const { algorithm, keyAlgorithm } = kind;
    const generate = (side, extractable) =>
      side
        .generateKey(keyAlgorithm, extractable, ['sign', 'verify'])
        .then(({ privateKey, publicKey }) => ({ sign: privateKey, verify: publicKey }));
    const importBytes = (format, extractable) => async (side) => {
      const pair = await importPair(platform, kind, 'bytes');
      const read = async (name, usage) =>
        side.importKey(name, await platform.exportKey(name, pair[usage]), keyAlgorithm, extractable, [usage]);
      return { sign: await read('pkcs8', 'sign'), verify: await read(format, 'verify') };
    };
    const BOTH = ['sign', 'verify'];

    test.each([
      ['an extractable JWK', (ours) => importPair(ours, kind, 'a'), []],
      ['extractable PKCS#8 and SPKI', importBytes('spki', true), []],
      ['an extractable import elsewhere', () => importPair(platform, kind, 'a'), []],
      ['an extractable generateKey', (ours) => generate(ours, true), []],
      ['a non-extractable JWK', (ours) => importPair(ours, kind, 'a', false), BOTH],
      ['non-extractable PKCS#8 and SPKI', importBytes('spki', false), BOTH],
      ['non-extractable PKCS#8 and a raw point', importBytes('raw', false), BOTH],
      ['a non-extractable import elsewhere', () => importPair(platform, kind, 'a', false), BOTH],
      ['a non-extractable generateKey', (ours) => generate(ours, false), ['sign']],
    ])('of keys from %s, only the extractable ones are exported and taken over', (_, open, kept) =>
      through(route, async (ours, calls) => {
        const pair = await open(ours);
        const { importKey } = calls;
        await warm(ours, algorithm, pair);
        const signature = await warm(ours, algorithm, pair);
        expect(await platform.verify(algorithm, pair.verify, signature, MESSAGE)).toBe(true);
        expect(await ours.verify(algorithm, pair.verify, signature, MESSAGE)).toBe(true);
        expect(BOTH.filter((usage) => calls[usage] > FIRST_CALLS)).toEqual(kept);
        expect(calls).toMatchObject({ importKey, exportKey: 2 - kept.length });
      }),
    );

    // Node 20's own exportKey believes such a property.
    test('a key that only claims to be extractable is not exported', () =>
      through(route, async (ours, calls) => {
        const pair = await importPair(platform, kind, 'claim', false);
        for (const key of Object.values(pair)) Object.defineProperty(key, 'extractable', { value: true });
        await warm(ours, algorithm, pair);
        await warm(ours, algorithm, pair);
        expect(calls).toMatchObject({ exportKey: 0, sign: 2 * FIRST_CALLS, verify: 2 * FIRST_CALLS });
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

    test('a key that is taken over gains no property', () =>
      through(route, async (ours) => {
        const [pair, theirs] = [await importPair(ours, kind, 'a'), await importPair(platform, kind, 'a')];
        await warm(ours, algorithm, pair);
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

    /** Finds a signature with R = r B + `offset` for A = a B + T, whose hash cancels the point T of small order. */
    function forge(publicKey, a, r, offset = Point.ZERO, excess = 0n) {
      const commitment = (r ? Point.BASE.multiply(r) : Point.ZERO).add(offset).toBytes();
      for (let i = 0; ; i++) {
        const message = new Uint8Array(8).fill(i);
        const h = fromBytes(sha512(Uint8Array.from([...commitment, ...publicKey, ...message])).reverse()) % order;
        const s = ((r + h * a) % order) + excess;
        if (h % 8n === 0n) return [Uint8Array.of(...commitment, ...littleEndian(s)), message];
      }
    }

    const torsion = ED25519_TORSION_SUBGROUP.map((hex) => Point.fromHex(hex));
    const soundKey = Point.BASE.multiply(7n).toBytes();
    const FORGERIES = [
      ...torsion.map((point, i) => [`small-order key ${i}`, point.toBytes(), 0n, 5n]),
      ['a key of mixed order', Point.BASE.multiply(7n).add(torsion[1]).toBytes(), 7n, 5n],
      ['a key that is not canonical', littleEndian(Point.Fp.ORDER + 1n), 0n, 5n],
      ['an R that is the identity', soundKey, 7n, 0n],
      ['an R of small order', soundKey, 7n, 0n, torsion[1]],
      ['an R of mixed order', soundKey, 7n, 5n, torsion[1]],
      ['an S above the order', soundKey, 7n, 5n, Point.ZERO, order],
    ];

    test('the forger is sound', async () => {
      const key = await platform.importKey('raw', soundKey, 'Ed25519', true, ['verify']);
      expect(await platform.verify('Ed25519', key, ...forge(soundKey, 7n, 5n))).toBe(true);
    });

    test.each(FORGERIES)('with %s, the platform gives every verdict, the first and the later', (_, publicKey, ...how) =>
      through(route, async (ours, calls) => {
        const forged = forge(publicKey, ...how);
        const verdicts = async (side, extractable) => {
          const key = await side.importKey('raw', publicKey, 'Ed25519', extractable, ['verify']);
          const outcomes = [];
          for (let i = 0; i < 3 * FIRST_CALLS; i++) {
            outcomes.push(await outcomeOf(() => side.verify('Ed25519', key, ...forged)));
          }
          return outcomes;
        };
        for (const extractable of [true, false]) {
          calls.verify = 0;
          // Some platforms refuse to import such keys.
          const expected = await outcomeOf(() => verdicts(platform, extractable));
          expect(await outcomeOf(() => verdicts(ours, extractable))).toEqual(expected);
          expect(calls.verify).toBe(expected.value?.length ?? 0);
        }
      }),
    );
  });
});
