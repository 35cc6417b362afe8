import assert from 'node:assert/strict';
import { constants, generateKeyPairSync, randomBytes, sign, verify } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import { choose, signed, verdict } from './sign-support.js';
import { inChromium, inEachBrowser } from './support.js';

const MESSAGE = 'Grüße, <b>world</b>';

inEachBrowser({
  async 'a key generated in the page makes a signature that node:crypto verifies'(demo) {
    for (const [scheme, hash] of Object.entries({
      ed25519: null,
      p256: 'sha256',
      p521: 'sha512',
      secp256k1: 'sha256',
      rsa2048: 'sha256',
      dsa2048: 'sha256',
    })) {
      await demo.open(`#sign?scheme=${scheme}`);
      await demo.page.click('#generate-button');
      await demo.until('#key-status', /private key/);
      await demo.paste('#sign-message', MESSAGE);
      const signature = await signed(demo);
      assert.ok(verify(hash, Buffer.from(MESSAGE), await demo.value('#public-key'), signature), scheme);
      assert.match(await verdict(demo), /✓ Valid/);
      await demo.paste('#verify-message', `${MESSAGE}!`);
      assert.equal(await demo.text('#verify-status'), '');
      assert.match(await verdict(demo), /Not valid/);
      assert.equal(await demo.hash(), `#sign?scheme=${scheme}`);
    }
  },

  async 'a pasted key signs a file, with the chosen hash and padding'(demo) {
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    const folder = mkdtempSync(join(tmpdir(), 'splitpow-demo-'));
    const contents = randomBytes(100_000);
    try {
      writeFileSync(join(folder, 'message.bin'), contents);
      await demo.open('#sign?hash=sha384&padding=pss');
      await demo.paste('#private-key', String(privateKey.export({ type: 'pkcs1', format: 'pem' })));
      await choose(demo, '#sign-file', join(folder, 'message.bin'));
      assert.ok(
        verify('sha384', contents, { key: privateKey, padding: constants.RSA_PKCS1_PSS_PADDING }, await signed(demo)),
      );
      assert.match(await verdict(demo), /✓ Valid/);
    } finally {
      rmSync(folder, { recursive: true });
    }
  },

  async "node:crypto's signature verifies in the page, and bad input is explained"(demo) {
    const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-384' });
    await demo.open('#sign');
    await demo.paste('#public-key', JSON.stringify(publicKey.export({ format: 'jwk' })));
    await demo.paste('#verify-message', MESSAGE);
    await demo.paste('#verify-signature', sign('sha384', Buffer.from(MESSAGE), privateKey).toString('base64'));
    assert.match(await verdict(demo), /✓ Valid/);
    await demo.paste('#verify-signature', '???');
    await demo.page.click('#verify-button');
    await demo.until('#verify-signature-complaint', /Base64/);
    await demo.page.click('#sign-button');
    await demo.until('#private-key-complaint', /key first/);
    assert.equal(await demo.count('#private-key:focus'), 1);
    await demo.type('#private-key', 'not a key');
    await demo.until('#private-key-complaint', /No key was found/);
    await demo.paste('#private-key', JSON.stringify(publicKey.export({ format: 'jwk' })));
    await demo.until('#private-key-complaint', /public key, which can only verify/);
  },
});

inChromium({
  async 'a pasted secp256k1 key signs with a low s, and a high s verifies too'(demo) {
    const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'secp256k1' });
    const { Signature, Point } = secp256k1;
    await demo.open('#sign');
    await demo.paste('#sign-message', MESSAGE);
    for (const text of [
      String(privateKey.export({ type: 'sec1', format: 'pem' })),
      String(privateKey.export({ type: 'pkcs8', format: 'pem' })),
      JSON.stringify(privateKey.export({ format: 'jwk' })),
    ]) {
      await demo.paste('#private-key', text);
      await demo.until('#key-status', /^ECDSA secp256k1 private key$/);
      const signature = await signed(demo);
      assert.ok(verify('sha256', Buffer.from(MESSAGE), publicKey, signature));
      const { r, s } = Signature.fromBytes(signature, 'der');
      assert.ok(s <= Point.Fn.ORDER / 2n);
      const high = new Signature(r, Point.Fn.neg(s)).toBytes('der');
      await demo.paste('#verify-signature', Buffer.from(high).toString('base64'));
      assert.match(await verdict(demo), /✓ Valid/);
    }
  },

  async 'generating can be cancelled'(demo) {
    await demo.open('#sign?scheme=rsa3072');
    const label = await demo.page.$eval('button#generate-button', (button) => {
      button.click();
      const running = button.textContent;
      button.click();
      return running;
    });
    assert.equal(label, 'Cancel');
    await demo.page.waitForFunction(() => document.getElementById('generate-button')?.textContent === 'Generate');
    assert.deepEqual([await demo.value('#private-key'), await demo.text('#private-key-complaint')], ['', '']);
  },
});
