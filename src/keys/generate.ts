/** The work of generateKey. */

import { refuseRest, signalIn } from '../api/input/arguments.js';
import {
  type Options,
  PROGRESS_OPTIONS,
  readKernelName,
  readOptions,
  readProgressOptions,
} from '../api/input/options.js';
import { eitherOf, SplitpowError } from '../support/errors.js';
import { runTaskAsync, type Task } from '../support/task.js';
import type { Key } from './api.js';
import { keyFrom } from './key.js';
import type { KeyMaterial } from './key-type.js';

/** Makes the keys of one type. */
export interface KeyGenerator {
  /** The value of the option `type` that asks for it. */
  readonly name: string;
  /** Its options besides `type`, `kernel` and those of progress. */
  readonly options: readonly string[];
  /** Reads the options at once, and leaves the work to the task. */
  start(options: Options): Task<KeyMaterial>;
}

/** The option `type` may be left out where an entry point has only one. `rest` is what follows the options. */
export async function makeKey(
  options: unknown,
  rest: readonly unknown[],
  generators: readonly KeyGenerator[],
): Promise<Key> {
  refuseRest(rest, 'generateKey');
  const only = generators.length === 1 ? generators[0].name : undefined;
  const { type = only } = readOptions(options, ['type', ...Object.keys(options ?? {})], 'generateKey');
  const generator = generators.find(({ name }) => name === type);
  if (!generator) {
    const names = generators.map(({ name }) => `'${name}'`);
    throw new SplitpowError('INVALID_OPTION', `generateKey needs a type: ${eitherOf(names)}`);
  }
  const known = ['type', ...generator.options, ...PROGRESS_OPTIONS, 'kernel'];
  const given = readOptions(options, known, `generateKey for '${type}'`);
  readKernelName(given.kernel);
  return keyFrom(
    await runTaskAsync(
      generator.start(given),
      readProgressOptions({ ...given, signal: given.signal ?? signalIn(rest) }),
    ),
  );
}
