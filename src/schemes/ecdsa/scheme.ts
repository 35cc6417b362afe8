/** ECDSA, as in FIPS 186-5, section 6.4. Its arithmetic modulo the order is in wasm/curves/weierstrass/ecdsa.c. */

import { type Options, readChoice, readFlag } from '../../api/input/options.js';
import { nameOfPoint } from '../../curves/curve.js';
import type { HashFunction } from '../../hash/hashes.js';
import { type CurveExports, requireOnCurve } from '../../kernel/curve-group.js';
import type { Element, NaturalPointer } from '../../kernel/machine.js';
import { signingTable, verifyingPowers } from '../../kernel/table-store.js';
import { requirePrivate } from '../../keys/key.js';
import type { Bytes } from '../../support/bytes.js';
import { leftmostBits } from '../order.js';
import {
  PAIR_SIGNER_OPTIONS,
  PAIR_VERIFIER_OPTIONS,
  type PairSettings,
  pairSecrets,
  readPairSettings,
} from '../pair-settings.js';
import type { Scheme, SchemeSigner, SchemeVerifier, Settings } from '../scheme.js';
import { type EcMaterial, wholePoint } from './key.js';

export interface EcdsaExports extends CurveExports {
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

/** `bip340` is the scheme of that name, in an entry point that has a curve for it. */
export function ecdsaScheme(hashes: readonly HashFunction[], bip340?: Scheme<EcMaterial>): Scheme<EcMaterial> {
  function read(key: EcMaterial, options: Options, usualLowS?: boolean): EcdsaSettings {
    readChoice(options.scheme, 'scheme', bip340 ? ['ecdsa', 'bip340'] : ['ecdsa']);
    const { order } = wholePoint(key).curve.parameters;
    const pair = readPairSettings(key, order, options, hashes, ['der', 'ieee-p1363', 'recoverable']);
    return { pair, lowS: readFlag(options.lowS === undefined ? usualLowS : options.lowS, 'lowS') };
  }
  return {
    title: 'an ECDSA',
    signerOptions: [...PAIR_SIGNER_OPTIONS, 'lowS', 'scheme'],
    verifierOptions: [...PAIR_VERIFIER_OPTIONS, 'lowS', 'scheme'],
    algs({ curve }) {
      const { algorithms, hash } = curve.parameters.jose;
      return algorithms.map((name) => [name, { hash: [hash], dsaEncoding: ['ieee-p1363'] }]);
    },
    other: (options) => ((options as Options | undefined)?.scheme === 'bip340' ? bip340 : undefined),
    signer(key, settings) {
      const secret = requirePrivate(key.secret);
      return signer(key, secret, settings, read(key, settings.options, key.curve.parameters.lowS));
    },
    verifier: (key, settings) => verifier(key, settings, read(key, settings.options)),
  };
}

interface EcdsaSettings {
  readonly pair: PairSettings;
  readonly lowS: boolean;
}

function signer(
  material: EcMaterial,
  secret: Uint8Array,
  { budget, kernel }: Settings,
  { pair, lowS }: EcdsaSettings,
): SchemeSigner {
  const { order, hash, encoding } = pair;
  const { group, generator } = material.curve.on(kernel);
  const { machine } = group;
  const wasm = machine.wasm as EcdsaExports;
  const currentTable = signingTable(generator, budget);
  const { key, nonces, wipe } = pairSecrets(secret, generator, pair);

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

function verifier(material: EcMaterial, { budget, kernel }: Settings, settings: EcdsaSettings): SchemeVerifier {
  const curve = material.curve.on(kernel);
  const { order, hash, encoding } = settings.pair;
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
      if (!wasm.ecdsa_find_scalars_vartime(u.at, v.at, r.at, s.at, z.at, +settings.lowS)) return false;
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
