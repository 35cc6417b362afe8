import { readWholeMethod as readAmong } from '../../api/input/methods.js';
import { FAMILIES, type Method } from '../../methods/fixed-base/registry.js';

/** Reads a fixed-base method. Lessons plan nothing, so it must have all its parameters, and is unsigned by default. */
export function readWholeMethod(option: unknown): Method {
  return readAmong(option, FAMILIES);
}
