/** A scratch folder in which to run openssl and ssh-keygen. A test that needs one skips without it. */
import { execSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

export const hasOpenSsl = /^OpenSSL 3/.test(spawnSync('openssl', ['version']).stdout);
export const hasSshKeygen = !spawnSync('ssh-keygen', ['-?']).error && process.platform !== 'win32';

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'splitpow-keys-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return {
    run: (command) => execSync(command, { cwd: folder, stdio: 'pipe' }),
    read: (name) => readFileSync(join(folder, name)),
    write: (name, content) => writeFileSync(join(folder, name), content, { mode: 0o600 }),
  };
}
