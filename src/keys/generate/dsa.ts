/** DSA keys, on a given group or a new one. */
import type { KernelName } from '../../methods/problem.js';
import { randomBetween } from '../../modular/random-integer.js';
import { SplitpowError } from '../../support/errors.js';
import { MAX_MODULUS_BITS } from '../../support/limits.js';
import { type Options, readCount } from '../../support/options.js';
import { type Task, taskPart } from '../../support/task.js';
import { checkDsaKey, groupCheck, LEAST_ORDER_BITS, modulusCheck } from '../check/dsa.js';
import { isKey, materialOf } from '../key.js';
import type { DsaMaterial } from '../material.js';
import { type DsaGroup, findDsaGroup } from './dsa-group.js';
import { readIntegerOption } from './integer-option.js';

const DEFAULT_BITS = 2048;
const LEAST_BITS = 1024;
/** The longest hash has this many. */
const MAX_NEW_ORDER_BITS = 512;

type Sizes = readonly [bits: number, orderBits: number];

export function generateDsa(options: Options, kernel: KernelName): Task<DsaMaterial> {
  return options.group === undefined ? keyOnNewGroup(readSizes(options), kernel) : keyOnGivenGroup(readGroup(options));
}

function* keyOnNewGroup([bits, orderBits]: Sizes, kernel: KernelName): Task<DsaMaterial> {
  const group = yield* taskPart(findDsaGroup(bits, orderBits, kernel), 0, 0.99);
  return yield* taskPart(keyOn(group), 0.99, 1);
}

/** Modulo a composite p, the public key may give the private one away. */
function* keyOnGivenGroup(group: DsaGroup): Task<DsaMaterial> {
  const { p, q, g } = group;
  yield* taskPart(groupCheck(p, q, g), 0, 0.2);
  yield* taskPart(modulusCheck(p, q), 0.2, 0.99);
  return yield* taskPart(keyOn(group), 0.99, 1);
}

/** The group is checked in steps first, so that the key's check finds it known. */
function* keyOn({ p, q, g }: DsaGroup): Task<DsaMaterial> {
  yield* groupCheck(p, q, g);
  yield 1;
  return checkDsaKey({ p, q, g, x: randomBetween(1n, q) });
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
  return { p: readIntegerOption(p, 'group.p'), q: readIntegerOption(q, 'group.q'), g: readIntegerOption(g, 'group.g') };
}
