/**
 * Remainders by shifting and subtracting ("High-Speed Implementation of the RSA Cryptosystem", 5.1.1). Both loops
 * run once more than the thesis prints, down to the unshifted divisor, and the second mends a negative remainder.
 */
import { bitLength, type Integer } from '../../support/integer.js';
import type { Fields } from '../input.js';
import type { Lesson, Named, Steps } from '../lesson.js';
import { inPlaces } from './words.js';

type Division = Lesson<{ dividend: Integer; divisor: Integer }, { quotient: bigint; remainder: bigint }>;

export const restoringDivision: Division = {
  title: 'Restoring division',
  fields: ['dividend', 'divisor'],
  run: (input, steps) => divide(input, steps, true),
};

export const nonRestoringDivision: Division = {
  title: 'Non-restoring division',
  fields: ['dividend', 'divisor'],
  run: (input, steps) => divide(input, steps, false),
};

/**
 * The methods differ only in when they mend a negative remainder: in every round, or in the last alone. A step that
 * depends on a bit of the quotient has that bit in its formula, so that a worksheet is the same whatever the bits are.
 */
function divide(input: Fields, steps: Steps, restoring: boolean): ReturnType<Division['run']> {
  const [t, n] = [
    input.natural('dividend'),
    input.atLeast('divisor', 1n, 'nothing can be divided by 0, and this method has no signs'),
  ];
  const k = Math.max(0, bitLength(t) - bitLength(n));
  steps.define('t', 'the dividend', t);
  steps.define('n', 'the divisor', n);
  if (k) {
    steps.define('k', 'how many more bits t has than n', k);
    steps.define('D_j', 'the divisor, shifted up by j bits');
  }
  steps.define('R_j', 'the remainder in the round for bit j, which may be negative');
  steps.define('R_j′', 'that remainder, mended if it was negative');
  steps.define('q_j', 'bit j of the quotient; a claim in [ ] counts as 1 if it is true and 0 if not');
  if (k) steps.define('Q', 'the quotient');

  let R: Named = { name: 't', value: t };
  let D: Named = { name: 'n', value: n };
  let quotient = 0n;
  const bits: Named[] = [];
  for (let j = k; j >= 0; j--) {
    steps.section = `Bit ${j} of the quotient`;
    if (j === 0) D = { name: 'n', value: n };
    else if (j < k) D = steps.derive(`D_${j} = ${D.name} / 2`, [D], D.value / 2n, 'Shift the divisor down one bit.');
    else {
      const why = "Shift the divisor up to the dividend's length. Each round then halves it, until it is n again.";
      D = steps.derive(`D_${k} = n · 2^k`, [D, { name: 'k', value: BigInt(k) }], n << BigInt(k), why);
    }
    const last = bits.at(-1);
    if (last && !restoring) {
      const why = last.value
        ? `The last bit was 1, so take ${D.name} from what is left, even if that goes below zero.`
        : `The last round took 2 · ${D.name} too much. Adding that back and taking ${D.name} is one addition.`;
      const value = last.value ? R.value - D.value : R.value + D.value;
      R = steps.derive(`R_${j} = ${R.name} + (1 − 2 · ${last.name}) · ${D.name}`, [R, last, D], value, why);
    } else {
      const why = `Take ${D.name} from what is left, even if that goes below zero.`;
      R = steps.derive(`R_${j} = ${R.name} − ${D.name}`, [R, D], R.value - D.value, why);
    }
    const fits = R.value >= 0n;
    const verdict = fits
      ? `The remainder is not negative, so ${D.name} fitted, and this bit is 1.`
      : `The remainder is negative, so ${D.name} did not fit, and this bit is 0.`;
    const bit = steps.derive(`q_${j} = [${R.name} ≥ 0]`, [R], BigInt(fits), verdict);
    bits.push(bit);
    quotient = 2n * quotient + BigInt(fits);
    if (restoring || j === 0) {
      const mend = restoring
        ? `Restore the remainder, by adding ${D.name} back.`
        : 'No round is left to make up for a negative remainder, so add the divisor back once.';
      const why = fits ? 'The bit is 1, so nothing is added back, and this step costs nothing.' : mend;
      const formula = `R_${j}′ = ${R.name} + (1 − ${bit.name}) · ${D.name}`;
      R = steps.derive(formula, [R, bit, D], fits ? R.value : R.value + D.value, why);
    }
  }
  if (k) {
    steps.section = 'Read off the quotient';
    const why = `The bits make up the quotient, and the last remainder, ${R.name}, is what is left over.`;
    steps.derive(`Q = ${inPlaces(bits, '2')}`, bits, quotient, why);
  }
  return { given: { dividend: t, divisor: n }, result: { quotient, remainder: R.value } };
}
