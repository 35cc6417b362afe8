import { refuseSurplus } from '../api/input/arguments.js';
import { readChoice, readCount, readFlag, readOptions } from '../api/input/options.js';
import type { CurveName } from '../curves/parameters.js';
import type { Method } from '../methods/fixed-base/registry.js';
import { SplitpowError } from '../support/errors.js';
import { MAX_EXPONENT_BITS, MAX_MODULUS_BITS } from '../support/limits.js';
import { paperCounts } from './methods/paper-counts.js';
import { readWholeMethod } from './methods/whole-method.js';

/** As for `plan`. `variableTime` changes nothing, since the papers count no look-ups. */
export type PaperProblem = ({ modulusBits: number; exponentBits: number } | { curve: CurveName }) & {
  variableTime?: boolean | undefined;
};

export interface PaperCost {
  entries: number;
  bytes: number;
  /** In multiplications modulo the prime; on a curve too, so there a point addition costs about ten. */
  cost: number;
}

const MODULAR_WEIGHTS = { entryProduct: 1, bucketProduct: 1, squaring: 0.86 };
/** A mixed addition, a full addition and a doubling in Jacobian coordinates, with a field squaring at 0.8. */
const CURVE_WEIGHTS = { entryProduct: 10.2, bucketProduct: 15.2, squaring: 7.2 };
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
  const { onCurve, exponentBits, entryBytes } = readProblem(problem);
  const counts = paperCounts(whole, exponentBits, onCurve);
  if (!counts) {
    const priced = `unsigned 'radix', unsigned 'comb' with 1 block, 'naf', 'prime-split'${onCurve ? '' : " and 'rns-split'"}`;
    throw new SplitpowError('INVALID_OPTION', `the papers give no formula for this method here; they price ${priced}`);
  }
  const { entryProduct, bucketProduct, squaring } = onCurve ? CURVE_WEIGHTS : MODULAR_WEIGHTS;
  const cost =
    counts.entryProducts * entryProduct + counts.bucketProducts * bucketProduct + counts.squarings * squaring;
  return { entries: counts.entries, bytes: counts.entries * entryBytes, cost };
}

/** Reads a method, but allows a comb more teeth than the library does, since the papers price larger combs. */
function readPaperMethod(method: Method): Method {
  if (method?.name !== 'comb') return readWholeMethod(method);
  const teeth = readCount(method.teeth, 'teeth', 1, MAX_TEETH);
  return { ...readWholeMethod({ ...method, teeth: 1 }), teeth } as Method;
}

function readProblem(problem: unknown): { onCurve: boolean; exponentBits: number; entryBytes: number } {
  const onCurve = (problem as { curve?: unknown } | undefined)?.curve !== undefined;
  const sizes = onCurve ? ['curve'] : ['modulusBits', 'exponentBits'];
  const options = readOptions(problem, [...sizes, 'variableTime'], "paperCost's problem");
  readFlag(options.variableTime, 'variableTime');
  const wordBytes = (bits: number): number => 8 * Math.ceil(bits / 64);
  if (onCurve) {
    const bits = Number(readChoice(options.curve, 'curve', CURVES)?.slice(2));
    return { onCurve, exponentBits: bits, entryBytes: 2 * wordBytes(bits) };
  }
  const entryBytes = wordBytes(readCount(options.modulusBits, 'modulusBits', 2, MAX_MODULUS_BITS));
  return { onCurve, exponentBits: readCount(options.exponentBits, 'exponentBits', 1, MAX_EXPONENT_BITS), entryBytes };
}
