/** The functions of splitpow/teach. A trace's own fields are read by teach/input.ts, as its lesson asks for them. */
import type { CurveName } from '../curves/parameters.js';
import { FAMILIES, type Method } from '../methods/fixed-base/registry.js';
import { invalidOption, SplitpowError } from '../support/errors.js';
import { bitLength } from '../support/integer.js';
import { MAX_EXPONENT_BITS, MAX_MODULUS_BITS } from '../support/limits.js';
import { withGivenSymbols } from '../teach/formats/given.js';
import { writeLatex } from '../teach/formats/latex.js';
import { writeMarkdown } from '../teach/formats/markdown.js';
import { writeJson, writeText } from '../teach/formats/plain.js';
import { type CopiedStep, type CopiedTrace, makeSheet, type Value } from '../teach/formats/sheet.js';
import { forWorksheet } from '../teach/formats/worksheet.js';
import { inputError, isReadable, MAX_BITS, readFields } from '../teach/input.js';
import { type PaperCost, paperPrice } from '../teach/methods/counts.js';
import { DRAWS, drawInput } from '../teach/random/index.js';
import { LESSONS, runLesson, type Trace, type TraceInput, type TraceKind } from '../teach/trace.js';
import { decimalWork, MAX_WORK } from '../teach/work.js';
import { optionsIn, refuseRest, refuseSurplus } from './input/arguments.js';
import { readWholeMethod } from './input/methods.js';
import { readChoice, readCount, readFlag, readOptions, requireChoice } from './input/options.js';
import { kindOf } from './input/values.js';

/**
 * Works one example, step by step, in plain bigint. It is not constant time: give it no real secret.
 *
 * @example
 * ```js
 * import { trace } from 'splitpow/teach';
 *
 * const { steps, result } = trace({ kind: 'rsa', p: 47, q: 71, e: 79, message: 688 });
 * steps[0].working; // => '47 · 71'
 * result.ciphertext; // => 1570n
 * ```
 */
export function trace<K extends TraceKind>(input: { kind: K } & TraceInput<K>): Trace<K>;
export function trace<K extends TraceKind>(input: { kind: K } & TraceInput<K>, ...surplus: unknown[]): Trace<K> {
  refuseRest(surplus, 'trace');
  if (typeof input !== 'object' || input === null) {
    throw new SplitpowError('INVALID_ARGUMENT', `trace takes an object with a kind, not ${kindOf(input)}`);
  }
  const kind = requireChoice(input.kind, 'kind', Object.keys(LESSONS)) as TraceKind;
  const fields = readFields(input, ['kind', ...LESSONS[kind].fields], `a trace of kind '${kind}'`);
  return runLesson(kind, fields) as Trace<K>;
}

interface RandomInputOptions {
  /** Such as a student's name or number. An integer is the same seed as its decimal string. */
  seed?: string | number | bigint | undefined;
}

/**
 * Makes up an input for `trace` that is small enough to work by hand. A seed gives the same input again on any runtime,
 * though another release may give another. With no seed, the input is fresh.
 *
 * @example
 * ```js
 * import { randomInput, trace } from 'splitpow/teach';
 *
 * const [sheet, key] = [1, 2].map(() => trace(randomInput('rsa', { seed: 'Ada Lovelace' })));
 * sheet.result.d === key.result.d; // => true
 * trace(randomInput('dsa')).result.valid; // => true
 * ```
 */
export function randomInput<K extends TraceKind>(
  kind: K,
  // TypeScript cannot pass a generic function with overloads to `map`, so one signature takes both lists of arguments.
  ...rest: [options?: RandomInputOptions | undefined] | [index: number, kinds: readonly unknown[]]
): TraceInput<K>;
export function randomInput(kind: TraceKind, ...rest: unknown[]): TraceInput {
  const { seed } = readOptions(optionsIn(rest, 'randomInput', 'no numbers'), ['seed'], 'randomInput');
  requireChoice(kind, 'kind', Object.keys(DRAWS));
  return drawInput(kind, seed === undefined ? undefined : readSeed(seed));
}

function readSeed(seed: unknown): string {
  // Systems differ in whether they store an accent apart from its letter, and the name is the same either way.
  if (typeof seed === 'string') return seed.normalize('NFC');
  if (Number.isSafeInteger(seed) || (typeof seed === 'bigint' && isReadable(seed))) return String(seed);
  if (typeof seed === 'bigint') throw inputError('seed', 'LIMIT_EXCEEDED', `must have at most ${MAX_BITS} bits`);
  const given = typeof seed === 'number' ? seed : kindOf(seed);
  throw invalidOption('seed', `seed must be a string, a safe integer or a bigint, not ${given}`);
}

/** As for `plan`. `variableTime` changes nothing, since the papers count no look-ups. */
export type PaperProblem = ({ modulusBits: number; exponentBits: number } | { curve: CurveName }) & {
  variableTime?: boolean | undefined;
};

const MAX_TEETH = 32;
const CURVES = ['P-256', 'P-384', 'P-521'] as const;

/**
 * Prices a method's storage and work by the formulas of the multiplicative-splitting paper, not by the library's
 * programs.
 *
 * @example
 * ```js
 * import { paperCost } from 'splitpow/teach';
 *
 * const price = paperCost({ name: 'radix', radix: 16 }, { modulusBits: 2048, exponentBits: 256 });
 * price; // => { entries: 1024, bytes: 262144, cost: 63 }
 * ```
 */
export function paperCost(method: Method, problem: PaperProblem): PaperCost;
export function paperCost(method: Method, problem: PaperProblem, ...surplus: unknown[]): PaperCost {
  refuseSurplus(surplus, 'paperCost');
  const whole = readPaperMethod(method);
  const sizes = readPaperProblem(problem);
  const price = paperPrice(whole, sizes);
  if (price) return price;
  const priced = `unsigned 'radix', unsigned 'comb' with 1 block, 'naf', 'prime-split'${sizes.onCurve ? '' : " and 'rns-split'"}`;
  throw invalidOption('method', `the papers give no formula for this method here; they price ${priced}`);
}

/** Reads a method, but allows a comb more teeth than the library does, since the papers price larger combs. */
function readPaperMethod(method: Method): Method {
  if (method?.name !== 'comb') return readWholeMethod(method, FAMILIES);
  const teeth = readCount(method.teeth, 'method.teeth', 1, MAX_TEETH);
  return { ...readWholeMethod({ ...method, teeth: 1 }, FAMILIES), teeth } as Method;
}

function readPaperProblem(problem: unknown): Parameters<typeof paperPrice>[1] {
  const onCurve = (problem as { curve?: unknown } | undefined)?.curve !== undefined;
  const sizes = onCurve ? ['curve'] : ['modulusBits', 'exponentBits'];
  const options = readOptions(problem, [...sizes, 'variableTime'], "paperCost's problem");
  readFlag(options.variableTime, 'variableTime');
  if (onCurve) {
    const bits = Number(requireChoice(options.curve, 'curve', CURVES).slice(2));
    return { onCurve, elementBits: bits, exponentBits: bits };
  }
  const elementBits = readCount(options.modulusBits, 'modulusBits', 2, MAX_MODULUS_BITS);
  return { onCurve, elementBits, exponentBits: readCount(options.exponentBits, 'exponentBits', 1, MAX_EXPONENT_BITS) };
}

export interface FormatOptions {
  /** 'text' by default. 'latex' is a whole document for pdflatex, and 'json' has each bigint as a decimal string. */
  format?: 'text' | 'markdown' | 'latex' | 'json' | undefined;
  /** True by default. False gives a worksheet: what was given, the symbols, and the formulas with room for working. */
  answers?: boolean | undefined;
}

const FORMATS = ['text', 'markdown', 'latex', 'json'] as const;
const WRITERS = { text: writeText, markdown: writeMarkdown, latex: writeLatex };

/**
 * Writes a trace as text, Markdown, LaTeX or JSON, with its answers or as a worksheet.
 *
 * @example
 * ```js
 * import { formatTrace, trace } from 'splitpow/teach';
 *
 * const worked = trace({ kind: 'rsa', p: 47, q: 71, e: 79, message: 688 });
 * formatTrace(worked, { format: 'latex', answers: false }).includes('1570'); // => false
 * JSON.parse(formatTrace(worked, { format: 'json' })).result.ciphertext; // => '1570'
 * ```
 */
export function formatTrace(trace: Trace, options: FormatOptions | undefined): string;
/**
 * Writes a trace as plain text: its title, what was given, its symbols, the numbered steps by section, and the result.
 *
 * @example
 * ```js
 * import { formatTrace, trace } from 'splitpow/teach';
 *
 * const text = formatTrace(trace({ kind: 'restoring-division', dividend: 100, divisor: 7 }));
 * text.split('\n').at(-1); // => 'Result: quotient = 14, remainder = 2'
 * ```
 */
export function formatTrace(trace: Trace): string;
export function formatTrace(trace: Trace, ...rest: unknown[]): string {
  const options = readOptions(optionsIn(rest, 'formatTrace'), ['format', 'answers'], 'formatTrace');
  const format = readChoice(options.format, 'format', FORMATS) ?? 'text';
  const answers = options.answers === undefined || readFlag(options.answers, 'answers');
  const whole = readTrace(trace, format, answers);
  const copy = answers ? whole : forWorksheet(whole);
  return format === 'json' ? writeJson(copy, answers) : WRITERS[format](makeSheet(withGivenSymbols(copy), answers));
}

/** Copies the parts of a trace that this format writes. Whatever `trace` returns is within the copier's limits. */
function readTrace(trace: Trace, format: (typeof FORMATS)[number], answers: boolean): CopiedTrace {
  const { kind, title, given, symbols, steps, question, result } = trace ?? {};
  if (!Array.isArray(steps) || !given || !result) {
    let fault = `not ${kindOf(trace)}`;
    if (Array.isArray(steps)) fault = `and this has no ${given ? 'result' : 'given'}`;
    else if (kind) fault = 'so pass the input to trace first';
    throw new SplitpowError('INVALID_ARGUMENT', `formatTrace takes what trace returns, ${fault}`, { field: 'trace' });
  }
  const copier = new Copier(format === 'markdown' || format === 'latex' ? TOKENS.markup : TOKENS.plain);
  const parts = Object.entries({ kind, title, given, symbols: symbols ?? [], question, result });
  const copy = Object.fromEntries(parts.map(([field, value]) => [field, copier.copy(value, field)]));
  requireObjects(copy.symbols, 'symbols');
  copier.spend(ITEM_WORK * steps.length, 'steps');
  requireObjects(steps, 'steps');
  const copiedSteps = steps.map((step): CopiedStep => {
    const written = [step.section, step.formula, step.working, step.answer, step.why];
    const [section, formula, working, answer, why] = copier.copy(written, 'steps') as Value[];
    return { section, formula, working, answer, why, hasDetail: !!step.detail };
  });
  if (format === 'json' && answers) {
    // Most of a step's values are those of the step before, and are not converted again, so they get a wider allowance.
    copier.workLeft += 2 * MAX_WORK;
    copiedSteps.forEach((step, at) => {
      [step.values, step.detail] = copier.copy([steps[at].values, steps[at].detail], 'steps') as Value[];
    });
  }
  return { ...copy, steps: copiedSteps } as CopiedTrace;
}

function requireObjects(list: unknown, field: string): void {
  if (Array.isArray(list) && list.every((item) => typeof item === 'object' && item !== null)) return;
  throw inputError(field, 'INVALID_ARGUMENT', 'must be a list of objects, as trace returns it');
}

const ITEM_WORK = 1000;
const CHARACTER_WORK = 10;
/** The pieces of text that a writer handles one at a time. Markup may escape any sign, and LaTeX reads each word as well. */
const TOKENS = { plain: /[^ -~]/g, markup: /[A-Za-z]{1,8}|\d+|[^ ]| {2}/g };
const MAX_TOKENS = 5_000_000;
const MAX_DEPTH = 32;
/** Writing one number longer than this would pass MAX_WORK, so it is refused without the slow job of finding its length. */
const MAX_NUMBER_BITS = 1 << 21;

/**
 * Copies a caller's values as plain data, and counts the work of writing them. A small edit to a trace can stand for any
 * amount of text, as a sparse array does, or one that holds another twice. So the copying stops once that passes MAX_WORK.
 */
class Copier {
  workLeft = MAX_WORK;
  #tokens = 0;
  readonly #token: RegExp;

  constructor(token: RegExp) {
    this.#token = token;
  }

  spend(work: number, field: string, advice = 'give it fewer or shorter values'): void {
    this.workLeft -= work;
    if (this.workLeft < 0) throw inputError(field, 'LIMIT_EXCEEDED', `would take too long to format: ${advice}`);
  }

  /** `field` names the part of the trace that the value lies in. A function or a symbol is copied as its text. */
  copy(value: unknown, field: string, depth = 0): Value {
    if (typeof value === 'number' || typeof value === 'boolean' || value === undefined || value === null) return value;
    if (typeof value === 'bigint') {
      const fits = BigInt.asIntN(MAX_NUMBER_BITS, value) === value;
      this.spend(fits ? decimalWork(bitLength(value < 0n ? -value : value)) : Infinity, field);
      return value;
    }
    if (typeof value !== 'object') return this.#countText(String(value), field);
    if (depth === MAX_DEPTH) this.spend(Infinity, field, `nest its values at most ${MAX_DEPTH} deep`);
    // A list is charged before it is read, since its length may be all that is large about it.
    if (Array.isArray(value) || ArrayBuffer.isView(value)) this.spend(ITEM_WORK * ((value as []).length ?? 0), field);
    if (Array.isArray(value)) return value.map((item) => this.copy(item, field, depth + 1));
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) => {
        this.spend(ITEM_WORK, field);
        return [this.#countText(name, field), this.copy(item, field, depth + 1)];
      }),
    );
  }

  #countText(text: string, field: string): string {
    this.spend(CHARACTER_WORK * text.length, field);
    const token = this.#token;
    for (token.lastIndex = 0; token.test(text); ) if (++this.#tokens > MAX_TOKENS) this.spend(Infinity, field);
    return text;
  }
}
