/** ECDSA, as in FIPS 186-5, section 6.4. Its arithmetic modulo the order is in wasm/curves/weierstrass/ecdsa.c. */

import { EVEN_Y, loadPoints, ODD_Y, type WeierstrassCurve } from '../../curves/weierstrass.js';
import { commonHash, type HashFunction } from '../../hash/hashes.js';
import { type AffinePoint, type CurveExports, type CurveGroup, requireOnCurve } from '../../kernel/curve-group.js';
import type { Element, List, Natural, NaturalPointer } from '../../kernel/machine.js';
import { requireRightInverse } from '../../kernel/run.js';
import { signingTable } from '../../kernel/table-store.js';
import { fingerprintOf, type Products, productsUnder, verifyingPowers } from '../../kernel/verifying.js';
import { requirePrivate } from '../../keys/key.js';
import type { KeyMaterial } from '../../keys/key-type.js';
import { byteText } from '../../support/bytes.js';
import { bigintToBytes, bytesToBigint } from '../../support/integer.js';
import type { KernelName } from '../../support/kernel-name.js';
import { pairSetup, pairSigner } from '../pair-setup.js';
import {
  mapPresent,
  type Scheme,
  type SchemeSigner,
  type SchemeVerifier,
  type Settings,
  type StrangersScheme,
  verifyManyBy,
} from '../scheme.js';
import { isInRange, leftmostBits, type Order, orderOf, pairEncoding } from '../signature-pair.js';
import { LoadedBase, type Stranger, verifyStrangersBy } from '../strangers.js';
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
  signer: ecdsaSigner,
  verifier,
};

/** Signing needs no public key. */
export function ecdsaSigner(
  material: Pick<EcMaterial, 'curve' | 'secret' | 'algorithm'>,
  settings: Settings,
): SchemeSigner {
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

/** Section 6.4.2, for one key or many. */
function equation(curve: WeierstrassCurve, key: KeyMaterial, settings: Settings): Equation {
  const { order, hash, encoding } = pairSetup(key, curve.parameters.order, settings);
  const { group, size } = curve;
  const { machine } = group;
  const wasm = machine.wasm as EcdsaExports;
  const leastHighS = settings.lowS && bigintToBytes((order.value + 1n) / 2n, size);
  return {
    hash,
    // r and s must be from 1 to order - 1.
    read(digest, signature) {
      const pair = encoding.decode(signature);
      return pair && (!leastHighS || isInRange(pair, size, leastHighS)) ? [digest, pair] : undefined;
    },
    judge(claims, products) {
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
    },
  };
}

interface Equation {
  readonly hash: HashFunction;
  read(digest: Uint8Array, signature: Uint8Array): Claim | undefined;
  /** It must be called in a scope. */
  judge(claims: readonly Claim[], products: Products<CurveGroup>): boolean[];
}

function verifier(material: EcMaterial, settings: Settings): SchemeVerifier {
  const curve = wholePoint(material).curve.on(settings.kernel);
  const { hash, read, judge } = equation(curve, material, settings);
  const name = (): string => byteText(curve.encodePublic(material, true));
  const key = { base: curve.base(material), fingerprint: fingerprintOf(material.x), name };
  const { products, dispose } = verifyingPowers(curve.generator, key, settings);
  const verifyMany = verifyManyBy(read, (claims) => curve.group.machine.scope(() => judge(claims, products)));
  return { hash, verifyMany, dispose };
}

export const ecdsaStrangers: StrangersScheme<EcMaterial> = {
  scheme: ecdsaScheme,
  verifier(kind, settings) {
    const curve = kind.curve.on(settings.kernel);
    const { generator, size } = curve;
    const { hash, read, judge } = equation(curve, kind, settings);
    const verifyMany = verifyStrangersBy(curve, {
      read,
      load: (keys) => loadPoints(curve, keys),
      fingerprintEnd: 1 + size,
      nameOf(key) {
        const compressed = key.slice(0, 1 + size);
        if (key.length > compressed.length) compressed[0] = EVEN_Y | (key[2 * size] & 1);
        return byteText(compressed);
      },
      judge: (claims, keys) => judge(claims, productsUnder(generator, keys)),
    });
    return { hash, verifyMany };
  },
};

/**
 * The public key under which each signature is valid, as in SEC 1, section 4.1.6, or null if there is none. A signature is
 * r, s and a recovery byte from 0 to 3. No array may change during the call.
 */
export function recoverKeys(
  named: WeierstrassCurve,
  kernel: KernelName | undefined,
  claims: readonly Claim[],
): (EcMaterial | null)[] {
  const { size, parameters } = named;
  const order = orderOf(parameters.order);
  const { decode } = pairEncoding('recoverable', order);
  const curve = named.on(kernel);
  const { group, generator } = curve;

  /** The recovery byte says which point with an x of r or r + order is R. This encodes -R, or else no point. */
  function minusR([, signature]: Claim): Uint8Array {
    const recovery = signature[2 * size];
    const encoded = new Uint8Array(1 + size);
    if (recovery > 3 || !decode(signature)) return encoded;
    for (let i = 0; i < size; i++) encoded[1 + i] = signature[i];
    if (recovery & 2) encoded.set(bigintToBytes(bytesToBigint(encoded) + order.value, 1 + size));
    return encoded[0] ? encoded.fill(0) : encoded.fill(ODD_Y - (recovery & 1), 0, 1);
  }

  /** Q = (s R - z G) / r, which is the negative of u G + v (-R) for u = z / r and v = s / r. */
  function recover(items: readonly (readonly [Claim, Stranger])[]): (EcMaterial | null)[] {
    const { rs, ss, zs } = numbersOf(
      group,
      order,
      items.map(([claim]) => claim),
    );
    const products = productsUnder(
      generator,
      items.map(([, point]) => point),
    );
    return group.allAffine(products(group, ...divideBoth(group, zs, ss, rs))).map((sum) => {
      const point = curve.coordinatesOf(sum);
      return point && { type: 'ec', bits: parameters.bits, curve: named, x: point.x, y: parameters.p - point.y };
    });
  }

  return group.machine.scope(() => {
    const points = loadPoints(curve, claims.map(minusR));
    const items = points.map((point, i) => point && ([claims[i], { base: new LoadedBase(group, point) }] as const));
    return mapPresent(items, recover, null);
  });
}
