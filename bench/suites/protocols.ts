/** The arithmetic around the powers, and a whole protocol, against bigint. */
import { modPow, modulo } from 'splitpow';
import { rfc5114_2048_256 } from 'splitpow/groups';
import { type Contender, type Contest, contender } from '../support/contest.js';
import { randomBits, randomOdd, rotation } from '../support/numbers.js';
import { type Ballot, type Election, electionOnBigint, electionOnSplitpow, toBigint, toBytes } from './ballots.js';

/** The peer always gets bigints, ready made. */
function* products(count: number, bits: number): Iterable<Contest> {
  const modulus = randomOdd(bits);
  const bigints = Array.from({ length: count }, () => randomBits(bits + 64) % modulus);
  const plain = (): bigint => bigints.reduce((product, value) => (product * value) % modulus);
  const expected = plain();
  const { product } = modulo(modulus);
  for (const [form, values] of Object.entries({ bytes: bigints.map((x) => toBytes(x, bits / 8)), bigints })) {
    yield {
      title: `product of ${count} values of ${bits} bits, as ${form}`,
      ours: contender(
        'splitpow',
        () => product(values),
        (result) => toBigint(result) === expected,
      ),
      peers: [contender('bigint', plain, (result) => result === expected)],
    };
  }
}

function convert<From, To>({ a, b, c, s }: Ballot<From>, each: (x: From, length: number) => To): Ballot<To> {
  return { a: each(a, 256), b: each(b, 256), c: c.map((x) => each(x, 32)), s: s.map((x) => each(x, 32)) };
}

/** A ballot is right if the other side accepts it, and if its own side refuses it once it is spoilt. */
function voter<N>(
  name: string,
  own: Election<N>,
  verifies: boolean,
  accepts: (ballot: Ballot<N>) => boolean,
): Contender {
  const votes = rotation([0, 1]);
  return contender(
    name,
    () => {
      const ballot = own.cast(votes.next());
      return !verifies || own.isValid(ballot) ? ballot : undefined;
    },
    (ballot) => ballot !== undefined && accepts(ballot) && !own.isValid({ ...ballot, b: ballot.a }),
  );
}

function* ballots(): Iterable<Contest> {
  const publicKey = modPow(rfc5114_2048_256.g, randomBits(256), rfc5114_2048_256.p);
  const [ours, peer] = [electionOnSplitpow(publicKey), electionOnBigint(publicKey)];
  for (const verifies of [false, true]) {
    yield {
      title: `A ballot 2048/256, encrypted${verifies ? ', proved and verified' : ' and proved'}`,
      ours: voter('splitpow', ours, verifies, (ballot) => peer.isValid(convert(ballot, toBigint))),
      peers: [voter('bigint radix-256 tables', peer, verifies, (ballot) => ours.isValid(convert(ballot, toBytes)))],
    };
  }
}

export function* protocols(): Iterable<Contest> {
  yield* products(500, 4096);
  yield* ballots();
}
