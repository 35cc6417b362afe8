/** These tests run in Node, and drive the built page in each browser. `npm test` leaves them out: it needs only Node. */
import { defineConfig } from 'vitest/config';
import { baseConfig } from '../../vitest.config.js';

/** A file that mocks modules needs a worker of its own. The others share their workers, and so their browsers. */
const MOCKING = ['test/demo/following.test.ts'];

export default defineConfig({
  test: {
    projects: [
      { test: { ...baseConfig.test, name: 'mocking', include: MOCKING } },
      {
        test: {
          ...baseConfig.test,
          name: 'demo',
          include: ['test/demo/**/*.test.ts'],
          exclude: MOCKING,
          isolate: false,
        },
      },
    ],
  },
});
