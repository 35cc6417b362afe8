import { afterEach, expect, test } from 'vitest';
import { install, crypto as provider } from '../../src/entries/webcrypto.js';
import { ED25519, FIRST_CALLS, importPair, MESSAGE, ORIGINALS, through, warm, watchPlatform } from './support.js';

const { subtle } = globalThis.crypto;
const current = () => Object.fromEntries(Object.keys(ORIGINALS).map((name) => [name, subtle[name]]));

afterEach(() => expect(current()).toEqual(ORIGINALS));

/** Whether splitpow takes over a new key. */
async function isAtWork(side, calls) {
  const pair = await importPair(side, ED25519, 'install');
  await warm(side, 'Ed25519', pair);
  const before = calls.sign;
  await side.sign('Ed25519', pair.sign, MESSAGE);
  return calls.sign === before;
}

test('install() counts its callers, and undoing twice is harmless', async () => {
  const { calls, stop } = watchPlatform();
  const [first, second] = [install(), install()];
  first();
  first();
  expect(await isAtWork(subtle, calls)).toBe(true);
  second();
  expect(await isAtWork(subtle, calls)).toBe(false);
  const third = install();
  second();
  expect(await isAtWork(subtle, calls)).toBe(true);
  third();
  stop();
});

test('install() replaces only sign and verify', () => {
  const undo = install();
  const replaced = Object.keys(ORIGINALS).filter((name) => subtle[name] !== ORIGINALS[name]);
  undo();
  expect(replaced).toEqual(['sign', 'verify']);
});

test('install() keeps the shape of the platform, and its undo leaves no trace', () => {
  const shape = () => [
    Reflect.ownKeys(subtle),
    Object.entries(Object.getOwnPropertyDescriptors(SubtleCrypto.prototype)).map(([name, { value, ...rest }]) => [
      name,
      value?.name,
      value?.length,
      rest,
    ]),
  ];
  const [before, symbols] = [shape(), Object.getOwnPropertySymbols(globalThis)];
  const undo = install();
  expect(subtle.sign).not.toBe(ORIGINALS.sign);
  expect(shape()).toEqual(before);
  undo();
  expect(Object.getOwnPropertySymbols(globalThis)).toEqual(symbols);
});

test.each([
  ['the prototype', SubtleCrypto.prototype],
  ['the instance', subtle],
])('another library may wrap a method of %s, before or after', async (_, owner) => {
  for (const isBefore of [true, false]) {
    const { calls, stop } = watchPlatform();
    const early = isBefore ? undefined : install();
    const inner = subtle.sign;
    const wrapper = function (...args) {
      return inner.apply(this, args);
    };
    owner.sign = wrapper;
    const undo = early ?? install();
    expect(await isAtWork(subtle, calls)).toBe(true);
    undo();
    expect(subtle.sign).toBe(wrapper);
    expect(await isAtWork(subtle, calls)).toBe(false);
    delete subtle.sign;
    stop();
  }
});

test('the provider works beside install(), and they share their keys', () =>
  through({ open: () => [subtle, install()] }, async (_, calls) => {
    expect(await isAtWork(provider.subtle, calls)).toBe(true);
    const pair = await importPair(provider.subtle, ED25519, 'shared');
    await warm(subtle, 'Ed25519', pair);
    const before = calls.sign;
    await provider.subtle.sign('Ed25519', pair.sign, MESSAGE);
    expect(calls.sign).toBe(before);
  }));

test('calls in flight together learn a key once', () =>
  through({ open: () => [subtle, install()] }, async (_, calls) => {
    const { sign } = await importPair(subtle, ED25519, 'together');
    const batch = () =>
      Promise.all(Array.from({ length: 4 * FIRST_CALLS }, () => subtle.sign('Ed25519', sign, MESSAGE)));
    expect(await batch()).toEqual(await batch());
    expect(calls).toMatchObject({ exportKey: 1, sign: 4 * FIRST_CALLS });
  }));

test('the provider is a whole Crypto, and changes nothing global', async () => {
  expect(provider).toBeInstanceOf(Crypto);
  expect(provider.subtle).toBeInstanceOf(SubtleCrypto);
  for (const name in subtle) expect(Object.hasOwn(provider.subtle, name), name).toBe(true);
  expect(provider.getRandomValues(new Uint8Array(16)).some(Boolean)).toBe(true);
  expect(provider.randomUUID()).toHaveLength(36);
  expect(await provider.subtle.digest('SHA-256', MESSAGE)).toEqual(await subtle.digest('SHA-256', MESSAGE));
});
