/** The shell commands that verify a signature with OpenSSL. */

import { toBase64 } from '@exodus/bytes/base64.js';
import { copyButton } from '../ui/controls.js';
import { h, say } from '../ui/dom.js';
import type { Answers, Message } from './work/jobs.js';

/** The names are fixed, so that a file's own name never reaches a shell. */
const [KEY, SIGNATURE, MESSAGE] = ['splitpow-key.pem', 'splitpow-signature', 'splitpow-message'];

/** Text that means nothing to a shell or a terminal between single quotes. Any other message goes as Base64. */
const PLAIN = /^[\w .,:;?@#%+=/()-]*$/;

export function opensslCommands({ signature, publicPem, method }: Answers['sign'], message: Message): string {
  const decode = (base64: string, name: string): string => `echo '${base64}' | openssl base64 -d -A > ${name}`;
  const lines = [`echo '${publicPem.trim()}' > ${KEY}`, decode(signature, SIGNATURE)];
  if (typeof message === 'string') {
    const isPlain = PLAIN.test(message);
    lines.push(
      isPlain ? `printf %s '${message}' > ${MESSAGE}` : decode(toBase64(new TextEncoder().encode(message)), MESSAGE),
    );
  }
  const padding = method.padding === 'pss' ? ' -sigopt rsa_padding_mode:pss' : '';
  lines.push(
    method.hash
      ? `openssl dgst -${method.hash}${padding} -verify ${KEY} -signature ${SIGNATURE} ${MESSAGE}`
      : `openssl pkeyutl -verify -pubin -inkey ${KEY} -sigfile ${SIGNATURE} -rawin -in ${MESSAGE}`,
  );
  return lines.join('\n');
}

export function createOpenssl(): {
  element: HTMLElement;
  draw(signed: Answers['sign'] | undefined, message: Message): void;
} {
  const code = h('code', { id: 'openssl' });
  const box = h('pre', { tabindex: 0, role: 'group', 'aria-label': 'Commands for OpenSSL' }, code);
  const note = h('p', { class: 'note', id: 'openssl-note' });
  const element = h(
    'details',
    { class: 'openssl' },
    h('summary', {}, 'Verify it with OpenSSL'),
    h(
      'div',
      { class: 'stack' },
      note,
      box,
      copyButton('Copy commands', () => `${code.textContent}\n`),
    ),
  );
  return {
    element,
    draw(signed, message) {
      const isText = typeof message === 'string';
      const isEmpty = (isText ? message.length : message.size) === 0;
      const advice = [
        isText ? 'Paste these' : `Copy your file to one called ${MESSAGE}. Beside it, paste these`,
        ' into a Unix shell that has OpenSSL 3. The last line verifies, and the others write its files.',
        isEmpty && !signed?.method.hash ? ' OpenSSL 3.0 refuses an empty message with Ed25519.' : '',
      ];
      element.hidden = !signed;
      say(note, advice.join(''));
      say(code, signed ? opensslCommands(signed, message) : '');
    },
  };
}
