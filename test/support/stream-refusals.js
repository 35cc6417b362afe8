/** Each way in which signStream or verifyStream refuses a call before it reads: a title, the call, and its error. */
import { expect } from 'vitest';
import { createSigner, createVerifier } from '../../src/entries/sign.js';

const key = { type: 'ec', curve: 'P-256', d: 7n };
const edwards = { type: 'ed25519', seed: new Uint8Array(32).fill(7) };
const signature = new Uint8Array(64);
const [signer, verifier] = [createSigner(key), createVerifier(key)];
const failure = (code, pattern) => ({ code, message: expect.stringMatching(pattern) });
const whole = failure('INVALID_ARGUMENT', /whole messages, not streams/);
const surplus = failure('INVALID_ARGUMENT', /after its last argument/);

function disposed(holder) {
  holder.dispose();
  return holder;
}

export const EARLY_REFUSALS = [
  ['an Ed25519 signer', (source) => createSigner(edwards).signStream(source), whole],
  ['an Ed25519 verifier', (source) => createVerifier(edwards).verifyStream(source, signature), whole],
  [
    'a BIP-340 signer',
    (source) => createSigner({ ...key, curve: 'secp256k1' }, { scheme: 'bip340' }).signStream(source),
    whole,
  ],
  ['a disposed signer', (source) => disposed(createSigner(key)).signStream(source), failure('DISPOSED', /signer/)],
  [
    'a disposed verifier',
    (source) => disposed(createVerifier(key)).verifyStream(source, signature),
    failure('DISPOSED', /verifier/),
  ],
  ['a signature of text', (source) => verifier.verifyStream(source, 'AAAA'), failure('INVALID_ARGUMENT', /decode/)],
  ['a bad signal', (source) => signer.signStream(source, { signal: true }), failure('INVALID_OPTION', /AbortSignal/)],
  ['an unknown option', (source) => signer.signStream(source, { hash: 'sha1' }), failure('INVALID_OPTION', /'hash'/)],
  ["a signer's surplus argument", (source) => signer.signStream(source, {}, 'hex'), surplus],
  ["a verifier's surplus argument", (source) => verifier.verifyStream(source, signature, {}, 'hex'), surplus],
  ['an aborted signal', (source) => signer.signStream(source, { signal: AbortSignal.abort() }), { name: 'AbortError' }],
];
