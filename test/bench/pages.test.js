/** What the benchmark writes into the README and the manual. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { HEADLINE_ROWS, headline } from '../../bench/support/headline.js';
import { ratioCell, readSection, replaceSection, resultTables, withTables } from '../../bench/support/page.js';
import { describeProcessor } from '../../bench/support/processor.js';

const around = (median) => ({ low: median * 0.9, median, high: median * 1.1 });
const peer = (name, median) => ({ name, microseconds: 1, ratio: around(median) });

function pageWith(text) {
  const folder = mkdtempSync(join(tmpdir(), 'splitpow-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const page = pathToFileURL(join(folder, 'page.md'));
  writeFileSync(page, text);
  return page;
}

describe('a section', () => {
  test('is replaced alone, whether it was empty or not', () => {
    const rest = '<!-- end a -->\nbetween\n<!-- begin b -->\nkept\n<!-- end b -->\n';
    const page = pageWith(`top\n<!-- begin a -->\n${rest}`);
    expect(readSection(page, 'a')).toBe('');
    replaceSection(page, 'a', 'first');
    replaceSection(page, 'a', 'second');
    expect(readFileSync(page, 'utf8')).toBe(`top\n<!-- begin a -->\nsecond\n${rest}`);
    expect(readSection(page, 'b')).toBe('kept');
  });

  test.each(['<!-- begin a -->', 'a long first line\n<!-- end a -->', '<!-- end a --><!-- begin a -->'])(
    'is refused in %j',
    (text) => {
      const page = pageWith(text);
      expect(() => replaceSection(page, 'a', 'new')).toThrow('lacks');
      expect(readFileSync(page, 'utf8')).toBe(text);
    },
  );
});

test("an engine's section has a table for each suite, with its losses in bold", () => {
  const results = [{ title: 'sign', microseconds: 1234, peers: [peer('native', 0.5), peer('portable', 20)] }];
  expect(resultTables('A host', [{ heading: 'Curves', results }]).split('\n')).toEqual([
    ...['A host.', '', '### Curves', '', '| Work | Time | Times as fast as |', '| --- | ---: | ---: |'],
    '| sign | 1,230 µs | native **0.500 (0.450–0.550)**<br>portable 20.0 (18.0–22.0) |',
  ]);
});

test("a run of some suites puts their tables in their places, under its own caption, and keeps the others'", () => {
  const suite = (heading, median) => ({
    heading,
    results: [{ title: 'sign', microseconds: 1, peers: [peer('native', median)] }],
  });
  const headings = ['A', 'A and B', 'B', 'C'];
  const old = resultTables('Old', [suite('A', 1), suite('B', 2), suite('C', 3)]);
  const run = [suite('C', 4), suite('A and B', 5)];
  const text = withTables(old, 'New', run, headings);
  const note = 'From a run of its own: New.\n\n';
  expect(text.replaceAll(note, '')).toBe(resultTables('Old', [suite('A', 1), run[1], suite('B', 2), run[0]]));
  expect(text.split('### ').map((part) => part.includes(note))).toEqual([false, false, true, false, true]);
  expect(withTables(text, 'New', run, headings)).toBe(text);
});

test('a ratio that is shown as 1 is not marked as a loss', () => {
  expect(ratioCell(around(0.998), 2)).toBe('1.0 (0.90–1.1)');
});

describe("the README's table", () => {
  const titles = HEADLINE_ROWS.flatMap(([, ...own]) => own);
  /** Signing has the given ratio to the first peer, and verifying twice that. */
  const run = (node, processor, median) => ({
    node,
    processor,
    results: titles.map((title) => ({
      title: title.includes('once') ? `${title} (JWK)` : title,
      peers: [peer('node:crypto', /verify/i.test(title) ? 2 * median : median), peer('another', 99)],
    })),
  });
  const cells = (text, label = 'P-256: sign / verify') =>
    text
      .split('\n')
      .find((line) => line.startsWith(`| ${label} |`))
      .slice(2, -2)
      .split(' | ')
      .slice(1);
  const ZEN = 'Zen (family 26, model 2)';
  const [FAST, SLOW] = ['2.0 (1.8–2.2) / 4.0 (3.6–4.4)', '**0.50 (0.45–0.55)** / 1.0 (0.90–1.1)'];

  test('starts from an empty section', () => {
    const text = headline('', run(20, ZEN, 0.5));
    expect(cells(text)).toEqual(['not measured', SLOW]);
    expect(cells(text, 'P-256, a key used once: sign / verify')).toEqual(['not measured', SLOW]);
    expect(text).toContain(`on ${ZEN}.`);
  });

  test("keeps the other Node's column, whichever runs first", () => {
    const text = headline(headline('', run(20, ZEN, 0.5)), run(24, ZEN, 2));
    expect(cells(text)).toEqual([FAST, SLOW]);
    expect(text).not.toMatch(/not measured|different processors/);
    expect(headline(headline('', run(24, ZEN, 2)), run(20, ZEN, 0.5))).toBe(text);
    expect(cells(headline(text, run(20, ZEN, 2)))).toEqual([FAST, FAST]);
  });

  test('names both processors for as long as they differ', () => {
    const mixed = headline(headline('', run(20, ZEN, 0.5)), run(24, 'Xeon', 2));
    expect(mixed).toContain(`do not compare them:** Node 24 from Xeon, and Node 20 from ${ZEN}.`);
    expect(headline(mixed, run(24, 'Xeon', 2))).toBe(mixed);
    expect(headline(mixed, run(20, 'Xeon', 0.5))).not.toMatch(/different processors|Zen/);
  });

  test('keeps no figure whose row or processor is unknown', () => {
    const old = headline('', run(20, ZEN, 0.5));
    for (const spoilt of [old.replace('P-256: sign', 'P-224: sign'), old.replace(/<!--.*-->/, '')]) {
      expect(cells(headline(spoilt, run(24, ZEN, 2)))).toEqual([FAST, 'not measured']);
    }
  });

  test('takes only its own rows from a run of some suites, and marks them if the processor is another', () => {
    const label = 'P-256, batches of 256: sign / verify';
    const old = headline(headline('', run(20, ZEN, 0.5)), run(24, ZEN, 0.5));
    const partial = (processor, pattern = /Many/) => {
      const whole = run(24, processor, 2);
      return { ...whole, isPartial: true, results: whole.results.filter(({ title }) => pattern.test(title)) };
    };
    const apart = headline(old, partial('Xeon'));
    expect([cells(apart), cells(apart, label)]).toEqual([
      [SLOW, SLOW],
      [`${FAST} †`, SLOW],
    ]);
    expect(apart).toContain(`on ${ZEN}.\n† marks`);
    const alike = headline(apart, partial(ZEN));
    expect(cells(alike, label)).toEqual([FAST, SLOW]);
    expect(alike).not.toContain('†');
    expect(() => headline(old, partial(ZEN, /signMany/))).toThrow('needs the row "P-256 verifyMany"');
  });

  test('refuses a run that lacks one of its rows', () => {
    const whole = run(24, ZEN, 2);
    expect(() => headline('', { ...whole, results: whole.results.slice(1) })).toThrow(`needs the row "${titles[0]}"`);
  });
});

test.each([
  [
    'cpu family\t: 26\nmodel name\t: AMD EPYC\nmodel\t\t: 2\nflags\t\t: avx2 avx512ifma sha_ni\n',
    'Chip (family 26, model 2, 2 threads, AVX512-IFMA)',
  ],
  ['CPU implementer\t: 0x41\nCPU part\t: 0xd0c\n', 'Chip (implementer 0x41, part 0xd0c, 2 threads)'],
  ['', 'Chip (2 threads)'],
])('the processor is named from %j', (cpuinfo, expected) => {
  expect(describeProcessor(cpuinfo, [{ model: 'Chip ' }, { model: 'Chip ' }])).toBe(expected);
});
