import { generateKeyPairSync } from 'node:crypto';
import { exportJWK } from 'jose';
import { describe, expect, test } from 'vitest';
import * as oneCurve from '../../src/entries/p256.js';
import { decrypt, encrypt } from '../../src/entries/rsa.js';
import * as everyKey from '../../src/entries/sign.js';
import { SplitpowError } from '../../src/support/errors.js';
import { expectError } from '../support/errors.js';
import { ANY_TEXT } from './damage.js';
import { certificate, OID, pem, sequence, sshLine } from './encodings.js';
import { dsa, ed25519, filesOf, jwk, numbersOf, p256, p384, pkcs8, rsa, samples, spki } from './samples.js';
import { hasSshKeygen, scratchFolder } from './tools.js';

const { exportKey, importKey, importKeys } = everyKey;
const entriesOf = (input) => importKeys(input).map(({ key, ...details }) => ({ key: numbersOf(key), ...details }));
const entry = ({ publicNumbers }, details) => ({ key: publicNumbers, ...details });
const skippedIn = (input) => importKeys(input).skipped;
const fault = (index, code, line) => ({ index, ...(line && { line }), code, message: expect.stringMatching(/\w/) });
const lineOf = ({ ssh }) => sshLine(ssh).split(' ', 2).join(' ');
const publicJwk = ({ publicKey }) => publicKey.export({ format: 'jwk' });
const [RSA, P256, ED] = [rsa, p256, ed25519].map(lineOf);

/** Each part of this is something that the repair of pasted text would change. */
const FRAGILE = 'a%41 \\n `n &quot; <br> \u201cq\u201d \u2014 \u200b\xa0\u2028 end';

/** A change to a file may be refused. What it must never do is give other keys, or other restrictions. */
function expectSameOrRefused(text, expected, mustWork) {
  for (const [name, change] of Object.entries(ANY_TEXT)) {
    let entries;
    try {
      entries = entriesOf(change(text));
    } catch (error) {
      expect(error, name).toBeInstanceOf(SplitpowError);
      expect(mustWork, error.message).not.toContain(name);
    }
    if (entries) expect(entries, name).toStrictEqual(expected);
  }
}
const LOSSLESS = ['CRLF', 'a BOM', 'a BOM in bytes', 'UTF-16 from PowerShell', 'base64', 'hex', 'a JSON string, twice'];

test.each(samples)('one $name key in any form is a set of one', (sample) => {
  for (const [format, file, numbers] of [...filesOf(sample), ['KeyObject', sample.privateKey, sample.numbers]]) {
    expect(
      entriesOf(file).map(({ key }) => key),
      format,
    ).toEqual([numbers]);
  }
  const key = importKey(sample.numbers);
  expect([key, sample.numbers].map(importKeys)).toEqual([[{ key }], [{ key }]]);
});

test('a set may be empty, but must be a set', () => {
  for (const input of ['', '\n', Buffer.alloc(0), `# ${RSA}\n`, { keys: [] }, '{"keys":[]}', []]) {
    expect(importKeys(input)).toEqual([]);
  }
  for (const input of ['undefined', 'authorized_keys.txt', '{"error":"not found"}', '<html>502</html>', 'null']) {
    expectError(() => importKeys(input), 'INVALID_KEY');
  }
  for (const input of [undefined, null, {}, Promise.resolve()])
    expectError(() => importKeys(input), 'INVALID_ARGUMENT');
});

test('a PuTTY file is named as one', () => {
  expectError(
    () => importKeys('PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\n'),
    'UNSUPPORTED_KEY',
    /puttygen/,
  );
});

test.each([
  ['PGP PRIVATE KEY BLOCK', /OpenPGP/],
  ['SSH2 ENCRYPTED PRIVATE KEY', /ssh\.com/],
  ['PKCS7', /PKCS#7/],
])('a block of %s may hold a supported key, so it does not pass for an empty set', (label, pattern) => {
  const block = `-----BEGIN ${label}-----\nAAAA\n-----END ${label}-----\n`;
  expect(skippedIn(spki(p256) + block)).toEqual([
    { index: 1, code: 'UNSUPPORTED_KEY', message: expect.stringMatching(pattern) },
  ]);
  expectError(() => importKeys(block), 'UNSUPPORTED_KEY', pattern);
});

test('a key of another kind is skipped, even if its name is that of a wrapper', () => {
  const keys = [{ ...publicJwk(rsa), alg: 'OpenPGP data' }, publicJwk(p256)];
  expect(entriesOf({ keys })).toEqual([entry(p256)]);
  expect(entriesOf({ keys: [keys[0]] })).toEqual([]);
  expect(skippedIn({ keys: [keys[0]] })).toEqual([fault(0, 'UNSUPPORTED_KEY')]);
});

describe('a JWKS', () => {
  const set = {
    keys: [
      { ...publicJwk(rsa), kid: FRAGILE, alg: 'PS256', use: 'sig' },
      publicJwk(generateKeyPairSync('x25519')),
      { kty: 'oct', k: 'AAAA' },
      { kty: 'FUTURE' },
      { ...publicJwk(rsa), alg: 'RSA1_5' },
      { ...publicJwk(p256), key_ops: [], note: `${spki(dsa)} ${RSA}`, old: publicJwk(p384) },
      { ...publicJwk(ed25519), key_ops: ['verify'], use: null },
    ],
    withdrawn: [publicJwk(p384)],
  };
  const expected = [
    entry(rsa, { kid: FRAGILE, alg: 'PS256', use: 'sig' }),
    entry(p256, { keyOps: [] }),
    entry(ed25519, { keyOps: ['verify'] }),
  ];

  test('gives its supported keys, with what it says of each', () => {
    for (const input of [set, set.keys, JSON.stringify(set), { body: { keys: set.keys } }]) {
      expect(entriesOf(input)).toStrictEqual(expected);
    }
    expect(exportKey(importKeys(set)[0].key, 'jwk').alg).toBe('PS256');
    expect(skippedIn(set)).toEqual([1, 2, 3, 4, 7].map((index) => fault(index, 'UNSUPPORTED_KEY')));
  });

  test('says the same however it is pasted, or is refused', () => {
    expectSameOrRefused(JSON.stringify(set, null, 2), expected, LOSSLESS);
  });

  test('is not read if its first line is disabled', () => {
    for (const start of ['# ', '\ufeff# ', 'PORT=80 # ']) {
      expectError(() => importKeys(start + JSON.stringify(publicJwk(p256), null, 2)), 'INVALID_KEY');
    }
  });

  test('may be as jose writes it, after a name, or beside PEM', async () => {
    const keys = [{ ...(await exportJWK(p256.publicKey)), kid: 'one' }];
    const text = `JWKS='${JSON.stringify({ keys })}'\n${spki(rsa)}`;
    expect(entriesOf(text)).toEqual([entry(p256, { kid: 'one' }), entry(rsa)]);
  });

  test.each([
    { ...publicJwk(p256), y: publicJwk(p256).x },
    { ...publicJwk(rsa), e: undefined },
    { ...publicJwk(rsa), kty: undefined },
    { ...publicJwk(rsa), kty: 'rsa' },
    { ...publicJwk(rsa), kty: 'RSA.' },
    { ...publicJwk(rsa), alg: 'ES256' },
    { ...publicJwk(rsa), alg: ['RS256'] },
    { ...publicJwk(rsa), use: ['enc'] },
    { ...publicJwk(rsa), key_ops: 'verify' },
    null,
  ])('names the index of a malformed key (%#)', (bad) => {
    const keys = [{ kty: 'oct' }, publicJwk(ed25519), bad];
    for (const input of [{ keys }, keys, JSON.stringify({ body: { keys } })]) {
      expect(entriesOf(input)).toEqual([entry(ed25519)]);
      expect(skippedIn(input)).toStrictEqual([fault(0, 'UNSUPPORTED_KEY'), fault(2, 'INVALID_KEY')]);
    }
    expectError(() => importKeys({ keys: [{ kty: 'oct' }, bad] }), 'INVALID_KEY', /^the key at index 1: /);
  });
});

describe('an SSH file', () => {
  const options = ['restrict', `command="echo \\"a, b\\" ${FRAGILE} ${P256} #"`, 'from="10.0.0.0/8,!*.x"', 'No-Pty'];
  const file = [
    `# ${P256} disabled`,
    `  ${options.join()} ${RSA} alice's  laptop`,
    '',
    `\t#${lineOf(p384)}`,
    sshLine({ open: ['sk-ssh-ed25519@openssh.com', 'x', 'ssh:'] }).trim(),
    sshLine({ open: ['ssh-ed25519-cert-v01@openssh.com', 'nonce'] }).trim(),
    `1024 35 ${rsa.numbers.n} version 1`,
    `cert-authority,principals="a,b"\t${ED.replace(' ', '\t')}\twas ${P256}\\n${P256}\r${P256} ${JSON.stringify(spki(dsa))}`,
    `${lineOf(dsa)}\n`,
  ];
  const expected = [
    entry(rsa, { options, comment: "alice's  laptop" }),
    entry(ed25519, {
      options: ['cert-authority', 'principals="a,b"'],
      comment: file[7].slice(file[7].indexOf('\twas') + 1),
    }),
    entry(dsa),
  ];

  test('gives its live keys, with their options as they are written', () => {
    for (const input of [file, file.join('\n'), Buffer.from(file.join('\r\n'))]) {
      expect(entriesOf(input)).toStrictEqual(expected);
    }
  });

  test('says the same however it is pasted, or is refused', () => {
    const text = `no-pty,command="a %41\\tb" ${RSA}\n# ${ED}\n@revoked * ${P256}\n${P256}\n`;
    expectSameOrRefused(text, [entry(rsa, { options: ['no-pty', 'command="a %41\\tb"'] })], LOSSLESS);
  });

  test('that has lost its line feeds is not taken for a key with a long comment', () => {
    for (const lost of ['\r', '\\n', '\\r\\n']) {
      for (const first of [`${RSA} alice`, '# keys']) {
        expectError(() => importKeys(first + lost + ED), 'INVALID_KEY', /line feeds/);
      }
    }
    expect(entriesOf(`command="a\\nb" ${RSA} DOMAIN\\nick`)).toHaveLength(1);
  });

  test('hands on markers and hosts, and leaves a revoked key out wherever it stands', () => {
    const hosts = [
      `a.example ${RSA}`,
      `@cert-authority *.example,!b.example ${ED} the CA`,
      `@revoked * ${RSA}`,
      `ssh-gateway,[::1]:2222 ${P256}`,
      `|1|c2FsdA==|aGFzaA+/= ${P256}`,
      RSA.replace('ssh-rsa', 'rsa-sha2-512'),
    ];
    expect(entriesOf(hosts.join('\n'))).toStrictEqual([
      entry(ed25519, { options: ['cert-authority', '*.example', '!b.example'], comment: 'the CA' }),
      entry(p256, { options: ['ssh-gateway', '[::1]:2222'] }),
      entry(p256, { options: ['|1|c2FsdA==|aGFzaA+/='] }),
    ]);
  });

  test('may have PEM blocks between its lines', () => {
    const rfc4716 = `---- BEGIN SSH2 PUBLIC KEY ----\nComment: a laptop\n${ED.split(' ')[1]}\n---- END SSH2 PUBLIC KEY ----\n`;
    expect(entriesOf(`${RSA}\n${spki(p256)}${rfc4716}`)).toEqual([rsa, p256, ed25519].map((key) => entry(key)));
  });

  test.each([
    ['a key that is cut short', RSA.slice(0, 100)],
    ["a type that is not its key's", ED.replace('ssh-ed25519', 'ssh-rsa')],
    ['a misspelt type', ED.replace('ssh-ed25519', 'ssh-ed25518')],
    ['options on a line of their own', `command="true"\n${RSA}`],
    ['a quote that is not closed', `command="true ${RSA}`],
    ['a quote that is escaped', `command="true\\\\" ${RSA}`],
    ['a blank among the options', `no-pty, restrict ${RSA}`],
    ['a key in an option and none after it', `command="${RSA}"`],
    ['a PEM block in an option', `command="${spki(rsa).replaceAll('\n', '\\n')}" ssh-rsa !`],
    ['an unknown marker', `@trusted * ${RSA}`],
    ["another language's comment", `// ${RSA}`],
    ['an option that is not UTF-8', Buffer.from(`command="é" ${RSA}`, 'latin1')],
  ])('with %s names its index and line', (_, bad) => {
    const input = Buffer.concat([Buffer.from(`# keys\n${P256}\n`), Buffer.from(bad)]);
    expect(entriesOf(input)).toEqual([entry(p256)]);
    expect(skippedIn(input)[0]).toStrictEqual(fault(1, 'INVALID_KEY', 3));
    expectError(() => importKeys(bad), 'INVALID_KEY', /^the key at index 0/);
  });

  test('reports each line that gives no key, but for comments', () => {
    expect(skippedIn(file)).toStrictEqual([1, 2, 3].map((index) => fault(index, 'UNSUPPORTED_KEY', index + 4)));
    const revoked = { code: 'INVALID_KEY', message: expect.stringMatching(/revoked/) };
    expect(skippedIn([RSA, ED, `@revoked * ${RSA}`])).toEqual([
      { index: 0, line: 1, ...revoked },
      { index: 2, line: 3, ...revoked },
    ]);
  });

  test.each([
    ['is cut short', `@revoked * ${RSA.slice(0, 100)}`],
    ['is wrapped', `@revoked * ${RSA.replace(/.{76}/g, '$&\n')}`],
    ['has no key', '@revoked *'],
    ['is on a line before its key', `@revoked\n* ${RSA}`],
    ['has a misspelt type', `@revoked * ${RSA.replace('ssh-rsa', 'ssh-rsb')}`],
    [
      'has a key that fails its check',
      `@revoked * ${P256.replace(/.(?=.{9}$)/, (digit) => (digit === 'A' ? 'B' : 'A'))}`,
    ],
    ['has lost its padding', `@revoked * ${P256.replace('=', '')}`],
    ['is in the wrong case', `@Revoked * ${RSA}`],
    ['is misspelt', `@revokd * ${RSA}`],
    ['has an invisible character', `@re\u200bvoked * ${RSA}`],
    ['is escaped', encodeURIComponent(`@revoked * ${RSA}`)],
    ['follows a no-break space', `\xa0@revoked * ${RSA}`],
    ['is joined to the line before', `host@revoked ${RSA}`],
    ['follows stray options', `no-pty\n@revoked * ${RSA}`],
    ['is in a block that has lost its end', `-----BEGIN PUBLIC KEY-----\n@revoked  x y ${RSA}`],
  ])('throws if a revocation %s, since it may be about any key', (_, bad) => {
    for (const lines of [
      [RSA, P256, bad],
      [bad, RSA, P256],
    ]) {
      expectError(() => importKeys(lines.join('\n')), 'INVALID_KEY', /^the key at index \d \(line \d\): /);
    }
  });

  test('passes over the revocation of a key of another kind', () => {
    expect(skippedIn([ED, `@revoked * ${file[4]}`])).toEqual([fault(1, 'UNSUPPORTED_KEY', 2)]);
  });

  test.each([
    `no-pty,\nfrom="a" ${RSA}`,
    `@cert-authority\n*.example ${RSA}`,
    `/*\n${RSA}\n${spki(dsa)}*/`,
    `'/*\n${RSA}\n*/`,
    `<!-- old\n${RSA}\n-->`,
    `PORT=80 # OLD="\n${spki(dsa)}"`,
    `${spki(dsa).slice(0, 100)}`,
  ])('skips a key that a damaged line may restrict or disable, and goes on (%#)', (bad) => {
    expect(entriesOf([P256, bad, ED])).toEqual([entry(p256), entry(ed25519)]);
    expect(skippedIn([P256, bad, ED])[0]).toEqual(fault(1, 'INVALID_KEY', 2));
  });

  describe.skipIf(!hasSshKeygen)('has the keys', () => {
    const { run, write } = scratchFolder();
    test('that ssh-keygen finds', () => {
      write('keys', [file[0], file[1], file[3], file[7]].join('\n'));
      const fingerprints = (name) =>
        run(`ssh-keygen -l -f ${name}`)
          .toString()
          .match(/SHA256:\S+/g);
      write(
        'ours',
        importKeys(run('cat keys'))
          .map(({ key }) => exportKey(key, 'ssh'))
          .join(''),
      );
      expect(fingerprints('ours')).toEqual(fingerprints('keys'));
    });
  });
});

describe('a PEM bundle', () => {
  const blocks = [
    pem('CERTIFICATE', certificate(rsa.publicKey)),
    pem('EC PARAMETERS', OID.p256),
    pkcs8(p256),
    spki(generateKeyPairSync('ed448')),
    pem('X509 CRL', sequence()),
    spki(ed25519),
  ];
  const expected = [entry(rsa), { key: p256.numbers }, entry(ed25519)];

  test.each(Object.entries(ANY_TEXT))('gives its keys in order with %s', (_, change) => {
    expect(entriesOf(change(blocks.join('')))).toEqual(expected);
  });

  test('may have comments, disabled blocks, and JSON around it', () => {
    const disabled = spki(dsa).replace(/^(?=.)/gm, '# ');
    const text = `# Issuer: someone\n${disabled}Bag Attributes\n${blocks.join('subject=x\n')}`;
    for (const input of [text, { ...blocks }, blocks]) expect(entriesOf(input)).toEqual(expected);
  });

  test.each([
    ['INVALID_KEY', spki(rsa).replace(/\n.{64}/, '')],
    ['INVALID_KEY', spki(rsa).slice(0, 100)],
    ['UNSUPPORTED_KEY', pem('PKCS7', sequence())],
    ['UNSUPPORTED_KEY', pem('PGP PUBLIC KEY BLOCK', sequence())],
  ])('gives %s for a block that may hide a key (%#)', (code, bad) => {
    expect(entriesOf(spki(p256) + bad + spki(dsa))).toEqual([entry(p256), entry(dsa)]);
    expect(skippedIn(spki(p256) + bad)).toStrictEqual([fault(1, code)]);
    expectError(() => importKeys(bad), code, /^the key at index 0: /);
  });

  test('reports an SSH line or a JWK that it cannot read as written', () => {
    for (const bad of [
      encodeURIComponent(` ${RSA}`),
      JSON.stringify({ ...publicJwk(rsa), note: spki(dsa) }).slice(0, -1),
    ]) {
      expect(entriesOf(spki(p256) + bad)).toEqual([entry(p256)]);
      expect(skippedIn(spki(p256) + bad)[0]).toEqual(fault(1, 'INVALID_KEY'));
    }
  });

  test('throws if a revocation beside it is cut short', () => {
    const text = `@revoked * ssh-e\n${spki(p256)}`;
    for (const input of [text, { text }])
      expectError(() => importKeys(input), 'INVALID_KEY', /@revoked line is damaged/);
  });

  test('may share a JSON document with a JWK', () => {
    const document = { a: publicJwk(p256), b: spki(rsa), c: JSON.stringify(publicJwk(p384)) };
    expect(entriesOf(document)).toEqual([entry(p256), entry(rsa)]);
    expect(skippedIn(document)).toEqual([fault(2, 'INVALID_KEY')]);
  });
});

test('`skipped` is always there, and is not enumerable', () => {
  for (const set of ['', ED, importKey(ED), `${ED}\n~`].map(importKeys)) {
    expect(set.skipped).toBeInstanceOf(Array);
    expect(Object.keys(set)).not.toContain('skipped');
  }
});

test('a key past a limit of its own is skipped', () => {
  const keys = [{ kty: 'RSA', n: '_'.repeat(6000), e: 'AQAB' }, publicJwk(p256)];
  expect(skippedIn({ keys })).toEqual([fault(0, 'LIMIT_EXCEEDED')]);
});

test('the error of a set with no key left is that of its first malformed entry, as data', () => {
  expect(() => importKeys([{ kty: 'oct' }, { ...publicJwk(p256), kid: 1 }, null])).toThrow(
    expect.objectContaining({ code: 'INVALID_KEY', index: 1, field: 'key.kid' }),
  );
  expect(() => importKey('no key')).toThrow(expect.objectContaining({ field: 'key', reason: 'no-key' }));
});

describe('an entry', () => {
  const [signing] = importKeys([{ ...jwk(p256), kid: 'a', alg: 'ES256', use: 'sig', key_ops: ['sign'] }]);

  test.each([
    ['splitpow/sign', everyKey],
    ['splitpow/p256', oneCurve],
  ])('serves as a key in %s', (_, library) => {
    const signature = library.createSigner(signing).sign('m');
    expect(signature).toHaveLength(64);
    for (const given of [signing, { ...signing }, importKeys(`host ${P256} laptop`)[0]]) {
      expect(library.importKey(given)).toBe(given.key);
      expect(library.createVerifier(given, { alg: 'ES256' }).verify('m', signature)).toBe(true);
      expect(library.exportKey(given, 'jwk').x).toBe(jwk(p256).x);
    }
  });

  test('serves for RSA, beside a passphrase, and as a set', () => {
    const [given] = importKeys([jwk(rsa)]);
    expect(decrypt(given, encrypt(given, Uint8Array.of(7)))).toEqual(Uint8Array.of(7));
    expect(importKey(given, { passphrase: 'x' })).toBe(given.key);
    expect(importKeys(signing)).toEqual([signing]);
  });

  test('serves as the group of a new DSA key', async () => {
    const key = await everyKey.generateKey({ type: 'dsa', group: importKeys(spki(dsa))[0] });
    expect(numbersOf(key).p).toBe(dsa.numbers.p);
  });

  test('keeps its restrictions and its curve', () => {
    expectError(() => everyKey.createVerifier(importKeys(`cert-authority ${P256}`)[0]), 'UNSUPPORTED_KEY', /may not/);
    expectError(() => oneCurve.importKey(importKeys(ED)[0]), 'UNSUPPORTED_KEY');
  });

  test.each([
    { alg: 'ES384' },
    { use: 'enc' },
    { keyOps: ['verify'] },
    { hash: 'sha512' },
    { options: { lowS: true } },
  ])('is not an object whose %o would be dropped', (member) => {
    for (const { createSigner } of [everyKey, oneCurve]) {
      expectError(() => createSigner({ ...signing, ...member }), 'INVALID_ARGUMENT', /pass the key itself/);
    }
  });
});

// A reader that is quadratic on any of these needs many minutes, and so runs into the test's time limit.
test.each([
  ' ',
  '\n',
  '"',
  '\\"',
  ',',
  'a-',
  '#\n',
  'x\n',
  '123 ',
  '-----BEGIN A-----\n',
  'ssh-rsa AAAA\n',
  '{"kty":',
  '\\n',
])('a megabyte of %j is a set or is refused', (unit) => {
  const fill = unit.repeat(Math.floor((2 ** 20 - 400) / unit.length));
  for (const text of [fill, `${ED} ${fill}`, `${ED}\n${fill}!`, `a="${fill} ${ED}`, `#${fill}`]) {
    try {
      importKeys(text);
    } catch (error) {
      expect(error).toBeInstanceOf(SplitpowError);
    }
  }
});

test('a megabyte of keys, half of them revoked', () => {
  const lines = `${RSA}\n@revoked * ${P256}\n`;
  const count = Math.floor(2 ** 20 / lines.length);
  expect(importKeys(lines.repeat(count))).toHaveLength(count);
});

test('JSON strings inside one another count as nesting', () => {
  // These escapes do not double at each level, so hundreds of levels fit in an input.
  const quote = (text) => `"${text.replaceAll('\\', '\\u005c').replaceAll('"', '\\u0022')}"`;
  const nested = (depth) => Array.from({ length: depth }).reduce(quote, ED);
  expect(entriesOf(nested(32))).toStrictEqual([entry(ed25519)]);
  expectError(() => importKeys(nested(33)), 'LIMIT_EXCEEDED', /32/);
});
