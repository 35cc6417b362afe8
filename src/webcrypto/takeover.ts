/**
 * The hooks on `sign` and `verify`. A call that splitpow takes on hashes or copies its data, and then waits in its key's queue.
 *
 * splitpow takes a key's calls over once the platform has answered a few with the same key, usage, algorithm and
 * hash. That proves the key real and the call allowed, whatever its properties claim. It also spares a key that is used
 * only once the cost of being read.
 *
 * A key's numbers come only from the platform's export, so a key that is not extractable is never taken over. What is
 * known of a key is held in a WeakMap that no entry point reaches, and dies with the CryptoKey.
 */

import type { Key } from '../keys/api.js';
import { plainKeyReader } from '../keys/import-plain.js';
import { materialOf } from '../keys/key.js';
import type { KeyMaterial } from '../keys/key-type.js';
import type { Scheme, Settings } from '../schemes/scheme.js';
import { type Bytes, byteLength } from '../support/bytes.js';
import { attempt, rethrowIfOutOfStack, SplitpowError } from '../support/errors.js';
import { type Form, readForm, type SignatureAlgorithm, viewOf } from './arguments.js';
import type { Hook, Next } from './hooks.js';
import { Queue } from './queue.js';

const PLATFORM_ANSWERS = 4;

/** Hashing a longer message would hold up the calling thread, and outside Node the platform hashes far faster. */
const MESSAGE_BYTES = 0x4000;

export function signHook(algorithms: readonly SignatureAlgorithm[]): Hook {
  const signers = takeover('sign', signerFor);
  return (subtle, [identifier, key, data], next) => {
    const form = readForm(identifier, algorithms);
    if (!form) return next();

    const signer = signers.find(key, form);
    const message = signer && messageOf(data);
    if (message) {
      const { hash } = form;
      return hash ? signer.ask(() => hash.publicDigest(message)) : signCopy(signer, message);
    }

    return (next() as Promise<ArrayBuffer>).then(async (signature) => {
      await signers.count(subtle, key as CryptoKey, form);
      return signature;
    });
  };
}

/** It takes digests, or for Ed25519 whole messages. */
type Signer = Queue<Uint8Array, ArrayBuffer>;

function signerFor(key: KeyMaterial, scheme: Scheme, settings: Settings): Signer {
  const signer = scheme.signer(key, settings);
  // Each signature fills a buffer of its own.
  return new Queue((data) => signer.signMany(data).map((signature) => signature.buffer));
}

async function signCopy(signer: Signer, message: Bytes): Promise<ArrayBuffer> {
  const copy = message.slice();
  try {
    return await signer.ask(() => copy);
  } finally {
    copy.fill(0);
  }
}

export function verifyHook(algorithms: readonly SignatureAlgorithm[]): Hook {
  const verifiers = takeover('verify', verifierFor);
  return (subtle, [identifier, key, signature, data], next) => {
    const form = readForm(identifier, algorithms);
    if (!form) return next();

    const verifier = verifiers.find(key, form);
    if (verifier) {
      const [pair, message] = [viewOf(signature), messageOf(data)];
      // Platforms differ over a signature of the wrong length.
      if (message && pair?.length === verifier.signatureBytes) {
        const { hash } = form;
        return hash
          ? verifier.queue.ask(() => [hash.publicDigest(message), pair.slice()])
          : verifyEd25519(verifier, key, pair, message, next);
      }
    }

    return (next() as Promise<boolean>).then(async (isValid) => {
      await verifiers.count(subtle, key as CryptoKey, form);
      return isValid;
    });
  };
}

interface Verifier {
  readonly signatureBytes: number;
  readonly queue: Queue<readonly [data: Uint8Array, signature: Uint8Array], boolean>;
}

function verifierFor(key: KeyMaterial, scheme: Scheme, settings: Settings): Verifier {
  const verifier = scheme.verifier(key, settings);
  return {
    signatureBytes: 2 * byteLength(key.bits),
    queue: new Queue((pairs) =>
      verifier.verifyMany(
        pairs.map((pair) => pair[0]),
        pairs.map((pair) => pair[1]),
      ),
    ),
  };
}

/**
 * Every platform accepts the Ed25519 signatures that splitpow accepts, but some accept more, such as one whose R is the
 * identity. A verdict must not change when a key is taken over, so the platform judges those that are refused. By then the
 * caller may have changed its arguments, so the platform gets the copies.
 */
async function verifyEd25519(
  { queue }: Verifier,
  key: unknown,
  signature: Bytes,
  message: Bytes,
  next: Next,
): Promise<unknown> {
  const copies = [message.slice(), signature.slice()] as const;
  try {
    return (await queue.ask(() => copies)) || (await next(['Ed25519', key, copies[1], copies[0]]));
  } finally {
    copies[0].fill(0);
  }
}

function messageOf(data: unknown): Bytes | undefined {
  const view = viewOf(data);
  return view && view.length <= MESSAGE_BYTES ? view : undefined;
}

/** Once wasm has been found missing or blocked, no other key tries it, since a page reports each attempt. */
let canRun = true;

/** What is known of one CryptoKey in one form. */
interface Account<Worker> {
  answers: number;
  /** The attempt to make the worker. It stays if the key is left to the platform, so that none is made again. */
  reading?: Promise<void> | undefined;
  worker?: Worker;
}

interface Takeover<Worker> {
  /** Gives the signer or verifier for this call, or undefined if the call is the platform's. */
  find(key: unknown, form: Form): Worker | undefined;
  /** Counts a call that the platform has answered without an error. It never rejects. */
  count(subtle: SubtleCrypto, key: CryptoKey, form: Form): Promise<void> | undefined;
}

function takeover<Worker>(
  usage: KeyUsage,
  make: (key: KeyMaterial, scheme: Scheme, settings: Settings) => Worker,
): Takeover<Worker> {
  const accounts = new WeakMap<CryptoKey, Map<object, Account<Worker>>>();

  return {
    find(key, { algorithm, hash }) {
      const worker = accounts.get(key as CryptoKey)?.get(hash ?? algorithm)?.worker;
      return worker && stillAllows(key as CryptoKey, algorithm.name, usage) ? worker : undefined;
    },
    count(subtle, key, form) {
      const ofKey = accounts.get(key) ?? new Map<object, Account<Worker>>();
      const account = ofKey.get(form.hash ?? form.algorithm) ?? { answers: 0 };
      accounts.set(key, ofKey.set(form.hash ?? form.algorithm, account));
      if (++account.answers % PLATFORM_ANSWERS !== 0) return undefined;
      const { algorithm, hash } = form;
      account.reading ??= readKey(subtle, key, algorithm)
        .then((read) => {
          if (read) account.worker = make(materialOf(read), algorithm.scheme, { hash, dsaEncoding: 'ieee-p1363' });
        })
        .catch(() => {
          // A lack of memory or of stack says nothing of the key, so the platform answers until a later attempt succeeds.
          account.reading = undefined;
        });
      return account.reading;
    },
  };
}

/** Gives undefined if the platform keeps the key to itself, if splitpow refuses it, or if splitpow cannot run. */
async function readKey(subtle: SubtleCrypto, key: CryptoKey, { type }: SignatureAlgorithm): Promise<Key | undefined> {
  // A program can give a key an `extractable` of its own, and Node 20's exportKey believes it. So the class's getter is
  // asked first, where there is one, and exportKey must agree.
  const isExtractable = Reflect.get(Object.getPrototypeOf(key), 'extractable', key) ?? key.extractable;
  if (!isExtractable || !canRun) return undefined;
  const jwk = await subtle.exportKey('jwk', key).catch(rethrowIfOutOfStack);
  if (!jwk || !canRun) return undefined;
  try {
    // The platform has judged the key's rights, so only its numbers are read.
    const { kty, crv, x, y, d } = jwk;
    return plainKeyReader(type)({ kty, crv, x, y, d });
  } catch (error) {
    const code = error instanceof SplitpowError && error.code;
    if (code === 'UNSUPPORTED_RUNTIME') canRun = false;
    else if (code !== 'INVALID_KEY' && code !== 'UNSUPPORTED_KEY') throw error;
    return undefined;
  }
}

/** Node 20 goes by these properties, which a program can change. So a key that no longer shows its rights is the platform's. */
function stillAllows(key: CryptoKey, name: string, usage: KeyUsage): boolean {
  return attempt(() => key.algorithm.name === name && key.usages.includes(usage)) ?? false;
}
