import { readKernel } from '../../kernel/builds.js';
import { readKernelName } from '../../kernel/names.js';
import type { KernelName } from '../../methods/problem.js';
import { SplitpowError } from '../../support/errors.js';
import type { Integer } from '../../support/integer.js';
import { type Options, readOptions } from '../../support/options.js';
import { refuseSurplus } from '../../support/surplus.js';
import { PROGRESS_OPTIONS, type ProgressOptions, runTaskAsync, type Task } from '../../support/task.js';
import { type Key, keyFrom } from '../key.js';
import type { KeyMaterial } from '../material.js';
import { generateEc, generateEd25519 } from './curve.js';
import { generateDsa } from './dsa.js';
import { generateRsa } from './rsa.js';

interface RsaKeyOptions {
  type: 'rsa';
  /** 2048 by default. */
  bits?: number | undefined;
  /** 65537 by default. */
  e?: Integer | undefined;
}

interface DsaKeyOptions {
  type: 'dsa';
  /** Numbers, a group from splitpow/groups, or a DSA key whose group to share. Without one, a new group is made. */
  group?: { p: Integer; q: Integer; g: Integer } | { p: Integer; g: Integer; order: Integer } | Key | undefined;
  /** A new group's p: 2048 by default. */
  bits?: number | undefined;
  /** A new group's q: 256 by default, or 160 if p has fewer than 2048 bits. */
  orderBits?: number | undefined;
}

type CurveKeyOptions = { type: 'ec'; curve: 'P-256' | 'P-384' | 'P-521' } | { type: 'ed25519' };

export type GenerateKeyOptions = (RsaKeyOptions | DsaKeyOptions | CurveKeyOptions) &
  ProgressOptions & { kernel?: KernelName | undefined };

interface KeyType {
  readonly options: readonly string[];
  /** Reads the options at once, and leaves the work to the task. */
  start(options: Options): Task<KeyMaterial>;
}

const KEY_TYPES: Readonly<Record<string, KeyType>> = {
  rsa: { options: ['bits', 'e'], start: (options) => generateRsa(options, readKernel(options.kernel)) },
  dsa: {
    options: ['group', 'bits', 'orderBits'],
    start: (options) => generateDsa(options, readKernel(options.kernel)),
  },
  ec: { options: ['curve'], start: generateEc },
  ed25519: { options: [], start: generateEd25519 },
};

/** A new private key. The work goes in short steps, between which the event loop runs. */
export async function generateKey(options: GenerateKeyOptions): Promise<Key>;
export async function generateKey(options: GenerateKeyOptions, ...surplus: unknown[]): Promise<Key> {
  refuseSurplus(surplus, 'generateKey', 'signal');
  const { type } = readOptions(options, ['type', ...Object.keys(options ?? {})], 'generateKey');
  if (typeof type !== 'string' || !Object.hasOwn(KEY_TYPES, type)) {
    throw new SplitpowError('INVALID_OPTION', "generateKey needs a type: 'rsa', 'dsa', 'ec' or 'ed25519'");
  }
  const known = ['type', ...KEY_TYPES[type].options, ...PROGRESS_OPTIONS, 'kernel'];
  const given = readOptions(options, known, `generateKey for '${type}'`);
  readKernelName(given.kernel);
  return keyFrom(await runTaskAsync(KEY_TYPES[type].start(given), given));
}
