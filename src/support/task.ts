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

/**
 * Lets the event loop run. It avoids timers where it can: browsers slow them to 4 ms, and to 1 s in a hidden tab, and the
 * fake timers of a test suite never fire unless the test asks.
 */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => (quickTurn() ?? setTimeout)(resolve));
}

/**
 * Whether the next turn comes without a timer, and may serve any caller. In workerd, which alone has WebSocketPair, a turn
 * belongs to one request: it never comes if that request ends, and no other request may wait for it.
 */
export function canShareTurns(): boolean {
  return quickTurn() !== undefined && !('WebSocketPair' in globalThis);
}

type Schedule = (callback: () => void) => void;

function quickTurn(): Schedule | undefined {
  const { setImmediate } = globalThis as { setImmediate?: Schedule };
  // A fake setImmediate has a `clock` in Jest and Vitest, and another name in node:test. None of them fakes messages.
  if (setImmediate?.name === 'setImmediate' && !('clock' in setImmediate)) return setImmediate;
  return typeof MessageChannel === 'function' ? afterMessage : undefined;
}

let spareChannel: MessageChannel | undefined;

/**
 * A browser takes longer to open a channel than to sign, so there one is kept. Elsewhere an open channel would keep the
 * process alive, and Node would deliver a thousand of its messages before any timer.
 */
function afterMessage(callback: () => void): void {
  const channel = spareChannel ?? new MessageChannel();
  spareChannel = undefined;
  channel.port1.onmessage = () => {
    callback();
    const isBrowser = 'crossOriginIsolated' in globalThis;
    if (isBrowser && !spareChannel) spareChannel = channel;
    else channel.port1.close();
  };
  channel.port2.postMessage(0);
}
