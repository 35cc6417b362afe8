/** Finds the format of a key that came as text or bytes, taking off one layer of encoding at a time. */

import { readCertificateNames } from '../formats/certificate.js';
import { looksLikeDer } from '../formats/der.js';
import { explainNonKey } from '../formats/pasted/explain.js';
import { decodeText, normalizeText, unescapeText } from '../formats/pasted/normalize.js';
import { decodeBare, findJson } from '../formats/pasted/unwrap.js';
import { findPemBlocks, type PemBlock, readPemContent } from '../formats/pem.js';
import { checkInputSize, invalidKey, nestedTooDeep, shown } from '../formats/refusals.js';
import { findSshLines, looksLikeSsh, readSsh, type SshReader } from '../formats/ssh.js';
import { type Refusal, refuse } from '../formats/unread.js';
import { MAX_KEY_DEPTH } from '../support/limits.js';
import { type Candidate, chooseKey } from './choose.js';
import { type EncodedKeyType, joinFields, type KeyFields, unsupportedType } from './key-type.js';
import { readDerKey } from './read-der.js';
import { jwkCandidates } from './read-jwk.js';

const REFUSED_LABELS: readonly (readonly [RegExp, Refusal])[] = [
  [/^PGP /, 'pgp'],
  [/^SSH2 .*PRIVATE KEY$/, 'sshCom'],
  [/^ENCRYPTED PRIVATE KEY$/, 'encryptedPkcs8'],
  [/PARAMETERS$/, 'parameters'],
  [/REQUEST$/, 'request'],
  [/^(PKCS ?#?7|CMS)/, 'pkcs7'],
  [/^PKCS ?#?12/, 'pkcs12'],
];

export function readEncoded(input: string | Uint8Array, types: readonly EncodedKeyType[]): KeyFields {
  checkInputSize(input.length);
  let layer = input;
  for (let depth = 0; depth <= MAX_KEY_DEPTH; depth++) {
    const binary = typeof layer === 'string' || layer.length === 0 ? undefined : readBinary(layer, types);
    if (binary) return binary;
    const text = normalizeText(typeof layer === 'string' ? layer : decodeText(layer));
    const plain = unescapeText(text);
    const candidates = findCandidates(text, plain, types);
    if (candidates.length > 0) return chooseKey(candidates, types);
    const inner = decodeBare(plain);
    if (!inner)
      throw explainNonKey(
        input,
        layer,
        types.flatMap(({ rawLengths }) => rawLengths),
      );
    layer = inner;
  }
  throw nestedTooDeep();
}

function readBinary(bytes: Uint8Array, types: readonly EncodedKeyType[]): KeyFields | undefined {
  if (looksLikeDer(bytes)) return readDerKey(bytes, types);
  if (looksLikeSsh(bytes)) return readSshKey(bytes, types);
  const magic = bytes.subarray(0, 4).join();
  if (magic === '254,237,254,237' || magic === '206,206,206,206') throw refuse('javaKeyStore');
  return undefined;
}

function findCandidates(text: string, plain: string, types: readonly EncodedKeyType[]): Candidate[] {
  if (plain.includes('PuTTY-User-Key-File-')) throw refuse('putty');
  const found: Candidate[] = [
    ...findPemBlocks(plain).map((block) => pemCandidate(block, types)),
    ...findSshLines(plain, sshReader(types)).map((read) => ({ role: 'public' as const, read })),
  ];
  if (!/\bkty["'\s]{0,8}:/.test(plain)) return found;
  const json = findJson(text, plain);
  if (json !== undefined) return [...found, ...jwkCandidates(json, types)];
  if (found.some(({ role }) => role === 'private')) return found;
  throw invalidKey('this looks like a JWK, but is not valid JSON; pass one JWK, and check its quotes and commas');
}

/** A block's label gives only its role. Its content gives its format, as labels are often wrong. */
function pemCandidate(block: PemBlock, types: readonly EncodedKeyType[]): Candidate {
  const read = (): KeyFields => readBlock(block, types);
  if (block.label.endsWith('CERTIFICATE')) {
    return { role: 'certificate', read, names: () => readCertificateNames(readPemContent(block)) };
  }
  if (block.label.includes('PRIVATE KEY')) return { role: 'private', read };
  return { role: block.label.endsWith('PUBLIC KEY') ? 'public' : 'other', read };
}

function readBlock(block: PemBlock, types: readonly EncodedKeyType[]): KeyFields {
  const refused = REFUSED_LABELS.find(([pattern]) => pattern.test(block.label));
  if (refused) throw refuse(refused[1]);
  if (!/(KEY|CERTIFICATE)$/.test(block.label)) {
    throw invalidKey(`the PEM block's label is ${shown(block.label)}; pass a private key, public key or certificate`);
  }
  const content = readPemContent(block);
  return looksLikeSsh(content) ? readSshKey(content, types) : readDerKey(content, types);
}

function readSshKey(bytes: Uint8Array, types: readonly EncodedKeyType[]): KeyFields {
  const [key, publicHalf] = readSsh(bytes, sshReader(types));
  return publicHalf ? joinFields(key, publicHalf) : key;
}

function sshReader(types: readonly EncodedKeyType[]): SshReader<KeyFields> {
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
