/** P-521, from NIST SP 800-186. */
import { fma, integer } from '#wasm/p521';
import type { WeierstrassParameters } from './parameters.js';
import { WeierstrassCurve } from './weierstrass.js';

export const P521: WeierstrassParameters = {
  name: 'P-521',
  module: 'p521',
  form: 'weierstrass',
  bits: 521,
  p: 0x1ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffn,
  order:
    0x1fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa51868783bf2f966b7fcc0148f709a5d03bb5c9b8899c47aebb6fb71e91386409n,
  a: -3n,
  b: 0x51953eb9618e1c9a1f929a21a0b68540eea2da725b99b315f3b8b489918ef109e156193951ec7e937b1652c0bd3bb1bf073573df883d2c34f1ef451fd46b503f00n,
  gx: 0xc6858e06b70404e9cd9e3ecb662395b4429c648139053fb521f828af606b4d3dbaa14b5e77efe75928fe1dc127a2ffa8de3348b3c1856a429bf97e7e31c2e5bd66n,
  gy: 0x11839296a789a3bc0045c8a5fb42c7d1bd998f54449579b446817afbd17273e662c97ee72995ef42640c550b9013fad0761353c7086a272c24088be94769fd16650n,
  oid: '1.3.132.0.35',
  jose: { algorithms: ['ES512', 'ESP512'], hash: 'sha512' },
  ssh: 'ecdsa-sha2-nistp521',
  aliases: ['secp521r1'],
  limbBits: 28,
  timings: {
    integer: [2220, 1020, 1040, 1770, 2390, 2.46, 25.7, 599, 4.16, 8.58],
    fma: [1050, 558, 523, 870, 1280, 2.08, 14.8, 353, 2.44, 11.4],
  },
};

export const p521: WeierstrassCurve = /* @__PURE__ */ new WeierstrassCurve(P521, integer, fma);
