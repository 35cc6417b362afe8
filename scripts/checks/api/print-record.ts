/**
 * Prints the record of the build in dist/, for a new release: its public declarations in one file, and what each entry
 * point exports. It writes no file, since a record is made once and never again.
 */
import assert from 'node:assert/strict';
import { entryPoints } from '../../support/project.js';
import { byName, exportsOf, print, resolve, withMentioned } from './declarations.js';

const DECLARATIONS = "'released:declarations'";

const ambient = (name: string, body: string): string => `declare module ${name} {\n${body.replace(/^/gm, '    ')}\n}`;

const symbols = [...withMentioned(entryPoints().flatMap(exportsOf).map(resolve))].sort(byName);
const clash = symbols.find(({ name }, i) => name === symbols[i + 1]?.name);
assert.ok(!clash, `two declarations are named ${clash?.name}; rename one, since a record has a single scope`);

const parts = ['// The public declarations of a release. Programs rely on them, so this file never changes.'];
for (const entry of entryPoints()) {
  const values = await import(entry.specifier);
  const names = exportsOf(entry).map((exported) => {
    const alias = resolve(exported).name === exported.name ? '' : `${resolve(exported).name} as `;
    return `    ${exported.name in values ? '' : 'type '}${alias}${exported.name},\n`;
  });
  parts.push(ambient(`'released:${entry.specifier}'`, `export {\n${names.join('')}} from ${DECLARATIONS};`));
}
parts.push(ambient(DECLARATIONS, symbols.map(print).join('\n')));
console.log(parts.join('\n\n'));
