import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { moduleNames, ROOT, wasmNames } from '../support/project.js';
import type { Output } from './output.js';

/** workerd refuses to compile bytes, and hands over an imported .wasm file as a WebAssembly.Module. */
export function wasmForWorkerd(): Output {
  const output: Output = new Map();
  for (const name of moduleNames())
    output.set(`dist/workerd/${name}.wasm`, readFileSync(join(ROOT, `wasm/built/${name}.wasm`)));
  for (const name of wasmNames()) {
    const lines = [`integer } from './${name}.wasm'`, `fma } from './${name}-fma.wasm'`];
    output.set(`dist/workerd/${name}.js`, lines.map((line) => `export { default as ${line};\n`).join(''));
  }
  return output;
}
