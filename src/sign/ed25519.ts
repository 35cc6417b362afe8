/** Ed25519, as in RFC 8032, section 5.1. It verifies without the cofactor. */

import { digestParts } from '#hash';
import { CURVES } from '../curves/parameters.js';
import { curveNamed, decodeEd25519 } from '../curves/points.js';
import { expandSeed } from '../curves/seed.js';
import type { Point } from '../kernel/curve.js';
import { signEd25519, verifyEd25519 } from '../kernel/curve-ed25519.js';
import type { Ed25519Material } from '../keys/material.js';
import { type Bytes, concatBytes } from '../support/bytes.js';
import { signingTable, verifyingCombination } from './curve-tables.js';
import { COPIED_BYTES, hashTogether, type MessageHash, messageBytes, withCopy, withMessage } from './ed25519-hash.js';
import { requirePrivate, type Scheme, type SchemeSigner, type SchemeVerifier, type Settings } from './scheme.js';

export const ed25519: Scheme<Ed25519Material> = {
  title: 'an Ed25519',
  signerOptions: [],
  verifierOptions: [],
  signer,
  verifier,
};

/** R = r B for r = H(prefix, message), and S = r + H(R, A, message) a. */
function signer({ seed, publicKey }: Ed25519Material, { budget }: Settings): SchemeSigner {
  const privateKey = requirePrivate(seed);
  const curve = curveNamed('Ed25519');
  const table = signingTable(curve, budget);
  const secret = expandSeed(privateKey);

  function signWith(
    nonce: Uint8Array,
    challenge: (commitment: Uint8Array) => Uint8Array | undefined,
  ): Bytes | undefined {
    try {
      return signEd25519(curve, table(), secret.scalar, nonce, challenge);
    } finally {
      nonce.fill(0);
    }
  }

  const signOneReading = (hash: MessageHash): Bytes =>
    signWith(hash(secret.prefix), (commitment) => hash(commitment, publicKey)) as Bytes;

  /** The reading that gives the challenge gives the nonce again. If it is another, the message has changed. */
  function signInPlace(message: Uint8Array): Bytes | undefined {
    const nonce = digestParts('sha512', [secret.prefix, message]);
    return signWith(nonce, (commitment) => {
      const [again, challenge] = hashTogether([secret.prefix, concatBytes(commitment, publicKey)], message);
      try {
        for (let i = 0; i < again.length; i++) again[i] ^= nonce[i];
        return curve.machine.isZero(curve.machine.natural(again)) ? challenge : undefined;
      } finally {
        again.fill(0);
      }
    });
  }

  return {
    hash: undefined,
    sign(data) {
      const message = messageBytes(data);
      if (typeof data === 'string') return withMessage(message, signOneReading);
      return (message.length > COPIED_BYTES && signInPlace(message)) || withCopy(message, signOneReading);
    },
    dispose: secret.wipe,
  };
}

/** Valid if R = S B - H(R, A, message) A. */
function verifier({ publicKey }: Ed25519Material, { budget }: Settings): SchemeVerifier {
  const curve = curveNamed('Ed25519');
  const { x, y } = decodeEd25519(curve, publicKey);
  const { combine, dispose } = verifyingCombination(curve, curve.point(CURVES.Ed25519.p - x, y) as Point, budget);
  return {
    hash: undefined,
    verify: (data, signature) =>
      withMessage(messageBytes(data), (hash) =>
        verifyEd25519(curve, combine, signature, (commitment) => hash(commitment, publicKey)),
      ),
    dispose,
  };
}
