/**
 * Installs the packed package outside the checkout, and runs it wherever its users do.
 * It runs on Node 20, with NODE24 the path of Node 24, and RUNTIME_TOOLS a folder where tools/package.json is
 * installed: `.ci/run runtimes` sees to all three. Words on the command line pick among the checks.
 */
import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from 'puppeteer-core';
import { BROWSERS, launchBrowser } from '../../scripts/support/browsers.js';
import { Checks } from '../../scripts/support/checks.js';
import { javascriptBlocks } from '../../scripts/support/markdown.js';
import { run } from '../../scripts/support/processes.js';
import { ROOT } from '../../scripts/support/project.js';
import { babelBundle, esbuildBundle, viteBundle, workerdBundle } from './bundles.js';
import { reportFrom } from './pages.js';
import { pack, projectWith, tool } from './project.js';
import { checkRefusal, checkReport } from './report.js';

const NODE20 = process.execPath;
const { NODE24, RUNTIME_TOOLS } = process.env;
assert.ok(NODE24 && RUNTIME_TOOLS && process.version.startsWith('v20.'), 'run this through `.ci/run runtimes`');

const checks = new Checks();
const tarball = await pack();
const project = await projectWith('from-tarball', tarball);
const NO_UPDATE_CHECKS = { DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };
const inFolder = (cwd: string, command: string, ...args: string[]) =>
  run(command, args, { cwd, env: NO_UPDATE_CHECKS });
const inProject = (command: string, ...args: string[]) => inFolder(project, command, ...args);

/** 'fma', unless this processor cannot fuse. The library is not asked, since it is what is being tested. */
const BEST = (await inFolder(ROOT, NODE24, '--print', "require('./test/support/kernels.js').kernels.at(-1)")).trim();

function exercise(name: string, kernel: string | undefined, getReport: () => Promise<string>): Promise<void> {
  return checks.run(name, async () => {
    // These resolve the package's imports as a browser does.
    const isPortable = /workerd|Babel|, page|, worker/.test(name);
    // jsdom has no crypto.subtle.
    const used = checkReport(await getReport(), !isPortable, !name.includes('jsdom'));
    if (kernel) assert.equal(used, kernel);
    return used;
  });
}

async function checkReadme(folder: string): Promise<void> {
  writeFileSync(join(folder, 'readme.mjs'), javascriptBlocks('README.md')[0].code);
  await inFolder(folder, NODE20, 'readme.mjs');
}

// The package
await checks.run('publint', async () => void (await inProject(tool('publint'), 'run', tarball, '--strict')));
await checks.run('attw', async () => void (await inProject(tool('attw'), tarball, '--no-definitely-typed')));
await checks.run("the README's example", () => checkReadme(project));
await checks.run('importing compiles nothing', async () => {
  const { onImport, onFirstCall } = JSON.parse(await inProject(NODE20, 'lazy.mjs'));
  assert.deepEqual(onImport, []);
  assert.ok(onFirstCall.includes('Module'));
});
const NODE_TYPES = ['--types', 'node', '--typeRoots', join(ROOT, 'node_modules/@types')];
for (const [name, file, ...flags] of [
  ['a Node ES module', 'typed.mts', '--module', 'node16', '--lib', 'es2022', ...NODE_TYPES],
  ['Node CommonJS', 'typed.cts', '--module', 'node16', '--lib', 'es2022', ...NODE_TYPES],
  ['a browser bundle', 'typed.mts', '--module', 'preserve', '--lib', 'es2020,dom'],
]) {
  await checks.run(`types for ${name}`, () => {
    copyFileSync(join(project, 'typed.ts'), join(project, file));
    return inProject(join(ROOT, 'node_modules/.bin/tsc'), '--noEmit', '--strict', '--target', 'es2020', ...flags, file);
  });
}
await exercise('installed from a git URL', 'integer', async () => {
  const folder = await projectWith('from-git', `git+${pathToFileURL(ROOT)}`);
  await checkReadme(folder);
  return inFolder(folder, NODE20, 'print.mjs');
});

// Servers
const NO_REQUIRE_ESM = '--no-experimental-require-module';
await exercise('Node 20, import', 'integer', () => inProject(NODE20, 'print.mjs'));
await exercise('Node 20, require', 'integer', () => inProject(NODE20, NO_REQUIRE_ESM, 'print.cjs'));
await exercise('Node 20, relaxed SIMD', BEST, () => inProject(NODE20, '--experimental-wasm-relaxed-simd', 'print.mjs'));
await exercise('Node 24, import', BEST, () => inProject(NODE24, 'print.mjs'));
await exercise('Node 24, require', BEST, () => inProject(NODE24, NO_REQUIRE_ESM, 'print.cjs'));
if (process.arch === 'x64') {
  await exercise('Node 24, unfused', 'integer', () => inProject(NODE24, '--no-enable-fma3', 'print.mjs'));
}
await checks.run('Node without WebAssembly', async () => {
  checkRefusal(await inProject(NODE24, '--jitless', 'print.mjs'), /needs WebAssembly/);
});
for (const [name, ...flags] of [['default'], ['jsdom', '--env=jsdom', '--setupFiles=./jest-setup.cjs']]) {
  await exercise(`Jest, ${name}`, 'integer', async () => {
    const REPORT = join(project, `jest-${name}.json`);
    await run(tool('jest'), ['--no-cache', ...flags], { cwd: project, env: { REPORT } });
    return readFileSync(REPORT, 'utf8');
  });
}
// Whether Bun fuses depends on its version.
await exercise('Bun', undefined, () => inProject(tool('bun'), '--no-install', 'print.mjs'));
await exercise('Deno', BEST, () => inProject(tool('deno'), 'run', '--no-remote', '--allow-read=.', 'print.mjs'));
await exercise('workerd', BEST, async () =>
  inFolder(await workerdBundle(project, 'workerd.mjs'), tool('workerd'), 'test', 'config.capnp'),
);
await exercise('one esbuild file in an empty folder', 'integer', async () =>
  inFolder(await esbuildBundle(project, 'print.mjs', 'node'), NODE20, 'main.mjs'),
);
await exercise('transpiled by Babel', BEST, async () =>
  inFolder(await babelBundle(project, 'print.mjs'), NODE24, 'main.mjs'),
);

// Browsers
const ALLOWING = "'self' 'wasm-unsafe-eval'";
const byEsbuild = () => esbuildBundle(project, 'browser.mjs', 'browser');
const byVite = () => viteBundle(project, 'browser.mjs');
for (const name of BROWSERS) {
  let browser: Browser | undefined;
  const open = async (bundle: () => Promise<string>, place: 'inPage' | 'inWorker', scriptSources: string) => {
    browser ??= await launchBrowser(name);
    return reportFrom(browser, await bundle(), place, scriptSources);
  };
  await exercise(`${name}, page, esbuild`, BEST, () => open(byEsbuild, 'inPage', ALLOWING));
  await exercise(`${name}, page, Vite`, BEST, () => open(byVite, 'inPage', ALLOWING));
  await exercise(`${name}, worker`, BEST, () => open(byEsbuild, 'inWorker', ALLOWING));
  await checks.run(`${name}, a policy that blocks WebAssembly`, async () => {
    checkRefusal(await open(byEsbuild, 'inPage', "'self'"), /'wasm-unsafe-eval' to script-src/);
  });
  await browser?.close();
}
checks.finish();
