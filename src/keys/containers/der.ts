/**
 * Keys in DER: PKCS#8 (RFC 5958), SubjectPublicKeyInfo and certificates (RFC 5280), and the traditional formats of each
 * key type. They are told apart by the types of their outermost members. Only the key is taken from a certificate; its
 * signature, dates and purpose are not checked.
 */

import { type EncodedKeyType, joinFields, type KeyFields, unsupportedType } from '../key-type.js';
import { invalidKey, type Refusal, refuse } from '../refusals.js';
import {
  type AlgorithmIdentifier,
  findTagged,
  malformed,
  type Node,
  parseContainer,
  parseDer,
  readAlgorithm,
  readBits,
  readInteger,
  readOctets,
  readSequence,
  shapeOf,
} from './asn1.js';
import { encodeBase64 } from './base64.js';

const REFUSED_SHAPES: readonly (readonly [RegExp, Refusal])[] = [
  [/^SO$/, 'encryptedPkcs8'],
  [/^ISS?$/, 'pkcs12'],
  [/^DT$/, 'pkcs7'],
  [/^(III|ISSOII?)$/, 'parameters'],
];

/** NUL and the line ends that `echo` and editors add to a file. */
const PADDING = [0, 10, 13];

/**
 * These two lists only put a name in the error for a key whose type an entry point lacks. They repeat what the key types
 * say, because importing a key type would put all of it in the bundle.
 */
const NAMED_SHAPES: readonly (readonly [RegExp, string])[] = [
  [/^I{6}$/, 'DSA'],
  [/^IOT*$/, 'EC'],
];
const NAMED_ALGORITHMS: Readonly<Record<string, string>> = {
  '1.2.840.10040.4.1': 'DSA',
  '1.2.840.10045.2.1': 'EC',
  '1.3.101.112': 'Ed25519',
  '1.3.101.110': 'X25519',
  '1.3.101.111': 'X448',
  '1.3.101.113': 'Ed448',
  '1.2.840.113549.1.3.1': 'Diffie-Hellman',
  '1.2.840.10046.2.1': 'Diffie-Hellman',
  '2.16.840.1.101.3.4.3.17': 'ML-DSA-44',
  '2.16.840.1.101.3.4.3.18': 'ML-DSA-65',
  '2.16.840.1.101.3.4.3.19': 'ML-DSA-87',
};

/**
 * A key's DER is a SEQUENCE, whose tag is also the letter '0'. Unlike text, it goes on with a long length, or soon has
 * the tag of an INTEGER or an OID.
 */
export function looksLikeDer(bytes: Uint8Array): boolean {
  return (
    bytes[0] === 0x30 && (bytes[1] >> 3 === 0x10 || bytes.subarray(1, 128).some((byte) => byte === 2 || byte === 6))
  );
}

export function readDerKey(bytes: Uint8Array, types: readonly EncodedKeyType[]): KeyFields {
  const { node, rest } = parseContainer(bytes);
  const shape = shapeOf(node);
  const refused = REFUSED_SHAPES.find(([pattern]) => pattern.test(shape));
  if (refused) throw refuse(refused[1]);

  // OpenSSL's "trusted certificate" has its trust settings after it, in a SEQUENCE that is no certificate.
  if (isCertificate(node) && (isPadding(rest) || !isCertificate(parseContainer(rest).node))) {
    return readKeyInfo(readSpki(partsOf(node).key), types);
  }
  requireNoMore(rest);
  if (shape === 'SSB' && shapeOf(readSequence(node, /^SSB$/)[0]) === 'ISST') throw refuse('request');

  if (/^ISOT*$/.test(shape)) return readKeyInfo(readPkcs8(node), types);
  if (shape === 'SB') return readKeyInfo(readSpki(node), types);
  const traditional = types.flatMap(({ der }) => der.traditional).find(([pattern]) => pattern.test(shape));
  if (traditional) return traditional[1](node);
  const named = NAMED_SHAPES.find(([pattern]) => pattern.test(shape));
  if (named) throw unsupportedType(named[1], types);
  throw shape
    ? invalidKey('this DER holds no key; pass a private key, public key or certificate', 'no-key')
    : malformed();
}

function readKeyInfo({ algorithm, privateKey, publicKey }: KeyInfo, types: readonly EncodedKeyType[]): KeyFields {
  const { oid } = algorithm;
  const type = types.find(({ der }) => der.oids.includes(oid));
  if (!type) throw unsupportedType(NAMED_ALGORITHMS[oid] ?? `the one with OID ${oid}`, types);
  const { readPublic, readPrivate } = type.der.open(algorithm);
  if (!privateKey) return readPublic(readBits(publicKey));
  const fields = readPrivate(parseDer(readOctets(privateKey)));
  return publicKey ? joinFields(fields, readPublic(readBits(publicKey))) : fields;
}

/** `rest` is what follows a key's DER. */
export function requireNoMore(rest: Uint8Array): void {
  if (!isPadding(rest)) throw invalidKey("more data follows the key's DER; pass one key, with nothing after it");
}

function isPadding(bytes: Uint8Array): boolean {
  return bytes.every((byte) => PADDING.includes(byte));
}

/** What a wrapper holds. The meaning of the parameters and of each half is the algorithm's own. */
interface KeyInfo {
  readonly algorithm: AlgorithmIdentifier;
  /** A BIT STRING. */
  readonly publicKey: Node | undefined;
  /** An OCTET STRING that holds DER. */
  readonly privateKey?: Node;
}

function readSpki(node: Node): KeyInfo {
  const [algorithm, publicKey] = readSequence(node, /^SB$/);
  return { algorithm: readAlgorithm(algorithm), publicKey };
}

function readPkcs8(node: Node): KeyInfo {
  const [version, algorithm, privateKey, ...optional] = readSequence(node, /^ISOT{0,2}$/);
  if (readInteger(version) > 1n) throw malformed();
  return { algorithm: readAlgorithm(algorithm), privateKey, publicKey: findTagged(optional, 1) };
}

/** The signed part holds: a version (optional), serial number, algorithm, issuer, validity, subject, key, and others. */
const TO_BE_SIGNED = /^T?ISSSSST*$/;

export function isCertificate(node: Node): boolean {
  return shapeOf(node) === 'SSB' && TO_BE_SIGNED.test(shapeOf(readSequence(node, /^SSB$/)[0]));
}

function partsOf(certificate: Node): { issuer: Node; subject: Node; key: Node } {
  const [body] = readSequence(certificate, /^SSB$/);
  const [, , issuer, , subject, key] = readSequence(body, TO_BE_SIGNED).slice(shapeOf(body).indexOf('I'));
  return { issuer, subject, key };
}

/** Gives the subject and the issuer as the base64 of their DER, which serves to compare them but not to show them. */
export function readCertificateNames(bytes: Uint8Array): { subject: string; issuer: string } {
  const { subject, issuer } = partsOf(parseContainer(bytes).node);
  return { subject: encodeBase64(subject.valueBeforeDecodeView), issuer: encodeBase64(issuer.valueBeforeDecodeView) };
}
