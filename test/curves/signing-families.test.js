import { expect, test } from 'vitest';
import { CURVES } from '../../src/entries/all-curves.js';
import { frontierIn, frontierOf, shortlistOf } from '../../src/methods/planner.js';

// If this fails, a method has become the best at some budget: add it to the list in src/curves/curve.ts.
test.each(Object.values(CURVES))(
  "the methods that $name's signers ship lose nothing against all of them",
  ({ generator }) => {
    for (const problem of [generator.problem(false), generator.problem(true)]) {
      expect(frontierIn(shortlistOf(generator.families, problem), problem)).toEqual(frontierOf(problem, undefined));
    }
  },
);
