/** Reads SSH public keys (RFC 4253, RFC 5656, RFC 8709) and OpenSSH's private key file (its PROTOCOL.key). */

import { equalBytes } from '../../support/bytes.js';
import { bytesToBigint } from '../../support/integer.js';
import {
  type EncodedKeyType,
  joinFields,
  type KeyFields,
  type SshReader,
  type SshWire,
  unsupportedType,
} from '../key-type.js';
import { damaged, invalidKey, refuse, shown } from '../refusals.js';

const MAGIC = 'openssh-key-v1\0';

/** Reads the data types of RFC 4251, section 5, one after another. The bytes that it gives are views of its input. */
export class Wire implements SshWire {
  #rest: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#rest = bytes;
  }

  get rest(): Uint8Array {
    return this.#rest;
  }

  take(length: number): Uint8Array {
    if (length > this.#rest.length) throw malformedSsh();
    const bytes = this.#rest.subarray(0, length);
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

  /** No number in a key is negative. If its top bit is set, the writer left out the sign byte, so it is read as unsigned. */
  integers(count: number): bigint[] {
    return Array.from({ length: count }, () => bytesToBigint(this.bytes()));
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

/** The parts of a private key file. */
export interface SshFile {
  readonly cipher: string;
  readonly keyDerivation: string;
  readonly derivationOptions: Uint8Array;
  readonly publicKey: Uint8Array;
  /** The private key, under the cipher. */
  readonly section: Uint8Array;
  /** What follows the section. Only a cipher that authenticates puts anything there. */
  readonly tag: Uint8Array;
}

/** Gives undefined for bytes that are no private key file. */
export function splitSshFile(bytes: Uint8Array): SshFile | undefined {
  if (ascii(bytes, MAGIC.length) !== MAGIC) return undefined;
  const file = new Wire(bytes.subarray(MAGIC.length));
  const header = { cipher: file.name(), keyDerivation: file.name(), derivationOptions: file.bytes() };
  if (file.uint32() !== 1) throw invalidKey('the OpenSSH file must hold exactly one key');
  return { ...header, publicKey: file.bytes(), section: file.bytes(), tag: file.rest };
}

/** A section starts with one random number twice, which shows whether it was rightly decrypted. */
export function isPlainSection(section: Uint8Array): boolean {
  return section.length >= 8 && equalBytes(section.subarray(0, 4), section.subarray(4, 8));
}

/** Reads the private key in a section that is not, or no longer, encrypted. */
function readSshSection<T>(bytes: Uint8Array, reader: SshReader<T>): T {
  if (!isPlainSection(bytes)) throw malformedSsh();
  const section = new Wire(bytes.subarray(8));
  const key = reader.readPrivate(section.name(), section);
  section.bytes(); // The comment.
  if (!section.rest.every((byte, i) => byte === i + 1)) throw malformedSsh();
  return key;
}

/** `statedType` is the type that stands before the key in its line. */
export function readSshPublic<T>(bytes: Uint8Array, reader: SshReader<T>, statedType?: string): T {
  const wire = new Wire(bytes);
  const type = wire.name();
  // OpenSSH takes the name of one of RSA's signatures for that of its key.
  if (statedType !== undefined && statedType.replace(/^rsa-sha2-(256|512)$/, 'ssh-rsa') !== type) {
    throw invalidKey(
      `the SSH line says ${shown(statedType)}, but its key's type is ${shown(type)}; copy the line again`,
    );
  }
  const key = reader.readPublic(type, wire);
  if (wire.rest.length > 0) throw malformedSsh();
  return key;
}

/** Reads a public key or a private key file. */
export function readSshKey(bytes: Uint8Array, types: readonly EncodedKeyType[]): KeyFields {
  const file = splitSshFile(bytes);
  if (!file) return readSshPublic(bytes, sshReader(types));
  if (file.cipher !== 'none') throw refuse('encryptedOpenSsh');
  // Given a passphrase and `-Z none`, ssh-keygen names bcrypt in the file, but encrypts nothing.
  if (!['none', 'bcrypt'].includes(file.keyDerivation) || file.tag.length > 0) throw malformedSsh();
  return readPlainSshFile(file, types);
}

/** A file states its public half a second time, outside the section. */
export function readPlainSshFile({ publicKey, section }: SshFile, types: readonly EncodedKeyType[]): KeyFields {
  const reader = sshReader(types);
  const publicHalf = readSshPublic(publicKey, reader);
  return joinFields(readSshSection(section, reader), publicHalf);
}

export function sshReader(types: readonly EncodedKeyType[]): SshReader<KeyFields> {
  function readerOf(name: string): SshReader<KeyFields> {
    const type = types.find(({ ssh }) => ssh.types.includes(name));
    if (type) return type.ssh;
    if (name.includes('-cert-')) throw refuse('sshCertificate');
    throw name.startsWith('sk-') ? refuse('securityKey') : unsupportedType(shown(name), types);
  }
  return {
    readPublic: (name, wire) => readerOf(name).readPublic(name, wire),
    readPrivate: (name, wire) => readerOf(name).readPrivate(name, wire),
  };
}
