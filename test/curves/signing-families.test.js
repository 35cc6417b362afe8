import { expect, test } from 'vitest';
import { CURVES } from '../../src/entries/all-curves.js';
import { frontierIn, frontierOf, shortlistOf } from '../../src/methods/planner.js';

// If this fails, a method has become the best at some budget: add it to the list in src/curves/curve.ts.
test.each(Object.values(CURVES))(
  "the methods that $name's signers ship lose nothing from 2 KiB up, and start at the same size",
  ({ generator }) => {
    for (const problem of [1, 256].flatMap((batch) => [
      generator.problem(false, batch),
      generator.problem(true, batch),
    ])) {
      const [shipped, all] = [frontierIn(shortlistOf(generator.families, problem), problem), frontierOf(problem)];
      const large = (plans) => plans.slice(plans.findLastIndex(({ bytes }) => bytes <= 2048));
      expect(large(shipped)).toEqual(large(all));
      expect(shipped[0].bytes).toBe(all[0].bytes);
    }
  },
);
