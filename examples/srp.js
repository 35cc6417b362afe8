// An SRP-6a login (RFC 5054, with SHA-256): the client proves that it knows a password, and never sends it.
// Every secret is bytes of a fixed length, and all the arithmetic on it is constant time. A real service should also
// derive x by a slow hash, such as scrypt.
import assert from 'node:assert/strict';
import { createDiffieHellman, createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { fixedBase, modulo } from 'splitpow';
import { srp2048 } from 'splitpow/groups';

const { p: N, g } = srp2048;
const modN = modulo(N);
// The exponent a + u x is below 2^512, so modulo that number it comes out whole.
const whole = modulo(1n << 512n);
// Both sides raise g to 256-bit secrets, so one table serves every login.
const powersOfG = fixedBase({ base: g, modulus: N, exponentBits: 256 });

const hash = (...parts) => parts.reduce((state, part) => state.update(part), createHash('sha256')).digest();
const padded = (x) => Buffer.from(x.toString(16).padStart(512, '0'), 'hex');
const k = hash(padded(N), padded(g));
const passwordKey = (salt, name, password) => hash(salt, hash(`${name}:${password}`));

function register(name, password) {
  const salt = randomBytes(16);
  return { salt, v: powersOfG.powBytes(passwordKey(salt, name, password)) };
}

/** Both sides must refuse a multiple of N, with which the other could fix the shared secret. */
function checkPublic(value) {
  if (value.length !== 256 || modN.equal(value, 0)) throw new Error('an illegal public value');
}

function startServer({ salt, v }, A, b = randomBytes(32)) {
  checkPublic(A);
  const B = modN.add(modN.multiply(k, v), powersOfG.powBytes(b));
  // S = (A v^u)^b
  const S = modN.pow(modN.multiply(A, modN.pow(v, hash(A, B))), b);
  const accepts = (proof) => proof.length === 32 && timingSafeEqual(proof, hash(A, B, S));
  return { challenge: { salt, B }, accepts };
}

function startClient(name, password, a = randomBytes(32)) {
  const A = powersOfG.powBytes(a);
  function prove({ salt, B }) {
    checkPublic(B);
    const [x, u] = [passwordKey(salt, name, password), hash(A, B)];
    if (whole.equal(u, 0)) throw new Error('an illegal public value');
    // S = (B - k g^x)^(a + u x)
    const base = modN.subtract(B, modN.multiply(k, powersOfG.powBytes(x)));
    return hash(A, B, modN.pow(base, whole.add(a, whole.multiply(u, x))));
  }
  return { A, prove };
}

const account = register('reader', 'correct horse');
for (const password of ['correct horse', 'wrong horse']) {
  const client = startClient('reader', password);
  const server = startServer(account, client.A);
  const accepted = server.accepts(client.prove(server.challenge));
  assert.equal(accepted, password === 'correct horse');
  console.log(`"${password}": ${accepted ? 'logged in' : 'refused'}`);
}
assert.throws(() => startServer(account, padded(N)), /illegal/);

// To check the arithmetic, one login's secrets are revealed. Then node:crypto can find S as g^(b (a + u x)).
const [a, b] = [randomBytes(32), randomBytes(32)];
const { A, prove } = startClient('reader', 'correct horse', a);
const { B, salt } = startServer(account, A, b).challenge;
const reveal = (bytes) => BigInt(`0x${bytes.toString('hex')}`);
const x = passwordKey(salt, 'reader', 'correct horse');
const peer = createDiffieHellman(padded(N), Number(g));
peer.setPrivateKey(padded(reveal(b) * (reveal(a) + reveal(hash(A, B)) * reveal(x))));
assert.deepEqual(prove({ salt, B }), hash(A, B, padded(reveal(peer.generateKeys()))));
console.log('node:crypto finds the same shared secret');
