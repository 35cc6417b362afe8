/** npm run bench:browsers -- [--quick] [--write]. With --write, the figures go into docs/performance.md. */
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { BROWSERS, ISOLATED, launchBrowser, serveFolder } from '../../scripts/support/browsers.js';
import { publish } from '../publish/index.js';
import { describeRounds, formatSuites, LEGEND } from '../support/format.js';
import { FULL, QUICK } from '../support/hold.js';
import { describeProcessor } from '../support/processor.js';
import type { BenchPage } from './page.js';

const FOLDER = 'build/bench';
const ENGINES = { chromium: 'Chromium', firefox: 'Firefox' } as const;

const { values } = parseArgs({ options: { quick: { type: 'boolean' }, write: { type: 'boolean' } } });
if (values.write && values.quick) {
  console.error('--quick only checks the results, so its figures cannot be written');
  process.exit(2);
}
const schedule = values.quick ? QUICK : FULL;
console.log(LEGEND);

await build({ entryPoints: ['bench/browsers/page.ts'], bundle: true, outdir: FOLDER });
writeFileSync(`${FOLDER}/index.html`, '<!doctype html><title>Benchmark</title><script src="page.js"></script>');

const server = await serveFolder(FOLDER, { headers: ISOLATED });
try {
  for (const name of BROWSERS) {
    const browser = await launchBrowser(name);
    try {
      const page = await browser.newPage();
      await page.goto(server.url);
      const { kernel, suites } = await page.evaluate(
        (given) => (globalThis as unknown as BenchPage).runContests(given),
        schedule,
      );
      const version = (await browser.version()).replace('/', ' ');
      const caption = `${describeProcessor()}; ${version}; ${kernel} kernel; ${describeRounds(schedule)}`;
      console.log(`\n${caption}\n${formatSuites(suites)}`);
      await publish(ENGINES[name], caption, suites, values.write);
    } finally {
      await browser.close();
    }
  }
} finally {
  await server.close();
}
