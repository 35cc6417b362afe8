/** Builds elements. Strings only ever become text nodes, so nothing that a user types can become markup. */

export type Child = Node | string | false | undefined;
type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) mark(element, name, value);
  fill(element, ...children);
  return element;
}

/** Sets an attribute, or removes it for false and undefined. */
export function mark(element: Element, name: string, value: Attributes[string]): void {
  if (value === false || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? '' : String(value));
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(
    ...children.filter((child): child is Node | string => child !== false && child !== undefined),
  );
}

export function button(label: string, onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = h('button', { type: 'button', ...attributes }, label);
  element.addEventListener('click', () => element.ariaDisabled === 'true' || onClick());
  return element;
}

/** A button that starts some work and then cancels it. A double click or a held Enter counts once, lest it do both. */
export function startOrCancel(onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = h('button', { type: 'button', ...attributes });
  element.addEventListener('click', (event) => event.detail > 1 || onClick());
  element.addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && event.preventDefault());
  return element;
}

/** Unlike `disabled`, this leaves the keyboard's focus on a button that has just been used up. */
export function enable(element: HTMLButtonElement, enabled: boolean): void {
  mark(element, 'aria-disabled', !enabled && 'true');
}

export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.endsWith('.') ? message : `${message}.`;
}

/**
 * Sets an element's text, unless it is the same. Writing it again would make a screen reader repeat it, and would drop
 * a selection.
 */
export function say(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
