/**
 * Ed25519, as in RFC 8032, section 5.1. Its arithmetic modulo the order is in wasm/curves/schnorr. All its
 * numbers are little-endian.
 */

import type { Coordinates } from '../../curves/curve.js';
import { type EdwardsCurve, loadNegatives } from '../../curves/edwards.js';
import { sha512 } from '../../hash/hashes.js';
import type { CurveGroup, SchnorrExports } from '../../kernel/curve-group.js';
import type { Natural } from '../../kernel/machine.js';
import { signingTable } from '../../kernel/table-store.js';
import { fingerprintOf, type Products, productsUnder, verifyingPowers } from '../../kernel/verifying.js';
import { requirePrivate } from '../../keys/key.js';
import { type Bytes, byteText, equalBytes } from '../../support/bytes.js';
import { type Challenge, challengeOf, messageSigner, wipeMessageRoom } from '../message.js';
import {
  type Scheme,
  type SchemeSigner,
  type SchemeVerifier,
  type Settings,
  type StrangersScheme,
  verifyManyBy,
} from '../scheme.js';
import { verifyStrangersBy } from '../strangers.js';
import { ED25519_BYTES, type Ed25519Material, expandSeed } from './key.js';

export const ed25519Scheme: Scheme<Ed25519Material> = {
  name: 'ed25519',
  title: 'an Ed25519',
  keyTypes: ['ed25519'],
  options: [],
  algs: ({ curve }) => curve.parameters.jose.algorithms.map((alg) => ({ alg })),
  signer,
  verifier,
};

function signer(material: Ed25519Material, settings: Settings): SchemeSigner {
  const { secret, publicKey } = material;
  const seed = requirePrivate(secret);
  const curve = material.curve.on(settings.kernel);
  const { group, generator } = curve;
  const { machine } = group;
  const wasm = machine.wasm as SchnorrExports;
  const wide = (bytes: Uint8Array): Natural => machine.littleEndian(bytes, group.wideBits);
  const tableFor = signingTable(generator, settings);
  const { scalar, prefix, wipe } = expandSeed(seed);

  /** Section 5.1.6. A nonce is H(prefix, message), and a challenge is H(R, A, message). */
  function sign(nonces: readonly Uint8Array[], challenge: Challenge): (Bytes | undefined)[] {
    const table = tableFor(nonces.length);
    return machine.scope(() => {
      // R = r B
      const rs = nonces.map((nonce) => group.reduce(wide(nonce)));
      const points = group.allAffine(group.secretPowers(table ?? generator.load(group), rs));
      const [a, h, s] = [wide(scalar), group.number(), group.number()];
      return points.map((point, i) => {
        const commitment = curve.encode(point);
        const hashed = challenge([commitment, publicKey], i);
        if (!hashed) return undefined;
        // S = r + h a, modulo the order.
        wasm.schnorr_respond(s.at, rs[i].at, group.reduce(wide(hashed), h).at, a.at);
        const signature = new Uint8Array(2 * ED25519_BYTES);
        signature.set(commitment);
        return machine.littleEndianBytesOf(s, signature, ED25519_BYTES);
      });
    });
  }

  return {
    hash: undefined,
    ...messageSigner({ hash: sha512, machine, withSecretHead: (use) => use([prefix]), sign }),
    dispose() {
      wipe();
      wipeMessageRoom();
    },
  };
}

/** The halves of a signature, R and S, and the hash H(R, A, message). */
type Claim = Readonly<Record<'commitment' | 'response' | 'challenge', Uint8Array>>;

function read(data: Uint8Array | string, given: Uint8Array, publicKey: Uint8Array): Claim | undefined {
  // R is read twice, and S inside the scope, so the signature must be a copy.
  const signature = given.length === 2 * ED25519_BYTES ? new Uint8Array(given) : undefined;
  if (signature?.length !== 2 * ED25519_BYTES || publicKey.length !== ED25519_BYTES) return undefined;
  const [commitment, response] = [signature.slice(0, ED25519_BYTES), signature.slice(ED25519_BYTES)];
  // A has the generator's order, so the only R of small order that could pass below is the identity.
  if (encodesIdentity(commitment)) return undefined;
  return { commitment, response, challenge: challengeOf(sha512, [commitment, publicKey], data) };
}

/** Section 5.1.7, without the cofactor, in the current scope. The products are under -A. */
function judge(curve: EdwardsCurve, claims: readonly Claim[], products: Products<CurveGroup>): boolean[] {
  const { group } = curve;
  const { machine } = group;
  const wasm = machine.wasm as SchnorrExports;
  // S must be below the order. One that is not gives way to 0, which fits the tables.
  const given = claims.map(({ response }) => machine.littleEndian(response, 8 * ED25519_BYTES));
  const ss = given.map((s) => (wasm.schnorr_is_scalar(s.at) ? s : group.number()));
  const hs = claims.map(({ challenge }) => group.reduce(machine.littleEndian(challenge, group.wideBits)));
  // The signature is valid if S B - h A encodes to R. Comparing encodings refuses an R that is not canonical.
  return group
    .allAffine(products(group, ss, hs))
    .map((point, i) => ss[i] === given[i] && equalBytes(curve.encode(point), claims[i].commitment));
}

function verifier(material: Ed25519Material, settings: Settings): SchemeVerifier {
  const { publicKey } = material;
  const curve = material.curve.on(settings.kernel);
  const { x, y } = material.point ?? (curve.decode(publicKey) as Coordinates);
  const minusA = curve.base({ x: curve.parameters.p - x, y });
  const key = { base: minusA, fingerprint: fingerprintOf(publicKey, ED25519_BYTES), name: () => byteText(publicKey) };
  const { products, dispose } = verifyingPowers(curve.generator, key, settings);
  const verifyMany = verifyManyBy(
    (data: Uint8Array | string, signature) => read(data, signature, publicKey),
    (claims) => curve.group.machine.scope(() => judge(curve, claims, products)),
  );
  return { hash: undefined, verifyMany, dispose };
}

/** The equation has no cofactor, so a random combination of many could pass where one of them fails. Each is judged alone. */
export const ed25519Strangers: StrangersScheme<Ed25519Material> = {
  scheme: ed25519Scheme,
  verifier(kind, { kernel }) {
    const curve = kind.curve.on(kernel);
    const verifyMany = verifyStrangersBy(curve, {
      read,
      load: (keys) => loadNegatives(curve, keys),
      fingerprintEnd: ED25519_BYTES,
      nameOf: byteText,
      judge: (claims, keys) => judge(curve, claims, productsUnder(curve.generator, keys)),
    });
    return { hash: undefined, verifyMany };
  },
};

/** Whether R, the first half of a signature, is the identity. */
function encodesIdentity(r: Uint8Array): boolean {
  return r.every((byte, i) => byte === (i === 0 ? 1 : 0));
}
