/**
 * Measures minified browser bundles, holds them to their limits and to what they may contain, and compares with the
 * manual's table. With --write, writes that table.
 */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Bundle, browserBundle, nodeBundle, partsLoadedByNode } from '../support/bundles.js';
import { Checks } from '../support/checks.js';
import { readPage } from '../support/markdown.js';
import { entryPoints, oneCurveEntryPoints, ROOT } from '../support/project.js';

const CORE = "{ modPow, fixedBase } from 'splitpow'";
const signing = (name: string): string => `{ createSigner, createVerifier } from 'splitpow/${name}'`;
const PROVIDER = 'splitpow/webcrypto';

const wasmOf = (name: string): string[] => [`${name}.wasm`, `${name}-fma.wasm`];
const MODULAR_WASM = wasmOf('modular');
const CURVE_WASM = oneCurveEntryPoints().flatMap(({ name }) => wasmOf(name));

/** Bytes with gzip. */
const LIMITS = [
  { what: CORE, limit: 45_000 },
  { what: signing('p256'), limit: 48_500 },
  { what: signing('secp256k1'), limit: 49_500 },
  { what: signing('ed25519'), limit: 45_000 },
  { what: "{ encrypt, decrypt } from 'splitpow/rsa'", limit: 77_500 },
  { what: signing('sign'), limit: 185_000 },
  { what: `{ install } from '${PROVIDER}'`, limit: 115_000 },
];

const SIGNING_PARTS = [...MODULAR_WASM, ...CURVE_WASM, 'ASN.1', 'keys', 'dependencies'];

/** All the parts of each bundle. Together they hold every part that a browser gets, which shows that each can be recognised. */
const CONTENTS = [
  { what: "* from 'splitpow/sign'", parts: [...SIGNING_PARTS, 'key sets'] },
  { what: signing('sign'), parts: SIGNING_PARTS },
  // RSA and DSA cannot be there without the modular wasm.
  {
    what: `* from '${PROVIDER}'`,
    parts: [...['p256', 'p384', 'p521', 'ed25519'].flatMap(wasmOf), 'keys', 'WebCrypto', 'dependencies'],
  },
  { what: CORE, parts: MODULAR_WASM },
  { what: "* from 'splitpow/rsa'", parts: [...MODULAR_WASM, 'ASN.1', 'keys', 'dependencies'] },
  ...oneCurveEntryPoints().map(({ name, specifier }) => ({
    what: `* from '${specifier}'`,
    parts: [...wasmOf(name), 'keys', 'dependencies'],
  })),
];

const PAGE = 'docs/runtimes.md';
const TABLE_HEAD = '| Import | Minified, kB | With gzip, kB |\n|---|--:|--:|\n';
/** How far the page's figures may drift before it must be written again. */
const TOLERANCE = 0.1;
const ROWS = [
  ...LIMITS.map(({ what }) => what),
  ...entryPoints().map(({ specifier }) => `* from '${specifier}'`),
  "{ modp2048 } from 'splitpow/groups'",
];

const kB = (bytes: number): string => (bytes / 1000).toFixed(1);
const row = ({ what, minified, gzipped }: Bundle): string => `| \`${what}\` | ${kB(minified)} | ${kB(gzipped)} |\n`;

const checks = new Checks();
for (const { what, limit } of LIMITS) {
  await checks.run(`${what} takes at most ${kB(limit)} kB with gzip`, async () => {
    const { gzipped } = await browserBundle(what);
    assert.ok(gzipped <= limit, `it takes ${kB(gzipped)} kB`);
    return `${kB(gzipped)} kB`;
  });
}
for (const { what, parts } of CONTENTS) {
  await checks.run(`${what} holds just ${parts.join(', ')}`, async () => {
    assert.deepEqual((await browserBundle(what)).parts, parts.toSorted());
  });
}
await checks.run('a bundle for Node holds passphrases only if it imports a function that takes one', async () => {
  assert.ok((await nodeBundle("{ importKey } from 'splitpow/sign'")).parts.includes('passphrases'));
  assert.deepEqual((await nodeBundle(signing('sign'))).parts, SIGNING_PARTS.toSorted());
});
for (const { name, specifier } of oneCurveEntryPoints()) {
  await checks.run(`for ${specifier}, Node loads no other wasm and no ASN.1`, async () => {
    assert.deepEqual(await partsLoadedByNode(specifier), [...wasmOf(name), 'keys'].sort());
  });
}
await checks.run(`no entry point but ${PROVIDER} ships or loads the provider`, async () => {
  for (const { specifier } of entryPoints()) {
    for (const parts of [(await browserBundle(`* from '${specifier}'`)).parts, await partsLoadedByNode(specifier)]) {
      assert.equal(parts.includes('WebCrypto'), specifier === PROVIDER, specifier);
    }
  }
});
await checks.run(`${PAGE} has these sizes`, async () => {
  const bundles = await Promise.all(ROWS.map(browserBundle));
  const table = TABLE_HEAD + bundles.map(row).join('');
  if (process.argv.includes('--write')) {
    const [before, after] = readPage(PAGE).split(TABLE_HEAD);
    writeFileSync(join(ROOT, PAGE), before + table + after.replace(/^(\|.*\n)*/, ''));
  }
  const rows = readPage(PAGE).split('\n');
  for (const { what, gzipped } of bundles) {
    const stated = 1000 * Number(rows.find((line) => line.startsWith(`| \`${what}\` |`))?.split('|')[3]);
    const isClose = Math.abs(stated - gzipped) <= Math.max(100, TOLERANCE * gzipped);
    assert.ok(isClose, `its figure for ${what} is stale: run npm run test:sizes -- --write`);
  }
  return table;
});
checks.finish();
