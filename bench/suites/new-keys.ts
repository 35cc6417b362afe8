/**
 * A key that is read for one call. The form that node:crypto reads fastest depends on the curve and on the version of
 * Node, so a short trial finds it, and splitpow gets the key in that form too. @noble/curves reads only raw bytes.
 */
import { randomBytes, sign, verify } from 'node:crypto';
import type { CurveName } from 'splitpow';
import { createSigner, createVerifier, exportKey, generateKey, type Key } from 'splitpow/sign';
import type { Contest } from '../support/contest.js';
import { CURVE_NAMES, hashOf, nobleScheme } from '../support/curves.js';
import { entrants } from '../support/entrants.js';
import { fastestForm, PRIVATE_FORMS, PUBLIC_FORMS, rawSecret } from '../support/key-forms.js';

/** Private keys share the generator's table, but nothing is remembered of any one, so a few will do. */
const PRIVATE_KEYS = 64;

function signOnce(curve: CurveName, keys: readonly Key[]): Contest {
  const [hash, noble, message] = [hashOf(curve), nobleScheme(curve), randomBytes(32)];
  // The headline row stays with a JWK, which Node 20 and Node 24 both read fastest on this curve.
  const forms = PRIVATE_FORMS.filter(({ name }) => curve !== 'P-256' || name === 'JWK');
  const form = fastestForm(forms, keys[0], (input) => sign(hash, message, input));
  const samples = keys.map((key) => ({
    ...form.write(key),
    raw: rawSecret(key),
    publicPem: exportKey(key, 'spki-pem'),
  }));
  const entrant = entrants(samples, (signature: Uint8Array, { publicPem }) =>
    verify(hash, message, publicPem, signature),
  );
  return {
    title: `${curve} import a key and sign once (${form.name})`,
    ours: entrant('splitpow', ({ ours }) => createSigner(ours).sign(message)),
    peers: [
      entrant('node:crypto', ({ node }) => sign(hash, message, node)),
      entrant('@noble/curves', ({ raw }) => noble.sign(message, raw)),
    ],
  };
}

function verifyOnce(curve: CurveName, keys: readonly Key[]): Contest {
  const [hash, noble, message] = [hashOf(curve), nobleScheme(curve), randomBytes(32)];
  const signatures = keys.map((key) => createSigner(key).sign(message));
  const form = fastestForm(PUBLIC_FORMS, keys[0].publicKey, (input) => verify(hash, message, input, signatures[0]));
  const samples = keys.map(({ publicKey }, i) => ({
    ...form.write(publicKey),
    raw: exportKey(publicKey, 'raw'),
    message,
    signature: signatures[i],
  }));
  const entrant = entrants(
    samples,
    (valid: boolean, sample, work) => valid && !work({ ...sample, message: randomBytes(32) }),
  );
  return {
    title: `${curve} import a key and verify once (${form.name})`,
    ours: entrant('splitpow', (one) => createVerifier(one.ours).verify(one.message, one.signature)),
    peers: [
      entrant('node:crypto', (one) => verify(hash, one.message, one.node, one.signature)),
      entrant('@noble/curves', (one) => noble.verify(one.message, one.signature, one.raw)),
    ],
  };
}

export async function* newKeys(count: number): AsyncIterable<Contest> {
  for (const curve of CURVE_NAMES) {
    const keys: Key[] = [];
    while (keys.length < count) {
      keys.push(await generateKey(curve === 'Ed25519' ? { type: 'ed25519' } : { type: 'ec', curve }));
    }
    yield signOnce(curve, keys.slice(0, PRIVATE_KEYS));
    yield verifyOnce(curve, keys);
  }
}
