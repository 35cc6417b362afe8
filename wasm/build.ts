/**
 * Compiles the C into the wasm modules. Needs the pinned toolchain on PATH.
 *
 *   tsx wasm/build.ts [name...]             writes wasm/built
 *   tsx wasm/build.ts --checked [name...]   writes build/checked, with UBSan and assertions
 */
import { execFile } from 'node:child_process';
import { chmodSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs, promisify } from 'node:util';
import { COMMON_FLAGS, MODULES, type WasmModule } from './modules.js';

const run = promisify(execFile);

/** The checks go in before any optimisation. At -O3, LLVM then spends minutes on the unrolled products. */
const CHECKED_FLAGS = ['-O1', '-DCHECKED', '-fsanitize=undefined', '-fsanitize-trap=undefined'];
const CHECKED_STACK_BYTES = 65_536;

/** What emcc would pass to clang. It is asked only once, since it takes longer to start than most files to compile. */
const EMSCRIPTEN_FLAGS = (await run('emcc', ['--cflags'])).stdout;

/**
 * These passes drop stores to locals that change nothing, or whose value can stay on the stack. None rewrites or moves an
 * operation. Other passes could, now that the barriers of base.h are gone, undo a mask or the order of a product's steps.
 */
const TIDYING_FLAGS = [
  ...['simd', 'relaxed-simd', 'bulk-memory', 'sign-ext', 'mutable-globals', 'nontrapping-float-to-int'].map(
    (feature) => `--enable-${feature}`,
  ),
  ...['--rse', '--vacuum', '--optimize-level=3', '--generate-stack-ir', '--optimize-stack-ir'],
];
/** These come first in a module that allows them. They move operations, but rewrite none. */
const REORDERING_FLAGS = ['--ssa-nomerge', '--simplify-locals-nostructure', '--vacuum', '--coalesce-locals'];

/** clang compiles, and wasm-ld links: the result has no imports and no Emscripten runtime. */
async function build(module: WasmModule, checked: boolean): Promise<void> {
  const folder = mkdtempSync(join('build', 'objects-'));
  try {
    // The flags are quoted as for a shell, and clang undoes that when it reads them from a file.
    const flagFile = join(folder, 'emscripten.flags');
    writeFileSync(flagFile, EMSCRIPTEN_FLAGS);
    const flags = [`@${flagFile}`, ...COMMON_FLAGS, ...module.flags, ...(checked ? CHECKED_FLAGS : [])];
    const sources = checked ? [...module.sources, 'wasm/checked/multi3.c'] : module.sources;
    const objects = sources.map((_, i) => join(folder, `${i}.o`));
    for (const [i, source] of sources.entries()) await run('clang', [...flags, '-c', source, '-o', objects[i]]);
    const linked = join(folder, 'linked.wasm');
    await run('wasm-ld', [
      ...['--no-entry', '--export-dynamic', '--strip-all', '--compress-relocations', '--stack-first'],
      ...['-z', `stack-size=${checked ? CHECKED_STACK_BYTES : module.stackBytes}`],
      ...['--export=__stack_pointer', '--export=__stack_high', '--export=__heap_base'],
      ...[`--initial-memory=${module.memoryBytes}`, `--max-memory=${module.memoryBytes}`],
      ...[...objects, '-o', linked],
    ]);
    await run('wasm-opt', [...(module.mayReorder ? REORDERING_FLAGS : []), ...TIDYING_FLAGS, linked, '-o', linked]);
    const target = checked ? 'build/checked' : 'wasm/built';
    mkdirSync(target, { recursive: true });
    chmodSync(linked, 0o644);
    renameSync(linked, `${target}/${module.name}.wasm`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const { values, positionals } = parseArgs({ options: { checked: { type: 'boolean' } }, allowPositionals: true });
const unknown = positionals.filter((name) => !MODULES.some((module) => module.name === name));
if (unknown.length)
  throw new Error(`no such module: ${unknown.join(', ')}; there are ${MODULES.map(({ name }) => name).join(', ')}`);
const queue = MODULES.filter(({ name }) => positionals.length === 0 || positionals.includes(name));
mkdirSync('build', { recursive: true });
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (let module = queue.shift(); module; module = queue.shift()) await build(module, values.checked ?? false);
  }),
);
