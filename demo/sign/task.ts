/**
 * Ties an answer to its inputs. A panel never holds an answer: it asks its task each time that it draws, and gets one
 * only if the job that made it is the job that the controls describe now. A file can change while its control does not,
 * so an answer about a file can also be checked again.
 */
import { type Answers, differences, type Job, type Outcome, type Report, type Watch } from './work/jobs.js';
import { perform } from './work/perform.js';

/** A quicker check goes unmentioned, since its note would only flicker. */
const SLOW_MS = 300;

export class Task<Kind extends Job['kind']> {
  readonly #describe: () => Job & { kind: Kind };
  readonly #draw: () => void;
  #running: { job: Job; controller: AbortController; fraction?: number | undefined; isDoubted: boolean } | undefined;
  #finished: { job: Job; outcome: Outcome<Kind> } | undefined;
  #recheck: { controller: AbortController; isSlow: boolean } | undefined;

  /** `describe` reads the present job from the controls. `draw` is called when the task starts, moves on or ends. */
  constructor(describe: () => Job & { kind: Kind }, draw: () => void) {
    this.#describe = describe;
    this.#draw = draw;
  }

  get outcome(): Outcome<Kind> {
    return this.#finished && !differences(this.#finished.job, this.#describe()).length ? this.#finished.outcome : {};
  }

  /** The names of the inputs whose change has withdrawn the last answer. */
  get changed(): string[] {
    return this.#finished?.outcome.answer ? differences(this.#finished.job, this.#describe()) : [];
  }

  /** Whether a second reading of the file is taking long enough to be worth a mention. */
  get isRechecking(): boolean {
    return !!this.#recheck?.isSlow;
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
      isDoubted: false,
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
    if (running.isDoubted) await this.recheckFile();
    return this.outcome;
  }

  /**
   * Reads the file of the last answer again, and withdraws the answer unless it holds for the bytes that are there now.
   * Only the bytes can tell, since Firefox keeps a chosen file's old date and reads its new contents.
   */
  async recheckFile(): Promise<void> {
    // A job that is under way may already have read the part that changed.
    if (this.#running) this.#running.isDoubted = true;
    if (!this.#finished?.outcome.answer) return;
    const { job, outcome } = this.#finished;
    if (!('message' in job) || typeof job.message === 'string') return;
    const answer = outcome.answer as Answers['sign' | 'verify'];
    const signed = 'signature' in answer && { key: answer.publicKey, signature: answer.signature };
    const check = { ...job, ...signed, kind: 'verify' } as Job;

    this.cancel();
    const recheck = { controller: new AbortController(), isSlow: false };
    const { signal } = recheck.controller;
    this.#recheck = recheck;
    const timer = setTimeout(() => {
      recheck.isSlow = true;
      this.#draw();
    }, SLOW_MS);
    const now = (await run(check, { signal, onProgress() {} })) as Outcome<'verify'>;
    clearTimeout(timer);
    if (signal.aborted) return;
    this.#recheck = undefined;
    if (now.answer?.valid !== ('valid' in answer ? answer.valid : true)) {
      const text = `This file has changed since it was read, so ${job.kind} it again.`;
      this.#finished = { job, outcome: { refusal: now.refusal ?? { field: 'message', text } } };
    }
    this.#draw();
  }

  cancel(): void {
    this.#recheck?.controller.abort();
    this.#recheck = undefined;
    this.#running?.controller.abort();
    this.#running = undefined;
  }

  /** Cancels a job whose inputs have changed, and tells whether there was one. */
  cancelIfStale(): boolean {
    const isStale = !!this.#running && differences(this.#running.job, this.#describe()).length > 0;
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
