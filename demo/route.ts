/** The page's state, kept in the address as #view?name=value. Views draw it, and their controls only change it. */

export type Params = Readonly<Record<string, string>>;
/** An undefined value removes the parameter. */
export type Changes = Readonly<Record<string, string | undefined>>;

export interface View {
  readonly element: HTMLElement;
  draw(params: Params): void;
  /** The part of the state that may stand in the address, if not all of it. */
  shareable?(params: Params): Params;
}

export interface Route {
  /** Records a choice, which Back undoes. */
  set(changes: Changes): void;
  /** Records a keystroke, or a slider's move. Back undoes a whole run of them. */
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

/** Browsers limit how often history may be written, so a run of edits is written once it pauses. */
const PAUSE_MS = 250;

export class Router implements Route {
  readonly #pages: readonly Page[];
  readonly #onShow: (page: Page, view: View, params: Params) => void;
  /** Views are kept, with their last state, so that a key or a measurement outlives a look at another view. */
  readonly #visited = new Map<Page, { view: View; params: Params }>();
  #page: Page;
  #params: Params = {};
  #pending: { timer: number; push: boolean } | undefined;

  constructor(pages: readonly Page[], onShow: (page: Page, view: View, params: Params) => void) {
    this.#pages = pages;
    this.#onShow = onShow;
    this.#page = pages[0];
  }

  start(): void {
    addEventListener('popstate', () => this.#read());
    this.#read();
  }

  open(page: Page): void {
    this.#flush();
    this.#page = page;
    this.reset(this.#visited.get(page)?.params ?? {});
  }

  set(changes: Changes): void {
    this.#flush();
    this.edit(changes);
    this.#flush();
  }

  edit(changes: Changes): void {
    this.#change(changes, true);
  }

  replace(changes: Changes): void {
    this.#change(changes, false);
  }

  reset(params: Params): void {
    const cleared = Object.keys(this.#params)
      .filter((name) => name !== 'theme')
      .map((name) => [name, undefined]);
    this.set({ ...Object.fromEntries(cleared), ...params, theme: this.#params.theme });
  }

  #change(changes: Changes, push: boolean): void {
    const entries = Object.entries({ ...this.#params, ...changes }).filter(([, value]) => value !== undefined);
    this.#params = Object.fromEntries(entries) as Params;
    clearTimeout(this.#pending?.timer);
    this.#pending = { timer: window.setTimeout(() => this.#flush(), PAUSE_MS), push: push || !!this.#pending?.push };
    this.#show();
  }

  #flush(): void {
    if (!this.#pending) return;
    const { timer, push } = this.#pending;
    clearTimeout(timer);
    this.#pending = undefined;
    const view = this.#visited.get(this.#page)?.view;
    const query = new URLSearchParams(view?.shareable?.(this.#params) ?? this.#params).toString();
    const address = `#${this.#page.name}${query && `?${query}`}`;
    if (address !== location.hash) history[push ? 'pushState' : 'replaceState'](null, '', address);
  }

  #read(): void {
    clearTimeout(this.#pending?.timer);
    this.#pending = undefined;
    const [name, ...query] = location.hash.slice(1).split('?');
    this.#page = this.#pages.find((page) => page.name === name) ?? this.#pages[0];
    this.#params = Object.fromEntries(new URLSearchParams(query.join('?')));
    this.#show();
  }

  #show(): void {
    const view = this.#visited.get(this.#page)?.view ?? this.#page.create(this);
    this.#visited.set(this.#page, { view, params: this.#params });
    this.#onShow(this.#page, view, this.#params);
  }
}
