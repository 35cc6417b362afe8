/** Finds the format of a key that came as text or bytes, taking off one layer of encoding at a time. */

import { MAX_KEY_DEPTH } from '../support/limits.js';
import { type Candidate, ifReadable } from './choose.js';
import { looksLikeDer, readCertificateNames, readDerKey } from './containers/der.js';
import { jwkCandidates } from './containers/jwk.js';
import { findPemBlocks, type PemBlock, readPemContent } from './containers/pem.js';
import { looksLikeSsh, readSshKey, sshReader } from './containers/ssh.js';
import type { EncodedKeyType, KeyFields } from './key-type.js';
import { BARE_KEY, KEY_START, type LiveText, maybeCommentedOut, withoutComments } from './pasted/comments.js';
import { explainNonKey, noKeyFound } from './pasted/explain.js';
import { decodeText, normalizeText, unescapeText } from './pasted/normalize.js';
import { findSshLines } from './pasted/ssh-lines.js';
import { decodeBare, findJson, parseJson } from './pasted/unwrap.js';
import { readJwkOrCertificate } from './read-x5c.js';
import { checkInputSize, invalidKey, nestedTooDeep, type Refusal, refuse, shown } from './refusals.js';

const REFUSED_LABELS: readonly (readonly [RegExp, Refusal])[] = [
  [/^PGP /, 'pgp'],
  [/^SSH2 .*PRIVATE KEY$/, 'sshCom'],
  [/^ENCRYPTED PRIVATE KEY$/, 'encryptedPkcs8'],
  [/PARAMETERS$/, 'parameters'],
  [/REQUEST$/, 'request'],
  [/^(PKCS ?#?7|CMS)/, 'pkcs7'],
  [/^PKCS ?#?12/, 'pkcs12'],
];

/** `search` finds the keys in one layer's text, or gives undefined to have the next layer tried. */
export function searchLayers(
  input: string | Uint8Array,
  types: readonly EncodedKeyType[],
  search: (text: string, types: readonly EncodedKeyType[]) => Candidate[] | undefined,
): Candidate[] {
  checkInputSize(input.length);
  // The readers work on views, and the caller's memory may be shared with another thread.
  let layer: string | Uint8Array | undefined = typeof input === 'string' ? input : new Uint8Array(input);
  for (let depth = 0; depth <= MAX_KEY_DEPTH; depth++) {
    const source: string | Uint8Array = layer;
    if (typeof source !== 'string' && isBinaryKey(source)) {
      return [{ role: 'private', source, read: () => readBinaryKey(source, types) }];
    }
    const text: string = typeof source === 'string' ? source : decodeText(source);
    const candidates = search(text, types);
    if (candidates) return candidates;
    layer = decodeBare(withoutComments(normalizeText(text)).plain);
    if (!layer) {
      const rawLengths = types.flatMap((type) => type.rawLengths);
      throw explainNonKey(input, source, rawLengths);
    }
  }
  throw nestedTooDeep();
}

function isBinaryKey(bytes: Uint8Array): boolean {
  const magic = bytes.subarray(0, 4).join();
  if (magic === '254,237,254,237' || magic === '206,206,206,206') throw refuse('javaKeyStore');
  return looksLikeDer(bytes) || looksLikeSsh(bytes);
}

function readBinaryKey(bytes: Uint8Array, types: readonly EncodedKeyType[]): KeyFields {
  return looksLikeSsh(bytes) ? readSshKey(bytes, types) : readDerKey(bytes, types);
}

/** Finds all that may be a key in a text, however it was pasted. */
export function searchPastedText(raw: string, types: readonly EncodedKeyType[]): Candidate[] | undefined {
  const text = normalizeText(raw);
  const live = withoutComments(text);
  const found = candidatesIn(text, live, types);
  if (live.doubtful) {
    // A live private key wins whether the public keys beside it are live or not, but a verifier must still see them.
    if (!found.some(isPrivate) || /PRIVATE|kty|revoked/i.test(live.doubtful)) throw maybeCommentedOut();
    return found.concat(blocksAndLines(live.doubtful, types));
  }
  const candidates = found.some(isKey) ? found : (searchComments(text, live.plain, types) ?? found);
  return candidates.length > 0 ? candidates : undefined;
}

/**
 * Where nothing live was found, a key behind # was pasted from a comment. That does not hold for an SSH line, since # is
 * how its own file disables it. Gives undefined if the comments are to be passed over.
 */
function searchComments(text: string, live: string, types: readonly EncodedKeyType[]): Candidate[] | undefined {
  const plain = unescapeText(text);
  // A live key that is base64 or hex is read in the next layer.
  if (plain === live || !KEY_START.test(plain) || (BARE_KEY.test(live) && decodeBare(live))) return undefined;
  if (findSshLines(plain, sshReader(types)).length > 0) {
    throw invalidKey(
      'the SSH line is commented out with #; remove the # if its key is to be trusted, or put back any line breaks that were lost',
      'commented-out',
    );
  }
  const found = ifReadable(() => candidatesIn(text, { text, plain }, types));
  const count = found?.filter(isKey).length;
  if (count === 0) return undefined;
  // Several keys, such as a chain, are taken only if every line of the text has the mark.
  const isAlone = count === 1 ? !BARE_KEY.test(live) : text.trim().includes('\n') && !/\w/.test(live);
  if (!found || !isAlone) throw maybeCommentedOut();
  return found;
}

const isKey = ({ role }: Candidate): boolean => role !== 'other';
const isPrivate = ({ role }: Candidate): boolean => role === 'private';

/** Searches a part of a text. If the whole is valid JSON, it has no comments, so all of its JWKs count. */
function candidatesIn(
  whole: string,
  { text, plain }: Pick<LiveText, 'text' | 'plain'>,
  types: readonly EncodedKeyType[],
): Candidate[] {
  const found = blocksAndLines(plain, types);
  if (!mentionsJwk(plain)) return found;
  const document = parseJson(whole);
  const json = typeof document === 'object' ? document : findJson(text, plain);
  if (json !== undefined) return found.concat(jwkCandidates(json, types, readJwkOrCertificate));
  const read = (): never => {
    throw brokenJwk(plain);
  };
  // Beside a private key, a broken JWK counts as a public key that cannot be read.
  return found.some(isPrivate) ? [...found, { role: 'public', read }] : read();
}

function blocksAndLines(plain: string, types: readonly EncodedKeyType[]): Candidate[] {
  const lines = findSshLines(plain, sshReader(types)).map((line): Candidate => ({ role: 'public', ...line }));
  return [...pemCandidates(plain, types), ...lines];
}

export function mentionsJwk(text: string): boolean {
  return /\bkty["'\s]{0,8}:/.test(text);
}

/** Without a brace, the members of a JWK are in another language, such as YAML. */
export function brokenJwk(text: string): Error {
  if (!text.includes('{')) return noKeyFound();
  return invalidKey(
    'this looks like a JWK, but is not valid JSON; pass it unchanged, and check its quotes and commas',
    'damaged',
  );
}

export function pemCandidates(plain: string, types: readonly EncodedKeyType[]): Candidate[] {
  if (plain.includes('PuTTY-User-Key-File-')) throw refuse('putty');
  return findPemBlocks(plain).map((block) => ({ ...pemCandidate(block, types), source: block }));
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
    throw invalidKey(
      `the PEM block's label is ${shown(block.label)}; pass a private key, public key or certificate`,
      'no-key',
    );
  }
  return readBinaryKey(readPemContent(block), types);
}
