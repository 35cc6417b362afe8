/** What a program writes with the globals that both the DOM and Node declare, and with jose. */
import * as jose from 'jose';
import { generatePrime, type ProgressOptions } from 'splitpow';
import * as p256 from 'splitpow/p256';
import { decrypt } from 'splitpow/rsa';
import { createSigner, createVerifier, exportKey, generateKey, importKey, importKeys } from 'splitpow/sign';
import { crypto as provider } from 'splitpow/webcrypto';

const key = await generateKey({ type: 'ec', curve: 'P-256', signal: AbortSignal.timeout(1000) });
const signer = createSigner(key);
const data = new TextEncoder().encode('hello');
const ECDSA = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

// WebCrypto's results come to splitpow.
const pair = await crypto.subtle.generateKey(ECDSA, true, ['sign', 'verify']);
const webJwk = await crypto.subtle.exportKey('jwk', pair.publicKey);
const verifier = createVerifier(webJwk, { alg: webJwk.alg });
p256.createVerifier(webJwk, { alg: webJwk.alg });
createSigner(pair.privateKey);
importKeys({ keys: [webJwk] });
importKey(await crypto.subtle.exportKey('pkcs8', pair.privateKey));
p256.importKey({ publicKey: await crypto.subtle.exportKey('raw', pair.publicKey) });
verifier.verify(data, await crypto.subtle.sign(ECDSA, pair.privateKey, data));
signer.signDigest(await crypto.subtle.digest('SHA-256', data));

// And splitpow's go to WebCrypto, which takes no view of a shared buffer.
await crypto.subtle.importKey('jwk', exportKey(key, 'jwk'), ECDSA, true, ['sign']);
await crypto.subtle.importKey('jwk', p256.exportKey(key, 'jwk'), ECDSA, true, ['sign']);
await crypto.subtle.importKey('spki', exportKey(key, 'spki-der'), ECDSA, true, ['verify']);
await crypto.subtle.importKey('raw', p256.exportKey(key.publicKey, 'raw'), ECDSA, true, ['verify']);
await crypto.subtle.importKey('raw', decrypt(key, data), 'AES-GCM', false, ['decrypt']);
await crypto.subtle.verify(ECDSA, pair.publicKey, signer.sign(data), data);
await provider.subtle.verify(ECDSA, pair.publicKey, signer.signMany([data])[0], data);
export const platform: typeof crypto = provider;

// Streams and signals go both ways too.
const response = new Response(signer.sign(data));
if (response.body) await signer.signStream(response.body, { signal: new AbortController().signal });
await verifier.verifyStream(await response.blob(), data);
await signer.signStream(new Blob([signer.sign(data)]).stream());
await signer.signStream(new ReadableStream<ArrayBuffer>());
export const passOn = ({ signal }: ProgressOptions): AbortSignal | undefined => signal;

// jose's keys come to splitpow.
declare const joseJwk: jose.JWK;
declare const joseSet: jose.JSONWebKeySet;
declare const joseKey: jose.CryptoKey | jose.KeyObject | jose.JWK | Uint8Array;
declare const joseEc: jose.JWK_EC_Private;
createVerifier(joseJwk, { alg: joseJwk.alg });
p256.createVerifier(joseJwk, { alg: jose.decodeProtectedHeader('a token').alg });
p256.createSigner(joseEc, { alg: joseEc.alg });
importKeys(joseSet);
importKeys(joseSet.keys);
p256.importKey(joseSet);
importKey(joseKey);
createSigner((await jose.generateKeyPair('ES256', { extractable: true })).privateKey);
importKey(await jose.importJWK(joseJwk));
verifier.verify(data, jose.base64url.decode('AAAA'));

// And splitpow's go to jose.
await jose.importJWK(exportKey(key, 'jwk'), 'ES256');
await jose.importPKCS8(exportKey(key, 'pkcs8-pem'), 'ES256');
await jose.calculateJwkThumbprint(p256.exportKey(key, 'jwk'));
await new jose.SignJWT().sign(exportKey(key, 'jwk'));
await jose.jwtVerify('a token', (await provider.subtle.generateKey(ECDSA, true, ['verify'])).publicKey);
jose.createLocalJWKSet({ keys: importKeys(joseSet).map((entry) => exportKey(entry, 'jwk')) });
jose.base64url.encode(signer.sign(data));

// @ts-expect-error A pair is not a key.
createSigner(pair);
// @ts-expect-error One curve's entry point reads no CryptoKey.
p256.createSigner(pair.privateKey);
// @ts-expect-error A Key is not a CryptoKey.
provider.subtle.sign(ECDSA, key, data);
// @ts-expect-error A response is not the keys that it holds.
importKeys(response);
// @ts-expect-error Nor is a Blob.
importKey(await response.blob());
// @ts-expect-error Nor is a response a stream.
signer.signStream(response);
// @ts-expect-error A stream must give bytes.
signer.signStream(new ReadableStream<string>());
// @ts-expect-error A controller is not its signal.
generatePrime(256, { signal: new AbortController() });
