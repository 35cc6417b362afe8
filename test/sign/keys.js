/** A seeded key of each kind, as a KeyObject. */
import { createPrivateKey } from 'node:crypto';
import { rfc5114_1024_160 } from '../../src/entries/groups.js';
import { exportKey, importKey } from '../../src/entries/sign.js';
import { keyObjectOf, seededKey } from '../rsa/keys.js';
import { seeded } from '../support/reference.js';

const random = seeded('a key of each kind');
const keyObject = (numbers) => createPrivateKey(exportKey(importKey(numbers), 'pkcs8-pem'));
const onCurve = (curve) => [curve, keyObject({ type: 'ec', curve, d: random.bits(250) })];
const { p, order: q, g } = rfc5114_1024_160;

export const KEYS = {
  RSA: keyObjectOf(seededKey(1024)),
  DSA: keyObject({ type: 'dsa', p, q, g, x: random.bits(150) }),
  ...Object.fromEntries(['P-256', 'P-384', 'P-521', 'secp256k1'].map(onCurve)),
  Ed25519: keyObject({ type: 'ed25519', seed: random.bytes(32) }),
};
