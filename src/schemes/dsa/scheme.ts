/** DSA, as in FIPS 186-4, section 4. */

import type { GroupGenerator } from '../../kernel/group.js';
import type { Element } from '../../kernel/machine.js';
import type { Ring } from '../../kernel/ring.js';
import { modularProblem } from '../../kernel/ring-costs.js';
import { requireRightInverse } from '../../kernel/run.js';
import { signingTable } from '../../kernel/table-store.js';
import { fingerprintOf, verifyingPowers } from '../../kernel/verifying.js';
import { requirePrivate } from '../../keys/key.js';
import { FAMILIES } from '../../methods/fixed-base/registry.js';
import { bestKernel, modularMachine } from '../../modular/kernels.js';
import { Modulus } from '../../modular/modulus.js';
import { faultDetected } from '../../support/errors.js';
import { operandOf } from '../../support/integer.js';
import type { KernelName } from '../../support/kernel-name.js';
import { pairSetup, pairSigner } from '../pair-setup.js';
import { type Scheme, type SchemeSigner, type SchemeVerifier, type Settings, verifyManyBy } from '../scheme.js';
import { leftmostBits } from '../signature-pair.js';
import type { DsaMaterial } from './key.js';

export const dsaScheme: Scheme<DsaMaterial> = {
  name: 'dsa',
  title: 'a DSA',
  keyTypes: ['dsa'],
  options: ['hash', 'dsaEncoding', 'deterministic'],
  encodings: ['der', 'ieee-p1363'],
  signer,
  verifier,
};

function signer(material: DsaMaterial, settings: Settings): SchemeSigner {
  const secret = requirePrivate(material.secret);
  const setup = pairSetup(material, material.q, settings);
  const { order, encoding } = setup;
  const { p, q, generator } = prepareGroup(material, settings.kernel ?? bestKernel());
  const { machine } = p;
  const tableFor = signingTable(generator, settings);

  // Section 4.6.
  return pairSigner(secret, generator, setup, (key, digests, withNonce) => {
    const table = tableFor(digests.length);
    return machine.scope(() => {
      const [modP, modQ] = [p.ring(), q.ring()];
      const scalar = (bytes: Uint8Array): Element => modQ.from(machine.natural(bytes));
      const ks = digests.map((digest) => withNonce(digest, scalar));
      const kInverses = invertAll(modQ, ks);
      if (kInverses === undefined) return digests.map(() => undefined);
      const exponents = ks.map((k) => modQ.toNatural(k));
      const powers = modP.secretPowers(table ?? generator.load(modP), exponents);
      requireSound(roundTrips(modP, powers[0]));
      const x = scalar(key);
      return digests.map((digest, i) => {
        // r = (g^k mod p) mod q
        const r = modQ.from(modP.toNatural(powers[i]));
        // s = (z + x r) / k mod q
        const sum = modQ.add(scalar(leftmostBits(digest, order)), modQ.multiply(x, r));
        const s = modQ.multiply(sum, kInverses[i]);
        // This checks the shared inverse.
        requireSound(modQ.equal(modQ.multiply(s, ks[i]), sum));
        const [rNatural, sNatural] = [modQ.toNatural(r), modQ.toNatural(s)];
        if (machine.isZero(rNatural) || machine.isZero(sNatural)) return undefined;
        return encoding.encode(machine.bytesOfPair(rNatural, sNatural));
      });
    });
  });
}

/**
 * Whether an element comes back from a trip out of the ring and in again. That takes a product, so it fails if the code or the
 * rows that multiply modulo p have gone wrong, as by ceasing to fuse. The short modulus q uses neither.
 */
function roundTrips(ring: Ring, a: Element): boolean {
  const { machine } = ring;
  const before = ring.toNatural(a);
  const after = ring.toNatural(ring.from(before));
  return !machine.isBelow(before, after) && !machine.isBelow(after, before);
}

function requireSound(isSound: boolean): void {
  if (!isSound) throw faultDetected('a DSA signature failed its check and was withheld');
}

/** A digest, and a signature as its encoding decodes it. */
type Claim = Readonly<Record<'digest' | 'pair', Uint8Array>>;

function verifier(material: DsaMaterial, settings: Settings): SchemeVerifier {
  const { order, hash, encoding } = pairSetup(material, material.q, settings);
  const { p, q, generator } = prepareGroup(material, settings.kernel ?? bestKernel());
  const { machine } = p;
  const { y } = material;
  const { products, dispose } = verifyingPowers(
    generator,
    { base: p.base(operandOf(y)), fingerprint: fingerprintOf(y), name: () => y.toString(32) },
    settings,
  );
  const half = 8 * order.bytes.length;

  /** r and s must be from 1 to q - 1. */
  function read(digest: Uint8Array, signature: Uint8Array): Claim | undefined {
    const pair = encoding.decode(signature);
    return pair && { digest, pair };
  }

  // Section 4.7.
  function judge(claims: readonly Claim[]): boolean[] {
    return machine.scope(() => {
      const [modP, modQ] = [p.ring(), q.ring()];
      const rs = claims.map(({ pair }) => modQ.from(machine.natural(pair, half, half / 8)));
      const ss = claims.map(({ pair }) => modQ.from(machine.natural(pair, half)));
      const zs = claims.map(({ digest }) => modQ.from(machine.natural(leftmostBits(digest, order))));
      // u1 = z / s and u2 = r / s, modulo q. Each s has an inverse, since q is prime.
      const ws = invertAll(modQ, ss) ?? [];
      requireRightInverse(ws.length > 0 && modQ.equal(modQ.multiply(modQ.multiply(ws[0], ss[0]), rs[0]), rs[0]));
      const [u1s, u2s] = [zs, rs].map((xs) => xs.map((x, i) => modQ.toNatural(modQ.multiply(x, ws[i]))));
      // The signature is valid if r = (g^u1 y^u2 mod p) mod q.
      return products(modP, u1s, u2s).map((product, i) => modQ.equal(modQ.from(modP.toNatural(product)), rs[i]));
    });
  }

  return { hash, verifyMany: verifyManyBy(read, judge), dispose };
}

/**
 * The inverses of one or more elements, by one inversion (Montgomery's trick), or undefined unless all have one. If the first
 * inverse is right, so was that inversion.
 */
function invertAll(ring: Ring, elements: readonly Element[]): Element[] | undefined {
  // Each place holds the product of the elements up to it, until its inverse takes over.
  const places = [elements[0]];
  for (let i = 1; i < elements.length; i++) places.push(ring.multiply(places[i - 1], elements[i]));
  const inverse = ring.invert(places[elements.length - 1]);
  if (inverse === undefined) return undefined;
  for (let i = elements.length - 1; i > 0; i--) {
    ring.multiply(inverse, places[i - 1], places[i]);
    ring.multiply(inverse, elements[i], inverse);
  }
  places[0] = inverse;
  return places;
}

/** Sets up the key's group, which is public, so that other keys in it share the work. */
function prepareGroup(
  key: DsaMaterial,
  kernel: KernelName,
): { p: Modulus; q: Modulus; generator: GroupGenerator<Ring> } {
  const [p, q] = [key.p, key.q].map((value) => Modulus.shared(modularMachine(kernel), value, true));
  const generator: GroupGenerator<Ring> = {
    ...p.base(operandOf(key.g)),
    name: `${key.p.toString(32)} ${key.q.toString(32)} ${key.g.toString(32)}`,
    order: key.q,
    families: FAMILIES,
    problem: (variableTime, batch) =>
      modularProblem({ modulusBits: p.bits, exponentBits: q.bits, variableTime, kernel, batch }),
  };
  return { p, q, generator };
}
