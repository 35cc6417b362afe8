/** JSON Web Keys (RFC 7517): finding them in a document, and their members as bytes and numbers. */

import { asBytes } from '../../api/input/values.js';
import { bytesToBigint } from '../../support/integer.js';
import { MAX_KEY_DEPTH } from '../../support/limits.js';
import { checkInputSize, invalidKey, nestedTooDeep } from '../refusals.js';
import { decodeBase64, encodeBase64Url } from './base64.js';

/** An object from outside, of which nothing is known yet. */
export type Members = Readonly<Record<string, unknown>>;

/** Finds every JWK in a value: the value itself, the members of a key set, or those in a larger document. */
export function findJwks(document: unknown): Members[] {
  const found: Members[] = [];
  const seen = new Set<unknown>();
  const visit = (value: unknown, depth: number): void => {
    if (typeof value !== 'object' || value === null || seen.has(value)) return;
    if (depth > MAX_KEY_DEPTH) throw nestedTooDeep();
    seen.add(value);
    const jwk = value as Members;
    if (jwk.kty === undefined) for (const child of Object.values(jwk)) visit(child, depth + 1);
    else found.push(jwk);
  };
  visit(document, 1);
  return found;
}

/** Serializers of typed languages write null or '' for a member that is not set. */
export function jwkMember(jwk: Members, name: string): unknown {
  return jwk[name] === null || jwk[name] === '' ? undefined : jwk[name];
}

export function readJwkBytes(jwk: Members, name: string): Uint8Array | undefined {
  const text = jwkMember(jwk, name);
  if (text === undefined) return undefined;
  // A key vault's client library gives the members already decoded.
  const given = typeof text === 'string' ? text : asBytes(text);
  checkInputSize(given?.length ?? 0);
  const bytes = typeof given === 'string' ? decodeBase64(given) : given && new Uint8Array(given);
  if (!bytes) throw invalidKey(`the JWK's ${name} must be base64url text`);
  return bytes;
}

export function readJwkIntegers(jwk: Members, ...names: string[]): (bigint | undefined)[] {
  return names.map((name) => readJwkBytes(jwk, name)).map((bytes) => bytes && bytesToBigint(bytes));
}

/** Writes the members that have a value as base64url. */
export function writeJwkMembers(members: Record<string, Uint8Array | undefined>): Record<string, string> {
  const written: Record<string, string> = {};
  for (const [name, bytes] of Object.entries(members)) if (bytes) written[name] = encodeBase64Url(bytes);
  return written;
}
