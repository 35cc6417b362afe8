/** Hands each SSH key to the key type that its name is for. */

import {
  malformedSsh,
  readSshPublic,
  readSshSection,
  type SshFile,
  type SshReader,
  splitSshFile,
} from './containers/ssh.js';
import { type EncodedKeyType, joinFields, type KeyFields, unsupportedType } from './key-type.js';
import { refuse, shown } from './refusals.js';

/** Reads a public key or a private key file. */
export function readSshKey(bytes: Uint8Array, types: readonly EncodedKeyType[]): KeyFields {
  const file = splitSshFile(bytes);
  if (!file) return readSshPublic(bytes, sshReader(types));
  if (file.cipher !== 'none' || file.keyDerivation !== 'none') throw refuse('encryptedOpenSsh');
  if (file.tag.length > 0) throw malformedSsh();
  return readPlainSshFile(file, types);
}

/** A file states its public half a second time, outside the section. */
export function readPlainSshFile({ publicKey, section }: SshFile, types: readonly EncodedKeyType[]): KeyFields {
  const reader = sshReader(types);
  const publicHalf = readSshPublic(publicKey, reader);
  return joinFields(readSshSection(section, reader), publicHalf);
}

export function sshReader(types: readonly EncodedKeyType[]): SshReader<KeyFields> {
  function readerOf(name: string): SshReader<KeyFields> {
    const type = types.find(({ ssh }) => ssh.types.includes(name));
    if (type) return type.ssh;
    if (name.includes('-cert-')) throw refuse('sshCertificate');
    throw name.startsWith('sk-') ? refuse('securityKey') : unsupportedType(shown(name), types);
  }
  return {
    readPublic: (name, wire) => readerOf(name).readPublic(name, wire),
    readPrivate: (name, wire) => readerOf(name).readPrivate(name, wire),
  };
}
