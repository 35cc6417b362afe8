import { join } from 'node:path';
import { entryPoints, ROOT } from '../../scripts/support/project.js';

/** Imports an entry point's source by its public name, so that these tests need no change when files move. */
export function load(specifier) {
  const { source } = entryPoints().find((entry) => entry.specifier === specifier);
  return import(join(ROOT, source));
}
