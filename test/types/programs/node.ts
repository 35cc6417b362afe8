/** What a program writes with Node's own modules. */
import { Blob } from 'node:buffer';
import * as nodeCrypto from 'node:crypto';
import { createReadStream, openAsBlob, readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { ReadableStream } from 'node:stream/web';
import { modPow } from 'splitpow';
import * as p256 from 'splitpow/p256';
import { createSigner, createVerifier, exportKey, importKey, importKeys, verifyMany } from 'splitpow/sign';
import { crypto as provider } from 'splitpow/webcrypto';

const { privateKey, publicKey } = nodeCrypto.generateKeyPairSync('ec', { namedCurve: 'P-256' });
const data = Buffer.from('hello');
const ECDSA = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

// node:crypto's results come to splitpow.
const signer = createSigner(privateKey);
const nodeJwk = publicKey.export({ format: 'jwk' });
const verifier = createVerifier(nodeJwk);
p256.createVerifier(nodeJwk);
importKeys({ keys: [nodeJwk, { ...nodeJwk, kid: 'next' }] });
importKey(publicKey.export({ type: 'spki', format: 'pem' }));
importKey(readFileSync('key.pem'), { passphrase: process.env.PASSPHRASE });
importKey(new nodeCrypto.X509Certificate(data).publicKey);
verifier.verify(data, nodeCrypto.sign('sha256', data, privateKey));
verifyMany([data].map((message) => [publicKey, message, data]));
signer.signDigest(nodeCrypto.createHash('sha256').update(data).digest());
modPow(data, nodeCrypto.randomBytes(32), nodeCrypto.getDiffieHellman('modp14').getPrime());

declare const webKey: nodeCrypto.webcrypto.CryptoKey;
declare const webJwk: nodeCrypto.webcrypto.JsonWebKey;
const key = importKey(webKey);
createVerifier(webJwk, { alg: webJwk.alg });

// And splitpow's go to node:crypto.
nodeCrypto.createPublicKey({ key: exportKey(key, 'jwk'), format: 'jwk' });
nodeCrypto.createPrivateKey({ key: p256.exportKey(key, 'jwk'), format: 'jwk' });
nodeCrypto.createPrivateKey(exportKey(key, 'pkcs8-pem', { passphrase: data }));
nodeCrypto.verify(signer.hash, data, publicKey, signer.sign(data));
await nodeCrypto.webcrypto.subtle.importKey('jwk', exportKey(key, 'jwk'), ECDSA, true, ['sign']);
await nodeCrypto.webcrypto.subtle.verify(ECDSA, webKey, signer.sign(data), data);
nodeCrypto.KeyObject.from((await provider.subtle.generateKey(ECDSA, true, ['sign'])).privateKey);

// Node has streams and blobs of its own, which differ from the DOM's in their declarations.
await signer.signStream(createReadStream('file'));
await signer.signStream(process.stdin);
await signer.signStream(Readable.toWeb(createReadStream('file')));
await signer.signStream(new ReadableStream<Uint8Array>());
await signer.signStream(new Blob([data]));
await signer.signStream(await openAsBlob('file'));

// @ts-expect-error A variable of the environment may be unset.
importKey(process.env.KEY);
// @ts-expect-error One curve's entry point reads no KeyObject.
p256.importKey(publicKey);
// @ts-expect-error A Key is not a KeyObject.
nodeCrypto.sign('sha256', data, key);
// @ts-expect-error A result is not a Buffer.
export const buffer: Buffer = signer.sign(data);
