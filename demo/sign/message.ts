import { labelled } from '../ui/controls.js';
import { button, h, say } from '../ui/dom.js';
import { formatBytes, plural } from '../ui/format.js';
import type { Complainer } from './action.js';
import { textBox } from './text-box.js';
import type { Message } from './work/jobs.js';

export interface MessageInput extends Complainer {
  readonly element: HTMLElement;
  /** The file if one is chosen, or else the text. */
  get(): Message;
  /** A file leaves the text in its box, for when the file is removed. */
  set(message: Message): void;
}

/** A message to type, or a file to take its place. */
export function createMessageInput(verb: 'sign' | 'verify', onChange: () => void): MessageInput {
  const advice = 'Save the text as a file, and choose that below.';
  const text = textBox(`${verb}-message`, `Message to ${verb}`, 3, advice, () => change(text.input.value));
  const chooser = labelled(`${verb}-file`, `Or a file to ${verb}`, h('input', { type: 'file' }));
  const size = h('p', { class: 'note', id: `${verb}-size` });
  const remove = button('Use the text', () => {
    change(text.input.value);
    text.input.focus();
  });
  const fileRow = h('div', { class: 'row' }, chooser.element, remove);
  let message: Message = '';

  function set(next: Message): void {
    message = next;
    const isText = typeof next === 'string';
    const transfer = new DataTransfer();
    if (isText) text.show(next);
    else transfer.items.add(next);
    chooser.input.files = transfer.files;
    text.input.disabled = !isText;
    text.complain();
    text.element.classList.toggle('screen-only', !isText);
    fileRow.classList.toggle('screen-only', isText);
    remove.hidden = isText;
    say(size, isText ? describeText(next) : `The file (${formatBytes(next.size)}) takes the place of the text.`);
  }

  function change(next: Message): void {
    set(next);
    onChange();
  }

  // When the same path is chosen again, Chromium fires `cancel`, but holds a new File that can read the new contents.
  // A chooser that is really cancelled leaves the input with its old File, or with none.
  for (const type of ['change', 'cancel']) {
    chooser.input.addEventListener(type, () => change(chooser.input.files?.[0] ?? message));
  }
  set('');
  return {
    element: h('div', { class: 'stack' }, h('div', {}, text.element, size), fileRow),
    input: chooser.input,
    complain: chooser.complain,
    get: () => message,
    set,
  };
}

/** A signature covers bytes, and the line breaks among them are what other tools most often see differently. */
function describeText(text: string): string {
  if (!text) return 'The message is empty.';
  const bytes = `${plural(new TextEncoder().encode(text).length, 'byte')} of UTF-8`;
  const ending = `with ${text.endsWith('\n') ? 'a' : 'no'} line break at the end`;
  return `${bytes}, ${ending}.${text.includes('\n') ? ' Each line break is one LF.' : ''}`;
}
