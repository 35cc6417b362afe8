import type { Options } from '../api/input/options.js';
import type { Task } from '../support/task.js';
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

/** Making a key on a curve takes one short step. */
export function* inOneStep(make: () => KeyMaterial): Task<KeyMaterial> {
  yield 0;
  return make();
}
