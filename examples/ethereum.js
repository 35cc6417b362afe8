// Ethereum personal messages (EIP-191), signed, and their signers' addresses recovered. @noble/curves checks both.
// splitpow is not audited, so do not give it a key that guards funds.
import assert from 'node:assert/strict';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import { keccak_256 } from '@noble/hashes/sha3.js';
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { createSigner, exportKey, recoverPublicKeys } from 'splitpow/secp256k1';

// Ethereum's last byte, v, is the recovery byte plus 27.
const V_OFFSET = 27;

// Ethereum's hash is Keccak, which is not SHA3-256: their padding differs.
function digestOf(message) {
  const bytes = utf8ToBytes(message);
  return keccak_256(concatBytes(utf8ToBytes(`\x19Ethereum Signed Message:\n${bytes.length}`), bytes));
}

const addressOf = (uncompressed) => `0x${bytesToHex(keccak_256(uncompressed.subarray(1)).subarray(-20))}`;

function signMessage(signer, message) {
  const signature = signer.signDigest(digestOf(message));
  signature[64] += V_OFFSET;
  return signature;
}

/** Gives r, s and the recovery byte. If the signature is not in Ethereum's form it gives no bytes, which recover no key. */
function recoverable(signature) {
  const recovery = signature[64] - V_OFFSET;
  const isWellFormed = signature.length === 65 && (recovery === 0 || recovery === 1);
  return isWellFormed ? Uint8Array.of(...signature.subarray(0, 64), recovery) : new Uint8Array();
}

/** For each message, the signer's address in lower case, or null if no key has this signature. */
function recoverAddresses(signed) {
  const keys = recoverPublicKeys(signed.map(({ message, signature }) => [digestOf(message), recoverable(signature)]));
  return keys.map((key) => key && addressOf(exportKey(key, 'raw')));
}

// The key, address and signature of the example for accounts.sign in the web3.js documentation.
const d = hexToBytes('4c0883a69102937d6231471b5dbb6204fe5129617082792ae468d01a3f362318');
const ADDRESS = '0x2c7536E3605D9C16a7a3D7b1898e529396a65c23'.toLowerCase();
const SIGNATURE =
  'b91467e570a6466aa9e9876cbcd013baba02900b8979d43fe208a4a4f339f5fd6007e74cd82e037b800186422fc2da167c747ef045e5d18a5f5d4300f8e1a0291c';

// On this curve s is low by default, as Ethereum demands of a transaction.
const signer = createSigner({ d }, { dsaEncoding: 'recoverable', deterministic: true });
assert.equal(addressOf(exportKey(signer.publicKey, 'raw')), ADDRESS);
assert.equal(addressOf(secp256k1.getPublicKey(d, false)), ADDRESS);
assert.equal(bytesToHex(signMessage(signer, 'Some data')), SIGNATURE);

const messages = ['Some data', 'Meet me at noon.', 'Grüße', ''];
const signed = messages.map((message) => ({ message, signature: signMessage(signer, message) }));
const addresses = recoverAddresses(signed);
for (const [i, { message, signature }] of signed.entries()) {
  // noble puts the recovery byte first.
  const [recovery, ...rs] = secp256k1.sign(digestOf(message), d, { prehash: false, format: 'recovered' });
  assert.deepEqual(signature, Uint8Array.of(...rs, recovery + V_OFFSET));
  assert.equal(addresses[i], ADDRESS);
  console.log(`"${message}", with v = ${signature[64]}, was signed by ${addresses[i]}`);
}

// Another message gives another address, and no error. So always compare it with the one that you expect.
const [{ message, signature }] = signed;
const [other, none] = recoverAddresses([
  { message: `${message}!`, signature },
  { message, signature: signature.subarray(1) },
]);
assert.ok(other !== null && other !== ADDRESS);
assert.equal(none, null);
