import { refuseRest } from '../api/input/arguments.js';
import { readOptions, requireChoice } from '../api/input/options.js';
import { kindOf } from '../api/input/values.js';
import { SplitpowError } from '../support/errors.js';
import { nonRestoringDivision, restoringDivision } from './arithmetic/division.js';
import { extendedEuclid, wordInverse } from './arithmetic/inverses.js';
import { montgomeryPower, montgomeryProduct } from './arithmetic/montgomery.js';
import { montgomeryWords } from './arithmetic/montgomery-words.js';
import { multiply, square } from './arithmetic/schoolbook.js';
import { curveAdd } from './curves/add.js';
import { ecdsa } from './curves/ecdsa.js';
import { curveMultiply } from './curves/multiply.js';
import { dsaParameters } from './dsa/group.js';
import { dsaRepeatedNonce } from './dsa/repeated-nonce.js';
import { dsa, dsaVerify } from './dsa/signature.js';
import { dsaTable } from './dsa/table.js';
import { blaming, Fields } from './input.js';
import type { Given, Lesson } from './lesson.js';
import { bucketCombination, windowWidth } from './methods/counting-lessons.js';
import { fixedBase } from './methods/fixed-base.js';
import { timingLeak } from './methods/timing-leak.js';
import { variableBase } from './methods/variable-base.js';
import { rsaCrt } from './rsa/crt.js';
import { rsa, rsaBlocks, rsaSignature } from './rsa/messages.js';
import { millerRabin } from './rsa/miller-rabin.js';
import { rsaSignedMessage } from './rsa/signed-message.js';
import { rsaText } from './rsa/text.js';
import { type Definition, type Step, Steps } from './steps.js';

const LESSONS = {
  rsa,
  'rsa-blocks': rsaBlocks,
  'rsa-text': rsaText,
  'rsa-signature': rsaSignature,
  'rsa-signed-message': rsaSignedMessage,
  'rsa-crt': rsaCrt,
  'miller-rabin': millerRabin,
  'dsa-parameters': dsaParameters,
  dsa,
  'dsa-verify': dsaVerify,
  'dsa-table': dsaTable,
  'dsa-repeated-nonce': dsaRepeatedNonce,
  'curve-add': curveAdd,
  'curve-multiply': curveMultiply,
  ecdsa,
  power: variableBase,
  'timing-leak': timingLeak,
  'fixed-base': fixedBase,
  'window-width': windowWidth,
  'bucket-combination': bucketCombination,
  multiply,
  square,
  'restoring-division': restoringDivision,
  'non-restoring-division': nonRestoringDivision,
  'extended-euclid': extendedEuclid,
  'word-inverse': wordInverse,
  'montgomery-product': montgomeryProduct,
  'montgomery-words': montgomeryWords,
  'montgomery-power': montgomeryPower,
};

export type TraceKind = keyof typeof LESSONS;

type Shape<K extends TraceKind> =
  (typeof LESSONS)[K] extends Lesson<infer Input, infer Result> ? { input: Input; result: Result } : never;

export type TraceInput<K extends TraceKind = TraceKind> = K extends TraceKind ? { kind: K } & Shape<K>['input'] : never;

/** `given` and `result` are stable. The title, and the steps' number and wording, may change between releases. */
export type Trace<K extends TraceKind = TraceKind> = K extends TraceKind
  ? {
      kind: K;
      title: string;
      given: Given<Shape<K>['input']>;
      /** What the names in the formulas stand for. `trace` always gives them. */
      symbols?: Definition[];
      steps: Step[];
      /** What is left to decide once the steps are worked, such as whether a signature is valid. `result` answers it. */
      question?: string;
      result: Shape<K>['result'];
    }
  : never;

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
  const kinds = Object.keys(LESSONS) as TraceKind[];
  const kind = blaming('kind', () => requireChoice(input.kind, 'kind', kinds)) as TraceKind;
  const lesson = LESSONS[kind];
  const fields = new Fields(readOptions(input, ['kind', ...lesson.fields], `a trace of kind '${kind}'`));
  const steps = new Steps(fields);
  const { given, result } = lesson.run(fields, steps);
  const { title, question } = lesson;
  const { symbols, list } = steps;
  return { kind, title, given, symbols, steps: list, ...(question && { question }), result } as Trace<K>;
}
