/** An unchanged jose program, with `install()` against without. */
import { exportJWK, generateKeyPair, importJWK, type JWK, jwtVerify, SignJWT } from 'jose';
import { install } from 'splitpow/webcrypto';
import type { Result, TimedContest } from '../support/contest.js';
import { median } from '../support/measure.js';

const ALGORITHMS = ['ES256', 'ES384', 'Ed25519'];
const IN_FLIGHT = 16;
const TOKENS = 64;
const TURN_MS = 10;
const LEAST_ROUNDS = 5;
/** A key has earned its last table after this many calls, and the engine has compiled jose. */
const WARM_CALLS = 4000;

const issue = (alg: string, subject: number, key: CryptoKey): Promise<string> =>
  new SignJWT({ scope: 'read' })
    .setProtectedHeader({ alg })
    .setSubject(`user ${subject}`)
    .setIssuedAt()
    .setExpirationTime('1h')
    .sign(key);

/** One kind of call. Each side of a contest has its own, with keys that it has imported itself. */
interface Job {
  run(i: number): Promise<unknown>;
  /** Whether this is the right result of `run(i)`. It is called without splitpow, so the platform is the judge. */
  check(result: unknown, i: number): Promise<boolean>;
  /** Makes a call that must fail. */
  forge?(): Promise<unknown>;
}

export async function* jose(): AsyncIterable<TimedContest> {
  for (const alg of ALGORITHMS) {
    const pair = await generateKeyPair(alg, { extractable: true });
    const [privateJwk, publicJwk] = [await exportJWK(pair.privateKey), await exportJWK(pair.publicKey)];
    const tokens = await Promise.all(Array.from({ length: TOKENS }, (_, i) => issue(alg, i, pair.privateKey)));
    const read = (jwk: JWK) => importJWK(jwk, alg) as Promise<CryptoKey>;
    const subjectOf = async (token: unknown, key: CryptoKey) => (await jwtVerify(token as string, key)).payload.sub;

    /** With `isOnce`, each call imports its key anew. */
    const jobs = (isOnce: boolean): Record<string, () => Promise<Job>> => ({
      async SignJWT() {
        const key = await read(privateJwk);
        return {
          run: isOnce ? async (i) => issue(alg, i, await read(privateJwk)) : (i) => issue(alg, i, key),
          check: async (token, i) => (await subjectOf(token, pair.publicKey)) === `user ${i}`,
        };
      },
      async jwtVerify() {
        const key = await read(publicJwk);
        const run = async (i: number) => subjectOf(tokens[i % TOKENS], isOnce ? await read(publicJwk) : key);
        const forged = tokens[0].replace(/[^.]*$/, tokens[1].split('.')[2]);
        return {
          run,
          forge: () => subjectOf(forged, key),
          check: async (subject, i) => subject === `user ${i % TOKENS}`,
        };
      },
    });

    for (const [variant, lanes, isOnce] of [
      ['', 1, false],
      [`, ${IN_FLIGHT} in flight`, IN_FLIGHT, false],
      [', a new key each time', 1, true],
    ] as const) {
      for (const [name, open] of Object.entries(jobs(isOnce))) {
        const title = `jose ${name} ${alg}${variant}`;
        yield { title, hold: (seconds) => race(title, open, lanes, isOnce ? 0 : WARM_CALLS, seconds) };
      }
    }
  }
}

async function installed<T>(work: () => Promise<T>): Promise<T> {
  const undo = install();
  try {
    return await work();
  } finally {
    undo();
  }
}

/** The sides take turns, and every round counts. A time is the wall clock's, divided by the calls that ended in it. */
async function race(
  title: string,
  open: () => Promise<Job>,
  lanes: number,
  warmCalls: number,
  seconds: number,
): Promise<Result> {
  const sides = [installed, <T>(work: () => Promise<T>) => work()];
  const jobs = [await installed(open), await open()];
  const times: number[][] = [[], []];

  async function round(): Promise<number> {
    let ourCalls = 0;
    for (const [side, within] of sides.entries()) {
      const { microseconds, calls, last } = await within(() => turn(jobs[side], lanes));
      if (!(await jobs[side].check(...last))) throw new Error(`${title}: a result is wrong`);
      times[side].push(microseconds);
      ourCalls ||= calls;
    }
    return ourCalls;
  }

  // A quick run only checks the results, and does not wait for the tables.
  for (
    let calls = 0, end = performance.now() + 500 * seconds;
    performance.now() < end || calls < 2 * seconds * warmCalls;
  )
    calls += await round();
  for (const list of times) list.length = 0;
  for (const end = performance.now() + 4000 * seconds; times[0].length < LEAST_ROUNDS || performance.now() < end; )
    await round();

  for (const [side, within] of sides.entries()) {
    const { forge } = jobs[side];
    const code = forge && (await within(forge).catch((error) => error.code));
    if (forge && code !== 'ERR_JWS_SIGNATURE_VERIFICATION_FAILED') throw new Error(`${title}: a forgery passes`);
  }
  const [ours, theirs] = times.map(median);
  return { title, microseconds: ours, peers: [{ name: 'the platform', microseconds: theirs, ratio: theirs / ours }] };
}

/** Keeps `lanes` calls going for a turn. With several, the turn is longer, so that its ragged end counts for little. */
async function turn({ run }: Job, lanes: number) {
  let calls = 0;
  let last: [result: unknown, i: number] = [undefined, 0];
  const start = performance.now();
  const end = start + TURN_MS * Math.sqrt(lanes);
  const lane = async (): Promise<void> => {
    do {
      const i = calls++;
      last = [await run(i), i];
    } while (performance.now() < end);
  };
  await Promise.all(Array.from({ length: lanes }, lane));
  return { microseconds: (1000 * (performance.now() - start)) / calls, calls, last };
}
