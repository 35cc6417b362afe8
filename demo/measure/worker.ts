/** Builds real tables and times them, off the page's thread. The page cancels by ending the worker. */
import { kernel, SplitpowError } from 'splitpow';
import { messageOf } from '../ui/dom.js';
import { type Job, median, type Report } from './results.js';
import { curveSubject, modularSubject, randomBits, type Table } from './subjects.js';

/** Enough different exponents that a large table does not stay in the processor's cache. Every batch divides it. */
const EXPONENTS = 256;
/** The answers of each table that are compared with bigint's. In a list they are spread from the first to the last. */
const CHECKS = 8;
/** Browsers round their clocks, to as much as 1 ms, so a round must last far longer than that. */
const ROUND_MS = 20;
const ROUNDS = 5;
/** A list can take seconds. One that takes this long is timed only once, in the call that is checked. */
const LONG_CALL_MS = 200;
/** Time for the engine to compile the kernel well, before the first table is timed. */
const WARM_UP_MS = 300;

const report = (message: Report): void => postMessage(message);

self.onmessage = ({ data }: MessageEvent<Job>) =>
  measure(data).catch((error) => report({ type: 'failed', message: messageOf(error) }));

async function measure({ problem, variableTime, batch, points }: Job): Promise<void> {
  const subject =
    'curve' in problem ? curveSubject(problem.curve) : modularSubject(problem.modulusBits, problem.exponentBits);
  const exponents = Array.from({ length: EXPONENTS }, () => randomBits(subject.exponentBits));
  let turn = 0;
  /** Gives the microseconds for each item in each round, where every call gets `items` exponents. */
  const time = (call: (ks: bigint[]) => unknown, items: number, warmUp: number): number[] => {
    const lists = Array.from({ length: EXPONENTS / items }, (_, at) => exponents.slice(at * items, (at + 1) * items));
    const round = (milliseconds: number): number => {
      const start = performance.now();
      let [calls, elapsed] = [0, 0];
      for (; elapsed < milliseconds; elapsed = performance.now() - start, calls++) call(lists[turn++ % lists.length]);
      return (1000 * elapsed) / (calls * items);
    };
    round(warmUp);
    return Array.from({ length: ROUNDS }, () => round(ROUND_MS));
  };

  const { description, power } = subject.baseline;
  const plain = (ks: bigint[]): unknown => ks.map(power);
  const checked = exponents.slice(0, Math.max(batch, CHECKS));
  const places = Array.from({ length: CHECKS }, (_, at) => Math.round((at * (checked.length - 1)) / (CHECKS - 1)));
  const expected = places.map((place) => power(checked[place]));

  function checkAndTime(table: Table, isFirst: boolean): number {
    const call = batch > 1 ? table.powers : (ks: bigint[]) => ks.map(table.power);
    const start = performance.now();
    const answers = call(checked);
    const elapsed = performance.now() - start;
    const values = places.map((place) => answers[place]).map((x) => (x instanceof Uint8Array ? subject.decode(x) : x));
    if (values.some((value, at) => value !== expected[at])) throw new Error('a table disagreed with bigint');
    if (batch === 1 || elapsed < LONG_CALL_MS) return median(time(call, batch, isFirst ? WARM_UP_MS : ROUND_MS));
    // The first table's call has only warmed the engine up.
    return isFirst ? checkAndTime(table, false) : (1000 * elapsed) / checked.length;
  }

  const early = time(plain, 1, WARM_UP_MS);
  report({ type: 'baseline', baseline: { description, microseconds: median(early) } });

  for (const [at, point] of points.entries()) {
    const onProgress = (fraction: number): void =>
      report({ type: 'progress', fraction: (at + fraction) / points.length });
    try {
      const start = performance.now();
      const table = await subject.build({ method: point.method, variableTime, budget: point.bytes, onProgress });
      const buildMicroseconds = 1000 * (performance.now() - start);
      const microseconds = checkAndTime(table, at === 0);
      table.dispose();
      report({ type: 'timing', timing: { ...point, microseconds, buildMicroseconds } });
    } catch (error) {
      if (!(error instanceof SplitpowError && error.code === 'OUT_OF_MEMORY')) throw error;
      report({ type: 'too-large', bytes: point.bytes });
    }
  }
  // Every ratio rests on the baseline, so it is timed again, in case the device was busy the first time.
  report({
    type: 'baseline',
    baseline: { description, microseconds: median([...early, ...time(plain, 1, ROUND_MS)]) },
  });
  report({ type: 'done', kernel: kernel() });
}
