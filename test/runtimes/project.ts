/** A user's project, outside the checkout, with the package installed and the files of app/ beside it. */
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run } from '../../scripts/support/processes.js';
import { ROOT } from '../../scripts/support/project.js';
import { INPUTS } from './report.js';

let scratch: string | undefined;

export function removeFolders(): void {
  if (scratch) rmSync(scratch, { recursive: true, force: true });
}

/** An empty folder, which lasts until `removeFolders` is called. */
export function newFolder(name: string): string {
  scratch ??= mkdtempSync(join(tmpdir(), 'splitpow-runtimes-'));
  const folder = join(scratch, name);
  mkdirSync(folder);
  return folder;
}

/** A command of tools/package.json, from the folder where that is installed. */
export const tool = (name: string): string => join(process.env.RUNTIME_TOOLS as string, 'node_modules/.bin', name);

export async function pack(): Promise<string> {
  const folder = newFolder('packed');
  const printed = await run('npm', ['pack', '--pack-destination', folder]);
  return join(folder, printed.trim().split('\n').at(-1) as string);
}

/**
 * From git, npm installs every development dependency and builds twice, which takes minutes on a busy machine. This
 * limit is only there to end a hang, and stays below Vitest's own.
 */
const INSTALL_SECONDS = 840;

/** `source` is whatever `npm install` takes. */
export async function projectWith(name: string, source: string): Promise<string> {
  const folder = newFolder(name);
  writeFileSync(join(folder, 'package.json'), '{ "private": true }\n');
  const options = { cwd: folder, seconds: INSTALL_SECONDS };
  await run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', source], options);
  cpSync(join(ROOT, 'test/runtimes/app'), folder, { recursive: true });
  writeFileSync(join(folder, 'inputs.json'), JSON.stringify(INPUTS));
  writeFileSync(join(folder, 'inputs.mjs'), `export default ${JSON.stringify(INPUTS)};\n`);
  return folder;
}
