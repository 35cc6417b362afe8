/**
 * Measures minified browser bundles, holds them to their limits and to what they may contain, and compares with the
 * manual's table. With -u, writes that table.
 */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { type Bundle, browserBundle, nodeBundle, partsLoadedByNode } from '../support/bundles.js';
import { readPage } from '../support/markdown.js';
import { entryPoints, oneCurveEntryPoints, ROOT } from '../support/project.js';

const CORE = "{ modPow, fixedBase } from 'splitpow'";
const signing = (name: string): string => `{ createSigner, createVerifier } from 'splitpow/${name}'`;
const PROVIDER = 'splitpow/webcrypto';
const ECC = "* from 'splitpow/tiny-secp256k1'";

const wasmOf = (name: string): string[] => [`${name}.wasm`, `${name}-fma.wasm`];
const MODULAR_WASM = wasmOf('modular');
const CURVE_WASM = oneCurveEntryPoints().flatMap(({ name }) => wasmOf(name));

/** Bytes with gzip. */
const LIMITS = [
  { what: CORE, limit: 48_000 },
  { what: signing('p256'), limit: 56_000 },
  { what: signing('secp256k1'), limit: 62_000 },
  { what: ECC, limit: 62_000 },
  { what: signing('ed25519'), limit: 50_000 },
  { what: "{ encrypt, decrypt } from 'splitpow/rsa'", limit: 82_000 },
  { what: signing('sign'), limit: 230_000 },
  { what: `{ install } from '${PROVIDER}'`, limit: 130_000 },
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
  { what: ECC, parts: [...wasmOf('secp256k1'), 'keys', 'dependencies'] },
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
  ...new Set([
    ...LIMITS.map(({ what }) => what),
    ...entryPoints().map(({ specifier }) => `* from '${specifier}'`),
    "{ modp2048 } from 'splitpow/groups'",
  ]),
];

const kB = (bytes: number): string => (bytes / 1000).toFixed(1);
const row = ({ what, minified, gzipped }: Bundle): string => `| \`${what}\` | ${kB(minified)} | ${kB(gzipped)} |\n`;

for (const { what, limit } of LIMITS) {
  test(`${what} takes at most ${kB(limit)} kB with gzip`, async ({ annotate }) => {
    const { gzipped } = await browserBundle(what);
    assert.ok(gzipped <= limit, `it takes ${kB(gzipped)} kB`);
    await annotate(`${kB(gzipped)} kB`, 'size');
  });
}

for (const { what, parts } of CONTENTS) {
  test(`${what} holds just ${parts.join(', ')}`, async () => {
    assert.deepEqual((await browserBundle(what)).parts, parts.toSorted());
  });
}

test('a bundle for Node holds passphrases only if it imports a function that takes one', async () => {
  assert.ok((await nodeBundle("{ importKey } from 'splitpow/sign'")).parts.includes('passphrases'));
  assert.deepEqual((await nodeBundle(signing('sign'))).parts, SIGNING_PARTS.toSorted());
});

for (const { name, specifier } of oneCurveEntryPoints()) {
  test(`for ${specifier}, Node loads no other wasm and no ASN.1`, async () => {
    assert.deepEqual(await partsLoadedByNode(specifier), [...wasmOf(name), 'keys'].sort());
  });
}

test(`no entry point but ${PROVIDER} ships or loads the provider`, async () => {
  for (const { specifier } of entryPoints()) {
    for (const parts of [(await browserBundle(`* from '${specifier}'`)).parts, await partsLoadedByNode(specifier)]) {
      assert.equal(parts.includes('WebCrypto'), specifier === PROVIDER, specifier);
    }
  }
});

test(`${PAGE} has these sizes, or else -u writes them`, async ({ annotate }) => {
  const bundles = await Promise.all(ROWS.map(browserBundle));
  const table = TABLE_HEAD + bundles.map(row).join('');
  await annotate(table, 'sizes');

  const page = readPage(PAGE);
  const isClose = ({ what, gzipped }: Bundle): boolean => {
    const line = page.split('\n').find((text) => text.startsWith(`| \`${what}\` |`));
    return Math.abs(1000 * Number(line?.split('|')[3]) - gzipped) <= Math.max(100, TOLERANCE * gzipped);
  };
  const isUpdating = expect.getState().snapshotState.snapshotUpdateState === 'all';
  if (!isUpdating && bundles.every(isClose)) return;
  const [before, after] = page.split(TABLE_HEAD);
  await expect(before + table + after.replace(/^(\|.*\n)*/, '')).toMatchFileSnapshot(join(ROOT, PAGE));
});
