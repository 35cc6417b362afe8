import type { Suite } from '../support/contest.js';
import { cold } from './cold.js';
import { curves } from './curves.js';
import { dsa } from './dsa.js';
import { jose } from './jose.js';
import { modPowContests } from './mod-pow.js';
import { nodePowerPeers } from './mod-pow-peers.js';
import { protocols } from './protocols.js';
import { rsa } from './rsa.js';
import { secp256k1 } from './secp256k1.js';
import { sums } from './sums.js';
import { tables } from './tables.js';

export const SUITES: Readonly<Record<string, Suite>> = {
  dsa,
  rsa,
  curves,
  secp256k1,
  jose,
  sums,
  cold,
  tables,
  protocols,
  async *modpow() {
    yield* modPowContests(await nodePowerPeers());
  },
};
