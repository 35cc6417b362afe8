/** Streams of the kinds that every runtime has. test/sign/streams.test.js has Node's own. */
import { describe, expect, test, vi } from 'vitest';
import { createSigner, createVerifier } from '../../src/entries/sign.js';
import { seeded, toBytes } from '../support/reference.js';
import { PEERS } from './support.js';

const random = seeded('streams');
const key = { type: 'ec', curve: 'P-256', d: random.bits(250) };
const options = { deterministic: true, dsaEncoding: 'ieee-p1363' };
const signer = createSigner(key, options);
const verifier = createVerifier(key, { dsaEncoding: 'ieee-p1363' });
const expected = (message) => PEERS['P-256'].sign(message, toBytes(key.d, 32), { lowS: false });
const failure = (code, pattern) => ({ code, message: expect.stringMatching(pattern) });

function cut(message) {
  const chunks = [];
  for (let at = 0; at < message.length; at += chunks.at(-1).length) {
    chunks.push(message.slice(at, at + Number(random.below(200n))));
  }
  return chunks;
}

/** Each makes a source from a function that gives the next chunk, and tells `onEnd` if it is ended early. */
const PULLED = {
  'a ReadableStream': (next, onEnd) =>
    new ReadableStream({
      async pull(controller) {
        const chunk = await next();
        if (chunk === undefined) controller.close();
        else controller.enqueue(chunk);
      },
      cancel: onEnd,
    }),
  'an async iterable': (next, onEnd) => ({
    [Symbol.asyncIterator]: () => ({
      async next() {
        const value = await next();
        return { value, done: value === undefined };
      },
      return: onEnd,
    }),
  }),
};
const from = (make) => (chunks) => make(() => chunks.shift());
const [webStream, iterable] = Object.values(PULLED).map(from);

test.each(
  Object.entries({
    'a ReadableStream': webStream,
    'an async iterable': iterable,
    'a Blob': (chunks) => new Blob(chunks),
    ArrayBuffers: (chunks) => iterable(chunks.map(({ buffer }) => buffer)),
    DataViews: (chunks) => iterable(chunks.map(({ buffer }) => new DataView(buffer))),
    async *'one buffer that is used again'(chunks) {
      const buffer = new Uint8Array(200);
      for (const chunk of chunks) {
        buffer.set(chunk);
        yield buffer.subarray(0, chunk.length);
      }
    },
  }),
)("%s gives noble's signature of the whole message, however it is cut", async (_, sourceOf) => {
  for (const length of [0, 1, 64, 3000]) {
    const message = random.bytes(length);
    expect(await signer.signStream(sourceOf(cut(message)))).toEqual(expected(message));
    expect(await verifier.verifyStream(sourceOf(cut(message)), expected(message))).toBe(true);
    expect(await verifier.verifyStream(sourceOf([...cut(message), new Uint8Array(1)]), expected(message))).toBe(false);
  }
});

test('streams that one signer reads at once stay apart', async () => {
  const messages = [1000, 2000, 3000].map(random.bytes);
  const signatures = await Promise.all(messages.map((message) => signer.signStream(iterable(cut(message)))));
  expect(signatures).toEqual(messages.map(expected));
});

test('the signature is read when verifyStream is called', async () => {
  const message = random.bytes(100);
  const signature = expected(message);
  const verdict = verifier.verifyStream(new Blob([message]), signature);
  signature.fill(0);
  expect(await verdict).toBe(true);
  expect(await verifier.verifyStream(new Blob([message]), new Uint8Array(3))).toBe(false);
});

describe.each(Object.entries(PULLED))('%s', (_, make) => {
  const reason = new Error('enough');

  test.each([
    ['never gives a chunk', () => new Promise(() => {})],
    ['always has one ready', () => new Uint8Array(100)],
  ])("that %s is ended by a timer's abort", async (_, next) => {
    const [controller, onEnd] = [new AbortController(), vi.fn()];
    setTimeout(() => controller.abort(reason), 20);
    await expect(signer.signStream(make(next, onEnd), { signal: controller.signal })).rejects.toBe(reason);
    expect(onEnd).toHaveBeenCalledOnce();
  });

  test('is ended by a signal that has already aborted', async () => {
    const onEnd = vi.fn();
    const verdict = verifier.verifyStream(
      make(() => new Uint8Array(1), onEnd),
      new Uint8Array(64),
      { signal: AbortSignal.abort(reason) },
    );
    await expect(verdict).rejects.toBe(reason);
    expect(onEnd).toHaveBeenCalledOnce();
  });

  test('that fails half way gives its own error, and no signature', async () => {
    const chunks = [new Uint8Array(5)];
    await expect(signer.signStream(make(() => chunks.shift() ?? Promise.reject(reason)))).rejects.toBe(reason);
  });

  test.each([
    ['text', /no encoding/],
    [7, /not a number/],
    [null, /not null/],
  ])('that gives %j is refused and ended', async (chunk, pattern) => {
    const onEnd = vi.fn(() => Promise.reject(reason));
    await expect(signer.signStream(make(() => chunk, onEnd))).rejects.toMatchObject(
      failure('INVALID_ARGUMENT', pattern),
    );
    expect(onEnd).toHaveBeenCalledOnce();
  });
});

test.each([
  ['signed', (stream) => signer.signStream(stream)],
  ['piped away', (stream) => stream.pipeTo(new WritableStream())],
  ['cancelled', (stream) => stream.cancel()],
  ['locked', (stream) => stream.getReader()],
])('a web stream that has been %s does not pass for an empty message', async (_, use) => {
  const stream = webStream(cut(random.bytes(100)));
  await use(stream);
  await expect(signer.signStream(stream)).rejects.toMatchObject(failure('INVALID_ARGUMENT', /has been read/));
});

test('what is no source is refused', async () => {
  for (const source of ['file.txt', new Uint8Array(3), [new Uint8Array(3)], undefined, null, {}, new Response('m')]) {
    await expect(signer.signStream(source)).rejects.toMatchObject(failure('INVALID_ARGUMENT', /async iterable/));
  }
});

test('a call that is refused leaves the source unread', async () => {
  const stream = webStream([random.bytes(10)]);
  const disposed = createSigner(key);
  disposed.dispose();
  const whole = failure('INVALID_ARGUMENT', /whole messages, not streams/);
  const edwards = { type: 'ed25519', seed: random.bytes(32) };
  for (const [call, error] of [
    [() => createSigner(edwards).signStream(stream), whole],
    [() => createVerifier(edwards).verifyStream(stream, new Uint8Array(64)), whole],
    [() => createSigner({ ...key, curve: 'secp256k1' }, { scheme: 'bip340' }).signStream(stream), whole],
    [() => disposed.signStream(stream), failure('DISPOSED', /signer/)],
    [() => verifier.verifyStream(stream, 'AAAA'), failure('INVALID_ARGUMENT', /decode/)],
    [() => signer.signStream(stream, { signal: true }), failure('INVALID_OPTION', /AbortSignal/)],
    [() => signer.signStream(stream, { hash: 'sha1' }), failure('INVALID_OPTION', /no option 'hash'/)],
  ]) {
    await expect(call()).rejects.toMatchObject(error);
    expect(stream.locked).toBe(false);
  }
});

test('a signer that is disposed of during a stream signs nothing', async () => {
  const own = createSigner(key);
  const signature = own.signStream(new Blob(['m']));
  own.dispose();
  await expect(signature).rejects.toMatchObject({ code: 'DISPOSED' });
});
