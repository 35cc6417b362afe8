// A stream of 3 GiB, signed and verified in flat memory, as an async iterable and as a ReadableStream.
import assert from 'node:assert/strict';
import { createVerify } from 'node:crypto';
import { createSigner, createVerifier } from 'splitpow/sign';
import { inMiB, KiB, MiB, peakMemory, random, SCHEMES } from '../support.js';

const [TOTAL, CHUNK] = [3072 * MiB, 64 * KiB];
const pattern = random.bytes(CHUNK);

/** Each chunk is new, so a reader that kept them would grow, and is numbered, so one that skipped any would be wrong. */
async function* chunks(bytes, onChunk) {
  for (let at = 0; at < bytes; at += CHUNK) {
    const chunk = Buffer.from(pattern);
    chunk.writeDoubleBE(at);
    onChunk?.(chunk);
    yield chunk;
  }
}

const key = SCHEMES['P-256'].newKey();
const [signer, verifier] = [createSigner(key), createVerifier(key)];
const { signal } = new AbortController();

// A shorter stream first shows how many dropped chunks the collector lets lie.
await signer.signStream(chunks(256 * MiB), { signal });
const before = peakMemory();

const peer = createVerify('sha256');
const signature = await signer.signStream(
  chunks(TOTAL, (chunk) => peer.update(chunk)),
  { signal },
);
assert.ok(peer.verify(key, signature));
assert.ok(await verifier.verifyStream(ReadableStream.from(chunks(TOTAL)), signature, { signal }));

const growth = peakMemory() - before;
console.log(
  `${inMiB(TOTAL)}, twice: a peak of ${inMiB(peakMemory())}, which is ${inMiB(growth)} above that of 256 MiB`,
);
assert.ok(growth < 48 * MiB);
