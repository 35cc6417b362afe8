/** What the schemes on curves share to verify under strangers' keys, which come as bytes, one with each signature. */

import type { Curve } from '../curves/curve.js';
import type { CurveGroup } from '../kernel/curve-group.js';
import type { Base } from '../kernel/group.js';
import type { Element, Machine } from '../kernel/machine.js';
import { fingerprintOf, type KeyInUse, useKey } from '../kernel/verifying.js';
import { equalBytes } from '../support/bytes.js';
import { mapPresent } from './scheme.js';

export type Stranger = KeyInUse<CurveGroup>;

/** A scheme's steps. */
export interface StrangersSteps<Data, Claim> {
  /** Gives undefined if the signature is malformed. */
  read(data: Data, signature: Uint8Array, key: Uint8Array): Claim | undefined;
  /** Gives the point that the equation multiplies for each key, or undefined if that is not sound. It runs in a scope. */
  load(keys: readonly Uint8Array[]): (Element | undefined)[];
  /** These give that point the fingerprint and the name that a verifier gives it, so that both find the same table. */
  readonly fingerprintEnd: number;
  nameOf(key: Uint8Array): string;
  /** It runs in the same scope. */
  judge(claims: readonly Claim[], keys: readonly Stranger[]): boolean[];
}

/** A point that has been loaded, as a base that is good until the current scope ends. */
export class LoadedBase implements Base<CurveGroup> {
  readonly machine: Machine;
  readonly #group: CurveGroup;
  readonly #point: Element;

  constructor(group: CurveGroup, point: Element) {
    this.machine = group.machine;
    this.#group = group;
    this.#point = point;
  }

  openGroup(): CurveGroup {
    return this.#group;
  }

  load(): Element {
    return this.#point;
  }
}

/** A key of a batch, with the number of its well-formed signatures. */
interface Met {
  readonly bytes: Uint8Array;
  readonly fingerprint: number;
  uses: number;
  /** It stays undefined if the key is not sound. */
  inUse: Stranger | undefined;
}

/** Makes `verifyMany`. A key that repeats is loaded once, and each of its well-formed signatures counts towards its table. */
export function verifyStrangersBy<Data, Claim>(
  { group, generator }: Curve,
  { read, load, fingerprintEnd, nameOf, judge }: StrangersSteps<Data, Claim>,
): (data: readonly Data[], signatures: readonly Uint8Array[], keys: readonly Uint8Array[]) => boolean[] {
  return (data, signatures, keys) => {
    const met: Met[] = [];
    const byFingerprint = new Map<number, Met>();
    const items = keys.map((bytes, i) => {
      const claim = read(data[i], signatures[i], bytes);
      if (claim === undefined) return undefined;
      const fingerprint = fingerprintOf(bytes, fingerprintEnd);
      let key = byFingerprint.get(fingerprint);
      if (!key || !equalBytes(key.bytes, bytes)) {
        key = { bytes, fingerprint, uses: 0, inUse: undefined };
        byFingerprint.set(fingerprint, key);
        met.push(key);
      }
      key.uses++;
      return { claim, key };
    });
    if (met.length === 0) return keys.map(() => false);

    return group.machine.scope(() => {
      load(met.map(({ bytes }) => bytes)).forEach((point, i) => {
        const { bytes, fingerprint, uses } = met[i];
        met[i].inUse =
          point &&
          useKey(generator, { base: new LoadedBase(group, point), fingerprint, name: () => nameOf(bytes) }, uses);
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
