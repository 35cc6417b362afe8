/**
 * The packages that are copied into dist/. CommonJS has a copy of each, since they are ES modules, which Jest cannot
 * require. The ES build imports those that package.json lists as dependencies, and copies the rest.
 */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CodeSplittingGroup, Plugin, RenderedChunk } from 'rolldown';
import { minify } from 'rolldown/utils';
import { fromRoot, manifest, ROOT } from '../support/project.js';

export const isDependency = (specifier: string): boolean =>
  Object.keys(manifest().dependencies).some((name) => `${specifier}/`.startsWith(`${name}/`));

/**
 * Each copy is a file of its own, which a user's bundler can drop whole. asn1js is copied even into the ES build:
 * as installed, it and its helpers are many files, and loading them takes about a quarter of a cold start.
 */
export const VENDOR_CHUNKS: CodeSplittingGroup[] = [
  { name: 'vendor/asn1js', test: /node_modules[\\/](asn1js|@peculiar)[\\/]/ },
  { name: 'vendor/exodus-bytes', test: /node_modules[\\/]@exodus[\\/]bytes[\\/]/ },
  { name: 'vendor/noble-hashes', test: /node_modules[\\/]@noble[\\/]hashes[\\/]/ },
  { name: 'vendor/bcrypt-pbkdf', test: /node_modules[\\/]bcrypt-pbkdf[\\/]/ },
  { name: 'vendor/noble-ciphers', test: /node_modules[\\/]@noble[\\/]ciphers[\\/]/ },
];

/**
 * Outside browsers, @exodus/bytes brings decoders of its own for every encoding, which take 90 kB with gzip. Its build for
 * browsers takes under 1 kB, and needs only the platform's TextDecoder for UTF-8 and UTF-16. So that is the one copied.
 */
export const VENDOR_ALIASES = {
  '@exodus/bytes/encoding-browser.js': join(ROOT, 'node_modules/@exodus/bytes/encoding-browser.browser.js'),
};

const BCRYPT_EDITS = [
  [
    "var crypto_hash_sha512 = require('tweetnacl').lowlevel.crypto_hash;",
    `import { createHash } from 'node:crypto';
    function crypto_hash_sha512(out, message, length) {
      const digest = createHash('sha512').update(message.subarray(0, length)).digest();
      out.set(digest);
      digest.fill(0);
    }`,
  ],
  ['module.exports = {', 'export default {'],
];

const EXODUS_EDITS = [
  ['const { TextDecoder, TextEncoder, TextDecoderStream, TextEncoderStream } = globalThis', ''],
  ['export { TextDecoder, TextEncoder, TextDecoderStream, TextEncoderStream }', ''],
];

/** The edits of each copy, by the path of its file. Each is a text and its replacement. */
const EDITS: Readonly<Record<string, readonly string[][]>> = {
  // It requires all of tweetnacl for its SHA-512. That would lengthen every cold start, and its `require` of node:crypto
  // fails in an ES bundle. So the copy is an ES module that takes SHA-512 from node:crypto.
  'node_modules/bcrypt-pbkdf/index.js': BCRYPT_EDITS,
  // It reads globals that it only exports again. For those of streams, Node loads code for a tenth of a cold start.
  'node_modules/@exodus/bytes/encoding-browser.browser.js': EXODUS_EDITS,
};

export const editedCopies: Plugin = {
  name: 'edited-copies',
  transform(code, id) {
    const [path, edits] = Object.entries(EDITS).find(([end]) => fromRoot(id).endsWith(end)) ?? [];
    return edits?.reduce((text, [original, replacement]) => {
      assert.ok(text.includes(original), `${path} no longer holds ${original}`);
      return text.replace(original, replacement);
    }, code);
  },
};

/** The copies are minified, since the time to load one goes with its length. The library's own code is not. */
export const minifiedCopies: Plugin = {
  name: 'minified-copies',
  async renderChunk(code, { name, fileName }) {
    if (!name.startsWith('vendor/')) return null;
    const minified = await minify(fileName, code);
    if (minified.errors.length > 0) this.error(minified.errors[0].message);
    return minified.code;
  },
};

/** The licence of each package that has code in the chunk, as comments that minifiers keep. */
export function licences({ moduleIds }: RenderedChunk): string {
  const folders = moduleIds.flatMap((id) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(fromRoot(id)) ?? []);
  return [...new Set(folders)]
    .map((folder) => {
      const read = (file: string): string => readFileSync(join(ROOT, folder, file), 'utf8');
      const { name, version } = JSON.parse(read('package.json'));
      return `/*! ${name} ${version}\n\n${read('LICENSE')}*/`;
    })
    .join('\n');
}
