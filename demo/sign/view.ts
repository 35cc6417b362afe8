import type { Params, Route, View } from '../route.js';
import { h } from '../ui/dom.js';
import { createKeyPanel } from './key-panel.js';
import { type Choice, readOptions, writeOptions } from './options.js';
import { createSignPanel } from './sign-panel.js';
import { createVerifyPanel } from './verify-panel.js';

export function createSign(route: Route): View {
  let params: Params = {};
  const toSign: Choice = {
    get: () => readOptions(params, 'sign'),
    set(changes) {
      const next = { ...toSign.get(), ...changes };
      // A menu of Verify that agreed moves along, unless the visitor is checking a signature from elsewhere.
      const verify = verifyPanel.hasOwnSignature() ? toVerify.get() : readOptions({ ...params, ...next }, 'verify');
      route.set(writeOptions(next, verify));
    },
  };
  const toVerify: Choice = {
    get: () => readOptions(params, 'verify'),
    set: (changes) => route.set(writeOptions(toSign.get(), { ...toVerify.get(), ...changes })),
  };
  const keyPanel = createKeyPanel(route, redraw);
  const verifyPanel = createVerifyPanel(toVerify, redraw);
  const signPanel = createSignPanel(keyPanel.box, toSign, redraw, verifyPanel.follow);

  /** Every change draws all three panels, so that none of them needs to know which changes concern it. */
  function redraw(): void {
    keyPanel.draw(params);
    verifyPanel.draw(signPanel.draw());
  }

  // A file may have been edited whenever the visitor comes back from another window or from a file chooser. Both panels
  // may hold the same file, so either chooser concerns both.
  function recheckFiles(): void {
    signPanel.recheckFile();
    verifyPanel.recheckFile();
  }
  const panels = h('div', { class: 'sign' }, keyPanel.element, signPanel.element, verifyPanel.element);
  addEventListener('focus', recheckFiles);
  for (const chooser of panels.querySelectorAll('[type="file"]')) {
    for (const type of ['change', 'cancel']) chooser.addEventListener(type, recheckFiles);
  }

  const lead =
    'Real keys and standard signatures. Keys and messages stay in this tab: they are not sent, stored or put in the address.';
  return {
    element: h(
      'div',
      { class: 'stack' },
      h('header', {}, h('h1', {}, 'Sign and verify'), h('p', { class: 'lead' }, lead)),
      panels,
    ),
    draw(next) {
      params = next;
      redraw();
    },
  };
}
