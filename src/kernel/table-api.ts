/** What fixedBase and fixedPoint have in common: their options, their two ways to run, and the object that they give. */

import { optionsIn, refuseRest, signalIn } from '../api/input/arguments.js';
import type { Budget } from '../api/input/budget.js';
import { type Options, PROGRESS_OPTIONS, readOptions, readProgressOptions } from '../api/input/options.js';
import type { Method, MethodName } from '../methods/fixed-base/registry.js';
import type { Plan } from '../methods/planner.js';
import { type Disposable, disposable, Held } from '../support/disposable.js';
import type { Integer } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';
import { runTask, runTaskAsync, type Task } from '../support/task.js';

export interface TableOptions {
  /** The most that the table may occupy; 1 MiB by default. */
  budget?: Budget | undefined;
  /** Declares the exponents, or on a curve the scalars, public. */
  variableTime?: boolean | undefined;
  /** A whole method, or a name to have its parameters planned. By default it is the fastest that fits. */
  method?: Method | MethodName | undefined;
  /** By default it is the best that the engine can run. */
  kernel?: KernelName | undefined;
}

const OPTIONS = ['budget', 'variableTime', 'method', 'kernel'];

export interface TableMaker<T> {
  /** The name of the synchronous public function. */
  readonly name: string;
  /** Its options besides those of TableOptions. */
  readonly options: readonly string[];
  /** Reads and copies every input at once, as the caller may change them while the task builds the table. */
  prepare(options: Options): Task<T>;
}

export function makeTable<T>(maker: TableMaker<T>, options: unknown, surplus: readonly unknown[]): T {
  refuseRest(surplus, maker.name);
  return runTask(maker.prepare(readOptions(options, [...maker.options, ...OPTIONS], maker.name)));
}

export async function makeTableAsync<T>(
  maker: TableMaker<T>,
  options: unknown,
  surplus: readonly unknown[],
): Promise<T> {
  const name = `${maker.name}Async`;
  refuseRest(surplus, name);
  const given = readOptions(options, [...maker.options, ...OPTIONS, ...PROGRESS_OPTIONS], name);
  return runTaskAsync(
    maker.prepare(given),
    readProgressOptions({ ...given, signal: given.signal ?? signalIn(surplus) }),
  );
}

type Methods<Results> = { [Name in keyof Results]: (k: Integer, options?: object) => Results[Name] };

/**
 * Makes the object that a user holds. Each of `methods` becomes a method of k, which works until it is disposed of.
 * Then its tables are released, and `state` is let go of, so the methods should reach all that is large through it.
 * The object is entered in `known`, by which a product of powers finds the state of a table among its terms.
 * `optionsOf` names the options of those methods that have any.
 */
export function tableHandle<State extends { readonly tables: readonly { release(): void }[] }, Results>(
  plan: Plan,
  state: State,
  methods: { [Name in keyof Results]: (state: State, k: Integer, options: Options) => Results[Name] },
  known: WeakMap<object, Held<State>>,
  optionsOf: Readonly<Record<string, readonly string[]>> = {},
): NoInfer<Disposable & { readonly plan: Plan } & Methods<Results>> {
  const held = new Held('table', state, ({ tables }) => {
    for (const table of tables) table.release();
  });
  const guarded = {} as Methods<Results>;
  for (const name in methods) {
    const method = methods[name];
    guarded[name] = (k, ...rest: unknown[]) => {
      const names = optionsOf[name];
      if (!names) refuseRest(rest, name, 'no numbers');
      const options = names ? readOptions(optionsIn(rest, name, 'no numbers'), names, name) : {};
      return method(held.get(), k, options);
    };
  }
  const handle = disposable({ plan, ...guarded, dispose: () => held.dispose() });
  known.set(handle, held);
  return handle;
}
