/**
 * WebCrypto answers in a task, so a call waits for the event loop's next turn. The calls that wait by then are answered in
 * batches. Each key has a queue for each usage and hash, and the queues take it in turns to answer one batch.
 *
 * One loop serves all the queues, and runs only while a call waits. So it keeps a process alive for just that long.
 */

import { BATCH_ITEMS } from '../methods/batch.js';
import { reclaimKilledCalls } from '../support/killed-calls.js';
import { canShareTurns, nextTurn, TURN_MS } from '../support/task.js';

/** A batch is sized to take this long, and a turn begins none after this long. So a turn ends within about TURN_MS. */
const BATCH_MS = TURN_MS / 2;
/** A queue's first batch cannot be sized by time, so it is short. */
const FIRST_BATCH_ITEMS = 8;

interface Call<Item, Result> {
  readonly item: Item;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
  next: Call<Item, Result> | undefined;
}

/** Every queue that has a call is here. The one that has waited longest for a batch comes first. */
const waiting = new Set<{ answerBatch(): void }>();
let isServing = false;

export class Queue<Item, Result> {
  readonly #work: (items: Item[]) => Result[];
  #first: Call<Item, Result> | undefined;
  #last: Call<Item, Result> | undefined;
  #batchItems = FIRST_BATCH_ITEMS;

  /** `work` gives the result for each of one or more items. After an exception it may be given the same item again. */
  constructor(work: (items: Item[]) => Result[]) {
    this.#work = work;
  }

  /** `read` is called at once, and must give an item that cannot change. Its error rejects the promise, as WebCrypto never throws. */
  ask(read: () => Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      const item = read();
      // Where no turn can be shared, the call is answered at once. workerd's own WebCrypto does the same.
      if (!isServing && !canShareTurns()) return resolve(this.#resultsOf([item])[0]);
      // The call is listed last, so that an exception cannot leave it where nothing will come for it.
      if (!isServing) startServing();
      waiting.add(this);
      const call = { item, resolve, reject, next: undefined };
      if (this.#last) this.#last.next = call;
      this.#first ??= call;
      this.#last = call;
    });
  }

  /** Answers the oldest calls. Each leaves the queue only once it is settled, so an exception loses none. */
  answerBatch(): void {
    const calls: Call<Item, Result>[] = [];
    for (let call = this.#first; call && calls.length < this.#batchItems; call = call.next) calls.push(call);
    if (calls.length > 0 && this.#settle(calls)) this.#first = calls[calls.length - 1].next;
    if (this.#first) return;
    this.#last = undefined;
    waiting.delete(this);
  }

  /** Gives false if the calls must be tried again. */
  #settle(calls: readonly Call<Item, Result>[]): boolean {
    try {
      const start = performance.now();
      const results = this.#resultsOf(calls.map(({ item }) => item));
      // Malformed signatures take no time, and a browser's clock is coarse. So a quick batch at most doubles the next.
      const fitting = (BATCH_MS * calls.length) / Math.max(performance.now() - start, Number.EPSILON);
      this.#batchItems = Math.min(Math.ceil(fitting), 2 * this.#batchItems, BATCH_ITEMS);
      for (let i = 0; i < calls.length; i++) calls[i].resolve(results[i]);
      return true;
    } catch (error) {
      // The error may be due to any call of the batch. So batches start again from one call, and only a lone call fails.
      this.#batchItems = 1;
      if (calls.length === 1) calls[0].reject(error);
      return calls.length === 1;
    }
  }

  #resultsOf(items: Item[]): Result[] {
    reclaimKilledCalls();
    return this.#work(items);
  }
}

/** An exception that ends the loop belongs to no call, so the loop just starts again. */
function startServing(): void {
  serve().catch(() => startServing());
  isServing = true;
}

async function serve(): Promise<void> {
  do {
    // If there can be no turn, the calls are answered without one.
    await nextTurn().catch(() => undefined);
    const deadline = performance.now() + BATCH_MS;
    for (const queue of waiting) {
      // This moves the queue to the back, where this loop meets it again unless it is emptied.
      waiting.delete(queue);
      waiting.add(queue);
      queue.answerBatch();
      if (performance.now() >= deadline) break;
    }
  } while (waiting.size > 0);
  isServing = false;
}
