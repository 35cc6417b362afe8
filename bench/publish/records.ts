/**
 * The published measurements. Each engine has a file in bench/results, with a line of JSON for each suite. So a run on one
 * engine, or of one suite, can replace its own figures and leave the others.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import type { Summary } from '../support/statistics.js';

export const NODES = ['Node 24', 'Node 20'] as const;
export const BROWSERS = ['Chromium', 'Firefox'] as const;
export const ENGINES = [...NODES, ...BROWSERS];
export type Engine = (typeof ENGINES)[number];

export interface Row {
  readonly title: string;
  readonly microseconds: number;
  readonly peers: readonly { readonly name: string; readonly ratio: Summary }[];
}

interface SuiteRecord {
  readonly name: string;
  /** The processor, the engine, the kernel and the rounds, with semicolons between them. */
  readonly caption: string;
  readonly results: readonly Row[];
}

export type Records = Readonly<Record<Engine, readonly SuiteRecord[]>>;

export const engineNamed = (name: string): Engine | undefined => ENGINES.find((engine) => engine === name);

const fileOf = (engine: Engine): URL =>
  new URL(`../results/${engine.toLowerCase().replace(' ', '')}.jsonl`, import.meta.url);

export function readRecords(): Records {
  const read = (engine: Engine): SuiteRecord[] =>
    readFileSync(fileOf(engine), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  return Object.fromEntries(ENGINES.map((engine) => [engine, read(engine)])) as Record<Engine, SuiteRecord[]>;
}

export function writeRecords(engine: Engine, suites: readonly SuiteRecord[]): void {
  const rounded = (_: string, value: unknown) => (typeof value === 'number' ? Number(value.toPrecision(5)) : value);
  writeFileSync(fileOf(engine), suites.map((suite) => `${JSON.stringify(suite, rounded)}\n`).join(''));
}

/** The records with these suites in place of the engine's suites of the same names. */
export function withSuites(records: Records, engine: Engine, suites: readonly SuiteRecord[]): Records {
  const byName = new Map([...records[engine], ...suites].map((suite) => [suite.name, suite]));
  return { ...records, [engine]: [...byName.values()] };
}

/** A title may end in a note in brackets that depends on the engine, such as the form of a key. */
export function splitTitle(title: string): { work: string; note?: string } {
  const [, work = title, note] = /^(.*) \((.*)\)$/.exec(title) ?? [];
  return { work, note };
}

/** The ratio to the row's first peer, which in Node is node:crypto or its WebCrypto, and the processor that gave it. */
export function nativeRatio(records: Records, engine: Engine, work: string): { ratio: Summary; processor: string } {
  for (const { caption, results } of records[engine]) {
    const row = results.find(({ title }) => splitTitle(title).work === work);
    if (row) return { ratio: row.peers[0].ratio, processor: caption.split(';')[0] };
  }
  throw new Error(`${engine} has no row "${work}"`);
}
