/** One learner's practice of one trace: how each question stands, and so what may be shown. */
import type { Step, Trace } from 'splitpow/teach';
import { type Exposure, isQuestion } from './discretion.js';
import { inputsOf } from './expression.js';
import type { Surroundings } from './slips.js';

/** One character for each standing, as it is stored. A question is `aided` after a wrong try or a look at its work. */
const MARKS = { fresh: '.', aided: 'a', hinted: 'h', right: 'R', helped: 'H', shown: 'S' } as const;
export type Standing = keyof typeof MARKS;
const STANDINGS = new Map(Object.entries(MARKS).map(([standing, mark]) => [mark as string, standing as Standing]));

export interface Score {
  readonly right: number;
  readonly helped: number;
  readonly shown: number;
  readonly open: number;
}

const RECENT_STEPS = 12;
/**
 * Several steps may share one detail, as a point's two coordinates do. They lie within this many steps of each other.
 */
const NEIGHBOURS = 3;

export class Attempt {
  readonly #trace: Trace;
  readonly #memory: Memory;
  readonly #key: string;
  readonly #questions: readonly boolean[];
  #standings: Standing[];

  constructor(trace: Trace, memory: Memory) {
    this.#trace = trace;
    this.#memory = memory;
    this.#key = keyOf({ kind: trace.kind, given: trace.given, steps: trace.steps.length });
    this.#questions = trace.steps.map(isQuestion);
    const marks = memory.recall(this.#key);
    this.#standings = trace.steps.map((_, at) => STANDINGS.get(marks[at]) ?? 'fresh');
  }

  standing(at: number): Standing {
    return this.#standings[at];
  }

  isOpen(at: number): boolean {
    return this.#questions[at] && ['fresh', 'aided', 'hinted'].includes(this.#standings[at]);
  }

  /** The number of steps before the first open question. */
  get settled(): number {
    const first = this.#standings.findIndex((_, at) => this.isOpen(at));
    return first < 0 ? this.#standings.length : first;
  }

  get score(): Score {
    const count = (standing: Standing): number => this.#standings.filter((other) => other === standing).length;
    const open = this.#standings.filter((_, at) => this.isOpen(at)).length;
    return { right: count('right'), helped: count('helped'), shown: count('shown'), open };
  }

  get isStarted(): boolean {
    return this.#standings.some((standing) => standing !== 'fresh');
  }

  record(at: number, event: 'aid' | 'hint' | 'answer' | 'show'): void {
    if (!this.isOpen(at)) return;
    const isFresh = this.#standings[at] === 'fresh';
    const after = {
      aid: isFresh ? 'aided' : this.#standings[at],
      hint: 'hinted',
      answer: isFresh ? 'right' : 'helped',
      show: 'shown',
    } as const;
    this.#standings[at] = after[event];
    this.#save();
  }

  /**
   * Records that a step is on screen. A step shows its inputs, which may be the answers of questions that the learner
   * skipped. So may the name of a bucket, as Y_6. Those questions are marked as aided, so that they cannot count as right
   * first time.
   */
  visit(at: number): void {
    const { steps, symbols } = this.#trace;
    const inputs = new Set(inputsOf(steps[at]).map((name) => steps[at].values[name]));
    for (let other = at - 1; other >= 0 && inputs.size; other--) {
      if (inputs.delete(steps[other].answer)) this.#aid(other);
    }
    // A splitting's later steps, and its picture, name each digit's bucket. The top digit's is the last carry.
    if (symbols?.some(({ name }) => name === 'bucket')) {
      const lastCarry = steps.findLastIndex(({ formula }) => formula.startsWith('C_'));
      for (let other = 0; other < at; other++) {
        if (other === lastCarry || steps[other].formula.startsWith('bucket ')) this.#aid(other);
      }
    }
    this.#save();
  }

  #aid(at: number): void {
    if (this.#questions[at] && this.#standings[at] === 'fresh') this.#standings[at] = 'aided';
  }

  restart(): void {
    this.#standings.fill('fresh');
    this.#save();
  }

  /**
   * Says how the log shows each step. A step that is no question may just repeat an earlier answer, so after an open
   * question it shows only its formula.
   */
  exposures(): (at: number) => Exposure {
    const { settled } = this;
    return (at) => (at < settled || (this.#questions[at] && !this.isOpen(at)) ? 'full' : 'formula');
  }

  /** The answers that a step's detail would give away. */
  secretsOf(at: number): bigint[] {
    const { steps } = this.#trace;
    const from = Math.max(0, at - NEIGHBOURS);
    const detail = keyOf(steps[at].detail);
    const shares = (step: Step, other: number): boolean => this.isOpen(from + other) && keyOf(step.detail) === detail;
    return steps
      .slice(from, at + NEIGHBOURS + 1)
      .filter(shares)
      .map(({ answer }) => answer);
  }

  surroundings(at: number): Surroundings {
    const from = Math.max(0, at - RECENT_STEPS);
    const exposure = this.exposures();
    const recent = this.#trace.steps.slice(from, at).map((step, other) => ({ number: from + other + 1, step }));
    return {
      symbols: this.#trace.symbols ?? [],
      earlier: recent.filter(({ number }) => exposure(number - 1) === 'full'),
    };
  }

  #save(): void {
    const used = this.#standings.slice(0, 1 + this.#standings.findLastIndex((standing) => standing !== 'fresh'));
    this.#memory.keep(this.#key, used.map((standing) => MARKS[standing]).join(''));
  }
}

// Remembers how the latest exercises stand, for as long as the browser's tab lasts.

export interface Memory {
  /** Gives '' for an exercise that it does not know. */
  recall(key: string): string;
  /** Keeping '' forgets the exercise. */
  keep(key: string, marks: string): void;
}

const ITEM = 'splitpow-practice';
const MAX_EXERCISES = 40;
const MAX_KEY_CHARACTERS = 2000;
/** A number longer than 64 bits might be somebody's real key, so an exercise that has one is not stored. */
const LONG_NUMBER = /\d{21}/;

function keyOf(value: unknown): string {
  return JSON.stringify(value ?? null, (_, item) => (typeof item === 'bigint' ? String(item) : item));
}

/** A browser may refuse its storage, or have it full. Then, and for long numbers, the marks last until a reload. */
export function createMemory(storage: () => Pick<Storage, 'getItem' | 'setItem'>): Memory {
  const exercises = new Map<string, string>();
  try {
    for (const [key, marks] of JSON.parse(storage().getItem(ITEM) ?? '[]')) {
      if (typeof key === 'string' && typeof marks === 'string') exercises.set(key, marks);
    }
  } catch {
    exercises.clear();
  }

  return {
    recall: (key) => exercises.get(key) ?? '',
    keep(key, marks) {
      exercises.delete(key);
      if (marks) exercises.set(key, marks);
      for (const oldest of [...exercises.keys()].slice(0, -MAX_EXERCISES)) exercises.delete(oldest);
      const storable = [...exercises].filter(([key]) => key.length <= MAX_KEY_CHARACTERS && !LONG_NUMBER.test(key));
      try {
        storage().setItem(ITEM, JSON.stringify(storable));
      } catch {
        // The marks are still in the map.
      }
    },
  };
}
