/**
 * Signatures that each come with a key that has not been seen before. Every entrant reads every key inside the timed call, and
 * every time here is for one item. The single calls on secp256k1 are in that curve's own suite.
 */
import { randomBytes, verify } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import * as k1 from 'splitpow/secp256k1';
import { createSigner, createVerifier, exportKey, generateKey, verifyMany } from 'splitpow/sign';
import {
  BATCH,
  type Contender,
  type Contest,
  contender,
  ITEMS_TO_EARN_TABLES,
  inUse,
  perItem,
} from '../support/contest.js';
import { hashOf } from '../support/curves.js';
import { rotation } from '../support/numbers.js';
import { LONGEST_LOOP } from './batches.js';
import { ADDON, isSame, loadPeers, makeSample, type Sample } from './secp256k1.js';

/** One way to work on a list, and its check. */
interface Way<Item, Result> {
  many(list: readonly Item[]): Result[];
  areRight(results: readonly Result[], list: readonly Item[]): boolean;
}

/**
 * Makes the contenders that work on these items. splitpow's all share one place in the list, so a key comes again only after
 * all the others. By then splitpow has forgotten it, and so no key earns a table.
 */
function listEntrants<Item>(items: readonly Item[]) {
  function entrant<Result>(name: string, size: number, next: () => Item, way: Way<Item, Result>): Contender {
    let list: Item[];
    function run(): Result[] {
      list = Array.from({ length: size }, next);
      return way.many(list);
    }
    return perItem(
      contender(name, run, (results) => way.areRight(results, list)),
      size,
    );
  }
  const { next } = rotation(items);
  return {
    batch: <Result>(name: string, way: Way<Item, Result>): Contender => ({
      ...entrant(name, BATCH, next, way),
      // The generator's table, which all keys share, may have been displaced since the last pass.
      warmCalls: ITEMS_TO_EARN_TABLES.verifying / BATCH,
    }),
    single: <Result>(way: Way<Item, Result>): Contender => inUse(entrant('splitpow', 1, next, way)),
    peer: <Result>(name: string, size: number, way: Way<Item, Result>): Contender =>
      entrant(name, size, rotation(items).next, way),
  };
}

/** Nobody has signed this message or digest. */
const UNSIGNED = randomBytes(32);

/** Every verdict is checked, and then those of the same list with a wrong message in its middle. */
function verifying<Item>(many: Way<Item, boolean>['many'], isBad = (_place: number) => false): Way<Item, boolean> {
  return {
    many,
    areRight(verdicts, list) {
      const forged = list.length >> 1;
      const spoilt = list.map((item, i) => (i === forged ? { ...item, message: UNSIGNED, digest: UNSIGNED } : item));
      const expected = [list.map((_, i) => !isBad(i)), list.map((_, i) => !isBad(i) && i !== forged)];
      return isDeepStrictEqual([verdicts, many(spoilt)], expected);
    },
  };
}

const ECDSA = { dsaEncoding: 'ieee-p1363' } as const;

const ecdsaBatch = verifying<Sample>((list) =>
  k1.verifyManyDigests(
    list.map(({ compressed, digest, signature }) => [{ publicKey: compressed }, digest, signature]),
    ECDSA,
  ),
);

/** The item in each bad place is changed by `spoil`. By default it gets a wrong message, which only the equation can show. */
function bip340Batch(
  isBad: (place: number) => boolean,
  spoil = (sample: Sample): Sample => ({ ...sample, digest: UNSIGNED }),
): Way<Sample, boolean> {
  function itemOf(sample: Sample, place: number) {
    const { x, digest, bip340 } = isBad(place) ? spoil(sample) : sample;
    return [{ publicKey: x }, digest, bip340];
  }
  return verifying((list) => k1.verifyMany(list.map(itemOf), { scheme: 'bip340' }), isBad);
}

/** splitpow sees an s that is out of range before it starts a combination, so it gives this list plain verdicts at once. */
const plainVerdicts = bip340Batch(
  (place) => place === 0,
  (sample) => ({ ...sample, bip340: sample.bip340.slice().fill(0xff, 32) }),
);

async function* onSecp256k1(newKeys: number): AsyncIterable<Contest> {
  const peers = await loadPeers();
  const { addon, tiny } = peers;
  const { batch, peer } = listEntrants(Array.from({ length: newKeys }, () => makeSample(peers)));
  const row = <Result>(title: string, way: Way<Sample, Result>, others: Contender[]): Contest => ({
    title: `secp256k1 ${title}`,
    isSustained: true,
    ours: batch('splitpow', way),
    peers: others,
  });

  const addonEcdsa = (name: string): Contender[] => {
    if (!addon) return [];
    const one = ({ signature, digest, compressed }: Sample) => addon.ecdsaVerify(signature, digest, compressed);
    return [
      peer(
        name,
        LONGEST_LOOP,
        verifying((list) => list.map(one)),
      ),
    ];
  };
  yield row('verifyManyDigests with new compressed keys', ecdsaBatch, addonEcdsa(ADDON));

  const recovering = (many: Way<Sample, Uint8Array | null>['many']): Way<Sample, Uint8Array | null> => ({
    many,
    areRight: (points, list) =>
      points.length === list.length &&
      list.every(({ d }, i) => isSame(points[i], tiny.pointFromScalar(d, false) as Uint8Array)),
  });
  const ourRecovery = recovering((list) =>
    k1
      .recoverPublicKeys(list.map(({ digest, recoveryLast }) => [digest, recoveryLast]))
      .map((key) => key && k1.exportKey(key, 'raw')),
  );
  const addonRecovery =
    addon &&
    recovering((list) =>
      list.map(({ signature, recoveryId, digest }) => addon.ecdsaRecover(signature, recoveryId, digest, false)),
    );
  yield row('recoverPublicKeys', ourRecovery, addonRecovery ? [peer(ADDON, LONGEST_LOOP, addonRecovery)] : []);

  const title = 'BIP-340 verifyMany with new keys';
  const allGood = bip340Batch(() => false);
  yield row(`${title}, all good`, allGood, addonEcdsa(`${ADDON}'s ECDSA`));
  for (const [share, isBad] of [
    ['one', (place: number) => place === BATCH - 1],
    ['half', (place: number) => place % 2 === 1],
  ] as const) {
    const plain = [batch('its plain verdicts', plainVerdicts), batch('its ECDSA batch', ecdsaBatch)];
    yield row(`${title}, ${share} bad`, bip340Batch(isBad), plain);
  }
}

async function* fromJwks(curve: 'P-256' | 'Ed25519', newKeys: number): AsyncIterable<Contest> {
  async function makeItem() {
    const key = await generateKey(curve === 'Ed25519' ? { type: 'ed25519' } : { type: 'ec', curve });
    const message = randomBytes(32);
    return { jwk: { ...exportKey(key.publicKey, 'jwk') }, message, signature: createSigner(key).sign(message) };
  }
  type Item = Awaited<ReturnType<typeof makeItem>>;
  const items: Item[] = [];
  while (items.length < newKeys) items.push(await makeItem());

  const { batch, single, peer } = listEntrants(items);
  const hash = hashOf(curve);
  const native = verifying<Item>((list) =>
    list.map(({ jwk, message, signature }) => verify(hash, message, { key: jwk, format: 'jwk' }, signature)),
  );
  const together = verifying<Item>((list) =>
    verifyMany(list.map(({ jwk, message, signature }) => [jwk, message, signature])),
  );
  const alone = verifying<Item>((list) =>
    list.map(({ jwk, message, signature }) => createVerifier(jwk).verify(message, signature)),
  );
  yield {
    title: `${curve} verifyMany with new JWKs`,
    isSustained: true,
    ours: batch('splitpow', together),
    peers: [peer('node:crypto', LONGEST_LOOP, native)],
  };
  yield { title: `${curve} verify once with a new JWK`, ours: single(alone), peers: [peer('node:crypto', 1, native)] };
}

export async function* strangers(newKeys: number): AsyncIterable<Contest> {
  yield* onSecp256k1(newKeys);
  yield* fromJwks('P-256', newKeys);
  yield* fromJwks('Ed25519', newKeys);
}
