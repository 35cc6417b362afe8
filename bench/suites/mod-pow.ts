/** Powers with no table. Its contests against bigint run in browsers too. */
import { modPow } from 'splitpow';
import { type Contender, type Contest, contender, type Suite } from '../support/contest.js';
import { bigintPow, randomBits, randomOdd } from '../support/numbers.js';

/** A peer gets the operands once, and may prepare them. */
export interface PowerPeer {
  readonly name: string;
  prepare(base: bigint, exponent: bigint, modulus: bigint): { run(): unknown; read(result: unknown): bigint };
}

/** `loadPeers` gives those besides bigint. */
export function modPowSuite(loadPeers: () => Promise<PowerPeer[]>): Suite {
  return {
    heading: 'Powers with no table',
    async *contests() {
      yield* modPowContests(await loadPeers());
    },
  };
}

function* modPowContests(peers: readonly PowerPeer[]): Iterable<Contest> {
  for (const bits of [256, 1024, 2048, 3072]) {
    // The exponent is full length, and below the modulus as OpenSSL's RSA asks.
    const modulus = randomOdd(bits) | (1n << BigInt(bits - 2));
    const [base, exponent] = [randomBits(bits - 1), randomOdd(bits) & ~(1n << BigInt(bits - 2))];
    const expected = bigintPow(base, exponent, modulus);
    const plain = (name: string, pow: typeof bigintPow): Contender =>
      contender(
        name,
        () => pow(base, exponent, modulus),
        (result) => result === expected,
      );
    const others = peers.map(({ name, prepare }) => {
      const peer = prepare(base, exponent, modulus);
      return contender(name, peer.run, (result) => peer.read(result) === expected);
    });
    yield {
      title: `modPow ${bits}/${bits}, constant time`,
      ours: plain('splitpow', modPow),
      peers: [...others, plain('bigint', bigintPow)],
    };
  }
}
