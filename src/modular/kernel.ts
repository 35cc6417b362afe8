import { bestKernel } from '../kernel/builds.js';
import type { KernelName } from '../methods/problem.js';
import { refuseSurplus } from '../support/surplus.js';

/** The best kernel that this engine can run, and so the default. It stands apart to keep wasm out of the public types. */
export function kernel(): KernelName;
export function kernel(...surplus: unknown[]): KernelName {
  refuseSurplus(surplus, 'kernel');
  return bestKernel();
}
