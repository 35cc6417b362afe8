/**
 * How the signing service of examples/ scales over the cores. Its peers are the same service on node:crypto, with as many
 * threads. Each service is a process of its own, and this one makes the load.
 */
import { generateKeyPairSync, verify } from 'node:crypto';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { availableParallelism } from 'node:os';
import { text } from 'node:stream/consumers';
import { forkChild } from '../support/child.js';
import { awaitedContender, BATCH, type Contender, type Contest, perItem } from '../support/contest.js';

const CHILD = new URL('../cores/child.js', import.meta.url);
/** Each thread has one request to work on and others that wait, so that it is never idle. */
const REQUESTS_PER_THREAD = 3;
/** After this many requests for each thread, the engine has optimised the service. */
const FIRST_REQUESTS = 100;

export function* cores(): Iterable<Contest> {
  const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const pem = privateKey.export({ type: 'pkcs8', format: 'pem' });
  const messages = Array.from({ length: BATCH }, (_, i) => Buffer.from(`order ${i}`));
  const body = JSON.stringify(messages.map(String));
  const agent = new Agent({ keepAlive: true });

  function isRight(answer: string): boolean {
    const signatures: string[] = JSON.parse(answer);
    return messages.every((message, i) => verify('sha256', message, publicKey, Buffer.from(signatures[i], 'base64')));
  }

  /** `pool` names one in the child. */
  function service(name: string, pool: string, threads: number): Contender {
    const ask = forkChild(CHILD, { execArgv: [], env: { ...process.env, UV_THREADPOOL_SIZE: String(threads) } });
    let port: Promise<number>;
    async function post(): Promise<string> {
      port ??= ask({ pool, pem, threads });
      const sent = request({ host: '127.0.0.1', port: await port, method: 'POST', agent }).end(body);
      const [response] = await once(sent, 'response');
      const answer = await text(response);
      if (response.statusCode !== 200) throw new Error(`${name} answered ${response.statusCode}: ${answer}`);
      return answer;
    }
    const ofRequests = awaitedContender(name, post, isRight, REQUESTS_PER_THREAD * threads);
    return { ...perItem(ofRequests, BATCH), firstCalls: FIRST_REQUESTS * threads };
  }

  const most = availableParallelism();
  const powersOfTwo = Array.from({ length: Math.ceil(Math.log2(most)) }, (_, i) => 2 ** i);
  const alone = service('its one thread', 'splitpow', 1);
  for (const threads of [...powersOfTwo, most]) {
    yield {
      title: `Signing service, P-256, ${threads} ${threads === 1 ? 'thread' : 'threads'}`,
      isSustained: true,
      ours: threads === 1 ? { ...alone, name: 'splitpow' } : service('splitpow', 'splitpow', threads),
      peers: [
        service('asynchronous node:crypto', 'asynchronous', threads),
        service('node:crypto in workers', 'workers', threads),
        ...(threads === 1 ? [] : [alone]),
      ],
    };
  }
}
