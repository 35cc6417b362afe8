/**
 * Runs the same tests against the built demo in each browser, and fails any that meets an error or a stray request.
 * To pick one file and one browser:
 *
 *   npm run test:demo -- history -t chromium
 */
import assert from 'node:assert/strict';
import type { Browser, Page } from 'puppeteer-core';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { DEMO_FOLDER } from '../../demo/tools/bundle.js';
import {
  BROWSERS,
  type BrowserName,
  launchBrowser,
  type StaticServer,
  serveFolder,
} from '../../scripts/support/browsers.js';

export class Demo {
  readonly page: Page;
  readonly #url: string;

  constructor(page: Page, url: string) {
    this.page = page;
    this.#url = url;
  }

  /** Loads the page afresh, as a link from somebody else would. */
  async open(hash: string): Promise<void> {
    await this.page.goto('about:blank');
    await this.page.goto(this.#url + hash);
    await this.page.waitForSelector('h1');
    await this.worked();
  }

  /** Puppeteer's own `reload` can end early if the page writes its address meanwhile, so this waits for a new document. */
  async reload(): Promise<void> {
    await this.page.$eval('html', (html) => html.setAttribute('data-old', ''));
    await this.page.reload();
    await this.page.waitForSelector('html:not([data-old]) h1');
  }

  /** Long numbers are worked only after a pause. */
  async worked(): Promise<void> {
    await this.page.waitForFunction(() => !document.getElementById('working')?.textContent, { polling: 50 });
  }

  hash(): Promise<string> {
    return this.page.evaluate(() => location.hash);
  }

  /** The address follows an edit only after a pause. */
  async hashMatching(pattern: RegExp): Promise<string> {
    await this.page.waitForFunction((source) => new RegExp(source).test(location.hash), {}, pattern.source);
    return this.hash();
  }

  text(selector: string): Promise<string> {
    return this.page.$eval(selector, (element) => element.textContent);
  }

  value(selector: string): Promise<string> {
    return this.page.$eval(selector, (element) => (element as HTMLInputElement).value);
  }

  count(selector: string): Promise<number> {
    return this.page.$$eval(selector, (elements) => elements.length);
  }

  /** Waits until an element's text, or a field's value, matches. */
  async until(selector: string, pattern: RegExp): Promise<void> {
    const matches = (selector: string, source: string): boolean => {
      const element = document.querySelector(selector) as HTMLInputElement | null;
      return !!element && new RegExp(source).test(element.value ?? element.textContent);
    };
    await this.page.waitForFunction(matches, { timeout: 120_000, polling: 50 }, selector, pattern.source);
  }

  /** Puts text in a field in one go, as pasting over its contents does. */
  async paste(selector: string, text: string): Promise<void> {
    await this.page.$eval(
      selector,
      (element, text) => {
        (element as HTMLInputElement).value = text;
        element.dispatchEvent(new Event('input', { bubbles: true }));
      },
      text,
    );
    await this.worked();
  }

  /** Types over a field's contents, key by key. `afterKey` gets the text so far, once the page has had each key. */
  async type(selector: string, text: string, afterKey?: (typed: string) => Promise<void>): Promise<void> {
    await this.page.focus(selector);
    await this.page.$eval(selector, (element) => (element as HTMLInputElement).select());
    let typed = '';
    for (const key of text) {
      await this.page.keyboard.type(key);
      typed += key;
      await afterKey?.(typed);
    }
  }

  async back(): Promise<void> {
    await this.page.evaluate(
      () =>
        new Promise((resolve) => {
          addEventListener('popstate', () => resolve(true), { once: true });
          history.back();
        }),
    );
  }
}

/** A browser takes seconds to start, so each worker starts one of a kind at its first use, and keeps it to the end. */
const withBrowsers = test.extend<{ browsers: Partial<Record<BrowserName, Browser>> }>({
  browsers: [
    // biome-ignore lint/correctness/noEmptyPattern: Vitest reads the fixtures that this one needs from the pattern.
    async ({}, use) => {
      const browsers: Partial<Record<BrowserName, Browser>> = {};
      await use(browsers);
      await Promise.all(Object.values(browsers).map((browser) => browser.close()));
    },
    { scope: 'worker' },
  ],
});

type Tests = Record<string, (demo: Demo, browser: BrowserName) => Promise<void>>;

/** For the page's main paths, and for whatever rests on how a browser behaves. */
export const inEachBrowser = (tests: Tests): void => inBrowsers(BROWSERS, tests);
/** For the rest, which need not run twice. */
export const inChromium = (tests: Tests): void => inBrowsers(['chromium'], tests);

function inBrowsers(names: readonly BrowserName[], tests: Tests): void {
  for (const name of names) {
    describe(name, () => {
      // Each file has a server, and so an origin, of its own. It sees nothing that another file's pages have stored.
      let server: StaticServer;
      beforeAll(async () => {
        // A browser that may keep the scripts need not compile them for every test.
        server = await serveFolder(DEMO_FOLDER, { headers: { 'Cache-Control': 'max-age=3600' } });
      });
      afterAll(() => server?.close());
      for (const [title, run] of Object.entries(tests)) {
        withBrowsers(title, async ({ browsers }) => {
          browsers[name] ??= await launchBrowser(name, { reuseProcesses: true });
          const page = await browsers[name].newPage();
          const faults: string[] = [];
          page.on('pageerror', (error) => faults.push(String(error)));
          page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
          page.on(
            'request',
            (request) =>
              /^http/.test(request.url()) && !request.url().startsWith(server.url) && faults.push(request.url()),
          );
          try {
            await page.setViewport({ width: 1280, height: 900 });
            await run(new Demo(page, server.url), name);
            assert.deepEqual(faults, []);
          } finally {
            await page.close();
          }
        });
      }
    });
  }
}
