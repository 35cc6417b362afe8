/** OpenSSH's encryption of a private key file (its PROTOCOL.key). */
import { createCipheriv } from 'node:crypto';
import { poly1305 } from '@noble/ciphers/_poly1305.js';
import bcrypt from 'bcrypt-pbkdf';
import { equalBytes } from '../../support/bytes.js';
import { attempt } from '../../support/errors.js';
import { MAX_BCRYPT_ROUNDS } from '../../support/limits.js';
import { isPlainSection, malformedSsh, readPlainSshFile, type SshFile, Wire } from '../containers/ssh.js';
import { shown, unreadEncryption } from '../refusals.js';
import { type Decryption, hasCipher, type LockedKey, shareOf, withPlaintext, wrongPassphrase } from './locked-key.js';

/** node:crypto's name for a cipher, and its lengths in bytes. */
type Cipher = readonly [name: string, key: number, iv: number, block: number, tag: number];

const CIPHERS: Readonly<Record<string, Cipher>> = {
  '3des-cbc': ['des-ede3-cbc', 24, 8, 8, 0],
  'aes128-cbc': ['aes-128-cbc', 16, 16, 16, 0],
  'aes192-cbc': ['aes-192-cbc', 24, 16, 16, 0],
  'aes256-cbc': ['aes-256-cbc', 32, 16, 16, 0],
  'aes128-ctr': ['aes-128-ctr', 16, 16, 16, 0],
  'aes192-ctr': ['aes-192-ctr', 24, 16, 16, 0],
  'aes256-ctr': ['aes-256-ctr', 32, 16, 16, 0],
  'aes128-gcm@openssh.com': ['aes-128-gcm', 16, 12, 16, 16],
  'aes256-gcm@openssh.com': ['aes-256-gcm', 32, 12, 16, 16],
  'chacha20-poly1305@openssh.com': ['chacha20', 64, 0, 8, 16],
};

export function lockedOpenSsh(file: SshFile): LockedKey {
  const cipher = Object.hasOwn(CIPHERS, file.cipher) ? CIPHERS[file.cipher] : undefined;
  if (file.keyDerivation !== 'bcrypt') throw unsupportedEncryption(file.keyDerivation);
  const options = new Wire(file.derivationOptions);
  const [salt, rounds] = [options.bytes(), options.uint32()];
  const work = shareOf(rounds, MAX_BCRYPT_ROUNDS, 'rounds of bcrypt');
  if (!cipher || !hasCipher(cipher[0])) throw unsupportedEncryption(file.cipher);
  const [, keyLength, ivLength, blockLength, tagLength] = cipher;
  const isWhole = file.section.length % blockLength === 0 && file.tag.length === tagLength;
  if (!isWhole || salt.length === 0 || rounds === 0) throw malformedSsh();
  return {
    work,
    open(passphrase, types) {
      // bcrypt refuses an empty passphrase, so no file has one.
      if (passphrase.length === 0) throw wrongPassphrase();
      const derived = new Uint8Array(keyLength + ivLength);
      try {
        bcrypt.pbkdf(passphrase, passphrase.length, salt, salt.length, derived, derived.length, rounds);
        return withPlaintext(decryptionOf(cipher, derived, file), file.section, (section) => {
          if (!isPlainSection(section)) throw wrongPassphrase();
          return readPlainSshFile({ ...file, section }, types);
        });
      } finally {
        derived.fill(0);
      }
    },
  };
}

function decryptionOf([cipher, keyLength]: Cipher, derived: Uint8Array, file: SshFile): Decryption {
  const { section, tag } = file;
  const unsupported = (): Error => unsupportedEncryption(file.cipher);
  if (cipher !== 'chacha20') {
    const [key, iv] = [derived.subarray(0, keyLength), derived.subarray(keyLength)];
    return { cipher, key, iv, tag: tag.length > 0 ? tag : undefined, unsupported };
  }
  // OpenSSH uses the first of two keys, with a nonce of 0 (its PROTOCOL.chacha20poly1305). Block 0 of the stream gives
  // the key of Poly1305, which covers the ciphertext alone. The section is encrypted from block 1 on.
  const key = derived.subarray(0, 32);
  const counterAndNonce = new Uint8Array(16);
  const tagKey = attempt(() => createCipheriv(cipher, key, counterAndNonce).update(new Uint8Array(32)));
  if (!tagKey) throw unsupported();
  try {
    if (!equalBytes(poly1305(section, tagKey), tag)) throw wrongPassphrase();
  } finally {
    tagKey.fill(0);
  }
  counterAndNonce[0] = 1;
  return { cipher, key, iv: counterAndNonce, unsupported };
}

function unsupportedEncryption(name: string): Error {
  return unreadEncryption('an OpenSSH key', shown(name.replace(/@.*/, '')), 'ssh-keygen -p -Z aes256-ctr -f key');
}
