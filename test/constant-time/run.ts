/**
 * The constant-time check of the shipped wasm: every secret of a case must give the same trace.
 *
 *   npm run test:constant-time                    everything
 *   npm run test:constant-time -- dsa 2048 fma    only the lines that hold all these words
 */
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Checks } from '../../scripts/support/checks.js';
import { filesUnder, ROOT } from '../../scripts/support/project.js';
import { type Case, explain, leakingSite, traceCase } from './check.js';
import { CONTROLS } from './controls.js';
import { KERNELS, type Kernel, listings, SHIPPED, useKernel } from './engine.js';
import { type Site, sites } from './instrument.js';
import { PUBLIC_EXPORTS, UNUSED_ON_ED25519 } from './public-exports.js';

const LISTINGS = 'build/constant-time';
const checks = new Checks();
const reached = new Set<Site>();
Error.stackTraceLimit = 24;

function saveListings(): void {
  mkdirSync(join(ROOT, LISTINGS), { recursive: true });
  for (const [name, listing] of listings) writeFileSync(join(ROOT, LISTINGS, `${name}.wat`), listing);
}

const moduleOf = ({ module = 'modular' }: Case, kernel: Kernel): string =>
  kernel === 'fma' ? `${module}-fma` : module;

function runCase(subject: Case, kernel: Kernel): string {
  useKernel(kernel);
  // The first call loads and tests the kernel, which would fill even a trace that reaches nothing else.
  const outcome = traceCase(subject, moduleOf(subject, kernel), (load) => {
    if (!subject.module) assert.equal((load('splitpow').kernel as () => string)(), kernel);
  });
  if (subject.leaks) {
    assert.ok(outcome.difference, 'this control leaks, but the check did not notice');
    if (subject.leaks === 'in wasm') assert.equal(leakingSite(outcome)?.module, moduleOf(subject, kernel));
    return `caught at event ${outcome.difference.position}`;
  }
  if (outcome.difference) {
    saveListings();
    assert.fail(`${explain(outcome.difference)}\n    The listings are in ${LISTINGS}.`);
  }
  for (const site of outcome.reached) reached.add(site);
  return `${Object.keys(subject.secrets).length} secrets, ${outcome.events.toLocaleString('en')} events each`;
}

/** A new kernel function must join the check, or be named as one that never sees a secret. */
function checkCoverage(module: string): string {
  const traced = new Set([...reached].filter((site) => site.module === module).map((site) => site.func));
  assert.ok(traced.size > 0, 'no case traces this module');
  const exported = [...(listings.get(module) ?? '').matchAll(/^ {2}\(export "(\w+)" \(func \$([^)]+)/gm)];
  const excused = [...PUBLIC_EXPORTS, ...(module.startsWith('ed25519') ? UNUSED_ON_ED25519 : [])];
  const missed = exported.filter(([, name, func]) => !traced.has(func) && !excused.includes(name));
  assert.ok(missed.length === 0, `no case traces ${missed.map(([, name]) => name).join(', ')}`);
  const share = [...reached].filter((site) => site.module === module).length;
  return `${share} of ${sites.filter((site) => site.module === module).length} sites traced`;
}

/** A file that does not load fails on its own line, and the others still run. */
async function casesIn(file: string): Promise<Case[]> {
  try {
    return (await import(pathToFileURL(join(ROOT, file)).href)).default;
  } catch (error) {
    await checks.run(file, () => Promise.reject(error));
    return [];
  }
}

for (const [name, run] of CONTROLS) await checks.run(`control: ${name}`, run);
for (const file of filesUnder('test/constant-time/cases', '.js')) {
  for (const subject of await casesIn(file)) {
    for (const kernel of KERNELS) {
      const name = `${basename(file, '.js')}: ${subject.name} [${moduleOf(subject, kernel)}]`;
      await checks.run(name, () => runCase(subject, kernel));
    }
  }
}
if (!checks.isFiltered)
  for (const module of SHIPPED.keys()) await checks.run(`coverage: ${module}`, () => checkCoverage(module));
checks.finish();
