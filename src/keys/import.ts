/** The work of importKey where every format is read. */

import { asBytes, isBuffer, tagOf } from '../api/input/values.js';
import type { Key } from './api.js';
import { type Candidate, chooseKey, ifReadable, publicName, publicNameOf, refuseOtherPublicKeys } from './choose.js';
import { findJwks, jwkCandidates, type Members } from './containers/jwk.js';
import { jsonTextOf } from './containers/parsed-json.js';
import { isKey, materialOf } from './key.js';
import type { EncodedKeyType, KeyFields } from './key-type.js';
import { checkedKey, readObject } from './read-object.js';
import { type KeyObject, readCryptoKey, readKeyObject, type WebKey } from './read-platform.js';
import { searchLayers, searchPastedText } from './read-text.js';
import { readJwkOrCertificate } from './read-x5c.js';
import { checkInputSize } from './refusals.js';

/**
 * node:crypto takes its options beside a `key`, and a caller may put splitpow's there too. An object that has one is no
 * document, and reading it as one would drop them.
 */
const OPTION =
  /^(passphrase|padding|saltLength|dsaEncoding|oaep\w+|encoding|format|type|alg|hash|mgf1Hash|scheme|lowS|deterministic)$/;

/** More certificates than this are a list of authorities, which is not worth parsing. */
const LONGEST_CHAIN = 10;

/** Which half of a key the caller will use. 'any' takes the private key if there is one. */
export type Need = 'any' | 'public';

/** Reads and checks a key, in the forms and of the types that an entry point takes. `need` is 'any' by default. */
export type KeyReader = (input: unknown, need?: Need) => Key;

/** The reader of every format, for keys of these types. It gives a Key back as it is, whatever its type. */
export function anyKeyReader(types: readonly EncodedKeyType[]): KeyReader {
  return (input, need) => (isKey(input) ? input : keyAmong(findCandidates(input, types), types, need));
}

/** Reads and checks the key that is meant. Beside a private key, certificates are parsed only if a public key is needed. */
export function keyAmong(candidates: readonly Candidate[], types: readonly EncodedKeyType[], need: Need = 'any'): Key {
  const certificates = candidates.filter((candidate) => candidate.role === 'certificate');
  const others = candidates.filter(({ role }) => role !== 'certificate');
  if (!others.some(({ role }) => role === 'private')) {
    for (const { objection } of others) if (objection) throw objection();
    return checkedKey(chooseKey([...others, ...leafCertificates(certificates)], types), types);
  }

  const key = checkedKey(chooseKey(others, types), types);
  const own = publicName(materialOf(key));
  const publicKeys = others.filter(({ role }) => role === 'public');
  // What a line says about a public key holds for its private key too. A line that cannot be read may be about any key.
  for (const line of publicKeys) if (line.objection && (publicNameOf(line) ?? own) === own) throw line.objection();

  if (need === 'public') {
    // A chain with a link missing or damaged seems to have several leaves, so it is enough that one is the key's own.
    const leaves = ifReadable(() => leafCertificates(certificates)) ?? certificates;
    const isOwnChain = leaves.some((leaf) => publicNameOf(leaf) === own);
    refuseOtherPublicKeys(isOwnChain ? publicKeys : [...publicKeys, ...leaves], materialOf(key));
  }
  return key;
}

/** A chain stands for the key of the certificate that issued none of the others, in whatever order they come. */
function leafCertificates(certificates: readonly (Candidate & { role: 'certificate' })[]): readonly Candidate[] {
  if (certificates.length < 2 || certificates.length > LONGEST_CHAIN) return certificates;
  const names = certificates.map((certificate) => certificate.names());
  const issuers = new Set(names.filter(({ subject, issuer }) => subject !== issuer).map(({ issuer }) => issuer));
  const leaves = certificates.filter((_, i) => !issuers.has(names[i].subject));
  return leaves.length > 0 ? leaves : certificates;
}

/** Finds all that may be the key, in any input but a Key. */
export function findCandidates(input: unknown, types: readonly EncodedKeyType[]): Candidate[] {
  const encoded = asEncoded(input);
  if (encoded !== undefined) return searchLayers(encoded, types, searchPastedText);
  const object = input as Members | undefined;
  if (object?.kty !== undefined || (Array.isArray(object?.keys) && findJwks(object).length > 0)) {
    return jwkCandidates(object, types, readJwkOrCertificate);
  }
  const text = documentText(input, types);
  return (text && searchPastedText(text, types)) || [{ role: 'private', read: () => readLoneKey(input, types) }];
}

/** Gives text or bytes as such, and undefined for any other input. */
export function asEncoded(input: unknown): string | Uint8Array | undefined {
  if (typeof input === 'string') return input;
  // A detached buffer is empty, and cannot be viewed.
  return isBuffer(input) && !input.byteLength ? '' : asBytes(input);
}

/** Gives the text of parsed JSON that may have a key somewhere in it, and undefined for any other input. */
export function documentText(input: unknown, types: readonly EncodedKeyType[]): string | undefined {
  if (typeof input !== 'object' || input === null) return undefined;
  const { key, type, n, d } = input as Members;
  // The numbers of a toy key are JSON too.
  const isNumbers = typeof (n ?? d) === 'number' && types.some(({ names }) => names.includes(type as Key['type']));
  if (isNumbers || (key !== undefined && Object.keys(input).some((name) => OPTION.test(name)))) return undefined;
  const text = jsonTextOf(input);
  checkInputSize(text?.length ?? 0);
  return text;
}

/** Reads an object that is one key, or explains why it is none. */
export function readLoneKey(input: unknown, types: readonly EncodedKeyType[]): KeyFields {
  if (typeof (input as Members | undefined)?.export === 'function') return readKeyObject(input as KeyObject, types);
  if (tagOf(input) === 'CryptoKey') return readCryptoKey(input as WebKey, types);
  const advice = "a JWK has `kty`, and numbers have `type`, as in { type: 'rsa', n, e }";
  return readObject(input, types, 'text, bytes, a JWK, a KeyObject or numbers', advice);
}
