/**
 * Ed25519, as in RFC 8032, section 5.1. Its arithmetic modulo the order is in wasm/curves/schnorr. All its
 * numbers are little-endian.
 */

import { type Coordinates, nameOfPoint } from '../../curves/curve.js';
import { sha512 } from '../../hash/hashes.js';
import type { SchnorrExports } from '../../kernel/curve-group.js';
import type { Natural } from '../../kernel/machine.js';
import { signingTable, verifyingPowers } from '../../kernel/table-store.js';
import { requirePrivate } from '../../keys/key.js';
import { type Bytes, equalBytes } from '../../support/bytes.js';
import { type Challenge, challengeOf, signMessage, wipeMessageRoom } from '../message.js';
import type { Scheme, SchemeSigner, SchemeVerifier, Settings } from '../scheme.js';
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

function signer(material: Ed25519Material, { budget, kernel }: Settings): SchemeSigner {
  const { secret, publicKey } = material;
  const seed = requirePrivate(secret);
  const curve = material.curve.on(kernel);
  const { group, generator } = curve;
  const { machine } = group;
  const wasm = machine.wasm as SchnorrExports;
  const wide = (bytes: Uint8Array): Natural => machine.littleEndian(bytes, group.wideBits);
  const currentTable = signingTable(generator, budget);
  const { scalar, prefix, wipe } = expandSeed(seed);

  /** Section 5.1.6. `nonce` is H(prefix, message), and the challenge is H(R, A, message). */
  function sign(nonce: Uint8Array, challenge: Challenge): Bytes | undefined {
    const table = currentTable();
    return machine.scope(() => {
      // R = r B
      const r = group.reduce(wide(nonce));
      const commitment = curve.encode(group.secretPower(table ?? generator.load(group), r));
      const hashed = challenge([commitment, publicKey]);
      if (!hashed) return undefined;
      // S = r + h a, modulo the order.
      const [h, s] = [group.reduce(wide(hashed)), group.number()];
      wasm.schnorr_respond(s.at, r.at, h.at, wide(scalar).at);
      const signature = new Uint8Array(2 * ED25519_BYTES);
      signature.set(commitment);
      signature.set(machine.littleEndianBytesOf(s), ED25519_BYTES);
      return signature;
    });
  }

  const signing = { hash: sha512, machine, sign };
  return {
    hash: undefined,
    sign: (data) => signMessage(signing, [prefix], data),
    dispose() {
      wipe();
      wipeMessageRoom();
    },
  };
}

function verifier(material: Ed25519Material, { budget, kernel }: Settings): SchemeVerifier {
  const { publicKey } = material;
  const curve = material.curve.on(kernel);
  const { group, generator } = curve;
  const { machine } = group;
  const wasm = machine.wasm as SchnorrExports;
  const wide = (bytes: Uint8Array): Natural => machine.littleEndian(bytes, group.wideBits);
  const { x, y } = material.point ?? (curve.decode(publicKey) as Coordinates);
  const minusA = curve.base({ x: curve.parameters.p - x, y });
  const { product, dispose } = verifyingPowers(generator, minusA, nameOfPoint({ x, y }), budget);

  /** Section 5.1.7, without the cofactor. */
  function verify(data: Uint8Array | string, signature: Uint8Array): boolean {
    if (signature.length !== 2 * ED25519_BYTES) return false;
    // Both halves are copies, which a Buffer's `slice` is not: R is read twice, and S inside the scope.
    const [commitment, response] = [0, ED25519_BYTES].map(
      (at) => new Uint8Array(signature.subarray(at, at + ED25519_BYTES)),
    );
    // A has the generator's order, so the only R of small order that could pass below is the identity.
    if (encodesIdentity(commitment)) return false;
    const challenge = challengeOf(sha512, [commitment, publicKey], data);
    return machine.scope(() => {
      // S must be below the order.
      const s = wide(response);
      if (!wasm.schnorr_is_scalar(s.at)) return false;
      // The signature is valid if S B - h A encodes to R. Comparing encodings refuses an R that is not canonical.
      const h = group.reduce(wide(challenge));
      return equalBytes(
        curve.encode(product(group, machine.bytesOf(s, ED25519_BYTES), machine.bytesOf(h))),
        commitment,
      );
    });
  }

  return { hash: undefined, verify, dispose };
}

/** Whether R, the first half of a signature, is the identity. */
function encodesIdentity(r: Uint8Array): boolean {
  return r.every((byte, i) => byte === (i === 0 ? 1 : 0));
}
