/** The example's signing service, on one of three pools. Its parent sends it the settings, and gets the port. */
import { createPrivateKey, sign } from 'node:crypto';
import { once } from 'node:events';
import { Piscina } from 'piscina';
import { createPool, createService } from '../../examples/signing-service/service.js';

process.on('disconnect', () => process.exit());
const [{ pool, pem, threads }] = await once(process, 'message');

const POOLS = {
  splitpow: () => createPool(pem, threads),
  workers() {
    const filename = new URL('worker.js', import.meta.url).href;
    return new Piscina({ filename, workerData: { pem }, minThreads: threads, maxThreads: threads });
  },
  // This is Node's own pool, whose size the parent has set.
  asynchronous() {
    const key = createPrivateKey(pem);
    const signOne = (message) =>
      new Promise((resolve, reject) => {
        sign('sha256', message, key, (error, signature) =>
          error ? reject(error) : resolve(signature.toString('base64')),
        );
      });
    return { run: (messages) => Promise.all(messages.map(signOne)) };
  },
};

const server = createService(POOLS[pool]());
// The connections lie idle while other rows are measured, so they must not time out.
server.keepAliveTimeout = 0;
await once(server.listen(0, '127.0.0.1'), 'listening');
process.send(server.address().port);
