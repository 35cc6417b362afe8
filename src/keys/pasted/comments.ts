/**
 * Tells the live part of a pasted text from its comments. A # disables the rest of its line, but pasting can hide where
 * that line ended, so a key in a comment is sometimes in doubt. Every pattern runs in linear time.
 */
import { invalidKey } from '../refusals.js';
import { unescapeText } from './normalize.js';

/** The start of an SSH key's base64, of a PEM block that holds a key, or of a JWK. */
export const KEY_START = /\sAAAA|BEGIN[\s+][A-Z0-9\s+]{0,40}(?:KEY|CERTIFICATE)|\bkty["'\s]{0,8}:/;
/** A key that has no BEGIN line shows only as a long run of base64 or hex. */
export const BARE_KEY = /[A-Za-z0-9][\w+/]{39}/;

/**
 * A comment inside a string ends with the string, as in ["# old", "new"] or command="echo #". A quote after an = opens
 * a value and closes nothing, unless the = follows a long run of base64 as its padding.
 */
const TO_END_OF_STRING = /[^"\n]*(?=(?<!(?<![\w+/=]{30})=)" *(?:[,:}\]]|$| (?:ssh-|ecdsa-|AAAA|\w+=)))(?<="[^"]*)/;
/** A line break inside a quoted value, as in # OLD="a\nb", does not end the comment. CSV doubles the quotes. */
const TO_END_OF_LINE = /(?:(?<![\w+/=]{30})="(?:"(?![\s,]))?[^"]*"|.)*/;
/** A PEM block is disabled as a whole, even if only its BEGIN line has the mark. */
const REST_OF_BLOCK = /(?<=BEGIN [A-Z0-9 ]{1,40}-{4,5} *)[\w\s+/=]*-+ ?END [A-Z0-9 ]*-+/;
/** A mail wraps an SSH line at the space after its type. The base64 on the next line is then still disabled. */
const REST_OF_SSH_LINE = /(?<=(?:ssh|ecdsa|rsa)-[\w@.-]{1,60} *)\s+AAAA.*/;

const COMMENT_LINE = /* @__PURE__ */ commentPattern([/^[ >]*#/], [/.*/]);
/** The # of a number, as in PKCS#8 or "Key #2:", starts no comment. */
const HASH_COMMENT = /* @__PURE__ */ commentPattern([/#(?!(?<=[A-Za-z] ?#)\d{1,3}[\s:,)-])/]);
const OTHER_COMMENT = /* @__PURE__ */ commentPattern([
  /^[ "'>]*(?:\/\/|;|-- |REM |\* (?!ssh-|ecdsa-))/,
  // In the middle of a line, // may also be part of base64 or of a URL.
  /(?<![\w+/])\/\/ |\/\/ ?-+ ?(?=BEGIN)/,
  // A block comment that is not closed runs to the end of the text.
  /(?<!\S)\/\*[\s\S]*?(?:\*\/|$(?!\n))|<!--[\s\S]*?(?:-->|$(?!\n))/,
]);

function commentPattern(marks: readonly RegExp[], ends = [TO_END_OF_STRING, TO_END_OF_LINE]): RegExp {
  const anyOf = (patterns: readonly RegExp[]): string => `(?:${patterns.map(({ source }) => source).join('|')})`;
  return new RegExp(`${anyOf(marks)}${anyOf(ends)}${anyOf([REST_OF_BLOCK, REST_OF_SSH_LINE])}?`, 'gm');
}

/**
 * In `# CORP\nick ssh-rsa AAAA`, the \n may be part of a name, or a line break before the host "ick". Inside double quotes,
 * a name would have two backslashes.
 */
const NAME_OR_BREAK = /(?:^[^"]*#[^#\\\n]*|#[^#\\\n]*\\)\\[nr](?!ssh-|ecdsa-)[a-z][^#\\\n]* AAAA/;
/** In `command="a\n# b" ssh-rsa AAAA`, what looks like a comment holds the end of an option, and then a live key. */
const KEY_AFTER_OPTION = /"[^\s"]* +(?:ssh|ecdsa|rsa)-/;

/** A string in either kind of quotes, which ends with its line at the latest, or else all that follows a #. */
const STRING_OR_REST = /#.*|"(?:\\.|[^"\\\n])*"?|(?<!\w)'[^'\n]*'?/g;
/** What follows a value in JSON, CSV, XML, a shell or a .env file. A quote before anything else may open a string. */
const AFTER_VALUE = /^["'](?: *(?:[,;}\])]|\/?>|\n|$)| +[\w:]+=|:[ "']|"[,:}])/;
/** This stands for a # that is part of a value, while comments are looked for. It is from a private-use area. */
const HELD_HASH = '\ue000';

/**
 * Hides each # in a string that holds no key, such as a password, a URL or a `kid`, so that it cannot disable a key after
 * that string. Likewise a stray quote in a comment with no key must not carry that comment over into the next line.
 */
function withValuesHeld(text: string): string {
  return text.replace(STRING_OR_REST, (token, at: number) => {
    if (!token.includes('#')) return token;
    const plain = unescapeText(token);
    if (KEY_START.test(plain) || /END |revoked/i.test(plain)) return token;
    if (token[0] === '#') return token.split('"').length % 2 === 0 ? token.replaceAll('="', '=') : token;
    const end = text.slice(at + token.length - 1, at + token.length + 80);
    // In "# from="::1" ssh-…", the second quote opens an option of a disabled line.
    const mayOpen = /(?:^.|\s)#/.test(plain) && token.endsWith('="') && /^../.test(end);
    const isValue = end[0] === token[0] && !mayOpen && AFTER_VALUE.test(end);
    return isValue ? token.replace(/(?<!&)#/g, HELD_HASH) : token;
  });
}

export interface LiveText {
  /** The text without its # comments. */
  readonly text: string;
  /** The same with its escapes taken off, and without the comments that they hid. */
  readonly plain: string;
  /** The comments that hold a key which may be live after all. It is empty if there are none. */
  readonly doubtful: string;
}

/** The text must have been normalized. */
export function withoutComments(text: string): LiveText {
  const doubtful: string[] = [];
  // A text that has real line breaks has not had them escaped, so an escape in a comment line does not end it.
  const lines = !text.trim().includes('\n')
    ? text
    : text.replace(COMMENT_LINE, (comment) => {
        if (hidesRevocation(comment)) doubtful.push(comment);
        return '';
      });
  const held = withValuesHeld(lines);
  if (NAME_OR_BREAK.test(held)) throw maybeCommentedOut();

  const plain = removeHashComments(unescapeText(held), doubtful);
  const others = plain.match(OTHER_COMMENT)?.filter((comment) => KEY_START.test(comment)) ?? [];
  // If every key has such a mark, the whole text was copied from a comment.
  const unmarked = others.length > 0 ? plain.replace(OTHER_COMMENT, '') : '';
  const isMixed = KEY_START.test(unmarked) || BARE_KEY.test(unmarked);
  return { text: removeHashComments(held, []), plain, doubtful: doubtful.concat(isMixed ? others : []).join('\n') };
}

/** It adds to `doubtful` each comment whose key may have stood on a line of its own. */
function removeHashComments(text: string, doubtful: string[]): string {
  const firstValue = text.indexOf('="');
  const midWord: string[] = [];
  let lastEnd = 0;
  const live = text.replace(HASH_COMMENT, (comment, at: number) => {
    const gap = text.slice(lastEnd, at);
    const before = gap.slice(gap.lastIndexOf('\n') + 1);
    lastEnd = at + comment.length;
    // A key and then a comment on one line, with no quote to part them, is how a file looks without its line breaks.
    const followsKey = KEY_START.test(before) && !/["'][,;]?$/.test(before.trimEnd());
    const mayEndOption = firstValue >= 0 && firstValue < at && KEY_AFTER_OPTION.test(comment);
    if (((followsKey || mayEndOption) && KEY_START.test(comment)) || hidesRevocation(comment)) doubtful.push(comment);
    else if (/[^\s"'>]$/.test(before) && KEY_START.test(comment)) midWord.push(comment);
    // A # that may be damage to a value stays, since the value could pass for another key if it were only cut short.
    return /\S$/.test(before) || text[lastEnd] === '"' ? '#' : '';
  });
  // A # in the middle of a word may start no comment, so the key behind it does not give way to another.
  if (midWord.length > 0 && KEY_START.test(live)) doubtful.push(midWord.join('\n'));
  return live.replaceAll(HELD_HASH, '#');
}

/** Whether a text has the marker @revoked, and a key after it. */
export function revokesAKey(text: string): boolean {
  const at = text.search(/(?:@|%40)revoked/i);
  return at >= 0 && /(?:ssh|ecdsa|rsa)-[\w@.-]{1,60}(?:[\s+]|%20){1,80}AAAA/.test(text.slice(at));
}

/** `# @revoked` is a disabled marker, but in `# lost in May @revoked` a line break has gone missing. */
export function hidesRevocation(comment: string): boolean {
  return revokesAKey(comment.replace(/^\W*\w/, ''));
}

export function maybeCommentedOut(): Error {
  return invalidKey(
    'a key or an @revoked line in the input may be commented out, and it is unclear which key is live; ' +
      'delete the comment, or put back any line breaks that were lost or escaped',
    'commented-out',
  );
}
