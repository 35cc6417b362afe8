/** Reads what is signed or verified: a message, or its digest. */
import type { HashFunction } from '../hash/hashes.js';
import type { Scheme } from '../schemes/scheme.js';
import { eitherOf, SplitpowError } from '../support/errors.js';
import { asBytes, kindOf, readBytes } from './input/values.js';
import { LONGEST_COPIED_ITEM } from './lists.js';

export interface DataReader {
  readonly name: 'message' | 'digest';
  /** Throws what `read` would, but hashes nothing. */
  check(given: unknown): void;
  /** Gives what the scheme takes: a digest that cannot change, or if it has no hash, the caller's own message. */
  read(given: unknown): Uint8Array | string;
}

export function messagesFor(
  { title, refusesText }: Pick<Scheme, 'title' | 'refusesText'>,
  hash: HashFunction | undefined,
): DataReader {
  function check(given: unknown): Uint8Array | string {
    const message = typeof given === 'string' && !refusesText ? given : asBytes(given);
    if (message !== undefined) return message;
    const fault =
      typeof given === 'string'
        ? `${title} message must be a Uint8Array, not a string; decode a hex id, or encode text, first`
        : `message must be a string, a Uint8Array, an ArrayBuffer or a DataView, not ${kindOf(given)}`;
    throw new SplitpowError('INVALID_ARGUMENT', fault, { field: 'message' });
  }
  return { name: 'message', check, read: hash ? (given) => hash.publicDigest(check(given)) : check };
}

/** If the scheme takes whole messages, this reader refuses any digest. */
export function digestsFor(scheme: Scheme, hash: HashFunction | undefined): DataReader {
  const read = (given: unknown): Uint8Array => readDigest(given, requireHash(hash, scheme, 'digests'));
  return { name: 'digest', check: read, read };
}

/** Gives the data as bytes, or undefined if it is too long to copy along with so many other bytes. */
export function shortBytes(data: Uint8Array | string, otherBytes: number): Uint8Array | undefined {
  const most = LONGEST_COPIED_ITEM - otherBytes;
  const bytes = typeof data === 'string' && data.length <= most ? new TextEncoder().encode(data) : data;
  return typeof bytes === 'string' || bytes.length > most ? undefined : bytes;
}

export function requireHash(hash: HashFunction | undefined, { title }: Scheme, what: string): HashFunction {
  if (hash) return hash;
  throw new SplitpowError('INVALID_ARGUMENT', `${title} key takes whole messages, not ${what}; use sign or verify`);
}

function readDigest(given: unknown, { name, bytes }: HashFunction): Uint8Array {
  return copyBytes(
    given,
    'digest',
    [bytes],
    (length) =>
      `a ${name} digest has ${bytes} bytes, not ${length}; set the option hash, or pass a message to sign or verify`,
  );
}

/**
 * Gives a copy of bytes that must have one of these lengths, so that the bytes that are used are those that were checked. If
 * another thread changed a digest between a deterministic nonce and its use, the key would leak.
 */
export function copyBytes(
  given: unknown,
  field: string,
  lengths: readonly number[],
  explain: (length: number) => string,
): Uint8Array {
  const bytes = readBytes(given, field);
  const copy = lengths.includes(bytes.length) ? new Uint8Array(bytes) : undefined;
  if (copy && lengths.includes(copy.length)) return copy;
  throw new SplitpowError('INVALID_ARGUMENT', explain(bytes.length), { field });
}

/** The lengths of the digests of SHA-1, and of SHA-2, SHA-3 and Keccak. */
const DIGEST_BYTES = [20, 28, 32, 48, 64];

/** Gives a copy of a digest whose hash is not known. */
export function readAnyDigest(given: unknown): Uint8Array {
  return copyBytes(
    given,
    'digest',
    DIGEST_BYTES,
    (length) =>
      `the digest must have ${eitherOf(DIGEST_BYTES.map(String))} bytes, not ${length}; hash the message first`,
  );
}
