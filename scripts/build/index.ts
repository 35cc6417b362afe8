/**
 * Builds dist/ from src/ and the committed wasm. Needs no C toolchain.
 *
 *   npm run build        code and declarations; fails on a type error
 *   npm run build:fast   code alone, unchecked
 *
 * dist/esm and dist/cjs each hold the entry points, and these folders:
 *
 *   chunks/                       the shared source files, as chunks.ts lays them out
 *   hash/, passphrase/, wasm/     what #hash, #passphrase and #wasm/NAME stand for; package.json's `imports` picks by runtime
 *   vendor/                       minified copies of other packages, with their licences, from vendor.ts
 *
 * In dist/node the hashes, passphrases and wasm lie in the files that use them, since Node takes most of a millisecond to
 * load each file. test/api/cold-start.test.js limits what Node loads for a first signature.
 *
 * Every npm script that needs dist/ builds it first, so that each works alone. `.ci/run` builds once, and spares the
 * scripts that work by naming its checkout in SPLITPOW_SKIP_BUILD. Any other checkout, such as the clone that npm makes
 * to install from git, is still built.
 */
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from '../support/project.js';

const { fast } = parseArgs({ options: { fast: { type: 'boolean' } } }).values;
if (process.env.SPLITPOW_SKIP_BUILD === resolve(ROOT)) process.exit();

// These take a while to load.
const { buildCode } = await import('./code.js');
const { FOR_NODE, FORMATS } = await import('./formats.js');
const { prune, write } = await import('./output.js');
const { wasmForWorkerd } = await import('./workerd.js');

const types = fast ? [] : await (await import('./types.js')).buildTypes();
const code = await Promise.all([...FORMATS, FOR_NODE].map(buildCode));
const files = new Map([types, ...code, wasmForWorkerd()].flatMap((output) => [...output]));
write(files);
prune('dist', (path) => files.has(path) || (fast === true && /\.d\.c?ts$/.test(path)));
