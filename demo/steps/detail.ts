/**
 * Traces the work inside a step, in the lesson's names. The library works a detail as a lesson of its own, so a power's
 * exponent is always e there, and its running power C_i. Inside M′ = C^d mod n the exponent must be d, and C is taken.
 */
import { type Step, type Trace, trace } from 'splitpow/teach';
import { NAME, sidesOf } from './expression.js';
import type { Definition } from './symbols.js';

/** Maps a detail's names to those that it is shown with. */
type Names = Map<string, string>;

/** What a detail calls a name of its own if the lesson has that letter. */
const SPARE: Record<string, string> = {
  C: 'P',
  g: 'rem',
  p: 'prod',
  q: 'quot',
  s: 'other',
  t: 'cof',
  w: 'bits',
  x: 'base',
  y: 'inv',
};

/** The letter of a name, without its subscript or primes. */
const stemOf = (name: string): string => name.replace(/[_′].*/, '');

/** `outer` has the symbols of the lesson, and of any detail that the step lies in. */
export function traceInside(step: Step, outer: readonly Definition[]): Trace {
  const whole = trace(step.detail as NonNullable<Step['detail']>);
  // A word's negated inverse is no part of its inverse, and is the lesson's next question.
  const steps = whole.steps.filter(({ formula }) => !formula.startsWith('x′ '));
  const symbols = whole.symbols ?? [];
  const names = sharedNames(step, whole);
  const [own, taken] = [symbols, outer].map((list) => new Set(list.map(({ name }) => stemOf(name))));

  function rename(name: string): string {
    const shared = names.get(name);
    if (shared) return shared;
    const stem = stemOf(name);
    if (!taken.has(stem) || !own.has(stem)) return name;
    let spare = SPARE[stem] ?? stem;
    for (let count = 2; taken.has(spare); count++) spare = `${SPARE[stem] ?? stem}${count}`;
    return spare + name.slice(stem.length);
  }

  // In a sentence a name has one letter. The letter a is the article unless it is a factor, and x and y are a curve's axes.
  const isName = (word: string, before: string): boolean =>
    stemOf(word).length === 1 &&
    !before.endsWith("'") &&
    (word !== 'a' || before.endsWith('· ')) &&
    !(whole.kind.startsWith('curve') && (word === 'x' || word === 'y'));
  const inSentence = (text: string): string =>
    text.replace(NAME, (word, at: number) => (isName(word, text.slice(0, at)) ? rename(word) : word));

  return {
    ...whole,
    symbols: symbols.map((symbol) => ({ ...symbol, name: rename(symbol.name) })),
    steps: steps.map((inner) => ({
      ...inner,
      section: inSentence(inner.section),
      formula: inner.formula.replace(NAME, rename),
      values: Object.fromEntries(Object.entries(inner.values).map(([name, value]) => [rename(name), value])),
      why: inSentence(inner.why),
    })),
  };
}

/** Pairs the names in a detail with those in the step's formula, which has one form for each kind of detail. */
function sharedNames(step: Step, inner: Trace): Names {
  const { name: left, expression } = sidesOf(step);
  const [first, second, third, fourth] = expression.split(/[\s^·,+]+|mod|^[xy]\(|[()]/).filter(Boolean);
  const last = sidesOf(inner.steps[inner.steps.length - 1]).name;
  const same = (...names: string[]): Record<string, string> => Object.fromEntries(names.map((name) => [name, name]));
  const pairs = (names: Record<string, string>): Names => new Map(Object.entries(names));
  switch (inner.kind) {
    case 'extended-euclid':
      return pairs({ a: first, m: third, [last]: left });
    case 'word-inverse':
      return pairs({ x: first, [last]: left });
    case 'power': {
      const base = inner.symbols?.[0].name as string;
      return pairs({ [base]: first, e: second, n: third, [last]: left });
    }
    case 'montgomery-product':
      return pairs({ a: first, b: second, [last]: left, ...same('n', 'r', 'r′', 'n′') });
    default: {
      const result = {
        x: `x${left.slice(1)}`,
        y: `y${left.slice(1)}`,
        ...same('p', 'a', 'b', 'λ', 'x_R', 'y_R', 'y_S'),
      };
      if (inner.kind === 'curve-add') {
        return pairs({
          ...result,
          x_P: first,
          y_P: second,
          x_Q: third,
          y_Q: fourth,
          P: pointOf(first),
          Q: pointOf(third),
        });
      }
      return pairs({ ...result, ...multiplesOf(inner, pointOf(second)), k: first, x_1: second, y_1: third });
    }
  }
}

/** The point that has this coordinate: x_G belongs to G, and x_V1 to V_1. */
const pointOf = (coordinate: string): string => coordinate.slice(2).replace(/\d/, '_$&');

/** Names the multiples of a point after that point, as x_2G for the x of 2G, or x_P2 for that of P_2 in a long run. */
function multiplesOf({ steps }: Trace, point: string): Record<string, string> {
  const isNumbered = steps.some(({ section }) => section.includes('P_'));
  const coordinates = steps.flatMap((step) => /^[xy]_\d+$/.exec(sidesOf(step).name) ?? []);
  const renamed = coordinates.map((name) => [name, isNumbered ? name.replace('_', '_P') : name + point]);
  return { ...Object.fromEntries(renamed), P: point };
}
