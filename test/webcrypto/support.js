/** What the tests of splitpow/webcrypto share. It runs in browsers too. */
import { ed25519 } from '@noble/curves/ed25519.js';
import { p256, p384, p521 } from '@noble/curves/nist.js';
import { install, crypto as provider } from '../../src/entries/webcrypto.js';
import { seeded, toBytes } from '../support/reference.js';

const { subtle } = globalThis.crypto;
const prototype = Object.getPrototypeOf(subtle);
const METHODS = ['importKey', 'exportKey', 'generateKey', 'sign', 'verify'];
export const ORIGINALS = Object.fromEntries(METHODS.map((name) => [name, prototype[name]]));

/** The platform's own methods, whatever has been installed since. */
export const platform = Object.fromEntries(METHODS.map((name) => [name, ORIGINALS[name].bind(subtle)]));

/** The platform answers this many calls with a key before splitpow takes over. */
export const FIRST_CALLS = 4;

/** The two ways in. `open` gives the SubtleCrypto to call, and a function that leaves all as it was. */
export const ROUTES = [
  { route: 'the provider', open: () => [provider.subtle, () => {}] },
  { route: 'install()', open: () => [subtle, install()] },
];

/** Counts the calls that reach the platform. It must start before `install()`, to lie beneath it. */
export function watchPlatform() {
  const calls = Object.fromEntries(METHODS.map((name) => [name, 0]));
  for (const name of METHODS) {
    prototype[name] = function (...args) {
      calls[name]++;
      return Reflect.apply(ORIGINALS[name], this, args);
    };
  }
  return { calls, stop: () => void Object.assign(prototype, ORIGINALS) };
}

/** Runs `use` with a route's SubtleCrypto, and with the counts of the calls that reach the platform. */
export async function through({ open }, use) {
  const { calls, stop } = watchPlatform();
  const [ours, close] = open();
  try {
    return await use(ours, calls);
  } finally {
    close();
    stop();
  }
}

export const base64url = (bytes) =>
  btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');

const ecdsa = (namedCurve, hash, peer) => ({
  kind: namedCurve,
  keyAlgorithm: { name: 'ECDSA', namedCurve },
  algorithm: { name: 'ECDSA', hash },
  order: peer.Point.Fn.ORDER,
  jwks(seed) {
    const size = peer.Point.Fn.BYTES;
    const d = toBytes(1n + seeded(seed).below(peer.Point.Fn.ORDER - 1n), size);
    const point = peer.getPublicKey(d, false);
    const [x, y] = [point.subarray(1, 1 + size), point.subarray(1 + size)].map(base64url);
    const half = { kty: 'EC', crv: namedCurve, x, y };
    return { sign: { ...half, d: base64url(d) }, verify: half };
  },
});

export const ED25519 = {
  kind: 'Ed25519',
  keyAlgorithm: { name: 'Ed25519' },
  algorithm: { name: 'Ed25519' },
  jwks(seed) {
    const d = seeded(seed).bytes(32);
    const half = { kty: 'OKP', crv: 'Ed25519', x: base64url(ed25519.getPublicKey(d)) };
    return { sign: { ...half, d: base64url(d) }, verify: half };
  },
};

export const KINDS = [
  ecdsa('P-256', 'SHA-256', p256),
  ecdsa('P-384', 'SHA-384', p384),
  ecdsa('P-521', 'SHA-512', p521),
  ED25519,
];

/** The seed's key pair, as `{ sign, verify }`. */
export async function importPair(side, { jwks, keyAlgorithm }, seed, extractable = true) {
  const read = (usage) => side.importKey('jwk', jwks(seed)[usage], keyAlgorithm, extractable, [usage]);
  return { sign: await read('sign'), verify: await read('verify') };
}

export const MESSAGE = Uint8Array.of(1, 2, 3);

/** Uses a pair until splitpow has taken it over, and gives a signature of MESSAGE. */
export async function warm(side, algorithm, pair) {
  let signature;
  for (let i = 0; i < FIRST_CALLS; i++) {
    signature = await side.sign(algorithm, pair.sign, MESSAGE);
    await side.verify(algorithm, pair.verify, signature, MESSAGE);
  }
  return signature;
}

/** What a caller sees of a call: a throw, a rejection or a value. */
export async function outcomeOf(call, describe = (value) => value) {
  const shown = ({ name, message, code }) => ({ name, message, code });
  let promise;
  try {
    promise = call();
  } catch (error) {
    return { thrown: shown(error) };
  }
  return promise.then(
    async (value) => ({ value: await describe(value) }),
    (error) => ({ rejected: shown(error) }),
  );
}
