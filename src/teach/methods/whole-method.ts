import { type Method, readMethod } from '../../methods/fixed-base/registry.js';
import { SplitpowError } from '../../support/errors.js';

/** Reads a fixed-base method. Lessons plan nothing, so it must have all its parameters, and is unsigned by default. */
export function readWholeMethod(option: unknown): Method {
  const { family, method } = readMethod(option, false);
  if (method) return method;
  const parameters = family.parameters.filter((name) => name !== 'signed').join(', ');
  throw new SplitpowError('INVALID_OPTION', `method needs its parameters: { name: '${family.name}', ${parameters} }`);
}
