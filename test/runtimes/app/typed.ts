/** Compiled against the installed declarations, as .mts and as .cts. It is never run. */
import { type FixedBase, fixedBase, modPow, SplitpowError } from 'splitpow';
import { fixedPoint } from 'splitpow/curves';
import * as ed25519 from 'splitpow/ed25519';
import { modp2048 } from 'splitpow/groups';
import * as p256 from 'splitpow/p256';
import { decrypt } from 'splitpow/rsa';
import { createSigner, exportKey, importKey, type Key } from 'splitpow/sign';
import { formatTrace, trace } from 'splitpow/teach';

export const table: FixedBase = fixedBase({ base: modp2048.g, modulus: modp2048.p, exponentBits: 256 });
export const power: bigint = modPow(2, 10n, Uint8Array.of(3, 251));
export const x: bigint | undefined = fixedPoint({ curve: 'P-256' }).multiply(5)?.x;
export const key: Key = importKey('a PEM');
export const pem: string = exportKey(key, 'spki-pem');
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
