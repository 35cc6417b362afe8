/**
 * The JSON in a text, which may stand after `NAME=` or in quotes; undefined if there is none. `plain` is the text with
 * its escapes taken off, which opens JSON that was itself put in a string.
 */
export function findJson(text: string, plain: string): unknown {
  const unbroken = plain.replaceAll('\n', '');
  for (const source of [text, unbroken, unbroken.replace(/""|'/g, '"')]) {
    for (const [open, close] of ['{}', '[]']) {
      try {
        const value = JSON.parse(source.slice(source.indexOf(open), source.lastIndexOf(close) + 1));
        // Brackets count only around the braces: otherwise they are a member of a broken JWK.
        if (open === '{' || source.indexOf('[') < source.indexOf('{')) return value;
      } catch (error) {
        // The parser's message quotes the text, so it must not get out.
        if ((error as Error).name !== 'SyntaxError') throw error;
      }
    }
  }
  return undefined;
}
