import { expect, test } from 'vitest';
import { readOperand } from '../../src/api/input/values.js';
import { modularProblem } from '../../src/kernel/ring-costs.js';
import { Table } from '../../src/kernel/table.js';
import { choose } from '../../src/methods/planner.js';
import { bestKernel, modularMachine } from '../../src/modular/kernels.js';
import { Modulus } from '../../src/modular/modulus.js';
import { runTask } from '../../src/support/task.js';
import { fromBytes, referencePow, seeded, toBytes } from '../support/reference.js';

const METHODS = [
  { name: 'comb', teeth: 3, blocks: 2 },
  { name: 'comb', teeth: 5, blocks: 1, signed: true },
  { name: 'radix', radix: 10 },
  { name: 'naf', width: 3, passes: 4 },
  { name: 'rns-split', m0: 11, m1: 8 },
];

test('the product from two tables is right, whatever their methods', () => {
  const [modulus, kernel] = [2n ** 127n - 1n, bestKernel()];
  const machine = modularMachine(kernel);
  const shared = Modulus.shared(machine, modulus);
  const problem = modularProblem({ modulusBits: 127, exponentBits: 64, variableTime: true, kernel });
  const tables = (base) =>
    METHODS.map((method) => runTask(Table.build(choose(problem, 2 ** 20, method), shared.base(readOperand(base)))));
  const exponents = [0n, 1n, 2n ** 63n, 2n ** 64n - 1n, seeded('join').bits(64)];
  const pairs = exponents.flatMap((k) => exponents.map((l) => [k, l]));
  for (const first of tables(3n)) {
    for (const second of tables(5n)) {
      for (const [k, l] of pairs) {
        const product = machine.scope(() => {
          const ring = shared.ring();
          const [ks, ls] = [k, l].map((exponent) => [machine.natural(toBytes(exponent, 8))]);
          return machine.bytesOf(ring.toNatural(first.publicProducts(ring, ks, second, ls)[0]));
        });
        expect(fromBytes(product)).toBe((referencePow(3n, k, modulus) * referencePow(5n, l, modulus)) % modulus);
      }
    }
  }
});
