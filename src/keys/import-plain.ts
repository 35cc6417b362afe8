/** The work of importKey in an entry point that has one curve, and no reader of ASN.1. */

import { findJson } from '../formats/pasted/json.js';
import { normalizeText, unescapeText } from '../formats/pasted/normalize.js';
import { checkInputSize, shown, unsupportedKey } from '../formats/refusals.js';
import { eitherOf, kindOf } from '../support/errors.js';
import { findUnknownOption, isOptionsObject } from '../support/options.js';
import type { Key } from './api.js';
import { chooseKey } from './choose.js';
import type { CurveKeyType } from './curve-keys.js';
import { isKey, materialOf } from './key.js';
import { type KeyFields, typeOf } from './key-type.js';
import { jwkCandidates } from './read-jwk.js';
import { checkedKey, readObject } from './read-object.js';

/** Reads and checks a key of this type, whose numbers need not say their `type`. A Key of any other is refused. */
export function readPlainKey(input: unknown, type: CurveKeyType): Key {
  const types = [type];
  if (!isKey(input)) return checkedKey(readInput(input, type), types);
  typeOf(materialOf(input), types);
  return input;
}

function readInput(input: unknown, type: CurveKeyType): KeyFields {
  const types = [type];
  const forms = `a Key, a JWK, { ${type.members[0]} } or { publicKey }`;
  const refusal = (what: string, why: string): Error =>
    unsupportedKey(what, `splitpow/${type.curves[0].parameters.module} takes ${forms}${why}`);
  const elsewhere = 'for PEM, DER or SSH, pass the Key that importKey from splitpow/sign gives';

  if (typeof input === 'string') {
    checkInputSize(input.length);
    const text = normalizeText(input);
    const jwks = jwkCandidates(findJson(text, unescapeText(text)), types);
    if (jwks.length > 0) return chooseKey(jwks, types);
    throw refusal(text.trim() ? 'text that holds no JWK' : 'empty text', `; ${elsewhere}`);
  }
  if (ArrayBuffer.isView(input) || kindOf(input).endsWith('ArrayBuffer')) {
    throw refusal('bare bytes, in which a private key looks like a public one', `; ${elsewhere}`);
  }
  const object = isOptionsObject(input) ? input : undefined;
  if (typeof object?.export === 'function') throw refusal('a KeyObject', ", so pass its export({ format: 'jwk' })");
  // Numbers with no type may have no other member, or another library's name for the secret would quietly be dropped.
  const stranger = object && findUnknownOption(object, ['curve', ...type.members]);
  if (object && stranger === undefined && !('extractable' in object)) return type.readNumbers(object);
  const advice = `its numbers are called ${eitherOf(type.members)}${stranger ? `, and not ${shown(stranger)}` : ''}`;
  return readObject(input, types, forms, advice);
}
