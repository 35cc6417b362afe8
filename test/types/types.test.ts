/**
 * The declarations as a user's compiler meets them: beside other libraries' types, and in a library's own declarations.
 *
 * If a type "cannot be named", export it from the entry point. Or, if only one file of the built declarations mentions it,
 * declare it with `type` and not `interface`, which lets the compiler write it out in place.
 */
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import ts from 'typescript';
import { afterAll, test } from 'vitest';
import { type Complaint, compile } from '../../scripts/support/compiler.js';
import { checker, exportsOf, resolve } from '../../scripts/support/declarations.js';
import { type EntryPoint, entryPoints, filesUnder, fromRoot, ROOT } from '../../scripts/support/project.js';

function assertNone(complaints: Complaint[]): void {
  assert.ok(complaints.length === 0, complaints.map(({ path, text }) => `${fromRoot(path)}, ${text}`).join('\n'));
}

const isOurs = (path: string): boolean => fromRoot(path).startsWith('dist/');

const PLATFORMS = [
  { name: 'the DOM', lib: ['es2022', 'dom'], types: [], programs: ['anywhere', 'web', 'dom'] },
  { name: 'Node', lib: ['es2022'], types: ['node'], programs: ['anywhere', 'web', 'node'] },
  { name: 'both', lib: ['es2022', 'dom'], types: ['node'], programs: ['anywhere', 'web', 'dom', 'node'] },
  { name: 'neither', lib: ['es2022'], types: [], programs: ['anywhere'] },
];

for (const { name, lib, types, programs } of PLATFORMS) {
  const paths = programs.map((program) => join(ROOT, `test/types/programs/${program}.ts`));
  const modules = new Map(paths.map((path) => [path, readFileSync(path, 'utf8')]));
  for (const exactOptionalPropertyTypes of [false, true]) {
    test(`programs compile with the types of ${name}${exactOptionalPropertyTypes ? ', and exact optional properties' : ''}`, () => {
      assertNone(compile(modules, { lib, types, exactOptionalPropertyTypes }, isOurs));
    });
  }
}

test("Bitcoin's libraries take splitpow/tiny-secp256k1, by import and require", () => {
  const path = join(ROOT, 'test/types/programs/bitcoin');
  const modules = new Map(['.mts', '.cts'].map((extension) => [path + extension, readFileSync(`${path}.ts`, 'utf8')]));
  assertNone(compile(modules, { lib: ['es2022'], types: ['node'], exactOptionalPropertyTypes: true }, isOurs));
});

// The compiler heeds a package's `exports` only in node_modules, so a library of its own gets a copy of the declarations.
const library = mkdtempSync(join(tmpdir(), 'splitpow-types-'));
const installed = join(library, 'node_modules/splitpow');
afterAll(() => rmSync(library, { recursive: true }));
for (const path of ['package.json', ...filesUnder('dist', '.d.ts'), ...filesUnder('dist', '.d.cts')]) {
  cpSync(join(ROOT, path), join(installed, path));
}

/** The named members that the package declares, and not those of an array or an error. */
const membersOf = (type: ts.Type): ts.Symbol[] =>
  type
    .getProperties()
    .filter(
      ({ name, declarations }) =>
        /^[a-z]/i.test(name) && declarations?.some((node) => isOurs(node.getSourceFile().fileName)),
    );

/** The expression for one signature's result. Inference picks out an overload, but a generic function has to be called. */
function resultOf(value: string, type: ts.Type, wanted: ts.Signature): string {
  const signatures = type.getCallSignatures();
  if (wanted.typeParameters && signatures.length === 1) {
    const required = wanted.getDeclaration().parameters.filter(({ dotDotDotToken }) => !dotDotDotToken);
    return `${value}(${required.map((_, i) => `make<Parameters<typeof ${value}>[${i}]>()`)})`;
  }
  const overloads = signatures.map((signature) => `(...rest: any): ${signature === wanted ? 'infer R' : 'unknown'}`);
  return `make<typeof ${value} extends { ${overloads.join('; ')} } ? R : never>()`;
}

/** The expressions that a program can make of a value: its results, its members, its items, and the cases of a union. */
function partsOf(value: string, type: ts.Type): [expression: string, type: ts.Type][] {
  const present = checker.getNonNullableType(type);
  if (present !== type) return [[`${value}!`, present]];
  const awaited = checker.getAwaitedType(type);
  if (awaited && awaited !== type) return [[`awaited(${value})`, awaited]];

  const parts: [string, ts.Type][] = [];
  for (const signature of type.getCallSignatures()) {
    const returned = signature.getReturnType();
    parts.push([resultOf(value, type, signature), checker.getBaseConstraintOfType(returned) ?? returned]);
  }
  const item = type.getNumberIndexType();
  if (item && checker.isArrayLikeType(type)) parts.push([`${value}[0]`, item]);
  for (const member of membersOf(type)) parts.push([`${value}.${member.name}`, checker.getTypeOfSymbol(member)]);
  for (const option of type.isUnion() ? type.types : []) {
    const tag = membersOf(option).find((member) => checker.getTypeOfSymbol(member).isStringLiteral());
    const text = tag && `{ ${tag.name}: ${checker.typeToString(checker.getTypeOfSymbol(tag))} }`;
    if (text) parts.push([`make<Extract<typeof ${value}, ${text}>>()`, option]);
  }
  return parts;
}

/** A module that exports each value of the entry point, and all that can be made of those, and writes the type of none. */
function passingOn(entry: EntryPoint): string {
  const lines = [
    `import * as entry from '${entry.specifier}';`,
    `export * from '${entry.specifier}';`,
    'type IsKnown<T> = [T] extends [never] ? false : 0 extends 1 & T ? false : true;',
    'declare function make<T>(): T;',
    'declare function awaited<T>(promise: T): Awaited<T>;',
  ];
  const seen = new Set<ts.Type>();
  function add(expression: string, type: ts.Type): void {
    const value = `value${lines.length}`;
    lines.push(`export const ${value} = ${expression};`);
    // A value that came to `never` or `any` by mistake would be declared with no trouble, and prove nothing.
    if (!(type.flags & (ts.TypeFlags.Never | ts.TypeFlags.Any))) lines.push(`true satisfies IsKnown<typeof ${value}>;`);
    if (seen.has(type)) return;
    seen.add(type);
    for (const part of partsOf(value, type)) add(...part);
  }
  for (const exported of exportsOf(entry)) {
    const symbol = resolve(exported);
    if (!(symbol.flags & ts.SymbolFlags.Value) || exported.declarations?.some(ts.isTypeOnlyExportDeclaration)) continue;
    add(`entry.${exported.name}`, checker.getTypeOfSymbol(symbol));
  }
  return lines.join('\n');
}

/** Each entry point needs a program of its own, since the compiler would name a type by any other that it has loaded. */
function declare(entry: EntryPoint): Complaint[] {
  const code = passingOn(entry);
  const modules = new Map(['library.mts', 'library.cts'].map((file) => [join(library, file), code]));
  return compile(modules, { declaration: true, lib: ['es2022', 'dom'], types: [] });
}

for (const entry of entryPoints()) {
  test(`a library can declare all that it takes from ${entry.specifier}, by import and require`, () =>
    assertNone(declare(entry)));
}

test('control: a type that the entry point does not export is caught', () => {
  const [entry] = entryPoints().filter(({ name }) => name === 'p256');
  const copy = join(library, 'node_modules/damaged');
  cpSync(installed, copy, { recursive: true });
  const path = join(copy, 'dist/esm/p256.d.ts');
  writeFileSync(path, readFileSync(path, 'utf8').replace(/^(export \{.*) (?:type )?Plan,/m, '$1'));
  const complaints = declare({ ...entry, specifier: 'damaged/p256' });
  assert.match(complaints.map(({ text }) => text).join('\n'), /cannot be named without a reference to 'Plan'/);
});
