/** What the key types on curves have in common. */

import type { Curve } from '../curves/curve.js';
import type { Task } from '../support/task.js';
import type { JwkForm, KeyFields, KeyMaterial, KeyType } from './key-type.js';
import { invalidKey } from './refusals.js';

export interface CurveKeyType<F extends KeyFields = KeyFields, M extends KeyMaterial = KeyMaterial>
  extends KeyType<F, M> {
  /** The members that hold a key's numbers, the private one first. */
  readonly members: readonly string[];
}

/** The values of `alg` for these curves, as a key type lists them. */
export function curveAlgorithms(curves: readonly Curve[]): JwkForm<unknown, unknown>['algorithms'] {
  return curves.flatMap(({ name: kind, parameters: { jose } }) =>
    jose.algorithms.map((name) => ({ name, kind, ...(jose.hash && { hash: jose.hash }) })),
  );
}

/** The error for a public key that fails its curve's check. */
export function refusePoint(fault: string): Error {
  return invalidKey(`the public key ${fault}; copy the key again from its source`);
}

/** Making a key on a curve takes one short step. */
export function* inOneStep(make: () => KeyMaterial): Task<KeyMaterial> {
  yield 0;
  return make();
}
