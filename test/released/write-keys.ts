/**
 * Has the built package make throwaway keys, export them and sign with them, and saves all that as keys-VERSION.json.
 * It never overwrites a file.
 */
import { writeFileSync } from 'node:fs';
import {
  createSigner,
  exportKey,
  generateKey,
  importKey,
  type Key,
  type KeyFormat,
  type KeyInput,
  type SignerOptions,
} from 'splitpow/sign';
import { manifest } from '../../scripts/support/project.js';
import { encode } from './encoding.js';

const { version } = manifest();
const message = 'A message signed by an earlier release';
const passphrase = 'a thröwaway passphrase';
const keys: Record<string, unknown> = {};

const HASHES = [
  'sha1',
  'sha224',
  'sha256',
  'sha384',
  'sha512',
  'sha512-256',
  'sha3-256',
  'sha3-384',
  'sha3-512',
] as const;

function formatsOf({ type, curve, isPrivate }: Key): KeyFormat[] {
  const formats: KeyFormat[] = isPrivate ? ['pkcs8-pem', 'pkcs8-der'] : ['spki-pem', 'spki-der'];
  if (type !== 'dsa' && type !== 'rsa-pss') formats.push('jwk');
  if (!isPrivate && type !== 'rsa-pss' && curve !== 'secp256k1') formats.push('ssh');
  if (!isPrivate && curve) formats.push('raw');
  if (!isPrivate && type === 'ec') formats.push('raw-compressed');
  return formats;
}

const files = (key: Key, formats = formatsOf(key)): object =>
  Object.fromEntries([...formats, 'numbers' as const].map((format) => [format, exportKey(key, format)]));

const signatures = (key: KeyInput, list: SignerOptions[]): object[] =>
  list.map((options) => ({ options, signature: createSigner(key, options).sign(new TextEncoder().encode(message)) }));

const encryptedTypes = new Set<string>();

/** Opening an encrypted file is slow, so only the first key of each type gets them. */
function add(name: string, key: Key, list: SignerOptions[]): void {
  const formats = encryptedTypes.has(key.type) ? [] : (['pkcs8-pem', 'pkcs8-der'] as const);
  encryptedTypes.add(key.type);
  keys[name] = {
    private: files(key),
    encrypted: Object.fromEntries(formats.map((format) => [format, exportKey(key, format, { passphrase })])),
    public: files(key.publicKey),
    signatures: signatures(key, [{}, ...list]),
  };
}

/** Only a JWK keeps an alg or a restriction. The private half of a large key is left out, since it is long and stands elsewhere. */
function addJwk(name: string, key: Key, signed: object[]): void {
  const jwk = importKey(exportKey(key, 'jwk'));
  const secret = key.bits < 2048 ? files(jwk, ['jwk']) : {};
  keys[name] = { private: secret, encrypted: {}, public: files(jwk.publicKey, ['jwk']), signatures: signed };
}

function addWithAlg(name: string, key: Key, alg: string, list: SignerOptions[]): void {
  const bound = importKey({ ...exportKey(key, 'jwk'), alg });
  addJwk(`${name} as a JWK for ${alg}`, bound, signatures(bound, list));
}

const withHashes = (options: SignerOptions = {}): SignerOptions[] => HASHES.map((hash) => ({ ...options, hash }));
const withAlgs = (algs: readonly SignerOptions['alg'][]): SignerOptions[] => algs.map((alg) => ({ alg }));
const DSA_OPTIONS: SignerOptions[] = [{ dsaEncoding: 'ieee-p1363' }, { deterministic: true }];

const smallRsa = await generateKey({ type: 'rsa', bits: 1024 });
add('RSA-1024', smallRsa, [{ padding: 'pss' }]);

const rsa = await generateKey({ type: 'rsa', bits: 2048 });
const RSA_ALGS = ['RS256', 'RS384', 'RS512', 'PS256', 'PS384', 'PS512'] as const;
add('RSA-2048', rsa, [
  ...withHashes(),
  ...withHashes({ padding: 'pss' }),
  ...([0, 20, 'digest', 'max', 'auto'] as const).map((saltLength) => ({ padding: 'pss' as const, saltLength })),
  ...withAlgs(RSA_ALGS),
]);
for (const alg of [...RSA_ALGS, 'RS1', 'PS1']) addWithAlg('RSA-2048', rsa, alg, [{}]);
for (const suffix of ['', '-256', '-384', '-512']) addWithAlg('RSA-2048', rsa, `RSA-OAEP${suffix}`, []);

const forPss = (key: Key, parameters: object): Key =>
  importKey({ ...exportKey(key, 'numbers'), type: 'rsa-pss', ...parameters } as KeyInput);
add('RSA-PSS-1024', forPss(smallRsa, {}), [{ hash: 'sha384' }]);
add('RSA-PSS-1024 with two hashes', forPss(smallRsa, { hash: 'sha384', mgf1Hash: 'sha1', saltLength: 24 }), []);
for (const saltLength of [20, 32]) {
  const key = forPss(rsa, { hash: 'sha256', mgf1Hash: 'sha256', saltLength });
  const name = `RSA-PSS-2048 with a salt of ${saltLength}`;
  if (saltLength === 20) add(name, key, []);
  else addJwk(`${name} as a JWK`, key, signatures(key, [{}]));
}

add('DSA-1024', await generateKey({ type: 'dsa', bits: 1024 }), [...withHashes(), ...DSA_OPTIONS]);
add('DSA-2048', await generateKey({ type: 'dsa', bits: 2048 }), DSA_OPTIONS);

const CURVES = [
  ['P-256', ['ES256', 'ESP256']] as const,
  ['P-384', ['ES384', 'ESP384']] as const,
  ['P-521', ['ES512', 'ESP512']] as const,
  ['secp256k1', ['ES256K']] as const,
];
for (const [curve, algs] of CURVES) {
  const key = await generateKey({ type: 'ec', curve });
  const common: SignerOptions[] = [...DSA_OPTIONS, { lowS: true }, { lowS: false }, { dsaEncoding: 'recoverable' }];
  add(curve, key, [...(curve === 'P-256' ? withHashes() : []), ...common, ...withAlgs(algs)]);
  for (const alg of algs) addWithAlg(curve, key, alg, [{}, { dsaEncoding: 'der' }]);
  if (curve !== 'secp256k1') continue;

  const xAlone = importKey({ type: 'ec', curve, publicKey: exportKey(key.publicKey, 'raw-x') });
  const signed = signatures(key, [{ scheme: 'bip340' }, { scheme: 'bip340', deterministic: true }]);
  keys['secp256k1 as an x alone'] = {
    private: {},
    encrypted: {},
    public: files(xAlone, ['raw-x']),
    signatures: signed,
  };
}

const ed25519 = await generateKey({ type: 'ed25519' });
add('Ed25519', ed25519, withAlgs(['EdDSA', 'Ed25519']));
for (const alg of ['EdDSA', 'Ed25519']) addWithAlg('Ed25519', ed25519, alg, [{}]);
for (const [member, value] of Object.entries({ use: 'sig', key_ops: ['sign', 'verify'] })) {
  const bound = importKey({ ...exportKey(ed25519, 'jwk'), [member]: value });
  addJwk(`Ed25519 as a JWK with ${member}`, bound, signatures(bound, [{}]));
}

const note = `Throwaway keys that guard nothing. splitpow ${version} made all of this, when write-keys.ts ran it.`;
const text = JSON.stringify({ note, message, passphrase, keys }, encode, 2);
writeFileSync(new URL(`keys-${version}.json`, import.meta.url), `${text}\n`, { flag: 'wx' });
