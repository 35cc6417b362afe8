/** The cold start: in a new process, import a library as an ES module, load a P-256 key, and sign once. */
import { execFileSync } from 'node:child_process';
import { type DSAEncoding, generateKeyPairSync, randomBytes, verify } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { type Result, SECONDS, type TimedContest } from '../support/contest.js';
import { median } from '../support/measure.js';

const CHILD = fileURLToPath(new URL('../cold/child.js', import.meta.url));
const PEER = '@noble/curves';
const ROUNDS = { quick: 3, full: 41 };

/** The microseconds that a new process took, by its own clock. Each has a new key, and node:crypto checks its result. */
function startOnce(contender: string): number {
  const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const message = randomBytes(32);
  const env = {
    PEM: privateKey.export({ type: 'pkcs8', format: 'pem' }) as string,
    D: Buffer.from(privateKey.export({ format: 'jwk' }).d as string, 'base64url').toString('hex'),
    MESSAGE: message.toString('hex'),
  };
  const printed = execFileSync(process.execPath, [CHILD, contender], {
    env: { ...process.env, ...env, NODE_DISABLE_COMPILE_CACHE: '1' },
    encoding: 'utf8',
  });
  const { microseconds, signature } = JSON.parse(printed);
  // Each library writes its default encoding.
  const dsaEncoding: DSAEncoding = contender === PEER ? 'ieee-p1363' : 'der';
  const isRight = verify('sha256', message, { key: publicKey, dsaEncoding }, Buffer.from(signature, 'hex'));
  if (!isRight) throw new Error(`the cold start: ${contender} is wrong`);
  return microseconds;
}

function coldContest(entry: string, key: string): TimedContest {
  const title = `P-256 cold start, ${entry} from ${key}`;
  return {
    title,
    async hold(seconds): Promise<Result> {
      const length = seconds === SECONDS.quick ? ROUNDS.quick : ROUNDS.full;
      const rounds = Array.from({ length }, () => [entry, PEER].map(startOnce));
      const [ours, theirs] = [0, 1].map((i) => median(rounds.map((times) => times[i])));
      return { title, microseconds: ours, peers: [{ name: PEER, microseconds: theirs, ratio: theirs / ours }] };
    },
  };
}

export const cold = (): TimedContest[] => [coldContest('splitpow/sign', 'PEM'), coldContest('splitpow/p256', '{ d }')];
