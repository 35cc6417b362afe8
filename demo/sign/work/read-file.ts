import { formatBytes } from '../../ui/format.js';
import type { Watch } from './jobs.js';
import { Refusal } from './refusals.js';

/** A browser may grant more than this, and then end the tab when the memory is used. */
const MOST_HELD_BYTES = 2 ** 30;

/** Gives a file piece by piece, and reports each hundredth of it. */
export async function* piecesOf(file: File, { signal, onProgress }: Watch): AsyncGenerator<Uint8Array> {
  const unreadable = new Refusal('message', 'This file cannot be read. It may have moved or changed: choose it again.');
  const hundredths = (bytes: number): number => Math.floor((100 * bytes) / file.size);
  let length = 0;
  // A generator that gives no chunk is refused, since it may be one that has finished.
  if (file.size === 0) yield new Uint8Array();
  try {
    const reader = file.stream().getReader();
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      if (signal.aborted) await reader.cancel();
      const before = length;
      length += piece.value.length;
      if (length > file.size) break;
      yield piece.value;
      if (hundredths(length) > hundredths(before)) onProgress(length / file.size);
    }
  } catch {
    throw unreadable;
  }
  // Not every browser notices that a file has changed since it was chosen.
  if (length !== file.size) throw unreadable;
}

/** Ed25519 goes through its message twice, so it needs all of it in memory. */
export async function wholeOf(file: File, watch: Watch): Promise<Uint8Array> {
  const tooLarge = (room: string): Refusal =>
    new Refusal(
      'message',
      `Ed25519 needs the whole file in memory, and ${room}. ECDSA, RSA and DSA keys take a file of any size.`,
    );
  if (file.size > MOST_HELD_BYTES) throw tooLarge(`this page holds at most ${formatBytes(MOST_HELD_BYTES)}`);
  let bytes: Uint8Array;
  try {
    bytes = new Uint8Array(file.size);
  } catch {
    throw tooLarge(`this browser has no room for ${formatBytes(file.size)}`);
  }
  let at = 0;
  for await (const piece of piecesOf(file, watch)) {
    bytes.set(piece, at);
    at += piece.length;
  }
  watch.onProgress();
  return bytes;
}
