/** For each fixed-base method: its idea, its parameters and some exponents to try. */

import { frontier, type MethodName } from 'splitpow';
import type { Params } from '../route.js';
import { type Example, type Field, integers, preset, type Values, work } from '../ui/example.js';
import { describeParameters, METHOD_NAMES } from '../ui/methods.js';

export interface RecodingExample extends Example {
  readonly intro: string;
}

type Setting = [exponent: number, exponentBits: number, parameters: Record<string, number | string>];

const LABELS: Record<string, string> = {
  radix: 'Radix R',
  bound: 'Bound c',
  m0: 'm_0',
  m1: 'm_1',
  teeth: 'Teeth',
  blocks: 'Blocks',
  width: 'Width w',
  passes: 'Passes',
};
const YES_OR_NO: Field['choices'] = [
  ['no', 'No'],
  ['yes', 'Yes'],
];
const SIGNED: Field = {
  name: 'method.signed',
  label: 'Digits',
  type: 'flag',
  choices: [
    ['no', 'Unsigned'],
    ['yes', 'Signed'],
  ],
};

/** A setting gives a count as a number, and a flag as 'yes' or 'no'. */
function parameterField(key: string, value: number | string): Field {
  if (key === 'signed') return SIGNED;
  const field = { name: `method.${key}`, label: LABELS[key] ?? key };
  return typeof value === 'number' ? { ...field, type: 'count' } : { ...field, type: 'flag', choices: YES_OR_NO };
}

function example(name: MethodName, intro: string, settings: Record<string, Setting>): RecodingExample {
  const values = ([exponent, exponentBits, parameters]: Setting): Values => ({
    exponent,
    exponentBits,
    ...Object.fromEntries(Object.entries(parameters).map(([key, value]) => [`method.${key}`, value])),
  });
  const [, , parameters] = Object.values(settings)[0];
  const made: RecodingExample = {
    intro,
    fixed: { kind: 'fixed-base', method: { name } },
    fields: [
      { name: 'exponent', label: 'Exponent k', role: 'power.exponent' },
      { name: 'exponentBits', label: 'Bits', type: 'count', role: 'power.bits' },
      ...Object.entries(parameters).map(([key, value]) => parameterField(key, value)),
    ],
    presets: Object.entries(settings).map(([label, setting]) => preset(label, values(setting))),
    derive: (wanted) => suit(made, wanted),
  };
  return made;
}

/** Makes room for a learner's exponent. If that overfills the table, the first preset's parameters come back. */
function suit(example: Example, wanted: Params): Values {
  const { exponent = 0n, exponentBits = 1n } = integers(wanted);
  const length = { exponentBits: String(Math.max(Number(exponentBits), exponent.toString(2).length)) };
  if ('trace' in work(example, { ...wanted, ...length })) return length;
  return { ...example.presets[0].values, exponent: wanted.exponent, ...length };
}

const EXAMPLES: Partial<Record<MethodName, RecodingExample>> = {
  'rns-split': example(
    'rns-split',
    'Split each digit in radix m_0 · m_1 into a table entry and a small factor. Entries with the same factor share a bucket.',
    {
      "Both papers' example": [936192, 20, { m0: 11, m1: 8 }],
      'A smaller radix': [2925, 12, { m0: 5, m1: 3 }],
    },
  ),
  'regular-rns-split': example(
    'regular-rns-split',
    'Count the buckets from 1, and every digit splits in the same way, so the method can run in constant time.',
    {
      "The papers' numbers": [936192, 20, { m0: 11, m1: 8 }],
      'A smaller radix': [2925, 12, { m0: 5, m1: 3 }],
    },
  ),
  'prime-split': example(
    'prime-split',
    'Modulo a prime radix, every digit is a small fraction. Its numerator is the bucket, and its denominator names the entry.',
    {
      "The paper's example": [901644, 20, { radix: 89, bound: 8 }],
      'A digit falls below 0': [13, 13, { radix: 89, bound: 8 }],
      'A digit reaches R': [7452, 13, { radix: 89, bound: 8 }],
      'A digit passes R': [7541, 13, { radix: 89, bound: 8 }],
    },
  ),
  radix: example('radix', 'Store a power for every value of every digit, and multiply one entry from each row.', {
    Decimal: [2925, 12, { radix: 10, signed: 'no' }],
    Hexadecimal: [936192, 20, { radix: 16, signed: 'no' }],
    'Signed: half the entries': [936192, 20, { radix: 16, signed: 'yes' }],
  }),
  comb: example(
    'comb',
    'Read bits that lie far apart as one pattern, look the pattern up, and square between one position of the comb and the next.',
    {
      'One block, as in the papers': [2925, 12, { teeth: 3, blocks: 1, signed: 'no' }],
      'Two blocks (Lim-Lee)': [2925, 12, { teeth: 3, blocks: 2, signed: 'no' }],
      Signed: [2925, 12, { teeth: 3, blocks: 2, signed: 'yes' }],
    },
  ),
  naf: example(
    'naf',
    'Write the exponent with odd signed digits that lie at least w places apart, so that few of them need an entry.',
    {
      'One digit more than bits': [2185, 12, { width: 4, passes: 4 }],
      'Width 3': [2925, 12, { width: 3, passes: 3 }],
    },
  ),
};

/** The methods in the order of the picker: those with an example above, and then any others. */
export const EXAMPLE_NAMES = [...new Set([...Object.keys(EXAMPLES), ...METHOD_NAMES])] as MethodName[];

/** A course knows an example by its identity, so each is made once. */
export function exampleOf(name: MethodName): RecodingExample {
  EXAMPLES[name] ??= plannedExample(name);
  return EXAMPLES[name];
}

/**
 * A method with no example above gets its presets from the planner. The smallest tables may take thousands of steps and
 * the largest only one, so the presets start from the middle of its frontier.
 */
function plannedExample(name: MethodName): RecodingExample {
  const [exponent, exponentBits] = [2925, 12];
  const plans = frontier({ modulusBits: 2048, exponentBits, variableTime: true, method: name });
  const middle = plans.length >> 1;
  const settings = plans.slice(middle, middle + 3).map(({ method }): [string, Setting] => {
    const parameters = Object.entries(method)
      .filter(([key]) => key !== 'name')
      .map(([key, value]) => [key, typeof value === 'boolean' ? (value ? 'yes' : 'no') : value]);
    return [describeParameters(method), [exponent, exponentBits, Object.fromEntries(parameters)]];
  });
  const intro =
    'The digits of the exponent decide which entries of the table are multiplied together, and in what order.';
  return example(name, intro, Object.fromEntries(settings));
}
