import assert from 'node:assert/strict';
import { type Demo, inChromium, inEachBrowser } from './support.js';

/** Lays the page out as on A4. Firefox cannot be told to emulate print, so the style sheet's own media are swapped. */
async function openOnPaper(demo: Demo, hash: string): Promise<void> {
  await demo.page.setViewport({ width: 718, height: 1046 });
  await demo.open(hash);
  await demo.page.evaluate(async () => {
    for (const rule of [...document.styleSheets].flatMap(({ cssRules }) => [...cssRules])) {
      if (!(rule instanceof CSSMediaRule)) continue;
      const { media } = rule;
      media.mediaText = /screen/.test(media.mediaText) ? 'not all' : media.mediaText.replace('print', 'all');
    }
    dispatchEvent(new Event('beforeprint'));
    await document.fonts.ready;
  });
}

inEachBrowser({
  async 'nothing follows the last line of a sheet, which could spill onto an empty page'(demo) {
    for (const hash of ['#lessons?lesson=curve-multiply', '#recoding?practice=on']) {
      await openOnPaper(demo, hash);
      const spare = await demo.page.$eval('.log > :last-child', (last) => {
        const blank = Number.parseFloat(getComputedStyle(last).paddingBottom);
        return blank + document.documentElement.getBoundingClientRect().bottom - last.getBoundingClientRect().bottom;
      });
      assert.ok(spare < 1, `${hash}: ${spare} px`);
    }
  },

  async 'a number is broken across lines only if it is too long for its column'(demo) {
    await openOnPaper(demo, '#recoding?method=rns-split');
    const broken = await demo.page.$$eval('.log td.numeric', (cells) =>
      cells.flatMap((cell) => {
        const range = new Range();
        range.selectNodeContents(cell);
        return range.getClientRects().length > 1 ? cell.textContent : [];
      }),
    );
    assert.match(await demo.text('.log'), /\d{8}/);
    assert.deepEqual(broken, []);

    await openOnPaper(
      demo,
      `#lessons?lesson=restoring-division&dividend=${'9'.repeat(200)}&divisor=${'7'.repeat(199)}`,
    );
    assert.match(await demo.text('.log'), /\d{199}/);
    assert.ok(await demo.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  },
});

inChromium({
  async 'a worksheet tells no bucket by its formulas'(demo) {
    const buckets = (): Promise<string[]> =>
      demo.page.$$eval('.log td:first-of-type', (cells) =>
        cells.flatMap((cell) => /^Y\w+/.exec(cell.textContent) ?? []),
      );
    await openOnPaper(demo, '#recoding?method=rns-split&practice=on');
    assert.deepEqual(await buckets(), ['Ya', 'Yb', 'Yc', 'Yd', 'Ye', 'Yb', 'Yf']);
    assert.match(await demo.text('.sheet-head'), /Worksheet: .*where this sheet has a letter/);
    await openOnPaper(demo, '#recoding?method=rns-split');
    assert.deepEqual(await buckets(), ['Y1', 'Y6', 'Y5', 'Y7', 'Y2', 'Y6', 'Y4']);
  },

  async 'a key says that it is one'(demo) {
    await openOnPaper(demo, '#lessons');
    assert.equal(await demo.text('.sheet-head h2'), 'Answer key: RSA keys and encryption');
  },

  async 'only the key tells the exponent that an onlooker reads, and neither has the game with its own secret'(demo) {
    for (const isWorksheet of [false, true]) {
      await openOnPaper(demo, `#lessons?lesson=timing-leak&exponent=45${isWorksheet ? '&practice=on' : ''}`);
      // biome-ignore lint/performance/useDomNodeTextContent: Only the text that is drawn reaches the paper.
      const paper = await demo.page.$eval('main', ({ innerText }) => innerText);
      assert.equal(/\b45\b/.test(paper), !isWorksheet);
      assert.doesNotMatch(paper, /Your turn/);
    }
  },

  async 'a worksheet asks for the verdict that the key gives'(demo) {
    await openOnPaper(demo, '#lessons?lesson=dsa-verify&practice=on');
    assert.equal(await demo.text('.log .conclusion'), 'Is the signature valid?');
    await openOnPaper(demo, '#lessons?lesson=dsa-verify');
    assert.match(await demo.text('.log .conclusion'), /the signature is valid\.$/);
  },

  async 'the given numbers have the symbols of the steps, and a learner’s text stays as it is'(demo) {
    for (const [hash, given] of [
      ['#lessons?lesson=dsa-repeated-nonce', /k = 15, z1 = 12, z2 = 30$/],
      ['#lessons?lesson=miller-rabin&bases=2+5', /n = 97, a1 = 2, a2 = 5$/],
      ['#lessons?lesson=rsa-text&text=a_1^2+text+%3D+%3Cb%3E', /text = “a_1\^2 text = <b>”$/],
      ['#lessons?lesson=binary', /method = binary$/],
      ['#recoding?method=prime-split', /method = prime-split, R = 89, c = 8$/],
    ] as const) {
      await openOnPaper(demo, hash);
      assert.match(await demo.text('.sheet-head h2 + p'), given);
    }
  },

  async 'the files of two methods have different names'(demo) {
    for (const [hash, name] of [
      ['#recoding?method=comb', 'fixed-base-comb-key.md'],
      ['#lessons?lesson=m-ary', 'power-m-ary-key.md'],
      ['#lessons?lesson=timing-leak', 'timing-leak-binary-key.md'],
    ]) {
      await demo.open(hash);
      const saved = await demo.page.$eval('#download-key', (button) => {
        let file = '';
        HTMLAnchorElement.prototype.click = function () {
          file = this.download;
        };
        (button as HTMLElement).click();
        return file;
      });
      assert.equal(saved, name);
    }
  },
});
