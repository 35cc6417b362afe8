/** Searches source files with the type checker's help. */
import { join } from 'node:path';
import ts from 'typescript';
import { fromRoot, ROOT } from './project.js';

/** Says what is wrong with a node, or gives undefined if nothing is. */
export type Rule = (node: ts.Node, checker: ts.TypeChecker) => string | undefined;

/** The name under which `findings` reports on the code of a control. */
export const CONTROL = 'src/control.ts';

/** Applies a rule to each node of these files and of the control's code. A finding reads `path:line fault`. */
export function findings(rule: Rule, files: readonly string[], control: string): string[] {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => (fromRoot(path) === CONTROL ? control : ts.sys.readFile(path));
  const paths = [...files, CONTROL].map((file) => join(ROOT, file));
  const program = ts.createProgram(paths, options, host);
  const checker = program.getTypeChecker();

  const found: string[] = [];
  const visit = (node: ts.Node): void => {
    const fault = rule(node, checker);
    if (fault) {
      const file = node.getSourceFile();
      found.push(`${fromRoot(file.fileName)}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1} ${fault}`);
    }
    node.forEachChild(visit);
  };
  for (const path of paths) visit(program.getSourceFile(path) as ts.SourceFile);
  return found;
}
