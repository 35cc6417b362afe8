/**
 * The lines of authorized_keys and known_hosts, as sshd(8) describes them. A line says what its key may do, so nothing
 * here is repaired: a line is read as OpenSSH would read it, or not at all.
 */

export interface SshLine {
  readonly type: string;
  readonly base64: string;
  readonly isRevoked: boolean;
  /** A marker without its @, and then each option or host pattern as it is written. */
  readonly options: string[];
  readonly comment: string;
}

const MARKERS = ['cert-authority', 'revoked'];
const KEY = /^([a-z][a-z0-9]*-[\w@.-]+)[ \t]+(AAAA[A-Za-z0-9+/=]*)(?:[ \t]+|$)/;
/** An option, a host pattern or a hashed host. The marks of a quoted mail, a list or another language's comment are not. */
const OPTION = /^(?:[A-Za-z][\w-]*=".*"|[\w*?!|[:.][\w*?!|[\]:.%+/=-]*)$/s;
/** The key of SSH's first version is three decimal numbers. */
const VERSION_1_KEY = /(?:^|[ \t])\d{3,5}[ \t]+\d+[ \t]+\d{100}/;

/** Gives undefined if the line, which must have been trimmed, is not of this form. */
export function parseSshLine(line: string): SshLine | undefined {
  const [markerField = '', marker] = /^@([\w-]+)[ \t]+/.exec(line) ?? [];
  if (marker && !MARKERS.includes(marker)) return undefined;
  const unmarked = line.slice(markerField.length);
  const { options, rest } = KEY.test(unmarked) ? { options: [], rest: unmarked } : splitOptions(unmarked);
  const key = KEY.exec(rest);
  // U+FFFD stands for bytes that were not UTF-8, so an option that has it is no longer what its file says.
  if (!key || !options.every((option) => OPTION.test(option) && !option.includes('\ufffd'))) return undefined;
  return {
    type: key[1],
    base64: key[2],
    isRevoked: marker === 'revoked',
    options: marker ? [marker, ...options] : options,
    comment: rest.slice(key[0].length),
  };
}

/** Old files still hold such lines, which OpenSSH passes over. */
export function isVersion1Line(line: string): boolean {
  return VERSION_1_KEY.test(line) && !line.includes('AAAA');
}

/** The options end at the first blank outside quotes. Only a quote can be escaped, and so a backslash cannot. */
function splitOptions(text: string): { options: string[]; rest: string } {
  const options: string[] = [];
  let [start, at, isQuoted] = [0, 0, false];
  for (; at < text.length && (isQuoted || !' \t'.includes(text[at])); at++) {
    if (text.startsWith('\\"', at)) at++;
    else if (text[at] === '"') isQuoted = !isQuoted;
    else if (text[at] === ',' && !isQuoted) {
      options.push(text.slice(start, at));
      start = at + 1;
    }
  }
  options.push(text.slice(start, at));
  return { options: options.filter((option) => option !== ''), rest: text.slice(at).replace(/^[ \t]+/, '') };
}
