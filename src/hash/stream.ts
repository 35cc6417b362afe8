/** The digest of a message that comes in chunks. */
import { readBytes } from '../support/bytes.js';
import { kindOf, rethrowIfOutOfStack, SplitpowError } from '../support/errors.js';
import { readOptions } from '../support/options.js';
import { nextTurn, readProgressOptions, TURN_MS } from '../support/task.js';
import type { HashFunction } from './hashes.js';

interface Reader {
  read(): Promise<{ done?: boolean; value?: unknown }>;
  /** Ends the source early, even while a read waits. */
  cancel(reason: unknown): Promise<unknown>;
}

/** The members that are used of each kind of source. `readableEnded` and `destroy` are those of Node's streams. */
type Source = Partial<Blob & ReadableStream & AsyncIterable<unknown> & { readableEnded: boolean; destroy(): void }>;

/** Reads the source to its end, holding one chunk at a time. After an abort or a bad chunk, the source is ended. */
export async function digestStream(
  hash: HashFunction,
  source: unknown,
  options: unknown,
  caller: string,
): Promise<Uint8Array> {
  const { signal } = readProgressOptions(readOptions(options, ['signal'], caller));
  const reader = readerOf(source as Source | undefined);

  async function digest(): Promise<Uint8Array> {
    const state = hash.start();
    let deadline = performance.now() + TURN_MS;
    for (;;) {
      const { done, value } = await reader.read();
      if (signal?.aborted) throw signal.reason;
      if (done) return state.digest();
      state.update(readBytes(value, 'each chunk', 'read the source with no encoding'));
      // Chunks that are always ready would keep the thread, and then no timer could abort.
      if (performance.now() > deadline) {
        await nextTurn();
        deadline = performance.now() + TURN_MS;
      }
    }
  }

  let onAbort = (): void => {};
  try {
    // A source may stall for good, so an abort does not wait for the next chunk.
    return await new Promise((resolve, reject) => {
      onAbort = () => reject(signal?.reason);
      signal?.addEventListener('abort', onAbort);
      // A read begins even after an abort, since until then nothing listens for the errors of Node's streams.
      digest().then(resolve, reject);
      if (signal?.aborted) onAbort();
    });
  } catch (error) {
    // The caller is told why the reading stopped, and not what came of ending the source.
    reader.cancel(error).catch(() => {});
    throw error;
  } finally {
    signal?.removeEventListener('abort', onAbort);
  }
}

function readerOf(given: Source | undefined): Reader {
  const source: Source | undefined = typeof given?.stream === 'function' ? given.stream() : given;
  // A stream that has been read would pass for an empty message.
  if (given?.getReader ? isUsed(given as ReadableStream) : source?.readableEnded) {
    throw new SplitpowError('INVALID_ARGUMENT', 'the source has been read, or has another reader; open it again');
  }
  if (source?.getReader) return source.getReader() as Reader;
  const chunks = source?.[Symbol.asyncIterator]?.();
  if (!chunks) {
    const message = `the source must be an async iterable of bytes, a ReadableStream or a Blob, not ${kindOf(given)}`;
    throw new SplitpowError('INVALID_ARGUMENT', message);
  }
  return {
    read: () => chunks.next(),
    async cancel() {
      // An iterator's `return` waits for its pending read.
      source?.destroy?.();
      await chunks.return?.();
    },
  };
}

/** A web stream does not show that it has been read or cancelled, but a Response refuses such a one, and a locked one. */
function isUsed(stream: ReadableStream): boolean {
  try {
    new Response(stream);
    return false;
  } catch (error) {
    rethrowIfOutOfStack(error);
    return (error as Error).name === 'TypeError';
  }
}
