/** Finds the slip behind a wrong answer, and says what to do about it without giving the right one. */
import type { Step } from 'splitpow/teach';
import { signed } from '../ui/format.js';
import { withoutAnswer } from './discretion.js';
import { type Expression, evaluate, isClaim, isInverse, leaf, parse, residue, sidesOf, write } from './expression.js';

export interface Slip {
  readonly kind: string;
  readonly message: string;
}

/** What the learner has before them, besides the step. */
export interface Surroundings {
  /** The trace's symbols. */
  readonly symbols: readonly { name: string; value?: bigint }[];
  /** The latest of the earlier steps whose answers are on show, in order, each with its number. */
  readonly earlier: readonly { number: number; step: Step }[];
}

type Finding = Omit<Misreading, 'worked'>;

/**
 * Misreadings are tried only on numbers below this. Each costs as much as the step, and nobody works longer numbers by
 * hand.
 */
const LARGEST = 1n << 128n;
const MAX_KNOWN = 24;

const isSmall = (value: bigint): boolean => -LARGEST < value && value < LARGEST;

/** `guess` must not be the step's answer. Where several slips would explain it, the commoner one is named. */
export function diagnose(step: Step, guess: bigint, surroundings: Surroundings): Slip {
  if (isClaim(step)) {
    return {
      kind: 'claim',
      message: 'Read the claim again, and mind the signs. True counts as one, and false as zero.',
    };
  }
  const whole = parse(step);
  const modulus = whole?.op === 'mod' ? evaluate(whole.right) : undefined;
  const inverted = whole?.op === 'mod' && isInverse(whole.left) ? evaluate(whole.left.left) : undefined;
  const known = knownValues(step, surroundings);

  function misread(list: typeof otherModuli): Finding | undefined {
    if (!whole || !Object.values(step.values).every(isSmall)) return undefined;
    // A learner who misreads a formula may well not reduce it either.
    const gives = (worked: Expression): boolean =>
      evaluate(worked) === guess ||
      (worked.op === 'mod' && guess >= (modulus ?? 0n) && evaluate(worked.left) === guess);
    return list(whole, known).find(({ worked }) => gives(worked));
  }

  const { kind, advice, particular } =
    unreduced(step, guess, modulus) ??
    wrongSign(step, guess, modulus) ??
    otherCofactor(step, guess, inverted, modulus) ??
    misread(misreadings) ??
    misread(otherModuli) ??
    earlierAnswer(guess, surroundings) ??
    nearMiss(step, guess) ??
    misread(otherValues) ??
    unexplained(guess, modulus);

  let check: string | undefined;
  if (whole?.op === 'mod' && modulus && inverted !== undefined) {
    const left = residue(inverted * guess, modulus);
    const product = [inverted, guess].map((value) => (value < 0n ? `(${signed(value)})` : value)).join(' · ');
    const verdict = left === 1n ? 'as an inverse should' : 'and an inverse must give 1';
    check = `${product} mod ${write(whole.right)} is ${left}, ${verdict}.`;
  }
  return { kind, message: withoutAnswer(step, particular, advice, check) };
}

/** The latest value of each name, latest first. The step's own answer is not among them. */
function knownValues(step: Step, { symbols, earlier }: Surroundings): Map<string, bigint> {
  const own = Object.entries(step.values).filter(([name]) => name !== sidesOf(step).name);
  const before = earlier.toReversed().flatMap(({ step }) => Object.entries(step.values));
  const known = new Map<string, bigint>();
  for (const [name, value] of [...own, ...before, ...symbols.map(({ name, value }) => [name, value] as const)]) {
    if (value !== undefined && isSmall(value) && !known.has(name) && known.size < MAX_KNOWN) known.set(name, value);
  }
  return known;
}

function unreduced({ answer }: Step, guess: bigint, modulus: bigint | undefined): Finding | undefined {
  if (!modulus || residue(guess, modulus) !== answer) return undefined;
  return guess < 0n
    ? { kind: 'negative', advice: 'Nearly: a residue is never negative, so add the modulus until yours is not.' }
    : { kind: 'unreduced', advice: 'Right, but not reduced: divide it by the modulus, and keep the remainder.' };
}

function wrongSign({ answer }: Step, guess: bigint, modulus: bigint | undefined): Finding | undefined {
  if (modulus ? residue(guess + answer, modulus) !== 0n : guess !== -answer) return undefined;
  const advice = modulus
    ? 'A sign has gone astray. To reduce a negative number, keep its minus sign and add the modulus.'
    : 'Check the sign, and the order of any subtraction.';
  return { kind: 'sign', advice };
}

/** Euclid ends with s · modulus + t · value = 1, where t is the inverse or the inverse less the modulus. */
function otherCofactor({ answer }: Step, guess: bigint, value?: bigint, modulus?: bigint): Finding | undefined {
  if (!modulus || value === undefined) return undefined;
  const cofactors = [answer, answer - modulus].map((t) => (1n - t * value) / modulus);
  if (!cofactors.some((s) => s && [s, -s, residue(s, modulus)].includes(guess))) return undefined;
  const advice =
    "That is Euclid's other cofactor, which multiplies the modulus. Take the one that multiplies the value.";
  return { kind: 'cofactor', advice };
}

function earlierAnswer(guess: bigint, { earlier }: Surroundings): Finding | undefined {
  const found = earlier.findLast(({ step }) => step.answer === guess);
  if (!found) return undefined;
  const particular = `That is ${sidesOf(found.step).name}, from step ${found.number}.`;
  return { kind: 'earlier', particular, advice: 'This step asks for something new: work its own formula.' };
}

function nearMiss({ answer }: Step, guess: bigint): Finding | undefined {
  const error = guess > answer ? guess - answer : answer - guess;
  if (error === 1n) return { kind: 'off-by-one', advice: 'Very close. Check the last digit of your working.' };
  const [right, typed] = [String(answer), String(guess)];
  const at = [...right].findIndex((digit, at) => digit !== typed[at]);
  if (typed === right.slice(0, at) + right[at + 1] + right[at] + right.slice(at + 2)) {
    return { kind: 'swap', advice: 'Two digits have changed places. Check how you copied it.' };
  }
  if (!/^10+$/.test(String(error))) return undefined;
  return { kind: 'carry', advice: 'Close: one column is out. Look for a lost carry or borrow.' };
}

function unexplained(guess: bigint, modulus: bigint | undefined): Finding {
  return modulus && (guess < 0n || guess >= modulus)
    ? { kind: 'range', advice: 'Not that: the answer is a remainder, so it is below the modulus and not negative.' }
    : { kind: 'unknown', advice: 'Not that. Try again.' };
}

// The ways in which a formula is often misread, each as the formula that the learner has worked instead.

export interface Misreading {
  readonly kind: string;
  readonly worked: Expression;
  /** What to tell the learner. It has no digits, so it cannot give the answer away. */
  readonly advice: string;
  /** The same slip in the formula's own terms. */
  readonly particular?: string;
}

type Rule = (node: Expression) => Misreading[];

/** Misreadings of the formula's shape. */
export function misreadings(whole: Expression): Misreading[] {
  const bare = withoutConstants(whole);
  const constants: Misreading = {
    kind: 'term',
    worked: bare,
    advice: 'Work out each bracket before you multiply.',
    particular: `That is ${write(bare)}, and the step asks for ${write(whole)}.`,
  };
  return [...(whole.op === '·' ? [constants] : []), ...everywhere(whole, misreadOne)];
}

/** The formula under each other modulus that is at hand. */
function otherModuli(whole: Expression, known: ReadonlyMap<string, bigint>): Misreading[] {
  return everywhere(whole, (node) =>
    node.op !== 'mod'
      ? []
      : [...known].map(([name, value]) => ({
          kind: 'modulus',
          worked: { ...node, right: leaf(value, name) },
          advice: 'Check which modulus you used.',
          particular: `That is the result modulo ${name}, and this step works modulo ${write(node.right)}.`,
        })),
  );
}

/** The formula with each other value that is at hand in the place of one of its own. */
function otherValues(whole: Expression, known: ReadonlyMap<string, bigint>): Misreading[] {
  return everywhere(whole, (node) =>
    node.op !== 'leaf' || /^\d/.test(node.name)
      ? []
      : [...known].map(([name, value]) => ({
          kind: 'value',
          worked: leaf(value, name),
          advice: 'Check the numbers that you put in.',
          particular: `That is what ${name} gives in the place of ${node.name}.`,
        })),
  );
}

/** Applies a rule at one place at a time, and gives the whole formula for each. */
function everywhere(node: Expression, rule: Rule): Misreading[] {
  const within = (part: Expression, rebuild: (part: Expression) => Expression): Misreading[] =>
    everywhere(part, rule).map((found) => ({ ...found, worked: rebuild(found.worked) }));
  if (node.op === 'leaf') return rule(node);
  if (!('left' in node)) return [...rule(node), ...within(node.inner, (inner) => ({ ...node, inner }))];
  return [
    ...rule(node),
    ...within(node.left, (left) => ({ ...node, left })),
    ...(isInverse(node) ? [] : within(node.right, (right) => ({ ...node, right }))),
  ];
}

function misreadOne(node: Expression): Misreading[] {
  const slip = (kind: string, worked: Expression, advice: string, particular?: string): Misreading => ({
    kind,
    worked,
    advice,
    particular,
  });
  if (node.op === 'negative') return [slip('sign', node.inner, 'A minus sign has been lost.')];
  if (node.op === 'floor' && node.inner.op === '/') {
    return [
      slip('remainder', { ...node.inner, op: 'mod' }, 'That is the remainder, and this step asks for the quotient.'),
      slip('rounding', { op: '+', left: node, right: leaf(1n) }, 'The brackets ⌊ ⌋ round down, never up.'),
    ];
  }
  if (!('left' in node)) return [];
  const { op, left, right } = node;
  const without = (kind: string, kept: Expression, lost: Expression): Misreading =>
    slip(kind, kept, `A ${kind} has been left out.`, `That is the result without ${write(lost)}.`);
  switch (op) {
    case 'mod': {
      const quotient: Expression = { op: 'floor', inner: { op: '/', left, right } };
      return [slip('quotient', quotient, 'That is the quotient, and mod asks for the remainder.')];
    }
    case '^':
      if (write(right) === '−1') {
        return [slip('inverse', left, 'An inverse has been left out.', `That uses ${write(left)} itself.`)];
      }
      return [
        slip(
          'product',
          { ...node, op: '·' },
          'A power multiplies its base by itself, again and again.',
          `That comes from ${write(left)} · ${write(right)}, a product.`,
        ),
        slip('exchange', { op, left: right, right: left }, 'The base and the exponent have changed places.'),
      ];
    case '·':
      return [
        slip('sum', { ...node, op: '+' }, 'That adds where the formula multiplies.'),
        without('factor', left, right),
        without('factor', right, left),
      ];
    case '/':
      return [slip('division', left, 'The division is still to do.')];
    default:
      return [
        without('term', left, right),
        slip(
          'sign',
          { ...node, op: op === '+' ? '−' : '+' },
          'Mind the signs.',
          `That ${op === '+' ? 'subtracts' : 'adds'} ${write(right)}, which the formula ${op === '+' ? 'adds' : 'subtracts'}.`,
        ),
        ...(op === '+' ? [without('term', right, left)] : []),
      ];
  }
}

/** Turns (p − 1) · (q − 1) into p · q. */
function withoutConstants(node: Expression): Expression {
  if (node.op === '·') return { ...node, left: withoutConstants(node.left), right: withoutConstants(node.right) };
  const inner = node.op === 'brackets' ? node.inner : undefined;
  return (inner?.op === '−' || inner?.op === '+') && /^\d+$/.test(write(inner.right)) ? inner.left : node;
}
