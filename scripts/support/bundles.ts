/** What a user of the package ships or loads, found by bundling dist/ with esbuild. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import ts from 'typescript';
import { piecesOf } from '../../wasm/embed.js';
import { ROOT, wasmNames } from './project.js';

/** Each part of the library is known by a string that only it holds, since files and names change. */
const PARTS = new Map([
  ...wasmNames().flatMap((name) => {
    const [[integer, fma]] = piecesOf(join(ROOT, 'wasm/built'), name);
    return [[integer, `${name}.wasm`] as const, [fma, `${name}-fma.wasm`] as const];
  }),
  ['OCTET STRING', 'ASN.1'],
  ['INVALID_KEY', 'keys'],
  ['splitpow.webcrypto.installation', 'WebCrypto'],
  ['rounds of bcrypt', 'passphrases'],
  [
    'this is not a line of authorized_keys or known_hosts; pass the file unchanged, in UTF-8, with each key on one line that ends in a line feed',
    'key sets',
  ],
]);

function partsIn(texts: readonly string[]): string[] {
  const parts = new Set<string>();
  const visit = (node: ts.Node): void => {
    const part = ts.isStringLiteralLike(node) && PARTS.get(node.text);
    if (part) parts.add(part);
    node.forEachChild(visit);
  };
  for (const text of texts) visit(ts.createSourceFile('bundle.js', text, ts.ScriptTarget.Latest));
  return [...parts].sort();
}

const bundle = (contents: string, platform: 'browser' | 'node') =>
  build({
    stdin: { contents, resolveDir: ROOT },
    absWorkingDir: ROOT,
    platform,
    bundle: true,
    minify: true,
    format: 'esm',
    metafile: true,
    write: false,
  });

export interface Bundle {
  /** Such as `{ modPow } from 'splitpow'`. */
  readonly what: string;
  readonly minified: number;
  readonly gzipped: number;
  /** Sorted: each wasm module as 'NAME.wasm', the other names in PARTS, and 'dependencies' for another package's code. */
  readonly parts: readonly string[];
}

/** Several checks look at the same bundle, so each is made once. */
const forBrowsers = new Map<string, Promise<Bundle>>();

export function browserBundle(what: string): Promise<Bundle> {
  const measured = forBrowsers.get(what) ?? measure(what, 'browser');
  forBrowsers.set(what, measured);
  return measured;
}

export const nodeBundle = (what: string): Promise<Bundle> => measure(what, 'node');

async function measure(what: string, platform: 'browser' | 'node'): Promise<Bundle> {
  const { outputFiles, metafile } = await bundle(`export ${what};`, platform);
  const [{ contents, text }] = outputFiles;
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs);
  const hasDependency = inputs.some(([file, input]) => input.bytesInOutput > 0 && /node_modules|vendor/.test(file));
  const parts = [...partsIn([text]), ...(hasDependency ? ['dependencies'] : [])].sort();
  return { what, minified: contents.length, gzipped: gzipSync(contents, { level: 9 }).length, parts };
}

/** The parts in all the files that Node loads for an entry point, in either format. Node drops nothing as unused. */
export async function partsLoadedByNode(specifier: string): Promise<string[]> {
  const { metafile } = await bundle(`import('${specifier}'); require('${specifier}');`, 'node');
  const files = Object.keys(metafile.inputs).filter((file) => file !== '<stdin>');
  return partsIn(files.map((file) => readFileSync(join(ROOT, file), 'utf8')));
}
