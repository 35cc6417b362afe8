/** Blinding, the check with e and wiping leave no mark on a right result, so these tests watch the half-size powers. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import { decrypt, encrypt, rsaPrivate } from '../../src/entries/rsa.js';
import { createSigner, createVerifier, importKey } from '../../src/entries/sign.js';
import { Ring } from '../../src/kernel/ring.js';
import { secretPowerPair } from '../../src/kernel/twin.js';
import { Modulus } from '../../src/modular/modulus.js';
import { expectError } from '../support/errors.js';
import { kernels } from '../support/kernels.js';
import { fromBytes } from '../support/reference.js';
import { seededKey } from './keys.js';

vi.mock('../../src/kernel/twin.js', { spy: true });
const real = await vi.importActual('../../src/kernel/twin.js');

const numbers = seededKey(512);
const numberIn = (ring, element) => fromBytes(ring.machine.bytesOf(ring.toNatural(element)));

afterEach(() => {
  vi.restoreAllMocks();
  vi.resetAllMocks();
});

/** Makes the next private operation's first or second half come out wrong. */
function spoilHalf(half) {
  secretPowerPair.mockImplementationOnce((...lanes) => {
    const powers = real.secretPowerPair(...lanes);
    return powers.with(half, lanes[half].ring.add(powers[half], lanes[half].base));
  });
}

describe.each(kernels)('on the %s kernel', (kernel) => {
  test.each([0, 1])('a fault in CRT half %i gives an error and no signature', (half) => {
    const signer = createSigner(numbers, { kernel });
    const signature = signer.sign('m');
    spoilHalf(half);
    expectError(() => signer.sign('m'), 'FAULT_DETECTED');
    expect(signer.sign('m')).toEqual(signature);
  });

  test('a fault in the constants that a key keeps is caught, and does not last', () => {
    const save = vi.spyOn(Ring.prototype, 'save');
    const signer = createSigner(numbers, { kernel });
    const signature = signer.sign('m');
    const { constants } = save.mock.results.at(-1).value;
    constants.fill(0, 128, 144);
    expectError(() => signer.sign('m'), 'FAULT_DETECTED');
    expect(signer.sign('m')).toEqual(signature);
  });

  test('the primes see a different base every time, and never the input', () => {
    const key = importKey(numbers);
    const ciphertext = encrypt(key, Uint8Array.of(1), { kernel });
    const bases = new Set([fromBytes(ciphertext) % numbers.p, fromBytes(ciphertext) % numbers.q]);
    secretPowerPair.mockImplementation((...lanes) => {
      for (const { ring, base } of lanes) bases.add(numberIn(ring, base));
      return real.secretPowerPair(...lanes);
    });
    const invert = vi.spyOn(Ring.prototype, 'invert');
    for (let i = 1; i <= 70; i++) {
      expect(decrypt(key, ciphertext, { kernel })).toEqual(Uint8Array.of(1));
      expect(invert, 'a fresh blinding factor every 32 uses').toHaveBeenCalledTimes(Math.ceil(i / 32));
    }
    expect(bases.size).toBe(2 + 2 * 70);
  });
});

test('raw operations and decryption are checked too', () => {
  const key = importKey(numbers);
  spoilHalf(0);
  expectError(() => rsaPrivate(key, Uint8Array.of(2)), 'FAULT_DETECTED');
  spoilHalf(1);
  expectError(() => decrypt(key, encrypt(key, Uint8Array.of(2))), 'FAULT_DETECTED');
});

test("a key's constants are worked out once, and a signer's dispose wipes them but harms nobody", () => {
  const key = importKey(numbers);
  const save = vi.spyOn(Ring.prototype, 'save');
  const [first, second] = [createSigner(key), createSigner(key)];
  const signature = first.sign('m');
  second.sign('m');
  const raw = rsaPrivate(key, Uint8Array.of(2));
  const [n, p, q, ...others] = save.mock.results.map(({ value }) => value.constants);
  expect(others).toEqual([]);

  first.dispose();
  expect([n, p, q].map((constants) => constants.some(Boolean))).toEqual([true, false, false]);
  expectError(() => first.sign('m'), 'DISPOSED');
  expect(second.sign('m')).toEqual(signature);
  expect(rsaPrivate(key, Uint8Array.of(2))).toEqual(raw);
  expect(createVerifier(key).verify('m', signature)).toBe(true);
});

test('a dispose that is interrupted wipes them when it is called again', () => {
  const save = vi.spyOn(Ring.prototype, 'save');
  const signer = createSigner(numbers);
  signer.sign('m');
  vi.spyOn(Modulus.prototype, 'wipe').mockImplementationOnce(() => {
    throw new RangeError('interrupted');
  });
  expect(signer.dispose).toThrow('interrupted');
  signer.dispose();
  expect(save.mock.results.map(({ value }) => value.constants.some(Boolean))).toEqual([true, false, false]);
});
