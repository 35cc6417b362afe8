/** What a program writes with the language's own types alone. */
import { fixedBase, generatePrime, modulo, multiPow, multiPowBytes } from 'splitpow';
import { curveParameters, fixedPoint, multiMultiply } from 'splitpow/curves';
import * as ed25519 from 'splitpow/ed25519';
import * as p256 from 'splitpow/p256';
import { encrypt } from 'splitpow/rsa';
import {
  createSigner,
  createVerifier,
  exportKey,
  generateKey,
  importKey,
  importKeys,
  recoverPublicKeys,
  verifyMany,
} from 'splitpow/sign';
import { trace } from 'splitpow/teach';

declare const text: string;
declare const maybeText: string | undefined;
declare const bytes: Uint8Array;
declare const maybeBytes: Uint8Array | undefined;
declare const maybeNumber: bigint | undefined;
declare const messages: readonly string[];
declare const signatures: readonly Uint8Array[];
declare const numbers: readonly bigint[];

const key = importKey(text, { passphrase: maybeText });
const [signer, verifier] = [createSigner(key), createVerifier(key)];
const jwk = exportKey(key, 'jwk');

// An alg comes from a key set, a JWK or a token's header.
for (const entry of importKeys(text)) {
  createVerifier(entry.key, { alg: entry.alg });
  p256.createVerifier(entry, { alg: entry.alg });
  ed25519.createSigner(entry.key, { alg: entry.alg });
  verifyMany([[entry, text, bytes]], { alg: entry.alg });
  importKey({ ...exportKey(entry, 'jwk'), kid: entry.kid, alg: entry.alg, use: entry.use, key_ops: entry.keyOps });
}
createSigner(jwk, { alg: jwk.alg });
createVerifier(key, { alg: maybeText, hash: signer.hash });

// A member that may be undefined counts as absent.
importKey({ kty: jwk.kty, crv: jwk.crv, x: jwk.x, y: jwk.y });
p256.importKey({ kty: 'EC', crv: 'P-256', x: text, y: text, d: maybeText });
importKey({ type: 'rsa', n: 3233n, e: 17n, d: maybeNumber });
importKey({ type: 'ed25519', publicKey: bytes, seed: maybeBytes });
p256.importKey({ publicKey: bytes, d: maybeNumber });
ed25519.importKey({ publicKey: bytes, seed: maybeBytes });
trace({ kind: 'montgomery-product', a: 1, b: 2, modulus: 7, r: maybeNumber });

// A JWK is written out with members that splitpow ignores, and is often frozen.
importKey({ kty: 'RSA', n: text, e: 'AQAB', x5t: text, 'x5t#S256': text, x5u: text, x5c: [text] });
importKeys({ keys: [jwk, { kty: 'oct', k: text }] });
const frozen = { keys: [{ kty: 'OKP', crv: 'Ed25519', x: 'AAAA', key_ops: ['verify'] }] } as const;
importKeys(frozen);
ed25519.createVerifier(frozen.keys[0]);

// What one function gives, another takes, in any entry point.
importKey(p256.exportKey(key, 'numbers'));
importKey(ed25519.exportKey(key, 'numbers'));
encrypt(jwk, signer.sign(text));
const table = fixedPoint({ curve: 'P-256' });
multiMultiply([[table.multiply(5n), 7n]], { curve: 'P-256' });
fixedPoint({ curve: 'P-256', method: table.plan.method, kernel: table.plan.kernel, budget: table.plan.bytes });
ed25519.createVerifier(key, { batch: 64 });

// Each entry point's types of options suit its own functions, and the whole entry point's too.
declare const p256Options: p256.SignerOptions;
declare const ed25519Options: ed25519.VerifierOptions;
p256.createSigner(key, p256Options);
ed25519.createVerifier(key, ed25519Options);
createSigner(key, p256Options);

// A list may be read-only, and its items tuples or the arrays that TypeScript infers in their place.
const pairs = messages.map((message, i) => [message, signatures[i]]);
verifier.verifyMany(pairs);
verifier.verifyMany(messages.map((message, i) => [message, signatures[i]]));
verifier.verifyMany(messages.map((message, i) => [message, signatures[i]] as const));
verifier.verifyMany(new Map<string, Uint8Array>());
verifier.verifyManyDigests(signer.signManyDigests(signatures).map((signature, i) => [signatures[i], signature]));
signer.signMany(messages);
signer.signMany(new Set(signatures));
const items = messages.map((message, i) => [jwk, message, signatures[i]]);
verifyMany(items);
p256.verifyMany(items);
verifyMany(pairs.map((pair) => [key, ...pair]));
verifyMany([[{ type: 'ec', curve: 'P-256', publicKey: bytes }, text, bytes]]);
recoverPublicKeys([[bytes, bytes]] as const, { curve: 'secp256k1' });
const base = fixedBase({ base: 2n, modulus: 1019n, exponentBits: 8 });
base.powManyBytes(numbers);
table.multiplyManyBytes(numbers);
modulo(1019n).product(numbers);
const powers = numbers.map((number, i) => [number, numbers[i]]);
multiPow(powers, 1019n);
multiPowBytes([...powers, [base, 5n]], 1019n);
const multiples = numbers.map((k) => [curveParameters('P-256').generator, k]);
multiMultiply(multiples, { curve: 'P-256' });
p256.multiMultiplyBytes(multiples);

declare const chunks: AsyncIterable<Uint8Array>;
await signer.signStream(chunks);

// @ts-expect-error An alg is a string.
createVerifier(key, { alg: 256 });
// @ts-expect-error The other options take only their own values.
createVerifier(key, { hash: text });
// @ts-expect-error A misspelt option is caught.
createVerifier(key, { algorithm: 'ES256' });
// @ts-expect-error A key that may be missing is the program's mistake.
createVerifier(maybeText);
// @ts-expect-error So is one that has not been awaited.
createSigner(generateKey({ type: 'ed25519' }));
// @ts-expect-error A JWK's members are text.
importKey({ kty: 'RSA', n: 3233n, e: 17n });
// @ts-expect-error RSA's numbers need their modulus.
importKey({ type: 'rsa', n: maybeNumber, e: 17n });
// @ts-expect-error And their exponent.
importKey({ type: 'rsa', n: 3233n });
// @ts-expect-error The options of generateKey are no key, though they have a type.
importKey({ type: 'rsa', bits: 2048 });
// @ts-expect-error One curve's entry point takes no other type's numbers.
p256.importKey({ type: 'rsa', n: 3233n, e: 17n });
// @ts-expect-error Only a Uint8Array is bytes.
signer.sign(new Uint32Array(8));
// @ts-expect-error A list holds pairs.
verifier.verifyMany(signatures);
// @ts-expect-error An item that is written in the call has its order checked.
verifier.verifyMany([[bytes, text]]);
// @ts-expect-error And its length.
verifyMany([[key, bytes]]);
// @ts-expect-error So has a term.
multiMultiply([[5n, table]], { curve: 'P-256' });
// @ts-expect-error A digest is not text.
verifier.verifyManyDigests(pairs);
// @ts-expect-error Nor is an exponent.
multiPow([[2n, '3']], 1019n);
// @ts-expect-error Nor is a scalar.
p256.multiMultiply([[bytes, '3']]);
// @ts-expect-error Text is no stream.
signer.signStream(text);
// @ts-expect-error A flag is no signal.
generatePrime(256, { signal: true });
