/** Generating or pasting the key that signs. It lives in this panel alone, never in the address or in storage. */
import type { Params, Route } from '../route.js';
import { selectField } from '../ui/controls.js';
import { button, h } from '../ui/dom.js';
import { createAction } from './action.js';
import { createKeyBox, type KeyBox } from './key-box.js';
import { KEY_TYPES } from './names.js';

export interface KeyPanel {
  readonly element: HTMLElement;
  readonly box: KeyBox;
  draw(params: Params): void;
}

export function createKeyPanel(route: Route, redraw: () => void): KeyPanel {
  const choices = Object.entries(KEY_TYPES).map(([name, [label]]) => [name, label] as const);
  const type = selectField('key-type', 'Kind of key to generate', choices, (scheme) => route.set({ scheme }));
  const box = createKeyBox('private', 'Or paste a private key (PEM, OpenSSH or JWK)', 9, redraw);
  /** What the page last put in the box. */
  let placed = '';
  /** The keys whose place it has taken, with the latest last. */
  const earlier: string[] = [];

  function place(key: string): void {
    placed = key;
    box.show(key);
  }

  const action = createAction({
    id: 'generate',
    words: ['Generate', 'Generating'],
    fields: {},
    result: box.element,
    describe: () => ({ kind: 'generate', scheme: type.input.value, replaces: box.input.value }),
    drawPanel: redraw,
    onAnswer(key) {
      if (box.input.value.trim()) earlier.push(box.input.value);
      place(key);
    },
  });
  const restore = button(
    'Put back the previous key',
    () => {
      // The key that gives way goes to the far end, so that pressing on comes round to it again.
      earlier.unshift(box.input.value);
      place(earlier.pop() as string);
    },
    { id: 'restore-key' },
  );

  return {
    element: h(
      'section',
      { class: 'card stack' },
      h('h2', {}, '1. Key'),
      h('div', { class: 'screen-only' }, h('div', { class: 'row' }, type.element, action.button), action.progress),
      box.element,
      restore,
    ),
    box,
    draw({ scheme }) {
      type.show(Object.hasOwn(KEY_TYPES, scheme) ? scheme : 'ed25519');
      action.draw();
      restore.hidden = earlier.length === 0 || box.input.value !== placed;
    },
  };
}
