/** Finds the JWKs in parsed JSON (RFC 7517). This is the only part of the scanner that a one-curve entry point has. */
import { MAX_KEY_DEPTH } from '../../support/limits.js';
import { jwkMember, type Members } from '../containers/jwk.js';
import type { KeyFields } from '../key-type.js';
import { checkInputSize, invalidKey, nestedTooDeep } from '../refusals.js';
import { type Entry, faulty } from './entry.js';

export function isJwk(value: unknown): value is Members {
  return (value as Members | null | undefined)?.kty !== undefined;
}

export function isJwkSet(value: unknown): boolean {
  const keys = (value as Members | null | undefined)?.keys;
  return Array.isArray(keys) && !isJwk(value) && (keys.length === 0 || Object.values(keys).some(isJwk));
}

/** Gives an entry for the value itself, for each member of a key set, or for each JWK in a larger document. */
export function findJwks(document: unknown, read: (jwk: Members) => KeyFields): Entry[] {
  const entries: Entry[] = [];
  const seen = new Set<unknown>();
  const isSet = isJwkSet(document);
  let noJwk: Entry | undefined;
  let size = 0;

  // A parsed set has the limit that its text would have. A part counts for no more than it would take there.
  const count = (part: unknown): void => {
    size += 1 + (typeof part === 'string' ? part.length : ArrayBuffer.isView(part) ? part.byteLength : 0);
    checkInputSize(size);
  };
  const visit = (value: unknown, depth: number, flaw?: 'aside'): void => {
    if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value) || seen.has(value)) return;
    if (depth > MAX_KEY_DEPTH) throw nestedTooDeep();
    if (isJwk(value)) {
      if (depth > 1) Object.entries(value).flat(2).forEach(count);
      const role = jwkMember(value, 'd') === undefined ? 'public' : 'private';
      entries.push({ role, jwk: value, flaw, read: () => read(value) });
      return;
    }
    seen.add(value);
    const isList = Array.isArray(value) && Object.values(value).some(isJwk);
    for (const [name, member] of Object.entries(value)) {
      const before = entries.length;
      count(member);
      // A wrapper may say anything of the JWK inside it, such as that it is revoked.
      const isAside = (isSet && depth === 1 && name !== 'keys') || (isList && !isJwk(member));
      visit(member, depth + 1, isAside ? 'aside' : flaw);
      // In a list of JWKs, a member that has lost its kty must not be passed over.
      if (isList && entries.length === before) {
        noJwk ??= faulty('other', invalidKey('a JWK must be an object that has a kty'));
        entries.push(noJwk);
      }
    }
  };
  visit(document, 1);
  return entries;
}
