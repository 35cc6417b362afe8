/** The checks that `npm test` leaves out, since they need more than Node or take long. Each npm script runs one file. */
import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { baseConfig } from '../../vitest.config.js';

const project = (name, include, provide) => ({
  ...baseConfig,
  test: {
    name,
    include,
    provide,
    maxConcurrency: availableParallelism(),
    // This is longer than the limit of any process that a check starts, so that none outlives its test.
    testTimeout: 900_000,
    hookTimeout: 900_000,
    // Node itself loads the build, as it does for a user.
    server: { deps: { external: [/\/dist\/(esm|cjs|node)\//] } },
  },
});

export default defineConfig({
  test: {
    projects: [
      project('checks', ['scripts/checks/**/*.test.ts', 'test/{arm,runtimes,soak,types}/*.test.ts']),
      // Each kernel has modules of its own, so the two can be traced side by side.
      ...['integer', 'fma'].map((kernel) => project(kernel, ['test/constant-time/*.test.ts'], { kernel })),
    ],
    maxWorkers: '100%',
    // This reporter prints the figures that a check notes with `annotate`.
    reporters: ['verbose'],
    // By default a missing snapshot would be written, and would pass.
    update: 'none',
  },
});
