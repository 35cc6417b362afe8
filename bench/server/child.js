/**
 * A server that issues tokens at /ALG/sign/SUBJECT, and checks a bearer's token at /ALG/verify. Its parent sends it the
 * keys, and gets the port. Each later message is answered with what the server has used so far.
 */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { importJWK, jwtVerify, SignJWT } from 'jose';

process.on('disconnect', () => process.exit());
const [{ isInstalled, pairs }] = await once(process, 'message');

// The counter lies beneath install(), so it sees only the calls that reach the platform.
let platformCalls = 0;
for (const name of ['sign', 'verify']) {
  const original = SubtleCrypto.prototype[name];
  SubtleCrypto.prototype[name] = function (...args) {
    platformCalls++;
    return original.apply(this, args);
  };
}
if (isInstalled) (await import('splitpow/webcrypto')).install();

const keys = {};
for (const [alg, { privateKey, publicKey }] of Object.entries(pairs)) {
  keys[alg] = {
    sign: await importJWK(privateKey, alg, { extractable: true }),
    verify: await importJWK(publicKey, alg),
  };
}

async function answer({ url, headers }) {
  const [, alg, usage, subject] = url.split('/');
  const key = keys[alg][usage];
  if (usage === 'verify') {
    const token = headers.authorization.slice('Bearer '.length);
    return (await jwtVerify(token, key, { algorithms: [alg] })).payload.sub;
  }
  return new SignJWT({ scope: 'read' })
    .setProtectedHeader({ alg })
    .setSubject(subject)
    .setIssuedAt()
    .setExpirationTime('1d')
    .sign(key);
}

// The connections lie idle while other rows are measured, so they must not time out.
const server = createServer(
  { keepAliveTimeout: 0, headersTimeout: 0, requestTimeout: 0 },
  async (request, response) => {
    try {
      response.end(await answer(request));
    } catch (error) {
      response.statusCode = 401;
      response.end(error.code ?? error.message);
    }
  },
);
await once(server.listen(0, '127.0.0.1'), 'listening');

process.on('message', () => {
  const { user, system } = process.cpuUsage();
  process.send({ processorMicroseconds: user + system, platformCalls });
});
process.send(server.address().port);
