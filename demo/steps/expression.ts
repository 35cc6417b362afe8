/** Reads the right side of a step's formula, so that help can follow from its shape and not from its lesson. */
import type { Step } from 'splitpow/teach';

export type Expression =
  | { readonly op: 'leaf'; readonly name: string; readonly value: bigint }
  | { readonly op: 'negative' | 'brackets' | 'floor'; readonly inner: Expression }
  | Operation;

export interface Operation {
  readonly op: '+' | '−' | '·' | '/' | '^' | 'mod';
  readonly left: Expression;
  readonly right: Expression;
}

export const NAME = /\p{L}[\p{L}\d]*(?:_[\p{L}\d]+)?′*/gu;
const TOKEN = new RegExp(`${NAME.source}|\\d+|\\S`, 'gu');
const MAX_TOKENS = 80;
/** A slip can turn a small exponent into a huge one, and a power with no modulus must still fit in memory. */
const MAX_POWER_BITS = 20_000n;

export const leaf = (value: bigint, name = String(value)): Expression => ({ op: 'leaf', name, value });

export function sidesOf({ formula }: Step): { name: string; expression: string } {
  const [name, expression = ''] = formula.split(' = ');
  return { name, expression };
}

/** The names that go into a step's formula. */
export function inputsOf(step: Step): string[] {
  const names = new Set(sidesOf(step).expression.match(NAME));
  return [...names].filter((name) => Object.hasOwn(step.values, name));
}

/** Whether a step asks if a claim such as [R ≥ 0] is true. */
export function isClaim(step: Step): boolean {
  return /^\[[^[\]]*\]$/.test(sidesOf(step).expression);
}

/** `mod` takes the whole sum on its left, and one term on its right. Any other notation gives undefined. */
export function parse(step: Step): Expression | undefined {
  const tokens: string[] = sidesOf(step).expression.match(TOKEN) ?? [];
  let readable = tokens.length <= MAX_TOKENS;
  if (!readable) return undefined;
  const take = <T extends string>(...signs: T[]): T | undefined =>
    signs.includes(tokens[0] as T) ? (tokens.shift() as T) : undefined;

  function atom(): Expression {
    const opening = take('(', '⌊');
    if (opening) {
      const inner = sum();
      if (!take(opening === '(' ? ')' : '⌋')) readable = false;
      return { op: opening === '(' ? 'brackets' : 'floor', inner };
    }
    const word = tokens.shift() ?? '';
    if (/^\d+$/.test(word)) return leaf(BigInt(word));
    if (Object.hasOwn(step.values, word)) return leaf(step.values[word], word);
    readable = false;
    return leaf(0n);
  }
  function power(): Expression {
    if (take('−')) return { op: 'negative', inner: power() };
    const left = atom();
    return take('^') ? { op: '^', left, right: power() } : left;
  }
  function chain(signs: Operation['op'][], operand: () => Expression): Expression {
    let left = operand();
    for (let op = take(...signs); op; op = take(...signs)) left = { op, left, right: operand() };
    return left;
  }
  const product = (): Expression => chain(['·', '/'], power);
  const sum = (): Expression => chain(['+', '−', 'mod'], product);

  const whole = sum();
  return readable && !tokens.length ? whole : undefined;
}

/** Writes an expression as its formula does. */
export function write(node: Expression): string {
  if (node.op === 'leaf') return node.name;
  if ('left' in node) return [write(node.left), write(node.right)].join(node.op === '^' ? '^' : ` ${node.op} `);
  const inner = write(node.inner);
  return { negative: `−${inner}`, brackets: `(${inner})`, floor: `⌊${inner}⌋` }[node.op];
}

export function isInverse(node: Expression): node is Operation & { op: '^' } {
  return node.op === '^' && write(node.right) === '−1';
}

/** Gives undefined where there is no value. Under a `modulus` the result is right modulo it, but may be unreduced. */
export function evaluate(node: Expression, modulus?: bigint): bigint | undefined {
  if (node.op === 'leaf') return node.value;
  if (node.op === 'floor' && node.inner.op === '/') {
    const [a, b] = [evaluate(node.inner.left), evaluate(node.inner.right)];
    return a === undefined || !b || b < 0n ? undefined : (a - residue(a, b)) / b;
  }
  if (!('left' in node)) {
    const inner = evaluate(node.inner, modulus);
    return inner !== undefined && node.op === 'negative' ? -inner : inner;
  }
  const { op, left, right } = node;
  // A division is one of whole numbers, so neither of its sides may be reduced first.
  const inside = op === '/' ? undefined : modulus;
  const b = evaluate(right, op === 'mod' || op === '^' ? undefined : inside);
  if (b === undefined || (op === 'mod' && b < 1n)) return undefined;
  const a = evaluate(left, op === 'mod' ? b : inside);
  if (a === undefined) return undefined;
  if (op === '+') return a + b;
  if (op === '−') return a - b;
  if (op === '·') return a * b;
  if (op === 'mod') return residue(a, b);
  if (op === '^') return raise(a, b, modulus);
  return b && a % b === 0n ? a / b : undefined;
}

export function residue(value: bigint, modulus: bigint): bigint {
  return ((value % modulus) + modulus) % modulus;
}

function raise(base: bigint, exponent: bigint, modulus: bigint | undefined): bigint | undefined {
  if (!modulus) {
    return exponent < 0n || exponent * BigInt(base.toString(2).length) > MAX_POWER_BITS ? undefined : base ** exponent;
  }
  if (exponent < 0n) {
    let [g, next, t, nextT] = [modulus, residue(base, modulus), 0n, 1n];
    while (next) [g, next, t, nextT] = [next, g % next, nextT, t - (g / next) * nextT];
    return g === 1n ? raise(t, -exponent, modulus) : undefined;
  }
  let result = 1n;
  for (const bit of exponent.toString(2)) result = residue(result * result * (bit === '1' ? base : 1n), modulus);
  return result;
}
