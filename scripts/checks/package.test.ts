/** Packs the package, and checks that the tarball holds all that its package.json names and its pages link to. */
import assert from 'node:assert/strict';
import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { test } from 'vitest';
import { run } from '../support/processes.js';
import { entryPoints, manifest, wasmNames } from '../support/project.js';
import { checkLinks } from './docs/links.js';

type Targets = string | { [condition: string]: Targets };
interface Manifest {
  main: string;
  types: string;
  typesVersions: { '*': Record<string, string[]> };
  exports: Record<string, Targets>;
  imports: Record<string, Targets>;
}

/** Those that a runtime, a bundler or TypeScript sets without being asked. */
const CONDITIONS = ['node', 'workerd', 'require', 'types', 'default'];

const printed = await run('npm', ['pack', '--dry-run', '--json']);
// The build's own output comes first.
const [{ files }] = JSON.parse(printed.slice(printed.search(/^\[/m)));
const packed = new Set<string>(files.map(({ path }: { path: string }) => path));

const absent = (path: string): string[] => (packed.has(posix.normalize(path)) ? [] : [`${path} is not packed`]);

function targetFaults(targets: Targets): string[] {
  if (typeof targets !== 'string') {
    return Object.entries(targets).flatMap(([condition, inner]) => [
      ...(CONDITIONS.includes(condition) ? [] : [`no runtime sets the condition ${condition}`]),
      ...(condition === 'types' ? absent(String(inner)) : targetFaults(inner)),
    ]);
  }
  if (!/\.(c?js|json)$/.test(targets)) return [`${targets} is not a file that a runtime loads`];
  // Only the wasm modules are named by a pattern.
  return targets.includes('*') ? wasmNames().flatMap((name) => absent(targets.replace('*', name))) : absent(targets);
}

/** An entry point has code and declarations in both formats, and declarations for compilers that ignore `exports`. */
function entryFaults({ exports, typesVersions }: Manifest, name: string): string[] {
  const esm = `./dist/esm/${name}.js`;
  // A bundler for workerd may set `node` too, and workerd cannot compile the wasm that is built into dist/node.
  const node = { types: `./dist/esm/${name}.d.ts`, workerd: esm, default: `./dist/node/${name}.js` };
  const targets = { require: `./dist/cjs/${name}.cjs`, node, default: esm };
  const isUsual = JSON.stringify(exports[name === 'index' ? '.' : `./${name}`]) === JSON.stringify(targets);
  const types = `./dist/cjs/${name}.d.cts`;
  const versioned = typesVersions['*']['*']?.map((pattern) => pattern.replace('*', name));
  return [
    ...(isUsual ? [] : [`the entry point ${name} must be ${JSON.stringify(targets)}`]),
    ...(isDeepStrictEqual(versioned, [types]) ? [] : [`typesVersions does not lead ${name} to ${types}`]),
    ...absent(types),
  ];
}

const faultsOf = (fields: Manifest): string[] => [
  ...[fields.main, fields.types].flatMap(absent),
  ...[...Object.values(fields.exports), ...Object.values(fields.imports)].flatMap(targetFaults),
  ...entryPoints().flatMap(({ name }) => entryFaults(fields, name)),
];

const DEFECTS: [name: string, field: keyof Manifest, planted: object, fault: RegExp][] = [
  ['a private condition', 'imports', { '#x': { source: './dist/esm/index.js' } }, /condition source/],
  ['a target in TypeScript', 'imports', { '#x': './src/entries/index.ts' }, /not a file that a runtime loads/],
  ['a target outside the tarball', 'imports', { '#x/*': './build/*.js' }, /build\/modular\.js is not packed/],
  ['an entry point in one format', 'exports', { './sign': './dist/esm/sign.js' }, /entry point sign must be/],
  ['an entry point without typesVersions', 'typesVersions', { '*': {} }, /does not lead sign/],
];

test('package.json names only what the tarball can resolve, and each entry point is complete', () => {
  const faults = faultsOf(manifest());
  assert.ok(faults.length === 0, faults.join('\n    '));
});

for (const [name, field, planted, fault] of DEFECTS) {
  test(`control: ${name} is caught`, () => {
    const fields = manifest();
    Object.assign(fields[field], planted);
    assert.match(faultsOf(fields).join('\n'), fault);
  });
}

test('each link of each packed page leads to a packed file', () => {
  for (const page of packed) if (page.endsWith('.md')) checkLinks(page, (path) => packed.has(path));
});

test('control: a link to a folder that is not packed is caught', () => {
  const withoutExamples = (path: string): boolean => packed.has(path) && !path.startsWith('examples/');
  assert.throws(() => checkLinks('README.md', withoutExamples), /examples\/README\.md/);
});
