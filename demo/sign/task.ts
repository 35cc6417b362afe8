/**
 * Ties an answer to its inputs. A panel never holds an answer: it asks its task each time that it draws, and gets one
 * only if the job that made it is the job that the controls describe now.
 */
import { isSameJob, type Job, type Outcome, type Report, type Watch } from './work/jobs.js';
import { perform } from './work/perform.js';

export class Task<Kind extends Job['kind']> {
  readonly #describe: () => Job & { kind: Kind };
  readonly #draw: () => void;
  #running: { job: Job; controller: AbortController; fraction?: number | undefined } | undefined;
  #finished: { job: Job; outcome: Outcome<Kind> } | undefined;

  /** `describe` reads the present job from the controls. `draw` is called when the task starts, moves on or ends. */
  constructor(describe: () => Job & { kind: Kind }, draw: () => void) {
    this.#describe = describe;
    this.#draw = draw;
  }

  get outcome(): Outcome<Kind> {
    return this.#finished && isSameJob(this.#finished.job, this.#describe()) ? this.#finished.outcome : {};
  }

  get running(): { readonly fraction?: number | undefined } | undefined {
    return this.#running;
  }

  /** Gives the outcome if the job ends while it is still the present one. */
  async start(): Promise<Outcome<Kind>> {
    this.cancel();
    const running = {
      job: this.#describe(),
      controller: new AbortController(),
      fraction: undefined as number | undefined,
    };
    const { signal } = running.controller;
    this.#running = running;
    this.#finished = undefined;
    this.#draw();
    const onProgress = (fraction?: number): void => {
      running.fraction = fraction;
      this.#draw();
    };
    const outcome = (await run(running.job, { signal, onProgress })) as Outcome<Kind>;
    if (signal.aborted) return {};
    this.#running = undefined;
    this.#finished = { job: running.job, outcome };
    this.#draw();
    return this.outcome;
  }

  cancel(): void {
    this.#running?.controller.abort();
    this.#running = undefined;
  }

  /** Cancels a job whose inputs have changed, and tells whether there was one. */
  cancelIfStale(): boolean {
    const isStale = !!this.#running && !isSameJob(this.#running.job, this.#describe());
    if (isStale) this.cancel();
    return isStale;
  }
}

const CRASHED: Outcome = {
  refusal: { field: 'action', text: 'The work stopped. The browser may be short of memory.' },
};

/** One worker is kept between jobs, since a new one must compile the library again. */
let spare: Worker | undefined;

/**
 * Does a job in a worker. A page that was opened as a file may be refused one, and then does the job itself.
 * After an abort the outcome means nothing, and may never come.
 */
export function run(job: Job, watch: Watch): Promise<Outcome> {
  let worker: Worker;
  try {
    worker = spare ?? new Worker('sign-worker.js');
    spare = undefined;
  } catch {
    return perform(job, watch);
  }
  return new Promise((resolve) => {
    let hasLoaded = false;
    const end = (): void => worker.terminate();
    watch.signal.addEventListener('abort', end);
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if (watch.signal.aborted) return;
      hasLoaded = true;
      if ('fraction' in data) return watch.onProgress(data.fraction);
      watch.signal.removeEventListener('abort', end);
      spare?.terminate();
      spare = worker;
      resolve(data.outcome);
    };
    worker.onerror = () => {
      end();
      resolve(hasLoaded ? CRASHED : perform(job, watch));
    };
    worker.postMessage(job);
  });
}
