/** splitpow/teach: worked examples as plain data. Plain bigint, toy sizes welcome, and nothing constant time. */
export { type FormatOptions, formatTrace, type PaperProblem, paperCost, randomInput, trace } from '../api/teach.js';
export type { Method, Recoded } from '../methods/fixed-base/registry.js';
export type { PowerMethod, PowerMethodName } from '../methods/variable-base/registry.js';
export type { Integer } from '../support/integer.js';
export type { InputError } from '../teach/input.js';
export type { PaperCost } from '../teach/methods/counts.js';
export type { Step, Trace, TraceInput, TraceKind } from '../teach/trace.js';
