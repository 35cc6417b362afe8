import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'rolldown';
import { bytesToText } from '../src/kernel/embedding.js';

const PREFIX = '\0wasm/';

/** A shorter stretch is left for gzip to find. */
const LEAST_SHARED = 200;

/** A stretch of the integer kernel's text, one of the fma kernel's, and then one that both have. */
type Piece = [integer: string, fma: string, shared: string];

/** The texts of a folder's NAME.wasm and NAME-fma.wasm. More than half of each is the same code, which is written once. */
export function piecesOf(folder: string, name: string): Piece[] {
  let [integer, fma] = ['', '-fma'].map((suffix) => bytesToText(readFileSync(join(folder, `${name}${suffix}.wasm`))));
  const pieces: Piece[] = [];
  for (let inFma = 0; inFma + LEAST_SHARED <= fma.length; inFma += LEAST_SHARED / 4) {
    let inInteger = integer.indexOf(fma.slice(inFma, inFma + LEAST_SHARED));
    if (inInteger < 0) continue;
    while (inFma > 0 && integer[inInteger - 1] === fma[inFma - 1]) [inInteger, inFma] = [inInteger - 1, inFma - 1];
    let length = LEAST_SHARED;
    while (inFma + length < fma.length && integer[inInteger + length] === fma[inFma + length]) length++;
    pieces.push([integer.slice(0, inInteger), fma.slice(0, inFma), fma.slice(inFma, inFma + length)]);
    [integer, fma, inFma] = [integer.slice(inInteger + length), fma.slice(inFma + length), 0];
  }
  return [...pieces, [integer, fma, '']];
}

/** For Rolldown and Vitest: `#wasm/NAME` exports the folder's NAME.wasm as the text `integer`, and NAME-fma.wasm as `fma`. */
export function embeddedWasm(folder: string): Plugin {
  return {
    name: 'embedded-wasm',
    resolveId: (id) => (id.startsWith('#wasm/') ? PREFIX + id.slice('#wasm/'.length) : null),
    load(id) {
      if (!id.startsWith(PREFIX)) return null;
      return `const pieces = ${JSON.stringify(piecesOf(folder, id.slice(PREFIX.length)))};
const join = (which) => pieces.reduce((text, piece) => text + piece[which] + piece[2], '');
export const integer = /* @__PURE__ */ join(0);
export const fma = /* @__PURE__ */ join(1);`;
    },
  };
}
