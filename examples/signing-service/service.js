import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { Piscina } from 'piscina';

const MAX_BODY_BYTES = 2 ** 20;

/**
 * POST a JSON array of strings, and get back their signatures in base64. A signature takes less time than a request,
 * and less again in a batch, so each request's array goes to one worker as a whole. The service signs for anyone who can
 * reach it, so it listens on loopback only.
 */
export async function startService(pem, threads) {
  const filename = new URL('worker.js', import.meta.url).href;
  const pool = new Piscina({ filename, workerData: { pem }, minThreads: threads, maxThreads: threads });

  const server = createServer(async (request, response) => {
    try {
      if (!(Number(request.headers['content-length']) <= MAX_BODY_BYTES)) throw new Error('send at most 1 MiB');
      const signatures = await pool.run(await json(request));
      response.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify(signatures));
    } catch (error) {
      response.writeHead(400).end(error.message);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    stop: () => Promise.all([once(server.close(), 'close'), pool.destroy()]),
  };
}
