/** The README's table: what a user gets with no options, beside node:crypto. */
import { figure } from '../support/format.js';
import { table } from '../support/page.js';
import { NODES, nativeRatio, type Records } from './records.js';
import { markLoss } from './tables.js';

/** A row's label, and the titles of its contests. */
const ROWS: readonly (readonly [label: string, sign: string, verify?: string])[] = [
  ['P-256', 'P-256 sign', 'P-256 verify, no options'],
  ['P-256, in batches of 256', 'P-256 signMany', 'P-256 verifyMany'],
  ['P-384', 'P-384 sign', 'P-384 verify, no options'],
  ['Ed25519', 'Ed25519 sign', 'Ed25519 verify, no options'],
  ['DSA 2048', 'DSA sign 2048/256', 'DSA verify 2048/256, no options'],
  ['A loaded server on jose, ES256', 'Server, SignJWT ES256', 'Server, jwtVerify ES256'],
  ['RSA 2048', 'RSA sign 2048', 'RSA verify 2048'],
  ['P-256, a key used once', 'P-256 import a key and sign once', 'P-256 import a key and verify once'],
  ['Cold start: load, and sign once', 'P-256 cold start, splitpow/sign from PEM'],
  ['`modPow` of 2048 bits (a power, not a signature)', 'modPow 2048/2048, constant time'],
];

export function headline(records: Records): string {
  const processors = new Set<string>();
  const rows = ROWS.map(([label, sign, verify]) => {
    const cells = NODES.flatMap((node) =>
      [sign, verify].map((work) => {
        if (!work) return '';
        const { ratio, processor } = nativeRatio(records, node, work);
        processors.add(processor);
        return markLoss(figure(ratio.median, 2), ratio, 2);
      }),
    );
    return [label, ...cells];
  });
  return [
    table(['Times as fast as node:crypto', ...NODES.flatMap((node) => [`Sign, ${node}`, `Verify, ${node}`])], rows),
    '',
    '**Bold** means that splitpow is the slower.',
    'A key that stays in use is timed once it has [earned its tables](docs/tables.md#earned-tables).',
    `These are medians from [\`npm run bench\`](docs/performance.md) on ${[...processors].join(' and ')}.`,
  ].join('\n');
}
