/** Streams of the kinds that every runtime has. test/sign/streams.test.js has Node's own. */
import { describe, expect, test, vi } from 'vitest';
import { createSigner, createVerifier } from '../../src/entries/sign.js';
import { seeded, toBytes } from '../support/reference.js';
import { EARLY_REFUSALS } from '../support/stream-refusals.js';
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
      yield buffer.subarray(0, 0);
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

test('a long chunk is hashed whole', async () => {
  const message = random.bytes(70_000);
  expect(await signer.signStream(iterable([message]))).toEqual(expected(message));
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

const USED = failure('INVALID_ARGUMENT', /has been read/);

async function* generator(chunks) {
  yield* chunks;
}

const ONE_SHOT = {
  'a ReadableStream': webStream,
  "a ReadableStream's iterator": (chunks) => webStream(chunks).values(),
  'a generator': generator,
  'an iterable that always gives the same iterator': (chunks, iterator = generator(chunks)) => ({
    [Symbol.asyncIterator]: () => iterator,
  }),
};

describe.each(Object.entries(ONE_SHOT))('%s can be read once', (_, sourceOf) => {
  const message = random.bytes(1000);

  test('so a second call is refused, at the same time or later, and the first is unharmed', async () => {
    const source = sourceOf(cut(message));
    const first = signer.signStream(source);
    await expect(verifier.verifyStream(source, expected(new Uint8Array()))).rejects.toMatchObject(USED);
    expect(await first).toEqual(expected(message));
    await expect(signer.signStream(source)).rejects.toMatchObject(USED);
  });

  test('so it is refused after a call has failed on it', async () => {
    const source = sourceOf(['text', message]);
    await expect(signer.signStream(source)).rejects.toThrow(/no encoding/);
    await expect(signer.signStream(source)).rejects.toMatchObject(USED);
  });
});

test.each([
  ['a Blob', (message) => new Blob([message])],
  ['an iterable that starts afresh', (message) => ({ [Symbol.asyncIterator]: () => generator(cut(message)) })],
])('%s may be read again, also at once, and after a refusal', async (_, sourceOf) => {
  for (const message of [random.bytes(1000), new Uint8Array()]) {
    const source = sourceOf(message);
    await expect(signer.signStream(source, { signal: true })).rejects.toThrow(/AbortSignal/);
    const together = await Promise.all([signer.signStream(source), signer.signStream(source)]);
    expect([...together, await signer.signStream(source)]).toEqual(Array(3).fill(expected(message)));
  }
});

test('an iterator that ends with no chunk does not pass for an empty message', async () => {
  const finished = [generator([random.bytes(10)]), webStream([random.bytes(10)]).values()];
  for (const iterator of finished) while (!(await iterator.next()).done);
  for (const iterator of [...finished, generator([])]) {
    await expect(signer.signStream(iterator)).rejects.toMatchObject(failure('INVALID_ARGUMENT', /empty chunk/));
  }
  expect(await signer.signStream(generator([new Uint8Array()]))).toEqual(expected(new Uint8Array()));
});

test('a web stream that was partly read and let go is refused and cancelled', async () => {
  const onEnd = vi.fn();
  const stream = PULLED['a ReadableStream'](() => new Uint8Array(1), onEnd);
  const reader = stream.getReader();
  await reader.read();
  reader.releaseLock();
  await expect(signer.signStream(stream)).rejects.toMatchObject(USED);
  expect(onEnd).toHaveBeenCalledOnce();
});

test('what is no source is refused', async () => {
  for (const source of ['file.txt', new Uint8Array(3), [new Uint8Array(3)], undefined, null, {}, new Response('m')]) {
    await expect(signer.signStream(source)).rejects.toMatchObject(failure('INVALID_ARGUMENT', /async iterable/));
  }
});

describe.each(EARLY_REFUSALS)('a call that is refused for %s', (_, call, error) => {
  test.each([
    ...Object.entries(PULLED),
    ["a ReadableStream's iterator", (...args) => PULLED['a ReadableStream'](...args).values()],
  ])('ends %s', async (_, make) => {
    const onEnd = vi.fn();
    await expect(call(make(() => new Uint8Array(1), onEnd))).rejects.toMatchObject(error);
    await vi.waitFor(() => expect(onEnd).toHaveBeenCalledOnce());
  });

  test.each(Object.entries(ONE_SHOT))('leaves %s to the call that holds it', async (_, sourceOf) => {
    const message = random.bytes(1000);
    const source = sourceOf(cut(message));
    const first = signer.signStream(source);
    await expect(call(source)).rejects.toMatchObject(error);
    expect(await first).toEqual(expected(message));
  });
});

test('a signer that is disposed of during a stream signs nothing', async () => {
  const own = createSigner(key);
  const signature = own.signStream(new Blob(['m']));
  own.dispose();
  await expect(signature).rejects.toMatchObject({ code: 'DISPOSED' });
});
