/** The methods that modPow takes. */

import { readCount, readOptions, requireChoice } from '../../api/input/options.js';
import { SplitpowError } from '../../support/errors.js';
import type { Program } from '../program.js';
import { adaptiveMAry } from './adaptive-m-ary.js';
import { MAX_WIDTH, type Term, writeTerms } from './chain.js';
import { lempelZiv } from './lempel-ziv.js';
import { mAry } from './m-ary.js';
import { slidingWindow } from './sliding-window.js';
import { treeCode } from './tree-code.js';

const PARSERS = {
  binary: (term: Term): void => mAry(term, 1),
  'm-ary': mAry,
  'adaptive-m-ary': adaptiveMAry,
  'sliding-window': slidingWindow,
  'tree-code': treeCode,
  'lempel-ziv': lempelZiv,
  // A public exponent needs no hiding, and without that, fixed windows are the m-ary method.
  'fixed-window': mAry,
};

export type PowerMethodName = keyof typeof PARSERS;

export interface PowerMethod {
  name: PowerMethodName;
  /** The bits in a window, from 1 to 10; planned if absent. 'binary' and 'lempel-ziv' have none. */
  width?: number | undefined;
}

/** Reads modPow's `method`: absent, a name or { name, width }. In constant time it is always 'fixed-window'. */
export function readPowerMethod(option: unknown, variableTime: boolean): PowerMethod {
  if (option === undefined) return { name: variableTime ? 'sliding-window' : 'fixed-window' };
  const given = typeof option === 'object' && option !== null ? (option as PowerMethod) : { name: option };
  const name = requireChoice(given.name, "modPow's method", Object.keys(PARSERS) as PowerMethodName[]);
  const known = name === 'binary' || name === 'lempel-ziv' ? ['name'] : ['name', 'width'];
  const { width } = readOptions(given, known, `the '${name}' method`);
  if (!variableTime && name !== 'fixed-window') {
    const message = `the '${name}' method cannot be constant time: set variableTime: true if the exponent is public`;
    throw new SplitpowError('INVALID_OPTION', message);
  }
  return width === undefined ? { name } : { name, width: readCount(width, 'width', 1, MAX_WIDTH) };
}

/** Writes the product for public exponents. A width may be given only for a single term. */
export function writePublicPower(
  program: Program,
  exponents: readonly Uint8Array[],
  { name, width }: PowerMethod = { name: 'sliding-window' },
): void {
  writeTerms(program, exponents, (term) => PARSERS[name](term, width));
}
