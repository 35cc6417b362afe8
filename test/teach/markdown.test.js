import fc from 'fast-check';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { describe, expect, test } from 'vitest';
import { formatTrace } from '../../src/entries/teach.js';
import { editedTo, encrypting, HOSTILE_TEXTS, ORDINARY } from './sheets.js';

const PARSERS = {
  CommonMark: (markdown) => micromark(markdown, { allowDangerousHtml: true }),
  GitHub: (markdown) =>
    micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] }),
};

const ENTITIES = { lt: '<', gt: '>', amp: '&', quot: '"' };
const textOf = (html) => html.replace(/<[^>]*>/g, '').replace(/&(lt|gt|amp|quot);/g, (_, name) => ENTITIES[name]);
const tagsOf = (html) => html.match(/<[^/][^>]*>/g).filter((tag) => !/^<(span|su[bp])>$/.test(tag));
/** Puts back the marks that scripts stand for. Brackets are dropped from both sides, since a raised group loses its own. */
const notationOf = (html) => withoutBrackets(textOf(html.replaceAll('<sup>', '^').replaceAll('<sub>', '_')));
const withoutBrackets = (text) => text.replace(/[()]/g, '');
const shown = (text) =>
  text.replace(
    /(?!\u200d)[\p{Cc}\p{Cf}\p{Zl}]/gu,
    (c) => `[U+${c.codePointAt(0).toString(16).toUpperCase().padStart(4, '0')}]`,
  );

describe.each(Object.entries(PARSERS))('read as %s', (_, parse) => {
  const render = (one, answers) => parse(formatTrace(one, { format: 'markdown', answers }));

  test('every step is one item, under its own number, with its formula whole', () => {
    for (const one of ORDINARY) {
      for (const answers of [true, false]) {
        const html = render(one, answers);
        expect(html).not.toMatch(/<(em|a|pre|del|table)\b/);
        const items = [...html.matchAll(/<ol(?: start="(\d+)")?>(.*?)<\/ol>/gs)].flatMap(([, start = 1, list]) =>
          list.match(/<li>.*?<\/li>/gs).map((item, at) => ({ number: Number(start) + at, item })),
        );
        expect(items.map(({ number }) => number)).toEqual(one.steps.map((_, at) => at + 1));
        // A worksheet has letters for the buckets of a splitting.
        JSON.parse(formatTrace(one, { format: 'json', answers })).steps.forEach(({ formula, why }, at) => {
          expect(textOf(items[at].item)).not.toMatch(/[_^]/);
          for (const part of answers ? [formula, why] : [formula]) {
            expect(notationOf(items[at].item)).toContain(withoutBrackets(part));
          }
        });
      }
    }
  });

  test("a learner's text comes out as it went in", () => {
    for (const text of [...HOSTILE_TEXTS, ' ', ' a ', '`'.repeat(100)]) {
      const codes = render({ ...encrypting(text), symbols: [], steps: [] }).match(/<code>.*?<\/code>/gs);
      expect(codes.map(textOf)).toEqual([shown(text), shown(text)]);
    }
  });

  test('no string in an edited trace becomes markup, or loses a character', () => {
    const unit = fc.constantFrom(...'a1. -+=*_^`~#>|\\[]()<!&;:@$\n', 'www.', 'a.com', 'http://', '    ');
    const jumbles = fc.sample(fc.string({ unit, minLength: 1, maxLength: 8 }), { seed: 1, numRuns: 300 });
    const [expected, inWorksheet] = [true, false].map((answers) => tagsOf(render(editedTo('plain'), answers)));
    for (const text of [...HOSTILE_TEXTS, ...jumbles].filter((text) => text.trim())) {
      const html = render(editedTo(text));
      expect(tagsOf(html), text).toEqual(expected);
      expect(tagsOf(render(editedTo(text), false)), text).toEqual(inWorksheet);
      // The title, the name and value given, the symbol and its meaning, the section, the formula, the why, the result.
      const copies = notationOf(html).split(withoutBrackets(shown(text)).trim() || '\0').length - 1;
      if (/[^() ]/.test(text)) expect(copies, text).toBeGreaterThanOrEqual(9);
    }
  });
});
