/** Runs in the browser: the contests whose peers are that engine's own WebCrypto and bigint. */
import { kernel } from 'splitpow';
import { modPowSuite } from '../suites/mod-pow.js';
import { tables } from '../suites/tables.js';
import { holdSuites, type Schedule, type SuiteResults } from '../support/hold.js';
import { batches, signatures } from './signatures.js';

export interface BenchPage {
  runContests(schedule: Schedule): Promise<{ kernel: string; suites: SuiteResults[] }>;
}

const SUITES = {
  signatures: { heading: 'Signatures, with a key in use', contests: signatures },
  batches: { heading: 'Batches, with the time for each item', contests: batches },
  tables,
  modpow: modPowSuite(async () => []),
};

(globalThis as unknown as BenchPage).runContests = async (schedule) => ({
  kernel: kernel(),
  suites: await holdSuites(SUITES, /./, schedule),
});
