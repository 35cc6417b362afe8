/** generateKey. */
import type { GenerateKeyOptions, Key } from '../keys/api.js';
import type { KeyGenerator } from '../keys/generate.js';
import { keyFrom } from '../keys/key.js';
import { eitherOf, SplitpowError } from '../support/errors.js';
import { runTaskAsync } from '../support/task.js';
import { refuseRest, signalIn } from './input/arguments.js';
import { PROGRESS_OPTIONS, readKernelName, readOptions, readProgressOptions } from './input/options.js';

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

/** The option `type` may be left out where an entry point has only one. */
export function generateKeyFor(generators: readonly KeyGenerator[]): (options?: unknown) => Promise<Key> {
  return async function generateKey(options?: unknown, ...rest: unknown[]) {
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
  };
}
