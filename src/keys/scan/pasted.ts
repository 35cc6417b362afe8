/** Finds the PEM blocks, SSH keys and JWKs that are live in a text, however it was pasted. */
import { attempt } from '../../support/errors.js';
import { looksLikeDer, readDerKey } from '../containers/der.js';
import { findPemBlocks, type PemBlock, readPemContent } from '../containers/pem.js';
import { looksLikeSsh, readSshKey } from '../containers/ssh.js';
import type { EncodedKeyType, KeyFields } from '../key-type.js';
import { ifReadable, invalidKey, noKeyFound, type Refusal, refuse, shown } from '../refusals.js';
import { BARE_KEY, KEY_START, maybeCommentedOut, revokesAKey, withoutComments } from './comments.js';
import { type Entry, faulty } from './entry.js';
import { findJwks } from './jwks.js';
import { readJwkOrCertificate } from './objects.js';
import { findSshKeys, refuseMarker } from './ssh-lines.js';
import { decodeBare, normalizeText, remarkOnCharacters, unescapeText } from './text.js';

export interface Search {
  readonly types: readonly EncodedKeyType[];
  /** The text as it is written, if its JSON must not be repaired, since that could change what it says about a key. */
  readonly written?: string | undefined;
  /** If the text is what remains of a JSON document, the JWKs that were taken out of it. */
  readonly jwks?: readonly Entry[];
}

/** An entry, and where it starts in the text. */
type Placed = Entry & { readonly at: number };

const isKey = ({ role }: Entry): boolean => role !== 'other';
const isPrivate = ({ role }: Entry): boolean => role === 'private';
const inDoubt = (entry: Entry): Entry => ({ ...entry, flaw: 'doubtful' });

export function searchPasted(raw: string, search: Search): Entry[] {
  const text = normalizeText(raw);
  const { text: live, plain, doubtful } = withoutComments(text);
  const found = entriesIn(live, plain, search);
  if (doubtful) {
    // A live private key wins whether the public keys beside it are live or not, but a verifier must still see them.
    if (!found.some(isPrivate) || /PRIVATE|kty|revoked/i.test(doubtful)) throw maybeCommentedOut();
    return found.concat(blocksAndLines(doubtful, search.types)).map(inDoubt);
  }
  return found.some(isKey) ? found : (searchComments(text, plain, search)?.map(inDoubt) ?? found);
}

/**
 * Where nothing live was found, a key behind # was pasted from a comment. That does not hold for an SSH line, since # is
 * how its own file disables it. Gives undefined if the comments are to be passed over.
 */
function searchComments(text: string, live: string, search: Search): Entry[] | undefined {
  const plain = unescapeText(text);
  // A live key that is base64 or hex is read in the next layer.
  if (plain === live || !KEY_START.test(plain) || (BARE_KEY.test(live) && decodeBare(live))) return undefined;
  if (sshKeysIn(plain, search.types).length > 0) {
    throw invalidKey(
      'the SSH line is commented out with #; remove the # if its key is to be trusted, or put back any line breaks that were lost',
      'commented-out',
    );
  }
  const found = ifReadable(() => entriesIn(text, plain, search));
  const count = found?.filter(isKey).length;
  if (count === 0) return undefined;
  // Several keys, such as a chain, are taken only if every line of the text has the mark.
  const isAlone = count === 1 ? !BARE_KEY.test(live) : text.trim().includes('\n') && !/\w/.test(live);
  if (!found || !isAlone) throw maybeCommentedOut();
  return found;
}

/** `plain` is the text with its escapes taken off. */
function entriesIn(text: string, plain: string, { types, written, jwks }: Search): Entry[] {
  const found = blocksAndLines(plain, types);
  const mentionsJwk = /\bkty["'\s]{0,8}:/.test(plain);
  if (jwks || !mentionsJwk) {
    // What valid JSON still mentions is a JWK in one of its strings. That is not read, but a set must report it.
    return [...(jwks ?? []), ...found, ...(mentionsJwk && written ? [faulty('other', brokenJwk(plain))] : [])];
  }

  // Each try undoes more: escapes, a margin and wrapped lines, and then the quotes of CSV and Python.
  const unbroken = withoutMargin(plain).replaceAll('\n', '');
  const mended = findJson([text, unbroken, unbroken.replace(/""|'/g, '"')]);
  const json = mended && written ? findJson([written.replace(/^[ \t\ufeff]*#.*/gm, '')]) : mended;
  // Beside a private key, or in a set, a broken JWK counts as a public key that cannot be read.
  if (!json && !written && !found.some(isPrivate)) throw brokenJwk(plain);

  // A block or a line inside the JSON is only quoted there. Where the JSON is broken, its end is not known.
  const [start, end] = [plain.indexOf('{'), json ? plain.lastIndexOf('}') : plain.length];
  return [
    ...found.filter(({ at }) => at < start),
    ...(json
      ? findJwks(json, (jwk) => readJwkOrCertificate(jwk, types))
      : [faulty('public', brokenJwk(plain, written))]),
    ...found
      .filter(({ at }) => at >= start)
      .map((entry): Entry => (entry.at < end ? { ...entry, flaw: 'aside' } : entry)),
  ];
}

/** Takes the marks of a quoted mail or a comment off JSON, if all its lines have them. A mark on only some may disable those. */
function withoutMargin(text: string): string {
  const lines = text.slice(text.lastIndexOf('\n', text.indexOf('{')) + 1, text.lastIndexOf('}') + 1).split('\n');
  const margin = /^[ >#/*+;]*/.exec(lines[0])?.[0].trimEnd();
  if (!margin || !lines.every((line) => line.startsWith(margin))) return text;
  return text.replace(/^.*/gm, (line) => (line.startsWith(margin) ? line.slice(margin.length).trimStart() : line));
}

/** Parses the JSON in a text, where it may stand after `NAME=` or in quotes. */
function findJson(texts: readonly string[]): unknown {
  for (const text of texts) {
    const between = (open: string, close: string): unknown =>
      parseJson(text.slice(text.indexOf(open), text.lastIndexOf(close) + 1));
    // Brackets count only around the braces: otherwise they are a member of a broken JWK.
    const isList = text.indexOf('[') < text.indexOf('{') && text.lastIndexOf(']') > text.lastIndexOf('}');
    const value = between('{', '}') ?? (isList ? between('[', ']') : undefined);
    if (value !== undefined) return value;
  }
  return undefined;
}

/** Gives undefined for text that is no JSON object, array or string. The parser's message quotes the text, so it is dropped. */
export function parseJson(text: string): unknown {
  return /^[{["]/.test(text) ? attempt(() => JSON.parse(text)) : undefined;
}

/** Without a brace, the members of a JWK are in another language, such as YAML. */
function brokenJwk(text: string, written = ''): Error {
  if (!text.includes('{')) return noKeyFound();
  return invalidKey(
    `this looks like a JWK, but is not valid JSON${remarkOnCharacters(written)}; pass it unchanged, and check its quotes and commas`,
    'damaged',
  );
}

function blocksAndLines(plain: string, types: readonly EncodedKeyType[]): Placed[] {
  const lines = sshKeysIn(plain, types);
  if (plain.includes('PuTTY-User-Key-File-')) throw refuse('putty');
  return [...findPemBlocks(plain).map((block) => pemEntry(block, types)), ...lines];
}

function sshKeysIn(plain: string, types: readonly EncodedKeyType[]): Placed[] {
  const keys = findSshKeys(plain, types);
  // A marker whose key cannot be found may be meant for any key of the input.
  const rest = plain.slice(keys.at(-1)?.end);
  if (/(?:^|-)[ "'>]*@revoked/im.test(rest) || revokesAKey(rest)) throw refuseMarker('revoked');
  return keys.map((key) => ({ ...key, flaw: 'mended' }));
}

const ROLES: readonly (readonly [RegExp, Entry['role']])[] = [
  [/CERTIFICATE$/, 'certificate'],
  [/PRIVATE KEY/, 'private'],
  [/PUBLIC KEY$/, 'public'],
];

const REFUSED_LABELS: readonly (readonly [RegExp, Refusal])[] = [
  [/^PGP /, 'pgp'],
  [/^SSH2 .*PRIVATE KEY$/, 'sshCom'],
  [/^ENCRYPTED PRIVATE KEY$/, 'encryptedPkcs8'],
  [/PARAMETERS$/, 'parameters'],
  [/REQUEST$/, 'request'],
  [/^(PKCS ?#?7|CMS)/, 'pkcs7'],
  [/^PKCS ?#?12/, 'pkcs12'],
];

/** A block's label gives only its role. Its content gives its format, as labels are often wrong. */
function pemEntry(block: PemBlock, types: readonly EncodedKeyType[]): Placed {
  const { label, at } = block;
  const read = (): KeyFields => {
    const refused = REFUSED_LABELS.find(([pattern]) => pattern.test(label));
    if (refused) throw refuse(refused[1]);
    if (/(KEY|CERTIFICATE)$/.test(label)) return readBinaryKey(readPemContent(block), types);
    throw invalidKey(
      `the PEM block's label is ${shown(label)}; pass a private key, public key or certificate`,
      'no-key',
    );
  };
  return { role: ROLES.find(([pattern]) => pattern.test(label))?.[1] ?? 'other', at, source: block, read };
}

export function isBinaryKey(bytes: Uint8Array): boolean {
  const magic = bytes.subarray(0, 4).join();
  if (magic === '254,237,254,237' || magic === '206,206,206,206') throw refuse('javaKeyStore');
  return looksLikeDer(bytes) || looksLikeSsh(bytes);
}

export function readBinaryKey(bytes: Uint8Array, types: readonly EncodedKeyType[]): KeyFields {
  return looksLikeSsh(bytes) ? readSshKey(bytes, types) : readDerKey(bytes, types);
}
