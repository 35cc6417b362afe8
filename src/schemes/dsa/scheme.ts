/** DSA, as in FIPS 186-4, section 4. */

import type { GroupGenerator } from '../../kernel/group.js';
import type { Element } from '../../kernel/machine.js';
import { type Ring, shiftRight } from '../../kernel/ring.js';
import { modularProblem } from '../../kernel/ring-costs.js';
import { signingTable, verifyingPowers } from '../../kernel/table-store.js';
import { requirePrivate } from '../../keys/key.js';
import { FAMILIES } from '../../methods/fixed-base/registry.js';
import { bestKernel, modularMachine } from '../../modular/kernels.js';
import { Modulus } from '../../modular/modulus.js';
import type { Bytes } from '../../support/bytes.js';
import { SplitpowError } from '../../support/errors.js';
import { operandOf } from '../../support/integer.js';
import type { KernelName } from '../../support/kernel-name.js';
import { pairSecrets, pairSetup } from '../pair-setup.js';
import type { Scheme, SchemeSigner, SchemeVerifier, Settings } from '../scheme.js';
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
  const { order, hash, encoding } = setup;
  const { p, q, generator } = prepareGroup(material, settings.kernel ?? bestKernel());
  const { machine } = p;
  const currentTable = signingTable(generator, settings.budget);
  const { key, nonces, wipe } = pairSecrets(secret, generator, setup);

  /** Section 4.6. It gives undefined if k, r or s is 0, and then another nonce is drawn. */
  function sign(digest: Uint8Array, nonce: Uint8Array): Bytes | undefined {
    const table = currentTable();
    return machine.scope(() => {
      const [modP, modQ] = [p.ring(), q.ring()];
      const scalar = (bytes: Uint8Array): Element => modQ.from(machine.natural(bytes));
      const k = scalar(nonce);
      const kInverse = modQ.invert(k);
      if (kInverse === undefined) return undefined;
      // r = (g^k mod p) mod q
      const r = modQ.from(modP.toNatural(modP.secretPower(table ?? generator.load(modP), modQ.toNatural(k))));
      // s = (z + x r) / k mod q
      const sum = modQ.add(scalar(leftmostBits(digest, order)), modQ.multiply(scalar(key), r));
      const s = modQ.multiply(sum, kInverse);
      // Both moduli run on the same code, so a kernel that has gone wrong, as by ceasing to fuse, fails this too.
      if (!modQ.equal(modQ.multiply(s, k), sum)) {
        const fault = 'a DSA signature failed its check and was withheld';
        throw new SplitpowError('FAULT_DETECTED', `${fault}; suspect the engine, the memory or the hardware`);
      }
      const [rNatural, sNatural] = [modQ.toNatural(r), modQ.toNatural(s)];
      if (machine.isZero(rNatural) || machine.isZero(sNatural)) return undefined;
      return machine.bytesOfPair(rNatural, sNatural);
    });
  }

  return {
    hash,
    sign: (digest: Uint8Array) => encoding.encode(nonces.draw(digest, (nonce) => sign(digest, nonce))),
    dispose: wipe,
  };
}

function verifier(material: DsaMaterial, settings: Settings): SchemeVerifier {
  const { order, hash, encoding } = pairSetup(material, material.q, settings);
  const { p, q, generator } = prepareGroup(material, settings.kernel ?? bestKernel());
  const { machine } = p;
  const { product, dispose } = verifyingPowers(
    generator,
    p.base(operandOf(material.y)),
    material.y.toString(32),
    settings.budget,
  );

  /** Section 4.7. */
  function verify(digest: Uint8Array, signature: Uint8Array): boolean {
    // r and s must be from 1 to q - 1.
    const pair = encoding.decode(signature);
    if (!pair) return false;
    return machine.scope(() => {
      const [modP, modQ] = [p.ring(), q.ring()];
      const half = 4 * pair.length;
      const r = modQ.from(shiftRight(machine, machine.natural(pair), half));
      // u1 = z / s and u2 = r / s, modulo q.
      const w = modQ.inverse(modQ.from(machine.natural(pair, half)));
      const z = modQ.from(machine.natural(leftmostBits(digest, order)));
      const [u1, u2] = [z, r].map((x) => machine.bytesOf(modQ.toNatural(modQ.multiply(x, w))));
      // The signature is valid if r = (g^u1 y^u2 mod p) mod q.
      return modQ.equal(modQ.from(modP.toNatural(product(modP, u1, u2))), r);
    });
  }

  return { hash, verify, dispose };
}

/** Sets up the key's group, which is public, so that other keys in it share the work. */
function prepareGroup(
  key: DsaMaterial,
  kernel: KernelName,
): { p: Modulus; q: Modulus; generator: GroupGenerator<Ring> } {
  const [p, q] = [key.p, key.q].map((value) => Modulus.shared(modularMachine(kernel), value));
  const generator: GroupGenerator<Ring> = {
    ...p.base(operandOf(key.g)),
    name: `${key.p.toString(32)} ${key.q.toString(32)} ${key.g.toString(32)}`,
    order: key.q,
    families: FAMILIES,
    problem: (variableTime) => modularProblem({ modulusBits: p.bits, exponentBits: q.bits, variableTime, kernel }),
  };
  return { p, q, generator };
}
