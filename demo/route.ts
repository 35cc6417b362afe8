/** The page's state, kept in the address as #view?name=value. Views draw it, and their controls only change it. */

export type Params = Readonly<Record<string, string>>;
/** An undefined value removes the parameter. */
export type Changes = Readonly<Record<string, string | undefined>>;

export interface View {
  readonly element: HTMLElement;
  draw(params: Params): void;
  /** The part of the state that may stand in the address, if not all of it. */
  shareable?(params: Params): Params;
  /** The state in which to come back from another view, if not the one in which this view was left. */
  resume?(params: Params): Changes;
  /** A link's parameters as the page writes them today, if an earlier release wrote them otherwise. */
  migrate?(params: Params): Params;
}

export interface Route {
  /** Records a choice, which Back undoes, and writes the address at once. One that changes nothing adds no entry. */
  set(changes: Changes): void;
  /** Records a keystroke, or a slider's move. Back undoes a whole run of them in one control, however slow. */
  edit(changes: Changes): void;
  /** Records a change that Back passes over, such as a step through a lesson. */
  replace(changes: Changes): void;
  /** Like `set`, but drops all the other parameters. */
  reset(params: Params): void;
}

export interface Page {
  readonly name: string;
  readonly title: string;
  create(route: Route): View;
}

export interface Shell {
  /** `isIncomplete` says that this entry had numbers that were kept out of its address, and that a reload has lost. */
  show(page: Page, view: View, params: Params, isIncomplete: boolean): void;
  /** Takes the theme that a link asks for. It then leaves the address, so that Back cannot bring it back. */
  adoptTheme(theme: string): void;
  /** Gives a function that puts back whatever the views keep besides their parameters. */
  mark(): () => void;
}

/** What the browser keeps with a history entry. It may write this to disk, so this holds none of the parameters. */
interface Entry {
  readonly id: number;
  readonly withholds: boolean;
}

type Writing = 'pushState' | 'replaceState';

/** Browsers limit how often history may be written, so the address catches up with quick changes once they pause. */
const PAUSE_MS = 250;

export class Router implements Route {
  readonly #pages: readonly Page[];
  readonly #shell: Shell;
  /** Views are kept, with their last state, so that a key or a measurement outlives a look at another view. */
  readonly #visited = new Map<Page, { view: View; params: Params }>();
  /** Each entry's whole state, by its id. An address may lack the secret numbers, or the last keys before Back. */
  readonly #states = new Map<number, { params: Params; restore(): void }>();
  #page: Page;
  #params: Params = {};
  #id = 0;
  #isIncomplete = false;
  /** The names that the present run of edits changes, if one is under way. */
  #run: string | undefined;
  #timer: number | undefined;

  constructor(pages: readonly Page[], shell: Shell) {
    this.#pages = pages;
    this.#shell = shell;
    this.#page = pages[0];
  }

  start(): void {
    // Two controls may edit one parameter, as a slider and its field do, and each has its own run.
    let control: EventTarget | null = null;
    const noteControl = ({ target }: Event): void => {
      if (target !== control) this.#run = undefined;
      control = target;
    };
    addEventListener('input', noteControl, { capture: true });
    addEventListener('popstate', () => this.#read());
    this.#read();
  }

  open(page: Page): void {
    if (page === this.#page) {
      this.set({});
      return;
    }
    const { view, params } = this.#visit(page);
    this.#choose(page, merged({}, contained(() => view.resume?.(params)) ?? params));
  }

  set(changes: Changes): void {
    this.#choose(this.#page, merged(this.#params, changes));
  }

  edit(changes: Changes): void {
    const params = merged(this.#params, changes);
    const run = Object.keys(changes).sort().join();
    if (run === this.#run || areEqual(params, this.#params)) {
      this.#amend(params);
    } else {
      this.#choose(this.#page, params);
      this.#run = run;
    }
  }

  replace(changes: Changes): void {
    const params = merged(this.#params, changes);
    if (!areEqual(params, this.#params)) this.#run = undefined;
    this.#amend(params);
  }

  reset(params: Params): void {
    this.#choose(this.#page, merged({}, params));
  }

  #choose(page: Page, params: Params): void {
    const isNew = page !== this.#page || !areEqual(params, this.#params);
    this.#run = undefined;
    if (isNew) {
      if (this.#timer !== undefined) this.#write('replaceState');
      this.#id = newId();
      this.#isIncomplete = false;
    }
    this.#show(page, params);
    this.#write(isNew ? 'pushState' : 'replaceState');
  }

  #amend(params: Params): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#write('replaceState'), PAUSE_MS);
    this.#show(this.#page, params);
  }

  /** Writes the address. A view decides what is shareable from what it last drew, so call this after `#show`. */
  #write(how: Writing): void {
    const shared = this.#visited.get(this.#page)?.view.shareable?.(this.#params) ?? this.#params;
    const withholds = Object.keys(this.#params).some((name) => !(name in shared));
    this.#record(how, shared, withholds);
  }

  #record(how: Writing, params: Params, withholds: boolean): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const query = new URLSearchParams(params).toString();
    history[how]({ id: this.#id, withholds } satisfies Entry, '', `#${this.#page.name}${query && `?${query}`}`);
  }

  #read(): void {
    const [name, ...query] = location.hash.slice(1).split('?');
    const { theme, ...linked } = Object.fromEntries(new URLSearchParams(query.join('?')));
    if (theme) this.#shell.adoptTheme(theme);
    const entry: Entry | null = history.state;
    this.#id = entry?.id ?? newId();
    this.#run = undefined;
    const remembered = this.#states.get(this.#id);
    this.#isIncomplete = !remembered && !!entry?.withholds;
    const page = this.#pages.find((page) => page.name === name) ?? this.#pages[0];
    remembered?.restore();
    const params = remembered?.params ?? contained(() => this.#visit(page).view.migrate?.(linked)) ?? linked;
    this.#show(page, params);
    // A link keeps even its long numbers until something changes, so that it can still be reloaded.
    if (remembered) this.#write('replaceState');
    else this.#record('replaceState', params, this.#isIncomplete);
  }

  #visit(page: Page): { view: View; params: Params } {
    const visit = this.#visited.get(page) ?? { view: page.create(this), params: {} };
    this.#visited.set(page, visit);
    return visit;
  }

  #show(page: Page, params: Params): void {
    this.#page = page;
    this.#params = params;
    const { view } = this.#visit(page);
    this.#visited.set(page, { view, params });
    this.#shell.show(page, view, params, this.#isIncomplete);
    this.#states.set(this.#id, { params, restore: this.#shell.mark() });
  }
}

/** Gives undefined if a view's work fails. The error goes to the console, and the learner can still go elsewhere. */
export function contained<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    reportError(error);
    return undefined;
  }
}

/**
 * Names a history entry at random. Entries outlive a reload, so a counter, which would start again, could repeat a
 * name.
 */
function newId(): number {
  return Math.random();
}

function merged(params: Params, changes: Changes): Params {
  return Object.fromEntries(
    Object.entries({ ...params, ...changes }).filter(([, value]) => value !== undefined),
  ) as Params;
}

function areEqual(a: Params, b: Params): boolean {
  return Object.keys({ ...a, ...b }).every((name) => a[name] === b[name]);
}
