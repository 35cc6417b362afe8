/** The work of importKey in an entry point that has one curve, and no reader of ASN.1. */

import { findUnknownOption, isOptionsObject } from '../api/input/options.js';
import { adviceOn0x, isBuffer } from '../api/input/values.js';
import { eitherOf } from '../support/errors.js';
import { refuseOtherPublicKeys } from './choose.js';
import type { Members } from './containers/jwk.js';
import type { KeyReader, Need } from './import.js';
import { isKey, keyFrom, materialOf } from './key.js';
import { type CurveKeyType, type KeyFields, type KeyMaterial, typeOf } from './key-type.js';
import { numbersReader } from './numbers.js';
import { asKey, checked, type Finish, plainJwks, readObject } from './read-object.js';
import { shown, unsupportedKey } from './refusals.js';
import type { KeyForms } from './strangers.js';

/** The reader of keys of this type, whose numbers need not say their `type`. It refuses a Key of any other. */
export function plainKeyReader(type: CurveKeyType): KeyReader {
  return (input, need) => {
    const given = asKey(input);
    if (!given) return keyFrom(readPlainKey(input, type, need));
    typeOf(materialOf(given), [type]);
    return given;
  };
}

/** The same forms, for a reader of strangers' keys. */
export function plainKeyForms(type: CurveKeyType): KeyForms {
  return {
    types: [type],
    isEncoded: false,
    rawKinds: [],
    read: (input, finish) => readPlainKey(input, type, 'public', finish),
  };
}

/** Reads any input but a Key. */
function readPlainKey(input: unknown, type: CurveKeyType, need: Need = 'any', finish: Finish = checked): KeyMaterial {
  const types = [type];
  const key = finish(readInput(input, type), types);
  // Of the inputs here, only a JWK Set can hold a second key.
  if (need === 'public' && Array.isArray((input as Members).keys)) refuseOtherPublicKeys(plainJwks(input, types), key);
  return key;
}

function readInput(input: unknown, type: CurveKeyType): KeyFields {
  const forms = `a Key, a JWK, { ${type.members[0]} } or { publicKey }`;
  const refusal = (what: string, advice: string): Error =>
    unsupportedKey(what, `splitpow/${type.curves[0].parameters.module} takes ${forms}; ${advice}`, 'format');
  const elsewhere = "for PEM, DER or SSH, pass the Key that splitpow/sign's importKey gives";
  if (typeof input === 'string') {
    throw refusal('text', `for a JWK's text, pass JSON.parse(text), and ${elsewhere}${adviceOn0x(input)}`);
  }
  if (ArrayBuffer.isView(input) || isBuffer(input)) {
    throw refusal('bare bytes, in which a private key looks like a public one', elsewhere);
  }

  const object = isOptionsObject(input) ? input : undefined;
  if (typeof object?.export === 'function') throw refusal('a KeyObject', "pass its export({ format: 'jwk' })");
  // Numbers with no `type` may have no unknown member. Otherwise @noble/curves' { secretKey, publicKey } would lose its secret
  // in silence, and pass for a public key. Numbers that have a `type` are read as in splitpow/sign, which ignores such members.
  const { members } = type;
  const stranger = object && findUnknownOption(object, ['curve', ...members]);
  if (object && !stranger && members.some((name) => name in object) && !isKey(object.publicKey))
    return type.readNumbers(numbersReader(object));
  const advice = `a JWK has \`kty\`, and numbers are called ${eitherOf(members)}`;
  return readObject(input, [type], forms, stranger ? `${advice}, not ${shown(stranger)}` : advice);
}
