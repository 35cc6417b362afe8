/** Compiles modules against the built declarations, as a user's strict project would. */
import ts from 'typescript';

export interface Complaint {
  /** The path of the file at fault, or '' for a fault in the settings. */
  readonly path: string;
  readonly diagnostic: ts.Diagnostic;
  /** As the compiler words it, after the number of the line. */
  readonly text: string;
}

const STRICT = { strict: true, module: 'nodenext', target: 'es2022', moduleDetection: 'force' };

/** Parsing the platform's declarations takes most of the time, so all programs share the parsed files. */
const parsed = new Map<string, ts.SourceFile | undefined>();

/**
 * What the compiler finds wrong with the modules, which are texts by their paths and need not be on the disk. The
 * `settings` are tsconfig.json's `compilerOptions`. Other files are checked only if `alsoCheck` picks them.
 */
export function compile(
  modules: ReadonlyMap<string, string>,
  settings: object,
  alsoCheck: (path: string) => boolean = () => false,
): Complaint[] {
  const { options, errors } = ts.convertCompilerOptionsFromJson({ ...STRICT, ...settings }, '.');
  const host = ts.createCompilerHost(options, true);
  const { getSourceFile } = host;
  host.getSourceFile = (path, language) => {
    const text = modules.get(path);
    if (text !== undefined) return ts.createSourceFile(path, text, language, true);
    if (!parsed.has(path)) parsed.set(path, getSourceFile(path, language));
    return parsed.get(path);
  };
  const program = ts.createProgram([...modules.keys()], options, host);
  const checked = program.getSourceFiles().filter(({ fileName }) => modules.has(fileName) || alsoCheck(fileName));
  return [
    ...errors,
    ...program.getOptionsDiagnostics(),
    ...checked.flatMap((file) => [
      ...program.getSyntacticDiagnostics(file),
      ...program.getSemanticDiagnostics(file),
      ...(options.declaration ? program.getDeclarationDiagnostics(file) : []),
    ]),
  ].map((diagnostic) => {
    const { file, start = 0, code, messageText } = diagnostic;
    const line = (file?.getLineAndCharacterOfPosition(start).line ?? 0) + 1;
    const text = `line ${line}: TS${code}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`;
    return { path: file?.fileName ?? '', diagnostic, text };
  });
}
