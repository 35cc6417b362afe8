/**
 * Installs the packed package outside the checkout, and runs it wherever its users do.
 * It runs on Node 20, with NODE24 the path of Node 24, and RUNTIME_TOOLS a folder where tools/package.json is
 * installed: `.ci/run runtimes` sees to all three.
 */
import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from 'puppeteer-core';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { BROWSERS, launchBrowser } from '../../scripts/support/browsers.js';
import { javascriptBlocks } from '../../scripts/support/markdown.js';
import { run } from '../../scripts/support/processes.js';
import { entryPoints, ROOT } from '../../scripts/support/project.js';
import { babelBundle, esbuildBundle, viteBundle, workerdBundle } from './bundles.js';
import { reportFrom } from './pages.js';
import { pack, projectWith, removeFolders, tool } from './project.js';
import { checkRefusal, checkReport } from './report.js';

const NODE20 = process.execPath;
const { NODE24, RUNTIME_TOOLS } = process.env;
assert.ok(NODE24 && RUNTIME_TOOLS && process.version.startsWith('v20.'), 'run this through `.ci/run runtimes`');

let tarball: string;
let project: string;
beforeAll(async () => {
  tarball = await pack();
  project = await projectWith('from-tarball', tarball);
});
afterAll(removeFolders);

const NO_UPDATE_CHECKS = { DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };
const inFolder = (cwd: string, command: string, ...args: string[]) =>
  run(command, args, { cwd, env: NO_UPDATE_CHECKS });
const inProject = (command: string, ...args: string[]) => inFolder(project, command, ...args);

/** 'fma', unless this processor cannot fuse. The library is not asked, since it is what is being tested. */
const BEST = (await inFolder(ROOT, NODE24, '--print', "require('./test/support/kernels.js').kernels.at(-1)")).trim();

function exercise(name: string, kernel: string | undefined, getReport: () => Promise<string>): void {
  test(name, async ({ annotate }) => {
    // These resolve the package's imports as a browser does.
    const isPortable = /workerd|Babel|, page|, worker/.test(name);
    // jsdom has no crypto.subtle.
    const used = checkReport(await getReport(), !isPortable, !name.includes('jsdom'));
    if (kernel) assert.equal(used, kernel);
    await annotate(used, 'kernel');
  });
}

async function checkReadme(folder: string): Promise<void> {
  writeFileSync(join(folder, 'readme.mjs'), javascriptBlocks('README.md')[0].code);
  await inFolder(folder, NODE20, 'readme.mjs');
}

// The package
test('publint', () => inProject(tool('publint'), 'run', tarball, '--strict'));
test('attw', () => inProject(tool('attw'), tarball, '--no-definitely-typed'));
test("the README's example", () => checkReadme(project));
test('importing compiles nothing', async () => {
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
  test(`types for ${name}`, () => {
    copyFileSync(join(project, 'typed.ts'), join(project, file));
    return inProject(join(ROOT, 'node_modules/.bin/tsc'), '--noEmit', '--strict', '--target', 'es2020', ...flags, file);
  });
}
test.for(['imported.mjs', 'required.cjs'])('app/%s takes every entry point', (file) => {
  const text = readFileSync(join(project, file), 'utf8');
  for (const { specifier } of entryPoints()) assert.ok(text.includes(`'${specifier}'`), `it lacks ${specifier}`);
});

const NO_REQUIRE_ESM = '--no-experimental-require-module';

// npm clones the last commit, so uncommitted changes are not tried here.
describe('installed from a git URL', () => {
  let folder: string;
  beforeAll(async () => {
    folder = await projectWith('from-git', `git+${pathToFileURL(ROOT)}`);
  });
  test("the README's example", () => checkReadme(folder));
  exercise('import', 'integer', () => inFolder(folder, NODE20, 'print.mjs'));
  exercise('require', 'integer', () => inFolder(folder, NODE20, NO_REQUIRE_ESM, 'print.cjs'));
});

// Servers
exercise('Node 20, import', 'integer', () => inProject(NODE20, 'print.mjs'));
exercise('Node 20, require', 'integer', () => inProject(NODE20, NO_REQUIRE_ESM, 'print.cjs'));
exercise('Node 20, relaxed SIMD', BEST, () => inProject(NODE20, '--experimental-wasm-relaxed-simd', 'print.mjs'));
exercise('Node 24, import', BEST, () => inProject(NODE24, 'print.mjs'));
exercise('Node 24, require', BEST, () => inProject(NODE24, NO_REQUIRE_ESM, 'print.cjs'));
if (process.arch === 'x64') {
  exercise('Node 24, unfused', 'integer', () => inProject(NODE24, '--no-enable-fma3', 'print.mjs'));
}

test('Node without WebAssembly', async () => {
  checkRefusal(await inProject(NODE24, '--jitless', 'print.mjs'), /needs WebAssembly/);
});

for (const [name, ...flags] of [['default'], ['jsdom', '--env=jsdom', '--setupFiles=./jest-setup.cjs']]) {
  exercise(`Jest, ${name}`, 'integer', async () => {
    const REPORT = join(project, `jest-${name}.json`);
    await run(tool('jest'), ['--no-cache', ...flags], { cwd: project, env: { REPORT } });
    return readFileSync(REPORT, 'utf8');
  });
}
// Whether Bun fuses depends on its version.
exercise('Bun', undefined, () => inProject(tool('bun'), '--no-install', 'print.mjs'));
exercise('Deno', BEST, () => inProject(tool('deno'), 'run', '--no-remote', '--allow-read=.', 'print.mjs'));
exercise('workerd', BEST, async () =>
  inFolder(await workerdBundle(project, 'workerd.mjs'), tool('workerd'), 'test', 'config.capnp'),
);
exercise('one esbuild file in an empty folder', 'integer', async () =>
  inFolder(await esbuildBundle(project, 'print.mjs', 'node'), NODE20, 'main.mjs'),
);
exercise('transpiled by Babel', BEST, async () =>
  inFolder(await babelBundle(project, 'print.mjs'), NODE24, 'main.mjs'),
);

// Browsers
const ALLOWING = "'self' 'wasm-unsafe-eval'";
const byEsbuild = () => esbuildBundle(project, 'browser.mjs', 'browser');
const byVite = () => viteBundle(project, 'browser.mjs');
describe.each(BROWSERS)('in a browser', (name) => {
  let browser: Browser | undefined;
  afterAll(() => browser?.close());
  const open = async (bundle: () => Promise<string>, place: 'inPage' | 'inWorker', scriptSources: string) => {
    browser ??= await launchBrowser(name);
    return reportFrom(browser, await bundle(), place, scriptSources);
  };
  exercise(`${name}, page, esbuild`, BEST, () => open(byEsbuild, 'inPage', ALLOWING));
  exercise(`${name}, page, Vite`, BEST, () => open(byVite, 'inPage', ALLOWING));
  exercise(`${name}, worker`, BEST, () => open(byEsbuild, 'inWorker', ALLOWING));
  test(`${name}, a policy that blocks WebAssembly`, async () => {
    checkRefusal(await open(byEsbuild, 'inPage', "'self'"), /'wasm-unsafe-eval' to script-src/);
  });
});
