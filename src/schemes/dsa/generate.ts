/** Makes DSA keys, on a given group or a new one. */

import { type Options, readCount } from '../../api/input/options.js';
import { readBigint } from '../../api/input/values.js';
import type { KeyGenerator } from '../../keys/generate.js';
import { isKey, materialOf } from '../../keys/key.js';
import { modularMachine, readKernel } from '../../modular/kernels.js';
import { WORST_CASE_ROUNDS } from '../../modular/miller-rabin.js';
import { Modulus } from '../../modular/modulus.js';
import { slicedPower } from '../../modular/powers.js';
import { findPrime, randomPrime } from '../../modular/primes.js';
import { SplitpowError } from '../../support/errors.js';
import { bigintToBytes } from '../../support/integer.js';
import type { KernelName } from '../../support/kernel-name.js';
import { MAX_MODULUS_BITS } from '../../support/limits.js';
import { randomBetween } from '../../support/random-integer.js';
import { type Task, taskPart } from '../../support/task.js';
import { type DsaGroup, groupCheck, LEAST_ORDER_BITS, rememberPrime } from './group.js';
import { checkDsaKey, type DsaMaterial } from './key.js';

const DEFAULT_BITS = 2048;
const LEAST_BITS = 1024;
/** A longer q would gain nothing, as the longest hash has this many bits. */
const MAX_NEW_ORDER_BITS = 512;

type Sizes = readonly [bits: number, orderBits: number];

export const dsaKeyGenerator: KeyGenerator = {
  name: 'dsa',
  options: ['group', 'bits', 'orderBits'],
  start(options) {
    const kernel = readKernel(options.kernel);
    return options.group === undefined ? keyOnNewGroup(readSizes(options), kernel) : keyOn(readGroup(options));
  },
};

function* keyOnNewGroup([bits, orderBits]: Sizes, kernel: KernelName): Task<DsaMaterial> {
  const group = yield* taskPart(findDsaGroup(bits, orderBits, kernel), 0, 0.99);
  return yield* taskPart(keyOn(group), 0.99, 1);
}

/** The group is checked in steps first, so that the key's check finds it known. */
function* keyOn({ p, q, g }: DsaGroup): Task<DsaMaterial> {
  yield* groupCheck({ p, q, g }, 'proven');
  yield 1;
  return checkDsaKey({ type: 'dsa', p, q, g, x: randomBetween(1n, q) });
}

function readSizes(options: Options): Sizes {
  const { bits: givenBits = DEFAULT_BITS } = options;
  const bits = readCount(givenBits, 'bits', LEAST_BITS, MAX_MODULUS_BITS);
  const { orderBits = bits < 2048 ? 160 : 256 } = options;
  return [bits, readCount(orderBits, 'orderBits', LEAST_ORDER_BITS, MAX_NEW_ORDER_BITS)];
}

function readGroup({ group, bits, orderBits }: Options): DsaGroup {
  if (bits !== undefined || orderBits !== undefined) {
    throw new SplitpowError('INVALID_OPTION', 'a group has its own sizes; give either group, or bits and orderBits');
  }
  const members: unknown = isKey(group) ? materialOf(group) : group;
  const { p, g, order, q = order } = (members ?? {}) as Options;
  if (p === undefined || g === undefined || q === undefined) {
    const message = 'group must be { p, q, g }, a group from splitpow/groups, or a DSA Key';
    throw new SplitpowError('INVALID_OPTION', message);
  }
  return {
    p: readBigint(p, 'group.p', 'INVALID_OPTION'),
    q: readBigint(q, 'group.q', 'INVALID_OPTION'),
    g: readBigint(g, 'group.g', 'INVALID_OPTION'),
  };
}

/** Finds a random prime q, a random prime p = 1 mod 2 q, and a generator as in FIPS 186-4, appendix A.2.1. */
function* findDsaGroup(bits: number, orderBits: number, kernel: KernelName): Task<DsaGroup> {
  const q = yield* taskPart(randomPrime(orderBits, kernel), 0, 0.05);
  const step = 2n * q;
  const [least, limit] = [(1n << BigInt(bits - 1)) / step + 1n, (1n << BigInt(bits)) / step];
  const draw = (): bigint => step * randomBetween(least, limit) + 1n;
  // Numbers of this form are too thin a part of all for the average-case bound.
  const p = yield* taskPart(findPrime({ bits, kernel, draw, rounds: WORST_CASE_ROUNDS }), 0.05, 1);
  rememberPrime(p);
  return { p, q, g: yield* taskPart(findGenerator(p, q, kernel), 1, 1) };
}

function* findGenerator(p: bigint, q: bigint, kernel: KernelName): Task<bigint> {
  const machine = modularMachine(kernel);
  const modulus = Modulus.kept(machine, p);
  for (let h = 2n; ; h++) {
    yield 0;
    const g = yield* slicedPower(modulus, {
      exponent: bigintToBytes((p - 1n) / q),
      loadBase: (ring) => ring.from(machine.fromBigint(h, 32)),
      finish: (ring, x) => machine.bigintOf(ring.toNatural(x)),
    });
    if (g !== 1n) return g;
  }
}
