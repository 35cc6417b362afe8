/** Whatever comes in, only a key or a SplitpowError comes out. FUZZ_SEED and FUZZ_ROUNDS run it further. */
import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { exportKey, importKey } from '../../src/entries/sign.js';
import { SplitpowError } from '../../src/support/errors.js';
import { seeded } from '../support/reference.js';
import { bits, hex, OID, octets, sequence, tlv } from './encodings.js';
import { dsa, filesOf, jwk, rsa, samples, spki } from './samples.js';

const SEED = process.env.FUZZ_SEED ?? 'keys';
const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 40);

/** What any piece of a key looks like in base64, hex or decimal: a long run with a digit or mixed case. */
const KEY_LIKE = /(?=\w*\d)[A-Za-z0-9]{21}|\d{12}/;

/** The key, or undefined if it was refused as it should be. */
function attempt(input, label) {
  try {
    return importKey(input);
  } catch (error) {
    if (error instanceof SplitpowError && !error.cause && !KEY_LIKE.test(error.message)) return undefined;
    throw new Error(`${label}: ${inspect(input, { maxStringLength: 200 })}`, { cause: error });
  }
}

function mutate(bytes, random) {
  const below = (limit) => Number(random.below(BigInt(limit)));
  // Structure is densest at the start.
  const at = below(below(2) ? bytes.length : Math.min(bytes.length, 48));
  const splice = (count, inserted) =>
    Buffer.concat([bytes.subarray(0, at), Buffer.from(inserted), bytes.subarray(at + count)]);
  return [
    () => bytes.subarray(0, at + 1),
    () => splice(1, [bytes[at] ^ (1 << below(8))]),
    () => splice(1, [[0, 1, 2, 3, 4, 5, 6, 0x18, 0x23, 0x24, 0x30, 0x7f, 0x80, 0x84, 0xa0, 0xff][below(16)]]),
    () => splice(1 + below(8), []),
    () => splice(0, random.bytes(1 + below(8))),
    () => splice(0, bytes.subarray(below(bytes.length))),
  ][below(6)]();
}

test.each(samples)(`mutated $name files, with seed ${SEED}`, (sample) => {
  for (const [format, file] of filesOf(sample)) {
    const random = seeded(`${SEED} ${sample.name} ${format}`);
    for (let round = 0; round < ROUNDS; round++) {
      let bytes = mutate(Buffer.from(file), random);
      if (round % 3 === 0 && bytes.length > 0) bytes = mutate(bytes, random);
      const key = attempt(bytes, `${format}, round ${round}`);
      // Damage can make another valid key, but never one that disagrees with itself.
      if (key) expect(exportKey(importKey(exportKey(key, 'spki-der')), 'spki-pem')).toBe(exportKey(key, 'spki-pem'));
    }
  }
});

test.each(samples)('no truncated binary $name file gives a key', (sample) => {
  for (const [format, file] of filesOf(sample).filter(([, file]) => typeof file !== 'string')) {
    for (let length = 0; length < file.length; length++)
      expect(attempt(file.subarray(0, length), format)).toBeUndefined();
  }
});

test.each(samples)('$name objects with any member replaced', (sample) => {
  const detached = new Uint8Array(32);
  structuredClone(detached, { transfer: [detached.buffer] });
  const values = [
    undefined,
    null,
    true,
    -1,
    0,
    1,
    1.5,
    2n ** 40000n,
    '',
    '!',
    'AA',
    '__proto__',
    Symbol(),
    [],
    {},
    Object.create(null),
    () => {},
    new Uint8Array(0),
    new Uint8Array(32),
    detached,
  ];
  let refused = 0;
  for (const object of [
    sample.numbers,
    sample.publicNumbers,
    ...(sample === dsa ? [] : [{ ...jwk(sample), alg: undefined }]),
  ]) {
    for (const name of Object.keys(object)) {
      for (const value of values) refused += attempt({ ...object, [name]: value }, name) ? 0 : 1;
    }
  }
  for (const value of [...values, detached.buffer]) expect(attempt(value, 'the whole input')).toBeUndefined();
  expect(refused).toBeGreaterThan(values.length);
});

// A reader that is quadratic on any of these needs many minutes, and so runs into the test's time limit.
const SIZE = 2 ** 20 - 200;
const fill = (unit) => unit.repeat(Math.floor(SIZE / unit.length));
const block = (body) => `-----BEGIN PRIVATE KEY-----${body}-----END PRIVATE KEY-----`;
const UNITS = [
  ' ',
  '\n',
  '-',
  '\\',
  '%25',
  '&amp;',
  '"',
  '" ',
  '=',
  'A',
  'a',
  'n',
  '0',
  '/',
  '[',
  '{"kty":',
  'kty ',
  'ssh-',
  'ssh-rsa AAAA ',
  '\nAAAA',
  '-BEGIN ',
  '-----BEGIN A-----',
  '<',
];

test.each(UNITS)('a megabyte of %j', (unit) => {
  for (const text of [fill(unit), block(fill(unit)), `ssh-rsa AAAA${fill(unit)}`, `KEY=${fill(unit)}!`]) {
    expect(attempt(text, unit)).toBeUndefined();
  }
});

test.each([65_400, SIZE])('%i bytes of DER', (size) => {
  const filled = (pattern) => Buffer.alloc(size, hex(pattern));
  for (const [name, der] of Object.entries({
    nested: filled('3080'),
    members: sequence(filled('0500')),
    'a long OID': sequence(sequence(tlv(6, filled('01'))), bits(hex('00'))),
    'a long arc': sequence(sequence(tlv(6, filled('81'), hex('01'))), bits(hex('00'))),
    'a long tag': sequence(1n, hex('1f'), filled('81'), hex('0100')),
    'a long time': sequence(1n, tlv(0x18, filled('31'))),
    'a long string': sequence(1n, tlv(0x1e, filled('0041'))),
    'a long n': sequence(tlv(2, filled('01')), 3n),
    'a long d': sequence(1n, octets(filled('01')), tlv(0xa0, OID.p256)),
  })) {
    expect(attempt(der, name)).toBeUndefined();
  }
});

test('a megabyte of one key, over and over', () => {
  expect(attempt(fill(spki(rsa)), 'repeated').bits).toBe(1024);
});
