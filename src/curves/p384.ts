/** P-384, from NIST SP 800-186. */
import { fma, integer } from '#wasm/p384';
import type { WeierstrassParameters } from './parameters.js';
import { WeierstrassCurve } from './weierstrass.js';

export const P384: WeierstrassParameters = {
  name: 'P-384',
  module: 'p384',
  form: 'weierstrass',
  bits: 384,
  p: 0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000ffffffffn,
  order: 0xffffffffffffffffffffffffffffffffffffffffffffffffc7634d81f4372ddf581a0db248b0a77aecec196accc52973n,
  a: -3n,
  b: 0xb3312fa7e23ee7e4988e056be3f82d19181d9c6efe8141120314088f5013875ac656398d8a2ed19d2a85c8edd3ec2aefn,
  gx: 0xaa87ca22be8b05378eb1c71ef320ad746e1d3b628ba79b9859f741e082542a385502f25dbf55296c3a545e3872760ab7n,
  gy: 0x3617de4a96262c6f5d9e98bf9292dc29f8f41dbd289a147ce9da3113b5f0b8c00a60b1ce1d7e819d7a431d7c90ea0e5fn,
  oid: '1.3.132.0.34',
  jose: { algorithms: ['ES384', 'ESP384'], hash: 'sha384' },
  ssh: 'ecdsa-sha2-nistp384',
  aliases: ['secp384r1'],
  limbBits: 28,
  timings: {
    integer: [1200, 627, 647, 1020, 1340, 1.5, 14, 399, 2.73, 6.25],
    fma: [855, 446, 423, 640, 1040, 1.35, 15.9, 266, 1.5, 5.52],
  },
};

export const p384: WeierstrassCurve = /* @__PURE__ */ new WeierstrassCurve(P384, integer, fma);
