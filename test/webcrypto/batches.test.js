/** The provider answers in a task, and in batches. What only Node can try is in node.test.js. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Queue } from '../../src/webcrypto/queue.js';
import { ED25519, FIRST_CALLS, importPair, KINDS, MESSAGE, platform, ROUTES, through, warm } from './support.js';

const [PROVIDER] = ROUTES;
const upTo = (length) => Array.from({ length }, (_, i) => i);
const detach = ({ buffer }) => structuredClone(buffer, { transfer: [buffer] });

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

describe.each(KINDS)('$kind', (kind) => {
  const { algorithm } = kind;

  test('calls with two keys in turn get their own answers, whatever then becomes of their arguments', () =>
    through(PROVIDER, async (ours, calls) => {
      const pairs = [await importPair(ours, kind, 'one'), await importPair(ours, kind, 'two')];
      for (const pair of pairs) await warm(ours, algorithm, pair);
      const messages = upTo(40).map((i) => new Uint8Array(1 + 3 * i).fill(i + 1));
      function callAndSpoil(usage, i, ...buffers) {
        const [identifier, copies] = [{ ...algorithm }, buffers.map((bytes) => bytes.slice())];
        const promise = ours[usage](identifier, pairs[i % 2][usage], ...copies);
        Object.assign(identifier, { name: 'HMAC', hash: 'SHA-1' });
        for (const copy of copies) i % 4 < 2 ? copy.fill(0) : detach(copy);
        return promise;
      }

      const made = await Promise.all(messages.map((message, i) => callAndSpoil('sign', i, message)));
      const signatures = made.map((buffer) => new Uint8Array(buffer));
      const isForged = (i) => i % 5 === 0;
      for (const i of upTo(40).filter(isForged)) signatures[i][9] ^= 1;
      const verdictsOf = (verify) => Promise.all(messages.map((message, i) => verify(i, signatures[i], message)));
      const expected = upTo(40).map((i) => !isForged(i));
      expect(await verdictsOf((i, ...rest) => platform.verify(algorithm, pairs[i % 2].verify, ...rest))).toEqual(
        expected,
      );
      expect(await verdictsOf((...args) => callAndSpoil('verify', ...args))).toEqual(expected);
      expect(calls).toMatchObject({ sign: 2 * FIRST_CALLS, verify: 2 * FIRST_CALLS + (algorithm.hash ? 0 : 8) });
    }));

  test('an answer comes after every microtask', () =>
    through(PROVIDER, async (ours) => {
      const pair = await importPair(ours, kind, 'task');
      const signature = await warm(ours, algorithm, pair);
      const both = [ours.sign(algorithm, pair.sign, MESSAGE), ours.verify(algorithm, pair.verify, signature, MESSAGE)];
      const answered = vi.fn();
      for (const promise of both) promise.then(answered);
      for (let i = 0; i < 100; i++) await undefined;
      expect(answered).not.toHaveBeenCalled();
      await Promise.all(both);
    }));
});

test.each(ROUTES)(
  'through $route, the platform judges a refusal as it was given, and the copy is then wiped',
  (route) => {
    const seen = [];
    function open() {
      const { verify } = SubtleCrypto.prototype;
      SubtleCrypto.prototype.verify = async function (...args) {
        // Another library's wrapper may read its arguments late.
        await undefined;
        seen.push({ signature: args[2].slice(), message: args[3].slice(), passed: args[3] });
        return verify.apply(this, args);
      };
      return route.open();
    }
    return through({ open }, async (ours) => {
      const pair = await importPair(ours, ED25519, 'refusal');
      const signature = new Uint8Array(await warm(ours, 'Ed25519', pair));
      const given = [signature.slice(), Uint8Array.of(4, 5)];
      const verdict = ours.verify('Ed25519', pair.verify, ...given);
      given.forEach(detach);
      expect(await verdict).toBe(false);
      expect(seen.slice(FIRST_CALLS)).toEqual([{ signature, message: Uint8Array.of(4, 5), passed: new Uint8Array(2) }]);
    });
  },
);

test('a timer fires during a loop of awaited calls', () =>
  through(PROVIDER, async (ours) => {
    const pair = await importPair(ours, ED25519, 'timer');
    await warm(ours, 'Ed25519', pair);
    let hasFired = false;
    setTimeout(() => (hasFired = true), 2);
    for (let i = 0; i < 20_000 && !hasFired; i++) await ours.sign('Ed25519', pair.sign, MESSAGE);
    expect(hasFired).toBe(true);
  }));

test('fake timers hold up no call', () =>
  through(PROVIDER, async (ours) => {
    const pair = await importPair(ours, ED25519, 'fake');
    const signature = await warm(ours, 'Ed25519', pair);
    vi.useFakeTimers();
    expect(await ours.verify('Ed25519', pair.verify, signature, MESSAGE)).toBe(true);
    // Under Jest, jsdom has no MessageChannel either.
    vi.stubGlobal('MessageChannel', undefined);
    expect(await ours.verify('Ed25519', pair.verify, signature, MESSAGE)).toBe(true);
  }));

describe('queues, on a clock that only their work moves', () => {
  /** Gives a maker of queues that negate numbers, and the log of their batches. A turn's batches have the same `turn`. */
  function bench() {
    const batches = [];
    let [now, turn] = [0, 0];
    vi.spyOn(performance, 'now').mockImplementation(() => now);
    const queueOf = (name, itemMs, fails = () => false) =>
      new Queue((items) => {
        batches.push({ name, turn, items: items.length, ms: itemMs * items.length });
        queueMicrotask(() => turn++);
        now += itemMs * items.length;
        if (items.some(fails)) throw new Error(name);
        return items.map((item) => -item);
      });
    return { batches, queueOf };
  }
  const askAll = (queue, count) => upTo(count).map((i) => queue.ask(() => i));

  test('batches are sized by time, and a turn lasts a few milliseconds', async () => {
    const { batches, queueOf } = bench();
    const queues = [queueOf('quick', 1 / 128), queueOf('slow', 1 / 4)];
    const results = await Promise.all(upTo(10_000).map((i) => queues[i % 2].ask(() => i)));
    expect(results).toEqual(upTo(10_000).map((i) => -i));
    const sizesOf = (wanted) => batches.filter(({ name }) => name === wanted).map(({ items }) => items);
    expect(sizesOf('quick').slice(0, 7)).toEqual([8, 16, 32, 64, 128, 256, 256]);
    expect(new Set(sizesOf('slow').slice(1, -1))).toEqual(new Set([16]));
    const turns = new Map();
    for (const { turn, ms } of batches) turns.set(turn, (turns.get(turn) ?? 0) + ms);
    expect(Math.max(...turns.values())).toBeLessThanOrEqual(8);
  });

  test('a long queue does not hold up another', async () => {
    const { batches, queueOf } = bench();
    await Promise.all(['a', 'b', 'c'].flatMap((name, i) => askAll(queueOf(name, 1 / 2), [40, 16, 1][i])));
    expect(batches.map(({ name }) => name).join('')).toBe('abcabaaa');
  });

  test('a call fails alone, and the others are still batched', async () => {
    const { batches, queueOf } = bench();
    const isBad = (i) => i === 3 || i === 500;
    const outcomes = await Promise.allSettled(askAll(queueOf('bad', 0, isBad), 1000));
    expect(outcomes.map(({ value, reason }) => reason?.message ?? value)).toEqual(
      upTo(1000).map((i) => (isBad(i) ? 'bad' : -i)),
    );
    expect(batches.length).toBeLessThan(100);
  });

  test('in workerd, no call waits for the turn of another', async () => {
    const { batches, queueOf } = bench();
    vi.stubGlobal('WebSocketPair', class {});
    const promises = askAll(queueOf('alone', 0), 2);
    expect(batches.map(({ items }) => items)).toEqual([1, 1]);
    expect(await Promise.all(promises)).toEqual([-0, -1]);
  });
});
