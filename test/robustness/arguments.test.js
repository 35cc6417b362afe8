import { createSecretKey } from 'node:crypto';
import { Readable } from 'node:stream';
import { runInNewContext } from 'node:vm';
import { describe, expect, test } from 'vitest';
import { freshLibrary } from '../support/fresh-library.js';
import { exportsOf, HOLDERS, PUBLIC_CALLS } from './public-calls.js';

const library = exportsOf(freshLibrary());
const codeOf = async (call) => {
  try {
    await call();
  } catch (error) {
    return error instanceof library.SplitpowError ? error.code : error;
  }
};

test('every public function and method is in the list', () => {
  const functions = [library, ...HOLDERS.map(({ make }) => make(library))].flatMap((object) =>
    Object.keys(object).filter((name) => typeof object[name] === 'function'),
  );
  expect(new Set([...PUBLIC_CALLS.map(({ name }) => name), 'SplitpowError', 'dispose'])).toEqual(new Set(functions));
});

/** Copies of the value, in each of which one Uint8Array has been replaced. */
function replacing(value, replace) {
  if (value instanceof Uint8Array) return [replace(value)];
  if (Array.isArray(value)) return value.flatMap((item, i) => replacing(item, replace).map((x) => value.with(i, x)));
  if (value?.constructor !== Object) return [];
  return Object.keys(value).flatMap((name) => replacing(value[name], replace).map((x) => ({ ...value, [name]: x })));
}

function shrunk({ length }, ...tail) {
  const buffer = new ArrayBuffer(length + 8, { maxByteLength: length + 8 });
  const view = new Uint8Array(buffer, 8, ...tail);
  buffer.resize(4);
  return view;
}

function detached(bytes) {
  const view = bytes.slice();
  structuredClone(view, { transfer: [view.buffer] });
  return view;
}

const LOSSES = [(bytes) => shrunk(bytes, bytes.length), shrunk, detached];

function inBuffer(buffer, bytes, at = 0) {
  new Uint8Array(buffer).fill(0xa5).set(bytes, at);
  return buffer;
}

const OTHER_FORMS = [
  (bytes) => inBuffer(new ArrayBuffer(bytes.length), bytes),
  (bytes) => inBuffer(new SharedArrayBuffer(bytes.length), bytes),
  (bytes) => inBuffer(runInNewContext(`new ArrayBuffer(${bytes.length})`), bytes),
  (bytes) => new DataView(inBuffer(new ArrayBuffer(bytes.length + 8), bytes, 3), 3, bytes.length),
];

// test/tiny-secp256k1 holds that entry point to its peer's rules.
describe.each(PUBLIC_CALLS.filter((call) => !call.readsAsItsPeer))('$title', ({ name, title, open, check }) => {
  const [call, args] = open(library);

  test('refuses an argument that it would drop', async () => {
    // Some functions are listed without their options, and then read the next argument as those.
    const lacksOptions = title === 'formatTrace' || (/^(importKeys?|exportKey)$/.test(name) && !args.at(-1).passphrase);
    const full = lacksOptions ? [...args, {}] : args;
    expect(await codeOf(() => call(...args, { password: 'secret' }))).toBe('INVALID_OPTION');
    expect(await codeOf(() => call(...full, { passphrase: 'secret' }))).toBe('INVALID_OPTION');
    for (const surplus of [['hex'], [true], [7n], [new Uint8Array(1)], [() => {}], [undefined, 'hex'], [0, 'hex']]) {
      expect(await codeOf(() => call(...args, ...surplus))).toBe('INVALID_ARGUMENT');
    }
    for (const object of [createSecretKey('secret'), Object.create({ passphrase: 'secret' })]) {
      expect(await codeOf(() => call(...full, object))).toBe('INVALID_ARGUMENT');
    }
  });

  /** These have one required argument, or none, so that `map` can call them. */
  const isCallback =
    /^(\w+\.)?(create|importKey|generate|fixed|curveParameters|sign|verifyMany|is|modulo|plan|frontier|parseBudget|trace|formatTrace|random)/.test(
      name,
    ) ||
    /^(reduce|product|invert|toBigInt|pow(Many)?Bytes|multiply(Many)?Bytes|pow in|multiply on|\w+\.multiMultiply|\w+\.recoverPublicKeys|(\w+\.)?exportKey)/.test(
      title,
    );
  const takesNumbers =
    /^(isProbablePrime|generatePrime|parseBudget|modulo|reduce|product|invert|toBigInt|(pow|multiply)(?!Many)|random|(\w+\.)?exportKey)/.test(
      name,
    );
  const required = isCallback ? args.slice(0, /exportKey/.test(name) ? 2 : 1) : args;

  test('takes a lone number for an index only if it is a callback, and no caller could mean it', async () => {
    for (const surplus of [[1234], [1, 2]]) {
      const code = await codeOf(() => call(...required, ...surplus));
      // Without its options a call may fail for another reason, but then it does so with no surplus too.
      expect(code).toBe(isCallback && !takesNumbers ? await codeOf(() => call(...required)) : 'INVALID_ARGUMENT');
    }
    if (args.length > required.length) expect(await codeOf(() => call(...args, 1234))).toBe('INVALID_ARGUMENT');
  });

  test("takes a stream's signal only if it is a callback", async () => {
    const { signal } = new AbortController();
    const code = await codeOf(() => call(...required, { signal }));
    expect(code).toBe(isCallback ? await codeOf(() => call(...required)) : 'INVALID_OPTION');
    expect(await codeOf(() => call(...args, { signal: AbortSignal.abort() }))).toBe('INVALID_OPTION');
  });

  test('takes what says nothing, and a place in a collection', async () => {
    const places = [
      [0, ['item']],
      ['name', new Map([['name', 1]])],
    ];
    for (const surplus of [[], [undefined], [null], [{}], ...places]) check(await call(...args, ...surplus), library);
    const plain = await codeOf(() => call(...required));
    for (const place of places) expect(await codeOf(() => call(...required, ...place))).toBe(plain);
  });

  const lost = LOSSES.flatMap((lose) => replacing(args, lose));
  if (lost.length === 0) return;
  test('takes an ArrayBuffer or a DataView for any bytes, and no wider array', async () => {
    for (const given of OTHER_FORMS.flatMap((form) => replacing(args, form))) check(await call(...given), library);
    for (const given of replacing(args, (bytes) => Uint16Array.from(bytes))) {
      expect(await codeOf(() => call(...given))).toMatch(/^INVALID_(ARGUMENT|OPTION)$/);
    }
  });

  test('refuses a view whose buffer has shrunk or gone', async () => {
    for (const given of lost) expect(await codeOf(() => call(...given))).toMatch(/^INVALID_(ARGUMENT|OPTION)$/);
  });
});

test('a number after an integer is never dropped', async () => {
  const residues = library.modulo(1009);
  for (const call of [
    () => residues.reduce(10, 7),
    () => residues.add(1, 2, 3, 4),
    () => library.isProbablePrime(1009, 40),
    () => library.modInverse(3, 7, 11),
    () => library.fixedBase({ base: 2, modulus: 1009, exponentBits: 8 }).pow(10, 7),
  ]) {
    expect(await codeOf(call)).toBe('INVALID_ARGUMENT');
  }
  expect(residues.toBigInt([20, 30, 40].reduce(residues.multiply))).toBe(24_000n % 1009n);
  expect(Array.from({ length: 2 }, residues.random)).toHaveLength(2);
});

test.each([
  ['generateKey', { type: 'ed25519' }],
  ['p256.generateKey', {}],
  ['generatePrime', 64],
  ['fixedPointAsync', { curve: 'P-256' }],
])('%s heeds the signal that a stream passes to a callback', async (name, argument) => {
  const controller = new AbortController();
  const result = library[name](argument, { signal: controller.signal });
  controller.abort('stopped');
  await expect(result).rejects.toBe('stopped');
});

test.each(['exportKey', 'p256.exportKey'])('%s writes no key under a passphrase that is not set', async (name) => {
  const key = library.importKey({ type: 'ec', curve: 'P-256', d: 5n });
  const unset = { passphrase: process.env.SPLITPOW_NO_SUCH_VARIABLE };
  for (const format of name === 'exportKey' ? ['pkcs8-pem', 'pkcs8-der', 'jwk'] : ['jwk', 'numbers']) {
    for (const rest of [[unset], [undefined, unset], [Object.create(unset)]]) {
      expect(() => library[name](key, format, ...rest)).toThrow(
        expect.objectContaining({ code: 'INVALID_OPTION', message: expect.stringMatching(/passphrase is undefined/) }),
      );
    }
  }
  expect(await codeOf(() => library[name](key, 'jwk', createSecretKey('secret')))).toBe('INVALID_ARGUMENT');
  expect(library.importKey(library.exportKey(key, 'pkcs8-pem'), unset).isPrivate).toBe(true);
});

test('a lesson refuses any kind of view that has lost its bytes', async () => {
  const buffer = new ArrayBuffer(8, { maxByteLength: 8 });
  const views = [new DataView(buffer, 4, 4), new Uint8Array(buffer, 4, 4)];
  buffer.resize(0);
  for (const a of views) expect(await codeOf(() => library.trace({ kind: 'square', a }))).toBe('INVALID_ARGUMENT');
  expect(() => library.fixedPoint({ curve: 'P-256', point: views[1] })).toThrow(/shrunk/);
});

describe('a signer', () => {
  const key = library.importKey({ type: 'ec', curve: 'P-256', d: 5n });
  const [signer, verifier] = [library.createSigner(key, { deterministic: true }), library.createVerifier(key)];

  test("takes 'utf8' beside a string, and no other encoding", async () => {
    const signature = signer.sign('00ff');
    for (const name of ['utf8', 'utf-8', 'UTF-8']) {
      expect(signer.sign('00ff', name)).toEqual(signature);
      expect(verifier.verify('00ff', signature, name)).toBe(true);
    }
    for (const name of ['hex', 'base64', 'latin1', 'utf16le']) {
      expect(await codeOf(() => signer.sign('00ff', name))).toBe('INVALID_ARGUMENT');
    }
  });

  test('works as a callback', async () => {
    expect(await Readable.from([key]).map(library.importKey).toArray()).toEqual([key]);
    expect(['a', 'b'].map(signer.sign)).toEqual([signer.sign('a'), signer.sign('b')]);
    expect([key, key.publicKey].map(library.importKey)).toEqual([key, key.publicKey]);
    expect([4, 5].map(library.isProbablePrime)).toEqual([false, true]);
    const signatures = [key, key].map(library.createSigner).map((each) => each.sign('m'));
    expect([key].map(library.createVerifier).map((each) => each.verify('m', signatures[1]))).toEqual([true]);
  });

  test('tells a detached buffer, or an object that only claims to be one, from an empty one', () => {
    const { buffer } = detached(new Uint8Array(8));
    const view = new DataView(new ArrayBuffer(8));
    structuredClone(view, { transfer: [view.buffer] });
    for (const gone of [buffer, view, { [Symbol.toStringTag]: 'ArrayBuffer' }]) {
      for (const call of [() => signer.sign(gone), () => library.modPow(2, gone, 7)]) {
        expect(call).toThrow(
          expect.objectContaining({ code: 'INVALID_ARGUMENT', message: expect.stringMatching(/detached/) }),
        );
      }
    }
    expect(signer.sign(new ArrayBuffer(0))).toEqual(signer.sign(''));
  });

  test('is shown how to decode a signature or digest that came as text', () => {
    const text = Buffer.from(signer.sign('m')).toString('base64');
    for (const call of [() => verifier.verify('m', text), () => signer.signDigest('00'.repeat(32))]) {
      expect(call).toThrow(
        expect.objectContaining({
          code: 'INVALID_ARGUMENT',
          message: expect.stringMatching(/Buffer\.from\(text, 'base64'\).*'hex'/),
        }),
      );
    }
  });

  test('tells a shrunk view from one that is rightly empty', () => {
    expect(() => signer.sign(shrunk({ length: 8 }, 8))).toThrow(
      expect.objectContaining({ code: 'INVALID_ARGUMENT', message: expect.stringMatching(/shrunk/) }),
    );
    const buffer = new ArrayBuffer(8, { maxByteLength: 8 });
    const tracking = new Uint8Array(buffer);
    buffer.resize(0);
    expect(signer.sign(tracking)).toEqual(signer.sign(''));
  });
});
