/** verifyMany and verifyManyDigests, for signatures that each come with their own key. */
import type { Curve } from '../curves/curve.js';
import type { KeyInput } from '../keys/api.js';
import type { KeyMaterial } from '../keys/key-type.js';
import { type KeyForms, StrangersReader } from '../keys/strangers.js';
import type { StrangersScheme, StrangersVerifier } from '../schemes/scheme.js';
import type { BytesInput } from '../support/bytes.js';
import { SplitpowError } from '../support/errors.js';
import { optionsIn } from './input/arguments.js';
import type { Options, OptionsOrPlace } from './input/options.js';
import { readBytes } from './input/values.js';
import { type ListItem, mapList, membersOf } from './lists.js';
import type { VerifierOptions } from './sign.js';
import { messagesFor, readAnyDigest, requireHash, shortBytes } from './signed-data.js';
import { anyKeyOptionsFor, type Offer, readSettings } from './signer-settings.js';

export type VerifyManyOptions = Omit<VerifierOptions, 'budget' | 'batch'>;

export type SignedItems<KeyForm> = Iterable<ListItem<[key: KeyForm, data: BytesInput | string, signature: BytesInput]>>;

export interface VerifyManyFunctions {
  /**
   * Verifies each `[key, message, signature]`, in order, as createVerifier(key, options) would. The keys may differ in type, and
   * repeat. A key that is malformed, unsupported, encrypted or too large, may not verify, or does not suit the options makes its
   * own item false.
   *
   * A value of the wrong type is the program's mistake, so the call throws, with the item's `index`. For a key that is null, a number, a
   * promise, a CryptoKey that is not extractable, or `{ publicKey }` with no bytes in it, or with no `type` or `curve`. An option
   * that no key could make right throws at once. BIP-340 needs a secure random source here, and in a verifier it does not.
   *
   * @example
   * ```js
   * import { createSigner, exportKey, generateKey, verifyMany } from 'splitpow/sign';
   *
   * const signer = createSigner(await generateKey({ type: 'ed25519' }));
   * const [jwk, signature] = [exportKey(signer.publicKey, 'jwk'), signer.sign('hello')];
   * verifyMany([[jwk, 'hello', signature], [{ ...jwk, x: 'AAAA' }, 'hello', signature]]); // => [true, false]
   * ```
   */
  verifyMany(items: SignedItems<KeyInput>, ...rest: OptionsOrPlace<VerifyManyOptions>): boolean[];

  /**
   * verifyMany for items `[key, digest, signature]`. An item is false if its digest is not as long as its key's hash gives, or if
   * its key takes whole messages. A digest that has none of 20, 28, 32, 48 or 64 bytes throws.
   *
   * @example
   * ```js
   * import { createSigner, generateKey, verifyManyDigests } from 'splitpow/sign';
   *
   * const signer = createSigner(await generateKey({ type: 'ec', curve: 'secp256k1' }));
   * const digest = new Uint8Array(32).fill(7);
   * verifyManyDigests([[signer.publicKey, digest, signer.signDigest(digest)]]); // => [true]
   * ```
   */
  verifyManyDigests(items: SignedItems<KeyInput>, ...rest: OptionsOrPlace<VerifyManyOptions>): boolean[];
}

/** What an entry point has for these functions. */
export interface StrangersOffer {
  readonly forms: KeyForms;
  readonly offer: Offer;
  /** One for each scheme on a curve. */
  readonly onCurves: readonly StrangersScheme[];
}

export function verifyManyFor(lists: StrangersOffer): (items: unknown, ...rest: unknown[]) => boolean[] {
  const readOptions = anyKeyOptionsFor(lists.offer, 'verifyMany');
  return function verifyMany(items, ...rest) {
    const { options, named } = readOptions(optionsIn(rest, 'verifyMany'));
    return verifyItems(items, options, lists, {
      name: 'message',
      read: messagesFor(named ?? { title: '' }, undefined).read,
      dataFor: ({ hash }, message) => (hash ? hash.publicDigest(message) : message),
    });
  };
}

export function verifyManyDigestsFor(lists: StrangersOffer): (items: unknown, ...rest: unknown[]) => boolean[] {
  const readOptions = anyKeyOptionsFor(lists.offer, 'verifyManyDigests');
  return function verifyManyDigests(items, ...rest) {
    const { options, named } = readOptions(optionsIn(rest, 'verifyManyDigests'));
    if (named && !named.options.includes('hash')) requireHash(undefined, named, 'digests');
    return verifyItems(items, options, lists, {
      name: 'digest',
      read: readAnyDigest,
      dataFor: ({ hash }, digest) => (hash?.bytes === digest.length ? digest : undefined),
    });
  };
}

/** How the middle member of an item is read. */
interface Signed {
  readonly name: string;
  /** Throws if it is of the wrong type, whatever the key. */
  read(given: unknown): Uint8Array | string;
  /** Gives what a verifier takes, or undefined if it can take no such data. */
  dataFor(verifier: StrangersVerifier, given: Uint8Array | string): Uint8Array | string | undefined;
}

/** No point of any curve, and no signature on one, is longer than this. */
const LONGEST_PART = 255;

function verifyItems(items: unknown, options: Options | undefined, lists: StrangersOffer, signed: Signed): boolean[] {
  // Only a key of type 'ec' has a choice of scheme.
  const { alg, scheme } = options ?? {};
  const keys = new StrangersReader(
    lists.forms,
    ({ jwk, names }) =>
      (alg === undefined || jwk?.algorithms.some(({ name }) => name === alg) === true) &&
      (scheme === undefined || names.includes('ec')),
  );
  const verifierFor = verifierFinder(options, lists);
  const names = ['key', signed.name, 'signature'];
  /** The verifier of each item that has been kept, from the first that is yet to be judged. */
  const waiting: StrangersVerifier[] = [];

  return mapList(items, 'items', {
    check(item) {
      const members = membersOf(item, 'an item', names);
      keys.check(members[0]);
      signed.read(members[1]);
      readBytes(members[2], 'signature');
    },
    read(item, keep) {
      const members = membersOf(item, 'an item', names);
      const key = keys.read(members[0]);
      const [given, signature] = [signed.read(members[1]), readBytes(members[2], 'signature')];
      const verifier = key && verifierFor(key.material);
      const data = verifier && signed.dataFor(verifier, given);
      if (!key || !verifier || data === undefined) return false;
      const { point } = key;
      // DSA and RSA have nothing to share among keys.
      if (!point) return verifier.verifyMany([data], [signature], [])[0];
      if (point.length > LONGEST_PART || signature.length > LONGEST_PART) return false;
      const bytes = shortBytes(data, point.length + signature.length);
      if (!bytes) return verifier.verifyMany([data], [signature], [new Uint8Array(point)])[0];
      keep(bytes);
      keep(signature);
      keep(point);
      return void waiting.push(verifier);
    },
    work(parts) {
      const verifiers = waiting.splice(0, parts.length / 3);
      const verdicts = verifiers.map(() => false);
      for (const verifier of new Set(verifiers)) {
        const places: number[] = [];
        for (let place = 0; place < verifiers.length; place++) if (verifiers[place] === verifier) places.push(place);
        const column = (part: number): Uint8Array[] => places.map((place) => parts[3 * place + part]);
        const theirs = verifier.verifyMany(column(0), column(1), column(2));
        for (let i = 0; i < places.length; i++) verdicts[places[i]] = theirs[i];
      }
      return verdicts;
    },
  });
}

/** Makes the function that gives a key's verifier, or undefined if the options do not suit it. Keys on one curve share theirs. */
function verifierFinder(
  options: Options | undefined,
  { offer, onCurves }: StrangersOffer,
): (key: KeyMaterial) => StrangersVerifier | undefined {
  const shared: { curve: Curve; alg: string | undefined; verifier: StrangersVerifier | undefined }[] = [];
  const own = new WeakMap<KeyMaterial, StrangersVerifier | undefined>();

  function make(key: KeyMaterial): StrangersVerifier | undefined {
    try {
      const { scheme, settings } = readSettings(options, key, 'verifier', offer);
      return (onCurves.find((known) => known.scheme === scheme) ?? scheme).verifier(key, settings);
    } catch (error) {
      if (error instanceof SplitpowError && UNSUITED.includes(error.code)) return undefined;
      throw error;
    }
  }

  return (key) => {
    const { curve, algorithm } = key;
    if (!curve) return (own.has(key) ? own : own.set(key, make(key))).get(key);
    const alg = algorithm?.name;
    for (const known of shared) if (known.curve === curve && known.alg === alg) return known.verifier;
    const verifier = make(key);
    shared.push({ curve, alg, verifier });
    return verifier;
  };
}

/** The codes of the errors for a key that does not go with the options. */
const UNSUITED = ['INVALID_OPTION', 'UNSUPPORTED_KEY', 'INVALID_KEY'];
