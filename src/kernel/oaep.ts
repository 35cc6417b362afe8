/** OAEP's verdict in wasm (wasm/modular/oaep.c). */
import type { ModularMachine } from './ring.js';

/** Where the message starts in an encoding whose masks are off, or 0 if the encoding is wrong in any way. */
export function findOaepMessage(machine: ModularMachine, encoded: Uint8Array, labelHash: Uint8Array): number {
  return machine.scope(() => {
    const [encodedAt, hashAt] = [machine.allocate(encoded.length), machine.allocate(labelHash.length)];
    machine.heap.set(encoded, encodedAt);
    machine.heap.set(labelHash, hashAt);
    return machine.wasm.oaep_find_message(encodedAt, encoded.length, hashAt, labelHash.length);
  });
}
