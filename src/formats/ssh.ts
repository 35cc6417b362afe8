/** SSH public keys (RFC 4253, RFC 5656, RFC 8709) and OpenSSH's private key file (its PROTOCOL.key). */

import { equalBytes } from '../support/bytes.js';
import { rethrowIfOutOfStack } from '../support/errors.js';
import { bytesToBigint } from '../support/integer.js';
import { decodeBase64 } from './base64.js';
import { damaged, invalidKey } from './refusals.js';
import { refuse } from './unread.js';

const MAGIC = 'openssh-key-v1\0';

/** Reads the data types of RFC 4251, section 5, one after another. */
export class Wire {
  #rest: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#rest = bytes;
  }

  get rest(): Uint8Array {
    return this.#rest;
  }

  take(length: number): Uint8Array {
    if (length > this.#rest.length) throw malformedSsh();
    const bytes = new Uint8Array(this.#rest.subarray(0, length));
    this.#rest = this.#rest.subarray(length);
    return bytes;
  }

  uint32(): number {
    return Number(bytesToBigint(this.take(4)));
  }

  bytes(): Uint8Array {
    return this.take(this.uint32());
  }

  name(): string {
    return ascii(this.bytes(), 64);
  }

  integers(count: number): bigint[] {
    return Array.from({ length: count }, () => {
      const bytes = this.bytes();
      if (bytes[0] >= 0x80) throw malformedSsh();
      return bytesToBigint(bytes);
    });
  }
}

export function malformedSsh(): Error {
  return damaged('the OpenSSH key');
}

function ascii(bytes: Uint8Array, most: number): string {
  return String.fromCharCode(...bytes.subarray(0, most));
}

export function looksLikeSsh(bytes: Uint8Array): boolean {
  const head = ascii(bytes, MAGIC.length);
  return head === MAGIC || (head.startsWith('\0\0\0') && /^(ssh|ecdsa|sk)-/.test(head.slice(4)));
}

/** Reads the members that follow a key's type, whose meaning is that type's own. */
export interface SshReader<T> {
  readPublic(type: string, wire: Wire): T;
  readPrivate(type: string, wire: Wire): T;
}

/** Reads a public key or a private key file. A file states its public half a second time, which comes second. */
export function readSsh<T>(bytes: Uint8Array, reader: SshReader<T>): [key: T, publicHalf?: T] {
  if (ascii(bytes, MAGIC.length) !== MAGIC) return [readPublic(bytes, reader)];
  const file = new Wire(bytes.subarray(MAGIC.length));
  const cipher = file.name();
  const keyDerivation = file.name();
  file.bytes(); // The key derivation's options.
  if (cipher !== 'none' || keyDerivation !== 'none') throw refuse('encryptedOpenSsh');
  if (file.uint32() !== 1) throw invalidKey('the OpenSSH file must hold exactly one key');
  const publicHalf = readPublic(file.bytes(), reader);

  const section = new Wire(file.bytes());
  if (file.rest.length > 0 || !equalBytes(section.take(4), section.take(4))) throw malformedSsh();
  const key = reader.readPrivate(section.name(), section);
  section.bytes(); // The comment.
  if (!section.rest.every((byte, i) => byte === i + 1)) throw malformedSsh();
  return [key, publicHalf];
}

function readPublic<T>(bytes: Uint8Array, reader: SshReader<T>): T {
  const wire = new Wire(bytes);
  const key = reader.readPublic(wire.name(), wire);
  if (wire.rest.length > 0) throw malformedSsh();
  return key;
}

/** A public key's line has its type and its base64, as in a .pub, authorized_keys or known_hosts file. */
const PUBLIC_LINE = /\b(?:ssh|ecdsa|sk)-[\w@.-]{1,60}\s{1,80}(AAAA[A-Za-z0-9+/=]*)/g;

/** Finds the lines that hold a public key, and gives a function to read each. */
export function findSshLines<T>(text: string, reader: SshReader<T>): (() => T)[] {
  return Array.from(
    text.matchAll(PUBLIC_LINE),
    (match) => () => readPublicLine(match[1], text.slice(match.index + match[0].length), reader),
  );
}

/** A mail or a terminal may have wrapped the line. If the key is not whole, it goes on in the lines that follow. */
function readPublicLine<T>(digits: string, after: string, reader: SshReader<T>): T {
  const read = (base64: string): T => readPublic(decodeBase64(base64) ?? new Uint8Array(0), reader);
  try {
    return read(digits);
  } catch (error) {
    rethrowIfOutOfStack(error);
    const wrapped = /^(?: *\n *[A-Za-z0-9+/=]+(?![^\s"']))+/.exec(after);
    if (!wrapped) throw error;
    return read(digits + wrapped[0]);
  }
}
