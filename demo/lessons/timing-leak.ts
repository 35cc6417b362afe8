import { type Trace, trace } from 'splitpow/teach';
import { segmented, textField } from '../ui/controls.js';
import { button, fill, h, mark } from '../ui/dom.js';
import { preset } from '../ui/example.js';
import { parseInteger } from '../ui/parse.js';
import { type Lesson, lesson } from './lesson.js';
import { svg } from './pictures/svg.js';

const OPERANDS = { base: 3, modulus: 101 };

/**
 * The challenge holds a secret exponent. The aside is drawn again at every step, so the challenge is made once and kept
 * here.
 */
let challenge: HTMLElement | undefined;

function drawLeak({ result: { sequence, recovered } }: Trace<'timing-leak'>, shown: number): HTMLElement {
  // The device's operations are the first steps, and each one after them reads a bit.
  const bits = recovered?.toString(2).slice(1, 1 + Math.max(0, shown - sequence.length));
  challenge ??= createChallenge();
  return h(
    'div',
    { class: 'stack' },
    h(
      'figure',
      { class: 'card stack', id: 'leak' },
      h('figcaption', {}, 'What an onlooker sees of this example: S is a squaring, and M a product.'),
      drawPowerTrace(sequence, bits, shown),
      !!bits && h('p', { class: 'note long' }, `With the leading 1, the exponent so far reads 1${bits} in binary.`),
    ),
    challenge,
  );
}

export const TIMING_LESSON: Lesson = lesson('timing-leak', {
  name: 'Why constant time matters',
  intro:
    'From outside a device, a squaring and a product look different. If their order follows the exponent, the exponent is no secret.',
  fields: [
    { name: 'base', label: 'Base g', role: 'power.base' },
    { name: 'exponent', label: 'Exponent', role: 'power.exponent' },
    { name: 'modulus', label: 'Modulus n', role: 'power.modulus' },
    {
      name: 'method',
      label: 'Method',
      choices: [
        ['binary', 'Binary: multiply for a 1'],
        ['regular', 'Regular: always multiply'],
      ],
    },
  ],
  presets: [
    preset('It leaks', { ...OPERANDS, exponent: 45, method: 'binary' }),
    preset('The same exponent, hidden', { ...OPERANDS, exponent: 45, method: 'regular' }),
    preset('Another, and the same trace', { ...OPERANDS, exponent: 50, method: 'regular' }),
  ],
  conclude: ({ result: { recovered, candidates } }) =>
    recovered === null
      ? `The onlooker is left with ${candidates} exponents that all look the same, and learns only the length.`
      : `The onlooker has read the exponent, ${recovered}, without seeing a single number.`,
  aside: drawLeak,
});

// A challenge: the page keeps an exponent to itself, and shows only its squarings and products.

type Method = Trace<'timing-leak'>['given']['method'];

const BITS = 8;
const [LEAST, MOST] = [1 << (BITS - 1), (1 << BITS) - 1];
const IN_BINARY = new RegExp(`^1[01]{${BITS - 1}}$`);

const ADVICE: Record<Method, string> = {
  binary: 'Write 1 for the leading bit. Then S followed by M is a 1, and S by itself is a 0.',
  regular: 'This is a new secret, and now every bit shows as S and then M. Try all the same.',
};

function createChallenge(): HTMLElement {
  let method: Method = 'binary';
  let secret = 0;
  let isTold = false;
  const observe = (exponent: number): Trace<'timing-leak'>['result'] =>
    trace({ kind: 'timing-leak', base: 3, exponent, modulus: 1009, method }).result;

  const [seen, advice] = [h('div', { id: 'secret-trace' }), h('p', { class: 'note' })];
  const verdict = h('p', { id: 'guess-verdict', role: 'status' });
  const comparison = h('div', { id: 'guess-trace' });
  const choices = [
    ['binary', 'Binary'],
    ['regular', 'Regular'],
  ] as const;
  const methods = segmented('secret-method', "The device's method", choices, (value) => {
    method = value as Method;
    // The learner may have just read the old secret.
    renew();
  });
  const guess = textField('guess', 'Your guess, in decimal or in binary', () => say());

  function say(text = '', style?: 'good' | 'bad', guessed?: string): void {
    guess.complain();
    fill(verdict, text);
    mark(verdict, 'class', style && `verdict ${style}`);
    fill(
      comparison,
      ...(guessed ? [h('p', { class: 'note' }, 'Your guess looks like this:'), drawPowerTrace(guessed)] : []),
    );
  }

  function renew(): void {
    const old = secret;
    while (secret === old) secret = LEAST + Math.floor(Math.random() * (MOST - LEAST + 1));
    isTold = false;
    methods.show(method);
    fill(seen, drawPowerTrace(observe(secret).sequence));
    fill(advice, ADVICE[method]);
    guess.show('');
    say();
  }

  function check(): void {
    const text = guess.input.value.trim();
    const digits = text.replaceAll(' ', '');
    const value = Number(parseInteger(IN_BINARY.test(digits) ? `0b${digits}` : text));
    if (!(value >= LEAST && value <= MOST)) {
      say();
      guess.complain(`The secret has ${BITS} bits: give all ${BITS}, or a number from ${LEAST} to ${MOST}.`);
      return;
    }
    const { sequence, candidates } = observe(value);
    if (isTold && value === secret) {
      say('That is the secret that you were told. Take a new secret, and read that one yourself.');
    } else if (method === 'regular') {
      const fits = `All ${candidates} exponents of ${BITS} bits fit this trace`;
      if (value === secret) say(`✓ Right, but only by luck. ${fits}.`, 'good', sequence);
      else say(`Not ${value}, though its trace is the very same. ${fits}, so nobody can read it.`, 'bad', sequence);
    } else if (value === secret) {
      say(`✓ Right: ${secret}, and no other exponent fits. Now try the regular method.`, 'good');
    } else say(`Not ${value}. Look for the first place where the two traces differ.`, 'bad', sequence);
  }

  function tell(): void {
    isTold = true;
    say(`The secret is ${secret}, which is ${secret.toString(2)} in binary.`);
  }

  const form = h(
    'form',
    { class: 'stack screen-only' },
    guess.element,
    h(
      'div',
      { class: 'row' },
      h('button', { type: 'submit', class: 'primary' }, 'Check my guess'),
      button('Tell me', tell, { id: 'tell-secret' }),
      button('New secret', renew, { id: 'new-secret' }),
    ),
    verdict,
    comparison,
  );
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    check();
  });
  renew();
  return h(
    'section',
    { class: 'card stack challenge', 'aria-labelledby': 'challenge-title' },
    h('h2', { id: 'challenge-title' }, 'Your turn: read a secret exponent'),
    h(
      'p',
      {},
      `This device holds an exponent of ${BITS} bits. All that you see is the electric current that it draws as it works.`,
    ),
    methods.element,
    seen,
    advice,
    form,
    h(
      'p',
      { class: 'note' },
      "This is why splitpow's default is constant time: its operations, and the memory that they read, depend on an exponent's length and never on its bits. Methods like the binary one need variableTime: true, and are for public exponents only.",
    ),
  );
}

/** A product draws more power than a squaring, and for longer. The ripple is only there to look like a measurement. */
const PULSES: Record<string, { width: number; d: string }> = {
  S: { width: 18, d: 'M0 38H3L4 22 6 26 8 20 10 26 12 21 14 25 15 38H18' },
  M: { width: 24, d: 'M0 38H3L4 5 6 11 8 3 10 10 12 4 14 11 16 3 18 10 20 5 21 38H24' },
};

/** A longer trace is cut short. */
const MOST_OPERATIONS = 128;

/**
 * Draws a sequence of S and M as the power that a device draws. `bits` go under the squarings that they are read from,
 * and the operations after the first `done` are faint.
 */
function drawPowerTrace(sequence: string, bits = '', done = sequence.length): HTMLElement {
  const drawn = sequence.slice(0, MOST_OPERATIONS);
  let squarings = 0;
  const pulses = Array.from(drawn, (letter, at) => {
    const { width, d } = PULSES[letter];
    return h(
      'span',
      { class: letter === 'S' ? 'squaring' : 'product' },
      svg('svg', { viewBox: `0 0 ${width} 40`, class: at < done ? 'done' : 'ahead' }, svg('path', { d })),
      letter,
      h('b', {}, letter === 'S' && bits[squarings++]),
    );
  });
  const rest = sequence.length - drawn.length;
  const spoken = `A power trace: ${[...drawn].join(' ')}${rest ? `, and ${rest} more` : ''}`;
  return h(
    'div',
    { class: 'power-trace', role: 'img', 'aria-label': spoken },
    ...pulses,
    rest > 0 && h('span', { class: 'note rest' }, `and ${rest} more`),
  );
}
