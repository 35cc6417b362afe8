/** splitpow/rsa has no code for other types of key, but still tells them from damaged input. */
import { expect, test } from 'vitest';
import { encrypt } from '../../src/entries/rsa.js';
import { exportKey, importKey } from '../../src/entries/sign.js';
import { filesOf, samples } from '../keys/samples.js';
import { expectError } from '../support/errors.js';
import { seededKey } from './keys.js';

const message = Uint8Array.of(1);

test.each(samples.filter(({ numbers }) => !numbers.type.startsWith('rsa')))(
  'a key for $name is refused in every format',
  (sample) => {
    const inputs = [
      importKey(sample.numbers),
      sample.numbers,
      sample.privateKey,
      ...filesOf(sample).map(([, file]) => file),
    ];
    for (const input of inputs) expectError(() => encrypt(input, message), 'UNSUPPORTED_KEY', /an RSA key/);
  },
);

test("an RSA key with a curve's alg is invalid, and one with an unknown alg is unsupported", () => {
  const jwk = exportKey(importKey(seededKey(512)), 'jwk');
  for (const alg of ['ES256', 'ESP512', 'EdDSA'])
    expectError(() => encrypt({ ...jwk, alg }, message), 'INVALID_KEY', /not RSA/);
  expectError(() => encrypt({ ...jwk, alg: 'RSA1_5' }, message), 'UNSUPPORTED_KEY');
  expect(encrypt(jwk, message)).toHaveLength(128);
});
