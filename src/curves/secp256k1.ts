/** secp256k1, from SEC 2, section 2.4.1. */
import { fma, integer } from '#wasm/secp256k1';
import type { WeierstrassParameters } from './parameters.js';
import { WeierstrassCurve } from './weierstrass.js';

export const SECP256K1: WeierstrassParameters = {
  name: 'secp256k1',
  module: 'secp256k1',
  form: 'weierstrass',
  bits: 256,
  p: 0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2fn,
  order: 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n,
  a: 0n,
  b: 7n,
  gx: 0x79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798n,
  gy: 0x483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8n,
  endomorphism: {
    beta: 0x7ae96a2b657c07106e64479eac3434e99cf0497512f58995c1396c28719501een,
    basis: [
      [0x3086d221a7d46bcde86c90e49284eb15n, -0xe4437ed6010e88286f547fa90abfe4c3n],
      [0x114ca50f7a8e2f3f657c1108d9d44cfd8n, 0x3086d221a7d46bcde86c90e49284eb15n],
    ],
  },
  oid: '1.3.132.0.10',
  jose: { algorithms: ['ES256K'], hash: 'sha256' },
  ssh: undefined,
  aliases: [],
  // Bitcoin and Ethereum demand a low s, and every verifier takes one.
  lowS: true,
  bip340: true,
  limbBits: 29,
  timings: {
    integer: [605, 371, 388, 628, 747, 1.14, 7.22, 244, 1.82, 3.7],
    fma: [385, 204, 227, 365, 478, 1.01, 6.04, 139, 1.18, 3.73],
  },
};

export const secp256k1: WeierstrassCurve = /* @__PURE__ */ new WeierstrassCurve(SECP256K1, integer, fma);
