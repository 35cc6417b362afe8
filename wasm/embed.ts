import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'rolldown';
import { bytesToText } from '../src/kernel/embedding.js';

const PREFIX = '\0wasm/';

/**
 * Two modules of one name share much of their code, but gzip looks back only 32 kB. So their texts are cut into pieces,
 * which are written in turn.
 */
const PIECE_LENGTH = 28_000;

export function piecesOf(text: string): string[] {
  return text.match(new RegExp(`.{1,${PIECE_LENGTH}}`, 'gs')) ?? [];
}

/** For Rolldown and Vitest: `#wasm/NAME` exports the folder's NAME.wasm as the text `integer`, and NAME-fma.wasm as `fma`. */
export function embeddedWasm(folder: string): Plugin {
  return {
    name: 'embedded-wasm',
    resolveId: (id) => (id.startsWith('#wasm/') ? PREFIX + id.slice('#wasm/'.length) : null),
    load(id) {
      if (!id.startsWith(PREFIX)) return null;
      const texts = ['', '-fma'].map((suffix) =>
        bytesToText(readFileSync(join(folder, `${id.slice(PREFIX.length)}${suffix}.wasm`))),
      );
      const [integer, fma] = texts.map(piecesOf);
      const pieces = Array.from({ length: Math.max(integer.length, fma.length) }, (_, i) => [
        integer[i] ?? '',
        fma[i] ?? '',
      ]);
      return `const pieces = ${JSON.stringify(pieces)};
const join = (which) => pieces.reduce((text, both) => text + both[which], '');
export const integer = /* @__PURE__ */ join(0);
export const fma = /* @__PURE__ */ join(1);`;
    },
  };
}
