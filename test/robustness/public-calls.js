/**
 * Every public function and method, with a value for each of its parameters and a check of its result by a peer.
 * `open(library)` makes what the call needs, and gives the function and its arguments. A method that takes a list gets
 * enough items to make a batch.
 */
import assert from 'node:assert/strict';
import * as nodeCrypto from 'node:crypto';
import { schnorr } from '@noble/curves/secp256k1.js';
import * as tiny from 'tiny-secp256k1';
import { entryPoints } from '../../scripts/support/project.js';
import { CURVE_PARAMETERS } from '../../src/entries/all-curves.js';
import { rfc5114_1024_160 } from '../../src/entries/groups.js';
import { exportKey, importKey } from '../../src/entries/sign.js';
import { expectedMultiple, PEERS, peerMultiple, peerPublicKey } from '../curves/support.js';
import { sshLine } from '../keys/encodings.js';
import { PASSPHRASE, traditionalPem, underPbkdf2 } from '../keys/encrypted.js';
import { keyObjectOf, seededKey } from '../rsa/keys.js';
import { batchOf } from '../support/batches.js';
import { fromBytes, referenceInverse, referencePow, seeded, toBytes } from '../support/reference.js';

const PREFIXED_ENTRIES = [...Object.values(CURVE_PARAMETERS).map(({ module }) => module), 'tiny-secp256k1'];

/** All that the entry points export, in one object. A one-curve entry point's names start with its own, as in 'p256.importKey'. */
export function exportsOf(load) {
  const entries = entryPoints().flatMap(({ specifier }) => {
    const entry = PREFIXED_ENTRIES.find((module) => specifier === `splitpow/${module}`);
    return Object.entries(load(specifier)).map(([name, value]) => [entry ? `${entry}.${name}` : name, value]);
  });
  return Object.fromEntries(entries);
}

const random = seeded('public calls');
const PRIME = 2n ** 127n - 1n;
const [base, k, modulus] = [random.odd(200), random.bits(128), random.odd(190) << 10n];
const power = referencePow(base, k, modulus);
const bytesOf = (x) => toBytes(x, 25);
const kBytes = toBytes(k, 16);
const message = random.bytes(20);
const chunks = new Blob([message.subarray(0, 7), message.subarray(7)]);
const digest = Uint8Array.from(nodeCrypto.hash('sha256', message, 'buffer'));

const rsa = seededKey(384);
const group = { p: rfc5114_1024_160.p, q: rfc5114_1024_160.order, g: rfc5114_1024_160.g };
const keyObject = (numbers) => nodeCrypto.createPrivateKey(exportKey(importKey(numbers), 'pkcs8-pem'));
const KEYS = {
  DSA: keyObject({ type: 'dsa', ...group, x: random.bits(150) }),
  ECDSA: keyObject({ type: 'ec', curve: 'P-256', d: random.bits(250) }),
  Ed25519: keyObject({ type: 'ed25519', seed: random.bytes(32) }),
  RSA: keyObjectOf(rsa),
};
const derOf = (key) => Uint8Array.from(key.export({ type: 'pkcs8', format: 'der' }));
const pemOf = (key) => key.export({ type: 'pkcs8', format: 'pem' });
const hashFor = (key) => (key.asymmetricKeyType === 'ed25519' ? null : 'sha256');
const signedBy = (key) => Uint8Array.from(nodeCrypto.sign(hashFor(key), message, key));
const isSignatureBy = (key) => (signature) => assert.ok(nodeCrypto.verify(hashFor(key), message, key, signature));
const equals = (expected) => (result) => assert.deepEqual(result, expected);

export const PUBLIC_CALLS = [];

function addFunction(name, argumentsIn, check, variant = '') {
  const open = (library) => [library[name], typeof argumentsIn === 'function' ? argumentsIn(library) : argumentsIn];
  PUBLIC_CALLS.push({ name, title: `${name} ${variant}`.trim(), open, check });
}

function addMethod(name, make, args, check, variant) {
  PUBLIC_CALLS.push({ name, title: `${name} ${variant}`, open: (library) => [make(library)[name], args], check });
}

/** Adds a method that takes a list, with enough copies of one item to go through a batch. */
function addBatch(name, make, [item, ...rest], check, variant) {
  const checkEach = (results) => {
    assert.equal(results.length, batchOf(item).length);
    // A peer is slow beside the call, so it judges only the ends of the batch.
    for (const result of [results[0], results.at(-1)]) check(result);
  };
  addMethod(name, make, [batchOf(item), ...rest], checkEach, variant);
}

/** Objects that have methods: how to make one, and a use of it that throws unless it gives the right result. */
export const HOLDERS = [];

const powerArguments = [bytesOf(base), kBytes, bytesOf(modulus)];
addFunction('kernel', [], (name) => assert.match(name, /^(integer|fma)$/));
addFunction('install', [], (undo) => undo());
addFunction('modPow', [...powerArguments, {}], equals(power));
addFunction('modPowBytes', [...powerArguments, { variableTime: true }], equals(bytesOf(power)));
addFunction('multiPow', [[[bytesOf(base), kBytes]], bytesOf(modulus), {}], equals(power));
addFunction('multiPowBytes', [[[base, k]], modulus, { variableTime: true }], equals(bytesOf(power)));
const withTable = ({ fixedBase }) => {
  const table = fixedBase({ base, modulus, exponentBits: 128, budget: 4096, kernel: 'integer' });
  return [
    [
      [table, kBytes],
      [base, -1n],
      [bytesOf(base), 1n],
    ],
    bytesOf(modulus),
    {},
  ];
};
addFunction('multiPow', withTable, equals(power), 'with a table and an inverse');
const bucketTerms = Array.from({ length: 40 }, () => [base, 200n]);
const bucketPower = referencePow(base, 8000n, PRIME);
addFunction('multiPow', [bucketTerms, PRIME, { variableTime: true }], equals(bucketPower), 'by buckets');
addFunction('modInverse', [bytesOf(base), bytesOf(PRIME)], equals(referenceInverse(base, PRIME)));
addFunction('isProbablePrime', [bytesOf(PRIME)], equals(true));
addFunction('generatePrime', [64, {}], (prime) => assert.ok(prime >> 63n === 1n && nodeCrypto.checkPrimeSync(prime)));

const makeResidues = ({ modulo }) => modulo(bytesOf(modulus));
const reduced = (x) => equals(bytesOf(x % modulus));
const useResidues = (residues) => reduced(base * k)(residues.multiply(base, k));
HOLDERS.push({ title: 'residues', make: makeResidues, use: useResidues });
addFunction('modulo', [bytesOf(modulus), {}], useResidues);
for (const [name, args, check] of [
  ['reduce', [bytesOf(base)], reduced(base)],
  ['add', [bytesOf(base), kBytes], reduced(base + k)],
  ['subtract', [bytesOf(base), kBytes], reduced(base - k)],
  ['multiply', [bytesOf(base), kBytes], reduced(base * k)],
  ['product', [[bytesOf(base), kBytes, k]], reduced(base * k * k)],
  ['invert', [bytesOf(PRIME)], reduced(referenceInverse(PRIME, modulus))],
  ['pow', [bytesOf(base), kBytes, {}], reduced(power)],
  ['random', [], (x) => assert.ok(x.length === 25 && fromBytes(x) >> 100n && fromBytes(x) < modulus)],
  ['divideExact', [toBytes(base * k, 41), kBytes], reduced(base)],
  ['equal', [kBytes, toBytes(k + modulus, 26)], equals(true)],
  ['toBigInt', [bytesOf(base)], equals(base % modulus)],
]) {
  addMethod(name, makeResidues, args, check, 'of residues');
}

const problem = { modulusBits: 256, exponentBits: 16 };
const radix = { name: 'radix', radix: 16 };
const fitsBudget = ({ bytes }) => assert.ok(bytes > 0 && bytes <= 4096);
addFunction('plan', [{ ...problem, budget: 4096 }], fitsBudget);
addFunction('parseBudget', ['4 KiB'], (bytes) => assert.equal(bytes, 4096));
addFunction('methodNames', [], (names) => assert.ok(names.includes('comb')));
addFunction('frontier', [{ ...problem, method: 'radix' }], ([least]) => fitsBudget(least));
addFunction('recode', [Uint8Array.of(0x2d), radix, 8], ({ digits }) => assert.deepEqual(digits, [13, 2]));

const lesson = { kind: 'rsa', p: 47n, q: 59n, e: 17n, message: 100n };
const showsCiphertext = (text) => assert.ok(text.includes(String(referencePow(100n, 17n, 47n * 59n))));
addFunction('trace', [lesson], (result, { formatTrace }) => showsCiphertext(formatTrace(result)));
addFunction('formatTrace', ({ trace }) => [trace(lesson)], showsCiphertext);
addFunction('formatTrace', ({ trace }) => [trace(lesson), { format: 'latex' }], showsCiphertext, 'with options');
addFunction('randomInput', ['rsa', { seed: 'Ada' }], (input, { trace }) => {
  const [p, q, e, message] = [input.p, input.q, input.e, input.message].map(BigInt);
  assert.equal(trace(input).result.ciphertext, referencePow(message, e, p * q));
});
addFunction('paperCost', [radix, { modulusBits: 2048, exponentBits: 224 }], (cost) => assert.ok(cost.bytes > 0));

for (const variableTime of [false, true]) {
  const variant = variableTime ? 'in variable time' : 'in constant time';
  const options = { base: bytesOf(base), modulus: bytesOf(modulus), exponentBits: 128, budget: 4096, variableTime };
  const makeTable = ({ fixedBase }) => fixedBase(options);
  const useTable = (table) => assert.equal(table.pow(k), power);
  HOLDERS.push({ title: `a table ${variant}`, make: makeTable, use: useTable });
  addFunction(variableTime ? 'fixedBaseAsync' : 'fixedBase', [options], useTable);
  addMethod('pow', makeTable, [kBytes], equals(power), variant);
  addMethod('powBytes', makeTable, [kBytes], equals(bytesOf(power)), variant);
  addBatch('powManyBytes', makeTable, [kBytes], equals(bytesOf(power)), variant);

  const curve = variableTime ? 'Ed25519' : 'P-256';
  const pointOptions = { curve, point: peerMultiple(curve, 1n).toBytes(), budget: 4096, variableTime };
  const makePoints = ({ fixedPoint }) => fixedPoint(pointOptions);
  const usePoints = (table) => assert.deepEqual(table.multiply(k), expectedMultiple(curve, k));
  HOLDERS.push({ title: `a table on ${curve}`, make: makePoints, use: usePoints });
  addFunction(variableTime ? 'fixedPointAsync' : 'fixedPoint', [pointOptions], usePoints);
  addMethod('multiply', makePoints, [kBytes], equals(expectedMultiple(curve, k)), `on ${curve}`);
  addMethod('multiplyBytes', makePoints, [kBytes, {}], equals(peerMultiple(curve, k).toBytes(false)), `on ${curve}`);
  addBatch('multiplyManyBytes', makePoints, [kBytes, {}], equals(peerMultiple(curve, k).toBytes(false)), `on ${curve}`);

  const sum = (library) => [
    [
      [makePoints(library), kBytes],
      [pointOptions.point, kBytes],
      [null, 1n],
    ],
    { curve, variableTime },
  ];
  addFunction('multiMultiply', sum, equals(expectedMultiple(curve, 2n * k)), `on ${curve}`);
  addFunction('multiMultiplyBytes', sum, equals(peerMultiple(curve, 2n * k).toBytes(false)), `on ${curve}`);
}

const hasGeneratorOf = (curve) => (result) => assert.deepEqual(result.generator, expectedMultiple(curve, 1n));
addFunction('curveParameters', ['P-256'], hasGeneratorOf('P-256'));

for (const [scheme, key] of Object.entries(KEYS)) {
  const signature = signedBy(key);
  const useSigner = (signer) => isSignatureBy(key)(signer.sign(message));
  const useVerifier = (verifier) =>
    assert.deepEqual([verifier.verify(message, signature), verifier.verify(digest, signature)], [true, false]);
  const isTheKey = (result, library) => assert.equal(library.exportKey(result, 'pkcs8-pem'), pemOf(key));
  addFunction('importKey', [derOf(key)], isTheKey, scheme);
  addFunction('exportKey', (library) => [library.importKey(key), 'pkcs8-pem'], equals(pemOf(key)), scheme);

  for (const options of scheme === 'RSA' ? [{}] : [{}, { budget: 16_384 }]) {
    const variant = `${scheme} ${options.budget ? 'with' : 'without'} a budget`;
    const makeSigner = ({ createSigner }) => createSigner(key, options);
    const makeVerifier = ({ createVerifier }) => createVerifier(key, options);
    HOLDERS.push({ title: `a signer, ${variant}`, make: makeSigner, use: useSigner });
    HOLDERS.push({ title: `a verifier, ${variant}`, make: makeVerifier, use: useVerifier });
    addFunction('createSigner', (library) => [library.importKey(key), options], useSigner, variant);
    addFunction('createVerifier', (library) => [library.importKey(key), options], useVerifier, variant);
    addMethod('sign', makeSigner, [message], isSignatureBy(key), variant);
    addMethod('verify', makeVerifier, [message, signature], equals(true), variant);
    if (scheme === 'Ed25519' || options.budget) continue;
    const signerOptions = scheme === 'RSA' ? {} : { deterministic: true };
    const makeOther = ({ createSigner }) => createSigner(key, signerOptions);
    addMethod('signDigest', makeOther, [digest], isSignatureBy(key), variant);
    addMethod('verifyDigest', makeVerifier, [digest, signature], equals(true), variant);
    addMethod('signStream', makeSigner, [chunks, {}], isSignatureBy(key), variant);
    addMethod('verifyStream', makeVerifier, [chunks, signature, {}], equals(true), variant);
  }

  // This budget buys a table that a batch sums as a tree. RSA only loops, in the code that all schemes share.
  if (scheme === 'RSA') continue;
  const forBatches = { budget: 65_536, batch: 16 };
  const makeSigner = ({ createSigner }) => createSigner(key, forBatches);
  const makeVerifier = ({ createVerifier }) => createVerifier(key, forBatches);
  addBatch('signMany', makeSigner, [message], isSignatureBy(key), scheme);
  addBatch('verifyMany', makeVerifier, [[message, signature]], equals(true), scheme);
  if (scheme !== 'ECDSA') continue;
  const makeOther = ({ createSigner }) => createSigner(key, { deterministic: true });
  addBatch('signManyDigests', makeOther, [digest], isSignatureBy(key), `${scheme} without a budget`);
  const makeEarner = ({ createVerifier }) => createVerifier(key);
  addBatch('verifyManyDigests', makeEarner, [[digest, signature]], equals(true), `${scheme} without a budget`);
}

/** The peer puts the recovery byte first. */
function recoverableBy(curve, d) {
  const secret = toBytes(d, PEERS[curve].Point.Fn.BYTES);
  const [recovery, ...pair] = PEERS[curve].sign(digest, secret, { prehash: false, format: 'recovered' });
  return Uint8Array.of(...pair, recovery);
}

const hasPoint = (point) => (key, library) => assert.deepEqual(library.exportKey(key, 'raw'), point);

const koblitz = { type: 'ec', curve: 'secp256k1', d: random.bits(250) };
const koblitzPoint = peerMultiple('secp256k1', koblitz.d).toBytes(false);
const xOnly = koblitzPoint.slice(1, 33);
const recoverable = recoverableBy('secp256k1', koblitz.d);
const KOBLITZ_SCHEMES = {
  'recoverable ECDSA': {
    options: { dsaEncoding: 'recoverable' },
    publicKey: peerMultiple('secp256k1', koblitz.d).toBytes(true),
    signature: recoverable,
    isSignature(result) {
      const signature = PEERS.secp256k1.Signature.fromBytes(result.subarray(0, 64)).addRecoveryBit(result[64]);
      assert.deepEqual(signature.recoverPublicKey(digest).toBytes(false), koblitzPoint);
    },
  },
  'BIP-340': {
    options: { scheme: 'bip340' },
    publicKey: xOnly,
    signature: schnorr.sign(message, toBytes(koblitz.d, 32), random.bytes(32)),
    isSignature: (result) => assert.ok(schnorr.verify(result, message, xOnly)),
  },
};

for (const [scheme, { options: own, publicKey, signature, isSignature }] of Object.entries(KOBLITZ_SCHEMES)) {
  const publicNumbers = { type: 'ec', curve: 'secp256k1', publicKey };
  const useSigner = (signer) => isSignature(signer.sign(message));
  const useVerifier = (verifier) =>
    assert.deepEqual([verifier.verify(message, signature), verifier.verify(digest, signature)], [true, false]);

  for (const options of [own, { ...own, budget: 16_384 }]) {
    const variant = `${scheme} ${options.budget ? 'with' : 'without'} a budget`;
    const makeSigner = ({ createSigner }) => createSigner(koblitz, options);
    const makeVerifier = ({ createVerifier }) => createVerifier(publicNumbers, options);
    HOLDERS.push({ title: `a signer, ${variant}`, make: makeSigner, use: useSigner });
    HOLDERS.push({ title: `a verifier, ${variant}`, make: makeVerifier, use: useVerifier });
    addFunction('createSigner', [koblitz, options], useSigner, variant);
    addFunction('createVerifier', [publicNumbers, options], useVerifier, variant);
    addMethod('sign', makeSigner, [message], isSignature, variant);
    addMethod('verify', makeVerifier, [message, signature], equals(true), variant);
    if (scheme === 'BIP-340' && options.budget) {
      addBatch('signMany', makeSigner, [message], isSignature, variant);
      addBatch('verifyMany', makeVerifier, [[message, signature]], equals(true), variant);
    }
    if (scheme === 'BIP-340' || options.budget) continue;
    const makeOther = ({ createSigner }) => createSigner(koblitz, { ...options, deterministic: true });
    addMethod('signDigest', makeOther, [digest], equals(signature), variant);
    addMethod('verifyDigest', makeVerifier, [digest, signature], equals(true), variant);
  }
}

const hasTheX = (key, library) => assert.deepEqual(library.exportKey(key, 'raw-x'), xOnly);
addFunction('importKey', [{ type: 'ec', curve: 'secp256k1', publicKey: xOnly }], hasTheX, 'from an x alone');
addFunction('recoverPublicKey', [digest, recoverable, { curve: 'secp256k1' }], hasPoint(koblitzPoint));

// With this many signatures, two climb each ladder once the generator has earned a table. The last is malformed.
const toRecover = [...batchOf([digest, recoverable]), [digest, recoverable.slice(1)]];
function haveTheKoblitzPoint(keys, library) {
  const points = keys.map((key) => key && library.exportKey(key, 'raw'));
  assert.deepEqual(points, [...batchOf(koblitzPoint), null]);
}
addFunction('recoverPublicKeys', [toRecover, { curve: 'secp256k1' }], haveTheKoblitzPoint);

/** Adds a call with a good item, and then the same under a malformed key. An interruption must not pass for such a key. */
function addStrangers(name, item, malformedKey, options, variant) {
  addFunction(name, [[item, item.with(0, malformedKey)], options], equals([true, false]), variant);
}

const dsaNumbers = exportKey(importKey(KEYS.DSA).publicKey, 'numbers');
addStrangers('verifyMany', [dsaNumbers, message, signedBy(KEYS.DSA)], { kty: 'RSA' }, {}, 'under DSA keys');
addStrangers('verifyMany', [derOf(KEYS.ECDSA), message, signedBy(KEYS.ECDSA)], 'no key', {}, 'under keys in DER');
// The scanner is slow to interrupt, and importKey's calls do that.
PUBLIC_CALLS.at(-1).isRepeat = true;
for (const [name, data, scheme] of [
  ['verifyMany', message, 'BIP-340'],
  ['verifyManyDigests', digest, 'recoverable ECDSA'],
]) {
  const { publicKey, signature, options } = KOBLITZ_SCHEMES[scheme];
  const key = { type: 'ec', curve: 'secp256k1', publicKey };
  const malformed = { ...key, publicKey: publicKey.map(() => 0xff) };
  addStrangers(name, [key, data, signature], malformed, options, `under raw keys of ${scheme}`);
}

const isTheRsaKey = (key, library) => isSignatureBy(KEYS.RSA)(library.createSigner(key).sign(message));
addFunction('importKey', [pemOf(KEYS.RSA)], isTheRsaKey, 'from PEM');
addFunction('importKey', [JSON.stringify(KEYS.RSA.export({ format: 'jwk' }))], isTheRsaKey, 'from JWK text');
addFunction('importKey', [KEYS.RSA], isTheRsaKey, 'from a KeyObject');
addFunction('importKey', [{ type: 'rsa', n: toBytes(rsa.n, 96), e: rsa.e, d: rsa.d }], isTheRsaKey, 'from n, e and d');

const locked = { passphrase: new TextEncoder().encode(PASSPHRASE) };
const lockedPem = traditionalPem('PRIVATE KEY', derOf(KEYS.RSA));
addFunction('importKey', [Uint8Array.from(underPbkdf2(derOf(KEYS.RSA))), locked], isTheRsaKey, 'from encrypted PKCS#8');
addFunction('importKey', [lockedPem, locked], isTheRsaKey, 'from encrypted PEM');
const rsaLine = sshLine({ open: ['ssh-rsa', rsa.e, rsa.n] });
addFunction('exportKey', [pemOf(KEYS.RSA), 'ssh'], equals(rsaLine.replace(' user@example.com', '')), 'as an SSH line');

const listsTheRsaKey = (entries, library) =>
  assert.deepEqual(
    entries.map(({ key }) => library.exportKey(key, 'numbers').n),
    [rsa.n],
  );
addFunction(
  'importKeys',
  [{ keys: [{ kty: 'oct' }, KEYS.RSA.export({ format: 'jwk' })] }],
  listsTheRsaKey,
  'from a JWKS',
);
addFunction('importKeys', [new TextEncoder().encode(`# keys\nno-pty ${rsaLine}`)], listsTheRsaKey, 'from SSH lines');
addFunction('importKeys', [lockedPem, locked], listsTheRsaKey, 'from a bundle');

const signs = (key, library) =>
  isSignatureBy(nodeCrypto.createPrivateKey(library.exportKey(key, 'pkcs8-pem')))(
    library.createSigner(key).sign(message),
  );
for (const options of [{ type: 'ed25519' }, { type: 'ec', curve: 'P-256' }, { type: 'dsa', group }]) {
  addFunction('generateKey', [options], signs, options.type);
}

const oaep = { key: KEYS.RSA, oaepHash: 'sha256' };
const withRsaKey =
  (...rest) =>
  (library) => [library.importKey(KEYS.RSA), ...rest];
const raises = (exponent) => equals(toBytes(referencePow(fromBytes(message), exponent, rsa.n), 96));
addFunction('rsaPublic', withRsaKey(message), raises(rsa.e));
addFunction('rsaPrivate', withRsaKey(message), raises(rsa.d));
addFunction('encrypt', withRsaKey(message, {}), (result) =>
  assert.ok(nodeCrypto.privateDecrypt(oaep, result).equals(message)),
);
addFunction('decrypt', withRsaKey(Uint8Array.from(nodeCrypto.publicEncrypt(oaep, message)), {}), equals(message));

for (const { name: curve, module, form } of Object.values(CURVE_PARAMETERS)) {
  const numbers = form === 'edwards' ? { seed: random.bytes(32) } : { d: random.bytes(31) };
  const key = keyObject({ ...numbers, ...(numbers.d ? { type: 'ec', curve } : { type: 'ed25519' }) });
  const jwk = key.export({ format: 'jwk' });
  const options = numbers.d ? { hash: 'sha256' } : {};
  const publicKey = peerPublicKey(curve, numbers.d ?? numbers.seed);
  const signature = signedBy(key);
  const imported = (library) => library[`${module}.importKey`](numbers);
  const usePoints = (table) => assert.deepEqual(table.multiply(k), expectedMultiple(curve, k));
  const add = (name, args, check) => {
    addFunction(`${module}.${name}`, args, check);
    // The Weierstrass curves' entry points run the same code, so it is enough to interrupt one of them.
    PUBLIC_CALLS.at(-1).isRepeat = form === 'weierstrass' && curve !== 'P-256';
  };
  add('importKey', [numbers], (result, library) => assert.deepEqual(library.exportKey(result, 'jwk'), jwk));
  add('exportKey', (library) => [imported(library).publicKey, 'raw'], equals(publicKey));
  add('generateKey', [{}], (made, library) => {
    const verifier = nodeCrypto.createPublicKey(library.exportKey(made, 'spki-pem'));
    isSignatureBy(verifier)(library.createSigner(made, options).sign(message));
  });
  add('createSigner', [jwk, options], (signer) => isSignatureBy(key)(signer.sign(message)));
  add('createVerifier', [{ publicKey }, options], (verifier) => assert.ok(verifier.verify(message, signature)));
  // The raw key's signature is for another message, and the other key is private.
  const items = [
    [{ publicKey }, digest, signature],
    [jwk, message, signature],
  ];
  add('verifyMany', [items, options], equals([false, true]));
  if (numbers.d) {
    const pair = [digest, recoverableBy(curve, fromBytes(numbers.d))];
    add('recoverPublicKey', [...pair, {}], hasPoint(publicKey));
    add('recoverPublicKeys', [[pair], {}], ([found], library) => hasPoint(publicKey)(found, library));
    add('verifyManyDigests', [[[{ publicKey }, digest, signature]], options], equals([true]));
    // Those two run the same code as splitpow/sign's.
    for (const call of PUBLIC_CALLS.slice(-2)) call.isRepeat = true;
  }
  add('fixedPoint', [{ budget: 4096 }], usePoints);
  add('fixedPointAsync', [{ budget: 4096 }], usePoints);
  const lone = [[[peerMultiple(curve, 1n).toBytes(), kBytes]], {}];
  add('multiMultiply', lone, equals(expectedMultiple(curve, k)));
  add('multiMultiplyBytes', lone, equals(peerMultiple(curve, k).toBytes(false)));
  add('curveParameters', [curve], hasGeneratorOf(curve));
}

const [d, tweak] = [random.bytes(32), random.bytes(32)];
const Q = tiny.pointFromScalar(d);
const x = Q.slice(1);
const { signature, recoveryId } = tiny.signRecoverable(digest, d);
for (const [name, args] of Object.entries({
  __initializeContext: [],
  isPoint: [Q],
  isPointCompressed: [Q],
  isXOnlyPoint: [x],
  isPrivate: [d],
  pointAdd: [Q, Q],
  pointAddScalar: [Q, tweak],
  pointCompress: [Q, false],
  pointFromScalar: [d],
  xOnlyPointFromScalar: [d],
  xOnlyPointFromPoint: [Q],
  pointMultiply: [Q, tweak],
  privateAdd: [d, tweak],
  privateSub: [d, tweak],
  privateNegate: [d],
  xOnlyPointAddTweak: [x, tweak],
  xOnlyPointAddTweakCheck: [x, tweak, tiny.xOnlyPointAddTweak(x, tweak).xOnlyPubkey],
  sign: [digest, d, tweak],
  signRecoverable: [digest, d],
  signSchnorr: [digest, d, tweak],
  verify: [digest, Q, signature],
  verifySchnorr: [digest, x, tiny.signSchnorr(digest, d)],
  recover: [digest, signature, recoveryId],
})) {
  addFunction(`tiny-secp256k1.${name}`, args, equals(Reflect.get(tiny, name)(...args)));
  // The others run the same code as these, or as splitpow/sign's.
  const isRepeat = !['pointAddScalar', 'pointMultiply', 'privateAdd', 'sign', 'signSchnorr'].includes(name);
  Object.assign(PUBLIC_CALLS.at(-1), { readsAsItsPeer: true, isRepeat });
}
