/** Valid items for verifyMany, each under a raw key of its own. */
import { createSigner, exportKey } from '../../src/entries/sign.js';
import { seeded } from '../support/reference.js';

/** This many items are enough for BIP-340's random combination, and as terms of a sum, for affine buckets. */
export const COMBINED_ITEMS = 35;

/** A key earns a table by use, and then takes another path. So a test that must avoid that gives a seed of its own. */
export function signedByStrangers(seed, count, curve, options = {}) {
  const random = seeded(seed);
  const isEdwards = curve === 'Ed25519';
  const kind = isEdwards ? { type: 'ed25519' } : { type: 'ec', curve };
  const format = isEdwards ? 'raw' : options.scheme === 'bip340' ? 'raw-x' : 'raw-compressed';
  return Array.from({ length: count }, () => {
    const key = { ...kind, [isEdwards ? 'seed' : 'd']: random.bytes(32) };
    const signer = createSigner(key, isEdwards ? options : { ...options, deterministic: true });
    const message = random.bytes(32);
    return [{ ...kind, publicKey: exportKey(signer.publicKey, format) }, message, signer.sign(message)];
  });
}
