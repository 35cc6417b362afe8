/** The form in which a learner answers a step, with its help and the score. */
import type { Step } from 'splitpow/teach';
import { textField } from '../ui/controls.js';
import { button, fill, h } from '../ui/dom.js';
import { figure, signed } from '../ui/format.js';
import { parseInteger } from '../ui/parse.js';
import type { Attempt, Score, Standing } from './attempt.js';
import { withoutAnswer } from './discretion.js';
import { type Expression, evaluate, isClaim, isInverse, type Operation, parse, residue } from './expression.js';
import { folded } from './folding.js';
import { diagnose } from './slips.js';

export interface Asking {
  readonly attempt: Attempt;
  readonly step: Step;
  readonly at: number;
}

export interface Question {
  readonly element: HTMLElement;
  /** Shows how a step stands, or with no step hides the form. What was typed stays while the question does. */
  draw(asking: Asking | undefined): void;
  /** Puts the keyboard in the answer, if one is wanted. */
  focus(): void;
}

export interface QuestionEvents {
  /** The present step has been answered, or given up. */
  onSettled(): void;
  onRestart(): void;
  onGo(at: number): void;
}

const VERDICTS: Partial<Record<Standing, string>> = {
  right: '✓ Right.',
  helped: '✓ Right, with help.',
  shown: 'This answer was shown.',
};

export function createQuestion({ onSettled, onRestart, onGo }: QuestionEvents): Question {
  let asking: Asking | undefined;
  const answer = textField('answer', 'Your answer', () => answer.complain());
  const hint = h('p', { class: 'hint', role: 'status' });
  const verdict = h('p', { class: 'verdict', role: 'status' });
  // One button gives the hint and then the answer, so a double click must not count as both.
  const help = h('button', { type: 'button', id: 'help' });
  const form = h('form', { class: 'question' }, answer.element, h('button', { class: 'primary' }, 'Check'), help);
  const score = h('span', { id: 'score' });
  const resume = button('', () => asking && onGo(asking.attempt.settled), { id: 'resume' });
  const restart = button(
    'Start again',
    () => {
      asking?.attempt.restart();
      asking = undefined;
      onRestart();
    },
    { id: 'restart' },
  );
  const footing = h('p', { class: 'score' }, score, resume, restart);
  const element = h('div', { hidden: true, class: 'practice' }, form, answer.complaint, hint, verdict, footing);

  help.addEventListener('click', (event) => {
    if (!asking || event.detail > 1) return;
    const { attempt, at } = asking;
    const hasHint = attempt.standing(at) === 'hinted';
    attempt.record(at, hasHint ? 'show' : 'hint');
    if (hasHint) onSettled();
    else draw(asking);
  });

  form.addEventListener('submit', (event) => {
    event.preventDefault();
    if (!asking) return;
    const { attempt, step, at } = asking;
    const guess = parseInteger(answer.input.value);
    if (guess === undefined) {
      answer.complain('Type one whole number.');
    } else if (guess === step.answer) {
      attempt.record(at, 'answer');
      onSettled();
    } else {
      attempt.record(at, 'aid');
      const { message } = diagnose(step, guess, attempt.surroundings(at));
      answer.complain(message);
      fill(answer.complaint, folded(message));
      draw(asking);
    }
  });

  function draw(next: Asking | undefined): void {
    if (next?.step !== asking?.step || !next?.attempt.isOpen(next.at)) {
      answer.show('');
      answer.complain();
    }
    asking = next;
    element.hidden = !next;
    const standing = next?.attempt.standing(next.at);
    fill(hint, next && standing === 'hinted' && folded(hintFor(next.step)));
    if (!next || !standing) return;
    const { attempt, at } = next;
    form.hidden = !attempt.isOpen(at);
    fill(help, standing === 'hinted' ? 'Show me' : 'Hint');
    fill(verdict, form.hidden && (VERDICTS[standing] ?? 'There is nothing to work out in this step.'));
    verdict.classList.toggle('good', standing === 'right' || standing === 'helped');
    fill(score, describeScore(attempt.score));
    resume.hidden = attempt.settled >= at;
    fill(resume, `Back to step ${attempt.settled + 1}`);
    restart.hidden = !attempt.isStarted;
  }

  return { element, draw, focus: () => answer.input.focus() };
}

function describeScore({ right, helped, shown, open }: Score): string {
  const counts = Object.entries({ 'right first time': right, 'with help': helped, shown, 'to go': open });
  return counts.flatMap(([label, count]) => (count ? `${figure(count)} ${label}` : [])).join(', ');
}

// A first move towards a step's answer, found from the shape of its formula.

/** The sentences of a hint. Any that holds the answer is dropped, so the first has no digits, and is always kept. */
type Sentences = (string | false | undefined)[];

const IN_ORDER = 'Work out brackets first, then powers, then products, and then sums.';

export function hintFor(step: Step): string {
  const whole = parse(step);
  if (whole) return withoutAnswer(step, ...advise(whole));
  if (isClaim(step)) return 'Decide whether the claim in the brackets holds. True counts as one, and false as zero.';
  if (step.formula.includes('[')) return 'Count the claims in brackets that hold, and add that to the rest.';
  return step.detail
    ? 'Find the point in the brackets first, and then give the one coordinate that is asked for. “Work it out” starts you off.'
    : IN_ORDER;
}

function advise(node: Expression): Sentences {
  if (node.op === 'floor') {
    const inner = node.inner;
    return [
      'Divide, and drop the remainder.',
      inner.op === '/' && `Count how many whole times ${number(inner.right)} goes into ${number(inner.left)}.`,
    ];
  }
  if (node.op === 'leaf') return [IN_ORDER];
  if (!('left' in node)) {
    if (node.op === 'brackets') return advise(node.inner);
    return (evaluate(node.inner) ?? 0n) < 0n
      ? ['Mind the sign: the negative of a negative number is positive.']
      : ['Work out what follows the minus sign, powers included, and put the sign on last.'];
  }
  if (node.op === 'mod') return adviseModular(node);
  if (node.op === '^') return ['Multiply the base by itself, with as many factors as the exponent says.'];
  const [a, b] = [evaluate(node.left), evaluate(node.right)];
  if (a === undefined || b === undefined) return [IN_ORDER];
  if (node.left.op !== 'leaf' || node.right.op !== 'leaf') {
    return [IN_ORDER, `That leaves ${number(node.left)} ${node.op} ${number(node.right)}.`];
  }
  if (node.op === '/')
    return ['The division is exact: look for the number that, times the divisor, gives the dividend.'];
  if (a < 0n || b < 0n) return [adviseSigns(node.op, a, b)];
  if (node.op === '+') return ['Add column by column from the right, and carry as you go.'];
  if (node.op === '−') {
    return [
      a < b
        ? 'The second number is the larger, so subtract the other way round and put a minus sign in front.'
        : 'Subtract column by column from the right, and borrow as you go.',
    ];
  }
  const units = b % 10n;
  return [
    'Multiply a digit at a time, and add the parts.',
    b > 10n && units > 0n && `It is ${a} · ${b - units} + ${a} · ${units}.`,
  ];
}

function adviseSigns(op: Operation['op'], a: bigint, b: bigint): string {
  if (op === '·') return 'Mind the signs: two minus signs make a plus, and one makes a minus.';
  const start = op === '−' ? 'To subtract a number is to add its negative. Then the two' : 'The two';
  return a < 0n === (op === '−' ? -b : b) < 0n
    ? `${start} have the same sign, so add their sizes and keep that sign.`
    : `${start} differ in sign, so take the smaller size from the larger, and keep the larger one's sign.`;
}

function adviseModular({ left, right }: Operation): Sentences {
  const modulus = evaluate(right);
  if (!modulus) return [IN_ORDER];
  if (isInverse(left)) {
    const value = residue(evaluate(left.left) ?? 0n, modulus);
    return [
      "Look for the number whose product with the value is one more than a multiple of the modulus. Euclid's algorithm finds it.",
      value > 1n && `It starts with ${modulus} = ${modulus / value} · ${value} + ${modulus % value}.`,
    ];
  }
  const powers = modularPowers(left);
  const inverse = powers.find(isInverse);
  if (inverse) {
    const value = evaluate(inverse, modulus);
    return [
      'Find the inverse first, then multiply by it, and reduce.',
      value !== undefined && `The inverse of ${number(inverse.left)} is ${value}.`,
    ];
  }
  const exponents = powers.map((power) => evaluate(power.right) ?? 0n).filter((exponent) => exponent > 3n);
  if (exponents.length) {
    return [
      'Go along the bits of the exponent from the top: square for each, multiply by the base where the bit is set, and reduce every time.',
      ...exponents.map((exponent) => `In binary, ${exponent} is ${exponent.toString(2)}.`),
    ];
  }
  const before = evaluate(left);
  const advice =
    before !== undefined && before < 0n
      ? 'Work out what stands before mod. It is negative, so add the modulus until it is not.'
      : 'Work out what stands before mod, divide it by the modulus, and keep the remainder.';
  return [advice, before !== undefined && left.op !== 'leaf' && `Before it is reduced, it is ${signed(before)}.`];
}

/** A power inside a division is an ordinary one, which must not be reduced. */
function modularPowers(node: Expression): Operation[] {
  if (node.op === 'leaf' || node.op === '/') return [];
  if (node.op === '^') return [node];
  return ('left' in node ? [node.left, node.right] : [node.inner]).flatMap(modularPowers);
}

function number(node: Expression): string {
  const value = evaluate(node) ?? 0n;
  return value < 0n ? `(${signed(value)})` : String(value);
}
