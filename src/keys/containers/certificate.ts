/** The key in an X.509 certificate (RFC 5280). Nothing else in it is checked: not its signature, dates or purpose. */
import { encodeBase64 } from './base64.js';
import { type Node, parseContainer, readSequence, shapeOf } from './der.js';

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

/** Gives the certificate's SubjectPublicKeyInfo. */
export function readCertificateKey(certificate: Node): Node {
  return partsOf(certificate).key;
}

/** Gives the names in a form that is good only for comparing. */
export function readCertificateNames(bytes: Uint8Array): { subject: string; issuer: string } {
  const { subject, issuer } = partsOf(parseContainer(bytes).node);
  return { subject: encodeBase64(subject.valueBeforeDecodeView), issuer: encodeBase64(issuer.valueBeforeDecodeView) };
}
