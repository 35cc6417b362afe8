/** The hooks on `sign` and `verify`. A call that splitpow takes on is finished before its promise is returned. */
import { makeSigner, makeVerifier } from '../api/signers.js';
import { type Bytes, byteLength } from '../support/bytes.js';
import { readForm, type SignatureAlgorithm, viewOf } from './arguments.js';
import type { Hook } from './hooks.js';
import { takeover } from './takeover.js';

/** Hashing a longer message would hold up the calling thread, and outside Node the platform hashes far faster. */
const MESSAGE_BYTES = 0x4000;

export function signHook(algorithms: readonly SignatureAlgorithm[]): Hook {
  const signers = takeover('sign', makeSigner);
  return (subtle, [identifier, key, data], next) => {
    const form = readForm(identifier, algorithms);
    if (!form) return next();

    const signer = signers.find(key, form);
    const message = signer && messageOf(data);
    if (message) return settled(() => signer.sign(message).slice().buffer);

    return (next() as Promise<ArrayBuffer>).then(async (signature) => {
      await signers.count(subtle, key as CryptoKey, form);
      return signature;
    });
  };
}

export function verifyHook(algorithms: readonly SignatureAlgorithm[]): Hook {
  const verifiers = takeover('verify', makeVerifier);
  return (subtle, [identifier, key, signature, data], next) => {
    const form = readForm(identifier, algorithms);
    if (!form) return next();

    const verifier = verifiers.find(key, form);
    if (verifier) {
      const [pair, message] = [viewOf(signature), messageOf(data)];
      // Platforms differ over a signature of the wrong length.
      const isWhole = pair?.length === 2 * byteLength(verifier.publicKey.bits);
      // Every platform accepts the Ed25519 signatures that splitpow accepts, but some accept more, such as one whose R is
      // the identity. A verdict must not change when a key is taken over, so the platform judges those that are refused.
      const isDisputed = form.algorithm.name === 'Ed25519';
      if (isWhole && message) return settled(() => verifier.verify(message, pair) || (isDisputed && next()));
    }

    return (next() as Promise<boolean>).then(async (isValid) => {
      await verifiers.count(subtle, key as CryptoKey, form);
      return isValid;
    });
  };
}

function messageOf(data: unknown): Bytes | undefined {
  const view = viewOf(data);
  return view && view.length <= MESSAGE_BYTES ? view : undefined;
}

/** Does the work at once. An error rejects the promise, since WebCrypto never throws. */
async function settled<T>(work: () => T): Promise<T> {
  return work();
}
