/**
 * Lints the C: its format, and then, under each module's flags, clang-tidy and that no files depend on each other in a
 * circle. Needs the pinned toolchain.
 */
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'vitest';
import { COMMON_FLAGS, MODULES } from '../../wasm/modules.js';
import { inParallel, run } from '../support/processes.js';
import { filesUnder } from '../support/project.js';

/** A C file, with the symbols that it offers to other files, and the symbols and headers that it takes from them. */
interface Unit {
  readonly source: string;
  readonly defines: readonly string[];
  readonly uses: readonly string[];
  readonly includes: readonly string[];
}

/** Compiles without optimising, so that the object keeps every call that the source makes. */
async function readUnit(source: string, compiler: string[]): Promise<Unit> {
  const folder = mkdtempSync(join(tmpdir(), 'splitpow-'));
  try {
    const object = join(folder, 'unit.o');
    const makeRule = await run('clang', [...compiler, '-O0', '-MMD', '-MF', '-', '-c', source, '-o', object]);
    const symbols = async (which: string): Promise<string[]> =>
      (await run('llvm-nm', ['--extern-only', '--just-symbol-name', which, object])).match(/\S+/g) ?? [];
    const [defines, uses] = [await symbols('--defined-only'), await symbols('--undefined-only')];
    return { source, defines, uses, includes: makeRule.match(/\S+\.h\b/g) ?? [] };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * Says how one file depends on another, if it does: by a symbol, or by including the header of the other's name.
 * An interface such as core/group.h has no C file of its name, so both its callers and its implementers may include it.
 */
function dependence(from: Unit, to: Unit): string | undefined {
  if (from === to) return undefined;
  const used = from.uses.filter((symbol) => to.defines.includes(symbol));
  if (used.length > 0) return `${from.source} uses ${used.join(', ')} of ${to.source}`;
  const header = to.source.replace(/\.c$/, '.h');
  return from.includes.includes(header) ? `${from.source} includes ${header}` : undefined;
}

/** Follows dependences depth first, and fails on coming back to a file that is already on the path. */
function assertNoCircle(units: readonly Unit[]): void {
  const cleared = new Set<Unit>();
  const visit = (unit: Unit, path: readonly Unit[], steps: readonly string[]): void => {
    if (cleared.has(unit)) return;
    const start = path.indexOf(unit);
    assert.ok(start < 0, steps.slice(start).join('\n    '));
    for (const next of units) {
      const step = dependence(unit, next);
      if (step) visit(next, [...path, unit], [...steps, step]);
    }
    cleared.add(unit);
  };
  for (const unit of units) visit(unit, [], []);
}

const files = [...filesUnder('wasm', '.c'), ...filesUnder('wasm', '.h')];
test('clang-format', () => run('clang-format', ['--dry-run', '--Werror', ...files]));

interface Examined {
  /** What clang-tidy objects to. It is empty if there is nothing. */
  readonly findings: string;
  readonly unit: Unit;
}

const examined = new Map<string, Examined>();

/** Most shared files preprocess to the same text under several modules' flags, and each text is examined only once. */
async function examine(source: string, compiler: string[]): Promise<Examined> {
  const text = await run('clang', [...compiler, '-E', '-dD', source]);
  // The definitions of the files' own macros count. Those from the flags come first, and count only where they are used.
  const start = text.indexOf(`\n# 1 "${source}" 2\n`);
  assert.ok(start >= 0, `clang does not mark the start of ${source}`);
  const key = createHash('sha256').update(text.slice(start)).digest('hex');
  const result = examined.get(key) ?? {
    findings: await run('clang-tidy', ['--quiet', source, '--', ...compiler]).catch((error) => error.message),
    unit: await readUnit(source, compiler),
  };
  examined.set(key, result);
  return result;
}

const headers = (await run('clang', ['-print-resource-dir'])).trim();
for (const { name, sources, flags } of MODULES) {
  // With the assertions in, the analyser knows each function's preconditions.
  const compiler = ['--target=wasm32', `-resource-dir=${headers}`, '-DCHECKED', ...COMMON_FLAGS, ...flags];
  let results: Promise<Examined[]> | undefined;
  const examineAll = () => (results ??= inParallel(sources, (source) => examine(source, compiler)));
  test(`clang-tidy ${name}`, async () => {
    const findings = (await examineAll()).map(({ findings }) => findings);
    assert.ok(!findings.some(Boolean), findings.join(''));
  });
  test(`no circle in ${name}`, async () => {
    assertNoCircle((await examineAll()).map(({ unit }) => unit));
  });
}
