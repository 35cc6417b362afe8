import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, wasmNames } from '../support/project.js';
import type { Output } from './output.js';

/** workerd refuses to compile bytes, and hands over an imported .wasm file as a WebAssembly.Module. */
export function wasmForWorkerd(): Output {
  const output: Output = new Map();
  for (const name of wasmNames()) {
    output.set(`dist/workerd/${name}.wasm`, readFileSync(join(ROOT, `wasm/built/${name}.wasm`)));
    output.set(`dist/workerd/${name}.js`, `import compiled from './${name}.wasm';\nexport default compiled;\n`);
  }
  return output;
}
