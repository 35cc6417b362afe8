/** Textbook RSA on text: characters become UTF-8 bytes (RFC 3629), and bytes become blocks below n. */

import { bitLength, integerPower } from '../../support/integer.js';
import { inPlaces, weight } from '../arithmetic/words.js';
import type { Fields } from '../input.js';
import type { Lesson, Named, Steps } from '../lesson.js';
import { makeKey, type RsaKey, type RsaKeyInput, raising } from './keys.js';

/**
 * The most bytes of text. A long key makes each power costly, but also takes more bytes in each block. So at this
 * length the powers stay within MAX_WORK for every key.
 */
const MAX_BYTES = 256;

export const rsaText: Lesson<
  RsaKeyInput & { text: string },
  RsaKey & { bytes: bigint[]; blocks: bigint[]; ciphertext: bigint[]; decrypted: string }
> = {
  title: 'RSA encryption of text',
  fields: ['p', 'q', 'e', 'text'],
  run(input, steps) {
    const text = readText(input);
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

function readText(input: Fields): string {
  const text = input.string('text');
  if (text === '')
    input.refuse('text', 'must have at least one character: otherwise there is nothing to encrypt', 'INVALID_ARGUMENT');
  if (text.length > MAX_BYTES || new TextEncoder().encode(text).length > MAX_BYTES) {
    const limit = `${MAX_BYTES} bytes in UTF-8, where a plain letter takes one and an emoji four`;
    input.refuse('text', `must have at most ${limit}: more would take too long to encrypt`, 'LIMIT_EXCEEDED');
  }
  if (/\p{Cs}/u.test(text)) {
    const complaint = 'holds half of a character (a lone surrogate), which has no bytes in UTF-8: remove it';
    input.refuse('text', complaint, 'INVALID_ARGUMENT');
  }
  return text;
}

// Characters as the bytes of UTF-8 (RFC 3629), and back. In a step, ^ and _ are markup, so a character is only ever
// named by its place in the text.

interface Spelling {
  bytes: Named[];
  /** Writes the steps that lead from the decrypted bytes to the text, and returns that. */
  readBack(bytes: bigint[]): string;
}

function spell(steps: Steps, text: string): Spelling {
  const bytes: Named[] = [];
  const characters = Array.from(text, (character, at) => {
    const code = BigInt(character.codePointAt(0) as number);
    const describe = /[A-Za-z]/.test(character) ? spellLetter : code < 128n ? spellSign : spellWide;
    const start = bytes.length;
    const spelling = describe(steps, code, at + 1, start + 1);
    bytes.push(...spelling.bytes);
    return (received: bigint[]) => spelling.readBack(received.slice(start, start + spelling.bytes.length));
  });
  steps.define('b_i', 'byte i of the text');
  steps.define('b_i′', 'byte i, as the recipient finds it');
  if (/[A-Za-z]/.test(text)) steps.define('L_i′', 'the place in the alphabet that the recipient finds for character i');
  if (bytes.length > characters.length) steps.define('U_i′', 'the number that the recipient finds for character i');
  return { bytes, readBack: (received) => characters.map((read) => read(received)).join('') };
}

/** Each of these three spells character number `place`, whose first byte is number `first`. */
function spellLetter(steps: Steps, code: bigint, place: number, first: number): Spelling {
  const [offset, letters] = code < 96n ? [64n, 'capitals'] : [96n, 'small letters'];
  const [L, b] = [`L_${place}`, `b_${first}`];
  steps.define(L, `the place of character ${place} in the alphabet`, code - offset);
  const order = `The ${letters} have the codes ${offset + 1n} to ${offset + 26n}, in the order of the alphabet.`;
  steps.add(`${b} = ${offset} + ${L}`, { [L]: code - offset }, code, order);
  return {
    bytes: [{ name: b, value: code }],
    readBack([byte]) {
      const why = `This byte is the code of one of the ${letters}: count this far into the alphabet.`;
      steps.add(`${L}′ = ${b}′ − ${offset}`, { [`${b}′`]: byte }, byte - offset, why);
      return String.fromCodePoint(Number(byte));
    },
  };
}

/** A digit, a space or a sign is looked up in the table of ASCII, which leaves nothing to work out. */
function spellSign(steps: Steps, code: bigint, place: number, first: number): Spelling {
  steps.define(`b_${first}`, `the ASCII code of character ${place}`, code);
  return { bytes: [{ name: `b_${first}`, value: code }], readBack: ([byte]) => String.fromCodePoint(Number(byte)) };
}

function spellWide(steps: Steps, code: bigint, place: number, first: number): Spelling {
  const U = `U_${place}`;
  steps.define(U, `the number of character ${place} in Unicode`, code);
  const [count, lead] = code < 0x800n ? [2, 192n] : code < 0x10000n ? [3, 224n] : [4, 240n];
  const parts = Array.from({ length: count }, (_, at) => ({
    name: `b_${first + at}`,
    mark: at ? 128n : lead,
    weight: 1n << BigInt(6 * (count - 1 - at)),
  }));
  const bytes = parts.map(({ name, mark, weight }, at) => {
    const quotient = weight > 1n ? `⌊${U} / ${weight}⌋` : U;
    const why = at
      ? 'Each further byte is 128 and the next six bits of the number.'
      : `UTF-8 gives this character ${count} bytes. The first says so by its ${lead}, and holds the top bits.`;
    const formula = `${name} = ${mark} + ${at ? `(${quotient} mod 64)` : quotient}`;
    return { name, value: steps.add(formula, { [U]: code }, mark + ((code / weight) % 64n), why) };
  });
  return {
    bytes,
    readBack(received) {
      const terms = parts.map(({ name, mark, weight }) => `(${name}′ − ${mark})${weight > 1n ? ` · ${weight}` : ''}`);
      const found = steps.add(
        `${U}′ = ${terms.join(' + ')}`,
        Object.fromEntries(parts.map(({ name }, at) => [`${name}′`, received[at]])),
        parts.reduce((sum, { mark, weight }, at) => sum + (received[at] - mark) * weight, 0n),
        "Take off each byte's mark, and the bits that are left make the character's number in Unicode.",
      );
      return String.fromCodePoint(Number(found));
    },
  };
}

// Bytes as blocks below n, and back. A long n takes several bytes in a block, and a short one cuts each byte up. What
// the recipient recovers has the sender's name for it, with a prime.

const BYTE: Named = { name: '256', value: 256n };

interface Regrouping {
  blocks: Named[];
  /** Writes the steps that lead from the decrypted blocks to the bytes, and returns those. */
  undo(blocks: bigint[]): bigint[];
}

/**
 * A block holds as many bytes as always fit below n, with the first byte highest. If n is below 256, each byte is cut
 * into digits in radix n instead. The recipient is taken to know the text's length.
 */
function regroup(steps: Steps, bytes: Named[], n: bigint): Regrouping {
  const bytesInBlock = (bitLength(n) - 1) >> 3;
  if (bytesInBlock === 1 || (bytesInBlock > 1 && bytes.length === 1)) return { blocks: bytes, undo: (same) => same };
  steps.define('M_i', 'block i');
  steps.define('M_i′', 'block i, decrypted');
  return bytesInBlock ? joinBytes(steps, bytes, bytesInBlock) : cutBytes(steps, bytes, n);
}

function joinBytes(steps: Steps, bytes: Named[], size: number): Regrouping {
  const groups = chunks(bytes, size);
  const join = `Any ${size} bytes, read as the digits of a number in radix 256, are below n.`;
  const cut = "The bytes are the block's digits in radix 256. The text's length is sent too, so a leading 0 is kept.";
  // A last byte that is left over is a block as it stands.
  const blocks = groups.map((group, at) =>
    group.length > 1 ? joinDigits(steps, `M_${at + 1}`, group, BYTE, join) : group[0],
  );
  return {
    blocks,
    undo: (values) =>
      groups.flatMap((group, at) => {
        if (group.length === 1) return values[at];
        const names = group.map(({ name }) => `${name}′`);
        const block = { name: `${blocks[at].name}′`, value: values[at] };
        return cutDigits(steps, names, block, BYTE, cut).map(({ value }) => value);
      }),
  };
}

function cutBytes(steps: Steps, bytes: Named[], n: bigint): Regrouping {
  let size = 2;
  while (integerPower(n, size) < 256n) size++;
  const radix = { name: 'n', value: n };
  const cut = `A byte can be too large for this n, so each of its ${size} digits in radix n is a block.`;
  const blocks = bytes.flatMap((byte, at) => {
    const names = Array.from({ length: size }, (_, digit) => `M_${at * size + digit + 1}`);
    return cutDigits(steps, names, byte, radix, cut);
  });
  return {
    blocks,
    undo(values) {
      const digits = blocks.map(({ name }, at) => ({ name: `${name}′`, value: values[at] }));
      const join = `These ${size} blocks are the digits of one byte, in radix n.`;
      return chunks(digits, size).map((group, at) => joinDigits(steps, `${bytes[at].name}′`, group, radix, join).value);
    },
  };
}

function joinDigits(steps: Steps, name: string, digits: Named[], radix: Named, why: string): Named {
  const value = digits.reduce((sum, digit) => sum * radix.value + digit.value, 0n);
  return steps.derive(`${name} = ${inPlaces(digits, radix.name)}`, withRadix(digits, radix), value, why);
}

function cutDigits(steps: Steps, names: string[], whole: Named, radix: Named, why: string): Named[] {
  return names.map((name, at) => {
    const place = names.length - 1 - at;
    const quotient = place ? `⌊${whole.name} / ${weight(radix.name, place)}⌋` : whole.name;
    const value = (whole.value / integerPower(radix.value, place)) % radix.value;
    const formula = `${name} = ${quotient}${at ? ` mod ${radix.name}` : ''}`;
    return steps.derive(formula, withRadix([whole], radix), value, why);
  });
}

/** The radix 256 is written as a number, and so is not among a step's names. */
function withRadix(known: Named[], radix: Named): Named[] {
  return radix === BYTE ? known : [...known, radix];
}

function chunks<T>(items: T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}
