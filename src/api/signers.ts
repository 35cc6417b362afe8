/** The work of createSigner and createVerifier: what they check and do alike for every scheme. */

import type { HashFunction } from '../hash/hashes.js';
import type { Key } from '../keys/api.js';
import { materialOf } from '../keys/key.js';
import type { KeyMaterial } from '../keys/key-type.js';
import { requireUse } from '../keys/restrictions.js';
import { expandAlg } from '../schemes/alg.js';
import type { Signer, Verifier } from '../schemes/api.js';
import type { Scheme, Settings } from '../schemes/scheme.js';
import { disposable, Held } from '../support/disposable.js';
import { SplitpowError } from '../support/errors.js';
import { optionsIn, refuseRest, refuseSurplus, signalIn } from './input/arguments.js';
import { readBudget } from './input/budget.js';
import { readKernelName, readOptions } from './input/options.js';
import { readBytes } from './input/values.js';
import { digestStream } from './stream.js';

export function makeSigner(key: Key, options: unknown, usual: Scheme): Signer {
  const scheme = usual.other?.(options) ?? usual;
  const material = materialOf(key);
  // A public key gets the scheme's plainer error.
  if (key.isPrivate) requireUse(material, ['sign']);
  const signer = new Held(
    'signer',
    scheme.signer(material, readSettings(options, material, scheme, 'signer')),
    disposeOf,
  );
  const { hash } = signer.get();
  return disposable({
    publicKey: key.publicKey,
    hash: hash?.name,
    sign(message: unknown, ...rest: unknown[]) {
      refuseRest(withoutUtf8(rest), 'sign');
      return signer.get().sign(prepareMessage(message, hash));
    },
    signDigest(given: unknown, ...rest: unknown[]) {
      refuseRest(rest, 'signDigest');
      return signer.get().sign(readDigest(given, requireHash(hash, scheme, 'digests')));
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

export function makeVerifier({ publicKey }: Key, options: unknown, usual: Scheme): Verifier {
  const scheme = usual.other?.(options) ?? usual;
  const material = materialOf(publicKey);
  requireUse(material, ['verify']);
  const settings = readSettings(options, material, scheme, 'verifier');
  const verifier = new Held('verifier', scheme.verifier(material, settings), disposeOf);
  const { hash } = verifier.get();
  const verify = (data: Uint8Array | string, signature: unknown): boolean =>
    verifier.get().verify(data, readBytes(signature, 'signature'));
  return disposable({
    publicKey,
    hash: hash?.name,
    verify(message: unknown, signature: unknown, ...rest: unknown[]) {
      refuseSurplus(withoutUtf8(rest), 'verify');
      return verify(prepareMessage(message, hash), signature);
    },
    verifyDigest(given: unknown, signature: unknown, ...rest: unknown[]) {
      refuseSurplus(rest, 'verifyDigest');
      return verify(readDigest(given, requireHash(hash, scheme, 'digests')), signature);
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

function readSettings(given: unknown, key: KeyMaterial, scheme: Scheme, role: 'signer' | 'verifier'): Settings {
  const known = [...scheme[`${role}Options`], 'budget', 'kernel'];
  if (scheme.algs) known.push('alg');
  let options = readOptions(given, known, `${scheme.title} ${role}`);
  if (scheme.algs && options.alg !== undefined) options = expandAlg(options, scheme.algs(key));
  const budget = options.budget === undefined ? undefined : readBudget(options.budget);
  return { budget, kernel: readKernelName(options.kernel), options };
}

function prepareMessage(given: unknown, hash: HashFunction | undefined): Uint8Array | string {
  const message = typeof given === 'string' ? given : readBytes(given, 'a message that is not a string');
  return hash ? hash.publicDigest(message) : message;
}

function requireHash(hash: HashFunction | undefined, { title }: Scheme, what: string): HashFunction {
  if (hash) return hash;
  throw new SplitpowError('INVALID_ARGUMENT', `${title} key takes whole messages, not ${what}; use sign or verify`);
}

function readDigest(given: unknown, hash: HashFunction): Uint8Array {
  const bytes = readBytes(given, 'digest');
  // The digest is copied. If another thread changed it between a deterministic nonce and its use, the key would leak.
  const copy = bytes.length === hash.bytes ? new Uint8Array(bytes) : undefined;
  if (copy?.length === hash.bytes) return copy;
  const fault = `a ${hash.name} digest has ${hash.bytes} bytes, not ${bytes.length}`;
  throw new SplitpowError('INVALID_ARGUMENT', `${fault}; set the option hash, or pass a message to sign or verify`);
}
