/** The menus for the hash and padding. Those of Verify follow those of Sign until they have a choice of their own. */
import type { Changes, Params } from '../route.js';
import { type Control, selectField } from '../ui/controls.js';
import { h, say } from '../ui/dom.js';
import { HASHES, nameOf, PADDINGS } from './names.js';
import type { Method, Options } from './work/jobs.js';

export interface OptionsInput {
  readonly element: HTMLElement;
  readonly fields: Record<keyof Options, Control>;
  /** `usual` is how the present key signs by default, if there is a key. */
  draw(usual: Method | undefined): void;
}

type Verb = 'sign' | 'verify';

/** A menu's id, which is also its name in the address. */
const idOf = (verb: Verb, name: keyof Options): string => (verb === 'sign' ? name : `verify-${name}`);

export function readOptions(params: Params, verb: Verb): Options {
  const read = (name: keyof Options): string => params[idOf(verb, name)] ?? params[name];
  return {
    hash: HASHES.find((name) => name === read('hash')) ?? '',
    padding: PADDINGS.find((name) => name === read('padding')) ?? '',
  };
}

/** Writes the choices of both panels. The address names one of Verify only where it differs from that of Sign. */
export function writeOptions(sign: Options, verify: Options): Changes {
  return Object.fromEntries(
    (['hash', 'padding'] as const).flatMap((name) => [
      [idOf('sign', name), sign[name] || undefined],
      [idOf('verify', name), verify[name] === sign[name] ? undefined : verify[name] || 'default'],
    ]),
  );
}

/** One panel's choices, which are kept in the address. */
export interface Choice {
  get(): Options;
  set(changes: Partial<Options>): void;
}

export function createOptionsInput(verb: Verb, choice: Choice): OptionsInput {
  const menu = (name: keyof Options, label: string, values: readonly string[]): Control<HTMLSelectElement> =>
    selectField(
      idOf(verb, name),
      `${label} to ${verb} with`,
      [['', ''], ...values.map((value) => [value, nameOf(value)] as const)],
      (value) => choice.set({ [name]: value }),
    );
  const fields = { hash: menu('hash', 'Hash', HASHES), padding: menu('padding', 'Padding', PADDINGS) };
  return {
    element: h('div', { class: 'row options' }, fields.hash.element, fields.padding.element),
    fields,
    draw(usual) {
      for (const [name, unused] of [
        ['hash', 'Fixed by Ed25519'],
        ['padding', 'Only for RSA'],
      ] as const) {
        const { input, show } = fields[name];
        const byDefault = usual?.[name];
        input.disabled = !!usual && !byDefault;
        say(input.options[0], byDefault ? `Default: ${nameOf(byDefault)}` : usual ? unused : 'Default for the key');
        show(input.disabled ? '' : choice.get()[name]);
      }
    },
  };
}
