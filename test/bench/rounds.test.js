/** The benchmark's method, on a clock that only the jobs move. */
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { awaitedContender, contender, inUse } from '../../bench/support/contest.js';
import { FULL, hold, holdSuites, QUICK } from '../../bench/support/hold.js';
import { measure, orderOfTurns } from '../../bench/support/measure.js';
import { median, ratioByRound } from '../../bench/support/statistics.js';

let now;
beforeEach(() => {
  now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
});
afterEach(() => vi.restoreAllMocks());

/** A contender whose call takes `cost()` milliseconds. */
const taking = (name, cost, check = () => true) => contender(name, () => (now += cost()), check);
const duel = (title, ours, theirs) => ({ title, ours: taking('splitpow', ours), peers: [taking('peer', theirs)] });

test('the median and the quartiles interpolate, in numeric order', () => {
  expect(median([100, 9, 20])).toBe(20);
  expect(median([100, 9, 20, 10])).toBe(15);
  expect(ratioByRound([8, 2, 6, 4], [2, 2, 2, 2])).toEqual({ low: 1.75, median: 2.5, high: 3.25 });
});

test('a ratio pairs the times of one round', () => {
  // The quotient of the medians would be 1.
  expect(ratioByRound([2, 6, 3], [1, 3, 9]).median).toBe(2);
});

test.each([2, 3, 4, 5, 6])('each of %i contenders has each place, and follows each other, equally often', (count) => {
  const [places, neighbours] = [new Map(), new Map()];
  const tally = (map, key) => map.set(key, (map.get(key) ?? 0) + 1);
  for (let round = 0; round < 2 * count; round++) {
    const order = orderOfTurns(count, round);
    expect(new Set(order).size).toBe(count);
    for (const [place, i] of order.entries()) {
      tally(places, `${i} at ${place}`);
      if (place) tally(neighbours, `${i} after ${order[place - 1]}`);
    }
  }
  expect([...places.values()]).toEqual(Array(count * count).fill(2));
  expect([...neighbours.values()]).toEqual(Array(count * (count - 1)).fill(2));
});

/** The result when splitpow takes 1 ms and its peer 2, but splitpow takes 4 in the first `slowPasses`. */
async function withSlowSpell(slowPasses) {
  let pass = 0;
  const ours = () => (pass <= slowPasses ? 4 : 1);
  const [result] = await hold([duel('row', ours, () => 2)], FULL, (next) => (pass = next));
  return result;
}

test('a slow spell of a third of the run shows in the spread', async () => {
  const { microseconds, peers } = await withSlowSpell(FULL.passes / 3);
  expect(microseconds).toBe(1000);
  expect(peers).toEqual([{ name: 'peer', microseconds: 2000, ratio: { low: 0.5, median: 2, high: 2 } }]);
});

test('a slow spell of two thirds of the run sets the median', async () => {
  const { microseconds, peers } = await withSlowSpell((2 * FULL.passes) / 3);
  expect(microseconds).toBe(4000);
  expect(peers[0].ratio).toEqual({ low: 0.5, median: 0.5, high: 2 });
});

test('a slow spell cannot make a cheap row look dearer than the next', async () => {
  // Had the rows run one after another, this spell would have covered most of the first.
  const cost = (milliseconds) => () => (now < 1000 ? 2 : 1) * milliseconds;
  const rows = [1, 1.25, 1.5, 1.75].map((milliseconds) => duel('row', cost(milliseconds), cost(milliseconds)));
  const results = await hold(rows, FULL);
  expect(results.map(({ microseconds }) => microseconds)).toEqual([1000, 1250, 1500, 1750]);
});

test('a call of half a second gets every round, in changing order', async () => {
  let [order, pass] = ['', 0];
  const slow = (letter) => () => {
    if (pass) order += letter;
    return 500;
  };
  await hold([duel('row', slow('a'), slow('b'))], FULL, (next) => (pass = next));
  const rounds = order.slice('ab'.length).match(/../g);
  const half = (FULL.passes * FULL.roundsPerPass) / 2;
  expect(rounds.toSorted()).toEqual([...Array(half).fill('ab'), ...Array(half).fill('ba')]);
});

test('a verifier is timed only once it has earned its tables', async () => {
  let calls = 0;
  const ours = inUse(taking('splitpow', () => (++calls <= 576 ? 4 : 1)));
  const [{ microseconds }] = await hold([{ title: 'row', ours, peers: [] }], QUICK);
  expect(microseconds).toBe(1000);
});

test('a signer is timed only once it has earned its table for batches', async () => {
  let calls = 0;
  const ours = { ...taking('splitpow', () => (++calls <= 1000 ? 4 : 1)), firstCalls: 1024 };
  const [{ microseconds }] = await hold([{ title: 'row', ours, peers: [] }], FULL);
  expect(microseconds).toBe(1000);
});

test('a sustained row counts a pause that most short turns would miss', async () => {
  const timeOf = async (isSustained) => {
    let calls = 0;
    const ours = taking('splitpow', () => (++calls % 20 ? 1 : 6));
    return (await hold([{ title: 'row', isSustained, ours, peers: [] }], FULL))[0].microseconds;
  };
  expect([await timeOf(false), await timeOf(true)]).toEqual([1000, 1250]);
});

test.each([0, 1, FULL.passes])('a result that is wrong only in pass %i stops the run', async (wrongPass) => {
  let pass = 0;
  const peer = contender(
    'peer',
    () => {
      now++;
      return pass;
    },
    async (result) => result !== wrongPass,
  );
  const contest = { title: 'row', ours: taking('splitpow', () => 1), peers: [peer] };
  await expect(hold([contest], FULL, (next) => (pass = next))).rejects.toThrow('row: peer is wrong');
});

test.each([1, 16])('with %i in flight, a time is the wall clock over all the calls', async (lanes) => {
  let [inFlight, most] = [0, 0];
  async function run() {
    most = Math.max(most, ++inFlight);
    await Promise.resolve();
    now += 0.25;
    inFlight--;
  }
  expect(await awaitedContender('peer', run, () => true, lanes).turn(5)).toBe(250);
  expect([most, inFlight]).toEqual([lanes, 0]);
});

test('results stay under their suites, and a suite with no matching row is left out', async () => {
  const row = (title, milliseconds) => ({ title, ours: taking('splitpow', () => milliseconds), peers: [] });
  const suites = {
    a: { heading: 'A', contests: () => [row('sign a', 1), row('verify a', 2)] },
    b: { heading: 'B', contests: () => [row('sign b', 3)] },
    c: { heading: 'C', contests: () => [row('verify c', 4)] },
  };
  expect(await holdSuites(suites, /verify/, QUICK)).toEqual([
    { name: 'a', heading: 'A', results: [{ title: 'verify a', microseconds: 2000, peers: [] }] },
    { name: 'c', heading: 'C', results: [{ title: 'verify c', microseconds: 4000, peers: [] }] },
  ]);
});

test('measure returns the slow rounds with the others', () => {
  const [steady, disturbed] = measure([() => (now += 1), () => (now += now > 150 ? 3 : 1)], 0.1);
  expect(disturbed).toHaveLength(steady.length);
  expect(new Set(steady)).toEqual(new Set([1000]));
  expect([disturbed[0], disturbed.at(-1)]).toEqual([1000, 3000]);
});
