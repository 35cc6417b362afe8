/**
 * The constant-time check of the shipped wasm: every secret of a case must give the same trace.
 *
 * This file runs once for each kernel. Tables are traced streamed, moving into wasm memory, and resident. For a batch, a
 * secret is a whole list: random, all zeros, or extreme, with the scalars whose last row doubles or cancels the others.
 *
 * The controls must be caught: a planted leak of each kind, the library's own variable-time paths, and the cases that
 * plant a defect in the library. A module's exports are counted only if `-t` has left out none of its cases.
 *
 *   npm run test:constant-time                            everything
 *   npm run test:constant-time -- -t 'dsa.*2048.*fma'     only the cases whose names match
 *   npm run test:constant-time -- -t '\[p256\]'           one module, in full
 */
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { inject, test } from 'vitest';
import { filesUnder, ROOT } from '../../scripts/support/project.js';
import { type Case, explain, leakingSite, traceCase } from './check.js';
import { CONTROLS } from './controls.js';
import { type Kernel, listings, SHIPPED, useKernel } from './engine.js';
import { type Site, sites } from './instrument.js';
import { PUBLIC_EXPORTS, PUBLIC_ON_ED25519 } from './public-exports.js';

declare module 'vitest' {
  interface ProvidedContext {
    kernel: Kernel;
  }
}

const kernel = inject('kernel');
const LISTINGS = 'build/constant-time';
const reached = new Set<Site>();
Error.stackTraceLimit = 24;

function saveListings(): void {
  mkdirSync(join(ROOT, LISTINGS), { recursive: true });
  for (const [name, listing] of listings) writeFileSync(join(ROOT, LISTINGS, `${name}.wat`), listing);
}

const moduleOf = ({ module = 'modular' }: Case): string => (kernel === 'fma' ? `${module}-fma` : module);

function runCase(subject: Case): string {
  useKernel(kernel);
  // The first call loads and tests the kernel, which would fill even a trace that reaches nothing else.
  const outcome = traceCase(subject, moduleOf(subject), (load) => {
    if (!subject.module) assert.equal((load('splitpow').kernel as () => string)(), kernel);
  });
  if (subject.leaks) {
    assert.ok(outcome.difference, 'this control leaks, but the check did not notice');
    if (subject.leaks === 'in wasm') assert.equal(leakingSite(outcome)?.module, moduleOf(subject));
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
  const excused = [...PUBLIC_EXPORTS, ...(module.startsWith('ed25519') ? PUBLIC_ON_ED25519 : [])];
  const missed = exported.filter(([, name, func]) => !traced.has(func) && !excused.includes(name));
  assert.ok(missed.length === 0, `no case traces ${missed.map(([, name]) => name).join(', ')}`);
  const share = [...reached].filter((site) => site.module === module).length;
  return `${share} of ${sites.filter((site) => site.module === module).length} sites traced`;
}

for (const [name, run] of CONTROLS) test(`control: ${name}`, run);

/** The cases that have yet to run. A module's coverage means nothing if a filter has left out one of its cases. */
const waiting = new Set<Case>();

for (const file of filesUnder('test/constant-time/cases', '.js')) {
  const cases: Case[] = (await import(join(ROOT, file))).default;
  for (const subject of cases) {
    waiting.add(subject);
    test(`${basename(file, '.js')}: ${subject.name} [${moduleOf(subject)}]`, async ({ annotate }) => {
      waiting.delete(subject);
      await annotate(runCase(subject), 'trace');
    });
  }
}

for (const module of SHIPPED.keys()) {
  if (module.endsWith('-fma') !== (kernel === 'fma')) continue;
  test(`coverage [${module}]`, async ({ annotate, skip }) => {
    skip([...waiting].some((subject) => moduleOf(subject) === module));
    await annotate(checkCoverage(module), 'coverage');
  });
}
