/** Compiled against the installed declarations, as .mts and as .cts. It is never run. */
import { type FixedBase, fixedBase, modPow, SplitpowError } from 'splitpow';
import { fixedPoint } from 'splitpow/curves';
import * as ed25519 from 'splitpow/ed25519';
import { modp2048 } from 'splitpow/groups';
import * as p256 from 'splitpow/p256';
import { decrypt } from 'splitpow/rsa';
import * as secp256k1 from 'splitpow/secp256k1';
import {
  createSigner,
  exportKey,
  importKey,
  type Key,
  type RecoveryOptions,
  recoverPublicKey,
  recoverPublicKeys,
  type Signer,
  type VerifyManyOptions,
  verifyMany,
  verifyManyDigests,
} from 'splitpow/sign';
import { formatTrace, trace } from 'splitpow/teach';
import { install, crypto as provider } from 'splitpow/webcrypto';

export const table: FixedBase = fixedBase({ base: modp2048.g, modulus: modp2048.p, exponentBits: 256 });
export const power: bigint = modPow(2, 10n, Uint8Array.of(3, 251));
export const x: bigint | undefined = fixedPoint({ curve: 'P-256' }).multiply(5)?.x;
export const key: Key = importKey('a PEM');
export const pem: string = exportKey(key, 'spki-pem');
export const certified: Key = importKey({ kty: 'RSA', x5c: ['a certificate'] });
export const signature: Uint8Array<ArrayBuffer> = createSigner(key).sign('message');
export const plain: Uint8Array<ArrayBuffer> = decrypt(key, signature);
export const lesson: string = formatTrace(trace({ kind: 'rsa', p: 47n, q: 59n, e: 17n, message: 100n }));
export const isSpent = (error: unknown): boolean => error instanceof SplitpowError && error.code === 'DISPOSED';

export const signer = p256.createSigner({ d: 5n }, { lowS: true });
export const raw: Uint8Array<ArrayBuffer> = p256.exportKey(signer.publicKey, 'raw-compressed');
export const keys: Key[] = [key, { publicKey: raw }, p256.exportKey(key, 'jwk'), p256.exportKey(key, 'numbers')].map(
  p256.importKey,
);
export const d: bigint | undefined = p256.exportKey(key, 'numbers').d;
export const made: Promise<Key>[] = [ed25519.generateKey(), p256.generateKey({ type: 'ec', curve: 'P-256' })];
export const points = [ed25519.fixedPoint(), p256.fixedPoint({ curve: 'P-256', budget: 4096 })];
export const isValid: boolean = ed25519.createVerifier({ seed: raw }).verify('message', signature);

export const schnorr = secp256k1.createSigner({ d: 5n }, { scheme: 'bip340', deterministic: true });
export const xOnly = secp256k1.createVerifier({ publicKey: secp256k1.exportKey(key, 'raw-x') }, { scheme: 'bip340' });
export const recoverable: Uint8Array = createSigner(key, { scheme: 'ecdsa', dsaEncoding: 'recoverable' }).sign(raw);
export const recovery: RecoveryOptions = { curve: 'secp256k1' };
export const recovered: (Key | null)[] = [
  recoverPublicKey(raw, recoverable, recovery),
  secp256k1.recoverPublicKey(raw, recoverable),
  p256.recoverPublicKey(raw, recoverable, { curve: 'P-256' }),
];

// TypeScript infers an array for an item that `map` makes, and a tuple for one that is written `as const`.
const events = [{ publicKey: raw, id: raw, sig: signature }];
const items = events.map(({ publicKey, id, sig }) => [{ publicKey }, id, sig]);
const pairs = events.map(({ id, sig }) => [id, sig]);
function* signed() {
  yield [pem, 'message', signature] as const;
}
export const manyOptions: VerifyManyOptions = { hash: 'sha256', lowS: true };
export const verdicts: boolean[][] = [
  secp256k1.verifyMany(items, { scheme: 'bip340' }),
  secp256k1.verifyMany(events.map((e) => [{ publicKey: e.publicKey }, e.id, e.sig])),
  ed25519.verifyMany(items),
  p256.verifyManyDigests(new Set(items), { dsaEncoding: 'ieee-p1363' }),
  verifyMany(events.map((e) => [{ type: 'ec', curve: 'secp256k1', publicKey: e.publicKey }, e.id, e.sig])),
  verifyMany(signed(), manyOptions),
  verifyManyDigests([
    [key, raw, signature],
    [p256.exportKey(key, 'jwk'), raw.buffer, signature],
  ]),
  ...[items].map(p256.verifyMany),
];
export const allRecovered: (Key | null)[][] = [recoverPublicKeys(pairs, recovery), secp256k1.recoverPublicKeys(pairs)];

export const signers: Signer[] = [key].map(createSigner);
export const stream: Promise<Uint8Array> = signers[0].signStream(new Blob([raw]));

export const undo: () => void = install();
export const digest: Promise<ArrayBuffer> = provider.subtle.digest('SHA-256', raw);

// @ts-expect-error The provider has the platform's types.
provider.subtle.sign('Ed25519', key, raw);
// @ts-expect-error OAEP has no SHA-3.
decrypt(key, raw, { hash: 'sha3-256' });
// @ts-expect-error Recovery may find no key.
export const certain: Key = secp256k1.recoverPublicKey(raw, recoverable);
// @ts-expect-error It needs a curve where there are several.
recoverPublicKey(raw, recoverable, {});
// @ts-expect-error Ed25519 has no recovery.
recoverPublicKey(raw, recoverable, { curve: 'Ed25519' });
// @ts-expect-error Nor has its entry point.
ed25519.recoverPublicKey(raw, recoverable);
// @ts-expect-error A list of recoveries may lack a key too.
export const allCertain: Key[] = secp256k1.recoverPublicKeys(pairs);
// @ts-expect-error It too needs a curve where there are several.
recoverPublicKeys(pairs);
// @ts-expect-error A key that may be missing is the program's mistake, and would throw.
verifyMany([[recovered[0], raw, signature]]);
// @ts-expect-error So is one that has not been awaited.
p256.verifyMany([[made[0], raw, signature]]);
// @ts-expect-error Strangers' keys have no budget.
verifyMany([], { budget: 4096 });
// @ts-expect-error Ed25519 takes whole messages.
ed25519.verifyManyDigests(items);
// @ts-expect-error BIP-340 is for secp256k1 alone.
p256.createSigner(key, { scheme: 'bip340' });
// @ts-expect-error One curve's entry point reads no text.
p256.importKey(pem);
// @ts-expect-error Nor does it read bare bytes.
ed25519.createSigner(raw);
// @ts-expect-error Nor does it write PEM.
p256.exportKey(key, 'spki-pem');
// @ts-expect-error Ed25519 has one raw format.
ed25519.exportKey(key, 'raw-x');
// @ts-expect-error Nor has it a choice of hash.
ed25519.createSigner(key, { hash: 'sha256' });
// @ts-expect-error Nor has P-256's entry point another curve.
p256.fixedPoint({ curve: 'P-384' });
// @ts-expect-error A string is no Integer. This would pass if the types had decayed to `any`.
modPow('2', 10, 1019);
// @ts-expect-error No such curve.
fixedPoint({ curve: 'P-255' });
