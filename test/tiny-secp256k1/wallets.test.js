/** bitcoinjs-lib, bip32 and ecpair take the entry point, and make the same bytes with it as with tiny-secp256k1. */
import { schnorr, secp256k1 } from '@noble/curves/secp256k1.js';
import { BIP32Factory } from 'bip32';
import { crypto, initEccLib, Psbt, payments, script, Transaction } from 'bitcoinjs-lib';
import { ECPairFactory } from 'ecpair';
import * as tiny from 'tiny-secp256k1';
import { expect, test } from 'vitest';
import * as ecc from '../../src/entries/tiny-secp256k1.js';
import { seeded } from '../support/reference.js';

const random = seeded('wallets');
const [seed, secret, funding] = [64, 32, 32].map((length) => random.bytes(length));
const VALUE = 50_000n;

/** Runs `work` with each library, requires the same result, and gives it. Each of these three first tests the library itself. */
function withBoth(work) {
  const [theirs, ours] = [tiny, ecc].map((library) => {
    initEccLib(library);
    return work({ library, bip32: BIP32Factory(library), ECPair: ECPairFactory(library) });
  });
  expect(ours).toEqual(theirs);
  return ours;
}

/** Spends one output back to its own script. */
function spend(output, input, signer, validator) {
  const psbt = new Psbt()
    .addInput({ hash: funding, index: 0, witnessUtxo: { script: output, value: VALUE }, ...input })
    .addOutput({ script: output, value: VALUE - 500n })
    .signInput(0, signer);
  expect(psbt.validateSignaturesOfInput(0, validator)).toBe(true);
  return psbt.finalizeAllInputs().extractTransaction().toHex();
}

test('a wallet derives the same keys, from its private half and from its public one', () => {
  const [fromPrivate, fromPublic] = withBoth(({ bip32 }) => {
    const account = bip32.fromSeed(seed).derivePath("m/84'/0'/0'");
    return [account, account.neutered()].map((node) =>
      Array.from({ length: 20 }, (_, i) => node.derive(0).derive(i).neutered().toBase58()),
    );
  });
  expect(fromPublic).toEqual(fromPrivate);
});

test('a SegWit spend', () => {
  const hex = withBoth(({ ECPair }) => {
    const pair = ECPair.fromPrivateKey(secret);
    const validator = (key, hash, signature) => ECPair.fromPublicKey(key).verify(hash, signature);
    return spend(payments.p2wpkh({ pubkey: pair.publicKey }).output, {}, pair, validator);
  });
  const transaction = Transaction.fromHex(hex);
  const [encoded, pubkey] = transaction.ins[0].witness;
  const hash = transaction.hashForWitnessV0(0, payments.p2pkh({ pubkey }).output, VALUE, Transaction.SIGHASH_ALL);
  expect(secp256k1.verify(script.signature.decode(encoded).signature, hash, pubkey, { prehash: false })).toBe(true);
});

test('Taproot spends, under internal keys of both parities', () => {
  const spends = withBoth(({ library, bip32 }) =>
    [0, 1, 2, 3, 4, 5].map((index) => {
      const node = bip32.fromSeed(seed).derivePath(`m/86'/0'/0'/0/${index}`);
      const tapInternalKey = node.publicKey.slice(1);
      const { output } = payments.p2tr({ internalPubkey: tapInternalKey });
      const signer = node.tweak(crypto.taggedHash('TapTweak', tapInternalKey));
      const validator = (key, hash, signature) => library.verifySchnorr(hash, key, signature);
      return { tag: node.publicKey[0], hex: spend(output, { tapInternalKey }, signer, validator) };
    }),
  );
  expect(new Set(spends.map(({ tag }) => tag))).toEqual(new Set([2, 3]));
  for (const { hex } of spends) {
    const transaction = Transaction.fromHex(hex);
    const output = transaction.outs[0].script;
    const hash = transaction.hashForWitnessV1(0, [output], [VALUE], Transaction.SIGHASH_DEFAULT);
    expect(schnorr.verify(transaction.ins[0].witness[0], hash, output.slice(2))).toBe(true);
  }
});

test('low-R signing, which counts through the extra entropy until r is short', () => {
  const hashes = Array.from({ length: 16 }, () => random.bytes(32));
  const [plain, ...low] = withBoth(({ bip32, ECPair }) => {
    const [pair, node] = [ECPair.fromPrivateKey(secret), bip32.fromSeed(seed)];
    return [(h) => pair.sign(h), (h) => pair.sign(h, true), (h) => node.sign(h, true)].map((sign) => hashes.map(sign));
  });
  expect(plain.some((signature) => signature[0] >= 0x80)).toBe(true);
  expect(low.flat().filter((signature) => signature[0] >= 0x80)).toEqual([]);
});
