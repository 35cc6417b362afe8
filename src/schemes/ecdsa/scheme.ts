/** ECDSA, as in FIPS 186-5, section 6.4. Its arithmetic modulo the order is in wasm/curves/weierstrass/ecdsa.c. */

import { nameOfPoint } from '../../curves/curve.js';
import type { WeierstrassCurve } from '../../curves/weierstrass.js';
import { commonHash } from '../../hash/hashes.js';
import { type CurveExports, requireOnCurve } from '../../kernel/curve-group.js';
import type { Element, NaturalPointer } from '../../kernel/machine.js';
import { signingTable, verifyingPowers } from '../../kernel/table-store.js';
import { requirePrivate } from '../../keys/key.js';
import type { Bytes } from '../../support/bytes.js';
import { bytesToBigint } from '../../support/integer.js';
import type { KernelName } from '../../support/kernel-name.js';
import { pairSecrets, pairSetup } from '../pair-setup.js';
import type { Scheme, SchemeSigner, SchemeVerifier, Settings } from '../scheme.js';
import { leftmostBits, orderOf, pairEncoding } from '../signature-pair.js';
import { type EcMaterial, wholePoint } from './key.js';

interface EcdsaExports extends CurveExports {
  ecdsa_sign(
    r: NaturalPointer,
    s: NaturalPointer,
    p: Element,
    k: NaturalPointer,
    d: NaturalPointer,
    z: NaturalPointer,
    lowS: number,
  ): number;
  ecdsa_find_scalars_vartime(
    u: NaturalPointer,
    v: NaturalPointer,
    r: NaturalPointer,
    s: NaturalPointer,
    z: NaturalPointer,
    lowS: number,
  ): number;
  ecdsa_matches_vartime(p: Element, r: NaturalPointer): number;
}

export const ecdsaScheme: Scheme<EcMaterial> = {
  name: 'ecdsa',
  title: 'an ECDSA',
  keyTypes: ['ec'],
  options: ['hash', 'dsaEncoding', 'deterministic', 'lowS', 'scheme'],
  encodings: ['der', 'ieee-p1363', 'recoverable'],
  algs({ curve }) {
    const { algorithms, hash } = curve.parameters.jose;
    return algorithms.map((alg) => ({ alg, hash: hash && commonHash(hash), dsaEncoding: 'ieee-p1363' }));
  },
  signer,
  verifier,
};

function signer(material: EcMaterial, settings: Settings): SchemeSigner {
  const secret = requirePrivate(material.secret);
  const { parameters } = material.curve;
  const { budget, kernel, lowS = parameters.lowS ?? false } = settings;
  const setup = pairSetup(material, parameters.order, settings);
  const { order, hash, encoding } = setup;
  const { group, generator } = material.curve.on(kernel);
  const { machine } = group;
  const wasm = machine.wasm as EcdsaExports;
  const currentTable = signingTable(generator, budget);
  const { key, nonces, wipe } = pairSecrets(secret, generator, setup);

  /** Section 6.4.1. It gives undefined if r or s is 0, and then another nonce is drawn. */
  function sign(digest: Uint8Array, nonce: Uint8Array): Bytes | undefined {
    const table = currentTable();
    return machine.scope(() => {
      // R = k G
      const k = group.scalar(nonce);
      const point = group.secretPower(table ?? generator.load(group), k);
      // r is the x of R, and s = (z + d r) / k, both modulo the order.
      const [r, s, d, z] = [
        group.number(),
        group.number(),
        group.number(key),
        group.number(leftmostBits(digest, order)),
      ];
      const outcome = wasm.ecdsa_sign(r.at, s.at, point, k.at, d.at, z.at, +lowS);
      if (!outcome) return undefined;
      requireOnCurve(outcome & 4);
      return encoding.encode(machine.bytesOfPair(r, s), outcome & 3);
    });
  }

  return {
    hash,
    sign: (digest: Uint8Array) => nonces.draw(digest, (nonce) => sign(digest, nonce)),
    dispose: wipe,
  };
}

function verifier(material: EcMaterial, settings: Settings): SchemeVerifier {
  const { budget, kernel, lowS = false } = settings;
  const curve = wholePoint(material).curve.on(kernel);
  const { order, hash, encoding } = pairSetup(material, curve.parameters.order, settings);
  const { group, generator, size } = curve;
  const { machine } = group;
  const wasm = machine.wasm as EcdsaExports;
  const { product, dispose } = verifyingPowers(generator, curve.base(material), nameOfPoint(material), budget);

  /** Section 6.4.2. */
  function verify(digest: Uint8Array, signature: Uint8Array): boolean {
    // r and s must be from 1 to order - 1.
    const pair = encoding.decode(signature);
    if (!pair) return false;
    return machine.scope(() => {
      // Copies cost less than views of so small an array.
      const [r, s] = [group.number(pair.slice(0, size)), group.number(pair.slice(size, 2 * size))];
      // u = z / s and v = r / s, modulo the order.
      const [u, v, z] = [group.number(), group.number(), group.number(leftmostBits(digest, order))];
      if (!wasm.ecdsa_find_scalars_vartime(u.at, v.at, r.at, s.at, z.at, +lowS)) return false;
      // The signature is valid if r is the x of u G + v Q, modulo the order.
      const sum = product(group, machine.bytesOf(u), machine.bytesOf(v));
      if (pair.length === 2 * size) return wasm.ecdsa_matches_vartime(sum, r.at) === 1;
      // A recovery byte must be that point's too.
      const point = curve.coordinatesOf(sum);
      if (point === null || point.x % order.value !== machine.bigintOf(r)) return false;
      return pair[2 * size] === Number(2n * (point.x / order.value) + (point.y % 2n));
    });
  }

  return { hash, verify, dispose };
}

/**
 * The public key under which a signature is valid, as in SEC 1, section 4.1.6, or null if there is none. The signature is
 * r, s and a recovery byte from 0 to 3. Neither array may change during the call.
 */
export function recoverKey(
  named: WeierstrassCurve,
  kernel: KernelName | undefined,
  digest: Uint8Array,
  signature: Uint8Array,
): EcMaterial | null {
  const { size, parameters } = named;
  const recovery = signature[2 * size];
  const order = orderOf(parameters.order);
  if (!pairEncoding('recoverable', order).decode(signature)) return null;

  // The recovery byte says which point with an x of r or r + order is R. This finds -R.
  const curve = named.on(kernel);
  const { group, generator } = curve;
  const { machine } = group;
  const x = bytesToBigint(signature.slice(0, size)) + (recovery & 2 ? order.value : 0n);
  if (x >= parameters.p) return null;
  const y = curve.missingCoordinate(x, recovery % 2 === 0);
  if (y >= parameters.p || !group.contains(x, y)) return null;

  // Q = (s R - z G) / r, which is the negative of u G + v (-R) for u = z / r and v = s / r.
  const { product } = verifyingPowers(generator, curve.base({ x, y }), undefined, undefined);
  const sum = machine.scope(() => {
    const [r, s] = [group.number(signature.slice(0, size)), group.number(signature.slice(size, 2 * size))];
    const [u, v, z] = [group.number(), group.number(), group.number(leftmostBits(digest, order))];
    (machine.wasm as EcdsaExports).ecdsa_find_scalars_vartime(u.at, v.at, s.at, r.at, z.at, 0);
    return curve.coordinatesOf(product(group, machine.bytesOf(u), machine.bytesOf(v)));
  });
  return sum && { type: 'ec', bits: parameters.bits, curve: named, x: sum.x, y: parameters.p - sum.y };
}
