// Runs under caps on memory and time. Just past each limit, and far past it, comes a quick refusal that names it.
import assert from 'node:assert/strict';
import * as core from 'splitpow';
import { fixedPoint, multiMultiply } from 'splitpow/curves';
import { rsaPublic } from 'splitpow/rsa';
import { createVerifier, generateKey, importKey, importKeys } from 'splitpow/sign';
import { pem } from '../../keys/encodings.js';
import { claimingBcrypt, claimingPbkdf2, claimingPkcs12, claimingScrypt } from '../../keys/encrypted.js';
import { inMiB, MiB, peakMemory, withCode } from '../support.js';

const MOST_MILLISECONDS = 250;
const MOST_GROWTH = 64 * MiB;

const MODULUS = /32,?768/;
const EXPONENT = /65,?536/;
const TABLE = /2 GiB|2,?147,?483,?648/;
const KEY = /1 MiB|1,?048,?576/;
const TERMS = /1,?048,?576/;
const DEPTH = /\b32\b/;

const ofBits = (bits) => (1n << BigInt(bits - 1)) + 1n;
const HUGE_BITS = 2 ** 28;
const hugeBytes = new Uint8Array(HUGE_BITS / 8).fill(255);
const hugeBigint = ofBits(HUGE_BITS);

/** DER sequences, each inside the last. */
function nested(depth) {
  const headers = [];
  for (let length = 0; headers.length < depth; length += headers.at(-1).length) {
    const digits = length < 256 ? [length] : [length >> 8, length & 255];
    headers.push(length < 128 ? [0x30, length] : [0x30, 0x80 + digits.length, ...digits]);
  }
  return Uint8Array.from(headers.reverse().flat());
}

const table = { base: 3, modulus: ofBits(2048), exponentBits: 256 };
const vast = { budget: '1 TiB', variableTime: true, method: { name: 'radix', radix: 2 ** 24 } };
const refusals = [];
const refuse = (name, limit, call, code = 'LIMIT_EXCEEDED') => refusals.push({ name, limit, call, code });

for (const [size, n] of Object.entries({
  'a bit over': ofBits(32_769),
  'a huge bigint': hugeBigint,
  'huge bytes': hugeBytes,
})) {
  refuse(`modPow's modulus, ${size}`, MODULUS, () => core.modPow(2, 3, n));
  refuse(`multiPow's modulus, ${size}`, MODULUS, () => core.multiPow([[2, 3]], n));
  refuse(`modInverse's modulus, ${size}`, MODULUS, () => core.modInverse(2, n));
  refuse(`modulo's modulus, ${size}`, MODULUS, () => core.modulo(n));
  refuse(`a table's modulus, ${size}`, MODULUS, () => core.fixedBase({ ...table, modulus: n }));
  refuse(`isProbablePrime, ${size}`, MODULUS, () => core.isProbablePrime(n));
  refuse(`an RSA modulus, ${size}`, /./, () => rsaPublic({ type: 'rsa', n, e: 3 }, Uint8Array.of(2)));
  refuse(`a DSA modulus, ${size}`, /./, () => createVerifier({ type: 'dsa', p: n, q: ofBits(160), g: 2, y: 2 }));
}
for (const [size, k] of Object.entries({
  'a bit over': ofBits(65_537),
  'a huge bigint': hugeBigint,
  'huge bytes': hugeBytes,
})) {
  refuse(`modPow's exponent, ${size}`, EXPONENT, () => core.modPow(2, k, 1019));
  refuse(`a public exponent, ${size}`, EXPONENT, () => core.modPow(2, k, 1019, { variableTime: true }));
  refuse(`a divisor, ${size}`, EXPONENT, () => core.modulo(1019).divideExact(0, k));
  refuse(`multiPow's exponent, ${size}`, EXPONENT, () => core.multiPow([[2, k]], 1019));
}
for (const over of [1, 2 ** 40]) {
  const [modulusBits, exponentBits] = [32_768 + over, 65_536 + over];
  refuse(`a plan for ${modulusBits} bits`, MODULUS, () => core.plan({ modulusBits, exponentBits: 256 }));
  refuse(`a prime of ${modulusBits} bits`, MODULUS, () => core.generatePrime(modulusBits));
  refuse(`an RSA key of ${modulusBits + 7} bits`, MODULUS, () => generateKey({ type: 'rsa', bits: modulusBits + 7 }));
  refuse(`a table for ${exponentBits} bits`, EXPONENT, () => core.fixedBase({ ...table, exponentBits }));
  refuse(`a frontier for ${exponentBits} bits`, EXPONENT, () => core.frontier({ modulusBits: 2048, exponentBits }));
  refuse(`modPow over ${exponentBits} bits`, EXPONENT, () => core.modPow(2, 3, 1019, { exponentBits }));
  refuse(`a recoding of ${exponentBits} bits`, EXPONENT, () =>
    core.recode(1, { name: 'radix', radix: 2 }, exponentBits),
  );
}
for (const terms of [new Array(2 ** 20 + 1).fill([2, 3]), new Array(2 ** 32 - 1)]) {
  refuse(`a product of ${terms.length} powers`, TERMS, () => core.multiPow(terms, 1019));
  refuse(`a sum of ${terms.length} multiples`, TERMS, () => multiMultiply(terms, { curve: 'P-256' }));
  refuse(`a product of ${terms.length} values`, TERMS, () => core.modulo(1019).product(terms));
}
refuse('a vast table', TABLE, () => core.fixedBase({ ...table, ...vast }));
refuse('a vast table, asynchronously', TABLE, () => core.fixedBaseAsync({ ...table, ...vast }));
refuse('a vast table of points', TABLE, () => fixedPoint({ curve: 'P-521', ...vast }));
const [longText, hugeText] = [MiB + 1, 32 * MiB].map((length) => 'A'.repeat(length));
for (const input of [longText, hugeText, hugeBytes.subarray(0, MiB + 1), hugeBytes]) {
  refuse(`a key in a ${typeof input} of ${input.length}`, KEY, () => importKey(input));
}
refuse('a huge JWK', KEY, () => importKey({ kty: 'RSA', n: hugeText, e: 'AQAB' }));
for (const [depth, der] of [33, 10_000].map((depth) => [depth, nested(depth)])) {
  refuse(`a key nested ${depth} deep`, DEPTH, () => importKey(der));
}
refuse('a huge key set', KEY, () => importKeys(hugeText));
refuse('huge parsed JSON', KEY, () => importKey({ private_key: hugeText }));
// This is within the limit, but a search of the text for its margin would take seconds.
const margin = '>'.repeat(100_000);
const quoted = `${margin}{"kty":}${`\n${margin.slice(1)}x`.repeat(8)}`;
refuse('a broken JWK behind a long margin', /JSON/, () => importKey(quoted), 'INVALID_KEY');
const [cheap, nearLimit] = [1n, 9_000_000n].map((count) => pem('ENCRYPTED PRIVATE KEY', claimingPbkdf2(count)));
for (const [name, limit, input] of [
  ['PBKDF2, a bit over', /10000000/, claimingPbkdf2(10_000_001n)],
  ['PBKDF2, 2^31 times', /10000000/, claimingPbkdf2(2n ** 31n)],
  ['PKCS#12, 2^31 times', /10000000/, claimingPkcs12(2n ** 31n)],
  ['scrypt, a bit over', /2097152/, claimingScrypt(2n ** 19n, 8n, 1n)],
  ['scrypt, a terabyte', /2097152/, claimingScrypt(2n ** 30n, 8n, 1n)],
  ['bcrypt, a bit over', /1024/, claimingBcrypt(1025)],
  ['bcrypt, 2^31 rounds', /1024/, claimingBcrypt(2 ** 31)],
  ['two costly keys', /together/, nearLimit.repeat(2)],
  ['a megabyte of encrypted keys', /100/, cheap.repeat(MiB / cheap.length)],
]) {
  refuse(name, limit, () => importKey(input, { passphrase: 'secret' }));
}

async function attempt(call, limit, code) {
  const start = process.cpuUsage();
  const outcome = await (async () => call())().then(
    () => 'it was accepted',
    (error) => (withCode(code, limit)(error) ? undefined : `${error.code}: ${error.message}`),
  );
  const { user, system } = process.cpuUsage(start);
  return { outcome, taken: (user + system) / 1000 };
}

core.kernel();
const before = peakMemory();
const faults = [];
let slowest = 0;
for (const { name, limit, call, code } of refusals) {
  const peak = peakMemory();
  const first = await attempt(call, limit, code);
  const { outcome } = first;
  // A shared machine can stall one call, but a refusal that does too much work is slow each time.
  const { taken } = first.taken > MOST_MILLISECONDS ? await attempt(call, limit, code) : first;
  slowest = Math.max(slowest, taken);
  if (outcome) faults.push(`${name}: ${outcome}`);
  if (taken > MOST_MILLISECONDS) faults.push(`${name}: took ${taken.toFixed(0)} ms`);
  if (peakMemory() - peak > MOST_GROWTH) faults.push(`${name}: took ${inMiB(peakMemory() - peak)}`);
}
console.log(
  `${refusals.length} refusals: the slowest in ${slowest.toFixed(0)} ms, with ${inMiB(peakMemory() - before)} more memory in all`,
);
assert.ok(faults.length === 0, faults.join('\n'));
