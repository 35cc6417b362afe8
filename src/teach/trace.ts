/** The list of lessons, and the types of a trace, which are derived from it. */
import { nonRestoringDivision, restoringDivision } from './arithmetic/division.js';
import { extendedEuclid, wordInverse } from './arithmetic/inverses.js';
import { montgomeryPower, montgomeryProduct, montgomeryWords } from './arithmetic/montgomery.js';
import { multiply, square } from './arithmetic/words.js';
import { ecdsa } from './curves/ecdsa.js';
import { curveAdd, curveMultiply } from './curves/points.js';
import { dsa, dsaParameters, dsaRepeatedNonce, dsaTable, dsaVerify } from './dsa.js';
import type { Fields } from './input.js';
import type { Given, Lesson } from './lesson.js';
import { type Definition, type Equation, Steps } from './lesson.js';
import { bucketCombination, windowWidth } from './methods/counts.js';
import { fixedBase } from './methods/fixed-base.js';
import { timingLeak } from './methods/timing-leak.js';
import { variableBase } from './methods/variable-base.js';
import { rsaCrt } from './rsa/crt.js';
import { rsa, rsaBlocks, rsaSignature, rsaSignedMessage } from './rsa/messages.js';
import { millerRabin } from './rsa/miller-rabin.js';
import { rsaText } from './rsa/text.js';

export const LESSONS = {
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

/** One step of a trace: an equation, with its working and its reason. */
export interface Step extends Equation {
  /** If the step hides work, such as an inverse or a power: the input of a trace that does it, with the same numbers. */
  detail?: TraceInput;
}

/** `given` and `result` are stable. The title, and the steps' number and wording, may change between releases. */
export type Trace<K extends TraceKind = TraceKind> = K extends TraceKind
  ? {
      kind: K;
      title: string;
      given: Given<Shape<K>['input']>;
      /**
       * What the names in the formulas stand for. `trace` always gives them. With the formulas, they are enough to work
       * every step: a name has the value of the latest earlier step of that name, or else that of its symbol.
       */
      symbols?: Definition[];
      steps: Step[];
      /** What is left to decide once the steps are worked, such as whether a signature is valid. `result` answers it. */
      question?: string;
      result: Shape<K>['result'];
    }
  : never;

export function runLesson(kind: TraceKind, input: Fields): Trace {
  const lesson = LESSONS[kind];
  const written = new Steps(input);
  const { given, result } = lesson.run(input, written);
  const { title, question } = lesson;
  const steps: Step[] = written.list;
  return { kind, title, given, symbols: written.symbols, steps, ...(question && { question }), result } as Trace;
}
