/** The work of importKey where every format is read: it chooses one key among what the scanner finds. */
import type { Key } from './api.js';
import { chooseKey, publicName, publicNameOf, refuseOtherPublicKeys } from './choose.js';
import { readCertificateNames } from './containers/der.js';
import { type PemBlock, readPemContent } from './containers/pem.js';
import { keyFrom } from './key.js';
import type { EncodedKeyType, KeyMaterial } from './key-type.js';
import { asKey, checked, type Finish } from './read-object.js';
import { ifReadable } from './refusals.js';
import type { Entry } from './scan/entry.js';
import { scan } from './scan/scan.js';
import { refuseMarker } from './scan/ssh-lines.js';
import type { KeyForms } from './strangers.js';

/** More certificates than this are a list of authorities, which is not worth parsing. */
const LONGEST_CHAIN = 10;

/** Which half of a key the caller will use. 'any' takes the private key if there is one. */
export type Need = 'any' | 'public';

/** Reads and checks a key, in the forms and of the types that an entry point takes. `need` is 'any' by default. */
export type KeyReader = (input: unknown, need?: Need) => Key;

/** The reader of every format, for keys of these types. It gives a Key back as it is, whatever its type. */
export function anyKeyReader(types: readonly EncodedKeyType[]): KeyReader {
  return (input, need) => asKey(input) ?? keyFrom(keyAmong(scan(input, types), types, need));
}

/** The same forms, for a reader of strangers' keys. */
export function anyKeyForms(types: readonly EncodedKeyType[]): KeyForms {
  return {
    types,
    isEncoded: true,
    rawKinds: [],
    read: (input, finish) => keyAmong(scan(input, types), types, 'public', finish),
  };
}

/** Reads and checks the key that is meant. Beside a private key, certificates are parsed only if a public key is needed. */
export function keyAmong(
  entries: readonly Entry[],
  types: readonly EncodedKeyType[],
  need: Need = 'any',
  finish: Finish = checked,
): KeyMaterial {
  const certificates = entries.filter(({ role }) => role === 'certificate');
  const others = entries.filter(({ role }) => role !== 'certificate');
  if (!others.some(({ role }) => role === 'private')) {
    for (const { marker } of others) if (marker) throw refuseMarker(marker);
    return finish(chooseKey([...others, ...leafCertificates(certificates)], types), types);
  }

  const key = finish(chooseKey(others, types), types);
  if (entries.length === 1) return key;
  const own = publicName(key);
  const publicKeys = others.filter(({ role }) => role === 'public');
  // What a line says about a public key holds for its private key too. A line that cannot be read may be about any key.
  for (const line of publicKeys)
    if (line.marker && (publicNameOf(line) ?? own) === own) throw refuseMarker(line.marker);

  if (need === 'public') {
    // A chain with a link missing or damaged seems to have several leaves, so it is enough that one is the key's own.
    const leaves = ifReadable(() => leafCertificates(certificates)) ?? certificates;
    const isOwnChain = leaves.some((leaf) => publicNameOf(leaf) === own);
    refuseOtherPublicKeys(isOwnChain ? publicKeys : [...publicKeys, ...leaves], key);
  }
  return key;
}

/** A chain stands for the key of the certificate that issued none of the others, in whatever order they come. */
function leafCertificates(certificates: readonly Entry[]): readonly Entry[] {
  if (certificates.length < 2 || certificates.length > LONGEST_CHAIN) return certificates;
  const names = certificates.map(({ source }) => readCertificateNames(readPemContent(source as PemBlock)));
  const issuers = new Set(names.filter(({ subject, issuer }) => subject !== issuer).map(({ issuer }) => issuer));
  const leaves = certificates.filter((_, i) => !issuers.has(names[i].subject));
  return leaves.length > 0 ? leaves : certificates;
}
