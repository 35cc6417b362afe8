/** Keys that are given as an object of plain numbers. */

import { asBytes, readBigint, readBytes } from '../api/input/values.js';
import { eitherOf } from '../support/errors.js';
import type { Key } from './api.js';
import type { Members } from './containers/jwk.js';
import { invalidMember, type KeyFields, type KeyType, type NumbersReader, unsupportedType } from './key-type.js';
import { checkInputSize, shown } from './refusals.js';

/** Reads such an object by the key type that its `type` names. */
export function readNumbers(key: Members, types: readonly KeyType[]): KeyFields {
  const { type: name } = key;
  const type = types.find(({ names }) => names.includes(name as Key['type']));
  if (type) return type.readNumbers(numbersReader(key));
  // These are the names that node:crypto gives to types of key.
  if (typeof name === 'string' && /^(rsa|rsa-pss|dsa|ec|ed25519|x25519|x448|ed448|dh)$/.test(name)) {
    throw unsupportedType(shown(name), types, 'key.type');
  }
  const names = types.flatMap((known) => known.names).map((known) => `'${known}'`);
  throw invalidMember('type', `a key given as numbers must have the type ${eitherOf(names)}`);
}

export function numbersReader(key: Members): NumbersReader {
  return {
    integers: (...names) => names.map((name) => readInteger(key[name], name)),
    requiredIntegers(...names) {
      const values = names.map((name) => key[name]);
      const missing = names[values.indexOf(undefined)];
      if (!missing) return values.map((value, i) => readInteger(value, names[i]) as bigint);
      throw invalidMember(missing, `a key of type '${key.type}' needs ${names.join(', ')}; ${missing} is missing`);
    },
    bytes: (name) => copyBytes(key[name], name),
    text(name) {
      const value = key[name];
      return value === undefined || typeof value === 'string' ? value : null;
    },
    count(name) {
      const value = key[name] as number | undefined;
      return value === undefined || (Number.isInteger(value) && value >= 0) ? value : null;
    },
  };
}

function readInteger(given: unknown, name: string): bigint | undefined {
  if (given === undefined) return undefined;
  const value = readBigint(asBytes(given) ? copyBytes(given, name) : given, `key.${name}`);
  if (value < 0n) throw invalidMember(name, `the key's ${name} must not be negative`);
  return value;
}

function copyBytes(given: unknown, name: string): Uint8Array | undefined {
  if (given === undefined) return undefined;
  const bytes = readBytes(given, `key.${name}`);
  checkInputSize(bytes.length);
  return new Uint8Array(bytes);
}
