/** What the scanner finds in an input. importKey chooses one entry, and importKeys lists them all. */
import type { Members } from '../containers/jwk.js';
import type { PemBlock } from '../containers/pem.js';
import type { KeyFields } from '../key-type.js';

/** Something that may be a key. It is not read until it is needed, so that damage to it does no harm to its neighbours. */
export interface Entry {
  /** What it says that it is. Bytes and objects, which say nothing until they are read, count as private. */
  readonly role: 'private' | 'public' | 'certificate' | 'other';
  read(): KeyFields;

  /** Its line in an SSH file, from 1. */
  readonly line?: number;
  /** The bytes or the block that it was found as, which may be under a passphrase. */
  readonly source?: Uint8Array | PemBlock;
  /** The JWK that it was found as. */
  readonly jwk?: Members;

  /** What an SSH line says about its key. A marker that is 'unknown' may be a misspelt `@revoked`. */
  readonly marker?: 'revoked' | 'cert-authority' | 'unknown' | undefined;
  /** The keys on a damaged line that may have been meant to revoke them. */
  readonly distrusts?: readonly Entry[];
  readonly options?: string[];
  readonly comment?: string;
  /** The name under which a JSON object holds a certificate. */
  readonly kid?: string;

  /**
   * Why a set must not list it, although importKey may take it:
   * - 'mended': it is an SSH key from text that was repaired, which may have changed its options.
   * - 'doubtful': it, or a key beside it, may be commented out.
   * - 'aside': it stands in the JSON of a key set, but is not one of the set's keys.
   */
  readonly flaw?: 'mended' | 'doubtful' | 'aside' | undefined;
}

/** An entry that holds no key, and says why when it is read. An input may have very many, so they can share one error. */
export function faulty(role: Entry['role'], error: Error): Entry {
  return {
    role,
    read() {
      throw error;
    },
  };
}
