/** Keys that are given as an object of plain numbers. */

import { asBytes, readBigint, readBytes } from '../api/input/values.js';
import { eitherOf } from '../support/errors.js';
import type { Key } from './api.js';
import type { Members } from './containers/jwk.js';
import { type KeyFields, type KeyType, unsupportedType } from './key-type.js';
import { checkInputSize, invalidKey, shown } from './refusals.js';

/** Reads such an object by the key type that its `type` names. */
export function readNumbers(key: Members, types: readonly KeyType[]): KeyFields {
  const { type: name } = key;
  const type = types.find(({ names }) => names.includes(name as Key['type']));
  if (type) return type.readNumbers(key);
  // These are the names that node:crypto gives to types of key.
  if (typeof name === 'string' && /^(rsa|rsa-pss|dsa|ec|ed25519|x25519|x448|ed448|dh)$/.test(name)) {
    throw unsupportedType(shown(name), types);
  }
  const names = types.flatMap((known) => known.names).map((known) => `'${known}'`);
  throw invalidKey(`a key given as numbers must have the type ${eitherOf(names)}`);
}

export function optionalNumbers<Name extends string>(key: Members, ...names: Name[]): Partial<Record<Name, bigint>> {
  const numbers: Partial<Record<Name, bigint>> = {};
  for (const name of names) {
    const given = asBytes(key[name]) ? copyMember(key, name) : key[name];
    if (given === undefined) continue;
    const value = readBigint(given, `the key's ${name}`);
    if (value < 0n) throw invalidKey(`the key's ${name} must not be negative`);
    numbers[name] = value;
  }
  return numbers;
}

export function requiredNumbers<Name extends string>(key: Members, ...names: Name[]): Record<Name, bigint> {
  const missing = names.find((name) => key[name] === undefined);
  if (missing) throw invalidKey(`a key of type '${key.type}' needs ${names.join(', ')}; ${missing} is missing`);
  return optionalNumbers(key, ...names) as Record<Name, bigint>;
}

export function copyMember(key: Members, name: string): Uint8Array | undefined {
  if (key[name] === undefined) return undefined;
  const bytes = readBytes(key[name], `the key's ${name}`);
  checkInputSize(bytes.length);
  return new Uint8Array(bytes);
}
