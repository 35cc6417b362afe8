import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'rolldown';
import { bytesToText } from '../src/kernel/embedding.js';

const PREFIX = '\0wasm/';

/** For Rolldown and Vitest: `#wasm/NAME` is a module whose default export is the folder's NAME.wasm as text. */
export function embeddedWasm(folder: string): Plugin {
  return {
    name: 'embedded-wasm',
    resolveId: (id) => (id.startsWith('#wasm/') ? PREFIX + id.slice('#wasm/'.length) : null),
    load(id) {
      if (!id.startsWith(PREFIX)) return null;
      const bytes = readFileSync(join(folder, `${id.slice(PREFIX.length)}.wasm`));
      return `export default ${JSON.stringify(bytesToText(bytes))};`;
    },
  };
}
