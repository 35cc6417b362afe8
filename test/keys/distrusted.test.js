/** Keys that an input disables, revokes or restricts, and files that have been tampered with. */
import { createPublicKey, publicEncrypt, sign } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import * as oneCurve from '../../src/entries/p256.js';
import { decrypt, encrypt, rsaPublic } from '../../src/entries/rsa.js';
import { createSigner, createVerifier, exportKey, importKey, importKeys } from '../../src/entries/sign.js';
import { SplitpowError } from '../../src/support/errors.js';
import { expectError } from '../support/errors.js';
import { ANY_TEXT } from './damage.js';
import { certificate, pem, sshFile, sshLine } from './encodings.js';
import { dsa, ecSample, ed25519, jwk, numbersOf, p256, p384, pkcs8, rsa, rsaSample, spki } from './samples.js';
import { hasOpenSsl, hasSshKeygen, scratchFolder } from './tools.js';

const line = ({ ssh }) => sshLine(ssh);
const cert = ({ publicKey }, names) => pem('CERTIFICATE', certificate(publicKey, names));
const publicJwk = ({ publicKey }) => publicKey.export({ format: 'jwk' });
const behind = (mark, text) => text.replace(/^(?=.)/gm, mark);
const flat = (text) => text.replaceAll('\n', ' ');
const escaped = (text) => text.replaceAll('\n', '\\n');
const keysOf = (input) => importKeys(input).map(({ key }) => numbersOf(key));

/** Gives what the call returns, or undefined if it refuses its input. */
function unlessRefused(call) {
  try {
    return call();
  } catch (error) {
    expect(error).toBeInstanceOf(SplitpowError);
    return undefined;
  }
}

describe('a disabled SSH line', () => {
  const old = line(p256);

  test.each([
    `# ${old}`,
    `#${old}`,
    `  ## retired: host ${old}`,
    `# @revoked * ${old}`,
    `> # ${old}`,
    `KEY="# ${old.trim()}"`,
    `key: # ${old}`,
    `# command="a\\nb" ${old}`,
    `# command="a\\n" ${old}`,
    `# from="::1",command=" x" ${old}`,
    `# on the 5" disk: ${old}`,
  ])('is never read (%#)', (text) => {
    for (const read of [importKey, createVerifier, (input) => exportKey(input, 'ssh')]) {
      for (const input of [text, [text], { text }]) expectError(() => read(input), 'INVALID_KEY', /commented out/);
    }
    for (const [name, change] of Object.entries(ANY_TEXT)) {
      expect(
        unlessRefused(() => importKey(change(text))),
        name,
      ).toBeUndefined();
    }
  });

  test('is not read as bare base64 when a mail has wrapped it after its type', () => {
    const text = `# ${old.split(' ', 2).join('\n')}`;
    for (const input of [text, escaped(text), JSON.stringify(text)]) {
      expectError(() => importKey(input), 'INVALID_KEY', /commented out/);
      expect(unlessRefused(() => importKeys(input)) ?? []).toEqual([]);
    }
  });

  test.each(['CORP\\robert', 'CORP\\nick'])('is not enabled by the backslash in %s', (name) => {
    for (const text of [`# ${name} ${old}`, `# keys\n# ${name} ${old}`]) {
      for (const input of [text, escaped(text), JSON.stringify(text), text.split('\n')]) {
        expectError(() => importKey(input), 'INVALID_KEY', /commented out/);
      }
    }
  });

  test.each([
    `command="echo #" ${old}`,
    `command="true # why",no-pty ${old}`,
    `${old.trim()} # laptop`,
    `Key #1: ${old}`,
    `# a comment\\n${old}`,
    JSON.stringify(`# a comment\nhost ${old}`),
    ['# a comment', old],
    { colour: '#fff', key: old },
  ])('is told from a live one near a # (%#)', (input) => {
    expect(numbersOf(input)).toEqual(p256.publicNumbers);
  });
});

describe('a # that is part of a value', () => {
  const AROUND = {
    'a password in a .env file': (a, b) => `PW="p#ssw0rd="\nA="${a}"\nB="${b}"\n`,
    'a password with a blank': (a, b) => `PW="p #ssw0rd="\nA="${a}"\nB="${b}"\n`,
    'a password in no quotes': (a, b) => `PW=p#ss="\nA="${a}"\nB="${b}"\n`,
    'a comment with a stray quote': (a, b) => `PORT=80 # set A="...\nA="${a}"\nB="${b}"\n`,
    'JSON with quotes in a string': (a, b) => `{"b":"${b}","note":"ticket #1234, \\"prod\\"","a":"${a}"}`,
    "Python's dictionary": (a, b) => `{'b': '${b}', 'channel': '#ops', 'a': '${a}'}`,
    "a shell's line": (a, b) => `B='${b}' PW='p#ss' A='${a}'`,
    XML: (a, b) => `<k>${b}</k><S xmlns="http://www.w3.org/2000/09/xmldsig#"><k>${a}</k></S>`,
  };

  test.each(Object.entries(AROUND))('hides no key: %s', (_, around) => {
    const [secret, open, other] = [pkcs8(p256), spki(p256), spki(rsa)].map(escaped);
    expect(numbersOf(around(secret, other))).toEqual(p256.numbers);
    expect(keysOf(around(secret, other))).toEqual(expect.arrayContaining([p256.numbers, rsa.publicNumbers]));
    expect(keysOf(around(open, ''))).toEqual([p256.publicNumbers]);
    expectError(() => createVerifier(around(secret, other)), 'INVALID_KEY', /does not match/);
    expectError(() => importKey(around(open, other)), 'INVALID_KEY', /2 public keys/);
  });

  test('leaves a JWK or an SSH line after it readable', () => {
    const text = JSON.stringify({ kty: 'EC', kid: 'did:web:x#YWJjZA==', ...publicJwk(p256) });
    const inputs = [`K=${text}`, text.replaceAll('"', "'"), `"${text.replaceAll('"', '""')}"`];
    for (const input of [...inputs, `PW='p#ss' KEY='${line(p256).trim()}'`]) {
      expect(numbersOf(input), input).toEqual(p256.publicNumbers);
    }
  });

  test('is a matter of doubt where no quotes show that', () => {
    const text = `B="${escaped(spki(rsa))}"\nPW=p#ss A="${escaped(spki(p256))}"\n`;
    for (const read of [importKey, importKeys]) expectError(() => read(text), 'INVALID_KEY', /commented out/);
  });
});

describe('a key behind #', () => {
  const ssh2 = `---- BEGIN SSH2 PUBLIC KEY ----\n${line(p256).split(' ')[1].trim()}\n---- END SSH2 PUBLIC KEY ----\n`;
  const DISABLED = {
    'private PEM': behind('# ', pkcs8(p256)),
    'public PEM': behind('#', spki(p256)),
    certificate: behind('# ', cert(p256)),
    OpenSSH: behind('# ', pem('OPENSSH PRIVATE KEY', sshFile(p256.ssh), 70)),
    'SSH2 block': behind('# ', ssh2),
    'SSH line': `# ${line(p256)}`,
    JWK: `# ${JSON.stringify(jwk(p256))}\n`,
    'list of JWKs': `# ${JSON.stringify([jwk(p256)])}\n`,
    'JWK on many lines': `${behind('# ', JSON.stringify(jwk(p256), null, 2))}\n`,
    '.env line': `# OLD="${escaped(pkcs8(p256) + cert(p256))}"\n`,
    '.env value on many lines': `# OLD="${pkcs8(p256).trim()}"\n`,
    'trailing comment': `PORT=80 # OLD="${escaped(pkcs8(p256))}"\n`,
    base64: `# OLD=${pkcs8(p256, 'der').toString('base64')}\n`,
  };
  const LIVE = [
    [spki(rsa), rsa.publicNumbers],
    [pkcs8(ed25519), ed25519.numbers],
    [cert(rsa), rsa.publicNumbers],
    [line(ed25519), ed25519.publicNumbers],
    [`${JSON.stringify(publicJwk(p384))}\n`, p384.publicNumbers],
    [`KEY="${escaped(spki(rsa))}"\n`, rsa.publicNumbers],
  ];
  const pairsWith = (disabled) =>
    LIVE.flatMap(([live, expected]) => [disabled + live, live + disabled].map((text) => [text, expected]));

  test.each(Object.entries(DISABLED))('gives way to a live one: %s', (_, disabled) => {
    for (const [text, expected] of pairsWith(disabled)) {
      for (const input of [text, text.replaceAll('\n', '\r\n')]) expect(numbersOf(input), text).toEqual(expected);
      expect(exportKey(createVerifier(text).publicKey, 'ssh')).toBe(exportKey(expected, 'ssh'));
    }
  });

  test.each(Object.entries(DISABLED))('is not chosen or listed however it is pasted: %s', (_, disabled) => {
    for (const [text, expected] of pairsWith(disabled)) {
      for (const [name, change] of Object.entries(ANY_TEXT)) {
        const input = change(text);
        expect(unlessRefused(() => numbersOf(input)) ?? expected, `${name}: ${text}`).toEqual(expected);
        for (const key of unlessRefused(() => keysOf(input)) ?? []) expect(key, `${name}: ${text}`).toEqual(expected);
      }
    }
  });

  test('gives way when line breaks are escaped', () => {
    for (const disabled of [DISABLED['private PEM'], DISABLED['SSH line'], DISABLED.JWK]) {
      for (const text of [disabled + spki(rsa), spki(rsa) + disabled]) {
        for (const input of [escaped(text), JSON.stringify(text), `KEY="${escaped(text)}"`, text.split('\n')]) {
          expect(numbersOf(input), `${input}`).toEqual(rsa.publicNumbers);
        }
      }
    }
  });

  test('gives way when a comment after code holds several, with escaped line breaks', () => {
    for (const old of [[spki(p256), pkcs8(p256)], { a: spki(p256), b: pkcs8(p256) }]) {
      const text = `PORT=80 # ${JSON.stringify(old)}\n${spki(rsa)}`;
      expect(numbersOf(text)).toEqual(rsa.publicNumbers);
      expect(keysOf(text)).toEqual([rsa.publicNumbers]);
    }
  });

  test('gives way to bare base64', () => {
    const live = `KEY=${spki(rsa, 'der').toString('base64')}\n`;
    for (const disabled of [DISABLED['private PEM'], DISABLED['.env line'], DISABLED.base64]) {
      expect(numbersOf(disabled + live)).toEqual(rsa.publicNumbers);
    }
    expectError(() => importKey(`${DISABLED['.env line']}PORT=80\n${live}`), 'INVALID_KEY', /commented out/);
  });

  test('is read if it is a PEM block that stands alone', () => {
    for (const text of [DISABLED['private PEM'], DISABLED['.env value on many lines'], DISABLED['trailing comment']]) {
      expect(numbersOf(`Here it is:\n${text}`)).toEqual(p256.numbers);
    }
    expect(numbersOf(flat(`# my key\n${pkcs8(p256)}`))).toEqual(p256.numbers);
    expect(numbersOf(behind('# ', pkcs8(p256) + cert(p256)))).toEqual(p256.numbers);
  });

  test('is refused if lost line breaks hide which key is live', () => {
    for (const text of [
      DISABLED['.env line'] + spki(rsa),
      spki(rsa) + DISABLED['.env line'],
      DISABLED.JWK + JSON.stringify(publicJwk(rsa)),
      `${cert(rsa, { subject: 'root' })}# the leaf\n${cert(p256, { subject: 'leaf', issuer: 'root' })}`,
    ]) {
      expectError(() => importKey(flat(text)), 'INVALID_KEY', /commented out.*line breaks/);
    }
  });

  test('is not a JWK that has a # in a member', () => {
    const key = { kid: 'did:example:1#key-1', note: '# "a" \\', ...jwk(p256) };
    for (const text of [JSON.stringify(key), JSON.stringify({ id: '#key-1', key }, null, 2)]) {
      expect(numbersOf(text)).toEqual(p256.numbers);
    }
    expect(numbersOf(`JWK=${JSON.stringify({ ...key, note: 'a # b' })}`)).toEqual(p256.numbers);
    const { n, e } = jwk(rsa);
    expectError(() => importKey(`JWK={"kty":"RSA","e":"${e}","n":"${n} #AB"}`), 'INVALID_KEY', /base64url/);
  });
});

describe("a key in another language's comment", () => {
  const old = pkcs8(p256);

  test.each([
    ...['// ', '//', '; ', '-- ', 'REM ', ' * '].map((mark) => behind(mark, old)),
    `/*\n${old}*/\n`,
    `"/*\n${old}*/"\n`,
    `<!-- ${old} -->\n`,
    `// const key = "${escaped(old)}";\n`,
    `run(); // ${JSON.stringify(jwk(p256))}\n`,
  ])('is refused beside a live one (%#)', (comment) => {
    for (const text of [comment + spki(rsa), spki(rsa) + comment]) {
      for (const read of [importKey, importKeys]) expectError(() => read(text), 'INVALID_KEY', /commented out/);
    }
  });

  test('does no harm where it could not be the one chosen', () => {
    expect(numbersOf(`// ${line(p256)}${old}`)).toEqual(p256.numbers);
    expect(numbersOf(`// See https://example.com\n${old}${cert(p256)}`)).toEqual(p256.numbers);
    expect(numbersOf(behind('// ', old + cert(p256)))).toEqual(p256.numbers);
  });
});

describe('a revoked key', () => {
  const revoked = (key) => `@revoked * ${line(key)}`;

  test.each([' ', '\r', '\\n', '\\r\\n', '`n', '%0A', '\t', ''])('is not missed with %j for line feeds', (lost) => {
    for (const lines of [
      [line(rsa), revoked(rsa)],
      [line(rsa), '# lost in May', revoked(rsa)],
      ['# hosts', line(rsa), revoked(rsa)],
    ]) {
      const text = lines.map((part) => part.trim()).join(lost);
      for (const input of [text, `${text}\n`, `${line(rsa)}${text}\n`]) {
        for (const read of [importKey, importKeys]) {
          expectError(() => read(input), 'INVALID_KEY', /revoked|line breaks|one line/);
        }
      }
    }
  });

  test.each([rsa, dsa, p256, ed25519])('revokes the private key and the certificate of $name', (key) => {
    for (const file of [pkcs8(key), cert(key), spki(key), pem('OPENSSH PRIVATE KEY', sshFile(key.ssh), 70)]) {
      for (const text of [file + revoked(key), revoked(key) + file]) {
        for (const read of [importKey, createSigner]) expectError(() => read(text), 'INVALID_KEY', /revoked/);
        expect(keysOf(text + line(p384))).toEqual([p384.publicNumbers]);
      }
    }
  });

  test('is not given out however it is pasted', () => {
    const changes = { ...ANY_TEXT, form: (text) => new URLSearchParams({ text }).toString() };
    for (const file of [pkcs8(p256), pkcs8(p256).trim(), line(p256), `${JSON.stringify(jwk(p256))}\n`]) {
      for (const text of [file + revoked(p256), revoked(p256) + file, `${file}\n# lost\n${revoked(p256)}`]) {
        for (const [name, change] of Object.entries(changes)) {
          const input = change(text);
          expect(
            unlessRefused(() => importKey(input)),
            `${name}: ${text}`,
          ).toBeUndefined();
          expect(unlessRefused(() => importKeys(input)) ?? [], `${name}: ${text}`).toEqual([]);
        }
      }
    }
  });

  test('is known under a passphrase, an alg, or the name of a signature', () => {
    const options = { passphrase: 'secret' };
    const locked = rsa.privateKey.export({ type: 'pkcs8', format: 'pem', cipher: 'aes-128-cbc', ...options });
    expectError(() => importKey(locked + revoked(rsa), options), 'INVALID_KEY', /revoked/);
    expect(importKeys(locked + revoked(rsa), options)).toEqual([]);
    for (const text of [
      revoked(rsa) + JSON.stringify({ ...jwk(rsa), alg: 'PS256' }),
      revoked(rsa).replace('ssh-rsa', 'rsa-sha2-512') + pkcs8(rsa),
      pkcs8(rsa) + revoked(rsa).slice(0, 100),
      pkcs8(rsa) + revoked(rsa).slice(0, 15),
    ]) {
      expectError(() => importKey(text), 'INVALID_KEY', /revoked/);
    }
  });

  test('leaves other keys alone, and so does a revocation that is disabled', () => {
    for (const text of [revoked(rsa) + line(p256), `# ${revoked(p256)}`]) {
      expect(numbersOf(text + pkcs8(p256))).toEqual(p256.numbers);
      expect(keysOf(text + pkcs8(p256)).at(-1)).toEqual(p256.numbers);
    }
  });
});

test('an SSH file whose line feeds became spaces is not a key with a long comment', () => {
  for (const text of [line(rsa) + line(p256), `# keys\n${line(rsa)}${line(p256)}`]) {
    for (const input of [flat(text), `${flat(text)}\n`, `${escaped(text)}\n`]) {
      expectError(() => importKeys(input), 'INVALID_KEY', /line feeds/);
    }
  }
});

test.each(['@revoke *', '@revokd', '@cert_authority *.example'])('a line with the marker in %j is refused', (start) => {
  const text = `${start} ${line(p256)}`;
  for (const input of [text, pkcs8(p256) + text]) expectError(() => importKey(input), 'INVALID_KEY', /marker/);
  expect(numbersOf(`@alice here is my key: ${line(p256)}`)).toEqual(p256.publicNumbers);
});

describe("a certificate authority's line", () => {
  test.each([
    '@cert-authority *.example',
    'cert-authority',
    'Cert-Authority',
    'no-pty,CERT-AUTHORITY,principals="a,b"',
    'command="echo \\"a\\"",cert-authority',
    '*@example.com cert-authority,namespaces="git"',
  ])('with %s is left to importKeys', (options) => {
    const text = `${options} ${line(rsa)}`;
    for (const input of [text, line(rsa) + text, text + pkcs8(rsa), ...Object.values(ANY_TEXT).map((f) => f(text))]) {
      expectError(() => importKey(input), 'INVALID_KEY', /cert-authority.*importKeys/);
    }
    for (const read of [createVerifier, (key) => encrypt(key, Uint8Array.of(1))]) {
      expectError(() => read(text), 'INVALID_KEY', /cert-authority.*importKeys/);
    }
  });

  test.each([
    `cert-authority.example.com ${line(rsa)}`,
    `command="echo cert-authority x" ${line(rsa)}`,
    `${line(rsa).trim()} not a cert-authority key`,
    `# @cert-authority * ${line(p256)}${line(rsa)}`,
  ])('is told from a mention of one (%#)', (text) => {
    expect(numbersOf(text)).toEqual(rsa.publicNumbers);
  });
});

describe('where a public key is needed', () => {
  const other = rsaSample('other');
  const message = Buffer.from('message');
  const USES = [
    createVerifier,
    (key) => encrypt(key, message),
    (key) => rsaPublic(key, message),
    ...['spki-pem', 'spki-der', 'ssh'].map((format) => (key) => exportKey(key, format)),
  ];
  const leaf = cert(rsa, { subject: 'leaf', issuer: 'middle' });
  const issuers = cert(p256, { subject: 'middle', issuer: 'root' }) + cert(other, { subject: 'root' });

  test.each([
    spki(other) + pkcs8(rsa),
    pkcs8(rsa) + cert(other),
    line(ed25519) + pkcs8(rsa),
    spki(rsa) + spki(other) + pkcs8(rsa),
    JSON.stringify(publicJwk(other)) + pkcs8(rsa),
    { keys: [publicJwk(other), jwk(rsa)] },
    cert(other, { subject: 'leaf', issuer: 'root' }) + cert(rsa, { subject: 'root' }) + pkcs8(rsa),
    spki(other).replace(/\n.{64}/, '') + pkcs8(rsa),
    JSON.stringify(publicJwk(other)).slice(0, -1) + pkcs8(rsa),
    flat(`${pkcs8(rsa)}# theirs\n${spki(other)}`),
    leaf + spki(other) + pkcs8(rsa),
  ])("one beside another's private key is refused (%#)", (input) => {
    for (const use of USES) expectError(() => use(input), 'INVALID_KEY', /beside a private key/);
    expect(numbersOf(input)).toEqual(rsa.numbers);
    expect(exportKey(input, 'pkcs8-pem')).toBe(pkcs8(rsa));
    expect(Buffer.from(createSigner(input).sign(message))).toEqual(sign('sha256', message, rsa.privateKey));
    expect(Buffer.from(decrypt(input, publicEncrypt(rsa.publicKey, message), { hash: 'sha1' }))).toEqual(message);
  });

  test.each([
    spki(rsa),
    line(rsa),
    JSON.stringify(publicJwk(rsa)),
    leaf,
    leaf + issuers,
    issuers + leaf,
    leaf + cert(other, { subject: 'root' }),
    leaf + issuers.replace(/\n.{64}/, ''),
    issuers.repeat(6) + leaf,
  ])('a private key may have its own beside it (%#)', (own) => {
    const input = own + pkcs8(rsa);
    expect(createVerifier(input).verify(message, sign('sha256', message, rsa.privateKey))).toBe(true);
    expect(Buffer.from(decrypt(rsa.numbers, encrypt(input, message)))).toEqual(message);
    expect(exportKey(input, 'spki-pem')).toBe(spki(rsa));
  });

  test('an entry point for one curve has the same rule', () => {
    const keys = [publicJwk(ecSample('P-256', 7n)), jwk(p256)];
    expectError(() => oneCurve.createVerifier({ keys }), 'INVALID_KEY', /beside a private key/);
    const signature = oneCurve.createSigner({ keys }).sign(message);
    expect(oneCurve.createVerifier({ keys: [publicJwk(p256), jwk(p256)] }).verify(message, signature)).toBe(true);
  });

  describe.skipIf(!hasOpenSsl)('with openssl', () => {
    const { run, read } = scratchFolder();
    test("a chain goes with its leaf's key, and not with its issuer's", () => {
      run('openssl req -x509 -newkey ed25519 -nodes -subj /CN=ca -keyout ca.key -out ca.crt');
      run('openssl req -x509 -newkey ed25519 -nodes -subj /CN=a -keyout a.key -out a.crt -CA ca.crt -CAkey ca.key');
      const expected = createPublicKey(read('a.crt')).export({ type: 'spki', format: 'pem' });
      expect(exportKey(run('cat a.key a.crt ca.crt'), 'spki-pem')).toBe(expected);
      expectError(() => createVerifier(run('cat ca.key a.crt ca.crt')), 'INVALID_KEY', /beside a private key/);
    });
  });
});

describe.skipIf(!hasSshKeygen)('a ChaCha20-Poly1305 file from ssh-keygen', () => {
  const { run, read, write } = scratchFolder();

  // The file ends in a comment of 7 bytes, 6 bytes of padding, and a tag of 16.
  test.each([
    ['comment', 25],
    ['padding', 17],
    ["tag's first byte", 16],
    ["tag's last byte", 1],
  ])('is refused with damage in its %s', (_, fromEnd) => {
    run('rm -f key key.pub && ssh-keygen -t ed25519 -Z chacha20-poly1305@openssh.com -a 1 -N secret -C comment -f key');
    const options = { passphrase: 'secret' };
    expect(exportKey(importKey(read('key'), options), 'ssh').trim()).toBe(`${read('key.pub')}`.split(' ', 2).join(' '));

    const bytes = Buffer.from(`${read('key')}`.replace(/-----.*/g, ''), 'base64');
    bytes[bytes.length - fromEnd] ^= 1;
    write('damaged', pem('OPENSSH PRIVATE KEY', bytes, 70));
    expect(() => run('ssh-keygen -y -P secret -f damaged')).toThrow(/Load key/);
    for (const open of [importKey, importKeys]) {
      expectError(() => open(read('damaged'), options), 'ENCRYPTED_KEY', /damaged/);
    }
  });
});

// A reader that is quadratic on any of these needs many minutes, and so runs into the test's time limit.
test.each([
  '#',
  '#\n',
  '"#",',
  '#="',
  " 'a#',",
  '# \\n',
  '\\\\n#a',
  '// ',
  ' /*',
  '<!--',
  '@revoked ',
  '\n@a ',
  '#ssh-a\n ',
  'command="',
  '# -----BEGIN KEY-----\n',
  'cert-authority ssh-rsa AAAA ',
])('a megabyte of %j ends in no private key', (unit) => {
  const fill = unit.repeat(Math.floor((2 ** 20 - 800) / unit.length));
  const key = line(ed25519).trim();
  for (const text of [fill, `"${fill} ${key}`, `${key} ${fill}`, `# ${fill}\n${spki(p256)}`, `${spki(p256)}${fill}`]) {
    expect(unlessRefused(() => importKey(text))?.isPrivate).not.toBe(true);
    expect(unlessRefused(() => importKeys(text))?.length ?? 0).toBeLessThan(2);
  }
});
