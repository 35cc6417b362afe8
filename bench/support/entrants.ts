/** Contenders that work through the same samples. */
import { type Contender, contender } from './contest.js';
import { rotation } from './numbers.js';

/** Gives a maker of contenders that each go round the samples, and are all checked in the same way. */
export function entrants<T, Sample>(
  samples: readonly Sample[],
  check: (result: T, sample: Sample, work: (sample: Sample) => T) => boolean,
): (name: string, work: (sample: Sample) => T) => Contender {
  return (name, work) => {
    const turns = rotation(samples);
    return contender(
      name,
      () => work(turns.next()),
      (result) => check(result, turns.latest(), work),
    );
  };
}
