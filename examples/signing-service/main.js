// A signing service with a thread for each core, and a client that sends it several batches at once.
// `npm run bench -- cores` measures how it scales.
import assert from 'node:assert/strict';
import { generateKeyPairSync, verify } from 'node:crypto';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { createPool, createService } from './service.js';

const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
const threads = availableParallelism();
const pool = createPool(privateKey.export({ type: 'pkcs8', format: 'pem' }), threads);
// The service signs for anyone who can reach it, so it listens on loopback only.
const server = createService(pool).listen(0, '127.0.0.1');
await once(server, 'listening');

async function signBatch(messages) {
  const url = `http://127.0.0.1:${server.address().port}/`;
  const response = await fetch(url, { method: 'POST', body: JSON.stringify(messages) });
  const signatures = await response.json();
  for (const [i, message] of messages.entries()) {
    assert.ok(verify('sha256', message, publicKey, Buffer.from(signatures[i], 'base64')));
  }
}

const batches = Array.from({ length: 8 }, (_, shop) => Array.from({ length: 256 }, (_, i) => `order ${shop}-${i}`));
await Promise.all(batches.map(signBatch));
console.log(`threads: ${threads}, signatures made and verified: ${batches.flat().length}`);

server.close();
await pool.destroy();
