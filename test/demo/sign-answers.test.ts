/** What the Sign view shows belongs to its present inputs, and nothing that a visitor put there is lost. */
import assert from 'node:assert/strict';
import { generateKeyPairSync, sign, verify } from 'node:crypto';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DEMO_FOLDER } from '../../demo/tools/bundle.js';
import { hasOpenSsl } from '../keys/tools.js';
import { choose, pem, runInShell, scratchFolder, signed, verdict } from './sign-support.js';
import { type Demo, inChromium, inEachBrowser } from './support.js';

const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-384' });

async function openWithKey(demo: Demo): Promise<void> {
  await demo.open('#sign');
  await demo.paste('#private-key', pem(privateKey));
  await demo.until('#key-status', /P-384 private/);
}

/** Holds every job back from its worker. The function that it gives lets them go, and tells how many there were. */
async function holdJobs(demo: Demo): Promise<() => Promise<number>> {
  const held = await demo.page.evaluateHandle(() => {
    const post = Worker.prototype.postMessage;
    const jobs: [Worker, unknown][] = [];
    Worker.prototype.postMessage = function (job: unknown) {
      jobs.push([this, job]);
    };
    return { post, jobs };
  });
  return () =>
    held.evaluate(({ post, jobs }) => {
      Worker.prototype.postMessage = post;
      for (const [worker, job] of jobs) worker.postMessage(job);
      return jobs.length;
    });
}

const answers = async (demo: Demo): Promise<string[]> => [
  await demo.value('#signature'),
  await demo.text('#openssl'),
  await demo.text('#verify-status'),
];

/** Gives the path of a new file that holds this text. */
function fileWith(text: string): string {
  const path = join(scratchFolder(), 'message.txt');
  writeFileSync(path, text);
  return path;
}

/** Gives a withdrawal a moment to come, and then asserts that it has. */
async function assertWithdrawn(demo: Demo, why: string): Promise<void> {
  const isBare = (): boolean => !document.querySelector(':is(#openssl, #verify-status):not(:empty)');
  await demo.page.waitForFunction(isBare, { timeout: 20_000, polling: 20 }).catch(() => {});
  assert.deepEqual(await answers(demo), ['', '', ''], why);
}

inEachBrowser({
  async 'a file that is edited and chosen again loses its signature and its verdict'(demo) {
    const path = fileWith('Pay 10');
    await openWithKey(demo);
    await choose(demo, '#sign-file', path);
    // Firefox treats an edit that keeps the size differently from one that does not.
    for (const [chooser, text] of [
      ['#verify-file', 'Pay 90'],
      ['#sign-file', 'Pay 70'],
      ['#verify-file', 'Pay 700'],
    ]) {
      await signed(demo);
      await demo.page.$eval('button#take-signed', (button) => button.click());
      assert.match(await verdict(demo), /✓ Valid/);
      writeFileSync(path, text);
      await choose(demo, chooser, path);
      await assertWithdrawn(demo, text);
      await choose(demo, chooser === '#sign-file' ? '#verify-file' : '#sign-file', path);
      assert.match(await verdict(demo), /Not valid/);
    }
    assert.ok(verify('sha384', Buffer.from('Pay 700'), publicKey, await signed(demo)));
  },

  async 'a cancelled chooser loses nothing, and coming back to the window finds an edit'(demo) {
    const path = fileWith('Pay 10');
    await openWithKey(demo);
    await choose(demo, '#sign-file', path);
    await signed(demo);
    await verdict(demo);
    const before = await answers(demo);
    const release = await holdJobs(demo);
    const [chooser] = await Promise.all([demo.page.waitForFileChooser(), demo.page.click('#verify-file')]);
    await chooser.cancel();
    for (const verb of ['sign', 'verify']) await demo.until(`#${verb}-activity`, /^Checking that the file/);
    await release();
    for (const verb of ['sign', 'verify']) await demo.until(`#${verb}-activity`, /^$/);
    assert.deepEqual(await answers(demo), before);
    assert.match(await demo.value('#verify-file'), /message\.txt$/);

    writeFileSync(path, 'Pay 90');
    await demo.page.evaluate(() => dispatchEvent(new Event('focus')));
    await assertWithdrawn(demo, 'after the edit');
    for (const verb of ['sign', 'verify']) assert.match(await demo.text(`#${verb}-file-complaint`), /changed/);
  },

  async "the commands verify a file's signature, and a file that has gone is explained"(demo) {
    const folder = scratchFolder();
    const path = join(folder, "it's $mine.txt");
    writeFileSync(path, 'one\r\ntwo\r\n');
    await openWithKey(demo);
    await choose(demo, '#sign-file', path);
    await signed(demo);
    const name = (await demo.text('#openssl-note')).match(/called ([\w-]+)/)?.[1] ?? '';
    renameSync(path, join(folder, name));
    if (hasOpenSsl) assert.match(runInShell(await demo.text('#openssl'), folder), /Verified OK/);
    rmSync(join(folder, name));
    await demo.page.click('#verify-button');
    await demo.until('#verify-file-complaint', /cannot be read/);
  },

  async 'the page signs and verifies when it is opened as a file'(demo) {
    await demo.page.goto(`${pathToFileURL(join(DEMO_FOLDER, 'index.html'))}#sign`);
    await demo.paste('#private-key', pem(privateKey));
    await demo.type('#sign-message', 'Hi');
    await demo.until('#key-status', /P-384 private/);
    assert.ok(verify('sha384', Buffer.from('Hi'), publicKey, await signed(demo)));
    assert.match(await verdict(demo), /✓ Valid/);
  },
});

inChromium({
  async 'the menus of one panel leave the answer of the other alone'(demo) {
    await openWithKey(demo);
    const signature = (await signed(demo)).toString('base64');
    await demo.page.select('#verify-hash', 'sha512');
    assert.equal(await demo.value('#signature'), signature);
    assert.match(await verdict(demo), /Not valid/);
    await demo.page.click('#take-signed');
    assert.match(await verdict(demo), /✓ Valid/);

    await demo.paste('#verify-signature', sign('sha384', Buffer.from('Meet me at noon.'), privateKey).toString('hex'));
    await verdict(demo);
    await demo.page.select('#hash', 'sha256');
    assert.match(await demo.text('#verify-status'), /✓ Valid/);
    assert.equal(await demo.text('#sign-activity'), 'The signature was for the earlier hash. Sign again.');
    await demo.open(await demo.hash());
    assert.deepEqual([await demo.value('#hash'), await demo.value('#verify-hash')], ['sha256', '']);
    await demo.open('#sign?hash=sha512&padding=pss');
    assert.deepEqual([await demo.value('#verify-hash'), await demo.value('#verify-padding')], ['sha512', 'pss']);
  },

  async 'what a button at the foot of the window brings is scrolled into it'(demo) {
    await demo.page.setViewport({ width: 375, height: 600 });
    await demo.open('#sign');
    for (const [button, brought] of [
      ['#verify-button', '#public-key-complaint'],
      ['#generate-button', '#private-key'],
      ['#sign-button', '#signature'],
      ['#verify-button', '#verify-detail'],
    ]) {
      await demo.page.$eval(button, (element) => element.scrollIntoView({ block: 'end' }));
      await demo.page.click(button);
      await demo.until(brought, /./);
      const [top, bottom] = await demo.page.$eval(brought, (element) => {
        const { top, bottom } = element.getBoundingClientRect();
        return [top, bottom];
      });
      assert.ok(top >= 0 && bottom <= 600, `${brought} is at ${top} to ${bottom}`);
    }
  },

  async 'every key that Generate replaces can be put back'(demo) {
    await openWithKey(demo);
    const keys = [pem(privateKey)];
    while (keys.length < 3) {
      await demo.page.click('#generate-button');
      await demo.until('#generate-activity', /^$/);
      keys.push(await demo.value('#private-key'));
    }
    for (const at of [1, 0, 2]) {
      await demo.page.click('#restore-key');
      assert.equal(await demo.value('#private-key'), keys[at]);
    }
  },

  async 'a menu, Back or a key press withdraws the signature and the verdict'(demo) {
    await openWithKey(demo);
    assert.equal(await demo.text('#hash :checked'), 'Default: SHA-384');
    assert.equal(await demo.count('#padding:disabled'), 1);
    for (const change of [() => demo.page.select('#hash', 'sha512'), () => demo.back()]) {
      await signed(demo);
      assert.match(await verdict(demo), /✓ Valid/);
      await change();
      assert.deepEqual(await answers(demo), ['', '', '']);
    }
    assert.match(await verdict(demo), /Not valid/);
    assert.match(await demo.text('#verify-detail'), /with SHA-384.*valid with SHA-512/);
    for (const box of ['#verify-message', '#verify-signature', '#public-key', '#sign-message', '#private-key']) {
      await signed(demo);
      await verdict(demo);
      await demo.page.type(box, ' ');
      assert.equal((await answers(demo))[/verify|public/.test(box) ? 2 : 0], '', box);
    }
  },

  async 'a slow job can be cancelled, counts a double click once, and stops when an input changes'(demo) {
    await openWithKey(demo);
    const release = await holdJobs(demo);
    await demo.page.click('#sign-button', { count: 2 });
    assert.equal(await demo.text('#sign-button'), 'Cancel');
    assert.equal(await demo.count('#sign-progress:not([hidden])'), 1);
    await demo.type('#sign-message', 'Later');
    assert.match(await demo.text('#sign-activity'), /Stopped/);
    await demo.page.click('#sign-button');
    await demo.page.keyboard.press('Enter');
    assert.equal(await demo.text('#sign-activity'), 'Cancelled.');
    assert.equal(await release(), 2);
    assert.ok(verify('sha384', Buffer.from('Later'), publicKey, await signed(demo)));
  },

  async 'neither generating nor signing loses what a visitor put in a box'(demo) {
    await demo.open('#sign');
    const release = await holdJobs(demo);
    await demo.page.click('#generate-button');
    await demo.paste('#private-key', pem(privateKey));
    await release();
    await demo.type('#verify-message', 'Mine');
    const signature = await signed(demo);
    assert.equal(await demo.value('#private-key'), pem(privateKey));
    assert.deepEqual([await demo.value('#verify-message'), await demo.value('#verify-signature')], ['Mine', '']);
    await demo.page.click('#take-signed');
    assert.equal(await demo.value('#verify-signature'), signature.toString('base64'));

    await demo.page.click('#generate-button');
    await demo.until('#key-status', /Ed25519/);
    assert.equal(await demo.count('#hash:disabled'), 1);
    await demo.page.click('#restore-key');
    assert.equal(await demo.value('#private-key'), pem(privateKey));
  },

  async 'a huge paste is turned away'(demo) {
    await demo.open('#sign');
    for (const box of ['#private-key', '#sign-message', '#verify-signature']) {
      const landed = await demo.page.$eval(box, (element) =>
        [1e3, 1e6].map((length) =>
          element.dispatchEvent(new InputEvent('beforeinput', { data: 'x'.repeat(length), cancelable: true })),
        ),
      );
      assert.deepEqual(landed, [true, false]);
      assert.match(await demo.text(`${box}-complaint`), /Nothing was pasted/);
    }
  },

  async 'a copy button copies what is there at the click, and says when there is nothing'(demo) {
    await openWithKey(demo);
    const copied = await demo.page.evaluateHandle(() => {
      const texts: string[] = [];
      navigator.clipboard.writeText = async (text) => void texts.push(text);
      return texts;
    });
    await demo.page.click('#sign-button + button');
    assert.equal(await demo.text('#sign-button + button'), 'Nothing to copy');
    const signature = await signed(demo);
    await demo.page.click('#sign-button + button');
    assert.deepEqual(await copied.jsonValue(), [signature.toString('base64')]);
  },

  async 'only a key that is known to be public is printed'(demo) {
    await openWithKey(demo);
    const unprinted = (): Promise<number> => demo.count('.screen-only :is(#private-key, #public-key)');
    await signed(demo);
    await demo.until('#public-key-status', /public key/);
    assert.equal(await unprinted(), 1);
    await demo.paste('#public-key', pem(privateKey));
    assert.equal(await unprinted(), 2);
    await demo.until('#public-key-status', /only the public half/);
    assert.equal(await unprinted(), 2);
  },
});
