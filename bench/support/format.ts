/** Figures as text. */
import type { Schedule, SuiteResults } from './hold.js';
import type { Summary } from './statistics.js';

/** So many significant digits, with no exponent. */
export function figure(x: number, digits = 3): string {
  return x.toLocaleString('en-US', { minimumSignificantDigits: digits, maximumSignificantDigits: digits });
}

/** Such as "1.26 (1.21–1.30)". */
export function withSpread({ low, median, high }: Summary, digits = 3): string {
  return `${figure(median, digits)} (${figure(low, digits)}–${figure(high, digits)})`;
}

export function describeRounds({ passes, roundsPerPass }: Schedule): string {
  const rounds = passes * roundsPerPass;
  return `${rounds} ${rounds === 1 ? 'round' : 'rounds'} in ${passes} ${passes === 1 ? 'pass' : 'passes'}`;
}

export const LEGEND = `A time is the median for a whole call. A ratio is how many times as fast as the peer splitpow is:
the median of all rounds, with the quartiles in brackets. Below 1, splitpow is the slower.`;

/** For a terminal. */
export function formatSuites(suites: readonly SuiteResults[]): string {
  const lines = suites.flatMap(({ heading, results }) => [
    `\n${heading}`,
    ...results.map(({ title, microseconds, peers }) => {
      const ratios = peers.map((peer) => `${withSpread(peer.ratio)} ${peer.name} at ${figure(peer.microseconds)} us`);
      return `  ${title.padEnd(58)} ${figure(microseconds).padStart(9)} us   ${ratios.join(', ')}`;
    }),
  ]);
  return lines.join('\n');
}
