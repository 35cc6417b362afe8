/** The libraries that take tiny-secp256k1 take splitpow's entry point in its place. */
import { BIP32Factory } from 'bip32';
import { initEccLib } from 'bitcoinjs-lib';
import { ECPairFactory } from 'ecpair';
import * as ecc from 'splitpow/tiny-secp256k1';
import type * as original from 'tiny-secp256k1';

export const standIn: typeof original = ecc;
initEccLib(ecc);
BIP32Factory(ecc);
ECPairFactory(ecc);

// @ts-expect-error They do look at its functions.
BIP32Factory({ ...ecc, pointFromScalar: ecc.isPrivate });
// @ts-expect-error A private key is bytes.
ecc.pointFromScalar(5n);
