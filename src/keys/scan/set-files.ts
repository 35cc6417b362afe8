/**
 * The files that have a place for each key: authorized_keys, known_hosts and allowed_signers, and a JSON object of
 * certificates. Only importKeys needs to know the places, so a signer's bundle lacks this module.
 *
 * An SSH line says what its key may do, so nothing in it is repaired. It is read as OpenSSH would read it (sshd(8) and
 * ssh-keygen(1)), or it is an entry that cannot be read.
 */
import { decodeBase64, encodeBase64 } from '../containers/base64.js';
import { readJwk } from '../containers/jwk.js';
import { AUTHORITY } from '../key.js';
import type { EncodedKeyType } from '../key-type.js';
import { checkEntryCount, invalidKey, refuse, unsupportedKey } from '../refusals.js';
import { hidesRevocation, KEY_START, revokesAKey, withoutComments } from './comments.js';
import { type Entry, faulty } from './entry.js';
import { findJwks } from './jwks.js';
import { parseJson, searchPasted } from './pasted.js';
import type { Splitter } from './scan.js';
import { findSshKeys } from './ssh-lines.js';
import { normalizeText, remarkOnCharacters, unescapeText } from './text.js';

type Types = readonly EncodedKeyType[];

export const splitSetFile: Splitter = (text, document, types) =>
  splitCertificates(document ?? certificatesInText(text, types), types) ?? splitSshFile(text, types);

/** Google and Firebase publish their keys as an object with a certificate under each `kid`. */
function splitCertificates(document: unknown, types: Types): Entry[] | undefined {
  if (typeof document !== 'object' || document === null || Array.isArray(document)) return undefined;
  const members = Object.entries(document);
  const isCertificate = (value: unknown): value is string =>
    typeof value === 'string' && /^\s*-----BEGIN CERTIFICATE-----/.test(value);
  // A member with no key may be a certificate that was lost. A key of another form makes this another kind of document.
  const fits = (value: unknown): boolean =>
    isCertificate(value) ||
    (!/revoked/i.test(JSON.stringify(value)) && !KEY_START.test(unescapeText(JSON.stringify(value))));
  if (!members.some(([, value]) => isCertificate(value)) || !members.every(([, value]) => fits(value)))
    return undefined;

  const lost = faulty('other', invalidKey('each member of a JSON object of certificates must be one, in PEM'));
  return members.flatMap(([kid, value]) => {
    if (!isCertificate(value)) return lost;
    // The rest of a chain are the issuers of the first certificate, and must not pass for the key of that name.
    const [first, ...issuers] = searchPasted(value, { types, written: value });
    return [{ ...first, kid }, ...issuers];
  });
}

/** A line of this base64 may start with AAAA, and must not then be counted as an SSH key. */
const CERTIFICATE_BODY = /(?<=BEGIN CERTIFICATE-----)[\w\s+/=]*/g;

/**
 * Parses an object of certificates that stands after `NAME=` or in a fence. Gives undefined for any other text. Read as a PEM
 * bundle, it would give its keys without their names.
 */
function certificatesInText(text: string, types: Types): unknown {
  const json = text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1);
  // They are counted in the repaired text, so that curly quotes, say, give an error and not keys that have lost their names.
  const members = normalizeText(json).split(/":\s*"-----BEGIN CERTIFICATE-----/).length - 1;
  if (members === 0) return undefined;
  // Those members must be all of the text's keys, and all must be live.
  const { plain, doubtful } = withoutComments(normalizeText(text));
  const countKeys = (part: string): number => part.replace(CERTIFICATE_BODY, '').split(KEY_START).length - 1;
  if (doubtful || /revoked/i.test(plain)) return undefined;
  if (countKeys(plain) !== members || countKeys(unescapeText(text)) !== members) return undefined;
  const document = parseJson(json);
  // The search for JWKs also holds the document to the limit on nesting.
  if (document) return findJwks(document, (jwk) => readJwk(jwk, types)).length === 0 ? document : undefined;
  const fault = `this looks like an object of certificates, but is not valid JSON${remarkOnCharacters(json)}`;
  throw invalidKey(`${fault}; pass it unchanged, and check its quotes and commas`, 'damaged');
}

/** A line, or a whole PEM block. */
interface Piece {
  readonly line: number;
  readonly text: string;
  readonly isBlock?: boolean;
  /** This is there if the piece is a sound SSH line. */
  readonly entry?: Entry | undefined;
}

/** This shows that a line was meant as an SSH key's, even if it is too damaged to be read as one. */
const SSH_TYPE = /\b(ssh-(rsa|dss|ed25519)|ecdsa-sha2-nistp\d{3})\b/;

const DAMAGED_LINE =
  'this is not a line of authorized_keys or known_hosts; pass the file unchanged, in UTF-8, with each key on one line that ends in a line feed';
const DAMAGED_REVOCATION = 'an @revoked line is damaged; pass the file unchanged, in UTF-8, with each key on one line';

function splitSshFile(text: string, types: Types): Entry[] | undefined {
  const pieces = gatherBlocks(liveLines(text, types));
  if (pieces.length === 0) return [];
  // PuTTY's first line names an SSH type, so it would be reported as a damaged line.
  if (pieces[0].text.startsWith('PuTTY-User-Key-File-')) throw refuse('putty');
  const isSshLine = ({ text, isBlock, entry }: Piece) =>
    entry || (!isBlock && (SSH_TYPE.test(text.replaceAll('\0', '')) || mayRevoke(text)));
  if (!pieces.some(isSshLine)) return undefined;
  checkEntryCount(pieces.length);

  const unread = (message: string): Entry => faulty('other', invalidKey(message, 'damaged'));
  // A file may have very many damaged lines, so those with the same message share one error.
  const shared = new Map<string, Entry>();
  const damagedLine = (usual: string, text: string): Entry => {
    const message = usual.replace(';', `${remarkOnCharacters(text)};`);
    const entry = shared.get(message) ?? unread(message);
    shared.set(message, entry);
    return entry;
  };
  const governed = unread(
    'an earlier line that cannot be read may hold the options of this key, or comment it out; correct or delete that line',
  );
  const version1 = faulty('other', unsupportedKey("a key of SSH's first version", 'make a new one with ssh-keygen'));

  const reach = new ReachOfDamage();
  return pieces.flatMap((piece): Entry | Entry[] => {
    const { line, text, isBlock, entry } = piece;
    const isGoverned = reach.covers(piece);
    if (entry && !isGoverned) return { ...entry, line };
    // The marker stays on the entry, so that importKeys does not skip it.
    if (mayRevoke(text)) return { ...damagedLine(DAMAGED_REVOCATION, text), marker: 'revoked', line };
    if (isGoverned) return { ...governed, line };
    if (isBlock) return searchPasted(text, { types, written: text }).map((block) => ({ ...block, line }));
    const damaged = damagedLine(DAMAGED_LINE, text);
    if (ODD_MARKER.test(text)) return { ...damaged, line, distrusts: findSshKeys(text, types) };
    return { ...(VERSION_1_KEY.test(text) && !text.includes('AAAA') ? version1 : damaged), line };
  });
}

/** Whether a line has the marker @revoked, although it may be misspelt or escaped. */
function mayRevoke(line: string): boolean {
  return /[@%&\\]/.test(line) && /@ *revok/i.test(unescapeText(line));
}

/** Any marker but @cert-authority may be a misspelt @revoked, and so may that word without its @. */
const ODD_MARKER = /^(?:@(?!cert-authority\s)|\W*revoked\s)/i;
/** The key of SSH's first version is three decimal numbers. Old files still hold such lines. */
const VERSION_1_KEY = /(?:^|[ \t])\d{3,5}[ \t]+\d+[ \t]+\d{100}/;
/** A marker, an option with a value, or one of the options that restrict a key and have none. */
const OPTIONS = /^@|="|\b(?:cert-authority|restrict|no-[\w-]+|verify-required)\b/i;

/**
 * OpenSSH reads each line alone. But a line that holds only options may be the start of the next, which a mail has wrapped,
 * and a line may open a comment that goes on. To list the keys that follow would give them more trust than was meant.
 */
class ReachOfDamage {
  #awaited: string | undefined;
  #followsOptions = false;

  /** Takes each piece in turn, and tells whether a sound one is under the damage before it. */
  covers({ text, isBlock, entry }: Piece): boolean {
    const isSound = isBlock || entry !== undefined;
    const isCovered = isSound && (this.#awaited !== undefined || (this.#followsOptions && !isBlock));
    // Options may be wrapped over many lines, and reach as far as the first key.
    this.#followsOptions = !isSound && !hasOwnKey(text) && (this.#followsOptions || OPTIONS.test(text));
    const prose = isSound ? (entry?.comment ?? '') : text;
    if (this.#awaited === undefined || prose.includes(this.#awaited)) this.#awaited = endOfOpenComment(prose);
    return isCovered;
  }
}

/** Whether a damaged line has a key's type or base64 outside its quotes. A last quote may close a value from the line before. */
function hasOwnKey(line: string): boolean {
  const unquoted = line.slice(line.lastIndexOf('"') + 1);
  return SSH_TYPE.test(unquoted) || /(?<!\S)AAAA/.test(unquoted);
}

/** If a line leaves a comment open, this gives the text that will close it. */
function endOfOpenComment(line: string): string | undefined {
  // After a name, as in /srv/*, those characters are a pattern for files.
  if (/(?<![\w/])\/\*/.test(line.slice(line.lastIndexOf('*/') + 1))) return '*/';
  if (line.lastIndexOf('<!--') > line.lastIndexOf('-->')) return '-->';
  return line.includes('#') && line.endsWith('="') ? '"' : undefined;
}

/** Gives the lines that are neither blank nor disabled. As in OpenSSH, only a line feed ends one. */
function liveLines(file: string, types: Types): Piece[] {
  const isOneLine = !file.trim().includes('\n');
  return file.split('\n').flatMap((written, i) => {
    // Files that were joined may each have had a byte-order mark.
    const text = written.replace(/^\ufeff?[ \t]*/, '').trimEnd();
    const isLive = text !== '' && !text.startsWith('#');
    const entry = isLive && text.includes('AAAA') ? readLine(text, types) : undefined;
    if (isLive ? hidesLine(entry?.comment ?? '', isOneLine) : disabledLineHidesLine(text, isOneLine)) {
      throw invalidKey(
        'a comment holds a further key or an @revoked line, so the line breaks may be lost, escaped, or carriage returns ' +
          'alone; put line feeds back, or delete the comment',
        'commented-out',
      );
    }
    return isLive ? { line: i + 1, text, entry } : [];
  });
}

/**
 * A file that has lost its line feeds looks like one line with a long comment, and the keys in that would go missing.
 * Where there are other lines, a comment may quote a key, but must still not hide a revocation.
 */
function hidesLine(comment: string, isOneLine: boolean): boolean {
  return revokesAKey(comment) || (isOneLine && KEY_START.test(comment));
}

/**
 * A disabled line may have one key of its own, which comes before any carriage return or escaped line break. So a comment and a
 * single key that a space has joined, as in `# laptop ssh-ed25519 AAAA…`, cannot be told from one, and that key is left out.
 */
function disabledLineHidesLine(line: string, isOneLine: boolean): boolean {
  if (hidesRevocation(line)) return true;
  const lostBreak = isOneLine ? line.search(/\r|\\n|`n|%0A/i) : -1;
  return (isOneLine && line.split(KEY_START).length > 2) || (lostBreak >= 0 && KEY_START.test(line.slice(lostBreak)));
}

const BEGIN_LINE = /^-{4,5} ?BEGIN [^-]*-{4,5}$/;
const END_LINE = /^-{4,5} ?END [^-]*-{4,5}$/;

/** Joins the lines of each PEM block. A block that has lost its END line stops before the next SSH line. */
function gatherBlocks(lines: readonly Piece[]): Piece[] {
  const pieces: Piece[] = [];
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    const isBlock = BEGIN_LINE.test(lines[start].text);
    while (isBlock && end < lines.length && !lines[end].entry && !END_LINE.test(lines[end - 1].text)) end++;
    const texts = lines.slice(start, end).map(({ text }) => text);
    pieces.push(isBlock ? { line: lines[start].line, text: texts.join('\n'), isBlock } : lines[start]);
  }
  return pieces;
}

/** Only a quote can be escaped, and so a backslash cannot. A quote that is not closed takes the rest of the line. */
const QUOTED = /"((?:\\"|[^"])*)("?)/g;
/** What precedes a key: a marker; options, hosts or principals; and in allowed_signers, options after the principals. */
const FIELDS = /^(?:@(cert-authority|revoked)[ \t]+)?(?:([^ \t]+)[ \t]+(?:([^ \t]+)[ \t]+)?)?$/;
const SIGNER_OPTION = /^(?:cert-authority|(?:namespaces|valid-after|valid-before)="_*")$/i;
const OPTION_WITH_VALUE = /^(?:[A-Za-z][\w-]*=)?"_*"$/;
const HASHED_HOST = /^\|[\w|+/=]+$/;
/**
 * A flag, a host or a principal, in letters of any script. It must not start with the mark of a quoted mail, a list or another
 * language's comment, and has no #, = or backslash, since those show that the line was pasted from elsewhere.
 */
const NAME = /^[\p{L}\p{N}_*?![:.][\p{L}\p{M}\p{N}_*?![\]:.%+/@~$&'^{}()|-]*$/u;

/** Gives undefined unless the line, which must have been trimmed, is one that OpenSSH would take. */
function readLine(line: string, types: Types): Entry | undefined {
  // With its quoted values masked, a line's blanks and commas are all separators, and its first key is its own.
  const masked = maskQuoted(line);
  const [key] = findSshKeys(masked, types);
  const fields = key && FIELDS.exec(masked.slice(0, key.at));
  if (!fields) return undefined;

  const [prefix, marker, first = '', second = ''] = fields;
  const itemsOf = (field: string): string[] => field.split(',').filter((item) => item !== '');
  const isSound =
    itemsOf(first).every((item) => [NAME, OPTION_WITH_VALUE, HASHED_HOST].some((form) => form.test(item))) &&
    itemsOf(second).every((item) => SIGNER_OPTION.test(item)) &&
    // In `laptop@revoked ssh-…`, a line break has gone missing.
    (key.marker === 'revoked') === (marker === 'revoked') &&
    // U+FFFD stands for bytes that were not UTF-8, so an option that has it is no longer what its file says.
    !line.slice(0, key.at).includes('\ufffd') &&
    /^\S+[ \t]+\S+$/.test(line.slice(key.at, key.end)) &&
    /^(?:[ \t]|$)/.test(line.slice(key.end)) &&
    // OpenSSH takes only the one right spelling of the base64, with its padding.
    encodeBase64(decodeBase64(key.base64) ?? new Uint8Array(0)) === key.base64;
  if (!isSound) return undefined;

  // The pattern leaves out the @ of a marker.
  const items = prefix.matchAll(/[^ \t,@][^ \t,]*/g);
  return {
    role: 'public',
    marker: key.marker,
    options: Array.from(items, ({ 0: item, index }) => line.slice(index, index + item.length)),
    comment: line.slice(key.end).replace(/^[ \t]+/, ''),
    read: key.marker === 'cert-authority' ? () => ({ ...key.read(), use: AUTHORITY }) : key.read,
  };
}

function maskQuoted(line: string): string {
  return line.replace(QUOTED, (_, value: string, close: string) => `"${'_'.repeat(value.length)}${close}`);
}
