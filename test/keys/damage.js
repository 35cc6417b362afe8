/** What editors, shells, mails and configuration formats do to a key's file. */
const base64 = (text) => Buffer.from(text).toString('base64');
const utf16 = (text) => Buffer.from(text, 'utf16le');
const linesOf = (text) => text.trim().split('\n');
const withMargin = (margin) => (text) =>
  linesOf(text)
    .map((line) => margin + line)
    .join('\n');
const crlf = (text) => text.replaceAll('\n', '\r\n');

export const ANY_TEXT = {
  CRLF: crlf,
  CR: (text) => text.replaceAll('\n', '\r'),
  'no final newline': (text) => text.trim(),
  'blank lines and trailing spaces': (text) => `\n\n${text.replaceAll('\n', ' \t\n\n')}`,
  'one line with spaces': (text) => text.replaceAll('\n', ' '),
  'one line': (text) => text.replaceAll('\n', ''),
  '\\n': (text) => text.replaceAll('\n', '\\n'),
  '\\r\\n': (text) => text.replaceAll('\n', '\\r\\n'),
  '\\\\n': (text) => text.replaceAll('\n', '\\\\n'),
  'PowerShell’s `r`n': (text) => text.replaceAll('\n', '`r`n'),
  'double quotes': (text) => `"${text}"`,
  'single quotes': (text) => `'${text}'`,
  'curly quotes': (text) => `“${text.replace(/"([^"]*)"/g, '“$1”')}”`,
  'a .env line': (text) => `export PRIVATE_KEY=${JSON.stringify(text)}\n`,
  'a YAML block': (text) => `signing:\n  key: |-\n${withMargin('    ')(text)}\n  other: 1\n`,
  'a JSON string': (text) => JSON.stringify(text),
  'a JSON string, twice': (text) => JSON.stringify(JSON.stringify(text)),
  'JSON from PHP and .NET': (text) =>
    JSON.stringify(text).replaceAll('/', '\\/').replaceAll('+', '\\u002B').replaceAll('=', '\\u003d'),
  'a CSV cell': (text) => `"${text.replaceAll('"', '""')}"`,
  'Java properties': (text) => `key=${text.replace(/[=:]/g, '\\$&').replaceAll('\n', '\\n\\\n  ')}`,
  'a Markdown fence': (text) => `Here it is:\n\`\`\`\n${text}\n\`\`\`\nRegards`,
  'URL encoding': encodeURIComponent,
  HTML: (text) => text.replaceAll('"', '&quot;').replaceAll('+', '&#43;').replaceAll('\n', '<br>&#xA;'),
  'no-break and zero-width spaces': (text) => text.replaceAll(' ', '\xa0').replaceAll('\n', '\u200b\n'),
  'a BOM': (text) => `\ufeff${text}`,
  'a BOM in bytes': (text) => Buffer.from(`\ufeff${text}`),
  'a BOM read as Latin-1': (text) => Buffer.from(`\ufeff${text}`).toString('latin1'),
  'a final NUL': (text) => Buffer.from(`${text}\0`),
  'UTF-16 from PowerShell': (text) => utf16(`\ufeff${crlf(text)}`),
  'UTF-16 read as UTF-8': (text) => utf16(`\ufeff${crlf(text)}`).toString(),
  'UTF-16BE': (text) => utf16(`\ufeff${text}`).swap16(),
  'UTF-16 with no BOM': utf16,
  'UTF-32': (text) => new Uint8Array(Uint32Array.from(`\ufeff${text}`, (letter) => letter.codePointAt(0)).buffer),
  base64,
  'base64, twice and wrapped': (text) => base64(base64(text)).replace(/.{76}/g, '$&\n'),
  'base64 in a .env line': (text) => `KEY_B64="${base64(text)}"`,
  'base64 of UTF-16': (text) => base64(utf16(text)),
  'a data URL': (text) => `data:application/x-pem-file;base64,${base64(text)}`,
  hex: (text) => Buffer.from(text).toString('hex'),
};

const MARGINS = {
  'a quoted mail': withMargin('> > '),
  'a # comment': withMargin('# '),
  'a // comment': withMargin('  // '),
  'a block comment': withMargin(' * '),
  'a diff': withMargin('+'),
};

const PEM_TEXT = {
  'a service account file': (text) => JSON.stringify({ type: 'service_account', private_key: text, id: '1' }, null, 2),
  'a JSON array of lines': (text) => JSON.stringify(linesOf(text), null, 2),
  'joined string literals': (text) =>
    linesOf(text)
      .map((line) => `"${line}\\n"`)
      .join(' +\n    '),
  'backslashes eaten by a shell': (text) => text.replaceAll('\n', 'n'),
  'a form’s encoding': (text) => new URLSearchParams({ key: text }).toString(),
  'a word processor’s dashes': (text) => text.replaceAll('-----', '——–'),
  'no padding': (text) => text.replaceAll('=', ''),
  'a wrong label': (text) => text.replace(/(BEGIN|END) [A-Z ]+/g, '$1 RSA PRIVATE KEY'),
  'spaces turned into line breaks': (text) => text.replaceAll(' ', '\n'),
  'no BEGIN and END lines': (text) => linesOf(text).slice(1, -1).join('\n'),
  'text around it': (text) =>
    `Bag Attributes\n    localKeyID: 01 00\nKey Attributes: <No Attributes>\n${text}100% done\n`,
};

const DER_TEXT = {
  base64,
  base64url: (der) => der.toString('base64url'),
  'base64 in YAML': (der) => `key: >-\n  ${base64(der).replace(/.{60}/g, '$&\n  ')}\n`,
  hex: (der) => der.toString('hex'),
  'hex with 0x': (der) => `0x${der.toString('hex').toUpperCase()}`,
  'hex with colons': (der) => der.toString('hex').match(/../g).join(':'),
};

/** Each list of changes, and the files that it applies to. */
export const DAMAGE = [
  ['any text', ANY_TEXT, (file) => typeof file === 'string'],
  ['PEM', PEM_TEXT, (file) => typeof file === 'string' && file.startsWith('-----')],
  ['PEM or JSON', MARGINS, (file) => typeof file === 'string' && /^(-----|\{)/.test(file)],
  ['binary', DER_TEXT, (file) => typeof file !== 'string'],
];
