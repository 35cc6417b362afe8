/** Textbook RSA on text: characters become UTF-8 bytes (RFC 3629), and bytes become blocks below n. */

import { kindOf } from '../../api/input/values.js';
import { SplitpowError } from '../../support/errors.js';
import type { Lesson } from '../lesson.js';
import { regroup } from './blocks.js';
import { makeKey, type RsaKey, type RsaKeyInput, raising } from './keys.js';
import { spell } from './spelling.js';

/**
 * A longer key takes more bytes in each block, so under this limit the powers stay within MAX_WORK for every key: one
 * whose blocks are costly has a single block.
 */
const MAX_BYTES = 256;

export const rsaText: Lesson<
  RsaKeyInput & { text: string },
  RsaKey & { bytes: bigint[]; blocks: bigint[]; ciphertext: bigint[]; decrypted: string }
> = {
  title: 'RSA encryption of text',
  fields: ['p', 'q', 'e', 'text'],
  run(input, steps) {
    const text = input.read('text', readText);
    steps.section = 'Make the keys';
    const { given, key } = makeKey(input, steps);
    const [{ e }, { n, d }] = [given, key];
    const [encrypt, decrypt] = [e, d].map((exponent) => raising(given, exponent));

    steps.section = 'Turn the characters into bytes';
    const { bytes, readBack } = spell(steps, text);
    steps.section = 'Turn the bytes into blocks below n';
    const { blocks, undo } = regroup(steps, bytes, n);

    steps.section = 'Encrypt each block';
    steps.define('C_i', 'block i, encrypted');
    const fits =
      blocks === bytes
        ? 'One byte is always below this n and two may not be, so each byte is a block of its own.'
        : 'Anyone can do this, since e and n are public.';
    const ciphertext = blocks.map(({ name, value }, at) => {
      const repeated = blocks.findIndex((block) => block.value === value) < at;
      const why = repeated ? 'Equal blocks give equal ciphertexts, which is one reason why real RSA pads them.' : fits;
      return steps.add(`C_${at + 1} = ${name}^e mod n`, { [name]: value, e, n }, encrypt(value), why);
    });
    steps.section = 'Decrypt each block';
    const decrypted = ciphertext.map((C, at) => {
      const why = 'The private exponent undoes the public one, and gives the block back.';
      return steps.add(`${blocks[at].name}′ = C_${at + 1}^d mod n`, { [`C_${at + 1}`]: C, d, n }, decrypt(C), why);
    });

    steps.section = 'Turn the blocks back into bytes';
    const received = undo(decrypted);
    steps.section = 'Turn the bytes back into characters';
    return {
      given: { ...given, text },
      result: {
        ...key,
        bytes: bytes.map(({ value }) => value),
        blocks: blocks.map(({ value }) => value),
        ciphertext,
        decrypted: readBack(received),
      },
    };
  },
};

function readText(text: unknown, field: string): string {
  if (typeof text !== 'string') {
    throw new SplitpowError('INVALID_ARGUMENT', `${field} must be a string, not ${kindOf(text)}`);
  }
  if (text === '') throw new SplitpowError('INVALID_ARGUMENT', `${field} must have at least one character`);
  if (text.length > MAX_BYTES || new TextEncoder().encode(text).length > MAX_BYTES) {
    const limit = `${MAX_BYTES} bytes in UTF-8, where a plain letter takes one and an emoji four`;
    throw new SplitpowError('LIMIT_EXCEEDED', `${field} must have at most ${limit}`);
  }
  if (/\p{Cs}/u.test(text)) {
    const complaint = 'holds half of a character (a lone surrogate), which has no bytes in UTF-8: remove it';
    throw new SplitpowError('INVALID_ARGUMENT', `${field} ${complaint}`);
  }
  return text;
}
