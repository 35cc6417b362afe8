/** Batches against node:crypto, and against a loop of our own single calls. Every time here is for one item of a list. */
import { generateKeyPairSync, randomBytes, sign, verify } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { bytesToNumberBE } from '@noble/curves/utils.js';
import { type CurveName, fixedBase } from 'splitpow';
import { fixedPoint } from 'splitpow/curves';
import { rfc5114_2048_256 } from 'splitpow/groups';
import { createSigner, createVerifier } from 'splitpow/sign';
import { BATCH, type Contender, type Contest, contender, ITEMS_TO_EARN_TABLES, perItem } from '../support/contest.js';
import { hashOf, NOBLE } from '../support/curves.js';
import { bigintPow, rotation } from '../support/numbers.js';
import type { NodeKey } from '../support/signatures.js';

const SHORT_LENGTHS = [1, 4, 16, 64];
/** A loop costs the same for each item at any length, so it gets short lists, which keep a slow peer's turn short. */
export const LONGEST_LOOP = 16;
/** The results this far apart are checked. In a full batch that is the first, the last, and one in each lane of a shuffle. */
const CHECK_EVERY = 17;

type Many<Item, Result> = (list: readonly Item[]) => Result[];

/** One kind of work, with each way to do it. */
interface Work<Item, Result> {
  readonly items: readonly Item[];
  readonly many: Many<Item, Result>;
  readonly single: (item: Item) => Result;
  readonly native?: (item: Item) => Result;
  /** It is also given the function that made the results, to try it on a list of its own. */
  areRight(results: readonly Result[], list: readonly Item[], many: Many<Item, Result>): boolean;
  /** How many items bring splitpow to the state that is to be timed: once, or before every pass. */
  readonly firstItems?: number;
  readonly warmItems?: number;
}

const randomItems = (): Uint8Array[] => Array.from({ length: BATCH }, () => randomBytes(32));

function bySample<Item, Result>(isRight: (result: Result, item: Item) => boolean): Work<Item, Result>['areRight'] {
  return (results, list) =>
    results.length === list.length &&
    list.every((item, i) => (i % CHECK_EVERY !== 0 && i < list.length - 1) || isRight(results[i], item));
}

/** A row in which splitpow gets lists of this length. */
export function batchContest<Item, Result>(title: string, work: Work<Item, Result>, length = BATCH): Contest {
  const { items, single, native, areRight, firstItems = 0, warmItems = 0 } = work;
  function entrant(name: string, size: number, many: Many<Item, Result>, earns: boolean): Contender {
    const count = Math.floor(items.length / size);
    const lists = rotation(Array.from({ length: count }, (_, i) => items.slice(i * size, (i + 1) * size)));
    const ofLists = contender(
      name,
      () => many(lists.next()),
      (results) => areRight(results, lists.latest(), many),
    );
    return {
      ...perItem(ofLists, size),
      ...(earns && { firstCalls: Math.ceil(firstItems / size), warmCalls: Math.ceil(warmItems / size) }),
    };
  }
  const loop = (name: string, one: (item: Item) => Result): Contender =>
    entrant(name, Math.min(length, LONGEST_LOOP), (list) => list.map((item) => one(item)), one === single);
  return {
    title,
    isSustained: true,
    ours: entrant('splitpow', length, work.many, true),
    peers: [...(native ? [loop('node:crypto', native)] : []), loop('its single calls', single)],
  };
}

export function newKey(kind: CurveName | 'DSA'): NodeKey {
  if (kind === 'DSA')
    return { ...generateKeyPairSync('dsa', { modulusLength: 2048, divisorLength: 256 }), hash: 'sha256' };
  const pair = kind === 'Ed25519' ? generateKeyPairSync('ed25519') : generateKeyPairSync('ec', { namedCurve: kind });
  return { ...pair, hash: hashOf(kind) };
}

/** With a budget, the single calls get the table that it buys for them, and not the one for batches. */
export function signingWork({ privateKey, publicKey, hash }: NodeKey, budget?: string): Work<Uint8Array, Uint8Array> {
  return {
    items: randomItems(),
    many: createSigner(privateKey, budget ? { budget, batch: BATCH } : undefined).signMany,
    single: createSigner(privateKey, budget ? { budget } : undefined).sign,
    native: (message) => sign(hash, message, privateKey),
    areRight: bySample((signature, message) => verify(hash, message, publicKey, signature)),
    // A signer keeps the table that it has earned.
    firstItems: ITEMS_TO_EARN_TABLES.signing,
  };
}

type Pair = readonly [message: Uint8Array, signature: Uint8Array];

function verifyingWork({ privateKey, publicKey, hash }: NodeKey): Work<Pair, boolean> {
  const verifier = createVerifier(publicKey);
  return {
    items: randomItems().map((message) => [message, sign(hash, message, privateKey)]),
    many: verifier.verifyMany,
    single: ([message, signature]) => verifier.verify(message, signature),
    native: ([message, signature]) => verify(hash, message, publicKey, signature),
    areRight(verdicts, list, many) {
      const forged = list.length >> 1;
      const spoilt = list.map((pair, i): Pair => (i === forged ? [randomBytes(32), pair[1]] : pair));
      const expected = [list.map(() => true), list.map((_, i) => i !== forged)];
      return isDeepStrictEqual([verdicts, many(spoilt)], expected);
    },
    // Other rows' keys may have displaced a verifier's tables since the last pass.
    warmItems: ITEMS_TO_EARN_TABLES.verifying,
  };
}

function powerWork(): Work<Uint8Array, Uint8Array> {
  const { p, g } = rfc5114_2048_256;
  const options = { base: g, modulus: p, exponentBits: 256 };
  return {
    items: randomItems(),
    many: fixedBase({ ...options, batch: BATCH }).powManyBytes,
    single: fixedBase(options).powBytes,
    areRight: bySample((power, k) => bytesToNumberBE(power) === bigintPow(g, bytesToNumberBE(k), p)),
  };
}

function multipleWork(curve: CurveName): Work<Uint8Array, Uint8Array> {
  const { Point } = NOBLE[curve];
  const multipleOf = (k: Uint8Array) => Point.BASE.multiplyUnsafe(Point.Fn.create(bytesToNumberBE(k)));
  return {
    items: randomItems(),
    many: fixedPoint({ curve, batch: BATCH }).multiplyManyBytes,
    single: fixedPoint({ curve }).multiplyBytes,
    areRight: bySample((point, k) => Point.fromBytes(point).toHex() === multipleOf(k).toHex()),
  };
}

function* everyLength<Item, Result>(title: string, work: Work<Item, Result>): Iterable<Contest> {
  for (const length of SHORT_LENGTHS) yield batchContest(`${title}, a list of ${length}`, work, length);
  yield batchContest(title, work);
}

export function* batches(): Iterable<Contest> {
  for (const curve of ['P-256', 'Ed25519'] as const) {
    const key = newKey(curve);
    yield* everyLength(`${curve} signMany`, signingWork(key));
    yield* everyLength(`${curve} verifyMany`, verifyingWork(key));
  }
  // These take the same paths as P-256, so they have no rows for short lists.
  for (const curve of ['secp256k1', 'P-384'] as const) {
    const key = newKey(curve);
    yield batchContest(`${curve} signMany`, signingWork(key));
    yield batchContest(`${curve} verifyMany`, verifyingWork(key));
  }
  const dsa = newKey('DSA');
  yield* everyLength('DSA 2048/256 signMany', signingWork(dsa));
  yield batchContest(`DSA 2048/256 signMany, budget 4 MiB, batch ${BATCH}`, signingWork(dsa, '4 MiB'));
  yield batchContest('DSA 2048/256 verifyMany', verifyingWork(dsa));
  yield batchContest(`2048/256 powManyBytes, batch ${BATCH}`, powerWork());
  yield batchContest(`P-256 multiplyManyBytes, batch ${BATCH}`, multipleWork('P-256'));
}
