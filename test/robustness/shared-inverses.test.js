/** One inverse serves a whole batch, so a fault in it would spoil every signature. None may then leave. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import loadWabt from 'wabt';
import { fixedPoint, multiMultiply } from '../../src/entries/curves.js';
import {
  createSigner,
  createVerifier,
  exportKey,
  importKey,
  recoverPublicKeys,
  verifyMany,
} from '../../src/entries/sign.js';
import { CurveGroup } from '../../src/kernel/curve-group.js';
import { Ring } from '../../src/kernel/ring.js';
import * as randomness from '../../src/support/random.js';
import { expectedMultiple } from '../curves/support.js';
import { dsa, ed25519, p256, p384, p521, secp256k1 } from '../keys/samples.js';
import { expectError } from '../support/errors.js';
import { kernels } from '../support/kernels.js';
import { seeded } from '../support/reference.js';
import { COMBINED_ITEMS, signedByStrangers } from './strangers.js';

const wabt = await loadWabt();
const FEATURES = { relaxed_simd: true };

/**
 * Every inversion is made by natural_invert_two (wasm/core/inverse.c), which inverts its first and third arguments in place.
 * The modules keep no names, so it is known by a constant of its bound on the steps.
 */
const MARK = 'i32.const 45907';

/** Rewrites a module so that it reports where each inversion has left its results. */
function withReports(bytes) {
  const module = wabt.readWasm(bytes, FEATURES);
  module.generateNames();
  module.applyNames();
  const original = module.toText({});
  const marked = original.split('(func ').filter((body) => body.includes(MARK));
  expect(marked).toHaveLength(1);
  const [inverter] = marked[0].split(' ', 1);
  const reporting = `(func $reporting (param i32 i32 i32 i32 i32 i32) (result i32)
    (call ${inverter} ${[0, 1, 2, 3, 4, 5].map((i) => `(local.get ${i})`).join(' ')})
    (call $inverted (local.get 0) (local.get 2)))`;
  const text = original
    .replaceAll(/call (\$\w+)/g, (call, name) => (name === inverter ? 'call $reporting' : call))
    .replace(/\(func \$/, '(import "test" "inverted" (func $$inverted (param i32 i32))) $&')
    .replace(/\)\s*$/, () => `${reporting})`);
  return wabt.parseWat('reporting.wat', text, FEATURES).toBinary({}).buffer;
}

let onInverse;

// Each test file has a process of its own, so nothing needs these back.
WebAssembly.Module = class extends WebAssembly.Module {
  constructor(bytes) {
    super(withReports(bytes));
  }
};
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(module) {
    const inverted = (...places) => {
      for (const at of new Set(places)) onInverse?.(new Uint8Array(this.exports.memory.buffer, at));
    };
    super(module, { test: { inverted } });
  }
};

afterEach(() => {
  onInverse = undefined;
  vi.restoreAllMocks();
});

/** Flips a bit in each inverse of the call in turn, expects each fault to be refused, and gives their number. */
function refusedFaults(call) {
  let inverses = 0;
  onInverse = () => inverses++;
  const right = call();
  for (let target = 0; target < inverses; target++) {
    let count = 0;
    onInverse = (inverse) => {
      if (count++ === target) inverse[5] ^= 1;
    };
    expectError(call, 'FAULT_DETECTED');
  }
  onInverse = undefined;
  expect(call()).toEqual(right);
  return inverses;
}

const MESSAGES = Array.from({ length: 7 }, (_, i) => Uint8Array.of(i));
/** A tree of 17 rows or more has at least this many levels, each with an inverse. */
const LEVELS = 5;
/** The tables of a ladder have at least this many entries that are sums, each with an inverse. */
const LADDER_SUMS = 7;
/** Affine buckets run their queue at least this often for a list of COMBINED_ITEMS, each time with an inverse. */
const QUEUE_RUNS = 5;

describe.each(kernels)('on %s', (kernel) => {
  const tables = { kernel, budget: '128 KiB', batch: 16 };

  // ECDSA inverts for the tree, the points and the nonces; in verifying, for the values of s and for two trees.
  describe.each([
    ...[p256, p384, p521, secp256k1].map((sample) => [sample.name, sample, {}, LEVELS + 2, 1 + 2 * LEVELS]),
    ['BIP-340', secp256k1, { scheme: 'bip340' }, LEVELS + 1, 2 * LEVELS + 1],
    ['Ed25519', ed25519, {}, 1, 1],
    ['DSA', dsa, {}, 1, 1],
  ])('%s', (name, { numbers }, options, inSigning, inVerifying) => {
    const key = importKey(numbers);
    const signer = createSigner(key, { ...options, ...tables, ...(name !== 'Ed25519' && { deterministic: true }) });
    const sign = () => signer.signMany(MESSAGES);

    test('signs nothing after a fault in any inverse', () => {
      expect(refusedFaults(sign)).toBeGreaterThanOrEqual(inSigning);
    });

    test('gives no verdict after one', () => {
      const verifier = createVerifier(key, { ...options, ...tables, budget: '512 KiB' });
      const pairs = sign().map((signature, i) => [MESSAGES[i], signature]);
      // The tables move into wasm memory after some use, and only then is there a tree.
      for (let i = 0; i < 3; i++) expect(verifier.verifyMany(pairs)).not.toContain(false);
      expect(refusedFaults(() => verifier.verifyMany(pairs))).toBeGreaterThanOrEqual(inVerifying);
    });

    if (name !== 'DSA')
      test.each([0, 3, 6])('signs nothing if the point of item %i is off the curve', (item) => {
        const { secretPowers } = CurveGroup.prototype;
        vi.spyOn(CurveGroup.prototype, 'secretPowers').mockImplementation(function (...given) {
          const points = secretPowers.apply(this, given);
          this.copy(points[item], this.point(2n, 3n));
          return points;
        });
        expectError(sign, 'FAULT_DETECTED', /off its curve/);
      });

    if (numbers.type === 'ec' && !options.scheme)
      test.each([0, 3, 6])('signs nothing if the share of item %i in the inverse of the nonces is wrong', (item) => {
        const { allAffine } = CurveGroup.prototype;
        vi.spyOn(CurveGroup.prototype, 'allAffine').mockImplementation(function (points, reciprocals, ...rest) {
          const result = allAffine.call(this, points, reciprocals, ...rest);
          this.machine.heap[reciprocals[item].at + 5] ^= 1;
          return result;
        });
        expectError(sign, 'FAULT_DETECTED');
      });

    if (name === 'DSA')
      test('signs an item again if its r is 0, and keeps the others', () => {
        const right = sign();
        const { secretPowers } = Ring.prototype;
        const spy = vi.spyOn(Ring.prototype, 'secretPowers').mockImplementationOnce(function (...given) {
          const powers = secretPowers.apply(this, given);
          this.copy(powers[3], this.element());
          return powers;
        });
        expect(sign()).toEqual(right);
        expect(spy.mock.calls.map(([, nonces]) => nonces.length)).toEqual([MESSAGES.length, 1]);
      });
  });

  describe("under strangers' keys", () => {
    /** There are no ladders until the generator has earned its first table. */
    function earnGeneratorsTable(curve, options) {
      const [item] = signedByStrangers('earning', 1, curve, options);
      expect(verifyMany(Array(64).fill(item), { ...options, kernel })).not.toContain(false);
    }

    // ECDSA also inverts the values of s, and the others their results. The tables of an Edwards ladder need no inverse.
    test.each([
      ['ECDSA', 'P-256', {}, LADDER_SUMS + 1],
      ['ECDSA', 'secp256k1', {}, LADDER_SUMS + 1],
      ['BIP-340', 'secp256k1', { scheme: 'bip340' }, LADDER_SUMS + 1],
      ['EdDSA', 'Ed25519', {}, 1],
    ])('ladders give no verdict of %s on %s after a fault in any inverse', (name, curve, options, least) => {
      earnGeneratorsTable(curve, options);
      const items = signedByStrangers(`ladders of ${name}`, MESSAGES.length, curve, options);
      const verify = () => verifyMany(items, { ...options, kernel });
      expect(verify()).not.toContain(false);
      expect(refusedFaults(verify)).toBeGreaterThanOrEqual(least);
    });

    test('recovery gives no key after one', () => {
      const options = { dsaEncoding: 'recoverable' };
      earnGeneratorsTable('P-256', options);
      const signer = createSigner(p256.numbers, { ...options, deterministic: true });
      const pairs = MESSAGES.map(([i]) => new Uint8Array(32).fill(i)).map((z) => [z, signer.signDigest(z)]);
      const recover = () =>
        recoverPublicKeys(pairs, { curve: 'P-256', kernel }).map((key) => exportKey(key, 'numbers'));
      expect(recover()).toEqual(pairs.map(() => p256.publicNumbers));
      expect(refusedFaults(recover)).toBeGreaterThanOrEqual(LADDER_SUMS + 2);
    });

    // A fault makes the combination fail, and plain verdicts would then hide it.
    test("BIP-340's combination gives no verdict after one", () => {
      // The factors decide how often the queue runs, so they must be the same in each call.
      vi.spyOn(randomness, 'fillHedge').mockImplementation(() => {});
      const items = signedByStrangers('combination', COMBINED_ITEMS, 'secp256k1', { scheme: 'bip340' });
      const verify = () => verifyMany(items, { scheme: 'bip340', kernel });
      expect(verify()).not.toContain(false);
      expect(refusedFaults(verify)).toBeGreaterThanOrEqual(QUEUE_RUNS + 1);
    });
  });

  test.each(['P-256', 'secp256k1'])('affine buckets on %s give no sum after a fault in any inverse', (curve) => {
    const random = seeded('buckets');
    const point = expectedMultiple(curve, 5n);
    const scalars = Array.from({ length: COMBINED_ITEMS }, () => random.bits(250));
    const terms = scalars.map((k) => [point, k]);
    const sum = () => multiMultiply(terms, { curve, kernel, variableTime: true });
    expect(sum()).toEqual(expectedMultiple(curve, 5n * scalars.reduce((a, b) => a + b)));
    expect(refusedFaults(sum)).toBeGreaterThanOrEqual(QUEUE_RUNS + 1);
  });

  test('multiplyManyBytes gives no point after a fault in any inverse', () => {
    const table = fixedPoint({ curve: 'P-256', ...tables });
    expect(refusedFaults(() => table.multiplyManyBytes(MESSAGES))).toBeGreaterThanOrEqual(LEVELS + 1);
  });
});
