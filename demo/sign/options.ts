/** The menus for the hash and padding. Sign and Verify each show the same choice, as it applies to their own key. */
import type { Params, Route } from '../route.js';
import { type Control, selectField } from '../ui/controls.js';
import { h, say } from '../ui/dom.js';
import { HASHES, nameOf, PADDINGS } from './names.js';
import type { Method, Options } from './work/jobs.js';

export interface OptionsInput {
  readonly element: HTMLElement;
  readonly fields: Record<keyof Options, Control>;
  /** `usual` is how the present key signs by default, if there is a key. */
  draw(options: Options, usual: Method | undefined): void;
}

export function readOptions(params: Params): Options {
  return {
    hash: HASHES.find((name) => name === params.hash) ?? '',
    padding: PADDINGS.find((name) => name === params.padding) ?? '',
  };
}

export function createOptionsInput(route: Route, verb: 'sign' | 'verify'): OptionsInput {
  const menu = (name: keyof Options, label: string, values: readonly string[]): Control<HTMLSelectElement> =>
    selectField(
      verb === 'sign' ? name : `verify-${name}`,
      `${label} to ${verb} with`,
      [['', ''], ...values.map((value) => [value, nameOf(value)] as const)],
      (value) => route.set({ [name]: value || undefined }),
    );
  const fields = { hash: menu('hash', 'Hash', HASHES), padding: menu('padding', 'Padding', PADDINGS) };
  return {
    element: h('div', { class: 'row options' }, fields.hash.element, fields.padding.element),
    fields,
    draw(options, usual) {
      for (const [name, unused] of [
        ['hash', 'Fixed by Ed25519'],
        ['padding', 'Only for RSA'],
      ] as const) {
        const { input, show } = fields[name];
        const byDefault = usual?.[name];
        input.disabled = !!usual && !byDefault;
        say(input.options[0], byDefault ? `Default: ${nameOf(byDefault)}` : usual ? unused : 'Default for the key');
        show(input.disabled ? '' : options[name]);
      }
    },
  };
}
