import assert from 'node:assert/strict';
import { type Demo, inEachBrowser } from './support.js';

const entries = (demo: Demo): Promise<number> => demo.page.evaluate(() => history.length);
const theme = (demo: Demo): Promise<string | undefined> => demo.page.$eval('html', (html) => html.dataset.theme);

async function forward(demo: Demo): Promise<void> {
  await demo.page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener('popstate', () => resolve(true), { once: true });
        history.forward();
      }),
  );
}

inEachBrowser({
  async 'a run of edits is one entry however slow, and another control or a choice starts the next'(demo) {
    await demo.open('#tradeoffs');
    const before = await entries(demo);
    await demo.type('#budget', '64kB', async (typed) => void (await demo.hashMatching(new RegExp(`=${typed}$`))));
    await demo.page.focus('#budget-slider');
    await demo.page.keyboard.press('Home');
    await demo.hashMatching(/=4\+KiB/);
    await demo.page.keyboard.press('End');
    const dragged = await demo.value('#budget');
    await demo.page.select('#group', 'P-256');
    await demo.page.keyboard.press('Home');
    const last = await demo.value('#budget');
    assert.equal(await entries(demo), before + 4);

    for (const budget of [dragged, dragged, '64kB', '1 MiB']) {
      await demo.back();
      assert.equal(await demo.value('#budget'), budget);
    }
    for (const budget of ['64kB', dragged, dragged, last]) {
      await forward(demo);
      assert.equal(await demo.value('#budget'), budget);
    }
  },

  async 'Forward restores the keys typed just before Back, and an edit after it is a new entry'(demo) {
    await demo.open('#tradeoffs');
    await demo.type('#budget', '300k');
    await demo.back();
    await forward(demo);
    assert.deepEqual([await demo.value('#budget'), await demo.hash()], ['300k', '#tradeoffs?budget=300k']);
    await demo.type('#budget', '2m');
    await demo.back();
    assert.equal(await demo.value('#budget'), '300k');
  },

  async 'a choice that changes nothing adds no entry, and writes the address at once'(demo) {
    await demo.open('');
    const before = await entries(demo);
    await demo.page.click('nav a');
    await demo.type('#budget', '2m');
    const hash = await demo.page.$eval('nav a', (link) => {
      const budget = document.getElementById('budget') as HTMLInputElement;
      budget.value = '2mb';
      budget.dispatchEvent(new Event('input'));
      link.click();
      return location.hash;
    });
    assert.deepEqual([hash, await entries(demo)], ['#tradeoffs?budget=2mb', before + 1]);
  },

  async 'Back and Forward keep numbers that the address may not hold, and a reload says that they are lost'(demo) {
    const [first, second] = ['1234567890123456789012', '9876543210987654321098'];
    await demo.open('#lessons?lesson=m-ary');
    await demo.paste('#field-exponent', first);
    await demo.type('#field-base', '5');
    await demo.paste('#field-exponent', second);
    await demo.back();
    assert.equal(await demo.value('#field-exponent'), first);
    await forward(demo);
    assert.equal(await demo.value('#field-exponent'), second);
    const kept = await demo.page.evaluate(() =>
      JSON.stringify([location.href, history.state, localStorage, sessionStorage]),
    );
    assert.ok(!kept.includes(second), kept);
    assert.equal(await demo.count('#numbers-lost'), 0);
    await demo.reload();
    assert.match(await demo.text('#numbers-lost'), /reloading has lost them/);
    await demo.type('#field-base', '3');
    assert.equal(await demo.count('#numbers-lost'), 0);
  },

  async "a link's theme opens, Back never undoes a theme, and a reload keeps it"(demo) {
    await demo.open('#tradeoffs?theme=dark');
    await demo.reload();
    assert.equal(await theme(demo), 'dark');
    await demo.page.select('#group', 'P-256');
    for (const expected of ['light', 'dark', 'light']) {
      await demo.page.click('#theme');
      await demo.back();
      assert.equal(await theme(demo), expected);
      await demo.reload();
      assert.equal(await theme(demo), expected);
      await forward(demo);
      assert.equal(await theme(demo), expected);
    }
  },
});
