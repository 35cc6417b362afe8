import { createPrivateKey, createPublicKey, sign } from 'node:crypto';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { P256 } from '../../src/curves/p256.js';
import { createVerifier, exportKey, importKey } from '../../src/entries/sign.js';
import { Table } from '../../src/kernel/table.js';
import { SplitpowError } from '../../src/support/errors.js';
import { dsa, ed25519, p256, p384 } from '../keys/samples.js';

afterEach(() => vi.restoreAllMocks());

describe.each([
  ['DSA', dsa.numbers, ({ p, q, g }) => ({ type: 'dsa', p, q, g, x: 77n })],
  ['P-256', p256.numbers, () => ({ type: 'ec', curve: 'P-256', d: 77n })],
  ['Ed25519', ed25519.numbers, () => ({ type: 'ed25519', seed: new Uint8Array(32) })],
])('%s', (name, numbers, neighbourOf) => {
  const [key, neighbour] = [numbers, neighbourOf(numbers)].map((given) =>
    createPrivateKey(exportKey(importKey(given), 'pkcs8-pem')),
  );
  const signedBy = (signer, text) => sign(name === 'Ed25519' ? null : 'sha256', Buffer.from(text), signer);
  const publicKey = importKey(createPublicKey(key));

  test('a budget of 0 earns nothing', () => {
    const build = vi.spyOn(Table, 'build');
    const [verifier, signature] = [createVerifier(key, { budget: 0 }), signedBy(key, 'm')];
    for (let i = 0; i < 100; i++) expect(verifier.verify('m', signature)).toBe(true);
    expect(build).not.toHaveBeenCalled();
  });

  test("verifiers that are made anew earn both sizes of table, which never serve another key's verifier", () => {
    const build = vi.spyOn(Table, 'build');
    for (let i = 0; build.mock.calls.length < 4; i++) {
      expect(i).toBeLessThan(700);
      const verifier = createVerifier(publicKey);
      expect([verifier.verify(`${i}`, signedBy(key, `${i}`)), verifier.verify('m', signedBy(key, `${i}`))]).toEqual([
        true,
        false,
      ]);
      verifier.dispose();
      if (i === 4) expect(build).not.toHaveBeenCalled();
    }
    expect(build.mock.calls.map(([{ plan }]) => plan.bytes > 65_536)).toEqual([false, false, true, true]);
    // This one has the generator's table, and none of its own.
    const other = createVerifier(neighbour);
    expect([key, neighbour].map((signer) => other.verify('m', signedBy(signer, 'm')))).toEqual([false, true]);
    expect(createVerifier(publicKey).verify('m', signedBy(neighbour, 'm'))).toBe(false);
  });
});

test('a verification succeeds when there is no memory for the table that it earns', () => {
  const build = vi.spyOn(Table, 'build').mockImplementation(() => {
    throw new SplitpowError('OUT_OF_MEMORY', 'none left');
  });
  const [verifier, signature] = [createVerifier(p384.publicKey), sign('sha384', Buffer.from('m'), p384.privateKey)];
  for (let i = 0; i < 50; i++) expect(verifier.verify('m', signature)).toBe(true);
  expect(build).toHaveBeenCalled();
});

test("a point's negative has a table of its own", () => {
  const { x, y } = p256.publicNumbers;
  const signature = sign('sha256', Buffer.from('m'), p256.privateKey);
  const verifiers = [y, P256.p - y].map((ordinate) => createVerifier({ type: 'ec', curve: 'P-256', x, y: ordinate }));
  for (let i = 0; i < 100; i++) expect(verifiers.map(({ verify }) => verify('m', signature))).toEqual([true, false]);
});

/** These count tables and bytes over many more keys than could really verify in a test, so a table is only its plan. */
describe('the store', () => {
  let use;
  let sign;
  let ask;
  let built;

  beforeEach(async () => {
    vi.resetModules();
    const { store } = await import('../../src/kernel/table-store.js');
    const { generator } = (await import('../../src/curves/p256.js')).p256;
    const { families } = generator;
    built = { tables: 0, entries: 0 };
    const build = ({ plan }) => {
      built = { tables: built.tables + 1, entries: built.entries + plan.entries };
      return { plan };
    };
    const claim = (key, variableTime, batch = 1) => ({
      name: `${key} ${batch}`,
      problem: generator.problem(variableTime, batch),
      families,
      build,
    });
    const earning =
      (quota, variableTime) =>
      (key, times = 1, atOnce = 1) => {
        let table;
        for (let i = 0; i < times; i++) table = quota.earned((batch) => claim(key, variableTime, batch), atOnce);
        return table;
      };
    [use, sign] = [earning(store.verifying, true), earning(store.signing, false)];
    ask = (key, bytes) => store.verifying.askedFor(claim(key, true), { key: `${bytes}`, plan: { bytes, entries: 0 } });
  });

  const keys = (count, first = 0) => Array.from({ length: count }, (_, i) => first + i);

  test('gives tables on P-256 after the numbers of uses that the manual states', () => {
    expect([sign('G', 11), sign('G')].map(Boolean)).toEqual([false, true]);
    expect([use('key', 44), use('key')].map(Boolean)).toEqual([false, true]);
    expect([use('key', 416), use('key')].map(({ plan }) => plan.bytes > 65_536)).toEqual([false, true]);
  });

  test('gives batches the first table of single uses, and then one of their own, which single uses do not get', () => {
    const first = sign('G', 1, 16);
    expect([sign('G'), sign('G', 20, 16)]).toEqual([first, first]);
    const wide = sign('G', 70, 16);
    expect(wide.plan.multiplications).toBeLessThan(first.plan.multiplications);
    expect([sign('G', 1, 15), sign('G', 1, 16), built.tables]).toEqual([first, wide, 2]);
  });

  test('builds one table where batches and single uses want the same', () => {
    const [small, large] = [use('key', 1, 256), use('key', 2, 256)];
    expect([small, large].map(({ plan }) => plan.bytes > 65_536)).toEqual([false, true]);
    expect(use('key', 1000)).toBe(large);
    expect(use('key', 10, 256)).toBe(large);
    expect(built.tables).toBe(2);
  });

  test("keeps a signing table through any number of strangers' keys and groups", () => {
    const table = sign('G', 12);
    sign('half earned', 6);
    for (const key of keys(3000)) use(key, 48);
    for (const key of keys(100)) ask(key, 2 ** 20);
    expect(sign('G')).toBe(table);
    expect(sign('half earned', 6)).toBeDefined();
  });

  test('shares a table that a budget asks for, even when it is full, unless the table is larger than a quota', () => {
    for (const key of keys(600)) use(key, 48);
    expect(ask('G', 2 ** 20)).toBe(ask('G', 2 ** 20));
    expect(ask('G', 2 ** 16)).not.toBe(ask('G', 2 ** 20));
    expect(ask('G', 2 ** 25)).not.toBe(ask('G', 2 ** 25));
    expect(use(599)).toBeDefined();
  });

  test('builds nothing for 100,000 keys that each come once', () => {
    for (const key of keys(100_000)) use(key);
    expect(built.tables).toBe(0);
  });

  test.each([48, 600])(
    'stays within 32 MiB, and spends little on building, when each key leaves after %i uses',
    (uses) => {
      const all = keys(2000);
      for (const key of all) expect(use(key, uses)).toBeDefined();
      // An entry costs about two products, and a verification with no table over 300.
      expect(2 * built.entries).toBeLessThan(0.2 * 300 * uses * all.length);
      expect(all.reduce((bytes, key) => bytes + (use(key)?.plan.bytes ?? 0), 0)).toBeLessThanOrEqual(32 * 2 ** 20);
    },
  );

  test('gives a busy key a large table, even once idle ones have filled it', () => {
    for (const key of keys(600)) use(key, 48);
    expect(use('busy', 600).plan.bytes).toBeGreaterThan(65_536);
  });

  test('keeps its tables when more keys come in turn than fit, and gives them up when those keys stop', () => {
    const round = (list) => list.filter((key) => use(key)).length;
    for (let i = 0; i < 200; i++) round(keys(1000));
    expect(round(keys(1000))).toBe(built.tables);
    expect(built.tables).toBeGreaterThan(400);
    for (let i = 0; i < 100; i++) round(keys(300, 1000));
    expect(round(keys(300, 1000))).toBe(300);
  });
});
