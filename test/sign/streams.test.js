/** Node's own streams. test/curves/streams.test.js has the kinds that every runtime has. */
import { sign, verify } from 'node:crypto';
import { getEventListeners, once } from 'node:events';
import { createReadStream, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { devNull } from 'node:os';
import { PassThrough, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { createSigner, createVerifier } from '../../src/entries/sign.js';
import { EARLY_REFUSALS } from '../support/stream-refusals.js';
import { KEYS } from './keys.js';

const path = new URL(import.meta.url);
const open = (options) => createReadStream(path, { highWaterMark: 100, ...options });
const signer = createSigner(KEYS['P-256']);
const WHOLE = readFileSync(path);
const USED = { code: 'INVALID_ARGUMENT', message: expect.stringMatching(/has been read/) };
const signs = async (source, message) => verify('sha256', message, KEYS['P-256'], await signer.signStream(source));

/** Unlike `once`, this does not listen for 'error', so one that nothing handles fails the run. */
const closed = (stream) => stream.closed || new Promise((resolve) => stream.on('close', resolve));

/** Version 3 of readable-stream has none of these members. */
function asOldCopy(stream) {
  for (const name of ['readableDidRead', 'readableEnded', 'errored'])
    Object.defineProperty(stream, name, { value: undefined });
  return stream;
}

const FORMS = [
  ['a stream', (stream) => stream],
  ["a stream's iterator", (stream) => stream[Symbol.asyncIterator]()],
];

/** Each starts to listen to a stream's 'data', and resolves to all that it got. */
const LISTENERS = [
  ['a listener for progress', listen],
  ['a pipe', (stream) => buffer(stream.pipe(new PassThrough({ highWaterMark: 10 })))],
];

async function listen(stream) {
  const chunks = [];
  stream.on('data', (chunk) => chunks.push(chunk));
  await once(stream, 'end');
  return Buffer.concat(chunks);
}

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

test('an empty file signs, and so does a stream that is paused or that has a chunk waiting', async () => {
  expect(await signs(createReadStream(devNull), Buffer.alloc(0))).toBe(true);
  expect(await signs(asOldCopy(createReadStream(devNull)), Buffer.alloc(0))).toBe(true);
  expect(await signs(open().pause(), WHOLE)).toBe(true);
  const waiting = open();
  await once(waiting, 'readable');
  expect(await signs(waiting, WHOLE)).toBe(true);
});

describe.each(FORMS)('%s', (_, form) => {
  test.each(LISTENERS)('signs with %s, which sees all of it', async (_, read) => {
    const stream = open();
    const seen = read(stream);
    expect(await signs(form(stream), WHOLE)).toBe(true);
    expect(await seen).toEqual(WHOLE);
  });

  test('is refused to a second call, at the same time or later, and the first is unharmed', async () => {
    const stream = open();
    const first = signs(form(stream), WHOLE);
    await expect(signer.signStream(form(stream))).rejects.toMatchObject(USED);
    expect(await first).toBe(true);
    await expect(signer.signStream(form(stream))).rejects.toMatchObject(USED);
  });

  test('that was partly read is refused and closed', async () => {
    const stream = open();
    await once(stream, 'readable');
    stream.read(10);
    await expect(signer.signStream(form(stream))).rejects.toMatchObject(USED);
    await closed(stream);
  });

  test.each(LISTENERS)('that has been flowing to %s is refused, and goes on flowing', async (_, read) => {
    const stream = open();
    const seen = read(stream);
    await once(stream, 'data');
    await expect(signer.signStream(form(stream))).rejects.toMatchObject(USED);
    expect(await seen).toEqual(WHOLE);
  });

  test('that a loop holds is refused, and the loop is unharmed', async () => {
    const stream = open();
    const seen = buffer(stream);
    await expect(signer.signStream(form(stream))).rejects.toMatchObject(USED);
    expect(await seen).toEqual(WHOLE);
  });

  test('that loses a chunk to a later reader signs nothing', async () => {
    const stream = new PassThrough();
    const signature = signer.signStream(form(stream));
    stream.write('head');
    expect(String(stream.read())).toBe('head');
    stream.end('tail');
    await expect(signature).rejects.toMatchObject(USED);
  });

  test('that was destroyed is refused, or gives the error that destroyed it', async () => {
    await expect(signer.signStream(form(open().destroy()))).rejects.toMatchObject(USED);
    const reason = new Error('broken');
    await expect(signer.signStream(form(open().destroy(reason)))).rejects.toBe(reason);
  });
});

test('an iterator whose stream has given out data is refused, and can go on', async () => {
  const iterator = open()[Symbol.asyncIterator]();
  const { value } = await iterator.next();
  await expect(signer.signStream(iterator)).rejects.toMatchObject(USED);
  expect(Buffer.concat([value, await buffer(iterator)])).toEqual(WHOLE);
});

test('an old copy of a stream is refused once it has flowed or ended', async () => {
  const [paused, ended] = [asOldCopy(open()), asOldCopy(Readable.from([WHOLE], { autoDestroy: false }))];
  await once(paused, 'data');
  paused.pause();
  await buffer(ended);
  for (const stream of [paused, ended]) await expect(signer.signStream(stream)).rejects.toMatchObject(USED);
});

test('an old copy whose iterator ends quietly when it is destroyed signs nothing', async () => {
  const stream = asOldCopy(open());
  const chunks = stream[Symbol.asyncIterator]();
  stream[Symbol.asyncIterator] = async function* () {
    yield (await chunks.next()).value;
    stream.destroy();
  };
  await expect(signer.signStream(stream)).rejects.toMatchObject(USED);
});

test.each([
  ['a listener', (stream) => stream.on('data', () => {})],
  ['a pipe', (stream) => Object.assign(stream._readableState, { pipeTo: {} })],
])('a copy such as streamx is left to %s, which would take its chunks', async (_, hold) => {
  const stream = Object.defineProperty(asOldCopy(open()), 'readableFlowing', { value: undefined, writable: true });
  hold(stream);
  await expect(signer.signStream(stream)).rejects.toMatchObject(USED);
  expect(stream.destroyed).toBe(false);
  stream.destroy();
});

describe.each(EARLY_REFUSALS)('a call that is refused for %s', (_, call, error) => {
  test.each(FORMS)('closes %s, and handles the error of a missing file', async (_, form) => {
    for (const file of [path, new URL('missing', path)]) {
      const stream = createReadStream(file);
      await expect(call(form(stream))).rejects.toMatchObject(error);
      expect(stream.destroyed).toBe(true);
      await closed(stream);
      expect(stream.fd).toBe(null);
    }
  });

  test('lets a stream with a listener for progress close by itself', async () => {
    for (const file of [path, new URL('missing', path)]) {
      const stream = createReadStream(file);
      await expect(call(stream.on('data', () => {}))).rejects.toMatchObject(error);
      await closed(stream);
      expect(stream.fd).toBe(null);
    }
  });

  test.each([...LISTENERS, ['a loop', buffer]])('leaves a stream to %s that reads it', async (_, read) => {
    const stream = open();
    const seen = read(stream);
    await expect(call(stream)).rejects.toMatchObject(error);
    expect(await seen).toEqual(WHOLE);
  });
});

test('a server can still answer a request whose verification was refused', async () => {
  const verifier = createVerifier(KEYS['P-256']);
  const server = createServer((request, response) =>
    verifier.verifyStream(request, request.headers.signature).catch(({ code }) => response.writeHead(400).end(code)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    const response = await fetch(`http://127.0.0.1:${server.address().port}`, { method: 'POST', body: WHOLE });
    expect([response.status, await response.text()]).toEqual([400, 'INVALID_ARGUMENT']);
  } finally {
    server.close().closeAllConnections();
  }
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
