/** Mends the body of a PEM block that has been through a mail, a comment, source code or a shell. */
import { decodeBase64 } from '../containers/base64.js';

/** A margin is the marks of a comment, a quoted mail or a diff that stand before the BEGIN line. */
export function marginBefore(text: string, edge: number): string {
  return /[#>/*+;|! ]*$/.exec(text.slice(Math.max(0, edge - 16), edge))?.[0].trim() ?? '';
}

/** '/' and '+' are base64 too, so a margin is one only if the END line has it as well. */
export function removeMargin(body: string, margin: string): string {
  const lines = body.split('\n').map((line) => line.trim());
  if (!margin || lines.at(-1) !== margin) return body;
  return lines.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line)).join('\n');
}

/** Gives the bytes of a block's body, or undefined if it is not base64. */
export function decodePemBody(body: string): Uint8Array | undefined {
  const digits = compactBody(body);
  // No plain key's base64 starts with an n.
  return decodeBase64(digits.startsWith('n') ? removeLostBreaks(digits) : digits);
}

/** Takes out white space, quotes, and the operators with which source code joins string literals. */
export function compactBody(body: string): string {
  return body.replace(/["'`]\s{0,200}(?:[+.,&]|\|\|)\s{0,200}["'`]/g, '').replace(/["'`\s]+/g, '');
}

/**
 * A shell that reads \n outside quotes leaves the letter n. Such a body has an n before each of its lines, which are of
 * one width, and after the last.
 */
export function removeLostBreaks(digits: string): string {
  for (const width of [64, 70, 76, digits.length]) {
    const lines = digits.slice(0, -1).match(new RegExp(`.{1,${width + 1}}`, 'g')) ?? [];
    if (digits.endsWith('n') && lines.every((line) => line[0] === 'n')) return lines.map((l) => l.slice(1)).join('');
  }
  return digits;
}
