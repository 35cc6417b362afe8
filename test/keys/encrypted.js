/** Writers of encrypted keys whose salts are seeded and whose counts are ours to choose. They share nothing with the library. */
import { createCipheriv, hash, pbkdf2Sync, scryptSync } from 'node:crypto';
import bcrypt from 'bcrypt-pbkdf';
import { seeded } from '../support/reference.js';
import { hex, octets, pem, sequence, sshFile, wire } from './encodings.js';

export const PASSPHRASE = 'pässphrase ✓';

const OID = {
  pbes2: hex('06092a864886f70d01050d'),
  pbkdf2: hex('06092a864886f70d01050c'),
  scrypt: hex('06092b06010401da47040b'),
  aes128: hex('0609608648016503040102'),
  pkcs12: hex('060a2a864886f70d010c0103'),
};
const SALT = seeded('salt').bytes(16);
const IV = seeded('iv').bytes(16);

function encrypt(name, key, iv, plain) {
  const cipher = createCipheriv(name, key, iv);
  return Buffer.concat([cipher.update(plain), cipher.final()]);
}

const pbes2 = (derivation, ciphertext) =>
  sequence(sequence(OID.pbes2, sequence(derivation, sequence(OID.aes128, octets(IV)))), octets(ciphertext));

/** These four have no key in them, so they cost nothing to make. */
export const claimingPbkdf2 = (iterations, ciphertext = IV) =>
  pbes2(sequence(OID.pbkdf2, sequence(octets(SALT), iterations)), ciphertext);
export const claimingScrypt = (N, r, p, ciphertext = IV) =>
  pbes2(sequence(OID.scrypt, sequence(octets(SALT), N, r, p)), ciphertext);
export const claimingPkcs12 = (iterations) =>
  sequence(sequence(OID.pkcs12, sequence(octets(SALT), iterations)), octets(IV));
export const claimingBcrypt = (rounds, ssh = { open: ['ssh-ed25519', IV], secret: [] }, seal = undefined) =>
  sshFile(ssh, 'aes256-ctr', wire(SALT, rounds), seal);

export const underPbkdf2 = (der) =>
  claimingPbkdf2(1n, encrypt('aes-128-cbc', pbkdf2Sync(PASSPHRASE, SALT, 1, 16, 'sha1'), IV, der));

export function underScrypt(der, N, r, p) {
  const key = scryptSync(PASSPHRASE, SALT, 16, { N, r, p, maxmem: 2 ** 30 });
  return claimingScrypt(BigInt(N), BigInt(r), BigInt(p), encrypt('aes-128-cbc', key, IV, der));
}

const sshSecret = Buffer.alloc(48);
bcrypt.pbkdf(Buffer.from(PASSPHRASE), Buffer.byteLength(PASSPHRASE), SALT, SALT.length, sshSecret, 48, 1);
export const underBcrypt = (ssh) =>
  claimingBcrypt(1, ssh, (section) =>
    encrypt('aes-256-ctr', sshSecret.subarray(0, 32), sshSecret.subarray(32), section),
  );

export function traditionalPem(label, der, iv = IV) {
  const key = hash('md5', Buffer.concat([Buffer.from(PASSPHRASE), iv.subarray(0, 8)]), 'buffer');
  const headers = `Proc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,${Buffer.from(iv).toString('hex').toUpperCase()}\n\n`;
  return pem(label, encrypt('aes-128-cbc', key, iv, der)).replace('\n', `\n${headers}`);
}
