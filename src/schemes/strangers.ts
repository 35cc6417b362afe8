/** What the schemes on curves share to verify under strangers' keys, which come as bytes, one with each signature. */

import type { Curve } from '../curves/curve.js';
import type { CurveGroup } from '../kernel/curve-group.js';
import type { Element } from '../kernel/machine.js';
import { type KeyInUse, useKey } from '../kernel/verifying.js';
import { byteText } from '../support/bytes.js';
import { mapPresent } from './scheme.js';

export type Stranger = KeyInUse<CurveGroup>;

/** A scheme's steps. */
export interface StrangersSteps<Data, Claim> {
  /** Gives undefined if the signature is malformed. */
  read(data: Data, signature: Uint8Array, key: Uint8Array): Claim | undefined;
  /** Gives the point that the equation multiplies for each key, or undefined if that is not sound. It runs in a scope. */
  load(keys: readonly Uint8Array[]): (Element | undefined)[];
  /** Gives the name of that point in the store of tables, which is the one that a verifier gives it. `text` is the key's byteText. */
  nameOf(text: string): string;
  /** It runs in the same scope. */
  judge(claims: readonly Claim[], keys: readonly Stranger[]): boolean[];
}

/** A point that has been loaded, as a key that has no table. It is good until the current scope ends. */
export function passingKey(group: CurveGroup, point: Element): Stranger {
  return { base: { machine: group.machine, openGroup: () => group, load: () => point } };
}

/** Makes `verifyMany`. A key that repeats is loaded once, and each of its well-formed signatures counts towards its table. */
export function verifyStrangersBy<Data, Claim>(
  { group, generator }: Curve,
  { read, load, nameOf, judge }: StrangersSteps<Data, Claim>,
): (data: readonly Data[], signatures: readonly Uint8Array[], keys: readonly Uint8Array[]) => boolean[] {
  return (data, signatures, keys) => {
    const distinct = new Map<string, { text: string; bytes: Uint8Array; uses: number; inUse: Stranger | undefined }>();
    const items = keys.map((bytes, i) => {
      const claim = read(data[i], signatures[i], bytes);
      if (claim === undefined) return undefined;
      const text = byteText(bytes);
      const key = distinct.get(text) ?? { text, bytes, uses: 0, inUse: undefined };
      if (key.uses++ === 0) distinct.set(text, key);
      return { claim, key };
    });
    if (distinct.size === 0) return keys.map(() => false);

    return group.machine.scope(() => {
      const met = [...distinct.values()];
      load(met.map(({ bytes }) => bytes)).forEach((point, i) => {
        met[i].inUse = point && useKey(generator, passingKey(group, point).base, nameOf(met[i].text), met[i].uses);
      });
      return mapPresent(
        items.map((item) => item?.key.inUse && item),
        (sound) =>
          judge(
            sound.map(({ claim }) => claim),
            sound.map(({ key }) => key.inUse as Stranger),
          ),
        false,
      );
    });
  };
}
