import type { Suite } from '../support/contest.js';
import { batches } from './batches.js';
import { cold } from './cold.js';
import { cores } from './cores.js';
import { curves } from './curves.js';
import { dsa } from './dsa.js';
import { jose } from './jose.js';
import { modPowSuite } from './mod-pow.js';
import { nodePowerPeers } from './mod-pow-peers.js';
import { newKeys } from './new-keys.js';
import { protocols } from './protocols.js';
import { rsa } from './rsa.js';
import { secp256k1 } from './secp256k1.js';
import { server } from './server.js';
import { strangers } from './strangers.js';
import { sums } from './sums.js';
import { tables } from './tables.js';
import { tinySecp256k1 } from './tiny-secp256k1.js';

export const SUITES: Readonly<Record<string, Suite>> = {
  curves: { heading: 'Curves, with a key in use', contests: curves },
  dsa: { heading: 'DSA', contests: dsa },
  rsa: { heading: 'RSA and primes', contests: rsa },
  batches: { heading: 'Batches, with the time for each item', contests: batches },
  cores: { heading: 'The signing service, with the time for each signature', contests: cores },
  'new-keys': { heading: 'A key that is used once', contests: newKeys },
  strangers: { heading: "Strangers' keys, with the time for each item", contests: strangers },
  cold: { heading: 'Cold start', contests: cold },
  server: { heading: 'A loaded server, with the time for each request', contests: server },
  jose: { heading: 'Tokens with jose', contests: jose },
  secp256k1: { heading: 'Bitcoin, Ethereum and Nostr', contests: secp256k1 },
  tiny: { heading: 'The interface of tiny-secp256k1, with a new key in each call', contests: tinySecp256k1 },
  tables,
  modpow: modPowSuite(nodePowerPeers),
  sums: { heading: 'Many terms, and ECDH', contests: sums },
  protocols: { heading: 'Protocols', contests: protocols },
};
