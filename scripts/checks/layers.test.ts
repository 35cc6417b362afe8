/** Each layer keeps out of what belongs to another. The rules on imports are in .dependency-cruiser.js. */
import ts from 'typescript';
import { describe, expect, test } from 'vitest';
import { readPage } from '../support/markdown.js';
import { filesUnder, fromRoot } from '../support/project.js';
import { CONTROL, findings, type Rule } from '../support/source.js';

const sources = filesUnder('src', '.ts');

/** What the code of some folders must not contain. Comments are not looked at. */
test.for<[rule: string, files: RegExp, words: RegExp]>([
  ['methods/ names no curve or kernel', /^src\/methods\//, /P-\d{3}|25519|secp|'fma'|'integer'/],
  ['kernel/ names no scheme, curve or module', /^src\/kernel\//, /[dr]sa|oaep|P-\d{3}|25519|secp|#wasm/i],
  [
    'only kernel/ makes a pointer or touches wasm memory',
    /^src\/(?!kernel\/)/,
    /\.(heap|memory)\b|machine\.(words|allocate)\b|\bas (Pointer|Element|NaturalPointer)\b/,
  ],
])('%s', ([, files, words]) => {
  const paths = sources.filter((path) => files.test(path));
  const found = paths.flatMap((path) => {
    const file = ts.createSourceFile(path, readPage(path), ts.ScriptTarget.Latest);
    const match = words.exec(ts.createPrinter({ removeComments: true }).printFile(file));
    return match ? `${path} has ${match[0]}` : [];
  });
  expect(paths).not.toEqual([]);
  expect(found).toEqual([]);
});

const READS_INPUT = /^src\/(api\/|keys\/|webcrypto\/|teach\/input\.ts$)/;

const isOurs = ({ declarations = [] }: ts.Symbol): boolean =>
  declarations.some((node) => fromRoot(node.getSourceFile().fileName).startsWith('src/'));

/** Anything can be thrown, so a caught error may be unknown: as the parameter `error`, or as an error's `cause`. */
const isCaught = (name: string, { flags }: ts.Type): boolean =>
  /^(error|cause)$/.test(name) && (flags & (ts.TypeFlags.Unknown | ts.TypeFlags.Any)) !== 0;

/** The types of the options that a user writes, such as SignerOptions. */
const PUBLIC_OPTIONS: string[] = readPage('docs/api-report.md').match(/(?<=^(?:interface|type) )\w+Options\b/gm) ?? [];

/**
 * Finds the part of a type that leaves a value unread: `unknown`, `any` or a user's options. It looks into unions,
 * constraints, items, members and the results of callbacks.
 */
function rawPart(type: ts.Type, checker: ts.TypeChecker, seen = new Set<ts.Type>()): ts.Type | undefined {
  if (seen.has(type)) return undefined;
  seen.add(type);
  const isOptions = [type.aliasSymbol, type.symbol].some((symbol) => symbol && PUBLIC_OPTIONS.includes(symbol.name));
  if (isOptions || type.flags & (ts.TypeFlags.Unknown | ts.TypeFlags.Any)) return type;
  for (const part of partsOf(type, checker)) {
    const raw = rawPart(part, checker, seen);
    if (raw) return raw;
  }
  return undefined;
}

function partsOf(type: ts.Type, checker: ts.TypeChecker): readonly ts.Type[] {
  if (type.isUnionOrIntersection()) return type.types;
  if (type.flags & ts.TypeFlags.Instantiable) {
    const constraint = checker.getBaseConstraintOfType(type);
    return constraint && !(constraint.flags & ts.TypeFlags.Unknown) ? [constraint] : [];
  }
  if (!(type.flags & ts.TypeFlags.Object)) return [];
  const { objectFlags } = type as ts.ObjectType;
  const given = objectFlags & ts.ObjectFlags.Reference ? checker.getTypeArguments(type as ts.TypeReference) : [];
  // Of another package's types only the arguments count, unless it is a mapped type such as Record.
  if (!(objectFlags & ts.ObjectFlags.Mapped) && !(type.symbol && isOurs(type.symbol))) {
    // An iterator's further arguments are `any` by default, and do not describe its items.
    return /Itera|Generator/.test(type.symbol?.name ?? '') ? given.slice(0, 1) : given;
  }
  const members = type.getProperties().map((member) => [member.name, checker.getTypeOfSymbol(member)] as const);
  return [
    ...members.filter(([name, member]) => !name.startsWith('#') && !isCaught(name, member)).map(([, member]) => member),
    ...checker.getIndexInfosOfType(type).map((index) => index.type),
    ...type.getCallSignatures().map((signature) => signature.getReturnType()),
  ];
}

/** Whether a parameter is `unknown` in another spelling: `object`, `{}`, or the T of `<T>(value: T): number`. */
function isDisguised({ type, parent }: ts.ParameterDeclaration): boolean {
  const text = type?.getText() ?? '';
  const isGeneric = parent.typeParameters?.some(({ name, constraint }) => name.text === text && !constraint);
  return isGeneric
    ? parent.getText().match(RegExp(`\\b${text}\\b`, 'g'))?.length === 2
    : /^(object|\{\})( \||$)/.test(text);
}

const takesRawInput: Rule = (node, checker) => {
  if (!ts.isParameter(node) || !('body' in node.parent && node.parent.body)) return undefined;
  const [name, type] = [node.name.getText(), checker.getTypeAtLocation(node)];
  // The callback of Array.from({ length }) must skip an unknown item to reach its index.
  if (name === '_' && !node.type) return undefined;
  const raw = isDisguised(node) ? type : rawPart(type, checker);
  return raw && !isCaught(name, type) ? `${name} holds ${checker.typeToString(raw)}` : undefined;
};

const RAW = [
  '(x: unknown) => x',
  '(x: any) => x',
  '(x: object) => x',
  '(x: {}) => x',
  '(x?: Alias) => x',
  '(...x: unknown[]) => x',
  '(x: Readonly<Record<string, unknown>>) => x',
  '(x: Partial<Record<"a" | "b", Alias>>) => x',
  '({ a }: { a: [number, Map<string, Alias>] }) => a',
  '(x: Iterable<unknown> | number) => x',
  '(read: () => unknown) => read',
  '(x: SignerOptions) => x',
  '(error: Record<string, unknown>) => error',
  '<T extends Record<string, unknown>>(x: T): T => x',
  '<T>(x: T): string => typeof x',
  '([] as unknown[]).map((x) => x)',
  '(class { constructor(x: unknown) {} })',
  '({ read(x: unknown) {} })',
];
const TYPED = [
  'Array.from({ length: 2 }, (_, i) => i)',
  '(x: Uint8Array, y: Iterable<bigint>, z: AbortSignal) => x',
  '(error: unknown, details: { cause?: unknown }) => error',
  '<T>(work: () => T, x: T): T => x',
];

describe('outside api/, keys/, webcrypto/ and teach/input.ts', () => {
  const control = `${[...RAW, ...TYPED].join(';\n')}; type Alias = unknown; interface SignerOptions { budget?: string }`;
  const below = sources.filter((path) => !READS_INPUT.test(path));
  const found = findings(takesRawInput, below, `export {}; ${control}`);

  test('no function takes unknown, any or raw options', () => {
    expect(found.filter((finding) => !finding.startsWith(CONTROL))).toEqual([]);
  });

  test('control: each way to hide them is caught, and typed values pass', () => {
    const isFound = (_: string, i: number) => found.some((finding) => finding.startsWith(`${CONTROL}:${i + 1} `));
    expect([...RAW, ...TYPED].filter(isFound)).toEqual(RAW);
  });
});
