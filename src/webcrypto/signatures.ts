/** The hooks on `sign` and `verify`. A call that splitpow takes on is finished before its promise is returned. */
import { makeSigner, makeVerifier } from '../schemes/create.js';
import { type Bytes, byteLength } from '../support/bytes.js';
import { findAlgorithm, readForm, type SignatureAlgorithm } from './algorithms.js';
import { fixedViewOf } from './buffers.js';
import { breaksEd25519Rules, ED25519 } from './ed25519-rules.js';
import type { Hook } from './hook.js';
import { takeover } from './takeover.js';

/** Hashing a longer message would hold up the calling thread, and outside Node the platform hashes far faster. */
const MESSAGE_BYTES = 0x4000;

export function signHook(algorithms: readonly SignatureAlgorithm[]): Hook {
  const signers = takeover('sign', makeSigner, algorithms);
  return (subtle, args, next) => {
    const [identifier, key, data] = args;
    const algorithm = findAlgorithm(identifier, algorithms);
    const form = typeof algorithm === 'object' && readForm(identifier, algorithm);
    if (!form) return next(args);

    const signer = signers.find(key, form);
    const message = signer && messageOf(data);
    if (message) return settled(() => signer.sign(message).slice().buffer);

    return (next(args) as Promise<ArrayBuffer>).then(async (signature) => {
      await signers.count(subtle, key as CryptoKey, form);
      return signature;
    });
  };
}

export function verifyHook(algorithms: readonly SignatureAlgorithm[]): Hook {
  const verifiers = takeover('verify', makeVerifier, algorithms);
  return (subtle, args, next) => {
    const [identifier, key, signature, data] = args;
    const algorithm = findAlgorithm(identifier, algorithms);
    if (algorithm === 'other') return next(args);
    const form = algorithm === 'unread' ? undefined : readForm(identifier, algorithm);

    const verifier = form && verifiers.find(key, form);
    if (verifier) {
      const [pair, message] = [fixedViewOf(signature), messageOf(data)];
      // Platforms differ over a signature of the wrong length.
      const isWhole = pair?.length === 2 * byteLength(verifier.publicKey.bits);
      if (isWhole && message) return settled(() => verifier.verify(message, pair));
    }

    const answer = next(args) as Promise<boolean>;
    // This runs while the platform works on another thread.
    const mayBeEd25519 = algorithm === 'unread' || algorithm.name === ED25519;
    const isBarred = mayBeEd25519 && breaksEd25519Rules(subtle, key, signature, algorithms);
    // Its failure matters only if the platform says true.
    if (isBarred) isBarred.catch(() => {});
    return answer.then(async (isValid) => {
      if (form) await verifiers.count(subtle, key as CryptoKey, form);
      return isValid && !(await isBarred);
    });
  };
}

function messageOf(data: unknown): Bytes | undefined {
  const view = fixedViewOf(data);
  return view && view.length <= MESSAGE_BYTES ? view : undefined;
}

/** Does the work at once. An error rejects the promise, since WebCrypto never throws. */
async function settled<T>(work: () => T): Promise<T> {
  return work();
}
