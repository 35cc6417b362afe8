/** What a new Node process loads for its first signature. A cold start's time goes mostly with these figures. */
import { generateKeyPairSync, verify } from 'node:crypto';
import { expect, test } from 'vitest';
import { run } from '../../scripts/support/processes.js';

/** The debugger is told of each file and wasm module that the engine compiles. */
const program = (specifier, key) => `
  import { Session } from 'node:inspector';
  const scripts = [];
  const session = new Session();
  session.connect();
  session.on('Debugger.scriptParsed', ({ params: { url, length } }) => scripts.push({ url, length }));
  session.post('Debugger.enable');
  const { createSigner } = await import('${specifier}');
  const signature = [...createSigner(${JSON.stringify(key)}).sign('hello')];
  console.log(JSON.stringify({ scripts, signature }));`;

const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });

test.for([
  { specifier: 'splitpow/p256', form: { format: 'jwk' }, mostFiles: 4, mostCharacters: 350_000 },
  { specifier: 'splitpow/sign', form: { format: 'pem', type: 'pkcs8' }, mostFiles: 14, mostCharacters: 920_000 },
])(
  '$specifier loads few files, and compiles one wasm module',
  async ({ specifier, form, mostFiles, mostCharacters }) => {
    const source = program(specifier, privateKey.export(form));
    const { scripts, signature } = JSON.parse(await run(process.execPath, ['--input-type=module', '--eval', source]));
    expect(verify('sha256', Buffer.from('hello'), publicKey, Buffer.from(signature))).toBe(true);

    const files = scripts.filter(({ url }) => /^file:.*\.c?js$/.test(url));
    const names = files.map(({ url }) => url);
    expect(names).toContainEqual(expect.stringMatching(/\/dist\/node\/chunks\/core\.js$/));
    expect(files.length, names.join('\n')).toBeLessThanOrEqual(mostFiles);
    expect(files.reduce((sum, { length }) => sum + length, 0)).toBeLessThanOrEqual(mostCharacters);
    expect(scripts.filter(({ url }) => url.startsWith('wasm:'))).toHaveLength(1);
  },
);
