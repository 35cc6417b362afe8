/** The button that starts and cancels a task, with its progress. It also takes each refusal to its control. */
import type { Control } from '../ui/controls.js';
import { h, mark, say, startOrCancel } from '../ui/dom.js';
import { Task } from './task.js';
import type { Answers, Field, Job } from './work/jobs.js';

export type Complainer = Pick<Control, 'input' | 'complain'>;

interface ActionOptions<Kind extends Job['kind']> {
  readonly id: Kind;
  /** What the button says, and what is said while it works. */
  readonly words: readonly [string, string];
  readonly fields: Partial<Record<Field, Complainer>>;
  /** Where the answer appears. */
  readonly result: HTMLElement;
  /** Says why the answer has gone. `inputs` names those that changed, as in "key and message". */
  withdrawn?(inputs: string): string;
  describe(): Job & { kind: Kind };
  /** Draws the panel, which must call the action's own `draw`. */
  drawPanel(): void;
  onAnswer?(answer: Answers[Kind]): void;
}

export interface Action<Kind extends Job['kind']> {
  readonly button: HTMLButtonElement;
  readonly progress: HTMLElement;
  /** Gives the answer, if there is one for the present inputs. */
  draw(): Answers[Kind] | undefined;
  /** Withdraws an answer about a file that has changed on disk. */
  recheckFile(): void;
}

export function createAction<Kind extends Job['kind']>(options: ActionOptions<Kind>): Action<Kind> {
  const { id, words, fields, drawPanel } = options;
  const task = new Task<Kind>(options.describe, drawPanel);
  const bar = h('progress', { max: 1, id: `${id}-progress`, 'aria-label': words[1] });
  const status = h('p', { class: 'note', id: `${id}-activity`, role: 'status' });
  // The address of this view is #sign, and a browser would scroll to an element with that id.
  const button = startOrCancel(() => (task.running ? cancel() : start()), { id: `${id}-button` });
  let stopped = '';

  function cancel(): void {
    task.cancel();
    stopped = 'Cancelled.';
    drawPanel();
  }

  async function start(): Promise<void> {
    stopped = '';
    const { answer, refusal } = await task.start();
    if (answer) options.onAnswer?.(answer);
    // The answer, or the control to change, may be off the screen. A visitor who has moved on is left where they are.
    if (![button, document.body].includes(document.activeElement as HTMLElement)) return;
    if (answer) options.result.scrollIntoView({ block: 'nearest' });
    if (refusal) {
      const input = fields[refusal.field]?.input;
      input?.focus();
      // A control's complaint lies under it, in the same field.
      (input?.closest('.field') ?? status).scrollIntoView({ block: 'nearest' });
    }
  }

  return {
    button,
    progress: h('div', { class: 'activity screen-only' }, status, bar),
    draw() {
      if (task.cancelIfStale()) stopped = 'Stopped, because you changed what it was working on.';
      const { running, outcome, changed } = task;
      const { answer, refusal } = outcome;
      for (const [field, control] of Object.entries(fields)) {
        control.complain(refusal?.field === field ? refusal.text : undefined);
      }
      const failure = refusal && !fields[refusal.field] && refusal.text;
      const withdrawn = changed.length > 0 && options.withdrawn?.(new Intl.ListFormat('en-GB').format(changed));
      const rechecking = answer && task.isRechecking && 'Checking that the file has not changed…';
      say(button, running ? 'Cancel' : words[0]);
      mark(button, 'class', !running && 'primary');
      say(status, running ? `${words[1]}…` : failure || withdrawn || rechecking || stopped);
      mark(status, 'class', failure ? 'complaint' : 'note');
      bar.hidden = !running;
      mark(bar, 'value', running?.fraction);
      return answer;
    },
    recheckFile: () => task.recheckFile(),
  };
}
