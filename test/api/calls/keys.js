/** Calls that read, write and generate keys. */
import { createPublicKey } from 'node:crypto';
import { expect } from 'vitest';
import { fromBytes } from '../../support/reference.js';
import { load } from '../library.js';
import { call, EC_CURVES, equals, HASH_NAMES, KERNELS, newKey, progressCalls, vary } from './table.js';

const { exportKey, importKey } = await load('splitpow/sign');
const { p, g, order } = (await load('splitpow/groups')).rfc5114_1024_160;

const bytesOf = (text) => Uint8Array.from(Buffer.from(text, 'base64url'));
const jwkOf = (type, options) => newKey(type, options).export({ format: 'jwk' });
const integersOf = (jwk, names) => Object.fromEntries(names.map((name) => [name, fromBytes(bytesOf(jwk[name]))]));

const privateKey = newKey('rsa', { modulusLength: 1024 });
const publicKey = createPublicKey(privateKey);
const key = importKey(privateKey);
const jwk = privateKey.export({ format: 'jwk' });
const rsa = { type: 'rsa', ...integersOf(jwk, ['n', 'e', 'd', 'p', 'q']) };
const written = (from, type, format) => from.export({ type, format });
const der = Uint8Array.from(written(privateKey, 'pkcs8', 'der'));

const imports = (input, numbers = input) =>
  call('importKey', [input], (result) => expect(exportKey(result, 'numbers')).toMatchObject(numbers));
const jwkImports = (input, numbers) => [imports(input, numbers), imports({ keys: [input] }, numbers)];

function curveImports(curve) {
  const jwk = jwkOf('ec', { namedCurve: curve });
  const { d, x, y } = integersOf(jwk, ['d', 'x', 'y']);
  const point = { type: 'ec', curve, x, y };
  const publicKey = Uint8Array.of(4, ...bytesOf(jwk.x), ...bytesOf(jwk.y));
  return [imports({ ...point, d }), imports({ type: 'ec', curve, publicKey }, point), ...jwkImports(jwk, point)];
}

const edwards = jwkOf('ed25519');
const dsa = { type: 'dsa', p, q: order, g, y: g, x: 1n };
const PSS = { ...rsa, type: 'rsa-pss', hash: 'sha256', mgf1Hash: 'sha256', saltLength: 20 };

const EXPORTS = {
  'pkcs8-pem': written(privateKey, 'pkcs8', 'pem'),
  'pkcs8-der': der,
  'spki-pem': written(publicKey, 'spki', 'pem'),
  'spki-der': Uint8Array.from(written(publicKey, 'spki', 'der')),
  jwk,
  numbers: rsa,
};

const generates = (options, numbers) =>
  call('generateKey', [options], (result) => {
    expect(result).toMatchObject({ type: options.type, isPrivate: true, ...(options.bits && { bits: options.bits }) });
    expect(exportKey(result, 'numbers')).toMatchObject(numbers ?? {});
  });

const GROUP = { p, q: order, g };
const KEY_TYPES = [
  { type: 'rsa', bits: 512 },
  { type: 'dsa', group: GROUP },
  { type: 'ec', curve: 'P-256' },
  { type: 'ed25519' },
];

export const keyCalls = [
  ...[key, privateKey, EXPORTS['pkcs8-pem'], der, der.buffer, rsa].map((input) => imports(input, rsa)),
  ...jwkImports({ ...jwk, alg: 'RS256', kid: 'one', use: 'sig', key_ops: ['sign'], ext: true }, rsa),
  ...jwkImports({ ...jwk, ext: false }, rsa),
  ...EC_CURVES.flatMap(curveImports),
  ...vary(PSS, { hash: HASH_NAMES, mgf1Hash: HASH_NAMES }).map((numbers) => imports(numbers)),
  imports(dsa),
  imports({ type: 'ed25519', seed: bytesOf(edwards.d), publicKey: bytesOf(edwards.x) }),

  ...Object.entries(EXPORTS).map(([format, expected]) => call('exportKey', [key, format], equals(expected))),

  ...KEY_TYPES.flatMap((type) => [
    ...vary(type, { kernel: KERNELS }).map((options) => generates(options)),
    ...progressCalls('generateKey', (options) => [{ ...type, ...options }]),
  ]),
  generates({ type: 'rsa', bits: 512, e: 17n }, { e: 17n }),
  ...[GROUP, { p, g, order }, importKey(dsa)].map((group) => generates({ type: 'dsa', group }, GROUP)),
  generates({ type: 'dsa', bits: 1024, orderBits: 168 }, { q: expect.toSatisfy((q) => q >> 167n === 1n) }),
  ...EC_CURVES.map((curve) => generates({ type: 'ec', curve }, { curve })),
];
