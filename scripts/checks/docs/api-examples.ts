/** The `@example` tags of the built declarations, which are those that a user's editor shows. */
import ts from 'typescript';
import { callSignaturesOf, exportsOf, resolve } from '../../support/declarations.js';
import { javascriptBlocksIn } from '../../support/markdown.js';
import { type EntryPoint, oneCurveEntryPoints } from '../../support/project.js';

export interface DocumentedExport {
  readonly name: string;
  readonly isFunction: boolean;
  /** The code of each tag, or undefined for a tag without a ```js block. */
  readonly examples: readonly (string | undefined)[];
}

/** Those on a declaration, and on its members. */
function exampleTags(node: ts.Node): ts.JSDocTag[] {
  const tags = ts.getJSDocTags(node).filter(({ tagName }) => tagName.text === 'example');
  node.forEachChild((child) => void tags.push(...exampleTags(child)));
  return tags;
}

export function documentedExports(entry: EntryPoint): DocumentedExport[] {
  // The entry points for one curve share their JSDoc, which is written for P-256.
  const isOneCurve = oneCurveEntryPoints().some(({ name }) => name === entry.name);
  const adapt = (code: string): string =>
    isOneCurve ? code.replaceAll("'splitpow/p256'", `'${entry.specifier}'`) : code;

  return exportsOf(entry).map((exported) => {
    const symbol = resolve(exported);
    const signatures = callSignaturesOf(symbol);
    const declarations = [
      ...(symbol.declarations ?? []),
      ...signatures.flatMap(({ declaration }) => declaration ?? []),
    ];
    const examples = [...new Set(declarations.flatMap(exampleTags))].flatMap(({ comment }) => {
      const blocks = javascriptBlocksIn(ts.getTextOfJSDocComment(comment) ?? '');
      return blocks.length > 0 ? blocks.map(({ code }) => adapt(code)) : [undefined];
    });
    return { name: exported.name, isFunction: signatures.length > 0, examples };
  });
}
