/** A private key's public point comes from the generator's table once that is earned, and no fault in the table may change it. */
import { beforeAll, describe, expect, test } from 'vitest';
import { curveEntryBytes } from '../../src/curves/parameters.js';
import { CURVE_PARAMETERS } from '../../src/entries/all-curves.js';
import { CURVE_NAMES, peerPublicKey, sizeOf } from '../curves/support.js';
import { wrappingSource } from '../support/defects.js';
import { editFor, freshLibrary } from '../support/fresh-library.js';
import { seeded } from '../support/reference.js';

/** The entries of each table that the latest copy of the library has built. */
let built;
/** Whether the store holds on to a table that has failed, so that many keys can meet one fault. */
let keepsFailed = true;
const WRAPS = {
  buildEntries: (buildEntries) =>
    function* (...given) {
      const entries = yield* buildEntries(...given);
      built.push(entries);
      return entries;
    },
  Quota: (Quota) =>
    class extends Quota {
      drop(table) {
        if (!keepsFailed) super.drop(table);
      }
    },
};
const watching = wrappingSource('buildEntries', (original) => WRAPS[original.name](original));
const quotaToo = editFor({ layer: 'source', name: 'Quota' });

function fresh() {
  built = [];
  return freshLibrary(watching, quotaToo)('splitpow/sign');
}

function outcomeOf(work) {
  try {
    return Buffer.from(work()).toString('hex');
  } catch (error) {
    return error.code;
  }
}

const MESSAGE = Uint8Array.of(1);

describe.each(CURVE_NAMES)('%s', (curve) => {
  const isEdwards = curve === 'Ed25519';
  const kind = isEdwards ? { type: 'ed25519' } : { type: 'ec', curve };
  const options = isEdwards ? {} : { deterministic: true };
  const keyOf = (secret, publicKey) => ({ ...kind, [isEdwards ? 'seed' : 'd']: secret, publicKey });
  const random = seeded(`public points on ${curve}`);
  const secrets = Array.from({ length: 24 }, () =>
    random.bytes(sizeOf(curve)).fill(curve === 'P-521' ? 1 : 0xc0, 0, 1),
  );
  const points = secrets.map((secret) => peerPublicKey(curve, secret));
  const pointOf = ({ importKey, exportKey }, key) => exportKey(importKey(key).publicKey, 'raw');

  test('one import and one signature build no table', () => {
    fresh().createSigner(keyOf(secrets[0])).sign(MESSAGE);
    expect(built).toHaveLength(0);
  });

  test('imports alone earn the table, give the same points before and after, and share it with signers', () => {
    const library = fresh();
    expect(secrets.map((secret) => pointOf(library, keyOf(secret)))).toEqual(points);
    expect(built).toHaveLength(1);
    const signer = library.createSigner(keyOf(secrets[0], points[0]));
    for (let i = 0; i < 24; i++) signer.sign(MESSAGE);
    expect(built).toHaveLength(1);
    expect(() => library.importKey(keyOf(secrets[0], points[1]))).toThrow(
      expect.objectContaining({ code: 'INVALID_KEY' }),
    );
  });

  test('so do new keys', async () => {
    const { generateKey, exportKey } = fresh();
    for (let i = 0; built.length === 0; i++) {
      expect(i).toBeLessThan(24);
      await generateKey(kind);
    }
    const key = await generateKey(kind);
    const secret = Buffer.from(exportKey(key, 'jwk').d, 'base64url');
    expect(exportKey(key.publicKey, 'raw')).toEqual(peerPublicKey(curve, secret));
  });

  describe('with a table that is spoilt after its trial', () => {
    const entryBytes = curveEntryBytes(CURVE_PARAMETERS[curve]);
    let library;
    let table;
    let sound;
    let signatures;

    beforeAll(() => {
      library = fresh();
      signatures = secrets.map((secret) => outcomeOf(() => library.createSigner(keyOf(secret), options).sign(MESSAGE)));
      [table] = built;
      sound = table.bytes.slice();
    });

    /** Spoils one entry in 64, so that some keys meet none, and many meet just one. */
    function spoil(fault) {
      table.bytes.set(sound);
      for (let at = 0; at + 64 * entryBytes <= sound.length; at += 64 * entryBytes) fault(table.bytes, at);
      // The copy in wasm memory is dropped.
      table.position = Number.NEGATIVE_INFINITY;
    }

    function expectRightOrRefused(outcomes, right) {
      expect(outcomes).toContain('FAULT_DETECTED');
      expect(outcomes.filter((outcome, i) => outcome !== right[i] && outcome !== 'FAULT_DETECTED')).toEqual([]);
    }

    const flip = (bytes, at) => (bytes[at + ((at * 7) % 61)] ^= 4);

    test.each([
      ['a flipped bit', flip],
      ['an entry of zeros', (bytes, at) => bytes.fill(0, at, at + entryBytes)],
      ['a start of zeros', (bytes) => bytes.fill(0, 0, 512 * entryBytes)],
      ['a point in the wrong place', (bytes, at) => bytes.copyWithin(at, at + entryBytes, at + 2 * entryBytes)],
    ])('%s gives no wrong point, and is not blamed on a key that states its own', (_, fault) => {
      spoil(fault);
      const right = points.map((point) => outcomeOf(() => point));
      for (const stated of [[], points]) {
        const outcomes = secrets.map((secret, i) => outcomeOf(() => pointOf(library, keyOf(secret, stated[i]))));
        expectRightOrRefused(outcomes, right);
      }
    });

    test('a flipped bit gives no wrong signature', () => {
      spoil(() => {});
      const signers = secrets.map((secret) => library.createSigner(keyOf(secret), options));
      spoil(flip);
      expectRightOrRefused(
        signers.map((signer) => outcomeOf(() => signer.sign(MESSAGE))),
        signatures,
      );
    });

    test('the table that has failed is dropped, and another is earned', ({ onTestFinished }) => {
      keepsFailed = false;
      onTestFinished(() => {
        keepsFailed = true;
      });
      spoil((bytes, at) => bytes.fill(1, at, at + 64 * entryBytes));
      expect(outcomeOf(() => pointOf(library, keyOf(secrets[0])))).toBe('FAULT_DETECTED');
      expect(secrets.map((secret) => pointOf(library, keyOf(secret)))).toEqual(points);
      expect(built).toHaveLength(2);
    });
  });
});
