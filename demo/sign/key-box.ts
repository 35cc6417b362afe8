/** A box for a key, which says what it holds. The key is read off the page's thread, since checking one can take seconds. */
import { h, say } from '../ui/dom.js';
import type { Complainer } from './action.js';
import { Task } from './task.js';
import { textBox } from './text-box.js';
import type { Answers } from './work/jobs.js';

/** A key that is being typed is read when the typing pauses. */
const PAUSE_MS = 200;

export interface KeyBox extends Complainer {
  readonly element: HTMLElement;
  readonly input: HTMLTextAreaElement;
  show(text: string): void;
  /** Gives what is known of the present text, and leaves any complaint about it for `complain` to show. */
  draw(): Answers['inspect'] | undefined;
}

export function createKeyBox(role: 'private' | 'public', label: string, rows: number, onChange: () => void): KeyBox {
  const box = textBox(`${role}-key`, label, rows, 'Paste one key alone.', () => read(PAUSE_MS));
  const status = h('p', {
    class: 'key-status',
    id: role === 'private' ? 'key-status' : 'public-key-status',
    role: 'status',
  });
  const unprinted = h('p', { class: 'note unprinted' }, 'Private keys are not printed.');
  const task = new Task(() => ({ kind: 'inspect', key: box.input.value }), onChange);
  const isEmpty = (): boolean => !box.input.value.trim();
  let timer: number | undefined;

  function read(delay: number): void {
    task.cancelIfStale();
    clearTimeout(timer);
    if (!isEmpty()) timer = window.setTimeout(() => task.start(), delay);
    onChange();
  }

  return {
    element: h('div', {}, box.element, status, unprinted),
    input: box.input,
    show(text) {
      if (text === box.input.value) return;
      box.show(text);
      read(0);
    },
    complain(message) {
      const { answer, refusal } = task.outcome;
      const isMisplaced = role === 'private' && answer?.isPrivate === false;
      const misplaced = 'This is a public key, which can only verify. Paste it under Verify, and a private key here.';
      box.complain(isMisplaced ? misplaced : (refusal?.text ?? message));
    },
    draw() {
      const { answer, refusal } = task.outcome;
      const half = role === 'public' && answer?.isPrivate ? ', of which only the public half is used' : '';
      say(status, answer ? answer.description + half : refusal || isEmpty() ? '' : 'Reading the key…');
      // Text that is unread or damaged may still be a secret, so only a key that is known to be public is printed.
      const isSecret = !isEmpty() && answer?.isPrivate !== false;
      box.element.classList.toggle('screen-only', isSecret);
      unprinted.hidden = !isSecret;
      return answer;
    },
  };
}
