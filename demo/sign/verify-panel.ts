import { button, h, mark, say } from '../ui/dom.js';
import { createAction } from './action.js';
import { createKeyBox } from './key-box.js';
import { createMessageInput } from './message.js';
import { describeMethod } from './names.js';
import { type Choice, createOptionsInput } from './options.js';
import { textBox } from './text-box.js';
import type { Message, Options } from './work/jobs.js';

export interface Signed {
  readonly key: string;
  readonly message: Message;
  readonly signature: string;
  readonly options: Options;
}

export interface VerifyPanel {
  readonly element: HTMLElement;
  /** `signed` is what the Sign panel has on show. */
  draw(signed: Signed | undefined): void;
  /** Fills the form from the Sign panel, unless that would replace something that the visitor put there. */
  follow(): void;
  /** Tells whether the form holds a signature that did not come from the Sign panel. */
  hasOwnSignature(): boolean;
  recheckFile(): void;
}

const PARTS = ['key', 'message', 'signature'] as const;

export function createVerifyPanel(choice: Choice, redraw: () => void): VerifyPanel {
  const key = createKeyBox('public', 'Public key', 4, redraw);
  const message = createMessageInput('verify', redraw);
  const options = createOptionsInput('verify', choice);
  const signature = textBox(
    'verify-signature',
    'Signature to verify (Base64 or hex)',
    3,
    'Paste the signature alone.',
    redraw,
  );
  const verdict = h('p', { id: 'verify-status' });
  const detail = h('p', { class: 'note', id: 'verify-detail' });
  const result = h('div', { role: 'status' }, verdict, detail);
  const read = (): Omit<Signed, 'options'> => ({
    key: key.input.value,
    message: message.get(),
    signature: signature.input.value,
  });
  const action = createAction({
    id: 'verify',
    words: ['Verify', 'Verifying'],
    fields: { key, message, signature, ...options.fields },
    result,
    withdrawn: (inputs) => `The verdict was for the earlier ${inputs}. Verify again.`,
    describe: () => ({ kind: 'verify', ...read(), ...choice.get() }),
    drawPanel: redraw,
  });
  const take = button(
    'Replace these with what I signed',
    () => {
      fillIn();
      if (offered) choice.set(offered.options);
      action.button.focus();
    },
    { id: 'take-signed' },
  );
  let offered: Signed | undefined;
  let filled: Signed | undefined;

  function fillIn(): void {
    if (!offered) return;
    filled = offered;
    message.set(filled.message);
    signature.show(filled.signature);
    key.show(filled.key);
    redraw();
  }

  return {
    element: h(
      'section',
      { class: 'card stack' },
      h('h2', {}, '3. Verify'),
      key.element,
      message.element,
      options.element,
      signature.element,
      h('div', {}, h('div', { class: 'row' }, action.button, take), action.progress, result),
    ),
    draw(signed) {
      offered = signed;
      const present = read();
      const { hash, padding } = choice.get();
      const isAlike = hash === signed?.options.hash && padding === signed.options.padding;
      take.hidden = !signed || (isAlike && PARTS.every((part) => present[part] === signed[part]));
      options.draw(key.draw()?.usual);
      const answer = action.draw();
      const words = answer?.valid ? '✓ Valid: this key signed this message.' : '✗ Not valid for this key and message.';
      mark(verdict, 'class', `verdict ${answer?.valid ? 'good' : 'bad'}`);
      say(verdict, answer ? words : '');
      say(detail, answer ? `Checked as ${describeMethod(answer.method)}. ${answer.clue ?? ''}`.trim() : '');
    },
    follow() {
      const present = read();
      if (PARTS.every((part) => ['', filled?.[part], offered?.[part]].includes(present[part]))) fillIn();
    },
    hasOwnSignature: () => !['', filled?.signature].includes(signature.input.value),
    recheckFile: action.recheckFile,
  };
}
