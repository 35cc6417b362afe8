/** Textbook RSA, without padding ("High-Speed Implementation of the RSA Cryptosystem", 2.1 and 2.2). */
import { BoundedCache } from '../../support/cache.js';
import { eitherOf } from '../../support/errors.js';
import type { Integer } from '../../support/integer.js';
import { describe, type Fields } from '../input.js';
import type { Lesson } from '../lesson.js';
import { MAX_WORK } from '../work.js';
import { KEY_FIELDS, keyWork, makeKey, REMAINDERS, type RsaKey, type RsaKeyInput, raising } from './keys.js';

const MAX_BLOCKS = 64;
const ENCRYPT = 'Anyone can do this, since e and n are public.';
const DECRYPT = 'Raising to e and then to d goes a whole number of times around the cycle, back to the message.';

export const rsa: Lesson<RsaKeyInput & { message: Integer }, RsaKey & { ciphertext: bigint; decrypted: bigint }> = {
  title: 'RSA keys and encryption',
  fields: ['p', 'q', 'e', 'message'],
  run(input, steps) {
    steps.section = 'Make the keys';
    const { given, key } = makeKey(input, steps);
    const [{ e }, { n, d }] = [given, key];
    const M = input.below('message', 0n, n, 'n', REMAINDERS);
    steps.define('M', 'the message', M);
    steps.define('C', 'the ciphertext');
    steps.define('M′', 'what decrypting gives');
    steps.section = 'Encrypt';
    const C = steps.add('C = M^e mod n', { M, e, n }, raising(given, e)(M), ENCRYPT);
    steps.section = 'Decrypt';
    const decrypted = steps.add('M′ = C^d mod n', { C, d, n }, raising(given, d)(C), DECRYPT);
    return { given: { ...given, message: M }, result: { ...key, ciphertext: C, decrypted } };
  },
};

/** In the thesis's example (2.1) the third block, 687, encrypts to 2091. The thesis prints another number. */
export const rsaBlocks: Lesson<
  RsaKeyInput & { blocks: readonly Integer[] },
  RsaKey & { ciphertext: bigint[]; decrypted: bigint[] }
> = {
  title: 'RSA encryption in blocks',
  fields: ['p', 'q', 'e', 'blocks'],
  run(input, steps) {
    const blocks = readBlocks(input);
    steps.section = 'Make the keys';
    const { given, key } = makeKey(input, steps);
    const [{ e }, { n, d }] = [given, key];
    const misfit = blocks.findIndex((block) => block < 0n || block >= n);
    if (misfit >= 0) {
      const range = `at least 0 and less than ${describe('n', n)}`;
      input.refuse(
        'blocks',
        `must each be ${range}, and number ${misfit + 1} is not: ${REMAINDERS}`,
        'OUT_OF_RANGE',
        misfit,
      );
    }
    for (const [at, block] of blocks.entries()) steps.define(`M_${at + 1}`, `block ${at + 1} of the message`, block);
    steps.define('C_i', 'block i of the ciphertext');
    steps.define('M_i′', 'what decrypting C_i gives');
    steps.section = 'Encrypt each block';
    const [encrypt, decrypt] = [e, d].map((exponent) => remembering(raising(given, exponent)));
    const ciphertext = blocks.map((M, at) => {
      const why =
        blocks.indexOf(M) < at
          ? 'Equal blocks give equal ciphertexts, which is one reason why real RSA adds random padding.'
          : 'Arithmetic modulo n holds only numbers below n, so a long message goes one block at a time.';
      return steps.add(`C_${at + 1} = M_${at + 1}^e mod n`, { [`M_${at + 1}`]: M, e, n }, encrypt(M), why);
    });
    steps.section = 'Decrypt each block';
    const decrypted = ciphertext.map((C, at) =>
      steps.add(`M_${at + 1}′ = C_${at + 1}^d mod n`, { [`C_${at + 1}`]: C, d, n }, decrypt(C), DECRYPT),
    );
    return { given: { ...given, blocks }, result: { ...key, ciphertext, decrypted } };
  },
};

function remembering(raise: (base: bigint) => bigint): (base: bigint) => bigint {
  const known = new BoundedCache<bigint, bigint>(MAX_BLOCKS);
  return (base) => known.obtain(base, () => raise(base));
}

/**
 * Reads as many blocks as the key leaves work for. It comes before the prime tests, so that a refusal is immediate.
 * With e = 65537, that is all 64 for primes of up to 1,536 bits, about 50 for 2,048 bits, and about 6 for 4,096 bits.
 * An e as long as a prime leaves about half as many.
 */
function readBlocks(input: Fields): bigint[] {
  const [p, q, e] = KEY_FIELDS.map((name) => input.integer(name));
  const blocks = input.list('blocks', MAX_BLOCKS);
  // Such a key has no work to count, and `makeKey` will say what is wrong with it.
  if (p < 2n || q < 2n || e < 2n) return blocks;
  const { tests, roundTrip } = keyWork({ p, q, e });
  const most = Math.floor((MAX_WORK - tests) / roundTrip);
  // A repeated block is encrypted once, and the powers of 0 and 1 cost next to nothing.
  if (new Set(blocks.filter((block) => block > 1n)).size <= most) return blocks;
  const choices = ['fewer blocks', 'smaller primes', ...(e > 65537n ? ['a short e such as 65537'] : [])];
  const advice = `more would take too long, so use ${eitherOf(choices)}`;
  return input.refuse(
    'blocks',
    `may hold at most ${most} different numbers under this key: ${advice}`,
    'LIMIT_EXCEEDED',
  );
}

export const rsaSignature: Lesson<
  RsaKeyInput & { message: Integer },
  RsaKey & { signature: bigint; recovered: bigint }
> = {
  title: 'RSA signatures',
  fields: ['p', 'q', 'e', 'message'],
  run(input, steps) {
    steps.section = 'Make the keys';
    const { given, key } = makeKey(input, steps);
    const [{ e }, { n, d }] = [given, key];
    const M = input.below('message', 0n, n, 'n', REMAINDERS);
    steps.define('M', 'the message', M);
    steps.define('S', 'the signature');
    steps.define('M′', 'what the verifier gets from the signature');
    steps.section = 'Sign';
    const S = steps.add(
      'S = M^d mod n',
      { M, d, n },
      raising(given, d)(M),
      'Only the owner of d can do this; in practice M is a padded hash of the message.',
    );
    steps.section = 'Verify';
    const why = 'Anyone can undo the signature with e, and accepts it because this gives the message again.';
    const recovered = steps.add('M′ = S^e mod n', { S, e, n }, raising(given, e)(S), why);
    return { given: { ...given, message: M }, result: { ...key, signature: S, recovered } };
  },
};

// A message both signed and encrypted, under two moduli ("High-Speed Implementation of the RSA Cryptosystem", 2.3).

const ORDERS = ['sign-first', 'encrypt-first'] as const;

export const rsaSignedMessage: Lesson<
  { sender: RsaKeyInput; recipient: RsaKeyInput; message: Integer; order?: (typeof ORDERS)[number] | undefined },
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
      const advice =
        'is too long for two keys of this size: the powers would take too long, so use a short e such as 65537, or smaller primes';
      input.refuse(A.given.e > B.given.e ? 'sender.e' : 'recipient.e', advice, 'LIMIT_EXCEEDED');
    }
    const safeOrder = A.key.n <= B.key.n ? 'sign-first' : 'encrypt-first';
    const order = input.choice('order', ORDERS, safeOrder);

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

    const message = input.below('message', 0n, keys[inner.modulus], `${inner.owner} modulus n`, REMAINDERS);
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
