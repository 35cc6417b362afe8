/**
 * jose behind node:http on loopback, with `install()` against without. Each side is a process of its own, and this one
 * makes the load. It writes ready-made requests to bare sockets, since node:http's client would cost as much as the server.
 */
import { connect } from 'node:net';
import { exportJWK, generateKeyPair, type JWK, jwtVerify, SignJWT } from 'jose';
import { forkChild } from '../support/child.js';
import type { Contender, Contest } from '../support/contest.js';
import { rotation } from '../support/numbers.js';

const CHILD = new URL('../server/child.js', import.meta.url);
const CONNECTIONS = 32;
const SUBJECTS = Array.from({ length: 64 }, (_, i) => `user${i}`);
/** The connections stop one by one. So a turn is this many times the usual length, and its ragged end counts for little. */
const TURN_SCALE = 2;
/** After this many requests, the engine has optimised the server, and the key has earned its table for batches. */
const FIRST_REQUESTS = 5000;

interface Request {
  readonly subject: string;
  readonly bytes: Buffer;
}

interface Answer {
  readonly status: string;
  readonly body: string;
}

/** One kind of request. */
interface Job {
  readonly requests: readonly Request[];
  /** The subject that an answer's body is about. This process has no `install()`, so the platform is the judge. */
  subjectOf(body: string): string | Promise<string | undefined>;
  /** A request that the server must refuse. */
  readonly forged?: Request;
}

interface Usage {
  /** The time of all the server's threads, with the system's work for them. */
  readonly processorMicroseconds: number;
  readonly platformCalls: number;
}

type Connection = (request: Request) => Promise<Answer>;

interface Server {
  readonly connections: readonly Connection[];
  usage(): Promise<Usage>;
}

function requestFor(subject: string, path: string, token?: string): Request {
  const authorization = token ? `Authorization: Bearer ${token}\r\n` : '';
  return { subject, bytes: Buffer.from(`GET ${path} HTTP/1.1\r\nHost: localhost\r\n${authorization}\r\n`) };
}

export async function* server(): AsyncIterable<Contest> {
  const pairs: Record<string, { privateKey: JWK; publicKey: JWK }> = {};
  const jobs: Record<string, Job> = {};
  for (const alg of ['ES256', 'Ed25519']) {
    const { privateKey, publicKey } = await generateKeyPair(alg, { extractable: true });
    pairs[alg] = { privateKey: await exportJWK(privateKey), publicKey: await exportJWK(publicKey) };
    const claims = () =>
      new SignJWT({ scope: 'read' }).setProtectedHeader({ alg }).setIssuedAt().setExpirationTime('1d');
    const tokens = await Promise.all(SUBJECTS.map((subject) => claims().setSubject(subject).sign(privateKey)));
    jobs[`SignJWT ${alg}`] = {
      requests: SUBJECTS.map((subject) => requestFor(subject, `/${alg}/sign/${subject}`)),
      subjectOf: async (token) => (await jwtVerify(token, publicKey)).payload.sub,
    };
    jobs[`jwtVerify ${alg}`] = {
      requests: SUBJECTS.map((subject, i) => requestFor(subject, `/${alg}/verify`, tokens[i])),
      subjectOf: (body) => body,
      forged: requestFor(SUBJECTS[0], `/${alg}/verify`, tokens[0].replace(/[^.]*$/, tokens[1].split('.')[2])),
    };
  }

  const [installed, plain] = [await start({ isInstalled: true, pairs }), await start({ isInstalled: false, pairs })];
  for (const [name, job] of Object.entries(jobs)) {
    for (const clock of ['wall', 'processor'] as const) {
      yield {
        title: `Server, ${name}${clock === 'processor' ? ', processor time' : ''}`,
        isSustained: true,
        ours: side('splitpow', installed, job, clock),
        peers: [side('WebCrypto', plain, job, clock)],
      };
    }
  }
}

function side(name: 'splitpow' | 'WebCrypto', server: Server, job: Job, clock: 'wall' | 'processor'): Contender {
  const { connections, usage } = server;
  const requests = rotation(job.requests);
  /** The last exchange of each connection. */
  const latest: (readonly [Request, Answer])[] = [];
  let isOnItsLibrary = false;

  async function load(milliseconds: number, leastCalls: number): Promise<number> {
    let calls = 0;
    const end = performance.now() + milliseconds;
    const lane = async (send: Connection, i: number): Promise<void> => {
      do {
        calls++;
        const request = requests.next();
        const answer = await send(request);
        if (answer.status !== '200') throw new Error(`the server on ${name} answered ${answer.status}: ${answer.body}`);
        latest[i] = [request, answer];
      } while (calls < leastCalls || performance.now() < end);
    };
    await Promise.all(connections.map(lane));
    return calls;
  }

  async function turn(milliseconds: number, leastCalls = 1): Promise<number> {
    // splitpow leaves a key's first calls to the platform.
    if (latest.length === 0) await load(0, 1);
    const before = await usage();
    const start = performance.now();
    const calls = await load(TURN_SCALE * milliseconds, leastCalls);
    const elapsed = 1000 * (performance.now() - start);
    const after = await usage();
    isOnItsLibrary = after.platformCalls - before.platformCalls === (name === 'splitpow' ? 0 : calls);
    return (clock === 'wall' ? elapsed : after.processorMicroseconds - before.processorMicroseconds) / calls;
  }

  async function check(): Promise<boolean> {
    for (const [{ subject }, { body }] of latest) if ((await job.subjectOf(body)) !== subject) return false;
    const refusal = job.forged && (await connections[0](job.forged));
    return isOnItsLibrary && (!refusal || refusal.body === 'ERR_JWS_SIGNATURE_VERIFICATION_FAILED');
  }

  // The row of processor time comes second, and finds the server warm.
  return { name, turn, check, firstCalls: clock === 'wall' ? FIRST_REQUESTS : 1 };
}

async function start(settings: object): Promise<Server> {
  const ask = forkChild(CHILD, { execArgv: [] });
  const port = await ask<number>(settings);
  return { connections: Array.from({ length: CONNECTIONS }, () => open(port)), usage: () => ask({}) };
}

/** Opens a connection that is kept alive, and carries one request at a time. */
function open(port: number): Connection {
  let text = '';
  let onAnswer: (answer: Answer) => void;
  const buffer = Buffer.alloc(4096);
  function callback(length: number): boolean {
    text += buffer.toString('latin1', 0, length);
    const [, status, size, body] = /^HTTP\/1\.1 (\d+).*?Content-Length: (\d+).*?\r\n\r\n(.*)$/s.exec(text) ?? [];
    if (body?.length === Number(size)) {
      text = '';
      socket.unref();
      onAnswer({ status, body });
    }
    return true;
  }
  const socket = connect({ host: '127.0.0.1', port, noDelay: true, onread: { buffer, callback } }).unref();
  socket.on('end', () => socket.destroy(new Error('a server closed a connection')));
  return (request) =>
    new Promise((resolve) => {
      onAnswer = resolve;
      socket.ref().write(request.bytes);
    });
}
