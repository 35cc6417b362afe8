/** Each gives a new folder with no node_modules above it, in which main.mjs is the whole program. */
import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { type BuildOptions, build } from 'esbuild';
import { run } from '../../scripts/support/processes.js';
import { newFolder, tool } from './project.js';

let count = 0;

async function esbuildFolder(project: string, entry: string, options: BuildOptions): Promise<string> {
  const folder = newFolder(`bundle-${count++}`);
  const outfile = join(folder, 'main.mjs');
  const common = { absWorkingDir: project, entryPoints: [entry], outfile, bundle: true, minify: true };
  const { warnings } = await build<BuildOptions>({ ...common, format: 'esm', ...options });
  assert.deepEqual(warnings, []);
  return folder;
}

function holdingOneFile(folder: string): string {
  assert.deepEqual(readdirSync(folder), ['main.mjs']);
  return folder;
}

export async function esbuildBundle(project: string, entry: string, platform: 'node' | 'browser'): Promise<string> {
  return holdingOneFile(await esbuildFolder(project, entry, { platform }));
}

/** With no targets, preset-env rewrites all the syntax that it can. Among other things, `**` becomes Math.pow. */
export async function babelBundle(project: string, entry: string): Promise<string> {
  const folder = await esbuildBundle(project, entry, 'browser');
  const cwd = process.env.RUNTIME_TOOLS as string;
  const babel = createRequire(join(cwd, 'package.json'))('@babel/core');
  const presets = [['@babel/preset-env', { modules: false }]];
  const { code } = await babel.transformFileAsync(join(folder, 'main.mjs'), { cwd, presets, compact: true });
  assert.match(code, /Math\.pow\(/);
  writeFileSync(join(folder, 'main.mjs'), code);
  return folder;
}

export async function viteBundle(project: string, entry: string): Promise<string> {
  const outDir = newFolder(`bundle-${count++}`);
  const config = { build: { outDir, rolldownOptions: { input: entry, output: { entryFileNames: 'main.mjs' } } } };
  writeFileSync(join(project, 'vite.config.mjs'), `export default ${JSON.stringify(config)};\n`);
  await run(tool('vite'), ['build'], { cwd: project });
  return holdingOneFile(outDir);
}

/** As Wrangler bundles: its conditions, and each .wasm file a module beside the script. Adds config.capnp. */
export async function workerdBundle(project: string, entry: string): Promise<string> {
  const conditions = ['workerd', 'worker', 'browser'];
  const folder = await esbuildFolder(project, entry, { conditions, loader: { '.wasm': 'copy' } });
  const modules = [
    '(name = "main.mjs", esModule = embed "main.mjs")',
    ...readdirSync(folder)
      .filter((file) => file.endsWith('.wasm'))
      .map((file) => `(name = "${file}", wasm = embed "${file}")`),
  ];
  const worker = `(modules = [${modules.join(', ')}], compatibilityDate = "2025-01-01")`;
  const config = `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (services = [(name = "main", worker = ${worker})]);\n`;
  writeFileSync(join(folder, 'config.capnp'), config);
  return folder;
}
