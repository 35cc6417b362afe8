/** Schnorr signatures as in BIP-340 (Wuille, Nick and Ruffing). A key is one of ECDSA's, of which only x counts. */

import { nameOfPoint } from '../curves/curve.js';
import type { WeierstrassCurve } from '../curves/weierstrass.js';
import { sha256 } from '../hash/hashes.js';
import { type AffinePoint, requireOnCurve, type SchnorrExports } from '../kernel/curve-group.js';
import type { NaturalPointer } from '../kernel/machine.js';
import { signingTable, verifyingPowers } from '../kernel/table-store.js';
import { requirePrivate } from '../keys/key.js';
import { type Bytes, concatBytes, equalBytes } from '../support/bytes.js';
import { invalidOption, SplitpowError } from '../support/errors.js';
import { bigintToBytes } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';
import { fillHedge } from '../support/random.js';
import type { EcMaterial } from './ecdsa/key.js';
import { type Challenge, challengeOf, type Head, messageSigner, wipeMessageRoom } from './message.js';
import { judgeWellFormed, type Scheme, type SchemeSigner, type SchemeVerifier, type Settings } from './scheme.js';

interface Bip340Exports extends SchnorrExports {
  bip340_commit(x: NaturalPointer, k: NaturalPointer, p: AffinePoint): number;
}

/** The length of a key, of a hash and of each half of a signature. */
const BYTES = 32;

export const bip340Scheme: Scheme<EcMaterial> = {
  name: 'bip340',
  title: 'a BIP-340',
  refusesText: true,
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

/** Subtracts b from a in place, with no branch on either. Both are big-endian, and of one length. */
function subtract(a: Bytes, b: Uint8Array): Bytes {
  for (let i = a.length - 1, carry = 0; i >= 0; i--, carry >>= 8) {
    carry += a[i] - b[i];
    a[i] = carry;
  }
  return a;
}

function signer(material: EcMaterial, settings: Settings): SchemeSigner {
  const secret = requirePrivate(material.secret);
  const { group, generator, parameters } = curveOf(material, settings.kernel);
  const { machine } = group;
  const wasm = machine.wasm as Bip340Exports;
  const tableFor = signingTable(generator, settings);
  const tag = tags();
  const publicKey = bigintToBytes(material.x, BYTES);
  // d is the secret of the point with this x and an even y.
  const d = material.y % 2n ? subtract(bigintToBytes(parameters.order), secret) : new Uint8Array(secret);
  const auxiliary = concatBytes(tag.aux, new Uint8Array(BYTES));

  /** A nonce is the hash of the masked key, the public key and the message. */
  function withSecretHead<T>(use: (head: Head) => T): T {
    let masked: Uint8Array | undefined;
    try {
      if (!settings.deterministic) fillHedge(auxiliary, tag.aux.length);
      masked = sha256.digest(auxiliary);
      for (let i = 0; i < BYTES; i++) masked[i] ^= d[i];
      return use([tag.nonce, masked, publicKey]);
    } finally {
      masked?.fill(0);
      auxiliary.fill(0, tag.aux.length);
    }
  }

  function sign(nonces: readonly Uint8Array[], challenge: Challenge): (Bytes | undefined)[] {
    const table = tableFor(nonces.length);
    return machine.scope(() => {
      const ks = nonces.map((nonce) => group.scalar(nonce));
      if (ks.some((k) => machine.isZero(k)))
        throw new SplitpowError('FAULT_DETECTED', 'a nonce was 0; suspect the memory or the hardware');
      const points = group.allAffine(group.secretPowers(table ?? generator.load(group), ks));
      const [r, s, key] = [group.number(), group.number(), group.number(d)];
      return points.map((point, i) => {
        // r is the x of k G, and k is negated if that point's y is odd.
        requireOnCurve(wasm.bip340_commit(r.at, ks[i].at, point));
        const hashed = challenge([tag.challenge, machine.bytesOf(r), publicKey], i);
        if (!hashed) return undefined;
        // s = k + e d, modulo the order.
        wasm.schnorr_respond(s.at, ks[i].at, group.scalar(hashed).at, key.at);
        return machine.bytesOfPair(r, s);
      });
    });
  }

  return {
    hash: undefined,
    ...messageSigner({ hash: sha256, machine, withSecretHead, sign }),
    dispose() {
      d.fill(0);
      wipeMessageRoom();
    },
  };
}

/** The halves of a signature, and the hash of r, the public key and the message. */
type Claim = Readonly<Record<'r' | 's' | 'challenge', Uint8Array>>;

function verifier(material: EcMaterial, settings: Settings): SchemeVerifier {
  const curve = curveOf(material, settings.kernel);
  const { group, generator } = curve;
  const { machine } = group;
  const wasm = machine.wasm as Bip340Exports;
  const { x, y } = material;
  const publicKey = bigintToBytes(x, BYTES);
  // P is the point with this x and an even y, so -P has the odd one.
  const minusP = { x, y: y % 2n ? y : curve.parameters.p - y };
  const { products, dispose } = verifyingPowers(generator, curve.base(minusP), nameOfPoint(minusP), settings);

  function read(message: Uint8Array | string, given: Uint8Array): Claim | undefined {
    // r is read twice, so the signature must be a copy.
    const signature = given.length === 2 * BYTES ? new Uint8Array(given) : undefined;
    if (signature?.length !== 2 * BYTES) return undefined;
    const [r, s] = [signature.slice(0, BYTES), signature.slice(BYTES)];
    return { r, s, challenge: challengeOf(sha256, [tags().challenge, r, publicKey], message) };
  }

  function judge(claims: readonly Claim[]): boolean[] {
    return machine.scope(() => {
      // s must be below the order. One that is not gives way to 0.
      const given = claims.map(({ s }) => group.number(s));
      const ss = given.map((s) => (wasm.schnorr_is_scalar(s.at) ? s : group.number()));
      const es = claims.map(({ challenge }) => group.scalar(challenge));
      // The signature is valid if s G - e P is finite, and has the x r and an even y. No finite point has y = 0.
      return group.allAffine(products(group, ss, es)).map((point, i) => {
        const [foundX, foundY] = group.coordinates(point);
        const isFound = equalBytes(foundX, claims[i].r) && foundY[BYTES - 1] % 2 === 0 && foundY.some(Boolean);
        return isFound && ss[i] === given[i];
      });
    });
  }

  return {
    hash: undefined,
    verifyMany: (data, signatures) =>
      judgeWellFormed(
        signatures.map((signature, i) => read(data[i], signature)),
        judge,
      ),
    dispose,
  };
}
