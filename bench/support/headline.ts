/** The README's table: what a user gets with no options, beside node:crypto. Each version of Node writes its own column. */
import type { Result } from './hold.js';
import { ratioCell, table } from './page.js';

export const README = new URL('../../README.md', import.meta.url);
export const HEADLINE_NODES: readonly number[] = [24, 20];

/** A row's label, and the title of each contest in its cell. The first peer of each is node:crypto, or its WebCrypto. */
export const HEADLINE_ROWS: readonly (readonly [label: string, ...titles: string[]])[] = [
  ['HTTP server with jose, ES256: sign / verify', 'Server, SignJWT ES256', 'Server, jwtVerify ES256'],
  ['P-256: sign / verify', 'P-256 sign', 'P-256 verify, no options'],
  ['P-384: sign / verify', 'P-384 sign', 'P-384 verify, no options'],
  ['Ed25519: sign / verify', 'Ed25519 sign', 'Ed25519 verify, no options'],
  ['DSA 2048: sign / verify', 'DSA sign 2048/256', 'DSA verify 2048/256, no options'],
  ['P-256, batches of 256: sign / verify', 'P-256 signMany', 'P-256 verifyMany'],
  ['Ed25519, batches of 256: sign / verify', 'Ed25519 signMany', 'Ed25519 verifyMany'],
  ['DSA 2048, batches of 256: sign / verify', 'DSA 2048/256 signMany', 'DSA 2048/256 verifyMany'],
  ['RSA 2048: sign / verify', 'RSA sign 2048', 'RSA verify 2048'],
  ['P-256, a key used once: sign / verify', 'P-256 import a key and sign once', 'P-256 import a key and verify once'],
  [
    'Ed25519, a key used once: sign / verify',
    'Ed25519 import a key and sign once',
    'Ed25519 import a key and verify once',
  ],
  ['jose ES256, 16 at a time: sign / verify', 'jose SignJWT ES256, 16 in flight', 'jose jwtVerify ES256, 16 in flight'],
  ['Cold start: load the library and sign once', 'P-256 cold start, splitpow/sign from PEM'],
  ['`modPow`, 2048 bits', 'modPow 2048/2048, constant time'],
];

const MISSING = 'not measured';
/** It marks a cell that comes from another processor than the rest of its column. */
const APART = '†';

export interface Run {
  /** Node's major version. */
  readonly node: number;
  readonly processor: string;
  readonly results: readonly Result[];
  /** Whether only some suites ran. The rows of the others are then kept. */
  readonly isPartial?: boolean;
}

interface Column {
  readonly name: string;
  readonly processor: string | undefined;
  readonly cells: readonly string[];
}

/** The section's new text, with the run's column replaced and the others as they stand in `old`. */
export function headline(old: string, run: Run): string {
  const columns = HEADLINE_NODES.map((node) => {
    const column = oldColumn(old, `Node ${node}`);
    return node === run.node ? newColumn(run, column) : column;
  });
  const measured = columns.filter(({ processor }) => processor);
  const rows = HEADLINE_ROWS.map(([label], i) => [label, ...columns.map(({ cells }) => cells[i])]);
  const machine = measured.every(({ processor }) => processor === measured[0].processor)
    ? `Measured by \`npm run bench\` on ${measured[0].processor}.`
    : `**The columns come from different processors, so do not compare them:** ${measured
        .map(({ name, processor }) => `${name} from ${processor}`)
        .join(', and ')}.`;
  return [
    table(['Times as fast as node:crypto, with no options', ...columns.map(({ name }) => name)], rows),
    '',
    '**Bold** means that splitpow is the slower. A figure is the median of all rounds, with the quartiles in brackets.',
    'Except for a key used once, verifying is timed after the key has [earned its tables](docs/signing.md#earned-tables), which takes up to some hundreds of calls.',
    'Signing in batches is timed with its earned table too.',
    machine,
    ...(rows.flat().some((cell) => cell.endsWith(APART))
      ? [`${APART} marks a figure from another processor, which [its table](docs/performance.md) names.`]
      : []),
    // The next run reads these, to tell whether it is on the same processor.
    measured.map(({ name, processor }) => `<!-- ${name}: ${processor} -->`).join(' '),
  ].join('\n');
}

function newColumn({ processor, results, isPartial }: Run, old: Column): Column {
  const columnProcessor = (isPartial && old.processor) || processor;
  const cells = HEADLINE_ROWS.map(([, ...titles], row) => {
    // A title may end in a note, such as the form of the key, that depends on the version of Node.
    const found = titles.map((title) => results.find((one) => one.title.replace(/ \(.*\)$/, '') === title));
    if (isPartial && !found.some(Boolean)) return old.cells[row];
    const ratios = found.map((result, i) => {
      if (!result) throw new Error(`the README's table needs the row "${titles[i]}"`);
      return ratioCell(result.peers[0].ratio, 2);
    });
    return ratios.join(' / ') + (processor === columnProcessor ? '' : ` ${APART}`);
  });
  return { name: old.name, processor: columnProcessor, cells };
}

/** A column that does not say where it was measured is dropped. */
function oldColumn(old: string, name: string): Column {
  const processor = new RegExp(`<!-- ${name}: (.+?) -->`).exec(old)?.[1];
  const lines = old.split('\n').filter((line) => processor && line.startsWith('|'));
  const [head = [], ...rows] = lines.map((line) => line.split('|').map((cell) => cell.trim()));
  const cellOf = (label: string): string => rows.find((row) => row[1] === label)?.[head.indexOf(name)] ?? MISSING;
  return { name, processor, cells: HEADLINE_ROWS.map(([label]) => cellOf(label)) };
}
