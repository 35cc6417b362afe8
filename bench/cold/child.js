/**
 * One cold start: it imports a library, loads a P-256 key and signs once. It prints the time that this took and the
 * signature. It imports nothing beforehand, not even parseArgs, so that each library pays for all that it needs of Node.
 */
const { CONTENDER, PEM, JWK, MESSAGE } = process.env;
const jwk = JSON.parse(JWK);
const d = Uint8Array.from(Buffer.from(jwk.d, 'base64url'));
const message = Uint8Array.from(Buffer.from(MESSAGE, 'hex'));

const CONTENDERS = {
  async 'splitpow/sign'() {
    const { createSigner } = await import('splitpow/sign');
    return createSigner(PEM).sign(message);
  },
  async 'splitpow/p256'() {
    const { createSigner } = await import('splitpow/p256');
    return createSigner({ d }).sign(message);
  },
  async 'node:crypto from PEM'() {
    const { sign } = await import('node:crypto');
    return sign('sha256', message, PEM);
  },
  async 'node:crypto from a JWK'() {
    const { sign } = await import('node:crypto');
    return sign('sha256', message, { key: jwk, format: 'jwk' });
  },
  async '@noble/curves'() {
    const { p256 } = await import('@noble/curves/nist.js');
    return p256.sign(message, d);
  },
};

const start = performance.now();
const signature = await CONTENDERS[CONTENDER]();
const microseconds = 1000 * (performance.now() - start);
console.log(JSON.stringify({ microseconds, signature: Buffer.from(signature).toString('hex') }));
