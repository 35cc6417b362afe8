import { createPrivateKey, sign, verify } from 'node:crypto';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { CURVES } from '../../src/entries/all-curves.js';
import { fixedPoint, fixedPointAsync, multiMultiply, multiMultiplyBytes } from '../../src/entries/curves.js';
import { frontier, modPow, plan } from '../../src/entries/index.js';
import { createSigner, createVerifier, exportKey, generateKey, recoverPublicKey } from '../../src/entries/sign.js';
import { wrappingWasm } from '../support/defects.js';
import { freshLibrary } from '../support/fresh-library.js';
import { kernels } from '../support/kernels.js';
import { CURVE_NAMES, expectedMultiple } from './support.js';

const best = kernels.at(-1);
const message = Buffer.from('kernels');

afterEach(() => vi.restoreAllMocks());

describe.each(CURVE_NAMES)('%s', (curve) => {
  test('runs on the best kernel, and plan says the same', () => {
    expect(CURVES[curve].group.kernel).toBe(best);
    expect(fixedPoint({ curve, budget: 4096 }).plan).toEqual(plan({ curve, budget: 4096 }));
  });

  test.each([undefined, ...kernels])('tables, signers and verifiers follow the option kernel: %s', async (kernel) => {
    const key = await generateKey(curve === 'Ed25519' ? { type: 'ed25519' } : { type: 'ec', curve });
    const native = createPrivateKey(exportKey(key, 'pkcs8-pem'));
    const hash = CURVES[curve].parameters.jose.hash ?? null;
    const signature = sign(hash, message, native);
    const spies = kernels.map((name) => vi.spyOn(CURVES[curve].on(name).group.machine, 'scope'));

    expect(fixedPoint({ curve, kernel, budget: 4096 }).multiply(77)).toEqual(expectedMultiple(curve, 77n));
    for (const budget of [undefined, '16 KiB']) {
      expect(verify(hash, message, native, createSigner(key, { kernel, budget }).sign(message))).toBe(true);
      // The verifier with no budget earns its tables on the way.
      const verifier = createVerifier(key, { kernel, budget });
      for (let i = 0; i < 60; i++) expect(verifier.verify(message, signature)).toBe(true);
    }
    expect(kernels.filter((_, i) => spies[i].mock.calls.length > 0)).toEqual([kernel ?? best]);
  });

  test('plan and frontier plan for either kernel, whichever the engine can run', () => {
    for (const kernel of ['integer', 'fma']) {
      const plans = [plan({ curve, kernel, budget: 4096 }), ...frontier({ curve, kernel })];
      expect(new Set(plans.map((one) => one.kernel))).toEqual(new Set([kernel]));
    }
  });

  test.runIf(best !== 'fma')("'fma' is refused where it cannot run, as it is modulo a number", async () => {
    const kernel = 'fma';
    const refusal = { code: 'UNSUPPORTED_RUNTIME', message: expect.stringMatching(/'fma' kernel needs relaxed SIMD/) };
    const key = await generateKey(curve === 'Ed25519' ? { type: 'ed25519' } : { type: 'ec', curve });
    const schemes = curve === 'secp256k1' ? [{}, { scheme: 'bip340' }] : [{}];
    const calls = [
      () => modPow(2n, 3n, 5n, { kernel }),
      () => fixedPoint({ curve, kernel }),
      () => multiMultiply([], { curve, kernel }),
      () => multiMultiplyBytes([[expectedMultiple(curve, 1n), 1n]], { curve, kernel }),
      ...schemes.flatMap((scheme) => [
        () => createSigner(key, { ...scheme, kernel }),
        () => createVerifier(key, { ...scheme, kernel }),
      ]),
    ];
    if (curve !== 'Ed25519') {
      const digest = new Uint8Array(32).fill(7);
      const signature = createSigner(key, { dsaEncoding: 'recoverable', hash: 'sha256' }).signDigest(digest);
      calls.push(() => recoverPublicKey(digest, signature, { curve, kernel }));
    }
    for (const call of calls) expect(call).toThrow(expect.objectContaining(refusal));
    await expect(fixedPointAsync({ curve, kernel })).rejects.toMatchObject(refusal);
  });
});

test.runIf(best === 'fma')('a curve whose fma module gets the known answer wrong runs on the integer one', () => {
  // Only the modules of the fma kernel export multiply_add.
  const load = freshLibrary(
    wrappingWasm('point_is_on_curve', (isOnCurve, wasm) => (wasm.multiply_add ? () => 0 : isOnCurve)),
  );
  const table = load('splitpow/p256').fixedPoint({ budget: 4096 });
  expect([table.plan.kernel, table.multiply(77)]).toEqual(['integer', expectedMultiple('P-256', 77n)]);
  expect(() => load('splitpow/p256').fixedPoint({ kernel: 'fma' })).toThrow(
    expect.objectContaining({ code: 'UNSUPPORTED_RUNTIME' }),
  );
});
