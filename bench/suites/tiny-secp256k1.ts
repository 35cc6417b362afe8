/** splitpow/tiny-secp256k1 beside the package whose interface it has. Each call has a new key, and noble judges the results. */
import { randomBytes } from 'node:crypto';
import { secp256k1 as noble, schnorr } from '@noble/curves/secp256k1.js';
import * as splitpow from 'splitpow/tiny-secp256k1';
import type { Contest } from '../support/contest.js';
import { entrants } from '../support/entrants.js';
import { isSame, loadPeers, makeSample, type Sample } from './secp256k1.js';

type Ecc = typeof import('tiny-secp256k1');

const { Point } = noble;
const scalarOf = (bytes: Uint8Array): bigint => Point.Fn.fromBytes(bytes);

export async function* tinySecp256k1(newKeys: number): AsyncIterable<Contest> {
  const peers = await loadPeers();
  const samples = Array.from({ length: newKeys }, () => makeSample(peers));

  function contest<T>(
    name: keyof Ecc,
    call: (ecc: Ecc, sample: Sample) => T,
    check: (result: T, sample: Sample, work: (sample: Sample) => T) => boolean,
  ): Contest {
    const entrant = entrants(samples, check);
    return {
      title: `ecc.${name}`,
      ours: entrant('splitpow', (sample) => call(splitpow, sample)),
      peers: [entrant('tiny-secp256k1', (sample) => call(peers.tiny, sample))],
    };
  }
  const isDiscerning = (valid: boolean, sample: Sample, work: (sample: Sample) => boolean): boolean =>
    valid && !work({ ...sample, digest: randomBytes(32) });

  yield contest(
    'sign',
    (ecc, { digest, d }) => ecc.sign(digest, d),
    (signature, { digest, d }) => isSame(signature, noble.sign(digest, d, { prehash: false })),
  );
  yield contest(
    'verify',
    (ecc, { digest, compressed, signature }) => ecc.verify(digest, compressed, signature),
    isDiscerning,
  );
  yield contest(
    'pointFromScalar',
    (ecc, { d }) => ecc.pointFromScalar(d),
    (point, { d }) => isSame(point, noble.getPublicKey(d)),
  );
  // The digest serves as the tweak.
  yield contest(
    'pointAddScalar',
    (ecc, { compressed, digest }) => ecc.pointAddScalar(compressed, digest),
    (point, { d, digest }) => isSame(point, Point.BASE.multiply(Point.Fn.add(scalarOf(d), scalarOf(digest))).toBytes()),
  );
  yield contest(
    'pointMultiply',
    (ecc, { compressed, digest }) => ecc.pointMultiply(compressed, digest),
    (point, { compressed, digest }) => isSame(point, noble.getSharedSecret(digest, compressed)),
  );
  yield contest(
    'signSchnorr',
    (ecc, { digest, d, message }) => ecc.signSchnorr(digest, d, message),
    (signature, { digest, d, message }) => isSame(signature, schnorr.sign(digest, d, message)),
  );
  yield contest('verifySchnorr', (ecc, { digest, x, bip340 }) => ecc.verifySchnorr(digest, x, bip340), isDiscerning);
}
