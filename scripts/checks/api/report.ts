/** The page that shows the API as it is now, so that every change to it is seen in a diff. */
import ts from 'typescript';
import { entryPoints } from '../../support/project.js';
import { byName, exportsOf, print, resolve, withMentioned } from './declarations.js';

export const REPORT = 'docs/api-report.md';
const INTRODUCTION = `# API report

Every export's declaration, without comments. \`npm run test:api\` compares this page with the build, and
\`npm run test:api -- --write\` rewrites it. The reference is [api.md](api.md).
`;

const section = (title: string, lines: string[]): string => `\n## ${title}\n\n\`\`\`ts\n${lines.join('\n')}\n\`\`\`\n`;

export function report(): string {
  const printed = new Set<ts.Symbol>();
  const sections = entryPoints().map((entry) => {
    const lines = exportsOf(entry).map((exported) => {
      const symbol = resolve(exported);
      const alias = symbol.name === exported.name ? '' : `${symbol.name} as `;
      const again = `export { ${alias}${exported.name} };`;
      if (printed.has(symbol)) return again;
      printed.add(symbol);
      return alias ? `${print(symbol)}\n${again}` : print(symbol);
    });
    return section(entry.specifier, lines);
  });

  // No user can get hold of a class that is not exported.
  const mentioned = withMentioned(printed, ({ flags }) => !(flags & ts.SymbolFlags.Class));
  const unexported = [...mentioned].filter((symbol) => !printed.has(symbol)).sort(byName);
  return [INTRODUCTION, ...sections, section('Mentioned above, but not exported', unexported.map(print))].join('');
}
