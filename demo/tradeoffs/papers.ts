/** The papers' figures again: their four methods, priced by their own formulas. */
import { isProbablePrime, type Method } from 'splitpow';
import { paperCost } from 'splitpow/teach';
import { contenders, type Model, type Point } from './model.js';
import type { Problem } from './problems.js';

/** `paperCost` prices no larger comb or radix. */
const MAX_TEETH = 32;
const MAX_RADIX = 2 ** 20;
/** Only full exponents have enough digits to repay many buckets. */
const MAX_BUCKETS = { short: 16, full: 40 };

/** Of the curves, the papers price only NIST's. */
export function papersCover(problem: Problem): boolean {
  return !('curve' in problem) || problem.curve.startsWith('P-');
}

export function papersModel(problem: Problem): Model {
  const onCurve = 'curve' in problem;
  const radices = leastRadices(onCurve ? Number(problem.curve.slice(2)) : problem.exponentBits);
  const buckets = range(2, MAX_BUCKETS[!onCurve && problem.exponentBits === problem.modulusBits ? 'full' : 'short']);
  const candidates: Method[][] = [
    range(1, MAX_TEETH).map((teeth) => ({ name: 'comb', teeth, blocks: 1 })),
    radices.map((radix) => ({ name: 'radix', radix })),
    radices
      .map(primeFrom)
      .filter((radix) => radix <= MAX_RADIX)
      .flatMap((radix) =>
        buckets.filter((bound) => bound < radix).map((bound): Method => ({ name: 'prime-split', radix, bound })),
      ),
  ];
  if (!onCurve) {
    const split = (radix: number, m1: number) => ({
      name: 'rns-split' as const,
      m0: primeFrom(Math.max(m1 + 1, Math.ceil(radix / m1))),
      m1,
    });
    const splits = radices.flatMap((radix) => buckets.map((m1) => split(radix, m1)));
    candidates.push(splits.filter(({ m0, m1 }) => m0 * m1 <= MAX_RADIX));
  }
  // Past the largest radix's table, a comb would win only because its rivals are not listed.
  const largest = paperCost({ name: 'radix', radix: Math.max(...radices) }, problem).bytes;
  const series = candidates.map((methods) => ({
    name: methods[0].name,
    points: unbeaten(methods.map((method) => ({ method, ...paperCost(method, problem) }))).filter(
      ({ bytes }) => bytes <= largest,
    ),
  }));
  return {
    series,
    unit: onCurve ? 'field multiplication' : 'multiplication',
    best: (budget) => contenders(series, budget)[0],
  };
}

function range(least: number, most: number): number[] {
  return Array.from({ length: most - least + 1 }, (_, at) => least + at);
}

/** For each number of digits, the least radix that needs no more. A larger one would only store more. */
function leastRadices(bits: number): number[] {
  return [...new Set(range(1, bits).map((digits) => Math.ceil(2 ** (bits / digits))))].filter(
    (radix) => radix <= MAX_RADIX,
  );
}

function primeFrom(least: number): number {
  let candidate = least;
  while (!isProbablePrime(candidate)) candidate++;
  return candidate;
}

function unbeaten(points: Point[]): Point[] {
  const kept: Point[] = [];
  for (const point of points.sort((a, b) => a.bytes - b.bytes || a.cost - b.cost)) {
    if (point.cost < (kept.at(-1)?.cost ?? Infinity)) kept.push(point);
  }
  return kept;
}
