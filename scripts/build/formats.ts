import type { OutputOptions, PreRenderedChunk, RolldownBuild } from 'rolldown';
import { fromRoot } from '../support/project.js';
import type { Output } from './output.js';

export interface Format {
  /** Its folder in dist/. */
  readonly name: 'esm' | 'cjs' | 'node';
  readonly extensions: { readonly code: string; readonly types: string };
}

export const FORMATS: readonly Format[] = [
  { name: 'esm', extensions: { code: '.js', types: '.d.ts' } },
  { name: 'cjs', extensions: { code: '.cjs', types: '.d.cts' } },
];

/**
 * ES modules once more, for Node, which takes most of a millisecond to find and link each file. What depends on the runtime
 * is built in, so it needs no file of its own. The declarations are those of dist/esm.
 *
 * Bundlers for Node take this build too. So it must import everything statically, and read no file itself.
 */
export const FOR_NODE: Format = { ...FORMATS[0], name: 'node' };

/** A chunk that has no folder in its name is named for its last module, which is the one that imports the others. */
function chunkName({ name, moduleIds }: PreRenderedChunk): string {
  if (name.includes('/')) return name;
  const [, path = name] = /(?:^|\/)src\/([^.]+)/.exec(fromRoot(moduleIds.at(-1) ?? '')) ?? [];
  return `chunks/${path.replaceAll('/', '-')}`;
}

/** The files of a bundle in a format's folder. They are not minified, so that a stack trace can be read. */
export async function generate(
  bundle: RolldownBuild,
  format: Format,
  kind: 'code' | 'types',
  options: OutputOptions = {},
): Promise<Output> {
  const extension = format.extensions[kind];
  const { output } = await bundle.generate({
    entryFileNames: `[name]${extension}`,
    chunkFileNames: (chunk) => chunkName(chunk) + extension,
    minify: false,
    minifyInternalExports: false,
    ...options,
  });
  return new Map(
    output.map((file) => [`dist/${format.name}/${file.fileName}`, file.type === 'chunk' ? file.code : file.source]),
  );
}

/** A warning, such as for an import that leads nowhere, means a broken package. */
export function failOnWarning(level: string, { message }: { message: string }): void {
  if (level === 'warn') throw new Error(message);
}
