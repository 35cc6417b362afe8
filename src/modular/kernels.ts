/** The two modules for arithmetic modulo a number, one for each kernel. Each is compiled on first use. */
import { fma as fmaBinary, integer as integerBinary } from '#wasm/modular';
import { fmaCannotRun, instantiate, instantiateIfFused } from '../kernel/instantiate.js';
import { Machine } from '../kernel/machine.js';
import { type ModularExports, type ModularMachine, Ring } from '../kernel/ring.js';
import { bigintToBytes, bytesToBigint, integerPower } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';

let integer: ModularMachine | undefined;
/** This is null once the engine has been found unfit for the module. */
let fma: ModularMachine | null | undefined;

/** The best kernel that this engine can run. */
export function bestKernel(): KernelName {
  if (fmaMachine()) return 'fma';
  modularMachine('integer');
  return 'integer';
}

export function modularMachine(kernel: KernelName = bestKernel()): ModularMachine {
  if (kernel === 'integer') {
    integer ??= machineOf(instantiate<ModularExports>(integerBinary), kernel);
    return integer;
  }
  const machine = fmaMachine();
  if (machine) return machine;
  throw fmaCannotRun();
}

function machineOf(wasm: ModularExports, kernel: KernelName): ModularMachine {
  return Object.assign(new Machine(wasm), { kernel });
}

function fmaMachine(): ModularMachine | null {
  if (fma === undefined) {
    const wasm = instantiateIfFused<ModularExports>(fmaBinary);
    const machine = wasm && machineOf(wasm, 'fma');
    fma = machine && givesKnownAnswer(machine) ? machine : null;
  }
  return fma;
}

/** Relaxed SIMD lets an engine round as it likes, so the `fma` kernel is trusted only once it has got one cube right. */
function givesKnownAnswer(machine: ModularMachine): boolean {
  const [modulus, bits, x] = [integerPower(3n, 400), 634, integerPower(7n, 225)];
  return machine.scope(() => {
    const ring = Ring.odd(machine, machine.natural(bigintToBytes(modulus), bits));
    const element = ring.from(machine.natural(bigintToBytes(x)));
    const cube = ring.multiply(ring.multiply(element, element), element);
    return bytesToBigint(machine.bytesOf(ring.toNatural(cube))) === (x * x * x) % modulus;
  });
}
