/** What a program writes with the names that only the DOM declares, and with @peculiar/x509, which is typed by them. */
import * as x509 from '@peculiar/x509';
import { createSigner, createVerifier, exportKey, importKey } from 'splitpow/sign';
import { crypto as provider } from 'splitpow/webcrypto';

declare const jwk: JsonWebKey;
declare const keys: CryptoKeyPair;
declare const file: File;

createVerifier(jwk, { alg: jwk.alg });
export const exported: JsonWebKey = exportKey(keys.publicKey, 'jwk');
export const signature: BufferSource = await createSigner(keys.privateKey).signStream(file);
export const subtle: SubtleCrypto = provider.subtle;

x509.cryptoProvider.set(provider);
const certificate = await x509.X509CertificateGenerator.createSelfSigned({ name: 'CN=Example', keys }, provider);
importKey(certificate.rawData);
importKey(await certificate.publicKey.export(provider));
new x509.PublicKey(exportKey(jwk, 'spki-der'));

// @ts-expect-error The provider is a whole Crypto.
x509.cryptoProvider.set(provider.subtle);
