// A signing service with a pool of threads, and a client that measures how it scales over the cores.
import assert from 'node:assert/strict';
import { generateKeyPairSync, verify } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { startService } from './service.js';

const { privateKey, publicKey } = generateKeyPairSync('dsa', { modulusLength: 2048, divisorLength: 256 });
const pem = privateKey.export({ type: 'pkcs8', format: 'pem' });
const messages = Array.from({ length: 256 }, (_, i) => `order ${i}`);

async function signBatch(url) {
  const response = await fetch(url, { method: 'POST', body: JSON.stringify(messages) });
  const signatures = await response.json();
  assert.equal(signatures.length, messages.length);
  assert.ok(verify('sha256', messages.at(-1), publicKey, Buffer.from(signatures.at(-1), 'base64')));
}

async function signaturesPerSecond(url, batches) {
  const start = performance.now();
  await Promise.all(Array.from({ length: batches }, () => signBatch(url)));
  return (batches * messages.length * 1000) / (performance.now() - start);
}

let single;
for (let threads = 1; threads <= availableParallelism(); threads *= 2) {
  const service = await startService(pem, threads);
  await signaturesPerSecond(service.url, 10 * threads); // Builds the tables, and lets the engine optimise.
  const rate = await signaturesPerSecond(service.url, 24 * threads);
  await service.stop();
  single ??= rate;
  console.log(
    `threads: ${threads}, DSA signatures a second: ${rate.toFixed(0)}, scaling: ${(rate / single).toFixed(2)}`,
  );
}
