/** The entry points that have one curve, against node:crypto and @noble/curves. */
import { createPrivateKey, createPublicKey, sign, verify, webcrypto } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { CURVE_PARAMETERS } from '../../src/entries/all-curves.js';
import * as onCurves from '../../src/entries/curves.js';
import * as all from '../../src/entries/sign.js';
import { expectError } from '../support/errors.js';
import { fromBytes, seeded, toBytes } from '../support/reference.js';
import { expectedMultiple, orderOf, peerMultiple, peerPublicKey, sizeOf } from './support.js';

const ENTRIES = await Promise.all(
  Object.values(CURVE_PARAMETERS).map(async ({ name: curve, module, jose }) => {
    const random = seeded(`entry/${curve}`);
    const isEdwards = curve === 'Ed25519';
    const secret = isEdwards ? random.bytes(32) : toBytes(random.below(orderOf(curve)), sizeOf(curve));
    const numbers = isEdwards ? { seed: secret } : { d: secret };
    const typed = isEdwards ? { type: 'ed25519', ...numbers } : { type: 'ec', curve, ...numbers };
    const native = createPrivateKey(all.exportKey(all.importKey(typed), 'pkcs8-pem'));
    const entry = await import(`../../src/entries/${module}.ts`);
    return { curve, module, isEdwards, secret, numbers, typed, native, entry, hash: jose.hash ?? null };
  }),
);
const message = Buffer.from('one curve');

describe.each(ENTRIES)(
  'splitpow/$module',
  ({ curve, module, isEdwards, secret, numbers, typed, native, entry, hash }) => {
    const { createSigner, createVerifier, exportKey, fixedPoint, fixedPointAsync, generateKey, importKey } = entry;
    const jwk = native.export({ format: 'jwk' });
    const publicJwk = createPublicKey(native).export({ format: 'jwk' });
    const publicKey = peerPublicKey(curve, secret);

    test('has the functions of splitpow/sign and splitpow/curves', () => {
      const absent = [
        'importKeys',
        ...(isEdwards ? ['recoverPublicKey', 'recoverPublicKeys', 'verifyManyDigests'] : []),
      ];
      const signing = Object.keys(all).filter((name) => !absent.includes(name));
      expect(Object.keys(entry).sort()).toEqual([...signing, ...Object.keys(onCurves)].sort());
    });

    test('signs with a private key in each form that it takes', () => {
      const asBigint = isEdwards ? [] : [{ d: fromBytes(secret) }, { curve, d: secret }];
      const whole = exportKey(importKey(numbers), 'numbers');
      for (const key of [
        numbers,
        typed,
        { ...numbers, publicKey },
        ...asBigint,
        whole,
        jwk,
        { keys: [jwk] },
        all.importKey(native),
      ]) {
        const signer = createSigner(key);
        expect(verify(hash, message, native, signer.sign(message))).toBe(true);
        expect(exportKey(signer.publicKey, 'jwk')).toEqual(publicJwk);
      }
    });

    test('verifies with a public key in each form', () => {
      const signature = sign(hash, message, native);
      const point = isEdwards ? undefined : expectedMultiple(curve, fromBytes(secret));
      const others = point ? [point, { publicKey: peerMultiple(curve, fromBytes(secret)).toBytes(true) }] : [];
      for (const key of [{ publicKey }, publicJwk, numbers, ...others]) {
        for (const options of [undefined, { budget: '16 KiB' }]) {
          const verifier = createVerifier(key, options);
          expect([verifier.verify(message, signature), verifier.verify('other', signature)]).toEqual([true, false]);
          expect(exportKey(verifier.publicKey, 'jwk')).toEqual(publicJwk);
        }
      }
      expectError(() => createSigner({ publicKey }), 'PRIVATE_KEY_REQUIRED');
    });

    test('shares its keys with splitpow/sign', async () => {
      const key = all.importKey(native);
      expect(importKey(key)).toBe(key);
      const made = await generateKey({ curve });
      expect(made).toMatchObject({ curve, isPrivate: true });
      expect(verify(hash, message, all.exportKey(made, 'spki-pem'), all.createSigner(made).sign(message))).toBe(true);
    });

    test('says what to pass in place of text, bytes and objects of the platform', async () => {
      const wanted = new RegExp(`splitpow/${module} takes a Key, a JWK, { ${Object.keys(numbers)} } or { publicKey }`);
      const der = native.export({ type: 'pkcs8', format: 'der' });
      const bare = [secret, publicKey, secret.buffer, new DataView(secret.buffer), der];
      for (const call of [importKey, createSigner, createVerifier]) {
        for (const input of bare) expectError(() => call(input), 'UNSUPPORTED_KEY', wanted);
        expectError(
          () => call(native.export({ type: 'pkcs8', format: 'pem' })),
          'UNSUPPORTED_KEY',
          /PEM.*splitpow\/sign/,
        );
        expectError(() => call(JSON.stringify(jwk)), 'UNSUPPORTED_KEY', /JSON\.parse/);
        expectError(() => call(native), 'UNSUPPORTED_KEY', /export\({ format: 'jwk' }\)/);
      }
      // WebCrypto lacks secp256k1, but the advice is the same for any of its keys.
      const algorithm = isEdwards ? curve : { name: 'ECDSA', namedCurve: curve.replace('secp256k1', 'P-256') };
      const pair = await webcrypto.subtle.generateKey(algorithm, true, ['sign', 'verify']);
      expectError(() => importKey(pair.privateKey), 'INVALID_ARGUMENT', /subtle\.exportKey/);
      expectError(() => importKey(pair), 'INVALID_ARGUMENT', /its privateKey or its publicKey/);
      expectError(() => importKey({ publicKey: importKey(numbers) }), 'INVALID_ARGUMENT', /its publicKey/);
      expectError(() => importKey({ ...jwk, kty: undefined }), 'INVALID_ARGUMENT', /kty/);
      expectError(() => importKey(generateKey()), 'INVALID_ARGUMENT', /await/);
      for (const input of [undefined, null, 5n, {}, [secret]]) expectError(() => importKey(input), 'INVALID_ARGUMENT');
    });

    test('drops no secret that goes by another name', () => {
      for (const name of ['secretKey', 'privateKey', isEdwards ? 'd' : 'seed']) {
        expectError(
          () => importKey({ [name]: secret, publicKey }),
          'INVALID_ARGUMENT',
          new RegExp(`called ${Object.keys(numbers)}.*not '${name}'`),
        );
      }
    });

    test.each(ENTRIES.filter((other) => other.curve !== curve))('refuses a key on $curve', async (other) => {
      const key = all.importKey(other.native);
      for (const input of [key, key.publicKey, other.typed, all.exportKey(key, 'jwk')]) {
        for (const call of [importKey, createSigner, createVerifier])
          expectError(() => call(input), 'UNSUPPORTED_KEY', new RegExp(curve));
      }
      expectError(() => importKey({ ...numbers, curve: other.curve }), 'UNSUPPORTED_KEY');
      expectError(() => exportKey(key, 'jwk'), 'UNSUPPORTED_KEY');
      expectError(() => fixedPoint({ curve: other.curve }), 'INVALID_OPTION', new RegExp(curve));
      const options = { type: other.typed.type, curve: other.typed.curve };
      await expect(generateKey(options)).rejects.toMatchObject({ code: 'INVALID_OPTION' });
    });

    test('writes no PEM or DER, and says what does', () => {
      expectError(() => exportKey(importKey(numbers), 'pkcs8-pem'), 'INVALID_ARGUMENT', /'jwk'.*splitpow\/sign/);
    });

    test('makes tables, with or without the name of the curve', async () => {
      const k = fromBytes(secret.subarray(1));
      for (const table of [
        fixedPoint(),
        fixedPoint({ curve, budget: 4096 }),
        await fixedPointAsync({ budget: 4096 }),
      ]) {
        expect(table.multiply(k)).toEqual(expectedMultiple(curve, k));
      }
    });
  },
);
