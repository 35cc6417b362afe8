/** splitpow and the platform get the same seeded calls, each with keys of its own, and must give the same outcomes. */
import { describe, expect, test } from 'vitest';
import { fromBytes, seeded, toBytes } from '../support/reference.js';
import { ODD_ALGORITHMS, ODD_BYTES, PLAIN_ALGORITHMS, PLAIN_BYTES, revoked } from './arguments.js';
import {
  FIRST_CALLS,
  importPair,
  KINDS,
  MESSAGE,
  ORIGINALS,
  outcomeOf,
  platform,
  ROUTES,
  through,
  warm,
} from './support.js';

const ALGORITHMS = { ...PLAIN_ALGORITHMS, ...ODD_ALGORITHMS };
const BYTES = { ...PLAIN_BYTES, ...ODD_BYTES };
const HASHES = ['SHA-1', 'SHA-256', 'SHA-384', 'SHA-512'];

const KEYS = {
  'the right one': (pair, usage) => pair[usage],
  'the other half': (pair, usage) => pair[usage === 'sign' ? 'verify' : 'sign'],
  'of another algorithm': ({ stranger }, usage) => stranger[usage],
  'a look-alike': (pair, usage) => {
    const { type, algorithm, usages } = pair[usage];
    return { type, algorithm, usages, extractable: true, [Symbol.toStringTag]: 'CryptoKey' };
  },
  'an heir': (pair, usage) => Object.create(pair[usage]),
  'a bare instance': () => Object.create(CryptoKey.prototype),
  null: () => null,
  'a revoked Proxy': revoked,
  'a string': () => 'key',
};

/** Each variant by itself, with the first of every other table, and then seeded mixtures. */
function* cases(tables, seed, mixtures) {
  const random = seeded(seed);
  const names = Object.entries(tables).map(([field, table]) => [field, Object.keys(table)]);
  const usual = Object.fromEntries(names.map(([field, [first]]) => [field, first]));
  for (const [field, list] of names) for (const name of list) yield { ...usual, [field]: name };
  const pick = (list) => (random.bits(1) ? list[0] : list[random.below(BigInt(list.length))]);
  for (let i = 0; i < mixtures; i++) yield Object.fromEntries(names.map(([field, list]) => [field, pick(list)]));
}

const LENGTHS = {
  all: (args) => args,
  'one short': (args) => args.slice(0, -1),
  none: () => [],
  'one more': (args) => [...args, 1],
};

describe.each(ROUTES)('$route', (route) => {
  describe.each(KINDS)('$kind', (kind) => {
    const { algorithm } = kind;
    const otherKind = KINDS.find((other) => other.algorithm.name !== algorithm.name);
    const hashes = algorithm.hash ? HASHES : [undefined];

    async function keysOf(side) {
      const pair = { ...(await importPair(side, kind, 'pair')), stranger: await importPair(side, otherKind, 'other') };
      for (const hash of hashes) await warm(side, { ...algorithm, hash }, pair);
      await warm(side, otherKind.algorithm, pair.stranger);
      return pair;
    }

    test.each(['sign', 'verify'])('%s gives the outcomes of the platform, and reads what it reads', (usage) =>
      through(route, async (ours) => {
        const [ourKeys, theirKeys] = [await keysOf(ours), await keysOf(platform)];
        const random = seeded(`data ${kind.kind}`);
        const tables = { algorithm: ALGORITHMS, key: KEYS, data: BYTES, length: LENGTHS };
        if (usage === 'verify') tables.signature = BYTES;
        for (const choice of cases(tables, `${usage} ${kind.kind}`, 200)) {
          const message = random.bytes(8 + 2 * Number(random.bits(6)));
          const signature = new Uint8Array(await platform.sign(algorithm, theirKeys.sign, message));
          const run = async (side, keys) => {
            const [log, bytes] = [[], message.slice()];
            const data = BYTES[choice.data](bytes);
            const args = [ALGORITHMS[choice.algorithm](algorithm, log, bytes), KEYS[choice.key](keys, usage)];
            args.push(...(usage === 'verify' ? [BYTES[choice.signature](signature.slice())] : []), data);
            let read;
            const call = () => {
              const promise = side[usage](...LENGTHS[choice.length](args));
              // All must have been read by now.
              read = bytes.slice();
              bytes.fill(0xff);
              log.push('returned');
              return promise;
            };
            // ECDSA's signatures are random, so they are compared by what they verify under.
            const verdictsOn = async (made) => {
              const signed = BYTES[choice.data](
                choice.algorithm.includes('change') && data === bytes ? read : message.slice(),
              );
              const key = choice.key === 'of another algorithm' ? theirKeys.stranger.verify : theirKeys.verify;
              if (key.algorithm.name === 'Ed25519') return [made.constructor, ...new Uint8Array(made)];
              const verdicts = HASHES.map((hash) => platform.verify({ name: 'ECDSA', hash }, key, made, signed));
              return [made.constructor, made.byteLength, ...(await Promise.all(verdicts))];
            };
            return { ...(await outcomeOf(call, usage === 'sign' ? verdictsOn : undefined)), log };
          };
          expect(await run(ours, ourKeys), JSON.stringify(choice)).toEqual(await run(platform, theirKeys));
        }
      }),
    );

    test('splitpow does the work itself, for each hash, spelling and form of bytes', () =>
      through(route, async (ours, calls) => {
        const keys = await keysOf(ours);
        const before = { ...calls };
        const random = seeded('plain');
        let refusals = 0;
        for (const hash of hashes) {
          const usual = { ...algorithm, hash };
          for (const spell of Object.values(PLAIN_ALGORITHMS)) {
            for (const form of Object.values(PLAIN_BYTES)) {
              const message = random.bytes(2 * Number(random.bits(7)));
              const signature = new Uint8Array(await ours.sign(spell(usual), keys.sign, form(message)));
              expect(await platform.verify(usual, keys.verify, signature, message)).toBe(true);
              expect(await ours.verify(spell(usual), keys.verify, form(signature), form(message))).toBe(true);
              expect(await ours.verify(spell(usual), keys.verify, form(signature), MESSAGE)).toBe(false);
              refusals++;
            }
          }
        }
        // The platform has the last word on an Ed25519 signature that splitpow refuses.
        expect(calls).toEqual({ ...before, verify: before.verify + (algorithm.hash ? 0 : refusals) });
      }));

    test('the platform keeps the first calls, and long messages', () =>
      through(route, async (ours, calls) => {
        const pair = await importPair(ours, kind, 'first');
        await ours.sign(algorithm, pair.sign, MESSAGE);
        expect(calls).toMatchObject({ importKey: 2, exportKey: 0, sign: 1 });
        for (let i = 0; i < 20; i++) await ours.sign(algorithm, pair.sign, new Uint8Array(16_384));
        expect(calls).toMatchObject({ importKey: 2, exportKey: 1, sign: FIRST_CALLS });
        await ours.sign(algorithm, pair.sign, new Uint8Array(16_385));
        expect(calls.sign).toBe(FIRST_CALLS + 1);
      }));

    test('a wrong `this` gets what it gets from the platform', () =>
      through(route, async (ours) => {
        const pair = await importPair(ours, kind, 'this');
        const signature = await warm(ours, algorithm, pair);
        const calls = {
          sign: [algorithm, pair.sign, MESSAGE],
          verify: [algorithm, pair.verify, signature, MESSAGE],
          importKey: ['jwk', kind.jwks('this').sign, kind.keyAlgorithm, false, ['sign']],
        };
        for (const [name, args] of Object.entries(calls)) {
          for (const receiver of [undefined, null, {}, 7]) {
            const expected = await outcomeOf(() => ORIGINALS[name].apply(receiver, args));
            expect(expected).not.toHaveProperty('value');
            expect(await outcomeOf(() => ours[name].apply(receiver, args))).toEqual(expected);
          }
        }
      }));

    test.runIf(kind.order)('r and s at the edges of their range get the verdicts of the platform', () =>
      through(route, async (ours) => {
        const pair = await importPair(ours, kind, 'edges');
        const signature = new Uint8Array(await warm(ours, algorithm, pair));
        const size = signature.length / 2;
        const [r, s] = [signature.subarray(0, size), signature.subarray(size)].map(fromBytes);
        const near = (x) => [x, kind.order - x, 0n, 1n, kind.order, BigInt.asUintN(8 * size, x + kind.order)];
        for (const numbers of near(r).flatMap((a) => near(s).map((b) => [a, b]))) {
          const args = [
            algorithm,
            pair.verify,
            Uint8Array.from(numbers.flatMap((x) => [...toBytes(x, size)])),
            MESSAGE,
          ];
          expect(await ours.verify(...args)).toBe(await platform.verify(...args));
        }
      }),
    );
  });
});
