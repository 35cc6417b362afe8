import { copyButton, textArea } from '../ui/controls.js';
import { h, say } from '../ui/dom.js';
import { createAction } from './action.js';
import type { KeyBox } from './key-box.js';
import { createMessageInput } from './message.js';
import { describeMethod } from './names.js';
import { createOpenssl } from './openssl.js';
import { type Choice, createOptionsInput } from './options.js';
import type { Signed } from './verify-panel.js';

export interface SignPanel {
  readonly element: HTMLElement;
  /** Gives the signature on show, with what is needed to verify it. */
  draw(): Signed | undefined;
  recheckFile(): void;
}

export function createSignPanel(key: KeyBox, choice: Choice, redraw: () => void, onSigned: () => void): SignPanel {
  const message = createMessageInput('sign', redraw);
  message.set('Meet me at noon.');
  const options = createOptionsInput('sign', choice);
  const signature = textArea('signature', 'Signature (Base64)', 3, redraw);
  signature.input.readOnly = true;
  const method = h('p', { class: 'note', id: 'sign-method', role: 'status' });
  const result = h('div', {}, signature.element, method);
  const openssl = createOpenssl();
  const action = createAction({
    id: 'sign',
    words: ['Sign', 'Signing'],
    fields: { key, message, ...options.fields },
    result,
    withdrawn: (inputs) => `The signature was for the earlier ${inputs}. Sign again.`,
    describe: () => ({ kind: 'sign', key: key.input.value, message: message.get(), ...choice.get() }),
    drawPanel: redraw,
    onAnswer: onSigned,
  });
  const copy = copyButton('Copy signature', () => signature.input.value);

  return {
    element: h(
      'section',
      { class: 'card stack' },
      h('h2', {}, '2. Sign'),
      message.element,
      options.element,
      result,
      h('div', {}, h('div', { class: 'row' }, action.button, copy), action.progress),
      openssl.element,
    ),
    draw() {
      options.draw(key.draw()?.usual);
      const answer = action.draw();
      signature.show(answer?.signature ?? '');
      say(method, answer ? `Signed by ${describeMethod(answer.method)}.` : '');
      openssl.draw(answer, message.get());
      return (
        answer && { key: answer.publicKey, message: message.get(), signature: answer.signature, options: choice.get() }
      );
    },
    recheckFile: action.recheckFile,
  };
}
