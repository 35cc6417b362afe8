import * as core from 'splitpow';
import * as curves from 'splitpow/curves';
import * as ed25519 from 'splitpow/ed25519';
import * as groups from 'splitpow/groups';
import * as p256 from 'splitpow/p256';
import * as p384 from 'splitpow/p384';
import * as p521 from 'splitpow/p521';
import * as rsa from 'splitpow/rsa';
import * as secp256k1 from 'splitpow/secp256k1';
import * as sign from 'splitpow/sign';
import * as teach from 'splitpow/teach';
import * as ecc from 'splitpow/tiny-secp256k1';
import * as webcrypto from 'splitpow/webcrypto';
import exercise from './exercise.cjs';
import inputs from './inputs.mjs';

/** The report as JSON, or the error that came in its place. */
export const report = () =>
  exercise(
    { core, groups, curves, sign, rsa, teach, webcrypto, ecc, oneCurve: { p256, p384, p521, secp256k1, ed25519 } },
    inputs,
  ).then(JSON.stringify, ({ name, code, message, stack }) => JSON.stringify({ error: { name, code, message, stack } }));
