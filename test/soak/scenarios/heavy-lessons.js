// Each kind of trace, and each planning call, answers or refuses within two seconds with all its inputs at their limits.
import assert from 'node:assert/strict';
import { p521 } from '@noble/curves/nist.js';
import { frontier, plan, recode } from 'splitpow';
import { ffdhe2048, ffdhe4096, modp2048, modp4096 } from 'splitpow/groups';
import { formatTrace, paperCost, trace } from 'splitpow/teach';
import { referencePow } from '../../support/reference.js';
import { milliseconds, random, sized, withCode } from '../support.js';

const ones = (bits) => (1n << BigInt(bits)) - 1n;
const modulus = random.odd(4096) | (3n << 4094n);

// These take about two seconds on a server's core. A slower machine is allowed as much longer.
const yardstick = () =>
  milliseconds(() => {
    for (let i = 0; i < 18; i++) referencePow(modulus - 2n, ones(4096), modulus);
  });
const firstYardstick = yardstick();
console.log(`18 plain powers of 4,096 bits: ${firstYardstick.toFixed(0)} ms`);
const MOST_MILLISECONDS = Math.max(2000, firstYardstick);

const residue = () => random.below(modulus >> 1n);

/** Four primes of 4,095 or 4,096 bits. An exponent of all ones, and about as long, takes the most products. */
const key = { p: modp4096.p, q: ffdhe4096.p, e: ones(4093) };
const smallerKey = { p: modp4096.order, q: ffdhe4096.order, e: key.e };
const blocks = Array.from({ length: 64 }, residue);

const group = { p: modp4096.p, q: modp4096.order, g: residue() ** 2n % modp4096.p };
const secret = () => random.below(group.q);

/** Consecutive Fibonacci numbers take Euclid's algorithm the most rounds. */
let fibonacci = [1n, 2n];
while (fibonacci[0] + fibonacci[1] <= ones(4096)) fibonacci = [fibonacci[1], fibonacci[0] + fibonacci[1]];

/** An odd radix makes every division by a power of it a long one. */
const words = { radix: ones(64), words: 64 };
const wordModulus = words.radix ** 64n - 2n;

/** The most blocks that a key may take, as the refusal of 64 gives it. */
function mostBlocks(key) {
  const input = { ...key, blocks: blocks.map((block) => block % (key.p * key.q)) };
  let most = 64;
  try {
    trace({ kind: 'rsa-blocks', ...input });
  } catch (error) {
    most = Number(error.message.match(/at most (\d+)/)[1]);
  }
  return { ...input, blocks: input.blocks.slice(0, most) };
}

/** The most bases that a candidate may take, found in the same way. */
function mostBases(candidate) {
  const bases = blocks.map((block) => 2n + (block % (candidate - 3n)));
  try {
    trace({ kind: 'miller-rabin', candidate, bases });
    return { candidate, bases };
  } catch (error) {
    return { candidate, bases: bases.slice(0, Number(error.message.match(/at most (\d+)/)[1])) };
  }
}

const { p, a, b, n: order, Gx, Gy } = p521.Point.CURVE();
const [curve, generator] = [
  { p, a, b },
  { x: Gx, y: Gy },
];

const divisions = [1n, random.odd(1024), random.odd(2048)].map((divisor) => ({ dividend: modulus, divisor }));

const HEAVIEST = {
  rsa: [{ ...key, message: residue() }],
  'rsa-blocks': [
    mostBlocks({ ...key, e: 65537 }),
    mostBlocks({ p: modp2048.p, q: ffdhe2048.p, e: 65537 }),
    mostBlocks(key),
    mostBlocks({ ...key, e: ones(127) }),
    mostBlocks({ ...key, e: ones(521) }),
    mostBlocks({ ...key, q: 3n }),
    mostBlocks({ ...key, p: modp2048.p, q: ffdhe2048.p }),
  ],
  'rsa-text': [key, { ...key, q: 3n }, { ...key, p: 2n, q: 3n }].map((key) => ({ ...key, text: '😀'.repeat(64) })),
  'miller-rabin': [modp4096.p, modp2048.p, modulus, (1n << 4095n) + 1n, (random.odd(2048) << 2048n) + 1n].map(
    mostBases,
  ),
  'curve-add': [{ ...curve, first: generator, second: generator }],
  'curve-multiply': [{ ...curve, point: generator, k: ones(521) }],
  ecdsa: [{ ...curve, generator, order, d: ones(520), k: ones(520), digest: modulus }],
  'timing-leak': ['binary', 'regular'].map((method) => ({ base: residue(), exponent: ones(4096), modulus, method })),
  'rsa-signature': [{ ...key, message: residue() }],
  'rsa-signed-message': [{ sender: key, recipient: { ...smallerKey, e: 65537 }, message: residue() }],
  'rsa-crt': [{ p: key.p, q: key.q, d: key.e, ciphertext: residue(), conversion: 'single-radix' }],
  'dsa-parameters': [{ p: group.p, q: group.q, h: residue() }],
  dsa: [{ ...group, x: secret(), k: secret(), digest: modulus }],
  'dsa-verify': [{ ...group, y: group.g ** 2n % group.p, digest: modulus, r: secret(), s: secret() }],
  // 107 is the largest radix whose table is allowed.
  'dsa-table': [2, 3, 4, 107].flatMap((radix) => [ones(4094), secret()].map((k) => ({ ...group, k, radix }))),
  'dsa-repeated-nonce': [{ ...group, x: secret(), k: secret(), digest1: modulus, digest2: residue() }],
  power: [
    'binary',
    'lempel-ziv',
    ...['m-ary', 'adaptive-m-ary', 'sliding-window', 'tree-code', 'fixed-window'].map((name) => ({ name, width: 10 })),
  ].flatMap((method) => [ones(4096), modulus].map((exponent) => ({ base: residue(), exponent, modulus, method }))),
  'fixed-base': [
    { name: 'radix', radix: 2, signed: true },
    { name: 'radix', radix: 512 },
    { name: 'radix', radix: 1283, signed: true },
    { name: 'comb', teeth: 1, blocks: 1024, signed: true },
    { name: 'comb', teeth: 16, blocks: 1 },
    { name: 'comb', teeth: 9, blocks: 114 },
    { name: 'comb', teeth: 16, blocks: 1, signed: true },
    { name: 'naf', width: 2, passes: 1 },
    { name: 'naf', width: 14, passes: 65_536 },
    { name: 'rns-split', m0: 3, m1: 2 },
    { name: 'rns-split', m0: 1031, m1: 1017 },
    { name: 'regular-rns-split', m0: 1031, m1: 1017 },
    { name: 'prime-split', radix: 3, bound: 2 },
    { name: 'prime-split', radix: 1_048_573, bound: 833 },
    { name: 'prime-split', radix: 1_048_573, bound: 1099 },
  ].map((method) => ({ exponent: random.odd(1024), exponentBits: 1024, method })),
  'window-width': [{ exponentBits: 65_536 }],
  'bucket-combination': [{ buckets: 1024 }],
  multiply: [{ a: wordModulus, b: random.below(wordModulus), ...words }],
  square: [{ a: random.below(wordModulus), ...words }],
  'restoring-division': divisions,
  'non-restoring-division': divisions,
  'extended-euclid': [{ value: fibonacci[1], modulus: fibonacci[0] }],
  'word-inverse': [{ value: modulus, bits: 1024 }],
  'montgomery-product': [{ a: fibonacci[0] - 1n, b: fibonacci[0] - 2n, modulus: fibonacci[0], r: fibonacci[1] }],
  'montgomery-words': [{ a: random.below(wordModulus), b: random.below(wordModulus), modulus: wordModulus, ...words }],
  'montgomery-power': [modulus + 2n, undefined].map((r) => ({ base: residue(), exponent: ones(4096), modulus, r })),
};

// The refusal of an unknown kind lists them all.
assert.throws(
  () => trace({ kind: '' }),
  ({ message }) => {
    const kinds = Array.from(message.matchAll(/'([a-z-]+)'/g), ([, kind]) => kind);
    assert.deepEqual(Object.keys(HEAVIEST).sort(), kinds.sort(), 'every kind needs its heaviest input here');
    return true;
  },
);

const slow = [];
function report(name, times, allowance = 1) {
  const most = Math.max(...times);
  console.log(`${name}: ${most.toFixed(0)} ms`);
  // A shared machine may have slowed down since the start, so a miss is also held against the yardstick as it is now.
  if (most > allowance * MOST_MILLISECONDS && most > allowance * yardstick()) slow.push(name);
}

for (const [kind, inputs] of Object.entries(HEAVIEST)) {
  const [tracing, formatting, markingUp] = [[], [], []];
  const markUp = (worked) => {
    for (const format of ['markdown', 'latex', 'json'])
      markingUp.push(milliseconds(() => formatTrace(worked, { format })));
  };
  // The other formats grow with the text, so the short form writes them only for the trace whose text is longest.
  const onlyLongest = sized({ full: false, short: true });
  let longest = { length: -1 };
  for (const input of inputs) {
    let worked;
    let text;
    tracing.push(
      milliseconds(() => {
        worked = trace({ kind, ...input });
      }),
    );
    formatting.push(
      milliseconds(() => {
        text = formatTrace(worked);
      }),
    );
    if (!onlyLongest) markUp(worked);
    else if (text.length > longest.length) longest = { length: text.length, worked };
  }
  if (onlyLongest) markUp(longest.worked);
  report(kind, tracing);
  report(`${kind}, as text`, formatting);
  // These scan every character for markup, and JSON is also nearly three times as long: up to 140 million characters.
  report(`${kind}, in the other formats`, markingUp, 2.5);
}

const refusing = (call) => milliseconds(() => assert.throws(call, withCode('LIMIT_EXCEEDED')));
const twoLong = { kind: 'rsa-signed-message', sender: key, recipient: smallerKey, message: 2 };
report('refusing two long exponents', [refusing(() => trace(twoLong))]);
report('refusing 64 blocks under a long e', [refusing(() => trace({ kind: 'rsa-blocks', ...key, blocks }))]);

const toy = trace({ kind: 'square', a: 12 });
const repeated = (value, depth) => (depth ? repeated([value, value], depth - 1) : value);
const EDITS = [
  { result: { square: ones(2 ** 26) } },
  { result: { square: repeated(modulus, 40) } },
  { result: { square: repeated(1, 40) } },
  { result: { square: repeated({}, 40) } },
  { result: { square: new Array(2 ** 32 - 1) } },
  { result: { square: new Uint8Array(2 ** 26) } },
  { steps: new Array(2 ** 32 - 1) },
  { steps: new Array(500_000).fill({ ...toy.steps[0], why: 'long '.repeat(1000) }) },
];
report(
  'refusing to format an edited trace',
  EDITS.map((edit) => refusing(() => formatTrace({ ...toy, ...edit }))),
);

const LONG_EDITS = [
  { result: { square: ones(2 ** 20) } },
  { result: { square: repeated(modulus, 15) } },
  { result: { square: repeated({}, 19) } },
  { result: { square: new Uint8Array(600_000) } },
  { steps: new Array(150_000).fill(toy.steps[0]) },
  { steps: new Array(20_000).fill({ ...toy.steps[0], why: 'long '.repeat(1000) }) },
];
report(
  'formatting an edited trace',
  LONG_EDITS.map((edit) => milliseconds(() => formatTrace({ ...toy, ...edit }))),
);

const PRICED = [
  { name: 'radix', radix: 2 ** 24 - 1 },
  { name: 'comb', teeth: 32, blocks: 1 },
  { name: 'naf', width: 24, passes: 65_536 },
  { name: 'rns-split', m0: 1031, m1: 1017 },
  { name: 'prime-split', radix: 1_048_573, bound: 1_048_572 },
];
report(
  'paperCost',
  PRICED.map((method) => milliseconds(() => paperCost(method, { modulusBits: 32_768, exponentBits: 65_536 }))),
);

const PROBLEMS = [64, 32_768].flatMap((modulusBits) =>
  [true, false].map((variableTime) => ({ modulusBits, exponentBits: 65_536, variableTime })),
);
report(
  'plan',
  PROBLEMS.map((problem) => milliseconds(() => plan({ ...problem, budget: Infinity }))),
);
report(
  'frontier',
  PROBLEMS.map((problem) => milliseconds(() => frontier(problem))),
);

// A radix just past 2^12 gives one digit for each pass of long division, and so takes the most passes.
const RECODED = [
  ...HEAVIEST['fixed-base'].map(({ method }) => method),
  { name: 'radix', radix: 4097 },
  { name: 'regular-rns-split', m0: 2053, m1: 2 },
];
report(
  'recode',
  RECODED.map((method) => milliseconds(() => recode(ones(65_536), method, 65_536))),
);

assert.deepEqual(slow, [], `these took more than their share of ${MOST_MILLISECONDS} ms`);
