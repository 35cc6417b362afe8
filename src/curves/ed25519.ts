/** Ed25519, from RFC 8032, section 5.1. */
import { fma, integer } from '#wasm/ed25519';
import { EdwardsCurve } from './edwards.js';
import type { EdwardsParameters } from './parameters.js';

export const ED25519: EdwardsParameters = {
  name: 'Ed25519',
  module: 'ed25519',
  form: 'edwards',
  bits: 255,
  p: 0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffedn,
  order: 0x1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3edn,
  d: 0x52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3n,
  gx: 0x216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51an,
  gy: 0x6666666666666666666666666666666666666666666666666666666666666658n,
  oid: '1.3.101.112',
  jose: { algorithms: ['EdDSA', 'Ed25519'] },
  ssh: 'ssh-ed25519',
  limbBits: 29,
  timings: {
    integer: [266, 261, 279, 430, 349, 1.56, 1.94, 228, 2.54, 6.04],
    fma: [167, 162, 176, 276, 260, 1.4, 3.52, 154, 1.6, 5.85],
  },
};

export const ed25519: EdwardsCurve = /* @__PURE__ */ new EdwardsCurve(ED25519, integer, fma);
