/** Schnorr signatures as in BIP-340 (Wuille, Nick and Ruffing). A key is one of ECDSA's, of which only x counts. */

import { nameOfPoint } from '../curves/curve.js';
import type { WeierstrassCurve } from '../curves/weierstrass.js';
import { sha256 } from '../hash/hashes.js';
import { requireOnCurve, type SchnorrExports } from '../kernel/curve-group.js';
import type { Element, NaturalPointer } from '../kernel/machine.js';
import { signingTable, verifyingPowers } from '../kernel/table-store.js';
import { requirePrivate } from '../keys/key.js';
import { type Bytes, concatBytes, equalBytes } from '../support/bytes.js';
import { invalidOption, SplitpowError } from '../support/errors.js';
import { bigintToBytes } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';
import { fillHedge } from '../support/random.js';
import type { EcMaterial } from './ecdsa/key.js';
import { type Challenge, challengeOf, signMessage, wipeMessageRoom } from './message.js';
import type { Scheme, SchemeSigner, SchemeVerifier, Settings } from './scheme.js';

interface Bip340Exports extends SchnorrExports {
  bip340_commit(x: NaturalPointer, k: NaturalPointer, p: Element): number;
}

/** The length of a key, of a hash and of each half of a signature. */
const BYTES = 32;

export const bip340Scheme: Scheme<EcMaterial> = {
  name: 'bip340',
  title: 'a BIP-340',
  keyTypes: ['ec'],
  options: ['scheme', 'deterministic'],
  signer,
  verifier,
};

let knownTags: Record<'aux' | 'nonce' | 'challenge', Uint8Array> | undefined;

/** A tagged hash starts with the hash of its tag, twice. */
function tags(): NonNullable<typeof knownTags> {
  const twice = (tag: string): Bytes => {
    const digest = sha256.publicDigest(`BIP0340/${tag}`);
    return concatBytes(digest, digest);
  };
  knownTags ??= { aux: twice('aux'), nonce: twice('nonce'), challenge: twice('challenge') };
  return knownTags;
}

function curveOf({ curve, algorithm }: EcMaterial, kernel: KernelName | undefined): WeierstrassCurve {
  if (!curve.parameters.bip340) {
    throw invalidOption('scheme', `scheme 'bip340' is for a key on secp256k1, not on ${curve.name}`);
  }
  if (algorithm) {
    const message = `this key's alg ${algorithm.name} binds it to ECDSA; remove alg to use the key for BIP-340`;
    throw invalidOption('scheme', message, 'bound');
  }
  return curve.on(kernel);
}

/** What is signed is usually an id that people write in hex, and its text would be signed in its place. */
function refuseText(data: Uint8Array | string): Uint8Array {
  if (typeof data !== 'string') return data;
  const message = 'a BIP-340 message must be a Uint8Array, not a string; decode a hex id, or encode text, first';
  throw new SplitpowError('INVALID_ARGUMENT', message, { field: 'message' });
}

/** Subtracts b from a in place, with no branch on either. Both are big-endian, and of one length. */
function subtract(a: Bytes, b: Uint8Array): Bytes {
  for (let i = a.length - 1, carry = 0; i >= 0; i--, carry >>= 8) {
    carry += a[i] - b[i];
    a[i] = carry;
  }
  return a;
}

function signer(material: EcMaterial, { budget, kernel, deterministic }: Settings): SchemeSigner {
  const secret = requirePrivate(material.secret);
  const { group, generator, parameters } = curveOf(material, kernel);
  const { machine } = group;
  const wasm = machine.wasm as Bip340Exports;
  const currentTable = signingTable(generator, budget);
  const tag = tags();
  const publicKey = bigintToBytes(material.x, BYTES);
  // d is the secret of the point with this x and an even y.
  const d = material.y % 2n ? subtract(bigintToBytes(parameters.order), secret) : new Uint8Array(secret);
  const auxiliary = concatBytes(tag.aux, new Uint8Array(BYTES));

  /** `nonce` is the hash of the masked key, the public key and the message. */
  function sign(nonce: Uint8Array, challenge: Challenge): Bytes | undefined {
    const table = currentTable();
    return machine.scope(() => {
      const k = group.scalar(nonce);
      if (machine.isZero(k))
        throw new SplitpowError('FAULT_DETECTED', 'a nonce was 0; suspect the memory or the hardware');
      // r is the x of k G, and k is negated if that point's y is odd.
      const [r, s] = [group.number(), group.number()];
      requireOnCurve(wasm.bip340_commit(r.at, k.at, group.secretPower(table ?? generator.load(group), k)));
      const hashed = challenge([tag.challenge, machine.bytesOf(r), publicKey]);
      if (!hashed) return undefined;
      // s = k + e d, modulo the order.
      wasm.schnorr_respond(s.at, k.at, group.scalar(hashed).at, group.number(d).at);
      return machine.bytesOfPair(r, s);
    });
  }

  const signing = { hash: sha256, machine, sign };
  return {
    hash: undefined,
    sign(data) {
      const message = refuseText(data);
      let masked: Uint8Array | undefined;
      try {
        if (!deterministic) fillHedge(auxiliary, tag.aux.length);
        masked = sha256.digest(auxiliary);
        for (let i = 0; i < BYTES; i++) masked[i] ^= d[i];
        return signMessage(signing, [tag.nonce, masked, publicKey], message);
      } finally {
        masked?.fill(0);
        auxiliary.fill(0, tag.aux.length);
      }
    },
    dispose() {
      d.fill(0);
      wipeMessageRoom();
    },
  };
}

function verifier(material: EcMaterial, { budget, kernel }: Settings): SchemeVerifier {
  const curve = curveOf(material, kernel);
  const { group, generator } = curve;
  const { machine } = group;
  const wasm = machine.wasm as Bip340Exports;
  const { x, y } = material;
  const publicKey = bigintToBytes(x, BYTES);
  // P is the point with this x and an even y, so -P has the odd one.
  const minusP = { x, y: y % 2n ? y : curve.parameters.p - y };
  const { product, dispose } = verifyingPowers(generator, curve.base(minusP), nameOfPoint(minusP), budget);

  function verify(data: Uint8Array | string, given: Uint8Array): boolean {
    const message = refuseText(data);
    // r is read twice, so the signature must be a copy.
    const signature = given.length === 2 * BYTES ? new Uint8Array(given) : undefined;
    if (signature?.length !== 2 * BYTES) return false;
    const [r, s] = [signature.slice(0, BYTES), signature.slice(BYTES)];
    const challenge = challengeOf(sha256, [tags().challenge, r, publicKey], message);
    return machine.scope(() => {
      if (!wasm.schnorr_is_scalar(group.number(s).at)) return false;
      // The signature is valid if s G - e P is finite, and has the x r and an even y. No finite point has y = 0.
      const e = group.scalar(challenge);
      const [foundX, foundY] = group.coordinates(product(group, s, machine.bytesOf(e)));
      return equalBytes(foundX, r) && foundY[BYTES - 1] % 2 === 0 && foundY.some(Boolean);
    });
  }

  return { hash: undefined, verify, dispose };
}
