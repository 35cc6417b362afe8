import { invalidOption } from '../../support/errors.js';
import { DEFAULT_BUDGET, MAX_CALL_TERMS } from '../../support/limits.js';
import { readCount } from './options.js';

/** Bytes, or text such as '512 KiB', '2MB', '512k' or '2 megabytes'. KiB, kibibytes and the like are binary, and the rest decimal. */
export type Budget = number | string;

/** An amount, and a unit's prefix as letters or as a word, which is binary if it ends in i. */
const BUDGET_TEXT = /^([\d.,]*\d) ?([kmgt]i?|kilo|mega|giga|tera|(?:ki|me|gi|te)bi)?(?:b|bytes?)?$/;
const THOUSANDS = /^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;

/** The budget in whole bytes. It is a ceiling, so it may be above the largest table, and may be Infinity. */
export function readBudget(budget: unknown): number {
  if (budget === undefined) return DEFAULT_BUDGET;
  if (typeof budget === 'number' && budget >= 0) return Math.floor(budget);
  const match = typeof budget === 'string' && BUDGET_TEXT.exec(budget.trim().replace(/\s+/g, ' ').toLowerCase());
  const [, digits, prefix] = match || [];
  const amount = digits ? readAmount(digits) : Number.NaN;
  if (Number.isNaN(amount)) {
    const message = "budget must be a number of bytes, or text with a unit such as '512 KiB', '2MB' or '1.5 MiB'";
    throw invalidOption('budget', message);
  }
  const unit = prefix ? (prefix.endsWith('i') ? 1024 : 1000) ** ('kmgt'.indexOf(prefix[0]) + 1) : 1;
  // Rounding first keeps '1.001 kB' from losing a byte to binary fractions.
  return Math.floor(Number((amount * unit).toPrecision(15)));
}

/** A comma marks thousands in some countries, and a fraction in others. Only a form such as 1,024 can be either. */
function readAmount(digits: string): number {
  if (!THOUSANDS.test(digits)) return Number(digits.replace(',', '.'));
  const whole = digits.replaceAll(',', '');
  if (!/^\d+,\d+$/.test(digits)) return Number(whole);
  const message = `the comma in the budget's ${digits} is ambiguous; write ${whole} or ${digits.replace(',', '.')}`;
  throw invalidOption('budget', message);
}

/** Reads the option `batch`, which steers what a budget buys. */
export function readBatch(value: unknown): number {
  return value === undefined ? 1 : readCount(value, 'batch', 1, MAX_CALL_TERMS);
}
