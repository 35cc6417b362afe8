/**
 * Builds dist/ from src/ and the committed wasm. Needs no C toolchain.
 *
 *   npm run build        code and declarations; fails on a type error
 *   npm run build:fast   code alone, unchecked
 */
import { parseArgs } from 'node:util';
import { buildCode } from './code.js';
import { FOR_NODE, FORMATS } from './formats.js';
import { prune, write } from './output.js';
import { wasmForWorkerd } from './workerd.js';

const { fast } = parseArgs({ options: { fast: { type: 'boolean' } } }).values;

const types = fast ? [] : await (await import('./types.js')).buildTypes();
const code = await Promise.all([...FORMATS, FOR_NODE].map(buildCode));
const files = new Map([types, ...code, wasmForWorkerd()].flatMap((output) => [...output]));
write(files);
prune('dist', (path) => files.has(path) || (fast === true && /\.d\.c?ts$/.test(path)));
