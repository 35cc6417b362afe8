/**
 * The digest of a message that comes in chunks. A source that has lost any of its chunks to another reader would pass for
 * a shorter message, so it is refused wherever that can be seen.
 */

import type { HashFunction } from '../hash/hashes.js';
import { rethrowIfOutOfStack, SplitpowError } from '../support/errors.js';
import { nextTurn, TURN_MS } from '../support/task.js';
import { readOptions, readProgressOptions } from './input/options.js';
import { kindOf, readBytes, tagOf } from './input/values.js';

interface Chunk {
  done?: boolean;
  value?: unknown;
}

interface Reader {
  /** If the source is refused, this throws. */
  read(): Promise<Chunk>;
  /** Ends the source early, even while a read waits. It is absent if the source is not this call's to end. */
  cancel?(reason: unknown): Promise<unknown>;
}

/** The members that are used of Node's streams. Copies of them, such as readable-stream and streamx, lack some. */
interface NodeStream extends AsyncIterable<unknown> {
  readonly readable?: boolean;
  readonly readableDidRead?: boolean;
  readonly readableFlowing?: boolean | null;
  readonly destroyed?: boolean;
  readonly errored?: unknown;
  /** Only a request to an HTTP server has one. */
  readonly method?: string | null;
  readonly _readableState?: { readonly pipeTo?: unknown; readonly endEmitted?: boolean };
  readonly pipe: unknown;
  on(event: string, listener: () => unknown): void;
  listenerCount(event: string): number;
  destroy?(): void;
}

type Source = Partial<Blob & ReadableStream & AsyncIterator<unknown> & NodeStream>;

/** The iterators and Node streams that a call has taken. A web stream needs no entry, since it stays locked. */
const taken = /* @__PURE__ */ new WeakSet<object>();

/**
 * Reads the source to its end, holding one chunk at a time. `check` checks the call's other arguments, and gives the hash
 * and the options. It runs here so that the source is ended after any failure, unless another reader holds it.
 */
export async function digestStream(
  source: unknown,
  caller: string,
  check: () => readonly [hash: HashFunction, options: unknown],
): Promise<Uint8Array> {
  const reader = readerOf(source as Source | undefined);
  let signal: AbortSignal | undefined;

  async function digest(hash: HashFunction): Promise<Uint8Array> {
    const state = hash.start();
    let deadline = performance.now() + TURN_MS;
    while (!signal?.aborted) {
      const { done, value } = await reader.read();
      if (done) return state.digest();
      state.update(readBytes(value, 'chunk', 'read the source with no encoding'));
      // Chunks that are always ready would keep the thread, and then no timer could abort.
      if (performance.now() > deadline) {
        await nextTurn();
        deadline = performance.now() + TURN_MS;
      }
    }
    throw signal.reason;
  }

  let onAbort = (): void => {};
  try {
    const [hash, options] = check();
    ({ signal } = readProgressOptions(readOptions(options, ['signal'], caller)));
    // A source may stall for good, so an abort does not wait for the next chunk.
    return await new Promise((resolve, reject) => {
      onAbort = () => reject(signal?.reason);
      signal?.addEventListener('abort', onAbort);
      digest(hash).then(resolve, reject);
    });
  } catch (error) {
    // The caller is told why the reading stopped, and not what came of ending the source.
    reader.cancel?.(error).catch(() => {});
    throw error;
  } finally {
    signal?.removeEventListener('abort', onAbort);
  }
}

/** Takes the source for this call, but reads nothing yet. */
function readerOf(given: Source | undefined): Reader {
  const source: Source | undefined = typeof given?.stream === 'function' ? given.stream() : given;
  if (source?.getReader) {
    if (source.locked) return { read: refuseUsed };
    // A Blob makes a new stream each time, so only a stream that was passed in can be spent.
    const isSpent = source === given && isUsed(source as ReadableStream);
    const reader = source.getReader();
    return { read: isSpent ? refuseUsed : () => reader.read(), cancel: (reason) => reader.cancel(reason) };
  }
  if (!source?.[Symbol.asyncIterator]) {
    if (['Blob', 'File'].includes(tagOf(given))) {
      const fault = 'this Blob has no stream() that gives a stream, as under jsdom';
      return { read: () => refuse(`${fault}; pass its bytes to sign or verify, or use the Blob of node:buffer`) };
    }
    const message = `the source must be an async iterable of bytes, a ReadableStream or a Blob, not ${kindOf(given)}`;
    return { read: () => refuse(message) };
  }
  // The iterator of a Node stream is a generator that has the stream as a member.
  const stream = (source.throw && (source.stream as Source | undefined)) || source;
  return stream.pipe && stream.on
    ? nodeReader(stream as NodeStream, source as AsyncIterable<unknown>)
    : iteratorReader(source as AsyncIterable<unknown>);
}

function iteratorReader(source: AsyncIterable<unknown>): Reader {
  const chunks = source[Symbol.asyncIterator]();
  if (taken.has(chunks)) return { read: refuseUsed };
  taken.add(chunks);
  // An iterable starts afresh, but a bare iterator that gives nothing may be one that has finished.
  let mayBeSpent = 'next' in source;
  return {
    async read() {
      const chunk = await chunks.next();
      if (chunk.done && mayBeSpent) refuse('the source has been read, or is empty; if empty, yield an empty chunk');
      mayBeSpent = false;
      return chunk;
    },
    cancel: async () => chunks.return?.(),
  };
}

/** `source` is the stream or its iterator. */
function nodeReader(stream: NodeStream, source: AsyncIterable<unknown>): Reader {
  const { readableFlowing, _readableState: state } = stream;
  // In Node's own streams, a pipe or a listener for 'data' sees each chunk that this call reads. In copies such as
  // streamx, which have no `readableFlowing`, it takes the chunks away.
  const canShare = readableFlowing !== undefined;
  const isHeld = stream.listenerCount('readable') || (!canShare && (stream.listenerCount('data') || state?.pipeTo));
  if (isHeld || taken.has(stream)) return { read: refuseUsed };
  taken.add(stream);
  // An error with no listener would end the process, and a file that is missing emits one even after it is destroyed.
  stream.on('error', () => {});
  // An old copy does not say whether it has given out data, but only whether anything has begun to read it.
  // A stream that has failed is read, so that it gives its own error.
  const isSpent =
    (stream.readableDidRead ?? typeof readableFlowing === 'boolean') ||
    (!stream.errored && (stream.destroyed || stream.readable === false));
  let reader: Reader | undefined;
  let lostChunks = 0;
  return {
    async read() {
      if (isSpent) refuseUsed();
      // A stream emits 'data' for each chunk, whoever reads it, so the events that this call did not cause are losses.
      if (!reader && canShare) stream.on('data', () => lostChunks++);
      reader ??= iteratorReader(source);
      const chunk = await reader.read();
      // The iterator of an old copy ends without an error if the stream is destroyed half way.
      if (chunk.done && (lostChunks > 0 || state?.endEmitted === false)) refuseUsed();
      lostChunks--;
      return chunk;
    },
    async cancel() {
      // Until this call reads, a listener for 'data' may be another reader, and a server still has its request to answer.
      if (reader || !(stream.listenerCount('data') || stream.method)) stream.destroy?.();
    },
  };
}

function refuseUsed(): never {
  refuse('the source has been read, or has another reader; open it again');
}

function refuse(message: string): never {
  throw new SplitpowError('INVALID_ARGUMENT', message, { field: 'source' });
}

/** A web stream does not show that it has been read or cancelled, but a Response refuses such a one. */
function isUsed(stream: ReadableStream): boolean {
  try {
    new Response(stream);
    return false;
  } catch (error) {
    rethrowIfOutOfStack(error);
    return (error as Error).name === 'TypeError';
  }
}
