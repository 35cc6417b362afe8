/** A message both signed and encrypted, under two moduli ("High-Speed Implementation of the RSA Cryptosystem", 2.3). */

import { readChoice } from '../../api/input/options.js';
import type { Integer } from '../../support/integer.js';
import type { Lesson } from '../lesson.js';
import { MAX_WORK } from '../work.js';
import { KEY_FIELDS, keyWork, makeKey, type RsaKey, type RsaKeyInput, raising } from './keys.js';

const ORDERS = ['sign-first', 'encrypt-first'] as const;

export const rsaSignedMessage: Lesson<
  { sender: RsaKeyInput; recipient: RsaKeyInput; message: Integer; order?: (typeof ORDERS)[number] },
  { sender: RsaKey; recipient: RsaKey; sent: bigint; received: bigint; intact: boolean }
> = {
  title: 'A signed private message',
  question: 'Did the message arrive intact?',
  fields: ['sender', 'recipient', 'message', 'order'],
  run(input, steps) {
    steps.section = "The sender's keys (A)";
    const A = makeKey(input.nested('sender', KEY_FIELDS), steps, '_A', "the sender's");
    steps.section = "The recipient's keys (B)";
    const B = makeKey(input.nested('recipient', KEY_FIELDS), steps, '_B', "the recipient's");
    const work = [A, B].map(({ given }) => keyWork(given));
    if (work.reduce((sum, { tests, roundTrip }) => sum + tests + roundTrip, 0) > MAX_WORK) {
      const advice = 'is too long for two keys of this size: use a short e such as 65537, or smaller primes';
      input.refuse(A.given.e > B.given.e ? 'sender.e' : 'recipient.e', advice, 'LIMIT_EXCEEDED');
    }
    const safeOrder = A.key.n <= B.key.n ? 'sign-first' : 'encrypt-first';
    const order = input.read('order', (value, field) => readChoice(value, field, ORDERS)) ?? safeOrder;

    const keys = { n_A: A.key.n, e_A: A.given.e, d_A: A.key.d, n_B: B.key.n, e_B: B.given.e, d_B: B.key.d };
    const signing = {
      modulus: 'n_A',
      apply: 'd_A',
      undo: 'e_A',
      owner: "the sender's",
      done: 'signed',
      does: 'The sender signs',
      undoes: 'The recipient takes the signature off',
    } as const;
    const encrypting = {
      modulus: 'n_B',
      apply: 'e_B',
      undo: 'd_B',
      owner: "the recipient's",
      done: 'encrypted',
      does: 'The sender encrypts',
      undoes: 'The recipient decrypts',
    } as const;
    const [inner, outer] = order === 'sign-first' ? [signing, encrypting] : [encrypting, signing];
    const raise = (
      to: string,
      from: string,
      value: bigint,
      exponent: keyof typeof keys,
      modulus: keyof typeof keys,
      why: string,
    ): bigint => {
      const known = { [from]: value, [exponent]: keys[exponent], [modulus]: keys[modulus] };
      const answer = raising((modulus === 'n_A' ? A : B).given, keys[exponent])(value);
      return steps.add(`${to} = ${from}^${exponent} mod ${modulus}`, known, answer, why);
    };

    const message = input.below('message', 0n, keys[inner.modulus], `${inner.owner} modulus n`);
    steps.define('M', 'the message', message);
    steps.define('C_1', `the message, ${inner.done}`);
    steps.define('C_2', `what is sent: C_1, ${outer.done}`);
    steps.define('C_1′', 'what the recipient gets by undoing the second step');
    steps.define('M′', 'what the recipient reads');
    steps.section = 'Send';
    const choice =
      keys[inner.modulus] <= keys[outer.modulus]
        ? 'under the smaller modulus, so that the result is sure to fit under the other'
        : 'under the larger modulus, so the result may not fit under the other';
    const middle = raise('C_1', 'M', message, inner.apply, inner.modulus, `${inner.does} first, ${choice}.`);
    const intact = middle < keys[outer.modulus];
    const fit = intact
      ? 'nothing is lost, because C_1 is below this modulus'
      : 'C_1 is too large for this modulus, so part of it is lost for good';
    const sent = raise('C_2', 'C_1', middle, outer.apply, outer.modulus, `${outer.does} next, and ${fit}.`);
    steps.section = 'Receive';
    const peeled = raise(
      'C_1′',
      'C_2',
      sent,
      outer.undo,
      outer.modulus,
      `${outer.undoes}, and gets ${intact ? 'C_1 back' : 'only the remainder of C_1'}.`,
    );
    const received = raise(
      'M′',
      'C_1′',
      peeled,
      inner.undo,
      inner.modulus,
      `${inner.undoes}, and reads ${intact ? 'the message' : 'the wrong message: the smaller modulus must come first'}.`,
    );
    return {
      given: { sender: A.given, recipient: B.given, message, order },
      result: { sender: A.key, recipient: B.key, sent, received, intact },
    };
  },
};
