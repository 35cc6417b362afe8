/** ECDSA, as in FIPS 186-5, section 6.4. Its arithmetic modulo the order is in wasm/curves/weierstrass/ecdsa.c. */

import { nameOfPoint } from '../../curves/curve.js';
import type { WeierstrassCurve } from '../../curves/weierstrass.js';
import { commonHash } from '../../hash/hashes.js';
import { type AffinePoint, type CurveExports, type CurveGroup, requireOnCurve } from '../../kernel/curve-group.js';
import type { Element, List, Natural, NaturalPointer } from '../../kernel/machine.js';
import { requireRightInverse } from '../../kernel/run.js';
import { signingTable, verifyingPowers } from '../../kernel/table-store.js';
import { requirePrivate } from '../../keys/key.js';
import { bigintToBytes, bytesToBigint } from '../../support/integer.js';
import type { KernelName } from '../../support/kernel-name.js';
import { pairSetup, pairSigner } from '../pair-setup.js';
import { judgeWellFormed, type Scheme, type SchemeSigner, type SchemeVerifier, type Settings } from '../scheme.js';
import { isInRange, leftmostBits, type Order, orderOf, pairEncoding } from '../signature-pair.js';
import { type EcMaterial, wholePoint } from './key.js';

interface EcdsaExports extends CurveExports {
  ecdsa_sign(
    r: NaturalPointer,
    s: NaturalPointer,
    p: AffinePoint,
    k: NaturalPointer,
    overK: NaturalPointer,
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
    count: number,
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
  const { kernel, lowS = parameters.lowS ?? false } = settings;
  const setup = pairSetup(material, parameters.order, settings);
  const { order, encoding } = setup;
  const { group, generator } = material.curve.on(kernel);
  const { machine } = group;
  const wasm = machine.wasm as EcdsaExports;
  const tableFor = signingTable(generator, settings);

  // Section 6.4.1.
  return pairSigner(secret, generator, setup, (key, digests, withNonce) => {
    const table = tableFor(digests.length);
    return machine.scope(() => {
      const [ks, overKs] = [group.numbers(digests.length), group.numbers(digests.length)];
      for (let i = 0; i < ks.length; i++) withNonce(digests[i], (nonce) => group.scalar(nonce, ks[i]));
      // R = k G
      const points = group.allAffine(group.secretPowers(table ?? generator.load(group), ks), overKs, ks);
      // r is the x of R, and s = (z + d r) / k, both modulo the order.
      const [r, s, d, z] = [group.number(), group.number(), group.number(key), group.number()];
      return digests.map((digest, i) => {
        machine.write(z, leftmostBits(digest, order));
        const outcome = wasm.ecdsa_sign(r.at, s.at, points[i], ks[i].at, overKs[i].at, d.at, z.at, +lowS);
        if (!outcome) return undefined;
        requireOnCurve(outcome & 4);
        requireRightInverse(outcome & 16);
        return encoding.encode(machine.bytesOfPair(r, s), outcome & 3);
      });
    });
  });
}

/** A digest, and a signature as its encoding decodes it. */
type Claim = readonly [digest: Uint8Array, pair: Uint8Array];

/** Copies in the r, s and z of each claim, in the current scope. */
function numbersOf(
  group: CurveGroup,
  order: Order,
  claims: readonly Claim[],
): Record<'rs' | 'ss' | 'zs', List<Natural>> {
  const { machine, size } = group;
  const [rs, ss, zs] = [group.numbers(claims.length), group.numbers(claims.length), group.numbers(claims.length)];
  claims.forEach(([digest, pair], i) => {
    machine.write(rs[i], pair, size);
    machine.write(ss[i], pair, 2 * size);
    machine.write(zs[i], leftmostBits(digest, order));
  });
  return { rs, ss, zs };
}

/** Gives each z / divisor and each y / divisor, modulo the order. */
function divideBoth(
  group: CurveGroup,
  zs: List<Natural>,
  ys: List<Natural>,
  divisors: List<Natural>,
): [List<Natural>, List<Natural>] {
  const wasm = group.machine.wasm as EcdsaExports;
  const [us, vs] = [group.numbers(zs.length), group.numbers(zs.length)];
  requireRightInverse(
    wasm.ecdsa_find_scalars_vartime(us[0].at, vs[0].at, ys[0].at, divisors[0].at, zs[0].at, zs.length),
  );
  return [us, vs];
}

function verifier(material: EcMaterial, settings: Settings): SchemeVerifier {
  const curve = wholePoint(material).curve.on(settings.kernel);
  const { order, hash, encoding } = pairSetup(material, curve.parameters.order, settings);
  const { group, generator, size } = curve;
  const { machine } = group;
  const wasm = machine.wasm as EcdsaExports;
  const { products, dispose } = verifyingPowers(generator, curve.base(material), nameOfPoint(material), settings);
  const leastHighS = settings.lowS && bigintToBytes((order.value + 1n) / 2n, size);

  /** r and s must be from 1 to order - 1. */
  function read(digest: Uint8Array, signature: Uint8Array): Claim | undefined {
    const pair = encoding.decode(signature);
    return pair && (!leastHighS || isInRange(pair, size, leastHighS)) ? [digest, pair] : undefined;
  }

  /** Section 6.4.2. */
  function judge(claims: readonly Claim[]): boolean[] {
    return machine.scope(() => {
      const { rs, ss, zs } = numbersOf(group, order, claims);
      // With u = z / s and v = r / s, the signature is valid if r is the x of u G + v Q, all modulo the order.
      const sums = products(group, ...divideBoth(group, zs, rs, ss));
      if (settings.dsaEncoding !== 'recoverable')
        return sums.map((sum, i) => wasm.ecdsa_matches_vartime(sum, rs[i].at) === 1);
      // A recovery byte must be that point's too.
      return group.allAffine(sums).map((sum, i) => {
        const point = curve.coordinatesOf(sum);
        if (point === null || point.x % order.value !== machine.bigintOf(rs[i])) return false;
        return claims[i][1][2 * size] === Number(2n * (point.x / order.value) + (point.y % 2n));
      });
    });
  }

  return {
    hash,
    verifyMany: (digests: readonly Uint8Array[], signatures) =>
      judgeWellFormed(
        signatures.map((signature, i) => read(digests[i], signature)),
        judge,
      ),
    dispose,
  };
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
  const { products } = verifyingPowers(generator, curve.base({ x, y }), undefined, {});
  const sum = machine.scope(() => {
    const { rs, ss, zs } = numbersOf(group, order, [[digest, signature]]);
    return curve.coordinatesOf(group.affine(products(group, ...divideBoth(group, zs, ss, rs))[0]));
  });
  return sum && { type: 'ec', bits: parameters.bits, curve: named, x: sum.x, y: parameters.p - sum.y };
}
