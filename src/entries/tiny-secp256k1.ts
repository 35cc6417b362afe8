/** splitpow/tiny-secp256k1: the interface that bitcoinjs-lib, bip32 and ecpair take. */
export * from '../api/tiny-secp256k1.js';
export type { Bytes } from '../support/bytes.js';
