import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { importKey } from '../../src/entries/sign.js';
import { materialOf } from '../../src/keys/key.js';
import { expectError } from '../support/errors.js';
import { describeVectors, hexToBigint, hexToBytes, vectorPath } from '../support/vectors.js';

/** The material that an entry of the index describes. */
function materialFor(key, isPrivate) {
  const { type } = key;
  const numbers = (...names) => Object.fromEntries(names.map((name) => [name, hexToBigint(key[name])]));
  if (type === 'dsa') return { type, ...numbers('p', 'q', 'g', 'y'), ...(isPrivate && numbers('x')) };
  if (type === 'ec') {
    return { type, curve: key.curve, x: hexToBigint(key.qx), y: hexToBigint(key.qy), ...(isPrivate && numbers('d')) };
  }
  if (type === 'ed25519')
    return { type, publicKey: hexToBytes(key.pub), ...(isPrivate && { seed: hexToBytes(key.seed) }) };
  return {
    type,
    ...numbers('n', 'e'),
    secret: isPrivate ? numbers('d', 'p', 'q', 'dp', 'dq', 'qi') : undefined,
    pss: key.hash && { hash: key.hash, mgf1Hash: key.mgf1Hash, saltLength: key.saltLength },
  };
}

const ENCRYPTED_NAMES = { pkcs8: /encrypted PKCS#8/, pkcs12: /PKCS#12/, openssh: /encrypted OpenSSH/ };

describeVectors('keys/index.json', ({ keys, files }) => {
  test.each(files)('$file', ({ file, key, part, encoding, form, encrypted }) => {
    const bytes = readFileSync(vectorPath(`keys/${file}`));
    const inputs = [bytes, bytes.toString('base64'), ...(form === 'der' ? [] : [bytes.toString()])];
    if (form === 'json') inputs.push(JSON.parse(bytes));
    for (const input of inputs) {
      if (encrypted) expectError(() => importKey(input), 'ENCRYPTED_KEY', ENCRYPTED_NAMES[encoding] ?? /encrypted PEM/);
      else if (part === 'parameters') expectError(() => importKey(input), 'INVALID_KEY', /parameters with no key/);
      else expect(materialOf(importKey(input))).toEqual(materialFor(keys[key], part === 'private'));
    }
  });
});
