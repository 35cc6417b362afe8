/** DSA, as in FIPS 186-4, section 4. */
import { modularMachine, readKernel } from '../kernel/builds.js';
import type { Element } from '../kernel/group.js';
import type { Powers } from '../kernel/powers.js';
import { type ModularMachine, Ring, type SavedRing, shiftRight } from '../kernel/ring.js';
import type { DsaMaterial } from '../keys/material.js';
import type { Layout } from '../methods/layout.js';
import { modularProblem } from '../methods/problem.js';
import { elementOf, inverseIn, publicRings, readModulus } from '../modular/modulus.js';
import { publicPower, publicProduct, secretPower } from '../modular/power.js';
import { buildPowers } from '../modular/ring-powers.js';
import { concatBytes } from '../support/bytes.js';
import { bitLength, type Operand, readOperand } from '../support/integer.js';
import { runTask } from '../support/task.js';
import { orderOf } from './rs/order.js';
import {
  RS_SIGNER_OPTIONS,
  RS_VERIFIER_OPTIONS,
  rsSigner,
  rsVerifier,
  type SignStep,
  type VerifyStep,
} from './rs/scheme.js';
import { requirePrivate, type Scheme, type Settings } from './scheme.js';
import { type GeneratorSpec, generatorTable, verifierTables } from './tables.js';

export const dsa: Scheme<DsaMaterial> = {
  title: 'a DSA',
  signerOptions: RS_SIGNER_OPTIONS,
  verifierOptions: RS_VERIFIER_OPTIONS,
  signer: (key, settings) =>
    rsSigner(orderOf(key.q), requirePrivate(key.x), undefined, settings.options, () => signStep(key, settings)),
  verifier: (key, settings) => rsVerifier(orderOf(key.q), undefined, settings.options, () => verifyStep(key, settings)),
};

/** The public part of a key's set-up. */
interface DsaGroup {
  readonly machine: ModularMachine;
  readonly p: SavedRing;
  readonly q: SavedRing;
  readonly g: Operand;
  readonly generator: GeneratorSpec;
  build(base: Operand, layout: Layout): Powers;
}

/** r = (g^k mod p) mod q, and s = (z + x r) / k mod q. */
function signStep(key: DsaMaterial, settings: Settings): SignStep {
  const { machine, p, q, g, generator } = prepareGroup(key, settings, false);
  const table = generatorTable(generator, settings.budget);
  const sign: SignStep['sign'] = (x, z, nonce) => {
    const powers = table();
    return machine.scope(() => {
      const [modP, modQ] = [Ring.restore(machine, p), Ring.restore(machine, q)];
      const scalar = (bytes: Uint8Array): Element => modQ.from(machine.natural(bytes));
      const k = scalar(nonce);
      const kInverse = modQ.invert(k);
      if (kInverse === undefined) return undefined;
      const exponent = modQ.toNatural(k);
      const power = powers ? powers.secretPower(modP, exponent) : secretPower(modP, elementOf(modP, g), exponent);
      const r = modQ.from(modP.toNatural(power));
      const s = modQ.multiply(modQ.add(scalar(z), modQ.multiply(scalar(x), r)), kInverse);
      const [rNatural, sNatural] = [modQ.toNatural(r), modQ.toNatural(s)];
      if (machine.isZero(rNatural) || machine.isZero(sNatural)) return undefined;
      return concatBytes(machine.bytesOf(rNatural), machine.bytesOf(sNatural));
    });
  };
  return { machine, group: generator.name, sign };
}

/** Valid if r = (g^(z / s) y^(r / s) mod p) mod q. */
function verifyStep(key: DsaMaterial, settings: Settings): VerifyStep {
  const { machine, p, q, g, generator, build } = prepareGroup(key, settings, true);
  const y = readOperand(key.y, 'y');
  const { budget } = settings;
  const tables = budget === undefined ? undefined : verifierTables(generator, budget, (layout) => build(y, layout));
  return {
    verify: (z, pair) =>
      machine.scope(() => {
        const [modP, modQ] = [Ring.restore(machine, p), Ring.restore(machine, q)];
        const half = 4 * pair.length;
        const r = modQ.from(shiftRight(machine, machine.natural(pair), half));
        const w = inverseIn(modQ, modQ.from(machine.natural(pair, half)));
        const [u1, u2] = [modQ.from(machine.natural(z)), r].map((x) =>
          machine.bytesOf(modQ.toNatural(modQ.multiply(x, w))),
        );
        const power = tables
          ? tables.generator.publicProduct(modP, u1, tables.key, u2)
          : publicProduct(modP, [elementOf(modP, g), elementOf(modP, y)], [u1, u2]);
        return modQ.equal(modQ.from(modP.toNatural(power)), r);
      }),
    dispose: () => tables?.key.release(),
  };
}

function prepareGroup(key: DsaMaterial, settings: Settings, variableTime: boolean): DsaGroup {
  const kernel = readKernel(settings.kernel);
  const machine = modularMachine(kernel);
  const [[p], [q]] = [key.p, key.q].map((modulus) => publicRings(machine, readModulus(modulus)));
  const g = readOperand(key.g, 'g');
  const build = (base: Operand, layout: Layout): Powers => runTask(buildPowers(machine, p, base, layout));
  const generator: GeneratorSpec = {
    name: `${key.p.toString(32)} ${key.q.toString(32)} ${key.g.toString(32)}`,
    problem: modularProblem({ modulusBits: p.bits, exponentBits: bitLength(key.q), variableTime, kernel }),
    order: key.q,
    build: (layout) => build(g, layout),
    agrees: (table, k) =>
      machine.scope(() => {
        const modP = Ring.restore(machine, p);
        const found = table.secretPower(modP, machine.natural(k, q.bits));
        return modP.equal(found, publicPower(modP, elementOf(modP, g), k));
      }),
  };
  return { machine, p, q, g, generator, build };
}
