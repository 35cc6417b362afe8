import { type ChildProcess, type ForkOptions, fork } from 'node:child_process';
import { once } from 'node:events';

/**
 * Gives a function that sends a message to a child process and waits for its answer. The first message starts the child.
 * It keeps this process alive only while it owes an answer, and must end when its channel to this process closes.
 */
export function forkChild<Message extends object | string = object>(
  file: URL,
  options: ForkOptions,
): <Answer>(message: Message) => Promise<Answer> {
  let child: ChildProcess | undefined;
  return async (message) => {
    child ??= fork(file, options).on('exit', (code, signal) => {
      throw new Error(`${file.pathname} ended with ${signal ?? code}`);
    });
    child.ref();
    child.send(message);
    const [answer] = await once(child, 'message');
    child.unref();
    child.channel?.unref();
    return answer;
  };
}
