/**
 * Holds contests, in any runtime. A shared machine is slow for seconds at a time, so a contest that ran all at once
 * could fall wholly in such a spell, and its neighbour wholly outside it. Instead, each pass gives a few rounds to every
 * contest. Every round counts.
 */
import type { Contender, Contest, Suite } from './contest.js';
import { orderOfTurns, TURN_MS } from './measure.js';
import { median, ratioByRound, type Summary } from './statistics.js';

export interface Schedule {
  readonly passes: number;
  readonly roundsPerPass: number;
  /** How long each contender runs before the first pass, so that the engine has compiled it. */
  readonly warmUpMs: number;
  /** A turn of a sustained contest. If most turns met no garbage collection, the median would leave its cost out. */
  readonly sustainedMs: number;
  /** How many keys a row on new keys goes round. With more than splitpow counts the uses of, each comes back as new. */
  readonly newKeys: number;
}

export const FULL: Schedule = { passes: 12, roundsPerPass: 3, warmUpMs: 50, sustainedMs: 50, newKeys: 2500 };
/** This is enough to check the results, but not to trust the figures. */
export const QUICK: Schedule = { passes: 1, roundsPerPass: 1, warmUpMs: 0, sustainedMs: TURN_MS, newKeys: 256 };

export interface Result {
  readonly title: string;
  /** The median time of a call. */
  readonly microseconds: number;
  /** `ratio` is how many times as fast as the peer splitpow is. */
  readonly peers: readonly { readonly name: string; readonly microseconds: number; readonly ratio: Summary }[];
}

export interface SuiteResults {
  readonly name: string;
  readonly heading: string;
  readonly results: readonly Result[];
}

/** One contest, with each contender's time in every round so far. splitpow's are first. */
interface Scorecard {
  readonly title: string;
  readonly turnMs: number;
  readonly contenders: readonly Contender[];
  readonly times: readonly number[][];
}

export async function hold(
  contests: readonly Contest[],
  { passes, roundsPerPass, warmUpMs, sustainedMs }: Schedule,
  onPass?: (pass: number) => void,
): Promise<Result[]> {
  const cards = contests.map(({ title, isSustained, ours, peers }): Scorecard => {
    const contenders = [ours, ...peers];
    return { title, turnMs: isSustained ? sustainedMs : TURN_MS, contenders, times: contenders.map(() => []) };
  });
  for (const card of cards) {
    // The very first result is checked too, as it is made with no table and no cache.
    for (const { turn } of card.contenders) await turn(0);
    await checkAll(card);
    if (warmUpMs) for (const { turn, firstCalls } of card.contenders) await turn(warmUpMs, firstCalls);
  }
  for (let pass = 1; pass <= passes; pass++) {
    onPass?.(pass);
    for (const card of cards) await playRounds(card, roundsPerPass);
  }
  return cards.map(resultOf);
}

/** Holds those of the suites' contests whose titles match, all in the same passes. */
export async function holdSuites(
  suites: Readonly<Record<string, Suite>>,
  only: RegExp,
  schedule: Schedule,
  onPass?: (pass: number) => void,
): Promise<SuiteResults[]> {
  const entries: { name: string; contest: Contest }[] = [];
  for (const [name, suite] of Object.entries(suites)) {
    for await (const contest of suite.contests(schedule.newKeys)) {
      if (only.test(contest.title)) entries.push({ name, contest });
    }
  }
  const contests = entries.map(({ contest }) => contest);
  const results = await hold(contests, schedule, onPass);
  return Object.entries(suites)
    .map(([name, { heading }]) => ({ name, heading, results: results.filter((_, i) => entries[i].name === name) }))
    .filter((suite) => suite.results.length);
}

async function playRounds(card: Scorecard, rounds: number): Promise<void> {
  const { turnMs, contenders, times } = card;
  // An engine puts some garbage collection off until the event loop turns. Without this, the first contest to wait for
  // anything would pay for all those before it.
  await new Promise((resolve) => setTimeout(resolve));
  for (const [i, { turn, warmCalls }] of contenders.entries()) {
    // Other contests have had the caches since the last pass. That matters little to a call that outlasts a turn.
    const isLong = (times[i].at(-1) ?? 0) > 1000 * TURN_MS;
    if (warmCalls || !isLong) await turn(TURN_MS, warmCalls);
  }
  for (let played = 0; played < rounds; played++) {
    for (const i of orderOfTurns(contenders.length, times[0].length)) times[i].push(await contenders[i].turn(turnMs));
  }
  await checkAll(card);
}

async function checkAll({ title, contenders }: Scorecard): Promise<void> {
  for (const { name, check } of contenders) if (!(await check())) throw new Error(`${title}: ${name} is wrong`);
}

function resultOf({ title, contenders: [, ...peers], times: [ours, ...theirs] }: Scorecard): Result {
  return {
    title,
    microseconds: median(ours),
    peers: peers.map(({ name }, i) => ({
      name,
      microseconds: median(theirs[i]),
      ratio: ratioByRound(theirs[i], ours),
    })),
  };
}
