/** A contest is one piece of work, done by splitpow and by its peers. It makes one row of figures. */
import { timeTurn } from './measure.js';

export interface Contender {
  readonly name: string;
  /** How many calls bring it to the state that is to be timed, where a short warm-up would not. */
  readonly warmCalls?: number;
  /** The same, for a state that lasts. These calls come only before the first pass, and not in a quick run. */
  readonly firstCalls?: number;
  /** Makes calls until both the time and the count are reached, and gives the microseconds of one. */
  turn(milliseconds: number, leastCalls?: number): number | Promise<number>;
  /** Whether the last result of the latest turn is right. */
  check(): boolean | Promise<boolean>;
}

export interface Contest {
  readonly title: string;
  /** Whether its turns are long, so that each pays for collecting its garbage. */
  readonly isSustained?: boolean;
  readonly ours: Contender;
  readonly peers: readonly Contender[];
}

export interface Suite {
  /** What stands over its rows in a terminal. */
  readonly heading: string;
  /** Its rows on new keys go round this many. */
  contests(newKeys: number): Iterable<Contest> | AsyncIterable<Contest>;
}

/** After this many calls, a verifier with no budget has earned its last table, on every curve and in DSA. */
const CALLS_TO_EARN_TABLES = 640;
/** The same for the items of batches, and for signers too. A verifier needs 768 in an empty store, and more in a full one. */
export const ITEMS_TO_EARN_TABLES = { signing: 2048, verifying: 1536 };
/** The length of a full batch. */
export const BATCH = 256;

export function contender<T>(name: string, run: () => T, check: (result: T) => boolean | Promise<boolean>): Contender {
  let latest: T;
  const job = (): void => {
    latest = run();
  };
  return { name, turn: (milliseconds, calls) => timeTurn(job, milliseconds, calls), check: () => check(latest) };
}

/** A contender whose calls are awaited, `lanes` at a time. Its time is the wall clock's, divided by the calls made. */
export function awaitedContender<T>(
  name: string,
  run: () => Promise<T>,
  check: (result: T) => boolean | Promise<boolean>,
  lanes = 1,
): Contender {
  let latest: T;
  async function turn(milliseconds: number, leastCalls = 1): Promise<number> {
    let calls = 0;
    const start = performance.now();
    // The lanes stop one by one, so with several the turn is longer, and its ragged end counts for little.
    const end = start + milliseconds * Math.sqrt(lanes);
    const lane = async (): Promise<void> => {
      while (calls < leastCalls || performance.now() < end) {
        calls++;
        latest = await run();
      }
    };
    await Promise.all(Array.from({ length: lanes }, lane));
    return (1000 * (performance.now() - start)) / calls;
  }
  return { name, turn, check: () => check(latest) };
}

/** For a contender whose calls each work on a list of this size. Its time is then that of one item. */
export function perItem(ofLists: Contender, size: number): Contender {
  return { ...ofLists, turn: async (milliseconds, calls) => (await ofLists.turn(milliseconds, calls)) / size };
}

/** For a verifier with no budget, which is timed with the tables that a key in use has earned. */
export function inUse(verifier: Contender): Contender {
  return { ...verifier, warmCalls: CALLS_TO_EARN_TABLES };
}
