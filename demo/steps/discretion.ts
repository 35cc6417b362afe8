/** What practice may show of a step, and of the work inside it, without giving an answer away. */
import type { Step, Trace } from 'splitpow/teach';
import { type Expression, evaluate, parse, residue } from './expression.js';

/** A row shows everything, or its working and no value, or only its formula. */
export type Exposure = 'full' | 'asked' | 'formula';

/** A step that leaves a number as it is, such as 248 mod 311 or 7 + 0, cannot be asked: its working shows its answer. */
export function isQuestion(step: Step): boolean {
  if (/^\(?−?\d+\)?$/.test(step.working)) return false;
  const whole = parse(step);
  return !whole || valueAtSight(whole) === undefined || !mentions(step.working, step.answer);
}

/** The value of an expression that takes no arithmetic, and otherwise undefined. */
function valueAtSight(node: Expression): bigint | undefined {
  if (node.op === 'leaf') return node.value;
  if (!('left' in node)) return node.op === 'negative' ? undefined : valueAtSight(node.inner);
  const [a, b] = [valueAtSight(node.left), valueAtSight(node.right)];
  switch (node.op) {
    case 'mod':
      return a !== undefined && a >= 0n && a < (evaluate(node.right) ?? 0n) ? a : undefined;
    case '+':
      return a === 0n ? b : b === 0n ? a : undefined;
    case '−':
      return b === 0n ? a : a !== undefined && a === b ? 0n : undefined;
    case '·':
      return a === 1n || b === 0n ? b : b === 1n || a === 0n ? a : undefined;
    case '/':
      return b === 1n ? a : undefined;
    case '^':
      return a === 1n || b === 0n ? 1n : b === 1n ? a : undefined;
  }
}

/** Whether a text holds this number, with either sign. A subscript is part of a name, and does not count. */
export function mentions(text: string, value: bigint): boolean {
  const numbers: string[] = text.replace(/_\d+/g, '').match(/\d+/g) ?? [];
  return numbers.includes(String(value).replace('-', ''));
}

/** Joins sentences of help. Any that happens to hold the answer is dropped, so one of them should hold no digits. */
export function withoutAnswer({ answer }: Step, ...sentences: (string | false | undefined)[]): string {
  return sentences.filter((sentence) => sentence && !mentions(sentence, answer)).join(' ');
}

/**
 * A detail is the trace that works out one step, and the step's answer appears within its last few steps. This is how
 * many of those to search. Extended Euclid needs the most: after the cofactor that is the inverse, it has one more
 * round and two more steps.
 */
const CLOSING_STEPS = 6;

/**
 * Says how much to show of each step of a detail, while the learner has still to find the answers in `secrets`. Steps
 * are shown in full up to the first closing step that gives a secret, even unreduced, as Euclid's last cofactor does.
 * An earlier step can equal a secret only by chance, and hiding it would point the secret out, so it is shown. The last
 * step is always left to the learner.
 */
export function exposureWithin({ steps, given }: Trace, secrets: readonly bigint[]): (at: number) => Exposure {
  if (!secrets.length) return () => 'full';
  const modulus = 'modulus' in given ? given.modulus : undefined;
  const reaches = ({ answer }: Step): boolean =>
    secrets.some((secret) => answer === secret || (!!modulus && residue(answer - secret, modulus) === 0n));
  const stop = steps.findIndex(
    (step, at) => at === steps.length - 1 || (at >= steps.length - CLOSING_STEPS && reaches(step)),
  );
  return (at) => (at < stop ? 'full' : at === stop && isQuestion(steps[at]) ? 'asked' : 'formula');
}
