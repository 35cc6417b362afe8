import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'rolldown';
import { bytesToText } from '../src/kernel/embedding.js';

const PREFIX = '\0wasm/';

/** For Rolldown and Vitest: `#wasm/NAME` exports the folder's NAME.wasm as the text `integer`, and NAME-fma.wasm as `fma`. */
export function embeddedWasm(folder: string): Plugin {
  return {
    name: 'embedded-wasm',
    resolveId: (id) => (id.startsWith('#wasm/') ? PREFIX + id.slice('#wasm/'.length) : null),
    load(id) {
      if (!id.startsWith(PREFIX)) return null;
      const textOf = (suffix: string): string =>
        JSON.stringify(bytesToText(readFileSync(join(folder, `${id.slice(PREFIX.length)}${suffix}.wasm`))));
      return `export const integer = ${textOf('')};\nexport const fma = ${textOf('-fma')};`;
    },
  };
}
