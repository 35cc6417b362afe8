/**
 * Ed25519 and BIP-340 hash their message behind a short head: once to verify, and twice to sign. A signature made from
 * two different readings would give the key away, and any buffer can change during a call: Node's thread pool writes into
 * ordinary ones. So a signer hashes a copy, or proves that its two readings agree.
 */
import type { HashFunction } from '../hash/hashes.js';
import type { Machine } from '../kernel/machine.js';
import type { Bytes } from '../support/bytes.js';
import { rethrowIfOutOfStack, SplitpowError } from '../support/errors.js';
import type { SchemeSigner } from './scheme.js';

/** What is hashed before the message, in parts of at most HEAD_BYTES together. */
export type Head = readonly Uint8Array[];

/** Gives the hash of a public head and the i-th message, or undefined if that has changed since its nonce was made. */
export type Challenge = (head: Head, i: number) => Uint8Array | undefined;

/** A scheme's part in its signatures. */
export interface Signing {
  readonly hash: HashFunction;
  readonly machine: Machine;
  /** Hands `use` the secret head for one signature. The nonce is the hash of that head and the message. */
  withSecretHead<T>(use: (head: Head) => T): T;
  /** Makes a signature from each nonce's hash, or gives undefined where the challenge does. */
  sign(nonces: readonly Uint8Array[], challenge: Challenge): (Bytes | undefined)[];
}

const HEAD_BYTES = 128;
/** Up to this length, a copy and one call cost less than hashing part by part. */
const SHORT_BYTES = 4096;
/** A longer message is not copied whole, unless it is seen to change. */
const COPIED_BYTES = 2 ** 20;
const PIECE_BYTES = 2 ** 16;

let room: Uint8Array | undefined;

/** A call that was killed may have left a secret head in the room, so a signer calls this when it is disposed of. */
export function wipeMessageRoom(): void {
  room?.fill(0);
}

/** The hash of a public head and the message. */
export function challengeOf(hash: HashFunction, head: Head, data: Uint8Array | string): Uint8Array {
  return withMessage(hash, messageBytes(data), (hashBehind) => hashBehind(head, true));
}

/** Gives the two ways in which a scheme's signer signs. */
export function messageSigner(signing: Signing): Pick<SchemeSigner, 'sign' | 'signMany'> {
  return {
    sign: (data) => signing.withSecretHead((head) => signOneReading(signing, head, data)),
    signMany: (messages) => signCopies(signing, messages),
  };
}

function signCopies(signing: Signing, messages: readonly Uint8Array[]): Bytes[] {
  const { hash } = signing;
  const nonces: Uint8Array[] = [];
  try {
    for (const message of messages) {
      signing.withSecretHead((head) =>
        withMessage(hash, message, (hashBehind) => nonces.push(hashBehind(head, false))),
      );
    }
    return signing.sign(nonces, (head, i) =>
      withMessage(hash, messages[i], (hashBehind) => hashBehind(head, true)),
    ) as Bytes[];
  } finally {
    for (let i = 0; i < nonces.length; i++) nonces[i].fill(0);
  }
}

function signOneReading(signing: Signing, secretHead: Head, data: Uint8Array | string): Bytes {
  const message = messageBytes(data);
  const signOwn = (own: Uint8Array): Bytes =>
    withMessage(signing.hash, own, (hashBehind) =>
      signAndWipe(signing, hashBehind(secretHead, false), (head) => hashBehind(head, true)),
    ) as Bytes;
  if (typeof data === 'string' || message.length <= SHORT_BYTES) return signOwn(message);
  // The second reading is inside a scope, where no getter of the caller's may run, so it goes through a plain view.
  const signature =
    message.length > COPIED_BYTES &&
    signInPlace(signing, secretHead, new Uint8Array(message.buffer, message.byteOffset, message.length));
  if (signature) return signature;
  const copy = copyOf(message);
  try {
    return signOwn(copy);
  } finally {
    copy.fill(0);
  }
}

function signAndWipe({ sign }: Signing, nonce: Uint8Array, challenge: Challenge): Bytes | undefined {
  try {
    return sign([nonce], challenge)[0];
  } finally {
    nonce.fill(0);
  }
}

/** Gives the message as bytes whose length is fixed. A view of a shared buffer may grow with it, even past SHORT_BYTES. */
function messageBytes(data: Uint8Array | string): Uint8Array {
  return typeof data === 'string' ? new TextEncoder().encode(data) : data.subarray(0, data.length);
}

/** Lets `use` hash the message. Two hashes agree on it only if no one else holds these bytes, or if they are short. */
function withMessage<T>(
  hash: HashFunction,
  message: Uint8Array,
  use: (hashBehind: (head: Head, isPublic: boolean) => Uint8Array) => T,
): T {
  if (message.length > SHORT_BYTES) return use((head) => hash.digestParts([...head, message]));
  room ??= new Uint8Array(HEAD_BYTES + SHORT_BYTES);
  const joined = room;
  const end = HEAD_BYTES + message.length;
  try {
    joined.set(message, HEAD_BYTES);
    return use((head, isPublic) => {
      let start = HEAD_BYTES;
      for (let i = head.length - 1; i >= 0; i--) {
        start -= head[i].length;
        joined.set(head[i], start);
      }
      return (isPublic ? hash.publicDigest : hash.digest)(joined.subarray(start, end));
    });
  } finally {
    joined.fill(0, 0, end);
  }
}

function copyOf(message: Uint8Array): Uint8Array {
  try {
    return new Uint8Array(message);
  } catch (cause) {
    rethrowIfOutOfStack(cause);
    const fault = 'there is no memory for a copy of the message, which is needed if it changes while it is signed';
    throw new SplitpowError('OUT_OF_MEMORY', `${fault}; finish writing it first`, { cause });
  }
}

/**
 * Signs a long message without a copy. The reading that gives the challenge also gives the nonce a second time. If that
 * is another nonce, the message has changed, and the result is undefined.
 */
function signInPlace(signing: Signing, secretHead: Head, message: Uint8Array): Bytes | undefined {
  const { hash, machine } = signing;
  const nonce = hash.digestParts([...secretHead, message]);
  return signAndWipe(signing, nonce, (head) => {
    const [again, challenge] = hashTogether(hash, [secretHead, head], message);
    try {
      for (let i = 0; i < again.length; i++) again[i] ^= nonce[i];
      return machine.scope(() => machine.isZero(machine.natural(again))) ? challenge : undefined;
    } finally {
      again.fill(0);
    }
  });
}

/** The hash of each head and then the message. All see one reading of it, and only a piece is copied at a time. */
function hashTogether(hash: HashFunction, heads: readonly Head[], message: Uint8Array): Uint8Array[] {
  const states = heads.map((head) => head.reduce((state, part) => state.update(part), hash.start()));
  const copy = new Uint8Array(PIECE_BYTES);
  try {
    for (let at = 0, { length } = message; at < length; at += PIECE_BYTES) {
      const piece = copy.subarray(0, Math.min(PIECE_BYTES, length - at));
      piece.set(message.subarray(at, at + piece.length));
      for (const state of states) state.update(piece);
    }
    return states.map((state) => state.digest());
  } finally {
    copy.fill(0);
  }
}
