// A call that takes a list works in batches, so it needs little memory beyond that list and the list of its results.
// The peak of a process never falls, so each call has a process of its own.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { verify } from 'node:crypto';
import { fixedBase } from 'splitpow';
import { createSigner } from 'splitpow/sign';
import { inMiB, KiB, MiB, peakMemory, SCHEMES, sized } from '../support.js';

const MOST = 30 * MiB;
const COUNT = 100_000;

const numbered = (buffer, i) => {
  buffer.writeUInt32BE(i);
  return buffer;
};

function* refilling(count, bytes) {
  const buffer = Buffer.alloc(bytes);
  for (let i = 0; i < count; i++) yield numbered(buffer, i);
}

const inArray = (count, bytes) => Array.from({ length: count }, (_, i) => numbered(Buffer.alloc(bytes), i));

function signing(scheme, listOf, count, bytes) {
  const { hash, newKey } = SCHEMES[scheme];
  const key = newKey();
  return {
    many: createSigner(key).signMany,
    list: listOf(count, bytes),
    count,
    check: (signature, i) => assert.ok(verify(hash, numbered(Buffer.alloc(bytes), i), key, signature)),
  };
}

function paddedExponents(count) {
  const table = fixedBase({ base: 3, modulus: 251, exponentBits: 8 });
  const list = Array(count).fill(Buffer.alloc(MiB).fill(5, MiB - 1));
  return { many: table.powManyBytes, list, count, check: (power) => assert.deepEqual([...power], [243]) };
}

const CALLS = {
  'P-256, an array': () => signing('P-256', inArray, COUNT, 32),
  'Ed25519, long messages from a generator': () =>
    signing('Ed25519', refilling, sized({ full: COUNT, short: 10_000 }), 16 * KiB),
  'exponents with a mebibyte of leading zeros': () => paddedExponents(300),
  ...sized({
    short: {},
    full: {
      'P-256, a generator': () => signing('P-256', refilling, COUNT, 32),
      'DSA, an array': () => signing('DSA', inArray, COUNT, 32),
      'Ed25519, an array': () => signing('Ed25519', inArray, COUNT, 32),
    },
  }),
};

/** Prints how far the peak rises, with the call or with only as many copies of its first result. */
function measure(name, work) {
  const { many, list, count, check } = CALLS[name]();
  globalThis.gc();
  const before = process.memoryUsage().rss;
  if (work === 'call') {
    const results = many(list);
    console.log(peakMemory() - before);
    assert.equal(results.length, count);
    for (const i of [0, count >> 1, count - 1]) check(results[i], i);
  } else {
    const [first] = list;
    const [result] = many([first]);
    const copies = Array.from({ length: count }, () => result.slice());
    console.log(peakMemory() - before);
    check(copies.at(-1), 0);
  }
}

/**
 * While any program builds a long list, V8 lets its young generation grow by up to 100 MiB. The cap keeps that out of the
 * figure.
 */
const peakOf = (name, work) =>
  Number(execFileSync(process.execPath, ['--expose-gc', '--max-semi-space-size=2', process.argv[1], name, work]));

if (process.argv[2]) measure(...process.argv.slice(2));
else {
  const excessive = Object.keys(CALLS).filter((name) => {
    const [peak, ofResults] = [peakOf(name, 'call'), peakOf(name, 'copies')];
    console.log(
      `${name}: the peak is ${inMiB(peak - ofResults)} beyond the lists, whose results take ${inMiB(ofResults)}`,
    );
    return !(peak - ofResults < MOST);
  });
  assert.deepEqual(excessive, [], 'these take too much memory');
}
