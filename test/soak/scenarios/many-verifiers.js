// Many live verifiers with no budget, each of which earns a table. Together they must hold no more than the cache does.
import assert from 'node:assert/strict';
import { createSigner, createVerifier } from 'splitpow/ed25519';
import { inMiB, MiB, sized } from '../support.js';

const KEYS = sized({ full: 5000, short: 1000 });
/** This is enough to earn the small table. */
const USES = 40;

function buffersNow() {
  // Buffers are freed in the background, and a second collection waits for the first one's.
  gc();
  gc();
  return process.memoryUsage().arrayBuffers;
}

const before = buffersNow();
const verifiers = Array.from({ length: KEYS }, () => {
  const signer = createSigner({ seed: crypto.getRandomValues(new Uint8Array(32)) });
  const [verifier, signature] = [createVerifier(signer.publicKey), signer.sign('m')];
  for (let i = 0; i < USES; i++) assert.ok(verifier.verify('m', signature));
  return verifier;
});
const held = buffersNow() - before;

console.log(`${verifiers.length} verifiers hold ${inMiB(held)} of buffers`);
assert.ok(held > 16 * MiB, 'the verifiers earned too few tables to fill the cache');
assert.ok(held < 34 * MiB);
