/** DSA's p keeps rows that fold its products, and its q does not, so the check modulo q cannot notice a fault in them. */
import { expect, test, vi } from 'vitest';
import { createSigner, createVerifier, importKey } from '../../src/entries/sign.js';
import { Ring } from '../../src/kernel/ring.js';
import { modularMachine } from '../../src/modular/kernels.js';
import { dsa } from '../keys/samples.js';
import { batchOf } from '../support/batches.js';
import { expectError } from '../support/errors.js';
import { kernels } from '../support/kernels.js';

const MESSAGE = Uint8Array.of(1);

test.each(kernels)('a bit that flips in the rows gives no signature on the %s kernel', (kernel) => {
  const key = importKey(dsa.numbers);
  const save = vi.spyOn(Ring.prototype, 'save');
  const signers = [createSigner(key, { kernel }), createSigner(key, { kernel, budget: '16 KiB' })];
  const { bits, constants } = save.mock.results[0].value;
  save.mockRestore();
  const flip = () => {
    constants[modularMachine(kernel).wasm.ring_bytes(bits) + 258] ^= 1;
  };

  flip();
  for (const signer of signers) {
    expectError(() => signer.sign(MESSAGE), 'FAULT_DETECTED');
    expectError(() => signer.signMany(batchOf(MESSAGE)), 'FAULT_DETECTED');
  }
  flip();
  for (const signer of signers)
    expect(createVerifier(key, { kernel }).verify(MESSAGE, signer.sign(MESSAGE))).toBe(true);
});
