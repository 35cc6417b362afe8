import { bestKernel, modularMachine } from '../kernel/builds.js';
import { type Integer, readOperand } from '../support/integer.js';
import { refuseSurplus } from '../support/surplus.js';
import { elementOf, inverseIn, joinResidues, openRings, readModulus } from './modulus.js';

/** The x from 0 to modulus - 1 with value * x = 1 mod modulus. Both are treated as secrets. */
export function modInverse(value: Integer, modulus: Integer): bigint;
export function modInverse(value: Integer, modulus: Integer, ...surplus: unknown[]): bigint {
  refuseSurplus(surplus, 'modInverse');
  const operand = readOperand(value, 'value');
  const divisor = readModulus(modulus);
  const machine = modularMachine(bestKernel());
  return machine.scope(() => {
    const rings = openRings(machine, divisor);
    const inverses = rings.map((ring) => inverseIn(ring, elementOf(ring, operand)));
    return machine.bigintOf(joinResidues(machine, rings, inverses));
  });
}
