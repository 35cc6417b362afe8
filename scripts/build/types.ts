import { isAbsolute, join } from 'node:path';
import { rolldown } from 'rolldown';
import { dts } from 'rolldown-plugin-dts';
import ts from 'typescript';
import { entryPoints, fromRoot, ROOT } from '../support/project.js';
import { FORMATS, failOnWarning, generate } from './formats.js';
import { type Output, prune, write } from './output.js';

const FOLDER = 'build/declarations';

/** Type-checks the entry points and all that they import, and writes a declaration file for each source file. */
function declareSource(): void {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  const emit = { noEmit: false, declaration: true, emitDeclarationOnly: true, noEmitOnError: true };
  const program = ts.createProgram(
    [...entryPoints().map(({ source }) => source), 'scripts/build/bcrypt-pbkdf.d.ts'].map((file) => join(ROOT, file)),
    { ...options, ...emit, rootDir: ROOT, outDir: join(ROOT, FOLDER) },
  );
  const declarations: Output = new Map();
  const { diagnostics } = program.emit(undefined, (file, text) => void declarations.set(fromRoot(file), text));
  if (diagnostics.length > 0) {
    const host = { getCanonicalFileName: String, getCurrentDirectory: () => ROOT, getNewLine: () => '\n' };
    throw new Error(`the source does not type-check\n${ts.formatDiagnostics(diagnostics, host)}`);
  }
  write(declarations);
  prune(FOLDER, (path) => declarations.has(path));
}

/** A user's compiler may target a language version without Symbol.dispose. */
const withLibraries = (text: string): string =>
  /Symbol\.dispose|\bDisposable\b/.test(text) ? `/// <reference lib="esnext.disposable" />\n${text}` : text;

/** The declarations that the entry points' exports mention, in both formats. */
export async function buildTypes(): Promise<Output> {
  declareSource();
  const bundle = await rolldown({
    cwd: ROOT,
    input: Object.fromEntries(entryPoints().map(({ name }) => [name, `${FOLDER}/src/entries/${name}.d.ts`])),
    external: (id, importer) => importer !== undefined && !id.startsWith('.') && !isAbsolute(id),
    treeshake: { moduleSideEffects: false },
    plugins: [dts({ dtsInput: true, tsconfig: false })],
    checks: { pluginTimings: false },
    onLog: failOnWarning,
  });
  const output: Output = new Map();
  for (const format of FORMATS) {
    for (const [path, contents] of await generate(bundle, format, 'types')) {
      const text = String(contents);
      const foreign = ts.preProcessFile(text).importedFiles.find(({ fileName }) => !fileName.startsWith('.'));
      if (foreign) throw new Error(`the public types lead to '${foreign.fileName}', through ${path}`);
      output.set(path, withLibraries(text));
    }
  }
  await bundle.close();
  return output;
}
