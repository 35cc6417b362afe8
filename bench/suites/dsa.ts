import { generateKeyPairSync } from 'node:crypto';
import { createSigner, createVerifier } from 'splitpow/sign';
import type { Contest } from '../support/contest.js';
import { nodeSigning, nodeVerifying, signing, verifying } from '../support/signatures.js';

export function* dsa(): Iterable<Contest> {
  for (const modulusLength of [2048, 3072]) {
    const key = { ...generateKeyPairSync('dsa', { modulusLength, divisorLength: 256 }), hash: 'sha256' };
    yield {
      title: `DSA sign ${modulusLength}/256`,
      ours: signing('splitpow', key, createSigner(key.privateKey).sign),
      peers: [nodeSigning(key)],
    };
    for (const budget of modulusLength === 2048 ? [undefined, '2 MiB', 0] : []) {
      yield {
        title: `DSA verify ${modulusLength}/256, ${budget === undefined ? 'no options' : `budget ${budget}`}`,
        ours: verifying('splitpow', key, createVerifier(key.publicKey, { budget }).verify),
        peers: [nodeVerifying(key)],
      };
    }
  }
}
