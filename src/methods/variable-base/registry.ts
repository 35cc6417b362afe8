/**
 * The methods that modPow takes, for bases that have no table. Term i has its base in register FIRST_INPUT + i, which the
 * program leaves as it is, and the product of all the powers ends in RESULT. The terms share their squarings, and there are
 * at most MAX_TERMS of them.
 *
 * `writePublicPower` below is for public exponents. fixed-window.ts writes the same product in constant time. Two more
 * methods take their bases as a table's entries: odd-window.ts for secret exponents, and pippenger.ts for many public ones.
 */

import type { Parameter } from '../family.js';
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

/** A method's name and parameters, by which the public functions read a caller's method. */
interface PowerFamily {
  readonly name: PowerMethodName;
  readonly parameters: Readonly<Record<string, Parameter>>;
}

export const POWER_FAMILIES: readonly PowerFamily[] = /* @__PURE__ */ listFamilies();

function listFamilies(): PowerFamily[] {
  return (Object.keys(PARSERS) as PowerMethodName[]).map(
    (name): PowerFamily => ({
      name,
      parameters: name === 'binary' || name === 'lempel-ziv' ? {} : { width: [1, MAX_WIDTH] },
    }),
  );
}

/** Writes the product for public exponents. A width may be given only for a single term. */
export function writePublicPower(
  program: Program,
  exponents: readonly Uint8Array[],
  { name, width }: PowerMethod = { name: 'sliding-window' },
): void {
  writeTerms(program, exponents, (term) => PARSERS[name](term, width));
}
