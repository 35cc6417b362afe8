/** createSigner and createVerifier, and the objects that they give. */
import type { Hash, HashName } from '../hash/names.js';
import type { Key, KeyInput } from '../keys/api.js';
import type { KeyReader } from '../keys/import.js';
import { materialOf, requireUse } from '../keys/key.js';
import type { Scheme, SchemeSigner, SchemeVerifier, Settings } from '../schemes/scheme.js';
import type { Bytes, BytesInput } from '../support/bytes.js';
import { type Disposable, disposable, Held } from '../support/disposable.js';
import type { KernelName } from '../support/kernel-name.js';
import { optionsIn, refuseRest, refuseSurplus, signalIn } from './input/arguments.js';
import type { Budget } from './input/budget.js';
import type { OptionsOrPlace, Signal } from './input/options.js';
import { readBytes } from './input/values.js';
import { everyNth, type ListItem, type ListWork, mapList, membersOf } from './lists.js';
import { type DataReader, digestsFor, messagesFor, requireHash, shortBytes } from './signed-data.js';
import { type Offer, readSettings } from './signer-settings.js';
import { digestStream } from './stream.js';

/** A signature's name in JOSE. It often comes from a JWK, so any string compiles, and is checked when the call runs. */
export type JoseAlg =
  `${'RS' | 'PS' | 'ES' | 'ESP'}${256 | 384 | 512}` | 'ES256K' | 'EdDSA' | 'Ed25519' | (string & {});

export interface VerifierOptions {
  /** Sets the hash, padding, salt length and encoding that a JWS of this `alg` has. It must suit the key. */
  alg?: JoseAlg | undefined;
  /**
   * SHA-256 by default, but SHA-384 if the group's order has over 256 bits, and SHA-512 if over 384, as JOSE and TLS expect.
   * Spellings such as 'RSA-SHA256' and 'SHA-256' work too. Not for Ed25519 or BIP-340.
   */
  hash?: Hash | undefined;
  /**
   * A ceiling on all of this object's tables together. Given one, it builds them at once. It must hold one entry, or for a
   * verifier two; but a verifier's 0 means no table, ever. RSA ignores it.
   */
  budget?: Budget | undefined;
  /** How many signatures usually come at once; 1 by default. It steers only which tables a `budget` buys. */
  batch?: number | undefined;
  kernel?: KernelName | undefined;
  /** For an 'ec' key: 'ecdsa' by default, or on secp256k1 'bip340'. */
  scheme?: 'ecdsa' | 'bip340' | undefined;
  /**
   * DSA and ECDSA: 'der' by default, or 'ieee-p1363' under an `alg`. 'recoverable', for ECDSA, is r, s and a byte, which a verifier
   * checks too. Its bit 0 is set if the y of the nonce's point is odd, and its bit 1 if that point's x is r plus the order.
   */
  dsaEncoding?: 'der' | 'ieee-p1363' | 'recoverable' | undefined;
  /** ECDSA: give, or accept, only an s in the lower half of its range. A signer on secp256k1 does by default. */
  lowS?: boolean | undefined;
  /** RSA: 'pkcs1' by default. */
  padding?: 'pkcs1' | 'pss' | undefined;
  /** RSA with PSS: 'digest' by default for a signer, and 'auto' for a verifier unless its JWK's alg binds the salt. */
  saltLength?: number | 'digest' | 'max' | 'auto' | undefined;
}

export interface SignerOptions extends VerifierOptions {
  /** DSA and ECDSA: take nonces from RFC 6979 alone, with no fresh randomness. BIP-340: use zeros for it. */
  deterministic?: boolean | undefined;
}

/** A ReadableStream, by its outline, since the DOM and Node each declare their own. The same goes for a Blob. */
type WebStream = { getReader(): { read(): Promise<{ value?: BytesInput | undefined }> } };

/**
 * A message in pieces: a stream of Node's or any other async iterable of bytes, a ReadableStream, or a Blob. A chunk of text is
 * refused. If the source fails, the call rejects with the source's own error.
 *
 * A Blob, or an iterable that makes a new iterator each time, may be used again, also by several calls at once. These may have
 * lost chunks, and give INVALID_ARGUMENT:
 *
 * - Any other source that has been passed to signStream or verifyStream before, even if that call failed.
 * - A Node stream that has given out data, ended or been destroyed; that a loop or a listener for 'readable' holds; or from which
 *   another reader takes a chunk during the call. A pipe or a listener for 'data' that is added just before the call sees every
 *   chunk, and is allowed, though it cannot slow the reading. Older copies of Node's streams, such as streamx and readable-stream 3,
 *   are refused if they have either, and do not always show that they were partly read.
 * - A ReadableStream that has been read from, cancelled or locked.
 * - A bare iterator, such as a generator, that ends with no chunk. For an empty message, yield an empty chunk.
 *
 * A call that fails cancels or destroys its source, unless another reader holds it. If it has not begun to read, it also leaves a
 * Node stream that has a pipe or a listener for 'data', and a request to an HTTP server, which can then still be answered.
 */
export type ByteSource = AsyncIterable<BytesInput> | WebStream | { stream(): WebStream };

export type StreamOptions = {
  /** An abort rejects at once with `signal.reason`, even if the source has stalled, and ends the source. */
  signal?: Signal | undefined;
};

export type Signer = Disposable & {
  /** The key that verifies this signer's signatures. */
  readonly publicKey: Key;
  /** The hash of its digests, or undefined for Ed25519 and BIP-340, which take whole messages. */
  readonly hash: HashName | undefined;
  /** A string is signed as UTF-8, except that BIP-340 refuses one. */
  sign(message: BytesInput | string): Bytes;
  /** Signs a digest that was made with this signer's hash. Not for Ed25519 or BIP-340. */
  signDigest(digest: BytesInput): Bytes;
  /**
   * `sign` for each message, in order. Together they take far less time, except with RSA. An Ed25519 or BIP-340 message of over
   * 16 KiB is signed alone.
   */
  signMany(messages: Iterable<BytesInput | string>): Bytes[];
  /** The same for `signDigest`. */
  signManyDigests(digests: Iterable<BytesInput>): Bytes[];
  /** Signs all that the source gives, in constant memory. Not for Ed25519 or BIP-340. */
  signStream(source: ByteSource, ...rest: OptionsOrPlace<StreamOptions>): Promise<Bytes>;
};

export type Verifier = Disposable & {
  /** The key that it verifies with, which is never the private one. */
  readonly publicKey: Key;
  /** The hash of its digests, or undefined for Ed25519 and BIP-340, which take whole messages. */
  readonly hash: HashName | undefined;
  /** A malformed signature gives false, but one that is not bytes at all throws. */
  verify(message: BytesInput | string, signature: BytesInput): boolean;
  verifyDigest(digest: BytesInput, signature: BytesInput): boolean;
  /** `verify` for each `[message, signature]`, in order. Together they take less time, except with RSA. */
  verifyMany(pairs: Iterable<ListItem<[message: BytesInput | string, signature: BytesInput]>>): boolean[];
  /** The same for `verifyDigest`. */
  verifyManyDigests(pairs: Iterable<ListItem<[digest: BytesInput, signature: BytesInput]>>): boolean[];
  /** Verifies all that the source gives, in constant memory. Not for Ed25519 or BIP-340. */
  verifyStream(source: ByteSource, signature: BytesInput, options?: StreamOptions): Promise<boolean>;
};

export interface SignFunctions {
  /**
   * Makes a signer for a private key, whose type decides the scheme: DSA, ECDSA, Ed25519 or RSA. On secp256k1, the
   * option `scheme` can ask for BIP-340.
   *
   * @example
   * ```js
   * import { createSigner, generateKey } from 'splitpow/sign';
   *
   * const signer = createSigner(await generateKey({ type: 'ec', curve: 'P-256' }), { dsaEncoding: 'ieee-p1363' });
   * signer.sign('hello').length; // => 64
   * ```
   */
  createSigner(key: KeyInput, ...rest: OptionsOrPlace<SignerOptions>): Signer;

  /**
   * Makes a verifier for a public key, or for the public half of a private one.
   *
   * @example
   * ```js
   * import { createSigner, createVerifier, generateKey } from 'splitpow/sign';
   *
   * const signer = createSigner(await generateKey({ type: 'ed25519' }));
   * const verifier = createVerifier(signer.publicKey);
   * verifier.verify('hello', signer.sign('hello')); // => true
   * ```
   */
  createVerifier(key: KeyInput, ...rest: OptionsOrPlace<VerifierOptions>): Verifier;
}

export function createSignerFor(read: KeyReader, offer: Offer): (key: unknown, ...rest: unknown[]) => Signer {
  return function createSigner(input, ...rest) {
    const options = optionsIn(rest, 'createSigner');
    const key = read(input);
    // A public key gets the scheme's plainer error.
    if (key.isPrivate) requireUse(materialOf(key), ['sign']);
    const { scheme, settings } = readSettings(options, materialOf(key), 'signer', offer);
    return makeSigner(key, scheme, settings);
  };
}

export function createVerifierFor(read: KeyReader, offer: Offer): (key: unknown, ...rest: unknown[]) => Verifier {
  return function createVerifier(input, ...rest) {
    const options = optionsIn(rest, 'createVerifier');
    const { publicKey } = read(input, 'public');
    requireUse(materialOf(publicKey), ['verify']);
    const { scheme, settings } = readSettings(options, materialOf(publicKey), 'verifier', offer);
    return makeVerifier(publicKey, scheme, settings);
  };
}

function makeSigner(key: Key, scheme: Scheme, settings: Settings): Signer {
  const signer = new Held('signer', scheme.signer(materialOf(key), settings), disposeOf);
  const { hash } = signer.get();
  const [messages, digests] = [messagesFor(scheme, hash), digestsFor(scheme, hash)];
  return disposable({
    publicKey: key.publicKey,
    hash: hash?.name,
    sign(message: unknown, ...rest: unknown[]) {
      refuseRest(withoutUtf8(rest), 'sign');
      return signer.get().sign(messages.read(message));
    },
    signDigest(given: unknown, ...rest: unknown[]) {
      refuseRest(rest, 'signDigest');
      return signer.get().sign(digests.read(given));
    },
    signMany(list: unknown, ...rest: unknown[]) {
      refuseRest(withoutUtf8(rest), 'signMany');
      return mapList(list, 'messages', signingWork(signer, messages));
    },
    signManyDigests(list: unknown, ...rest: unknown[]) {
      refuseRest(rest, 'signManyDigests');
      requireHash(hash, scheme, 'digests');
      return mapList(list, 'digests', signingWork(signer, digests));
    },
    async signStream(source: unknown, ...rest: unknown[]) {
      const digest = await digestStream(source, 'signStream', () => {
        const given = optionsIn(rest, 'signStream') ?? { signal: signalIn(rest) };
        signer.get();
        return [requireHash(hash, scheme, 'streams'), given];
      });
      return signer.get().sign(digest);
    },
    dispose: () => signer.dispose(),
  });
}

function makeVerifier({ publicKey }: Key, scheme: Scheme, settings: Settings): Verifier {
  const verifier = new Held('verifier', scheme.verifier(materialOf(publicKey), settings), disposeOf);
  const { hash } = verifier.get();
  const [messages, digests] = [messagesFor(scheme, hash), digestsFor(scheme, hash)];
  const verify = (data: Uint8Array | string, signature: unknown): boolean =>
    verifier.get().verifyMany([data], [readBytes(signature, 'signature')])[0];
  return disposable({
    publicKey,
    hash: hash?.name,
    verify(message: unknown, signature: unknown, ...rest: unknown[]) {
      refuseSurplus(withoutUtf8(rest), 'verify');
      return verify(messages.read(message), signature);
    },
    verifyDigest(given: unknown, signature: unknown, ...rest: unknown[]) {
      refuseSurplus(rest, 'verifyDigest');
      return verify(digests.read(given), signature);
    },
    verifyMany(list: unknown, ...rest: unknown[]) {
      refuseRest(withoutUtf8(rest), 'verifyMany');
      return mapList(list, 'pairs', verifyingWork(verifier, messages));
    },
    verifyManyDigests(list: unknown, ...rest: unknown[]) {
      refuseRest(rest, 'verifyManyDigests');
      requireHash(hash, scheme, 'digests');
      return mapList(list, 'pairs', verifyingWork(verifier, digests));
    },
    async verifyStream(source: unknown, signature: unknown, given?: unknown, ...rest: unknown[]) {
      let copy: Uint8Array | undefined;
      const digest = await digestStream(source, 'verifyStream', () => {
        refuseSurplus(rest, 'verifyStream');
        verifier.get();
        // The caller may use the signature's buffer again while the source is read.
        copy = new Uint8Array(readBytes(signature, 'signature'));
        return [requireHash(hash, scheme, 'streams'), given];
      });
      return verify(digest, copy);
    },
    dispose: () => verifier.dispose(),
  });
}

function disposeOf(object: { dispose(): void }): void {
  object.dispose();
}

/** A caller may name the encoding that a string gets anyway. */
function withoutUtf8(surplus: readonly unknown[]): readonly unknown[] {
  const [name] = surplus;
  const isUtf8 = typeof name === 'string' && ['utf8', 'utf-8'].includes(name.toLowerCase());
  return isUtf8 ? surplus.slice(1) : surplus;
}

function signingWork(signer: Held<SchemeSigner>, { check, read }: DataReader): ListWork<Bytes> {
  signer.get();
  return {
    check,
    read(item, keep) {
      const data = read(item);
      const bytes = shortBytes(data, 0);
      return bytes ? void keep(bytes) : signer.get().sign(data);
    },
    work: (data) => signer.get().signMany(data),
  };
}

function verifyingWork(verifier: Held<SchemeVerifier>, { name, check, read }: DataReader): ListWork<boolean> {
  verifier.get();
  function readPair(item: unknown): [data: unknown, signature: Uint8Array] {
    const pair = membersOf(item, 'a pair', [name, 'signature']);
    return [pair[0], readBytes(pair[1], 'signature')];
  }
  return {
    check: (item) => check(readPair(item)[0]),
    read(item, keep) {
      const [given, signature] = readPair(item);
      const data = read(given);
      const bytes = shortBytes(data, signature.length);
      if (!bytes) return verifier.get().verifyMany([data], [signature])[0];
      keep(bytes);
      return void keep(signature);
    },
    work: (parts) => verifier.get().verifyMany(everyNth(parts, 2, 0), everyNth(parts, 2, 1)),
  };
}
