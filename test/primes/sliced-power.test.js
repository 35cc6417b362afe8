import { expect, test } from 'vitest';
import { modularMachine } from '../../src/modular/kernels.js';
import { Modulus } from '../../src/modular/modulus.js';
import { slicedPower } from '../../src/modular/powers.js';
import { kernels } from '../support/kernels.js';
import { fromBytes, referencePow, seeded } from '../support/reference.js';

const sizes = [
  [2048, 256, 1],
  [4096, 64, 1],
  [4096, 65, 2],
  [4096, 128, 2],
  [4099, 200, 4],
  [32768, 9, 3],
];

test.each(kernels.flatMap((kernel) => sizes.map((size) => [kernel, ...size])))(
  'on %s at %i bits, an exponent of %i bytes takes %i slices, with nothing in wasm between them',
  (kernel, bits, length, slices) => {
    const machine = modularMachine(kernel);
    const random = seeded(`slices/${bits}`);
    const [modulus, base, exponent] = [random.odd(bits), random.bits(bits), random.bytes(length)];
    const task = slicedPower(Modulus.kept(machine, modulus), {
      exponent,
      loadBase: (ring) => ring.from(machine.fromBigint(base, bits)),
      finish: (ring, x) => fromBytes(machine.bytesOf(ring.toNatural(x))),
    });
    const arenaStart = machine.wasm.__heap_base.value;
    const steps = [];
    do {
      steps.push(task.next());
      expect(machine.heap.subarray(arenaStart, arenaStart + 2 ** 16).some(Boolean)).toBe(false);
    } while (!steps.at(-1).done);
    expect([steps.length, steps.at(-1).value]).toEqual([slices, referencePow(base, fromBytes(exponent), modulus)]);
  },
);
