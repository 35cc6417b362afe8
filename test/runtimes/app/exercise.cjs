/** Uses every entry point once. The report is plain JSON, so that any runtime can hand it back to be checked. */
const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

/** An error from any entry point must be the main entry point's class. */
function codeOf(call, SplitpowError) {
  try {
    call();
  } catch (error) {
    return error instanceof SplitpowError ? error.code : `foreign error: ${error}`;
  }
}

/** Uses each function of a one-curve entry point, on a key that splitpow/sign has read. */
async function exerciseCurve(entry, key, message, k, SplitpowError) {
  const signer = entry.createSigner(entry.exportKey(key, 'numbers'));
  const signature = signer.sign(message);
  const publicKey = entry.exportKey(signer.publicKey, 'raw');
  const verifier = entry.createVerifier(entry.importKey({ publicKey }), { budget: '16 KiB' });
  const stranger = entry.createSigner(await entry.generateKey());
  const tables = [entry.fixedPoint({ budget: '4 KiB' }), await entry.fixedPointAsync({ budget: '8 KiB' })];
  return {
    hex: toHex(signature),
    verdicts: [verifier.verify(message, signature), verifier.verify(message, stranger.sign(message))],
    listed: entry.verifyMany([
      [{ publicKey }, message, signature],
      [stranger.publicKey, message, signature],
      [{ publicKey: publicKey.subarray(1) }, message, signature],
    ]),
    points: tables.map((table) => toHex(table.multiplyBytes(k))),
    code: codeOf(() => entry.importKey(publicKey), SplitpowError),
  };
}

/** One BIP-340 signature, verified under an x alone, and one recovery. Each is then done in a list. */
function exerciseSecp256k1(entry, key, digest) {
  const signature = entry.createSigner(key, { scheme: 'bip340' }).sign(digest);
  const xOnly = { publicKey: entry.exportKey(key.publicKey, 'raw-x') };
  const verifier = entry.createVerifier(xOnly, { scheme: 'bip340' });
  const recoverable = entry.createSigner(key, { dsaEncoding: 'recoverable', deterministic: true }).signDigest(digest);
  return {
    bip340: toHex(signature),
    verdicts: [verifier.verify(digest, signature), verifier.verify(digest.subarray(1), signature)],
    recoverable: toHex(recoverable),
    recovered: toHex(entry.exportKey(entry.recoverPublicKey(digest, recoverable), 'raw')),
    // These lists are long enough for a random combination, and for ladders.
    combined: entry.verifyMany(Array(40).fill([xOnly, digest, signature]), { scheme: 'bip340' }),
    allRecovered: entry
      .recoverPublicKeys(Array(64).fill([digest, recoverable]))
      .map((found) => toHex(entry.exportKey(found, 'raw'))),
    ofDigests: entry.verifyManyDigests(
      [digest, digest.map((byte) => byte ^ 1)].map((each) => [key, each, recoverable]),
      { dsaEncoding: 'recoverable' },
    ),
  };
}

/** The digest serves as the key, the tweak and the extra entropy too. */
function exerciseEcc(ecc, bytes) {
  const point = ecc.pointFromScalar(bytes);
  const signature = ecc.sign(bytes, bytes, bytes);
  const results = [
    ecc.pointAddScalar(point, bytes),
    ecc.privateAdd(bytes, bytes),
    signature,
    ecc.signSchnorr(bytes, bytes),
  ];
  return { results: results.map(toHex), isValid: ecc.verify(bytes, point, signature) };
}

/** Gives the key in plain text, or the error's code where there is no node:crypto. */
function unlock({ exportKey, importKey }, file, passphrase) {
  try {
    return exportKey(importKey(file, { passphrase }), 'pkcs8-pem');
  } catch (error) {
    return error.code;
  }
}

/** Signs and verifies by both routes, and counts the later calls that still reach the platform. */
async function exerciseWebCrypto({ crypto: provider, install }, sign, keys, data) {
  const { subtle } = globalThis.crypto;
  if (!subtle) return null;
  let platformCalls = 0;
  for (const name of ['sign', 'verify']) {
    const original = subtle[name];
    subtle[name] = (...args) => {
      platformCalls++;
      return original.apply(subtle, args);
    };
  }
  async function use(side, pem, algorithm) {
    const key = sign.importKey(pem);
    const privateKey = await side.importKey('pkcs8', sign.exportKey(key, 'pkcs8-der'), algorithm, true, ['sign']);
    const publicKey = await side.importKey('jwk', sign.exportKey(key.publicKey, 'jwk'), algorithm, true, ['verify']);
    let result;
    for (let i = 0; i < 5; i++) {
      platformCalls = 0;
      const signature = await side.sign(algorithm, privateKey, data);
      const isValid = await side.verify(algorithm, publicKey, signature, data);
      result = { hex: toHex(new Uint8Array(signature)), isValid, platformCalls };
    }
    return result;
  }
  const p256 = await use(provider.subtle, keys.p256, { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' });
  const undo = install();
  const ed25519 = await use(subtle, keys.ed25519, { name: 'Ed25519' });
  undo();
  return { p256, ed25519, random: provider.getRandomValues(new Uint8Array(4)).length };
}

module.exports = async function exercise(
  { core, groups, curves, sign, rsa, teach, webcrypto, ecc, oneCurve },
  { message, digest, exponent, keys, locked },
) {
  const { p, g } = groups.modp2048;
  const k = BigInt(exponent);
  const table = await core.fixedBaseAsync({ base: g, modulus: p, exponentBits: 256 });
  const powers = [core.modPow(g, k, p), table.pow(k), core.modPow(g, k, p, { variableTime: true })];
  table.dispose();

  const signatures = {};
  const items = [];
  for (const [name, pem] of Object.entries(keys)) {
    const signature = sign.createSigner(pem).sign(message);
    const verifier = sign.createVerifier(pem);
    const verdicts = [verifier.verify(message, signature), verifier.verify(`${message}!`, signature)];
    signatures[name] = { hex: toHex(signature), verdicts };
    items.push([pem, message, signature], [pem, `${message}!`, signature]);
  }

  const byCurve = {};
  for (const [name, entry] of Object.entries(oneCurve)) {
    byCurve[name] = await exerciseCurve(entry, sign.importKey(keys[name]), message, k, core.SplitpowError);
  }

  const rsaKey = sign.importKey(keys.rsa);
  const failures = [() => sign.importKey('no key'), () => rsa.decrypt(rsaKey, new Uint8Array(256))];
  return {
    kernel: core.kernel(),
    powers: powers.map(String),
    point: toHex(curves.fixedPoint({ curve: 'P-256', budget: '16 KiB' }).multiplyBytes(k)),
    signatures,
    listed: sign.verifyMany(items),
    byCurve,
    secp256k1: exerciseSecp256k1(oneCurve.secp256k1, sign.importKey(keys.secp256k1), Uint8Array.from(digest)),
    ecc: exerciseEcc(ecc, Uint8Array.from(digest)),
    webcrypto: await exerciseWebCrypto(webcrypto, sign, keys, Uint8Array.from(digest)),
    ciphertext: toHex(rsa.encrypt(rsaKey.publicKey, Uint8Array.of(1, 2, 3))),
    lesson: teach.formatTrace(teach.trace({ kind: 'rsa', p: 47n, q: 59n, e: 17n, message: 100n })),
    unlocked: locked.files.map((file) => unlock(sign, file, locked.passphrase)),
    codes: failures.map((call) => codeOf(call, core.SplitpowError)),
  };
};
