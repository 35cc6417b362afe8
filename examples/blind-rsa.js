// A blind RSA signature (RFC 9474, RSABSSA-SHA384-PSS-Randomized): the issuer signs a token that it never sees,
// and the result is an ordinary PSS signature. The issuer applies raw RSA to whatever it is sent, so its key must
// serve nothing else.
import assert from 'node:assert/strict';
import { constants, createHash, randomBytes, verify } from 'node:crypto';
import { modulo } from 'splitpow';
import { rsaPrivate } from 'splitpow/rsa';
import { createVerifier, exportKey, generateKey } from 'splitpow/sign';

const KEY_BYTES = 256;
const HASH_BYTES = 48;
const sha384 = (...parts) => createHash('sha384').update(Buffer.concat(parts)).digest();

/** EMSA-PSS of RFC 8017, section 9.1.1, with a salt as long as the hash. */
function encodePss(message) {
  const salt = randomBytes(HASH_BYTES);
  const seed = sha384(Buffer.alloc(8), sha384(message), salt);
  const block = Buffer.concat([Buffer.alloc(KEY_BYTES - 2 * HASH_BYTES - 2), Buffer.of(1), salt]);
  const mask = Buffer.concat([0, 1, 2, 3, 4].map((counter) => sha384(seed, Buffer.of(0, 0, 0, counter))));
  const masked = block.map((byte, i) => byte ^ mask[i]);
  masked[0] &= 0x7f;
  return Buffer.concat([masked, seed, Buffer.of(0xbc)]);
}

const issuerKey = await generateKey({ type: 'rsa', bits: 8 * KEY_BYTES });
const { publicKey } = issuerKey;
const { n, e } = exportKey(publicKey, 'numbers');
const modN = modulo(n);

/** Each side takes only a number below n, in as many bytes as n has. */
function checked(bytes) {
  if (Buffer.compare(modN.reduce(bytes), bytes) !== 0) throw new Error('a malformed message');
  return bytes;
}

// The client hides its token behind r^e, for a uniform r. A dishonest issuer's n could share a factor with the encoded
// token, which r^e would not hide. `invert` throws if it does.
const token = Buffer.concat([randomBytes(32), Buffer.from('one free article')]);
const encoded = encodePss(token);
modN.invert(encoded);
const r = modN.random();
const inverse = modN.invert(r);
const blinded = modN.multiply(encoded, modN.pow(r, e));

// The issuer signs what looks like a random number: (m r^e)^d = m^d r.
const blindSignature = rsaPrivate(issuerKey, checked(blinded));

// The client divides by r, and checks what it got. It wipes r, which could link the signature to the request.
const signature = modN.multiply(checked(blindSignature), inverse);
for (const bytes of [r, inverse]) bytes.fill(0);
const verifier = createVerifier(publicKey, { hash: 'sha384', padding: 'pss', saltLength: HASH_BYTES });
assert.ok(verifier.verify(token, signature));

// Anyone can verify it, and the issuer cannot tell which request it came from.
const key = exportKey(publicKey, 'spki-pem');
assert.ok(verify('sha384', token, { key, padding: constants.RSA_PKCS1_PSS_PADDING }, signature));
console.log('node:crypto accepts a signature on a token that the issuer never saw');
