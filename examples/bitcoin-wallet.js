// A BIP-32 wallet on bip32 and bitcoinjs-lib: it derives addresses, and signs a Taproot spend. Nothing is broadcast.
// splitpow is not audited, so do not give it a key that guards funds.
import assert from 'node:assert/strict';
import { pbkdf2Sync } from 'node:crypto';
import { schnorr } from '@noble/curves/secp256k1.js';
import { BIP32Factory } from 'bip32';
import { crypto, initEccLib, Psbt, payments } from 'bitcoinjs-lib';
import * as ecc from 'splitpow/tiny-secp256k1';

// These two lines are all the glue.
initEccLib(ecc);
const bip32 = BIP32Factory(ecc);

// The phrase and the addresses are the test vectors of BIP-84 and BIP-86.
const phrase = `${'abandon '.repeat(11)}about`;
const root = bip32.fromSeed(pbkdf2Sync(phrase, 'mnemonic', 2048, 64, 'sha512'));

// A shop's server holds only the account's public key, and derives an address for each order.
const watching = bip32.fromBase58(root.derivePath("m/84'/0'/0'/0").neutered().toBase58());
const addresses = Array.from(
  { length: 100 },
  (_, i) => payments.p2wpkh({ pubkey: watching.derive(i).publicKey }).address,
);
assert.deepEqual(addresses.slice(0, 2), [
  'bc1qcr8te4kr609gcawutmrza0j4xv80jy8z306fyu',
  'bc1qnjg0jd8228aq7egyzacy8cys3knf9xvrerkf9g',
]);
console.log(`${addresses.length} SegWit addresses, from ${addresses[0]} to ${addresses.at(-1)}`);

// A Taproot output is spent by its internal key, tweaked by that key's own hash.
const node = root.derivePath("m/86'/0'/0'/0/0");
const tapInternalKey = ecc.xOnlyPointFromPoint(node.publicKey);
const taproot = payments.p2tr({ internalPubkey: tapInternalKey });
assert.equal(taproot.address, 'bc1p5cyxnuxmeuwuvkwfem96lqzszd02n6xdcjrs20cac6yqjjwudpxqkedrcr');

const psbt = new Psbt()
  .addInput({
    hash: '11'.repeat(32),
    index: 0,
    witnessUtxo: { script: taproot.output, value: 50_000n },
    tapInternalKey,
  })
  .addOutput({ address: addresses[0], value: 49_500n })
  .signInput(0, node.tweak(crypto.taggedHash('TapTweak', tapInternalKey)));

// @noble/curves checks the signature.
assert.ok(psbt.validateSignaturesOfInput(0, (key, hash, signature) => schnorr.verify(signature, hash, key)));
console.log(`Signed the spend ${psbt.finalizeAllInputs().extractTransaction().getId()} from ${taproot.address}`);
