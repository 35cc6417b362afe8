/**
 * The steps of a fixed-base program. Every element is shown by its exponent of g, so a product appears as a sum.
 *
 * A copy costs nothing, and as a question it would show its own answer. So it gets no step, and until its register is
 * next written the formulas name the original instead. Loading an entry of weight 1 is a copy too, since its exponent is
 * the digit itself. Such a load is mentioned in the step that worked out the digit.
 */

import { Op, RESULT } from '../../methods/program.js';
import { type Steps, signed } from '../lesson.js';
import type { Instruction } from './run-program.js';

export interface Place {
  row: number;
  column: number;
}

/** What a look-up adds to its register, as a formula in the names of earlier steps. */
export interface Term {
  formula: string;
  known: Record<string, bigint | number>;
  /** Whether the formula is to be subtracted. */
  negative?: boolean;
  /** A sentence that says why this entry is read. */
  reason?: string;
}

/** `squaringsLeft` counts the squarings after the look-up, and `last` says whether it ends the program. */
export type TermOf = (lookUp: Place & { squaringsLeft: number; last: boolean }) => Term;

interface Operand {
  name: string;
  known: Term['known'];
  /** The register that the value was first put in. A plain number has none. */
  register?: number;
}

const nameOf = (register: number): string => (register === RESULT ? 'A' : `Y_${register}`);
const times = (count: number): string => ['once', 'twice'][count - 1] ?? `${count} times`;

/** Without `termOf`, each entry that is read becomes a symbol. */
export function describeProgram(
  steps: Steps,
  instructions: readonly Instruction[],
  locate: (entry: number) => Place,
  termOf: TermOf | undefined,
  hasBuckets: boolean,
): void {
  const originals = new Map<number, Operand>();
  const written = new Map<string, bigint>();
  const latestNames = new Map<number, string>();
  let results = 0;
  const lookUps = instructions.filter(({ entry }) => entry).length;

  function read(register: number, exponent: bigint): Operand {
    const original = originals.get(register);
    if (!original) {
      const name = latestNames.get(register) as string;
      return { name, known: { [name]: exponent }, register };
    }
    // Once the original has been written over, only the number is left.
    return written.get(original.name) === exponent ? original : { name: `(${signed(exponent)})`, known: {} };
  }

  /**
   * Adds the step that writes a register. A name must not stand on both sides of a formula, as in Y_3 = Y_3 + 1. So the
   * values of the result are A_1, A_2 and so on, and another register is called Y_3 and Y_3′ by turns.
   */
  function write({ to, after }: Instruction, formula: string, known: Term['known'], why: string): void {
    const plain = nameOf(to);
    const name = to === RESULT ? `A_${++results}` : latestNames.get(to) === plain ? `${plain}′` : plain;
    steps.add(`${name} = ${formula}`, known, after.exponent, why);
    latestNames.set(to, name);
    written.set(name, after.exponent);
    originals.delete(to);
  }

  function symbolFor(index: number, T: bigint, negative: boolean): Term {
    const name = `T_${index}`;
    if (!written.has(name)) steps.define(name, `the exponent of g in entry ${index} of the table`, T);
    written.set(name, T);
    return { formula: name, known: { [name]: T }, negative };
  }

  function lookUp(instruction: Instruction, squaringsLeft: number): void {
    const { op, to, before } = instruction;
    const { index, inverted, value } = instruction.entry as NonNullable<Instruction['entry']>;
    const [place, T] = [locate(index), inverted ? -value.exponent : value.exponent];
    const term =
      termOf?.({ ...place, squaringsLeft, last: instruction === instructions.at(-1) }) ?? symbolFor(index, T, inverted);
    const known = { ...term.known, T, ...place, ...(inverted && { sign: -1 }) };
    const holder = to === RESULT ? 'the result' : hasBuckets ? `bucket ${to}` : nameOf(to);
    const factor = `${inverted ? 'the inverse of ' : ''}the entry g^${signed(T)} from row ${place.row}`;
    const reason = term.reason ? `${term.reason} ` : '';
    if (op !== Op.LoadEntry) {
      const old = read(to, before.exponent);
      const formula = `${old.name} ${term.negative ? '−' : '+'} ${term.formula}`;
      write(instruction, formula, { ...old.known, ...known }, `${reason}Multiply ${holder} by ${factor}.`);
      return;
    }
    const [name] = term.formula.split(' ');
    const isCopy = !term.negative && name in term.known && BigInt(term.known[name]) === value.exponent;
    // The last step must arrive at the result, so a lone look-up keeps a step of its own.
    const earlier = isCopy && lookUps > 1 && steps.list.find(({ formula }) => formula.startsWith(`${name} = `));
    if (earlier) {
      const told = { ...place, T, ...(inverted && { sign: -1 }), [nameOf(to)]: value.exponent };
      for (const [key, number] of Object.entries(told)) earlier.values[key] = BigInt(number);
      earlier.why += ` At no cost, ${holder} starts as ${factor}.`;
    }
    if (earlier || (isCopy && !termOf)) {
      written.set(name, value.exponent);
      // The step that first uses the copy concerns its digit, and so has that digit's place.
      const source = earlier && { [nameOf(to)]: value.exponent, i: term.known.i };
      originals.set(to, { name, known: { [name]: value.exponent, ...source }, register: to });
    } else {
      write(
        instruction,
        `${term.negative ? '−' : ''}${term.formula}`,
        known,
        `${reason}Start ${holder} with ${factor}.`,
      );
    }
  }

  function operate(instruction: Instruction, squaringsLeft: number): void {
    const { op, to, a, b, left, right } = instruction;
    const first = read(a, left.exponent);
    if (op === Op.Copy) originals.set(to, first);
    else if (op === Op.Invert) {
      write(instruction, `−${first.name}`, first.known, `Invert ${first.name}, which negates its exponent.`);
    } else if (op === Op.Square) {
      const why =
        hasBuckets && first.register !== RESULT
          ? `Start the result with bucket ${first.register}, and square it, which doubles its exponent.`
          : `Square ${times(b)}: each squaring doubles ${first.register === RESULT ? 'the weight of everything gathered so far' : 'the exponent'}.`;
      write(instruction, `${1n << BigInt(b)} · ${first.name}`, first.known, why);
    } else {
      const second = read(b, right.exponent);
      const why = hasBuckets
        ? explainCombining(to, first.register as number, second.register as number, 2 ** squaringsLeft)
        : `Multiply ${first.name} by ${second.name}, which adds their exponents.`;
      write(instruction, `${first.name} + ${second.name}`, { ...first.known, ...second.known }, why);
    }
  }

  const squaringsIn = ({ op, b }: Instruction): number => (op === Op.Square ? b : 0);
  let squaringsLeft = instructions.reduce((sum, instruction) => sum + squaringsIn(instruction), 0);
  for (const instruction of instructions) {
    squaringsLeft -= squaringsIn(instruction);
    if (hasBuckets) steps.section = instruction.entry ? 'Gather entries in buckets' : 'Combine the buckets';
    else steps.section = 'Multiply the entries';
    if (instruction.entry) lookUp(instruction, squaringsLeft);
    else if (instruction.op === Op.Identity) originals.set(instruction.to, { name: '0', known: {} });
    else operate(instruction, squaringsLeft);
  }
}

/**
 * Explains one product in the combining of buckets. Bucket j must count j times in the result. To share products, it
 * may first be multiplied into a lower bucket, whose number is j without its lowest one bits. For example, bucket 7
 * joins bucket 6, and so counts 6 times; the result takes it in directly for the 1 that is left.
 */
function explainCombining(to: number, first: number, second: number, weight: number): string {
  if (to === RESULT) {
    const start =
      first === RESULT ? `Multiply in bucket ${second}` : `Start the result with buckets ${first} and ${second}`;
    if (weight === 1) return `${start}. No squaring is left, so this counts once.`;
    return `${start}. The squarings still to come make this count ${times(weight)}.`;
  }
  if (first === to) {
    return `Bucket ${second} must count ${second} times: it joins bucket ${to} for ${to} of them, which leaves ${second - to} for later.`;
  }
  return `Buckets ${first} and ${second} must each count more than ${to} times, so they join in the empty bucket ${to} for ${to} of them.`;
}
