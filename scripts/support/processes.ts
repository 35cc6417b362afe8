import { AssertionError } from 'node:assert';
import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { ROOT } from './project.js';

export interface RunOptions {
  readonly cwd?: string;
  readonly env?: Record<string, string>;
  readonly seconds?: number;
}

/** Runs a command to its end and gives its standard output. A failure throws with all that it printed. */
export function run(
  command: string,
  args: string[],
  { cwd = ROOT, env, seconds = 300 }: RunOptions = {},
): Promise<string> {
  // Vitest sets NODE_ENV to 'test', under which bundlers and npm would not act as they do for a user.
  const variables = { ...process.env, NODE_ENV: undefined, ...env };
  const options = { cwd, env: variables, timeout: 1000 * seconds, maxBuffer: 2 ** 26 };
  return new Promise((resolve, reject) => {
    execFile(command, args, options, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      const ending = error.killed ? `took over ${seconds} s` : `ended with ${error.signal ?? error.code}`;
      reject(new AssertionError({ message: `${[command, ...args].join(' ')} ${ending}\n${stdout}${stderr}` }));
    }).stdin?.end();
  });
}

/** Maps over the items with one task on each core. */
export async function inParallel<T, R>(items: readonly T[], task: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  const queue = items.entries();
  const work = async (): Promise<void> => {
    for (const [i, item] of queue) results[i] = await task(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return results;
}
