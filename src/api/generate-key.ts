/**
 * generateKey, and the readers of each key type's options. An entry point passes in the functions that make its keys. If
 * this file imported them, every entry point would load the wasm of every type.
 */
import type { Curve } from '../curves/curve.js';
import type { GenerateKeyOptions, Key } from '../keys/api.js';
import { keyFrom, materialOf } from '../keys/key.js';
import type { KeyMaterial } from '../keys/key-type.js';
import { asKey } from '../keys/read-object.js';
import type { DsaGroup, DsaGroupSizes } from '../schemes/dsa/group.js';
import type { DsaKeySettings } from '../schemes/dsa/key.js';
import type { RsaKeySettings } from '../schemes/rsa/key.js';
import { eitherOf, invalidOption } from '../support/errors.js';
import type { KernelName } from '../support/kernel-name.js';
import { LEAST_ORDER_BITS, MAX_MODULUS_BITS } from '../support/limits.js';
import { runTaskAsync, type Task } from '../support/task.js';
import { refuseRest, signalIn } from './input/arguments.js';
import {
  type Options,
  PROGRESS_OPTIONS,
  readCount,
  readCurve,
  readKernelName,
  readOptions,
  readProgressOptions,
} from './input/options.js';
import { readBigint } from './input/values.js';

export interface GenerateFunctions {
  /**
   * Makes a new private key. The work goes in short steps, between which the event loop runs.
   *
   * @example
   * ```js
   * import { generateKey } from 'splitpow/sign';
   *
   * const key = await generateKey({ type: 'rsa', bits: 2048 });
   * key.publicKey.bits; // => 2048
   * ```
   */
  generateKey(options: GenerateKeyOptions): Promise<Key>;
}

/** Makes the keys of one type. */
export interface KeyGenerator {
  /** The value of the option `type` that asks for it. */
  readonly name: string;
  /** Its options besides `type`, `kernel` and those of progress. */
  readonly options: readonly string[];
  /** Reads the options at once, and leaves the work to the task. */
  start(options: Options, kernel: KernelName | undefined): Task<KeyMaterial>;
}

/** The option `type` may be left out where an entry point has only one. */
export function generateKeyFor(generators: readonly KeyGenerator[]): (options?: unknown) => Promise<Key> {
  return async function generateKey(options?: unknown, ...rest: unknown[]) {
    refuseRest(rest, 'generateKey');
    const only = generators.length === 1 ? generators[0].name : undefined;
    const { type = only } = readOptions(options, ['type', ...Object.keys(options ?? {})], 'generateKey');
    const generator = generators.find(({ name }) => name === type);
    if (!generator) {
      const names = generators.map(({ name }) => `'${name}'`);
      throw invalidOption('type', `generateKey needs a type: ${eitherOf(names)}`);
    }
    const known = ['type', ...generator.options, ...PROGRESS_OPTIONS, 'kernel'];
    const given = readOptions(options, known, `generateKey for '${type}'`);
    const task = generator.start(given, readKernelName(given.kernel));
    return keyFrom(await runTaskAsync(task, readProgressOptions({ ...given, signal: given.signal ?? signalIn(rest) })));
  };
}

export function ecGeneratorFor<C extends Curve>(
  generate: (curve: C) => KeyMaterial,
  curves: readonly C[],
): KeyGenerator {
  return {
    name: 'ec',
    options: ['curve'],
    start(options) {
      if (options.curve === 'Ed25519' && curves.length > 1)
        throw invalidOption('curve', "for Ed25519, use { type: 'ed25519' }");
      const curve = readCurve(options.curve, curves);
      return inOneStep(() => generate(curve));
    },
  };
}

/**
 * The type 'ed25519' names its curve, so it needs no option `curve`. The other functions of splitpow/ed25519 take that
 * option, so that entry point passes `curves` to allow it here too.
 */
export function ed25519GeneratorFor(generate: () => KeyMaterial, curves?: readonly Curve[]): KeyGenerator {
  return {
    name: 'ed25519',
    options: curves ? ['curve'] : [],
    start({ curve }) {
      if (curves) readCurve(curve, curves);
      return inOneStep(generate);
    },
  };
}

/** A key on a curve is made so quickly that its task has only one step. */
function* inOneStep(generate: () => KeyMaterial): Task<KeyMaterial> {
  yield 0;
  return generate();
}

const DEFAULT_BITS = 2048;
const LEAST_RSA_BITS = 512;
const DEFAULT_E = 65_537n;
const MAX_E_BITS = 256;

export function rsaGeneratorFor(generate: (settings: RsaKeySettings) => Task<KeyMaterial>): KeyGenerator {
  return {
    name: 'rsa',
    options: ['bits', 'e'],
    start: ({ bits = DEFAULT_BITS, e = DEFAULT_E }, kernel) =>
      generate({ bits: readCount(bits, 'bits', LEAST_RSA_BITS, MAX_MODULUS_BITS), e: readPublicExponent(e), kernel }),
  };
}

function readPublicExponent(value: unknown): bigint {
  const e = readBigint(value, 'e', 'INVALID_OPTION');
  if (e >= 3n && e % 2n === 1n && e >> BigInt(MAX_E_BITS) === 0n) return e;
  throw invalidOption('e', `e must be odd, at least 3 and below 2^${MAX_E_BITS}; the usual one is 65537`);
}

const LEAST_DSA_BITS = 1024;
/** A new group's q is at most as long as SHA-512's digest. A longer one would gain nothing. */
const MAX_ORDER_BITS = 512;

export function dsaGeneratorFor(generate: (settings: DsaKeySettings) => Task<KeyMaterial>): KeyGenerator {
  return {
    name: 'dsa',
    options: ['group', 'bits', 'orderBits'],
    start: (options, kernel) =>
      generate(options.group === undefined ? { sizes: readSizes(options), kernel } : { group: readGroup(options) }),
  };
}

function readSizes(options: Options): DsaGroupSizes {
  const { bits: givenBits = DEFAULT_BITS } = options;
  const bits = readCount(givenBits, 'bits', LEAST_DSA_BITS, MAX_MODULUS_BITS);
  const { orderBits = bits < 2048 ? 160 : 256 } = options;
  return { bits, orderBits: readCount(orderBits, 'orderBits', LEAST_ORDER_BITS, MAX_ORDER_BITS) };
}

function readGroup({ group, bits, orderBits }: Options): DsaGroup {
  if (bits !== undefined || orderBits !== undefined) {
    const message = 'a group has its own sizes; give either group, or bits and orderBits';
    throw invalidOption(bits === undefined ? 'orderBits' : 'bits', message);
  }
  const key = asKey(group);
  const members: unknown = key ? materialOf(key) : group;
  const { p, g, order, q = order } = (members ?? {}) as Options;
  if (p === undefined || g === undefined || q === undefined) {
    throw invalidOption('group', 'group must be { p, q, g }, a group from splitpow/groups, or a DSA Key');
  }
  return {
    p: readBigint(p, 'group.p', 'INVALID_OPTION'),
    q: readBigint(q, 'group.q', 'INVALID_OPTION'),
    g: readBigint(g, 'group.g', 'INVALID_OPTION'),
  };
}
