import { getCiphers } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CURVES } from '../../src/entries/all-curves.js';
import { exportKey, importKey, importKeys } from '../../src/entries/sign.js';
import { materialOf } from '../../src/keys/key.js';
import { expectError } from '../support/errors.js';
import { toBytes } from '../support/reference.js';
import { describeVectors, hexToBigint, hexToBytes, vectorPath } from '../support/vectors.js';

/** The material that an entry of the index describes, but for its size. */
function materialFor(key, isPrivate) {
  const { type } = key;
  const numbers = (...names) => Object.fromEntries(names.map((name) => [name, hexToBigint(key[name])]));
  /** A secret is held as bytes, at the length of a public bound. */
  const below = (bound, name) => toBytes(hexToBigint(key[name]), Math.ceil(bound.toString(16).length / 2));
  const whole = (open, secret) => ({
    type,
    bits: expect.any(Number),
    ...open,
    secret: isPrivate ? secret() : undefined,
  });
  if (type === 'dsa') return whole(numbers('p', 'q', 'g', 'y'), () => below(hexToBigint(key.q), 'x'));
  if (type === 'ec')
    return whole({ curve: CURVES[key.curve], x: hexToBigint(key.qx), y: hexToBigint(key.qy) }, () =>
      below(CURVES[key.curve].parameters.order, 'd'),
    );
  if (type === 'ed25519')
    return whole(
      { curve: CURVES.Ed25519, publicKey: hexToBytes(key.pub), point: isPrivate ? undefined : expect.any(Object) },
      () => hexToBytes(key.seed),
    );
  const pss = key.hash && { hash: key.hash, mgf1Hash: key.mgf1Hash, saltLength: key.saltLength };
  const bounds = Object.entries({ d: 'n', p: 'p', q: 'q', dp: 'p', dq: 'q', qi: 'p' });
  return whole({ ...numbers('n', 'e'), pss }, () =>
    Object.fromEntries(bounds.map(([name, bound]) => [name, below(hexToBigint(key[bound]), name)])),
  );
}

const ENCRYPTED_NAMES = { pkcs8: /encrypted PKCS#8/, pkcs12: /PKCS#12/, openssh: /encrypted OpenSSH/ };

describeVectors('keys/index.json', ({ keys, files, passphrase }) => {
  test.each(files)('$file', ({ file, key, part, encoding, form, encrypted }) => {
    const bytes = readFileSync(vectorPath(`keys/${file}`));
    const inputs = [bytes, bytes.toString('base64'), ...(form === 'der' ? [] : [bytes.toString()])];
    if (form === 'json') inputs.push(JSON.parse(bytes));
    for (const input of inputs) {
      if (encrypted) expectError(() => importKey(input), 'ENCRYPTED_KEY', ENCRYPTED_NAMES[encoding] ?? /encrypted PEM/);
      else if (part === 'parameters') expectError(() => importKey(input), 'INVALID_KEY', /parameters with no key/);
      else expect(materialOf(importKey(input))).toEqual(materialFor(keys[key], part === 'private'));
    }
    if (part === 'parameters' || encoding === 'pkcs12') return;
    const expected = materialFor(keys[key], part === 'private');
    expect(materialOf(importKey(bytes, { passphrase }))).toEqual(expected);
    if (!encrypted) expect(importKeys(bytes).map((entry) => materialOf(entry.key))).toContainEqual(expected);
  });
});

/** These vectors give an RSA key without its primes. */
const rsaNumbers = ({ type, n, e, d }) => ({ type, n: hexToBigint(n), e: hexToBigint(e), d: hexToBigint(d) });

describeVectors('encrypted-keys.json', ({ pkcs8, traditional, openssh }) => {
  const cases = [...pkcs8, ...traditional, ...openssh].flatMap((group) => group.cases);
  test.each(cases)('$scheme: $path', ({ scheme, passphrase, text, der, key }) => {
    const input = text ?? hexToBytes(der);
    const open = () => importKey(input, { passphrase });
    expectError(() => importKey(input), 'ENCRYPTED_KEY');
    if (scheme === 'pbeWithMD5AndDES-CBC' && !getCiphers().includes('des-cbc')) {
      return expectError(open, 'UNSUPPORTED_KEY', /des-cbc/);
    }
    expectError(() => importKey(input, { passphrase: `${passphrase}!` }), 'ENCRYPTED_KEY', /wrong/);
    if (key.type === 'x25519') expectError(open, 'UNSUPPORTED_KEY', /X25519/);
    else if (key.type === 'rsa') expect(exportKey(open(), 'numbers')).toMatchObject(rsaNumbers(key));
    else expect(materialOf(open())).toEqual(materialFor(key, true));
  });
});
