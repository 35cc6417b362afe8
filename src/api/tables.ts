/** What fixedBase and fixedPoint have in common: their options, their two ways to run, and the object that they give. */

import type { TableSettings } from '../kernel/table.js';
import { FAMILIES, type Method, type MethodName } from '../methods/fixed-base/registry.js';
import type { Plan } from '../methods/planner.js';
import { type Disposable, disposable, Held } from '../support/disposable.js';
import type { KernelName } from '../support/kernel-name.js';
import { runTask, runTaskAsync, type Task } from '../support/task.js';
import { optionsIn, refuseRest, signalIn } from './input/arguments.js';
import { type Budget, readBatch, readBudget } from './input/budget.js';
import { readMethod } from './input/methods.js';
import {
  type Options,
  PROGRESS_OPTIONS,
  readFlag,
  readKernelName,
  readOptions,
  readProgressOptions,
} from './input/options.js';

export interface TableOptions {
  /** The most that the table may occupy; 1 MiB by default. */
  budget?: Budget | undefined;
  /** How many exponents or scalars usually come at once; 1 by default. It steers only which table the budget buys. */
  batch?: number | undefined;
  /** Declares the exponents, or on a curve the scalars, public. */
  variableTime?: boolean | undefined;
  /** A whole method, or a name to have its parameters planned. By default it is the fastest that fits. */
  method?: Method | MethodName | undefined;
  /** By default it is the best that the engine can run. */
  kernel?: KernelName | undefined;
}

const OPTIONS = ['budget', 'batch', 'variableTime', 'method', 'kernel'];

/** Reads the options in TableOptions. A curve's inverses are free, so methods there are signed by default. */
export function readTableSettings(options: Options, onCurve: boolean): TableSettings {
  return {
    variableTime: readFlag(options.variableTime, 'variableTime'),
    budget: readBudget(options.budget),
    batch: readBatch(options.batch),
    kernel: readKernelName(options.kernel),
    method: options.method === undefined ? undefined : readMethod(options.method, FAMILIES, onCurve),
  };
}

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

type Methods<Results> = { [Name in keyof Results]: (given: unknown, options?: object) => Results[Name] };

/**
 * Makes the object that a user holds. Each of `methods` becomes a method of one argument. That is an integer, or in `ofLists` a list of them.
 * `optionsOf` names the options of
 * those that have any. `dispose` releases the tables and drops `state`, so a method must reach anything large through
 * `held` alone. The object is entered in `known`, where multiPow or multiMultiply looks up a term's base.
 */
export function tableHandle<
  State extends { readonly plan: Plan; readonly tables: readonly { release(): void }[] },
  Results,
>(
  state: State,
  methods: { [Name in keyof Results]: (held: Held<State>, given: unknown, options: Options) => Results[Name] },
  known: WeakMap<object, Held<State>>,
  { ofLists, optionsOf = {} }: { ofLists: readonly string[]; optionsOf?: Readonly<Record<string, readonly string[]>> },
): NoInfer<Disposable & { readonly plan: Plan } & Methods<Results>> {
  const held = new Held('table', state, ({ tables }) => {
    for (const table of tables) table.release();
  });
  const guarded = {} as Methods<Results>;
  for (const name in methods) {
    const method = methods[name];
    // A number after an integer could be meant as a second operand.
    const numbers = ofLists.includes(name) ? undefined : 'no numbers';
    guarded[name] = (given, ...rest: unknown[]) => {
      const names = optionsOf[name];
      if (!names) refuseRest(rest, name, numbers);
      const options = names ? readOptions(optionsIn(rest, name, numbers), names, name) : {};
      return method(held, given, options);
    };
  }
  const handle = disposable({ plan: state.plan, ...guarded, dispose: () => held.dispose() });
  known.set(handle, held);
  return handle;
}
