/**
 * Holds the source to docs/architecture.md. Imports run one way: down the layers, in no circle, and from outside the
 * library only through its entry points. And each layer keeps out of what belongs to another.
 */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import ts from 'typescript';
import { CURVE_PARAMETERS } from '../../src/entries/all-curves.js';
import { Checks } from '../support/checks.js';
import { entryPoints, filesUnder, ROOT } from '../support/project.js';

/** A folder of src/ imports only from itself and from the rows below it. */
const LAYERS = [
  ['entries'],
  ['webcrypto'],
  ['api'],
  ['teach', 'schemes'],
  ['keys'],
  ['modular', 'curves'],
  ['kernel'],
  ['methods', 'hash'],
  ['api/input'],
  ['support'],
];
const PUBLIC_API_ONLY = ['demo', 'bench', 'examples'];
/** `#NAME` stands for both of src/NAME/node.ts and src/NAME/portable.ts. */
const BY_RUNTIME = ['#hash', '#passphrase'];

/** What the code of some folders must not contain. Comments are not looked at. */
const WORD_RULES: [rule: string, applies: (folder: string) => boolean, pattern: RegExp][] = [
  ['methods/ names no curve or kernel', (folder) => folder === 'methods', /P-\d{3}|25519|secp|'fma'|'integer'/],
  [
    'kernel/ names no scheme, curve or module',
    (folder) => folder === 'kernel',
    /[dr]sa|oaep|P-\d{3}|25519|secp|#wasm/i,
  ],
  [
    'only kernel/ makes a pointer or touches wasm memory',
    (folder) => folder !== 'kernel',
    /\.(heap|memory)\b|machine\.(words|allocate)\b|\bas (Pointer|Element|NaturalPointer)\b/,
  ],
];

interface Import {
  readonly from: string;
  /** A path from the project's root, or a specifier that names a package. */
  readonly to: string;
  readonly isTypeOnly: boolean;
}

function importsOf(from: string): Import[] {
  const text = readFileSync(join(ROOT, from), 'utf8');
  return ts.preProcessFile(text).importedFiles.flatMap(({ fileName, pos }) => {
    const statement = text.slice(Math.max(text.lastIndexOf('import ', pos), text.lastIndexOf('export ', pos)), pos);
    const isTypeOnly = /^(import|export) type /.test(statement);
    const path = fileName.startsWith('.') ? posix.join(from, '..', fileName.replace(/\.js$/, '.ts')) : fileName;
    const targets = BY_RUNTIME.includes(path)
      ? ['node', 'portable'].map((to) => `src/${path.replace('#passphrase', '#keys/passphrase').slice(1)}/${to}.ts`)
      : [path];
    return targets.map((to) => ({ from, to, isTypeOnly }));
  });
}

const folderOf = (path: string): string => /^src\/(api\/input|[^/]+)\//.exec(path)?.[1] ?? '';

function layerOf(path: string): number {
  const layer = LAYERS.findIndex((row) => row.includes(folderOf(path)));
  assert.ok(layer >= 0, `${path} is in no layer: add its folder to LAYERS`);
  return layer;
}

function forbid(imports: Import[], isForbidden: (edge: Import) => boolean): void {
  const found = imports.filter(isForbidden).map(({ from, to }) => `${from} imports ${to}`);
  assert.ok(found.length === 0, found.join('\n    '));
}

/** The files that `roots` lead to. Given `onCircle`, reports each import that leads back to where it came from. */
function walk(roots: string[], imports: Import[], onCircle?: (circle: string[]) => void): Set<string> {
  const seen = new Set<string>();
  const visit = (file: string, path: string[]): void => {
    if (path.includes(file)) onCircle?.([...path.slice(path.indexOf(file)), file]);
    if (seen.has(file)) return;
    seen.add(file);
    for (const { from, to } of imports) if (from === file) visit(to, [...path, file]);
  };
  for (const root of roots) visit(root, []);
  return seen;
}

const sources = filesUnder('src', '.ts');
const imports = sources.flatMap(importsOf);
const internal = imports.filter(({ to }) => to.startsWith('src/'));
const checks = new Checks();

await checks.run('imports run down the layers', () =>
  forbid(internal, ({ from, to }) => folderOf(from) !== folderOf(to) && layerOf(to) <= layerOf(from)),
);
await checks.run('no code imports itself in a circle', () => {
  const code = internal.filter(({ isTypeOnly }) => !isTypeOnly);
  walk(sources, code, (circle) => assert.fail(circle.join(' -> ')));
});
await checks.run('every file serves an entry point', () => {
  const roots = entryPoints().map(({ source }) => source);
  const reached = walk(roots, internal);
  const unused = sources.filter((source) => !reached.has(source));
  assert.ok(unused.length === 0, unused.join('\n    '));
});
await checks.run('only entry points import a Weierstrass curve', () => {
  const files = Object.values(CURVE_PARAMETERS)
    .filter(({ form }) => form === 'weierstrass')
    .map(({ module }) => `src/curves/${module}.ts`);
  forbid(internal, ({ from, to }) => files.includes(to) && folderOf(from) !== 'entries');
});
for (const [rule, applies, pattern] of WORD_RULES) {
  await checks.run(rule, () => {
    const found = sources
      .filter((source) => applies(folderOf(source)))
      .flatMap((source) => {
        const file = ts.createSourceFile(source, readFileSync(join(ROOT, source), 'utf8'), ts.ScriptTarget.Latest);
        const match = pattern.exec(ts.createPrinter({ removeComments: true }).printFile(file));
        return match ? `${source} has ${match[0]}` : [];
      });
    assert.ok(found.length === 0, found.join('\n    '));
  });
}
await checks.run('only the Node hashes and passphrases import from Node', () => {
  const isForNode = (path: string): boolean => /^src\/(hash\/node|keys\/passphrase\/(?!portable|api))/.test(path);
  forbid(imports, ({ from, to }) => to.startsWith('node:') && !isForNode(from));
});
await checks.run(`${PUBLIC_API_ONLY.join(', ')} use only the public API`, () => {
  const files = PUBLIC_API_ONLY.flatMap((folder) => filesUnder(folder)).filter((file) => /\.[jt]s$/.test(file));
  forbid(files.flatMap(importsOf), ({ to }) => /^(src\/|dist\/|#)/.test(to));
});
checks.finish();
