/** What a page may ask of Vitest's Node process, and the Vite plugin that answers. */
import { createHash, createPrivateKey, createPublicKey, sign, verify } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { text } from 'node:stream/consumers';
import { build } from 'esbuild';
import { ROOT } from '../../../scripts/support/project.ts';
import { editFor } from '../../support/fresh-library.ts';
import { readVectors } from '../../support/vector-files.js';
import { BRIDGE_PATH, decode, encode } from './wire.js';

/** A KeyObject stays here, and the page holds its index. */
const keys = [];
const handleOf = (key) => ({ $key: keys.push(key) - 1, type: key.type });
const reviveKey = (value) => keys[value?.$key] ?? value;

/** An entry point of the CommonJS build, bundled for a browser, ready for the defect if one is given. */
async function bundle(specifier, defect) {
  const edit = defect ? editFor(defect) : (source) => source;
  const load = ({ path }) => ({ contents: edit(readFileSync(path, 'utf8'), path) });
  const { outputFiles } = await build({
    stdin: { contents: `module.exports = require(${JSON.stringify(specifier)});`, resolveDir: ROOT },
    plugins: [{ name: 'plant', setup: (bundler) => bundler.onLoad({ filter: /\.cjs$/ }, load) }],
    bundle: true,
    format: 'cjs',
    platform: 'browser',
    write: false,
  });
  return outputFiles[0].text;
}

const FUNCTIONS = {
  bundle,
  createPrivateKey: (input) => handleOf(createPrivateKey(input)),
  createPublicKey: (input) => handleOf(createPublicKey(input)),
  digest: (name, options, parts) => parts.reduce((hash, part) => hash.update(part), createHash(name, options)).digest(),
  exportKey: (key, options) => key.export(options),
  readVectors: (name) => readVectors(basename(name)),
  sign,
  verify,
};

async function answer(request, response) {
  try {
    const { name, args } = decode(await text(request), reviveKey);
    response.end(encode({ result: await FUNCTIONS[name](...args) }));
  } catch ({ message, code }) {
    response.end(encode({ error: { message, code } }));
  }
}

export const bridge = {
  name: 'bridge',
  configureServer(server) {
    server.middlewares.use(BRIDGE_PATH, answer);
  },
};
