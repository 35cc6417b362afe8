import type { Trace, TraceKind } from 'splitpow/teach';
import type { Params } from '../route.js';
import type { Example, Values } from '../ui/example.js';

/** Puts new values in the lesson's form. */
export type Load = (values: Params) => void;

/** A lesson as the page presents it. The steps themselves come from splitpow/teach. */
export interface Lesson extends Example {
  /** Its name in the address. */
  readonly id: string;
  /** Its name in the list. */
  readonly name: string;
  readonly intro: string;
  conclude(trace: Trace): string;
  /** Something to show with the steps. `shown` is the number of steps whose answers are on show. */
  aside?(trace: Trace, shown: number, load: Load): HTMLElement;
  /** Something to show while the numbers give no steps, from which to pick better ones. `values` holds every field's text. */
  sketch?(values: Params, load: Load): HTMLElement | undefined;
}

type Definition<K extends TraceKind> = Pick<
  Lesson,
  'name' | 'intro' | 'fields' | 'presets' | 'source' | 'derive' | 'sketch'
> & {
  yields?(trace: Trace<K>, chosen: Params): Values;
  conclude(trace: Trace<K>): string;
  aside?(trace: Trace<K>, shown: number, load: Load): HTMLElement;
};

/** Ties a definition to the type of its own trace. */
export function lesson<K extends TraceKind>(kind: K, definition: Definition<K>): Lesson {
  return { id: kind, fixed: { kind }, ...definition } as unknown as Lesson;
}
