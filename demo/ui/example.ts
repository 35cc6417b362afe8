/** A form of editable numbers that becomes a trace. The lessons and the recoding view are both made of these. */
import { SplitpowError } from 'splitpow';
import { randomInput, type Trace, type TraceInput, type TraceKind, trace } from 'splitpow/teach';
import type { Params } from '../route.js';
import type { Choices } from './controls.js';
import { messageOf } from './dom.js';
import { MAX_CHARACTERS, parseInteger, splitList } from './parse.js';

export interface Field {
  /** The path in the trace's input, such as 'sender.p', and also the name in the address. */
  readonly name: string;
  readonly label: string;
  /** An integer unless it says otherwise. A count is passed as a number, a flag as a boolean, and text as it is. */
  readonly type?: 'count' | 'list' | 'flag' | 'text';
  readonly choices?: Choices;
  /** A subject and a part in it, such as 'rsa.p'. A learner's value follows them to other fields in the same role. */
  readonly role?: string;
  /** Set if the example's `source` works it out, so that a new value there needs no excuse. */
  readonly isDerived?: true;
}

export type Values = Record<string, string | number | bigint>;

export interface Preset {
  readonly label: string;
  readonly values: Params;
}

export interface Example {
  /** What every input of this example has, such as its kind. */
  readonly fixed: Readonly<{ kind: TraceKind } & Record<string, unknown>>;
  readonly fields: readonly Field[];
  /** The first one is the default. */
  readonly presets: readonly Preset[];
  /** Values by role that a trace works out for other examples, such as the generator of the learner's group. `chosen` has those so far. */
  yields?(trace: Trace, chosen: Params): Values;
  /** The example whose work this one continues, as verifying continues signing. */
  readonly source?: Example;
  /**
   * New values for the fields that depend on a learner's numbers, such as the d of their key. `values` holds every field by name, with
   * the learner's numbers put in: each can be read, but may be any number. With a `source` they may be anything, and that example's fields are valid.
   */
  derive?(values: Params, source: Params): Values;
}

export type Outcome = { trace: Trace } | { field: string; complaint: string };

export function preset(label: string, values: Values): Preset {
  return { label, values: asText(values) };
}

/** The text of each field: from the address, or else from the first preset. */
export function valuesOf(example: Example, params: Params): Params {
  return Object.fromEntries(
    example.fields.map(({ name, choices }) => {
      const known = name in params && (!choices || choices.some(([value]) => value === params[name]));
      return [name, known ? params[name] : example.presets[0].values[name]];
    }),
  );
}

/** Two sets of parameters have the same key if they fill an example's fields alike. */
export function keyOf(example: Example, params: Params): string {
  return JSON.stringify(valuesOf(example, params));
}

/** Whether each field's text is a value of its type. The example may still refuse it. */
export function isReadable(example: Example, values: Params): boolean {
  return example.fields.every((field) => parseField(field, values[field.name]) !== undefined);
}

/** A course asks for the same few outcomes again and again, and one with long numbers takes seconds. The oldest is first. */
const outcomes = new Map<string, Outcome>();
const KEPT_OUTCOMES = 4;

export function work(example: Example, values: Params): Outcome {
  const key = JSON.stringify(example.fixed) + keyOf(example, values);
  const outcome = outcomes.get(key) ?? workAfresh(example, values);
  outcomes.delete(key);
  outcomes.set(key, outcome);
  for (const oldest of [...outcomes.keys()].slice(0, -KEPT_OUTCOMES)) outcomes.delete(oldest);
  return outcome;
}

function workAfresh(example: Example, values: Params): Outcome {
  const input: Record<string, unknown> = structuredClone(example.fixed);
  for (const field of example.fields) {
    const value = parseField(field, values[field.name]);
    if (value === undefined) return { field: field.name, complaint: whyUnread(field, values[field.name]) };
    const [outer, inner] = field.name.split('.');
    input[outer] = inner ? { ...(input[outer] as object), [inner]: value } : value;
  }
  try {
    return { trace: trace(input as TraceInput) };
  } catch (error) {
    if (!(error instanceof SplitpowError)) throw error;
    return explainRefusal(example.fields, error);
  }
}

/** The trace of values that are known to be valid. */
export function traceOf<K extends TraceKind>(example: Example, values: Params): Trace<K> {
  return (work(example, values) as { trace: Trace<K> }).trace;
}

/** The trace of an input that is made from a learner's numbers, or undefined if they do not suit it. */
export function attempt<K extends TraceKind>(input: { kind: K } & TraceInput<K>): Trace<K> | undefined {
  try {
    return trace<K>(input);
  } catch (error) {
    if (!(error instanceof SplitpowError)) throw error;
    return undefined;
  }
}

/** Reads the values that are whole numbers. */
export function integers(values: Params): Record<string, bigint> {
  return Object.fromEntries(
    Object.entries(values).flatMap(([name, text]) => {
      const value = parseInteger(text);
      return value === undefined ? [] : [[name, value]];
    }),
  );
}

const MAX_DRAWS = 200;

/**
 * Draws numbers for an exercise. `randomInput` draws the method too, so it is called until it gives this example's
 * method.
 */
export function freshValues({ fixed, fields, presets }: Example): Params {
  const methodOf = (input: object): unknown => (input as { method?: { name?: string } }).method?.name;
  for (let draw = 0; draw < MAX_DRAWS; draw++) {
    const input = { ...randomInput(fixed.kind) };
    if (methodOf(input) === methodOf(fixed))
      return Object.fromEntries(fields.map((field) => [field.name, textOf(field, input)]));
  }
  // A fixed-base method that the library never draws keeps the parameters of its preset.
  const { exponent, exponentBits } = randomInput('fixed-base');
  return { ...presets[0].values, exponent: String(exponent), exponentBits: String(exponentBits) };
}

function textOf({ name, type }: Field, input: Record<string, unknown>): string {
  const [outer, inner] = name.split('.');
  const value = inner ? (input[outer] as Record<string, unknown>)[inner] : input[outer];
  if (type === 'flag') return value ? 'yes' : 'no';
  return Array.isArray(value) ? value.join(' ') : String(value);
}

/**
 * The length of a 64-bit number in decimal. A longer number might be somebody's real key, so it is kept out of the
 * address. A field of text has no such limit.
 */
const TOY_CHARACTERS = 20;

export function isToy(example: Example, values: Params): boolean {
  const items = example.fields.flatMap(({ name, type }) => {
    if (type === 'text') return [];
    return type === 'list' ? splitList(values[name]) : values[name];
  });
  return items.every((text) => text.length <= TOY_CHARACTERS);
}

export function asText(values: Values): Params {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value)]));
}

function parseField({ type, choices }: Field, text: string): unknown {
  if (type === 'flag') return text === 'yes';
  if (choices || type === 'text') return text;
  if (type === 'list') {
    const list = splitList(text).map(parseInteger);
    return list.includes(undefined) ? undefined : list;
  }
  const value = parseInteger(text);
  if (type !== 'count' || value === undefined) return value;
  // A count beyond the safe integers is clamped, so that the library refuses it as too large, and not as inexact.
  return Math.max(-Number.MAX_SAFE_INTEGER, Math.min(Number(value), Number.MAX_SAFE_INTEGER));
}

/** Why a field's text is no number, or no list of them. */
function whyUnread({ label, type }: Field, text: string): string {
  const items = splitList(text);
  if ((type === 'list' ? items : [text]).some((item) => item.length > MAX_CHARACTERS)) {
    return `${label} is too long: a lesson takes numbers of up to 4,096 bits.`;
  }
  if (type === 'list') return `${label} must be whole numbers with spaces between.`;
  if (items.length > 1 && items.every((item) => parseInteger(item) !== undefined)) {
    return `${label} must be one whole number, and this looks like ${items.length}.`;
  }
  return `${label} must be a whole number.`;
}

/**
 * Finds the form's field for a refusal by `trace`. By the manual, the message starts with the error's `field`, so that
 * the field's label can take its place.
 */
function explainRefusal(fields: readonly Field[], error: SplitpowError): { field: string; complaint: string } {
  const message = messageOf(error);
  const own = fields.find(({ name }) => name === error.field);
  // The form writes the parameters m0 and m1 with subscripts.
  if (own)
    return { field: own.name, complaint: own.label + message.slice(own.name.length).replace(/\bm([01])\b/g, 'm_$1') };
  // A whole method has no field of its own in the form, so a complaint about it goes under its last parameter.
  const { name } = fields.findLast(({ name }) => name.startsWith(`${error.field}.`)) ?? fields[0];
  return { field: name, complaint: message[0].toUpperCase() + message.slice(1) };
}
