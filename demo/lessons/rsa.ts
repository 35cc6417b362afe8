import { attempt, type Field, integers, preset, traceOf, type Values } from '../ui/example.js';
import { plural } from '../ui/format.js';
import { parseInteger, splitList } from '../ui/parse.js';
import { type Lesson, lesson } from './lesson.js';
import { drawText } from './pictures/text-table.js';

const KEY: Field[] = [
  { name: 'p', label: 'Prime p', role: 'rsa.p' },
  { name: 'q', label: 'Prime q', role: 'rsa.q' },
  { name: 'e', label: 'Exponent e', role: 'rsa.e' },
];
const MESSAGE: Field = { name: 'message', label: 'Message M', role: 'rsa.message' };
const THESIS_KEY = { p: 47, q: 71, e: 79 };

function owned(owner: string, key: object): Record<string, number> {
  return Object.fromEntries(Object.entries(key).map(([name, value]) => [`${owner}.${name}`, value]));
}

const ALICE_TO_BOB = {
  ...owned('sender', { p: 11, q: 13, e: 17 }),
  ...owned('recipient', { p: 17, q: 19, e: 23 }),
  message: 32,
};
const THESIS_BLOCK = { p: 47, q: 71, d: 1019, ciphertext: 1570 };

const KEYS = lesson('rsa', {
  name: 'Keys',
  intro: 'Two secret primes give a public key that anyone can encrypt with, and a private key that undoes it.',
  fields: [...KEY, MESSAGE],
  presets: [
    preset('The thesis, 2.1', { ...THESIS_KEY, message: 688 }),
    preset('Small enough to do by hand', { p: 3, q: 11, e: 3, message: 4 }),
  ],
  conclude: ({ given, result }) =>
    `The public key (n = ${result.n}, e = ${given.e}) turned ${given.message} into ${result.ciphertext}, and the private key d = ${result.d} turned it back.`,
});

export const RSA_LESSONS: Lesson[] = [
  KEYS,
  lesson('rsa-blocks', {
    name: 'Encrypting in blocks',
    intro: 'A message longer than the modulus is cut into blocks, each of them a number below n.',
    fields: [...KEY, { name: 'blocks', label: 'Blocks', type: 'list' }],
    presets: [
      preset('The thesis, 2.1', { ...THESIS_KEY, blocks: '688 232 687 966 668 3' }),
      preset('Repeated blocks show through', { ...THESIS_KEY, blocks: '688 232 688' }),
    ],
    derive({ blocks, ...key }): Values {
      const { p, q } = integers(key);
      const numbers = splitList(blocks).map((block) => parseInteger(block) as bigint);
      if (p * q <= 0n || numbers.every((block) => block < p * q)) return {};
      return { blocks: numbers.map((block) => block % (p * q)).join(' ') };
    },
    conclude: ({ result }) =>
      `The ciphertext ${result.ciphertext.join(' ')} decrypts to ${result.decrypted.join(' ')}.`,
  }),
  lesson('rsa-text', {
    name: 'Encrypting words',
    intro: 'RSA works on numbers below n. So letters become bytes, bytes become blocks, and the way back undoes each.',
    fields: [...KEY, { name: 'text', label: 'Text', type: 'text' }],
    presets: [
      preset('HELLO', { ...THESIS_KEY, text: 'HELLO' }),
      preset('Two letters in a block', { p: 257, q: 263, e: 3, text: 'HELLO' }),
      preset('A key smaller than a letter', { p: 3, q: 11, e: 3, text: 'Hi' }),
      preset('Any script', { ...THESIS_KEY, text: 'Ωé 🔑' }),
    ],
    conclude: ({ result }) =>
      `The text's ${plural(result.bytes.length, 'byte')} went as ${plural(result.blocks.length, 'block')} below n = ${result.n}, and the private key gave every one back.`,
    aside: drawText,
  }),
  lesson('rsa-signature', {
    name: 'Signing',
    intro: 'Use the keys in the other order: the private key makes a signature, and the public key checks it.',
    fields: [...KEY, MESSAGE],
    presets: [preset("Alice's key in the thesis, 2.3", { p: 11, q: 13, e: 17, message: 32 })],
    conclude: ({ result }) =>
      `The signature is ${result.signature}, and the public key turns it back into the message, ${result.recovered}.`,
  }),
  lesson('rsa-signed-message', {
    name: 'Signed private messages',
    intro: 'To sign and encrypt, a message passes under two different moduli, and their order matters.',
    fields: [
      ...['sender', 'recipient'].flatMap((owner) =>
        KEY.map(({ name }) => ({
          name: `${owner}.${name}`,
          label: `${owner === 'sender' ? 'Sender' : 'Recipient'}'s ${name}`,
          role: owner === 'sender' ? `rsa.${name}` : undefined,
        })),
      ),
      MESSAGE,
      {
        name: 'order',
        label: 'Order',
        choices: [
          ['sign-first', 'Sign, then encrypt'],
          ['encrypt-first', 'Encrypt, then sign'],
        ],
      },
    ],
    presets: [
      preset('The thesis, 2.3', { ...ALICE_TO_BOB, order: 'sign-first' }),
      preset('The wrong order', { ...ALICE_TO_BOB, order: 'encrypt-first' }),
    ],
    derive(values) {
      const numbers = integers(values);
      const modulus = (owner: string): bigint => numbers[`${owner}.p`] * numbers[`${owner}.q`];
      return { order: modulus('sender') <= modulus('recipient') ? 'sign-first' : 'encrypt-first' };
    },
    conclude: ({ given, result }) =>
      result.intact
        ? `The message ${given.message} travelled as ${result.sent}, and arrived intact.`
        : `The message ${given.message} arrived as ${result.received}, because the larger modulus came first.`,
  }),
  lesson('rsa-crt', {
    name: 'Faster by the CRT',
    intro:
      'The owner of p and q can decrypt modulo each prime apart, and join the two halves, for about a quarter of the work.',
    fields: [
      ...KEY.slice(0, 2),
      { name: 'd', label: 'Exponent d', isDerived: true },
      { name: 'ciphertext', label: 'Ciphertext C', isDerived: true },
      {
        name: 'conversion',
        label: 'Conversion',
        choices: [
          ['mixed-radix', 'Mixed radix (Garner)'],
          ['single-radix', 'Single radix (Gauss)'],
        ],
      },
    ],
    presets: [
      preset("The thesis's first block, mixed radix", { ...THESIS_BLOCK, conversion: 'mixed-radix' }),
      preset('The same, single radix', { ...THESIS_BLOCK, conversion: 'single-radix' }),
    ],
    yields({ given: { p, q, d }, result }, chosen) {
      // The exponents are each other's inverses, so a key made with d as its public one has e as its private one. Many
      // an e has the same d, so the learner's own stays if it is one of those.
      const inverse = attempt({ kind: 'rsa', p, q, e: d, message: 0 })?.result.d;
      const own = integers(chosen)['rsa.e'] ?? 0n;
      const e = own % ((p - 1n) * (q - 1n)) === inverse ? chosen['rsa.e'] : inverse;
      return { 'rsa.e': e ?? d, 'rsa.message': result.message };
    },
    source: KEYS,
    derive(_, keys): Values {
      const { result } = traceOf<'rsa'>(KEYS, keys);
      return { p: keys.p, q: keys.q, d: result.d, ciphertext: result.ciphertext };
    },
    conclude: ({ given, result }) =>
      `The message is ${result.message}: the one number below n that leaves ${result.m1} modulo ${given.p} and ${result.m2} modulo ${given.q}.`,
  }),
];
