/**
 * Tells the live part of a pasted text from its comments.
 *
 * In a file, a # disables the rest of its line. But a pasted text may have had its line breaks escaped or lost, or may
 * stand in a string of some other language. So `withoutComments` works in steps:
 *
 * 1. If the text has real line breaks, it drops each line that starts with #.
 * 2. It hides each # that is only part of a value, such as a password or a URL.
 * 3. It takes the escapes off, which may uncover line breaks, and drops the # comments that are left.
 * 4. It looks for keys in the comments of other languages, such as // and <!-- -->.
 *
 * Where the text does not show whether a key is live, that key's comment is *doubtful*, and the caller must not guess.
 * Every step takes time in proportion to the text.
 */
import { invalidKey } from '../refusals.js';
import { unescapeText } from './text.js';

/** The start of an SSH key's base64, of a PEM block that holds a key, or of a JWK. */
export const KEY_START = /\sAAAA|BEGIN[\s+][A-Z0-9\s+]{0,40}(?:KEY|CERTIFICATE)|\bkty["'\s]{0,8}:/;
/** A key that has no BEGIN line shows only as a long run of base64 or hex. */
export const BARE_KEY = /[A-Za-z0-9][\w+/]{39}/;

const hasKey = (text: string): boolean => KEY_START.test(text);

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
  // A text that has real line breaks has not had them escaped, so there a \n inside a comment does not end it.
  const hasBreaks = text.trim().includes('\n');
  const hidden = hideHashesInValues(hasBreaks ? dropCommentLines(text, doubtful) : text, hasBreaks);
  if (NAME_OR_BREAK.test(hidden)) throw maybeCommentedOut();
  const plain = dropHashComments(unescapeText(hidden), doubtful);
  return {
    text: dropHashComments(hidden, []),
    plain,
    doubtful: doubtful.concat(keysInOtherComments(plain)).join('\n'),
  };
}

/**
 * In `# CORP\nick ssh-rsa AAAA`, the \n may be part of a name, or an escaped line break before the host "ick". Inside double
 * quotes a name would have two backslashes, so there a single one leaves no doubt.
 */
const NAME_OR_BREAK = /(?:^[^"]*#[^#\\\n]*|#[^#\\\n]*\\)\\[nr](?!ssh-|ecdsa-)[a-z][^#\\\n]* AAAA/;

// Step 1.

/** A quoted mail puts > before the #. */
const HASH_AT_LINE_START = /^[ >]*#/gm;

function dropCommentLines(text: string, doubtful: string[]): string {
  return replaceComments(text, HASH_AT_LINE_START, endOfLine, (comment) => {
    if (hidesRevocation(comment)) doubtful.push(comment);
    return '';
  });
}

// Step 2.

/** A string in either kind of quotes, which ends with its line at the latest, or else all that follows a #. */
const STRING_OR_COMMENT = /#.*|"(?:\\.|[^"\\\n])*"?|(?<!\w)'[^'\n]*'?/g;
/** A closing quote, and what follows a value in JSON, CSV, XML, a shell or a .env file. Any other quote may open a string. */
const END_OF_VALUE = /["'](?: *(?:[,;}\])]|\/?>|\n|$)| +[\w:]+=|:[ "']|"[,:}])/;
/** This character, from a private-use area, stands for a hidden # until step 3 puts it back. */
const HIDDEN_HASH = '\ue000';

/** In `PASSWORD="p#ss" KEY="…"`, the # must not disable the key. A string that itself holds a key is left for step 3. */
function hideHashesInValues(text: string, hasBreaks: boolean): string {
  return text.replace(STRING_OR_COMMENT, (token, at: number) => {
    if (!token.includes('#')) return token;
    const plain = unescapeText(token);
    // In `PORT=80 # ["KEY\n", "KEY\n"]`, the comment must outlast the \n, which step 3 would make a line break.
    const followsCode = token[0] === '#' && text[at - 1] === ' ';
    if (hasBreaks && followsCode && hasKey(plain)) return token.replace(/\\[nr]/g, ' ');
    if (hasKey(plain) || /END |revoked/i.test(plain)) return token;

    // In `# set A="...`, the stray quote would carry the comment over into the next line.
    const hasStrayQuote = token.split('"').length % 2 === 0;
    if (token[0] === '#') return hasStrayQuote ? token.replaceAll('="', '=') : token;

    const fromLastQuote = text.slice(at + token.length - 1, at + token.length + 80);
    const isClosed = fromLastQuote[0] === token[0] && fromLastQuote.search(END_OF_VALUE) === 0;
    // In `"# from="::1" ssh-…"`, the second quote closes nothing, but opens an option of a disabled line.
    const mayOpenOption = /(?:^.|\s)#/.test(plain) && token.endsWith('="') && /^../.test(fromLastQuote);
    // The # of an HTML entity, as in &#43;, must stay for unescapeText.
    return isClosed && !mayOpenOption ? token.replace(/(?<!&)#/g, HIDDEN_HASH) : token;
  });
}

// Step 3.

/** Any # but that of a number, as in PKCS#8 or "Key #2:". */
const HASH = /#(?!(?<=[A-Za-z] ?#)\d{1,3}[\s:,)-])/g;
/** In `command="a\n# b" ssh-rsa AAAA`, what looks like a comment holds the end of an option, and then a live key. */
const KEY_AFTER_OPTION = /"[^\s"]* +(?:ssh|ecdsa|rsa)-/;

/** It adds to `doubtful` each comment whose key may have stood on a line of its own. */
function dropHashComments(text: string, doubtful: string[]): string {
  const firstValue = text.indexOf('="');
  const midWord: string[] = [];
  const live = replaceComments(text, HASH, endOfStringOrLine, (comment, before, at) => {
    // A key and then a comment on one line, with no quote to part them, is how a file looks without its line breaks.
    const followsKey = hasKey(before) && !/["'][,;]?$/.test(before.trimEnd());
    const mayEndOption = firstValue >= 0 && firstValue < at && KEY_AFTER_OPTION.test(comment);
    if (((followsKey || mayEndOption) && hasKey(comment)) || hidesRevocation(comment)) doubtful.push(comment);
    else if (/[^\s"'>]$/.test(before) && hasKey(comment)) midWord.push(comment);
    // A # that may be damage to a value stays, since the value could pass for another key if it were only cut short.
    return /\S$/.test(before) || text[at + comment.length] === '"' ? '#' : '';
  });
  // A # in the middle of a word may start no comment, so the key behind it does not give way to another.
  if (midWord.length > 0 && hasKey(live)) doubtful.push(midWord.join('\n'));
  return live.replaceAll(HIDDEN_HASH, '#');
}

// Step 4.

/**
 * The marks of other languages: any at the start of a line; // after code, unless it may be part of base64 or of a URL;
 * and whole block comments, which run to the end of the text if they are not closed.
 */
const LINE_MARK = /^[ "'>]*(?:\/\/|;|-- |REM |\* (?!ssh-|ecdsa-))/;
const SLASHES_AFTER_CODE = /(?<![\w+/])\/\/ |\/\/ ?-+ ?(?=BEGIN)/;
const BLOCK_COMMENT = /(?:(?<!\S)\/\*|(?<=["'])\/\*\n)[\s\S]*?(?:\*\/|$(?!\n))|<!--[\s\S]*?(?:-->|$(?!\n))/;
/** Each of those holds one of these. Most keys have none, and this pattern shows that several times sooner. */
const PART_OF_ANY_MARK = /[;*!]|\/\/[ -]|(?<![\w+/])\/\/|-- |REM /;

/**
 * These marks have other meanings too, so they disable nothing. If every key has one, the whole text was copied from a
 * comment. If only some have, those are in doubt, and this gives their comments.
 */
function keysInOtherComments(text: string): string[] {
  if (!PART_OF_ANY_MARK.test(text)) return [];
  const marks = new RegExp(`${LINE_MARK.source}|${SLASHES_AFTER_CODE.source}|${BLOCK_COMMENT.source}`, 'gm');
  const marked: string[] = [];
  const unmarked = replaceComments(text, marks, endOfStringOrLine, (comment) => {
    if (hasKey(comment)) marked.push(comment);
    return '';
  });
  return hasKey(unmarked) || BARE_KEY.test(unmarked) ? marked : [];
}

// Where a comment ends.

/** A PEM block is disabled as a whole, even if only its BEGIN line has the mark. */
const REST_OF_BLOCK = /(?<=BEGIN [A-Z0-9 ]{1,40}-{4,5} *)[\w\s+/=]*-+ ?END [A-Z0-9 ]*-+/y;
/** A mail wraps an SSH line at the space after its type. The base64 on the next line is then still disabled. */
const REST_OF_SSH_LINE = /(?<=(?:ssh|ecdsa|rsa)-[\w@.-]{1,60} *)\s+AAAA.*/y;

/**
 * Replaces each comment that begins with a match of `mark`, and goes on to where `endOf` says. `replace` also gets the
 * live text that stands before the comment in its line, and the comment's place.
 */
function replaceComments(
  text: string,
  mark: RegExp,
  endOf: (text: string, from: number) => number,
  replace: (comment: string, before: string, at: number) => string,
): string {
  let [result, end] = ['', 0];
  for (let match = matchFrom(mark, text, 0); match; match = matchFrom(mark, text, end)) {
    const live = text.slice(end, match.index);
    end = endOf(text, match.index + match[0].length);
    end += (matchFrom(REST_OF_BLOCK, text, end) ?? matchFrom(REST_OF_SSH_LINE, text, end))?.[0].length ?? 0;
    result += live + replace(text.slice(match.index, end), live.slice(live.lastIndexOf('\n') + 1), match.index);
  }
  return result + text.slice(end);
}

/** A global pattern matches anywhere from `at` on, and a sticky one only at `at`. */
function matchFrom(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

const indexFrom = (pattern: RegExp, text: string, at: number): number =>
  matchFrom(pattern, text, at)?.index ?? text.length;

function endOfLine(text: string, from: number): number {
  return indexFrom(/\n/g, text, from);
}

/** A quote after an = opens a value, unless the = follows a long run of base64 as its padding. */
const OPENING_QUOTE = /(?<=(?<![\w+/=]{30})=)"/y;
/** A quote that ends a string of JSON or CSV, a line, or an option of an SSH line. */
const CLOSING_QUOTE = /" *(?:[,:}\]\n]|$| (?:ssh-|ecdsa-|AAAA|\w+=))/y;
/** CSV doubles the quotes. */
const QUOTED_VALUE = /"(?:"(?![\s,]))?[^"]*"/y;

function endOfStringOrLine(text: string, from: number): number {
  const nextQuoteOrBreak = (at: number): number => indexFrom(/["\n]/g, text, at);
  const opensValue = (at: number): boolean => matchFrom(OPENING_QUOTE, text, at) !== null;

  // A comment inside a string ends with the string, as in ["# old", "new"] or command="echo #".
  let at = nextQuoteOrBreak(from);
  if (matchFrom(CLOSING_QUOTE, text, at) && !opensValue(at) && text.lastIndexOf('"', at - 1) >= 0) return at;

  // Otherwise it ends with its line. A line break inside a quoted value, as in # OLD="a\nb", does not count.
  while (text[at] === '"') {
    const value = opensValue(at) ? matchFrom(QUOTED_VALUE, text, at) : null;
    at = nextQuoteOrBreak(at + (value?.[0].length ?? 1));
  }
  return at;
}

// Revocations, which a comment must never hide.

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
