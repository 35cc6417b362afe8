/** P-256, from NIST SP 800-186. */
import { fma, integer } from '#wasm/p256';
import type { WeierstrassParameters } from './parameters.js';
import { WeierstrassCurve } from './weierstrass.js';

export const P256: WeierstrassParameters = {
  name: 'P-256',
  module: 'p256',
  form: 'weierstrass',
  bits: 256,
  p: 0xffffffff00000001000000000000000000000000ffffffffffffffffffffffffn,
  order: 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n,
  a: -3n,
  b: 0x5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604bn,
  gx: 0x6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296n,
  gy: 0x4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5n,
  oid: '1.2.840.10045.3.1.7',
  jose: { algorithms: ['ES256', 'ESP256'], hash: 'sha256' },
  ssh: 'ecdsa-sha2-nistp256',
  aliases: ['prime256v1', 'secp256r1'],
  limbBits: 29,
  timings: {
    integer: [606, 299, 292, 535, 686, 1.08, 11.9, 223, 1.69, 3.71],
    fma: [512, 258, 282, 534, 595, 1.06, 5.95, 187, 1.22, 4.15],
  },
};

export const p256: WeierstrassCurve = /* @__PURE__ */ new WeierstrassCurve(P256, integer, fma);
