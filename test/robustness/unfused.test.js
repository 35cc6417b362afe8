/** An engine that stops fusing after start-up computes wrong products. No signature may then leave. */

import { afterEach, describe, expect, test } from 'vitest';
import loadWabt from 'wabt';
import { createSigner, createVerifier, generateKey, importKey } from '../../src/entries/sign.js';
import { dsa, ed25519, p256, p384, p521, rsa, secp256k1 } from '../keys/samples.js';
import { batchOf } from '../support/batches.js';
import { expectError } from '../support/errors.js';
import { kernels } from '../support/kernels.js';

const wabt = await loadWabt();
const FEATURES = { relaxed_simd: true };
const isUnfused = new WebAssembly.Global({ value: 'i32', mutable: true }, 0);

/** A function for each relaxed instruction, which rounds twice once the global is set. */
const SWITCHED = Object.entries({ madd: 'add', nmadd: 'sub' }).map(
  ([name, operation]) => `(func $${name} (param v128 v128 v128) (result v128)
    (select (f64x2.${operation} (local.get 2) (f64x2.mul (local.get 0) (local.get 1)))
      (f64x2.relaxed_${name} (local.get 0) (local.get 1) (local.get 2)) (global.get $unfused)))`,
);

function withSwitch(bytes) {
  const module = wabt.readWasm(bytes, FEATURES);
  module.generateNames();
  module.applyNames();
  const text = module
    .toText({})
    .replaceAll(/f64x2\.relaxed_(n?madd)/g, 'call $$$1')
    .replace(/\(func \$/, '(import "test" "unfused" (global $$unfused (mut i32))) $&')
    .replace(/\)\s*$/, () => `${SWITCHED.join(' ')})`);
  return wabt.parseWat('switched.wat', text, FEATURES).toBinary({}).buffer;
}

// Each test file has a process of its own, so nothing needs these back.
WebAssembly.Module = class extends WebAssembly.Module {
  constructor(bytes) {
    super(withSwitch(bytes));
  }
};
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(module) {
    super(module, { test: { unfused: isUnfused } });
  }
};

afterEach(() => {
  isUnfused.value = 0;
});

const MESSAGE = Uint8Array.of(1);

describe.runIf(kernels.includes('fma'))('once the engine stops fusing', () => {
  test.each([
    ...[ed25519, p256, p384, p521, secp256k1, dsa, rsa].map((sample) => [sample.name, sample, {}]),
    ['BIP-340', secp256k1, { scheme: 'bip340' }],
  ])('%s withholds its signatures, with a table or without', (_, { numbers }, options) => {
    const key = importKey(numbers);
    const signers = [createSigner(key, options), createSigner(key, { ...options, budget: '16 KiB' })];
    isUnfused.value = 1;
    for (const signer of signers) {
      expectError(() => signer.sign(MESSAGE), 'FAULT_DETECTED');
      expectError(() => signer.signMany(batchOf(MESSAGE)), 'FAULT_DETECTED');
    }
    isUnfused.value = 0;
    const { verify } = createVerifier(key, options);
    for (const signer of signers) {
      for (const signature of [signer.sign(MESSAGE), ...signer.signMany(batchOf(MESSAGE))])
        expect(verify(MESSAGE, signature)).toBe(true);
    }
  });

  test.each([{ type: 'ed25519' }, { type: 'ec', curve: 'P-256' }])('no key of %j is made', async (options) => {
    await generateKey(options);
    isUnfused.value = 1;
    await expect(generateKey(options)).rejects.toMatchObject({ code: 'FAULT_DETECTED' });
  });
});
