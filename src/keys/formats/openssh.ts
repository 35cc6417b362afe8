/** SSH public keys (RFC 4253, RFC 5656, RFC 8709) and OpenSSH's private key file (its PROTOCOL.key). */

import { ED25519_BYTES } from '../../curves/encoding.js';
import { equalBytes } from '../../support/bytes.js';
import { rethrowIfOutOfStack } from '../../support/errors.js';
import { bytesToBigint } from '../../support/integer.js';
import type { Candidate } from '../choose.js';
import { type EcCurve, type EcFields, joinFields, type KeyFields } from '../fields.js';
import { damaged, invalidKey, mismatchedHalves, refuse, shown, unsupportedType } from '../refusals.js';
import { decodeBase64 } from '../text/base64.js';
import { EC_CURVES, readPoint } from './point.js';

const MAGIC = 'openssh-key-v1\0';

/** Reads the data types of RFC 4251, section 5, one after another. */
class Wire {
  #rest: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#rest = bytes;
  }

  get rest(): Uint8Array {
    return this.#rest;
  }

  take(length: number): Uint8Array {
    if (length > this.#rest.length) throw malformed();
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
      if (bytes[0] >= 0x80) throw malformed();
      return bytesToBigint(bytes);
    });
  }
}

function malformed(): Error {
  return damaged('the OpenSSH key');
}

function ascii(bytes: Uint8Array, most: number): string {
  return String.fromCharCode(...bytes.subarray(0, most));
}

export function looksLikeSsh(bytes: Uint8Array): boolean {
  const head = ascii(bytes, MAGIC.length);
  return head === MAGIC || (head.startsWith('\0\0\0') && /^(ssh|ecdsa|sk)-/.test(head.slice(4)));
}

export function readSshKey(bytes: Uint8Array): KeyFields {
  return ascii(bytes, MAGIC.length) === MAGIC ? readKeyFile(new Wire(bytes.subarray(MAGIC.length))) : readPublic(bytes);
}

/** A key's type and base64, as in a .pub, authorized_keys or known_hosts file. */
const PUBLIC_LINE = /\b(?:ssh|ecdsa|sk)-[\w@.-]{1,60}\s{1,80}(AAAA[A-Za-z0-9+/=]*)/g;

export function findSshLines(text: string): Candidate[] {
  return Array.from(text.matchAll(PUBLIC_LINE), (match) => ({
    role: 'public',
    read: () => readPublicLine(match[1], text.slice(match.index + match[0].length)),
  }));
}

/** A mail or a terminal may have wrapped the line. If the key is not whole, it goes on in the lines that follow. */
function readPublicLine(digits: string, after: string): KeyFields {
  const read = (base64: string): KeyFields => readPublic(decodeBase64(base64) ?? new Uint8Array(0));
  try {
    return read(digits);
  } catch (error) {
    rethrowIfOutOfStack(error);
    const wrapped = /^(?: *\n *[A-Za-z0-9+/=]+(?![^\s"']))+/.exec(after);
    if (!wrapped) throw error;
    return read(digits + wrapped[0]);
  }
}

function readPublic(bytes: Uint8Array): KeyFields {
  const wire = new Wire(bytes);
  const key = readPublicMembers(wire.name(), wire);
  if (wire.rest.length > 0) throw malformed();
  return key;
}

function readPublicMembers(type: string, wire: Wire): KeyFields {
  if (type === 'ssh-rsa') {
    const [e, n] = wire.integers(2);
    return { type: 'rsa', n, e };
  }
  if (type === 'ssh-dss') {
    const [p, q, g, y] = wire.integers(4);
    return { type: 'dsa', p, q, g, y };
  }
  if (type === 'ssh-ed25519') return { type: 'ed25519', publicKey: wire.bytes() };
  const curve = EC_CURVES.find((name) => type === `ecdsa-sha2-${sshCurveName(name)}`);
  if (curve) return readEcPoint(curve, wire);
  if (type.includes('-cert-')) throw refuse('sshCertificate');
  throw type.startsWith('sk-') ? refuse('securityKey') : unsupportedType(shown(type));
}

function sshCurveName(curve: EcCurve): string {
  return curve.replace('P-', 'nistp');
}

function readEcPoint(curve: EcCurve, wire: Wire): EcFields {
  if (wire.name() !== sshCurveName(curve)) throw malformed();
  return readPoint(curve, wire.bytes());
}

function readKeyFile(file: Wire): KeyFields {
  const cipher = file.name();
  const keyDerivation = file.name();
  file.bytes(); // The key derivation's options.
  if (cipher !== 'none' || keyDerivation !== 'none') throw refuse('encryptedOpenSsh');
  if (file.uint32() !== 1) throw invalidKey('the OpenSSH file must hold exactly one key');
  const publicHalf = readPublic(file.bytes());

  const section = new Wire(file.bytes());
  if (file.rest.length > 0 || !equalBytes(section.take(4), section.take(4))) throw malformed();
  const key = readPrivateMembers(section.name(), section);
  section.bytes(); // The comment.
  if (!section.rest.every((byte, i) => byte === i + 1)) throw malformed();
  return joinFields(key, publicHalf);
}

/** Each type but RSA repeats its public members, and adds one secret. */
function readPrivateMembers(type: string, wire: Wire): KeyFields {
  if (type === 'ssh-rsa') {
    const [n, e, d, qi, p, q] = wire.integers(6);
    return { type: 'rsa', n, e, d, p, q, qi };
  }
  const key = readPublicMembers(type, wire);
  if (key.type === 'ed25519') {
    const pair = wire.bytes();
    if (!key.publicKey || !equalBytes(pair.subarray(ED25519_BYTES), key.publicKey)) throw mismatchedHalves();
    return { ...key, seed: pair.slice(0, ED25519_BYTES) };
  }
  const [secret] = wire.integers(1);
  return key.type === 'dsa' ? { ...key, x: secret } : { ...key, d: secret };
}
