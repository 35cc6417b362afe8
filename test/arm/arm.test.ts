/**
 * Batches on 64-bit Arm, whose byte shuffle is another instruction than x86's. QEMU runs Deno's build for Arm, which ARM_DENO
 * names, and this process judges the results.
 */
import assert from 'node:assert/strict';
import { createPrivateKey, verify } from 'node:crypto';
import { test } from 'vitest';
import { run } from '../../scripts/support/processes.js';
import { KEYS } from '../sign/keys.js';
import { referencePow } from '../support/reference.js';

const deno = process.env.ARM_DENO;
assert.ok(deno, "ARM_DENO must name Deno's binary for arm64: run .ci/run arm");

/** Every module compiles the same shuffles, so one of each kind is tried: a ring's, and a curve's of each form. */
const keys = ['DSA', 'P-256', 'Ed25519'].map((name) => KEYS[name].export({ type: 'pkcs8', format: 'pem' }) as string);
/** These take two passes over each row, and leave an item over when they are paired. */
const messages = Array.from({ length: 17 }, (_, i) => `message ${i}`);
/** Between them these have every digit of the radix, and so every place in each of three groups of entries. */
const exponents = Array.from({ length: 41 }, (_, digit) => digit + 41 * (40 - digit));
const powers = { base: 3, modulus: 2 ** 31 - 1, exponentBits: 11, method: { name: 'radix', radix: 41 }, exponents };

test.each(['integer', 'fma'])('batches on the %s kernel', async (kernel) => {
  const input = JSON.stringify({ kernel, keys, messages, powers });
  // QEMU's default processor signs pointers, which is slow to emulate.
  const emulator = ['-cpu', 'cortex-a72', '-L', '/usr/aarch64-linux-gnu', deno];
  const env = { DENO_NO_UPDATE_CHECK: '1' };
  const output = JSON.parse(
    await run('qemu-aarch64', [...emulator, 'run', '--no-lock', 'test/arm/batches.js', input], { env }),
  );

  assert.deepEqual([output.arch, output.kernel], ['arm64', kernel]);
  assert.deepEqual(
    output.powers.map((power: string) => BigInt(`0x${power}`)),
    exponents.map((k) => referencePow(BigInt(powers.base), BigInt(k), BigInt(powers.modulus))),
  );
  for (const [i, pem] of keys.entries()) {
    const key = createPrivateKey(pem);
    const hash = key.asymmetricKeyType === 'ed25519' ? null : 'sha256';
    for (const [j, message] of messages.entries()) {
      const signature = Buffer.from(output.signatures[i][j], 'hex');
      assert.ok(verify(hash, Buffer.from(message), key, signature), `${key.asymmetricKeyType}, ${message}`);
    }
  }
});
