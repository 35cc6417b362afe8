/** The list of all formats that a key can be written in. */
import { encryptPkcs8 } from '#passphrase';
import type { Key, KeyFormat } from '../keys/api.js';
import { writePem } from '../keys/containers/pem.js';
import { type KeyWriter, writeKey } from '../keys/export.js';
import { pkcs8Writer, spkiWriter, writeSshLine } from '../keys/export-encoded.js';
import type { EncodedKeyType, SshMembers } from '../keys/key-type.js';
import { dsaSshMembers } from '../schemes/dsa/encodings.js';
import { ecSshMembers } from '../schemes/ecdsa/encodings.js';
import { ed25519SshMembers } from '../schemes/ed25519/encodings.js';
import { rsaSshMembers } from '../schemes/rsa/encodings.js';
import type { Bytes } from '../support/bytes.js';
import { SplitpowError } from '../support/errors.js';
import { KEY_TYPES } from './all-keys.js';
import { PLAIN_WRITERS } from './common.js';

/** These are not part of the key types, since every signer ships those. */
const SSH_MEMBERS: Readonly<Record<Key['type'], ((key: never) => SshMembers | undefined) | undefined>> = {
  rsa: rsaSshMembers,
  'rsa-pss': undefined,
  dsa: dsaSshMembers,
  ec: ecSshMembers,
  ed25519: ed25519SshMembers,
};

export const ALL_WRITERS: Readonly<Record<KeyFormat, KeyWriter<EncodedKeyType>>> = /* @__PURE__ */ Object.assign<
  Record<Exclude<KeyFormat, keyof typeof PLAIN_WRITERS>, KeyWriter<EncodedKeyType>>,
  typeof PLAIN_WRITERS
>(
  {
    'pkcs8-pem': (key, type) => writePem('PRIVATE KEY', pkcs8Writer(key, type)),
    'pkcs8-der': pkcs8Writer,
    'spki-pem': (key, type) => writePem('PUBLIC KEY', spkiWriter(key, type)),
    'spki-der': spkiWriter,
    ssh: (key) => writeSshLine(key, SSH_MEMBERS[key.type]?.(key as never)),
  },
  PLAIN_WRITERS,
);

export function writeEncrypted(key: Key, format: unknown, passphrase: Uint8Array): string | Bytes {
  if (format !== 'pkcs8-pem' && format !== 'pkcs8-der') {
    const message = "only 'pkcs8-pem' and 'pkcs8-der' can have a passphrase; use one of them, or leave it out";
    throw new SplitpowError('INVALID_OPTION', message);
  }
  if (passphrase.length === 0) {
    throw new SplitpowError(
      'INVALID_OPTION',
      'passphrase is empty, and would protect nothing; check where it comes from',
    );
  }
  const plain = writeKey(key, 'pkcs8-der', KEY_TYPES, ALL_WRITERS) as Bytes;
  try {
    const der = encryptPkcs8(plain, passphrase);
    return format === 'pkcs8-der' ? der : writePem('ENCRYPTED PRIVATE KEY', der);
  } finally {
    plain.fill(0);
  }
}
