// jose issues JSON Web Tokens and checks them against a key set. With install() and extractable keys, it runs on splitpow.
import assert from 'node:assert/strict';
import { generateKeyPairSync, verify } from 'node:crypto';
import { createLocalJWKSet, exportJWK, importPKCS8, importSPKI, jwtVerify, SignJWT } from 'jose';
import { install } from 'splitpow/webcrypto';

install();

// A service would read these from its store of secrets.
const PEM = {
  privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  publicKeyEncoding: { type: 'spki', format: 'pem' },
};
const KEYS = [
  { alg: 'ES256', hash: 'sha256', ...generateKeyPairSync('ec', { namedCurve: 'P-256', ...PEM }) },
  { alg: 'ES384', hash: 'sha384', ...generateKeyPairSync('ec', { namedCurve: 'P-384', ...PEM }) },
  { alg: 'Ed25519', hash: null, ...generateKeyPairSync('ed25519', PEM) },
  // RSA stays with the platform.
  { alg: 'RS256', hash: 'sha256', ...generateKeyPairSync('rsa', { modulusLength: 2048, ...PEM }) },
];
const ISSUER = 'https://issuer.example';
const TOKENS = 200;

const publish = async ({ alg, publicKey }) => ({
  ...(await exportJWK(await importSPKI(publicKey, alg))),
  alg,
  kid: alg,
});
const keySet = createLocalJWKSet({ keys: await Promise.all(KEYS.map(publish)) });

for (const { alg, hash, privateKey, publicKey } of KEYS) {
  // Import a key once and keep it: splitpow takes over after its first few uses.
  // A key that is not extractable, which is jose's default for a private one, would stay with the platform.
  const key = await importPKCS8(privateKey, alg, { extractable: true });
  let token;
  for (let i = 0; i < TOKENS; i++) {
    token = await new SignJWT({ sub: `reader ${i}` })
      .setProtectedHeader({ alg, kid: alg })
      .setIssuer(ISSUER)
      .setExpirationTime('10m')
      .sign(key);
    const { payload } = await jwtVerify(token, keySet, { issuer: ISSUER });
    assert.equal(payload.sub, `reader ${i}`);
  }

  const [header, claims, signature] = token.split('.');
  const nodeKey = { key: publicKey, dsaEncoding: 'ieee-p1363' };
  assert.ok(verify(hash, Buffer.from(`${header}.${claims}`), nodeKey, Buffer.from(signature, 'base64url')));

  const forged = [header, Buffer.from('{"sub":"admin"}').toString('base64url'), signature].join('.');
  await assert.rejects(jwtVerify(forged, keySet), { code: 'ERR_JWS_SIGNATURE_VERIFICATION_FAILED' });
  console.log(`${alg}: ${TOKENS} tokens issued and checked, and a forgery refused`);
}
