/** Imports run one way: down the layers, in no circle, and from outside the library only through its entry points. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import ts from 'typescript';
import { Checks } from '../support/checks.js';
import { entryPoints, filesUnder, ROOT } from '../support/project.js';

/** A folder of src/ imports only from itself and from the rows below it. */
const LAYERS = [
  ['entries'],
  ['teach', 'schemes'],
  ['keys'],
  ['formats', 'modular', 'curves'],
  ['kernel'],
  ['methods', 'hash'],
  ['support'],
];
const PUBLIC_API_ONLY = ['demo', 'bench', 'examples'];
const HASHES = { node: 'src/hash/node.ts', portable: 'src/hash/portable.ts' };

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
    return (path === '#hash' ? Object.values(HASHES) : [path]).map((to) => ({ from, to, isTypeOnly }));
  });
}

const folderOf = (path: string): string => /^src\/([^/]+)\//.exec(path)?.[1] ?? '';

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
await checks.run('only the Node hashes import from Node', () =>
  forbid(imports, ({ from, to }) => to.startsWith('node:') && from !== HASHES.node),
);
await checks.run(`${PUBLIC_API_ONLY.join(', ')} use only the public API`, () => {
  const files = PUBLIC_API_ONLY.flatMap((folder) => filesUnder(folder)).filter((file) => /\.[jt]s$/.test(file));
  forbid(files.flatMap(importsOf), ({ to }) => /^(src\/|dist\/|#)/.test(to));
});
checks.finish();
