import { type Field, preset, traceOf, type Values } from '../ui/example.js';
import { plural } from '../ui/format.js';
import { type Lesson, lesson } from './lesson.js';

const TINY = { p: 23, q: 11, g: 4 };
const SMALL = { p: 283, q: 47, g: 64 };
/** This group's exponents are long enough for a table to pay. */
const LARGER = { p: 8039, q: 4019, g: 4 };

const PRIMES: Field[] = [
  { name: 'p', label: 'Prime p', role: 'dsa.p' },
  { name: 'q', label: 'Prime q', role: 'dsa.q' },
];
const GROUP: Field[] = [...PRIMES, { name: 'g', label: 'Generator g', role: 'dsa.g' }];
const KEY: Field = { name: 'x', label: 'Private key x', role: 'dsa.x' };
const NONCE: Field = { name: 'k', label: 'Nonce k', role: 'dsa.k' };
const DIGEST: Field = { name: 'digest', label: 'Digest z', role: 'dsa.digest' };

const SIGNING = lesson('dsa', {
  name: 'Signing',
  intro:
    'A signature is two numbers below q, made from the digest, the private key and a nonce that is used only once.',
  fields: [...GROUP, KEY, NONCE, DIGEST],
  presets: [
    preset('q = 47', { ...SMALL, x: 24, k: 15, digest: 12 }),
    preset('q = 11', { ...TINY, x: 7, k: 3, digest: 5 }),
  ],
  conclude: ({ result }) =>
    `The signature is (r = ${result.r}, s = ${result.s}), and it verifies under the public key y = ${result.y}.`,
});

export const DSA_LESSONS: Lesson[] = [
  lesson('dsa-parameters', {
    name: 'Parameters',
    intro: 'DSA works in a small subgroup, of prime order q, among the numbers modulo a large prime p.',
    fields: [...PRIMES, { name: 'h', label: 'Any number h' }],
    presets: [preset('q = 47', { p: SMALL.p, q: SMALL.q, h: 2 }), preset('q = 11', { p: TINY.p, q: TINY.q, h: 2 })],
    yields: ({ result }) => ({ 'dsa.g': result.g }),
    conclude: ({ given, result }) =>
      `The parameters are p = ${given.p}, q = ${given.q} and g = ${result.g}. They are public, and many keys can share them.`,
  }),
  SIGNING,
  lesson('dsa-verify', {
    name: 'Verifying',
    intro: 'The verifier rebuilds g^k from public values. Change the digest and see the signature fail.',
    fields: [
      ...GROUP,
      { name: 'y', label: 'Public key y', isDerived: true },
      // A digest that is altered here, to see the signature fail, must not become the one that was signed.
      { name: 'digest', label: 'Digest z', isDerived: true },
      { name: 'r', label: 'Signature r', isDerived: true },
      { name: 's', label: 'Signature s', isDerived: true },
    ],
    presets: [
      preset('A true signature', { ...SMALL, y: 275, digest: 12, r: 42, s: 21 }),
      preset('An altered message', { ...SMALL, y: 275, digest: 13, r: 42, s: 21 }),
    ],
    source: SIGNING,
    derive(_, signing): Values {
      const { p, q, g, digest } = signing;
      const { y, r, s } = traceOf<'dsa'>(SIGNING, signing).result;
      return { p, q, g, digest, y, r, s };
    },
    conclude: ({ given, result }) =>
      result.valid
        ? `v and r are both ${result.v}: the signature is valid.`
        : `v is ${result.v} but r is ${given.r}: the signature is refused.`,
  }),
  lesson('dsa-table', {
    name: 'Where the table comes in',
    intro: 'Every signature raises the same g to a new k. Powers of g that are stored once replace most of that work.',
    fields: [...GROUP, NONCE, { name: 'radix', label: 'Radix R', type: 'count' }],
    presets: [
      preset('Radix 16', { ...LARGER, k: 2925, radix: 16 }),
      preset('A smaller table', { ...LARGER, k: 2925, radix: 4 }),
    ],
    conclude: ({ result }) =>
      `With ${result.entries} stored powers, r = ${result.r} took ${plural(result.operations, 'operation')}. Square-and-multiply takes ${result.operationsWithoutTable}.`,
  }),
  lesson('dsa-repeated-nonce', {
    name: 'A repeated nonce',
    intro: 'Sign two messages with the same nonce, and anyone who sees both signatures can work out the private key.',
    fields: [
      ...GROUP,
      KEY,
      NONCE,
      { name: 'digest1', label: 'Digest z_1', role: 'dsa.digest' },
      { name: 'digest2', label: 'Digest z_2' },
    ],
    presets: [preset('q = 47', { ...SMALL, x: 24, k: 15, digest1: 12, digest2: 30 })],
    conclude: ({ result }) =>
      `Two signatures gave away the nonce, ${result.recoveredK}, and then the private key, ${result.recoveredX}.`,
  }),
];
