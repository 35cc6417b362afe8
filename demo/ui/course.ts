/**
 * What makes the lessons a course: the numbers that a learner chose, such as a key, a group or an exponent, follow them
 * to every example that has a field in the same role.
 *
 * A course holds only the learner's edits. What an example shows is a pure function of those, so a number that the page
 * has made up to suit one example can never spread to another, and looking at an example changes nothing.
 */
import type { Params } from '../route.js';
import { asText, type Example, type Field, isReadable, keyOf, valuesOf, work } from './example.js';

/** A run of changes in one example. */
interface Edit {
  readonly example: Example;
  /** The fields that the learner changed. */
  readonly changed: readonly Field[];
  /** All that the example's fields then showed, valid or not. */
  readonly values: Params;
}

/** The oldest edit is first. */
export type Course = readonly Edit[];

export interface Filling {
  readonly values: Params;
  /** Says which of the learner's numbers have come from elsewhere, and which had to change. */
  readonly note?: string | undefined;
}

/** The course once the learner has made an example show these values: by typing, by a button, by a link or by Back. */
export function withValues(course: Course, example: Example, values: Params): Course {
  const before = fillingOf(course, example).values;
  const differing = example.fields.filter(({ name }) => values[name] !== before[name]);
  if (differing.length === 0) return course;
  // Several numbers at once are a whole new example, even if some happen to be as they were. One number brings the
  // others of its point or key, such as `generator.y` for `generator.x`.
  const wholeOf = ({ name }: Field): string => name.split('.')[0];
  const changed = example.fields.filter((field) => differing.length > 1 || wholeOf(field) === wholeOf(differing[0]));
  const last = course.at(-1);
  if (last?.example !== example) return [...course, { example, changed, values }];
  return [...course.slice(0, -1), { example, changed: [...new Set([...last.changed, ...changed])], values }];
}

/** Whether two examples are one, or are about one subject. */
function areRelated(a: Example, b: Example): boolean {
  const subjectsOf = ({ fields }: Example): string[] => fields.flatMap(({ role }) => role?.split('.')[0] ?? []);
  return a === b || subjectsOf(a).some((subject) => subjectsOf(b).includes(subject));
}

/** The course without the learner's numbers on this example's subject. */
export function without(course: Course, example: Example): Course {
  return course.filter((edit) => !areRelated(edit.example, example));
}

/** With long numbers a filling takes seconds. It is kept with the last edit on its subject, whose forerunners never change. */
const fillings = new WeakMap<Edit, Map<Example, Filling>>();

/** What an example's fields hold. */
export function fillingOf(course: Course, example: Example): Filling {
  const edits = course.filter((edit) => areRelated(edit.example, example));
  const last = edits.at(-1);
  if (!last) return { values: valuesOf(example, {}) };
  const known = fillings.get(last) ?? new Map<Example, Filling>();
  const filling = known.get(example) ?? fill(edits, example);
  fillings.set(last, known.set(example, filling));
  return filling;
}

function fill(course: Course, example: Example): Filling {
  if (isAsLeft(course, example)) return { values: leftIn(course, example) };
  const { values, wishes } = suited(course, example, true);
  const isPreset = keyOf(example, values) === keyOf(example, {});
  if (isPreset && wishes.every(({ isMet }) => isMet)) return { values };
  if (isPreset) return { values, note: 'Your own numbers do not suit this example, so it has its own.' };
  const outcome = work(example, values);
  const wrong = 'field' in outcome && outcome.field;
  const kept = wishes.filter(({ field, isMet }) => field.role && isMet && field.name !== wrong);
  const changed = wishes.filter(({ isMet }) => !isMet);
  const sentences = [
    kept.length > 0 && `Your own numbers came with you: ${labels(kept)}.`,
    changed.length > 0 && `${labels(changed)} had to change, to suit this example.`,
    'The first preset puts its numbers back.',
  ];
  return { values, note: sentences.filter(Boolean).join(' ') };
}

function leftIn(course: Course, example: Example): Params {
  return course.findLast((edit) => edit.example === example)?.values ?? valuesOf(example, {});
}

/** An example stays as the learner left it, until they set a number that it rests on. */
function isAsLeft(course: Course, example: Example): boolean {
  const at = course.findLastIndex((edit) => edit.example === example);
  if (at === course.length - 1) return true;
  const chosen = chosenIn(course);
  return ![...example.fields, ...(example.source?.fields ?? [])].some(({ role }) => (chosen.get(role)?.at ?? -1) > at);
}

/**
 * The learner's latest text in each role, with the place of the edit that set it. A key or a group is more than the one number
 * that was typed, so an edit of any number also takes up those beside it that the learner had not yet set.
 */
function chosenIn(course: Course): Map<string | undefined, { text: string; at: number }> {
  const chosen = new Map<string | undefined, { text: string; at: number }>();
  course.forEach(({ example, changed, values }, at) => {
    if (changed.every(({ choices }) => choices)) return;
    for (const field of example.fields) {
      if (field.role && (changed.includes(field) || !chosen.has(field.role)))
        chosen.set(field.role, { text: values[field.name], at });
    }
    const outcome = example.yields && work(example, values);
    if (!outcome || !('trace' in outcome)) return;
    const texts = Object.fromEntries([...chosen].map(([role, { text }]) => [role, text]));
    for (const [role, text] of Object.entries(asText(example.yields?.(outcome.trace, texts) ?? {})))
      chosen.set(role, { text, at });
  });
  return chosen;
}

/** A field for which the learner has set a text, and whether the example could keep that. */
interface Wish {
  readonly field: Field;
  readonly isMet: boolean;
}

const SMALL_NUMBERS = ['19', '12', '7', '5', '4', '3', '2', '1'];

/**
 * Puts the learner's numbers into an example, and replaces each that it refuses, such as a message above their modulus. With
 * `keepsComplaint`, a field that they left wrong in this very example stays so, for them to mend.
 */
function suited(course: Course, example: Example, keepsComplaint: boolean): { values: Params; wishes: Wish[] } {
  const chosen = chosenIn(course);
  const left = leftIn(course, example);
  /** What the learner last set in a field, which for one with no role can only have been in this example. */
  const theirs = (field: Field): string | undefined => {
    if (field.role) return chosen.get(field.role)?.text;
    const edit = course.findLast((edit) => edit.example === example && edit.changed.includes(field));
    return field.isDerived ? undefined : edit?.values[field.name];
  };
  const wanted = Object.fromEntries(example.fields.map((field) => [field.name, theirs(field) ?? left[field.name]]));
  const before = work(example, left);
  const leftWrong = keepsComplaint && 'field' in before ? before.field : undefined;
  const source = example.source && suited(course, example.source, false);

  function repaired(repairs: Params, tried: readonly string[]): Params | undefined {
    const given = { ...wanted, ...repairs };
    const derived = source || isReadable(example, given) ? example.derive?.(given, source?.values ?? {}) : undefined;
    const values = { ...given, ...asText(derived ?? {}), ...repairs };
    const outcome = work(example, values);
    if ('trace' in outcome) return values;
    const { field } = outcome;
    if (field === leftWrong && values[field] === left[field]) return values;
    // With any other number, the example would no longer continue its source's work.
    if (source) return undefined;
    const refused = [...tried, `${field}=${values[field]}`];
    const candidates = [...example.presets.map((preset) => preset.values[field]), ...SMALL_NUMBERS];
    const next = candidates.find((candidate) => !refused.includes(`${field}=${candidate}`));
    return next === undefined ? undefined : repaired({ ...repairs, [field]: next }, refused);
  }

  const found = 'trace' in before && isAsLeft(course, example) ? left : repaired({}, []);
  const values = found ?? valuesOf(example, {});
  const own = example.fields
    .filter((field) => theirs(field) !== undefined)
    .map((field) => ({ field, isMet: !!found && values[field.name] === wanted[field.name] }));
  const inherited = source?.wishes.filter(({ field }) => !example.fields.some(({ role }) => role === field.role));
  return { values, wishes: [...own, ...(inherited ?? [])] };
}

function labels(wishes: readonly Wish[]): string {
  return new Intl.ListFormat('en-GB').format(wishes.map(({ field }) => field.label));
}
