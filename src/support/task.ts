/** Long work in short steps. Each step yields the fraction done, and holds no wasm memory while it waits. */
export type Task<T> = Generator<number, T, void>;

/** Who is told how far a task has come, and who may stop it. */
export interface Watcher {
  readonly onProgress: ((fraction: number) => void) | undefined;
  readonly signal: AbortSignal | undefined;
}

/** How long a task keeps the thread before the event loop gets a turn. */
export const TURN_MS = 8;

export function runTask<T>(task: Task<T>): T {
  try {
    for (;;) {
      const step = task.next();
      if (step.done) return step.value;
    }
  } finally {
    task.return(undefined as T);
  }
}

export async function runTaskAsync<T>(task: Task<T>, { onProgress, signal }: Watcher): Promise<T> {
  let fraction = 0;
  try {
    for (;;) {
      if (signal?.aborted) throw signal.reason;
      onProgress?.(fraction);
      await nextTurn();
      if (signal?.aborted) throw signal.reason;
      const deadline = performance.now() + TURN_MS;
      do {
        const step = task.next();
        if (step.done) {
          onProgress?.(1);
          return step.value;
        }
        fraction = Math.max(fraction, Math.min(step.value, 1 - 2 ** -20));
      } while (performance.now() < deadline);
    }
  } finally {
    task.return(undefined as T);
  }
}

/** Runs `task` as the part of a larger task that lies between two fractions. */
export function* taskPart<T>(task: Task<T>, from: number, to: number): Task<T> {
  try {
    for (;;) {
      const step = task.next();
      if (step.done) return step.value;
      yield from + (to - from) * step.value;
    }
  } finally {
    task.return(undefined as T);
  }
}

/** Lets the event loop run. Browsers slow timers to 4 ms, and to 1 s in a hidden tab, but not messages. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    const { setImmediate } = globalThis as { setImmediate?: (callback: () => void) => void };
    if (setImmediate) setImmediate(resolve);
    else if (typeof MessageChannel === 'function') {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        resolve();
      };
      port2.postMessage(0);
    } else setTimeout(resolve);
  });
}
