/**
 * How a link names a step, as `to=ID`. A step's id is the name that it works out, such as `d` or `C_3`. If that name is worked out
 * again, the second such step is `x.2`, and so on. So a lesson can gain and lose other steps, and its links still hold.
 */
import type { Trace } from 'splitpow/teach';
import { sidesOf } from './expression.js';

const known = new WeakMap<Trace, readonly string[]>();

export function idsOf(trace: Trace): readonly string[] {
  const counts = new Map<string, number>();
  const ids =
    known.get(trace) ??
    trace.steps.map((step) => {
      const { name } = sidesOf(step);
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      return count > 1 ? `${name}.${count}` : name;
    });
  known.set(trace, ids);
  return ids;
}

/**
 * The index of the step with this id. Other numbers may leave a trace without it, as a shorter exponent has no `C_9`. It is then the
 * last step of the same letter, or else the first step.
 */
export function indexOf(trace: Trace, id = ''): number {
  const ids = idsOf(trace);
  if (ids.includes(id)) return ids.indexOf(id);
  const letterOf = (name: string): string => name.split(/[_.]/)[0];
  return Math.max(
    0,
    ids.findLastIndex((other) => letterOf(other) === letterOf(id)),
  );
}
