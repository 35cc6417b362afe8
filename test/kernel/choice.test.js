import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { kernel } from '../../src/entries/index.js';
import { kernels } from '../support/kernels.js';

test('the library picks the best kernel that the engine can run', () => {
  expect(kernel()).toBe(kernels.at(-1));
});

const isLinuxWithFma = process.platform === 'linux' && /\b(fma|asimd)\b/.test(readFileSync('/proc/cpuinfo', 'utf8'));

test.runIf(isLinuxWithFma && Number.parseInt(process.versions.node, 10) >= 22)("the tests' own probe finds fma", () => {
  expect(kernels).toContain('fma');
});
