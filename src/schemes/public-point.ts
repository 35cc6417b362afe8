/** The public point of a private key on any curve. Finding it is a use of the generator's table, as a signature is. */

import type { Curve } from '../curves/curve.js';
import { isDoubledBy } from '../kernel/curve-group.js';
import type { Element, Natural } from '../kernel/machine.js';
import { signingTable, store, wrongTable } from '../kernel/table-store.js';
import { SplitpowError } from '../support/errors.js';

/**
 * Computes k G in constant time, and gives what `read` makes of it. `load` gives k, below the order. Both run in a scope, and
 * `read` must throw if the point is off the curve.
 *
 * An entry of the table that is on the curve, but in the wrong place, would give another key's point. So a point from the table needs
 * a second witness. That is the key's own public half, if `isStated` finds that it has one which agrees, or else the table's
 * other entries. A sound key is thus never blamed for a fault of the table. A table that fails is dropped, so the next try does without it.
 */
export function publicPoint<T>(
  { group, generator }: Curve,
  load: () => Natural,
  read: (point: Element) => T,
  isStated?: (found: T) => boolean,
): T {
  const table = signingTable(generator, {})(1);
  try {
    return group.machine.scope(() => {
      const k = load();
      const [point, copy] = [group.secretPower(table ?? generator.load(group), k), group.element()];
      group.copy(copy, point);
      const found = read(copy);
      if (!table || isStated?.(found) || isDoubledBy(group, table, k, point)) return found;
      throw wrongTable();
    });
  } catch (error) {
    if (table && error instanceof SplitpowError && error.code === 'FAULT_DETECTED') store.signing.drop(table);
    throw error;
  }
}
