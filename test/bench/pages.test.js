/** What the benchmark writes into the README and the manual. */
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { batchChart } from '../../bench/publish/chart.js';
import { headline } from '../../bench/publish/headline.js';
import { pagesOf } from '../../bench/publish/index.js';
import { ENGINES, readRecords, withSuites } from '../../bench/publish/records.js';
import { markLoss, performanceSections } from '../../bench/publish/tables.js';
import { withSections } from '../../bench/support/page.js';
import { describeProcessor } from '../../bench/support/processor.js';

const around = (median) => ({ low: median * 0.9, median, high: median * 1.1 });
const row = (title, median) => ({
  title,
  microseconds: 1234,
  peers: [
    { name: 'native', ratio: around(median) },
    { name: 'portable', ratio: around(20) },
  ],
});
const suite = (name, caption, ...results) => ({ name, caption, results });
const NONE = Object.fromEntries(ENGINES.map((engine) => [engine, []]));

// After a change to the code that makes the pages, `npx vitest run test/bench/pages -u` makes them again.
test('the README, the page and the chart show the recorded figures', async () => {
  for (const [file, text] of await pagesOf(readRecords())) await expect(text).toMatchFileSnapshot(fileURLToPath(file));
});

describe('a section', () => {
  test('is replaced alone, whether it was empty or not', () => {
    const rest = '<!-- end a -->\nbetween\n<!-- begin b -->\nkept\n<!-- end b -->\n';
    const once = withSections(`top\n<!-- begin a -->\n${rest}`, { a: 'first' });
    expect(withSections(once, { a: 'second' })).toBe(`top\n<!-- begin a -->\nsecond\n${rest}`);
  });

  test.each(['<!-- begin a -->', 'a long first line\n<!-- end a -->', '<!-- end a --><!-- begin a -->'])(
    'is refused in %j',
    (text) => expect(() => withSections(text, { a: 'new' })).toThrow('lacks'),
  );
});

test("a suite's table sets the engines side by side, with the losses in bold", () => {
  const { keys } = performanceSections({
    ...NONE,
    'Node 24': [suite('keys', 'Zen', row('sign (raw)', 0.5), row('verify', 2))],
    'Node 20': [suite('keys', 'Zen', row('sign (JWK)', 2))],
  });
  const [win, loss] = ['2.00 (1.80–2.20)', '**0.500 (0.450–0.550)**'].map(
    (ratio) => `<br>native ${ratio}<br>portable 20.0 (18.0–22.0)`,
  );
  expect(keys.split('\n')).toEqual([
    '| Work | Node 24 | Node 20 |',
    '| --- | ---: | ---: |',
    `| sign | 1,230 µs (raw)${loss} | 1,230 µs (JWK)${win} |`,
    `| verify | 1,230 µs${win} | not measured |`,
  ]);
});

test('a run of some suites keeps the others, and the page says where each was measured', () => {
  const both = ['a', 'b'].map((name) => suite(name, 'Zen', row('sign', 2)));
  const old = { ...NONE, 'Node 24': both, 'Node 20': both };
  const sections = performanceSections(withSuites(old, 'Node 20', [suite('a', 'Xeon', row('sign', 3))]));
  expect(sections.a).toMatch(/2\.00 .*3\.00 /);
  expect(sections.b).toBe(performanceSections(old).b);
  expect(sections.machines).toBe('- Node 24: Zen.\n- Node 20, for `a`: Xeon.\n- Node 20, for `b`: Zen.');
});

test('a ratio that is shown as 1 is not marked as a loss', () => {
  expect([2, 3].map((digits) => markLoss('x', around(0.998), digits))).toEqual(['x', '**x**']);
});

test("the README's table gives each Node's ratios to the first peer, and names every processor", () => {
  const rsa = (caption, sign, verify) => [
    suite('rsa', caption, row('RSA sign 2048', sign), row('RSA verify 2048', verify)),
  ];
  const records = withSuites(readRecords(), 'Node 24', rsa('Xeon; Node 24', 0.5, 2));
  const text = headline(withSuites(records, 'Node 20', rsa('Graviton; Node 20', 3, 0.25)));
  expect(text).toContain('| Sign, Node 24 | Verify, Node 24 | Sign, Node 20 | Verify, Node 20 |');
  expect(text).toContain('| RSA 2048 | **0.50** | 2.0 | 3.0 | **0.25** |');
  expect(text).toMatch(/ and Xeon and Graviton\.$/);
});

test('the table and the chart refuse a run that lacks one of their rows', () => {
  const records = withSuites(readRecords(), 'Node 24', [suite('batches', 'Zen')]);
  expect(() => headline(records)).toThrow('Node 24 has no row "P-256 signMany"');
  expect(() => batchChart(records)).toThrow('has no row');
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
