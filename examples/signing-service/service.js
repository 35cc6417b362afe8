import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { Piscina } from 'piscina';

const MAX_BODY_BYTES = 2 ** 20;

/** A pool of threads, each of which gets the key once. Its `run(messages)` gives their signatures. */
export function createPool(pem, threads) {
  const filename = new URL('worker.js', import.meta.url).href;
  return new Piscina({ filename, workerData: { pem }, minThreads: threads, maxThreads: threads });
}

/**
 * POST a JSON array of strings, and get back their signatures in base64. A signature takes less time than a request,
 * and less again in a batch, so each request's array goes to the pool as a whole.
 */
export function createService(pool) {
  return createServer(async (request, response) => {
    try {
      if (!(Number(request.headers['content-length']) <= MAX_BODY_BYTES)) throw new Error('send at most 1 MiB');
      const signatures = await pool.run(await json(request));
      response.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify(signatures));
    } catch (error) {
      response.writeHead(400).end(error.message);
    }
  });
}
