/** One jose program, with `install()` against without. */
import { exportJWK, generateKeyPair, importJWK, type JWK, jwtVerify, SignJWT } from 'jose';
import { install } from 'splitpow/webcrypto';
import { awaitedContender, type Contender, type Contest, inUse } from '../support/contest.js';
import { rotation } from '../support/numbers.js';

const ALGORITHMS = ['ES256', 'ES384', 'Ed25519'];
const SUBJECTS = Array.from({ length: 64 }, (_, i) => `user ${i}`);

/** The subject that a call was about, and what the call gave. */
type Outcome = readonly [subject: string, result: string | undefined];

/** One kind of call. Each side of a contest has its own, with keys that it has imported itself. */
interface Job {
  run(): Promise<Outcome>;
  /** It is called without splitpow, so the platform is the judge. */
  check(outcome: Outcome): Promise<boolean>;
  /** Whether the side's own verifier refuses a forged token. */
  refusesForgery?(): Promise<boolean>;
}

const issue = (alg: string, subject: string, key: CryptoKey): Promise<string> =>
  new SignJWT({ scope: 'read' })
    .setProtectedHeader({ alg })
    .setSubject(subject)
    .setIssuedAt()
    .setExpirationTime('1d')
    .sign(key);

const subjectOf = async (token: string, key: CryptoKey): Promise<string | undefined> =>
  (await jwtVerify(token, key)).payload.sub;

export async function* jose(): AsyncIterable<Contest> {
  for (const alg of ALGORITHMS) {
    const pair = await generateKeyPair(alg, { extractable: true });
    const [privateJwk, publicJwk] = [await exportJWK(pair.privateKey), await exportJWK(pair.publicKey)];
    const tokens = await Promise.all(SUBJECTS.map((subject) => issue(alg, subject, pair.privateKey)));
    const forged = tokens[0].replace(/[^.]*$/, tokens[1].split('.')[2]);
    // A key that is not extractable would stay with the platform on both sides.
    const read = (jwk: JWK) => importJWK(jwk, alg, { extractable: true }) as Promise<CryptoKey>;

    /** With `isOnce`, each call imports its key anew. */
    const jobs = (isOnce: boolean): Record<string, () => Promise<Job>> => ({
      async SignJWT() {
        const key = await read(privateJwk);
        const subjects = rotation(SUBJECTS);
        return {
          async run() {
            const subject = subjects.next();
            return [subject, await issue(alg, subject, isOnce ? await read(privateJwk) : key)];
          },
          check: async ([subject, token = '']) => (await subjectOf(token, pair.publicKey)) === subject,
        };
      },
      async jwtVerify() {
        const key = await read(publicJwk);
        const places = rotation([...tokens.keys()]);
        return {
          async run() {
            const i = places.next();
            return [SUBJECTS[i], await subjectOf(tokens[i], isOnce ? await read(publicJwk) : key)];
          },
          check: async ([subject, found]) => found === subject,
          refusesForgery: () =>
            subjectOf(forged, key).then(
              () => false,
              (error) => error.code === 'ERR_JWS_SIGNATURE_VERIFICATION_FAILED',
            ),
        };
      },
    });

    for (const [variant, lanes, isOnce] of [
      ['', 1, false],
      ...(alg === 'ES256' ? [16, 64] : [16]).map((lanes) => [`, ${lanes} in flight`, lanes, false] as const),
      [', a new key each time', 1, true],
    ] as const) {
      for (const [name, open] of Object.entries(jobs(isOnce))) {
        const ours = await side('splitpow', installed, open, lanes);
        yield {
          title: `jose ${name} ${alg}${variant}`,
          ours: name === 'jwtVerify' && !isOnce ? inUse(ours) : ours,
          peers: [await side('WebCrypto', async (work) => work(), open, lanes)],
        };
      }
    }
  }
}

type Within = <T>(work: () => T | Promise<T>) => Promise<T>;

const installed: Within = async (work) => {
  const undo = install();
  try {
    return await work();
  } finally {
    undo();
  }
};

async function side(name: string, within: Within, open: () => Promise<Job>, lanes: number): Promise<Contender> {
  const job = await within(open);
  const { turn, check } = awaitedContender(name, job.run, job.check, lanes);
  return {
    name,
    turn: (milliseconds, leastCalls) => within(() => turn(milliseconds, leastCalls)),
    check: async () => (await check()) && (!job.refusesForgery || within(job.refusesForgery)),
  };
}
