/**
 * The work of importKeys, and of importKey with a passphrase. It is apart from import.ts so that a signer's bundle has
 * no cipher, and no rules for sets.
 */
import { unlock } from '#passphrase';
import { amended, SplitpowError } from '../support/errors.js';
import type { Key, KeySet, KeySetEntry, SkippedKey } from './api.js';
import { publicName, publicNameOf } from './choose.js';
import { jwkMember, ktyOf, type Members, readUses } from './containers/jwk.js';
import { keyAmong } from './import.js';
import { keyFrom, materialOf } from './key.js';
import { type EncodedKeyType, invalidMember, unsupportedType } from './key-type.js';
import { asKey } from './read-object.js';
import { checkEntryCount, invalidKey, shown, unsupportedKey } from './refusals.js';
import { maybeCommentedOut } from './scan/comments.js';
import type { Entry } from './scan/entry.js';
import { scan } from './scan/scan.js';
import { splitSetFile } from './scan/set-files.js';
import { WorkLimit } from './work-limit.js';

type Types = readonly EncodedKeyType[];

export function lockedKeyReader(types: Types): (input: unknown, passphrase: Uint8Array) => Key {
  return (input, passphrase) => {
    const key = asKey(input);
    if (key) return key;
    const entries = unlock(scan(input, types), passphrase, types);
    // Otherwise two copies of one key that cannot be opened would be reported as two keys.
    for (const { role, read } of entries) if (role === 'private') read();
    return keyFrom(keyAmong(entries, types));
  };
}

export function keySetReader(types: Types): (input: unknown, passphrase?: Uint8Array) => KeySet {
  return (input, passphrase) => {
    const key = asKey(input);
    if (key) return keySet([key === input ? { key } : { ...(input as KeySetEntry), key }], []);
    const entries = withoutKeylessBlocks(scan(input, types, splitSetFile));
    if (entries.some(({ flaw }) => flaw === 'doubtful')) throw maybeCommentedOut();
    return listEntries(passphrase ? unlock(entries, passphrase, types) : entries, types);
  };
}

/** `skipped` is not enumerable, so that the set still compares and prints as a plain array. */
function keySet(keys: KeySetEntry[], skipped: SkippedKey[]): KeySet {
  return Object.defineProperty(keys, 'skipped', { value: skipped }) as KeySet;
}

/** Parameters and revocation lists are no entries of a set. If there is nothing else, they stay, so that an error says so. */
function withoutKeylessBlocks(entries: Entry[]): Entry[] {
  const rest = entries.filter(
    ({ source }) =>
      !(source && 'label' in source && source.body !== undefined && /(PARAMETERS|CRL)$/.test(source.label)),
  );
  return rest.length > 0 ? rest : entries;
}

/** Lists each key that can be used, and says of every other entry why it is skipped. */
function listEntries(entries: readonly Entry[], types: Types): KeySet {
  checkEntryCount(entries.length);
  const work = new WorkLimit('import the set in parts');
  const results = entries.map((entry, index) => {
    try {
      return readEntry(entry, types, work);
    } catch (error) {
      if (!(error instanceof SplitpowError)) throw error;
      if (work.isSpent || !maySkip(entry, error)) throw placed(error, entry, index);
      return error;
    }
  });

  // As in OpenSSH, a revoked key stays so although another line lists it. So do its private key and its certificates.
  const nameOf = ({ key }: KeySetEntry): string => publicName(materialOf(key));
  const objections = new Map<string | undefined, Objection>();
  for (const { distrusts = [] } of entries) for (const key of distrusts) objections.set(publicNameOf(key), DOUBTED);
  for (const [index, result] of results.entries()) {
    if (entries[index].marker === 'revoked' && 'key' in result) objections.set(nameOf(result), REVOKED);
  }
  const keys: KeySetEntry[] = [];
  const skipped: SkippedKey[] = [];
  for (const [index, result] of results.entries()) {
    const { line } = entries[index];
    const fault = 'key' in result ? objections.size > 0 && objections.get(nameOf(result)) : result;
    if (fault) skipped.push({ index, ...(line && { line }), code: fault.code, message: fault.message });
    else keys.push(result as KeySetEntry);
  }

  // A set may well hold only keys of other kinds. But one with no key that could be read must not pass for empty.
  const first = keys.length > 0 ? -1 : results.findIndex((result) => !('key' in result || isOtherKind(result)));
  if (first >= 0) throw placed(results[first] as SplitpowError, entries[first], first);
  return keySet(keys, skipped);
}

type Objection = Pick<SkippedKey, 'code' | 'message'>;
const REVOKED: Objection = { code: 'INVALID_KEY', message: 'the key is revoked by a line that is marked @revoked' };
const DOUBTED: Objection = {
  code: 'INVALID_KEY',
  message: 'the key also stands on a line whose marker may be a misspelt @revoked; correct that line',
};

/** A wrapper that is not read, such as PKCS#7, is no other kind of key, since it may hold one that is supported. */
function isOtherKind({ code, reason }: SplitpowError): boolean {
  return code === 'UNSUPPORTED_KEY' && reason !== 'format';
}

/**
 * Only a fault of the entry itself is skipped, and not a missing passphrase or a fault of the runtime. A revocation that
 * cannot be read may be about any key of the set, unless it plainly is about one of another kind.
 */
function maySkip({ marker }: Entry, error: SplitpowError): boolean {
  if (marker === 'revoked' || marker === 'unknown') return isOtherKind(error);
  return ['INVALID_KEY', 'UNSUPPORTED_KEY', 'LIMIT_EXCEEDED'].includes(error.code);
}

function placed(error: SplitpowError, { line }: Entry, index: number): SplitpowError {
  return amended(error, `the key at index ${index}${line ? ` (line ${line})` : ''}: ${error.message}`, { index });
}

function readEntry(entry: Entry, types: Types, work: WorkLimit): KeySetEntry {
  const { jwk, kid, comment, options, flaw, marker } = entry;
  if (flaw === 'mended' || (flaw && marker)) {
    const what = marker === 'revoked' ? 'an @revoked line' : 'an SSH line';
    throw invalidKey(`${what} is escaped or damaged; pass it unchanged, on a line of its own`, 'damaged');
  }
  if (flaw) throw unsupportedKey("a key in a set's JSON that is none of the set's keys", 'to use it, pass it alone');
  const details: Omit<KeySetEntry, 'key'> = jwk
    ? readDetails(jwk, types)
    : { ...(kid !== undefined && { kid }), ...(comment && { comment }), ...(options?.length && { options }) };
  // U+FFFD stands for bytes that were not UTF-8. No token would name such a kid, and two that differed could become equal.
  if (details.kid?.includes('\ufffd'))
    throw invalidMember('kid', 'the kid has bytes that are not UTF-8; save the set as UTF-8');
  return { key: keyFrom(work.check(entry.read(), types)), ...details };
}

/** A name, which may have dots or be a URI, as RFC 7517 suggests for a type that is not registered. */
const TYPE_NAME = /^[\w:/-]+(?:\.[\w:/-]+)*$/;

function readDetails(jwk: Members, types: Types): Omit<KeySetEntry, 'key'> {
  // A set may hold types that are newer than its reader. A known one in the wrong case is a mistake.
  const kty = ktyOf(jwk);
  if (typeof kty === 'string' && TYPE_NAME.test(kty) && !/^(RSA|EC|OKP)$/i.test(kty)) {
    throw unsupportedType(shown(kty), types);
  }
  const details: Record<string, string> = {};
  for (const name of ['kid', 'alg', 'use']) {
    const value = jwkMember(jwk, name);
    if (typeof value === 'string') details[name] = value;
    else if (value !== undefined) throw invalidMember(name, `the JWK's ${name} must be a string`);
  }
  const { keyOps } = readUses(jwk);
  return keyOps ? { ...details, keyOps: [...keyOps] } : details;
}
