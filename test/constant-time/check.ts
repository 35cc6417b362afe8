import type { Defect } from '../support/defects.js';
import { freshLibrary, type Load } from '../support/fresh-library.js';
import { listings } from './engine.js';
import { type Site, sites } from './instrument.js';
import { seedRandomness } from './randomness.js';
import { compareToReference, type Mismatch, type TraceEvent, takeReference } from './trace.js';

/** A file in cases/ exports an array of these by default. */
export interface Case<Secret = unknown, Result = unknown> {
  readonly name: string;
  /** Two or more, by name. They must agree in all that is public, such as lengths. */
  readonly secrets: Record<string, Secret>;
  /** Gets a fresh library's `require`, does what is public or outside the promise, and returns the call to trace. */
  prepare(load: Load, secret: Secret): () => Result;
  /** Throws unless the result is right, so that a case cannot pass by doing nothing. */
  verify(result: Result, secret: Secret): void;
  /** The name of the wasm that does the work, if it is not 'modular'. Both of its kernels are tried. */
  readonly module?: string;
  /** Marks a control: a call whose traces must differ, and with 'in wasm', not first in what JavaScript copies. */
  readonly leaks?: boolean | 'in wasm';
  /** A control's defect, planted in the library. */
  readonly defect?: Defect;
}

export interface Difference extends Mismatch {
  readonly between: readonly [string, string];
}

export interface Outcome {
  readonly events: number;
  /** The sites in the first secret's trace. */
  readonly reached: ReadonlySet<Site>;
  readonly difference?: Difference;
}

function sitesIn(events: Int32Array): Set<Site> {
  const seen = new Uint8Array(sites.length);
  for (let i = 0; i < events.length; i += 2) seen[events[i]] = 1;
  return new Set(sites.filter((_, index) => seen[index]));
}

/**
 * Traces the case under each secret, from equal states, up to the first difference. The state is first a fresh library,
 * and then one that has used the first secret: if anything is remembered of it, its second use differs from another's.
 */
export function traceCase(subject: Case, module: string, warm: (load: Load) => void = () => {}): Outcome {
  const [first, ...others] = Object.keys(subject.secrets);
  if (others.length === 0) throw new Error('a case needs two secrets or more');

  function compare(names: readonly string[], earlier?: string): Outcome {
    const label = (name: string): string => (earlier ? `${name}, after ${earlier}` : name);
    const prepare = (name: string): (() => unknown) => {
      const load = freshLibrary(subject.defect);
      warm(load);
      if (earlier) {
        seedRandomness(`${subject.name}/${earlier}`);
        subject.prepare(load, subject.secrets[earlier])();
      }
      seedRandomness(`${subject.name}/${label(name)}`);
      return subject.prepare(load, subject.secrets[name]);
    };
    const reference = takeReference(prepare(first));
    subject.verify(reference.result, subject.secrets[first]);
    const outcome = { events: reference.events.length / 2, reached: sitesIn(reference.events) };
    const didWork = [...outcome.reached].some((site) => site.module === module && site.leak !== 'call');
    if (!didWork) throw new Error(`the trace of ${module} is empty`);
    for (const name of names) {
      const { result, mismatch } = compareToReference(prepare(name));
      subject.verify(result, subject.secrets[name]);
      if (mismatch) return { ...outcome, difference: { ...mismatch, between: [label(first), label(name)] } };
    }
    return outcome;
  }

  const fresh = compare(others);
  return fresh.difference ? fresh : { ...fresh, difference: compare(others.slice(0, 1), first).difference };
}

export const leakingSite = ({ difference }: Outcome): Site | undefined =>
  difference?.actual && sites[difference.actual.site];

function describeEvent(event?: TraceEvent): string {
  if (!event) return 'the trace has ended';
  const { module, func, leak, line } = sites[event.site];
  return `${leak} ${event.value >>> 0} in ${func} (${line ? `${module}.wat:${line}` : module})`;
}

function excerpt({ module, line }: Site): string[] {
  const lines = listings.get(module)?.split('\n') ?? [];
  const start = Math.max(0, line - 12);
  return lines
    .slice(start, line + 1)
    .map((text, i) => `${start + i + 1 === line ? '>' : ' '} ${start + i + 1} ${text}`);
}

/** Where two traces part: both events, the instructions that lead there, and the calls. */
export function explain({ between, position, expected, actual, stack = '' }: Difference): string {
  const frames = stack.split('\n').filter((frame) => /wasm|dist|cases/.test(frame));
  return [
    `event ${position} differs`,
    `with "${between[0]}": ${describeEvent(expected)}`,
    `with "${between[1]}": ${describeEvent(actual)}`,
    ...excerpt(sites[((actual ?? expected) as TraceEvent).site]),
    ...frames,
  ].join('\n    ');
}
