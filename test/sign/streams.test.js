/** Node's own streams. test/curves/streams.test.js has the kinds that every runtime has. */
import { sign, verify } from 'node:crypto';
import { getEventListeners } from 'node:events';
import { createReadStream, readFileSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { createSigner, createVerifier } from '../../src/entries/sign.js';
import { KEYS } from './keys.js';

const path = new URL(import.meta.url);
const open = (options) => createReadStream(path, { highWaterMark: 100, ...options });
const signer = createSigner(KEYS['P-256']);

test.each(['RSA', 'DSA', 'P-384', 'secp256k1'])("a file's stream under %s agrees with node:crypto", async (kind) => {
  const [key, hash, whole] = [KEYS[kind], 'sha512', readFileSync(path)];
  expect(verify(hash, whole, key, await createSigner(key, { hash }).signStream(open()))).toBe(true);
  const verifier = createVerifier(key, { hash });
  expect(await verifier.verifyStream(open(), sign(hash, whole, key))).toBe(true);
  expect(await verifier.verifyStream(open({ start: 1 }), sign(hash, whole, key))).toBe(false);
});

test('a stream that is missing, cut off, read already or decoded gives an error', async () => {
  await expect(signer.signStream(createReadStream(new URL('missing', path)))).rejects.toMatchObject({ code: 'ENOENT' });

  const cutOff = new PassThrough();
  cutOff.write('half');
  setTimeout(() => cutOff.destroy(), 5);
  await expect(signer.signStream(cutOff)).rejects.toMatchObject({ code: 'ERR_STREAM_PREMATURE_CLOSE' });

  const used = open();
  await used.toArray();
  await expect(signer.signStream(used)).rejects.toThrow(/has been read/);

  const decoded = open({ encoding: 'utf8' });
  await expect(signer.signStream(decoded)).rejects.toThrow(/no encoding/);
  expect(decoded.destroyed).toBe(true);
});

test('an abort destroys a stream that has stalled', async () => {
  const stalled = new PassThrough();
  await expect(signer.signStream(stalled, { signal: AbortSignal.timeout(5) })).rejects.toMatchObject({
    name: 'TimeoutError',
  });
  expect(stalled.destroyed).toBe(true);
});

test('an abort before a missing file has opened leaves no error unhandled', async () => {
  const missing = createReadStream(new URL('missing', path));
  await expect(signer.signStream(missing, { signal: AbortSignal.abort() })).rejects.toMatchObject({
    name: 'AbortError',
  });
  await new Promise((resolve) => missing.on('close', resolve));
});

test('a signal that serves many streams keeps none of them', async () => {
  const { signal } = new AbortController();
  await signer.signStream(open(), { signal });
  await expect(signer.signStream(open({ encoding: 'utf8' }), { signal })).rejects.toThrow();
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});
