/** Times many tables of one group, one after another. */
import { bytesToNumberBE } from '@noble/curves/utils.js';
import { type CurveName, fixedBase, type KernelName, type Method, modInverse, type Plan } from 'splitpow';
import { fixedPoint } from 'splitpow/curves';
import { NOBLE } from './curves.js';
import { orderOfTurns, timeTurn } from './measure.js';
import { bigintPow, randomBits, randomOdd, rotation } from './numbers.js';
import { median, ratioByRound } from './statistics.js';

export type Size = ({ modulusBits: number; exponentBits: number } | { curve: CurveName }) & { kernel?: KernelName };

export interface Choice {
  readonly method: Method;
  readonly variableTime: boolean;
  /** How many powers each call asks for; 1 by default. */
  readonly batch?: number;
}

export interface Timed {
  readonly plan: Plan;
  /** The time of one power. */
  readonly microseconds: number;
}

interface Subject {
  readonly exponentBits: number;
  build(choice: Choice): {
    plan: Plan;
    power(k: bigint): bigint | undefined;
    powers(ks: readonly bigint[]): Uint8Array[];
    dispose(): void;
  };
  /** Reads one result of `powers` as `power` would give it. */
  decode(bytes: Uint8Array): bigint;
  expected(k: bigint): bigint;
}

const budget = Infinity;
const SHORT_TURN_MS = 0.7;
const LEAST_ROUNDS = 9;
const WARM_UP_MS = 50;
const WARM_UP_CALLS = 6;
const WARM_UP_BATCHES = 2;

export function nameOf(size: Size): string {
  return 'curve' in size ? size.curve : `${size.modulusBits}/${size.exponentBits}`;
}

export function exponentBitsOf(size: Size): number {
  return 'curve' in size ? NOBLE[size.curve].Point.Fn.BITS : size.exponentBits;
}

function subjectOf(size: Size): Subject {
  const exponentBits = exponentBitsOf(size);
  if ('curve' in size) {
    const { Point } = NOBLE[size.curve];
    const { BASE, Fn } = Point;
    return {
      exponentBits,
      build(choice) {
        const { plan, multiply, multiplyManyBytes, dispose } = fixedPoint({ ...size, ...choice, budget });
        return { plan, power: (k) => multiply(k)?.x, powers: multiplyManyBytes, dispose };
      },
      decode: (bytes) => Point.fromBytes(bytes).toAffine().x,
      expected: (k) => BASE.multiplyUnsafe(k % Fn.ORDER).toAffine().x,
    };
  }
  // A product's time does not depend on whether the modulus is prime. The base is a unit, as some methods invert it.
  const modulus = randomOdd(size.modulusBits);
  const base = modInverse(2, modulus);
  return {
    exponentBits,
    build(choice) {
      const options = { base, modulus, exponentBits, kernel: size.kernel, ...choice, budget };
      const { plan, pow, powManyBytes, dispose } = fixedBase(options);
      return { plan, power: pow, powers: powManyBytes, dispose };
    },
    decode: bytesToNumberBE,
    expected: (k) => bigintPow(base, k, modulus),
  };
}

/**
 * The time of a whole call on each table while it is in constant use, divided by the powers that the call gives.
 * Tables that took turns would push each other out of wasm memory, so each takes turns with one tiny table instead,
 * whose time shows the machine's slow spells.
 * A table's time is its median ratio to the tiny one, times the tiny one's median over all the rounds of all the tables.
 */
export function timeTables(size: Size, choices: readonly Choice[], seconds: number): Timed[] {
  const { exponentBits, build, decode, expected } = subjectOf(size);
  const exponents = rotation(Array.from({ length: 4096 }, () => randomBits(exponentBits)));
  const probe = exponents.next();
  const right = expected(probe);
  const yardstick = build({ method: { name: 'comb', teeth: 5, blocks: 2 }, variableTime: false });
  const unit = (): unknown => yardstick.power(probe);
  timeTurn(unit, WARM_UP_MS);
  const runs = choices.map((choice) => {
    const { batch = 1 } = choice;
    const { plan, power, powers, dispose } = build(choice);
    const list = (): bigint[] => Array.from({ length: batch }, exponents.next);
    const job = batch > 1 ? () => powers(list()) : () => power(exponents.next());
    // This warms the job up, and lets its table move into wasm memory.
    timeTurn(job, WARM_UP_MS, batch > 1 ? WARM_UP_BATCHES : WARM_UP_CALLS);
    const { ratio, unitTimes } = compare(job, unit, seconds);
    const result = batch > 1 ? decode(powers([probe, ...list().slice(1)])[0]) : power(probe);
    if (result !== right) throw new Error(`${JSON.stringify(choice)} is wrong at ${nameOf(size)}`);
    dispose();
    return { plan, ratio: ratio / batch, unitTimes };
  });
  const unitTime = median(runs.flatMap((run) => run.unitTimes));
  return runs.map(({ plan, ratio }) => ({ plan, microseconds: ratio * unitTime }));
}

/** The turns are short, so that both of a round meet the same spell. */
function compare(job: () => unknown, unit: () => unknown, seconds: number): { ratio: number; unitTimes: number[] } {
  const times: number[][] = [[], []];
  const end = performance.now() + 2000 * seconds;
  for (let round = 0; round < LEAST_ROUNDS || performance.now() < end; round++) {
    for (const i of orderOfTurns(2, round)) times[i].push(timeTurn([job, unit][i], SHORT_TURN_MS));
  }
  return { ratio: ratioByRound(times[0], times[1]).median, unitTimes: times[1] };
}

/** Such as "comb 8, 4, signed". */
export function describeMethod({ name, ...parameters }: Method): string {
  const shown = Object.entries(parameters).flatMap(([key, value]) => (value === true ? key : value || []));
  return `${name} ${shown.join(', ')}`;
}
