/** Lets Vitest open its page through Puppeteer. Its own provider, Playwright, cannot drive Debian's Firefox. */
import { defineBrowserProvider } from '@vitest/browser';
import { BROWSERS, launchBrowser } from '../../scripts/support/browsers.ts';

export const provider = defineBrowserProvider({
  name: 'puppeteer',
  supportedBrowser: BROWSERS,
  providerFactory(project) {
    let browser;
    return {
      name: 'puppeteer',
      supportsParallelism: false,
      getCommandsContext: () => ({}),
      async openPage(_session, url) {
        browser ??= await launchBrowser(project.config.browser.name, { networkEnabled: false });
        await (await browser.newPage()).goto(url);
      },
      close: () => browser?.close(),
    };
  },
});
