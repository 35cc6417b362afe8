import type { OutputOptions, PreRenderedChunk, RolldownBuild } from 'rolldown';
import { fromRoot } from '../support/project.js';
import type { Output } from './output.js';

export interface Format {
  readonly name: 'esm' | 'cjs';
  readonly extensions: { readonly code: string; readonly types: string };
}

export const FORMATS: readonly Format[] = [
  { name: 'esm', extensions: { code: '.js', types: '.d.ts' } },
  { name: 'cjs', extensions: { code: '.cjs', types: '.d.cts' } },
];

/** A shared chunk is named for the folder of src/ that most of it comes from. Rolldown numbers those that clash. */
function chunkName({ name, moduleIds }: PreRenderedChunk): string {
  const folders = moduleIds.flatMap((id) => /(?:^|\/)src\/([^/]+)\//.exec(fromRoot(id))?.[1] ?? []);
  const count = (folder: string): number => folders.filter((other) => other === folder).length;
  const [commonest = name] = folders.toSorted((a, b) => count(b) - count(a));
  return name.startsWith('vendor/') ? name : `chunks/${commonest}`;
}

/** The files of a bundle in a format's folder. Nothing is minified, so that a stack trace can be read. */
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
