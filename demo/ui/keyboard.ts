/** Keeps the keyboard's way through the page short, and its place on it. */

/**
 * A browser drops the focus when its control is hidden, disabled or removed, and a screen reader then starts again from the top. This
 * moves it to the nearest box around that control that is still on show.
 */
export function keepFocusIn(root: HTMLElement): void {
  /** The control that last had the focus, and then the boxes around it. */
  let path: HTMLElement[] = [];
  const isUsable = (element: HTMLElement): boolean => element.checkVisibility() && !element.matches(':disabled');
  addEventListener('focusin', (event) => {
    path = event
      .composedPath()
      .filter((target) => target instanceof HTMLElement && root.contains(target)) as HTMLElement[];
  });
  // A click on the background lets go of the focus on purpose.
  addEventListener('pointerdown', ({ target }) => {
    if (!path[0]?.contains(target as Node)) path = [];
  });

  new MutationObserver(() => {
    if (path.length === 0 || isUsable(path[0])) return;
    const box = path.find(isUsable);
    if (!box) return;
    if (!box.hasAttribute('tabindex') && box.tabIndex < 0) {
      box.tabIndex = -1;
      box.addEventListener('blur', () => box.removeAttribute('tabindex'), { once: true });
    }
    box.focus({ preventScroll: true });
  }).observe(root, { subtree: true, childList: true, attributeFilter: ['hidden', 'disabled', 'class'] });
}

/**
 * Makes a column of buttons a single stop for Tab, within which the up and down arrows move. It gives a function that names
 * the button at which Tab stops.
 */
export function oneTabStop(column: HTMLElement, buttons: readonly HTMLElement[]): (stop: HTMLElement) => void {
  function stopAt(stop: EventTarget | null): void {
    for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  }
  column.role = 'toolbar';
  column.ariaOrientation = 'vertical';
  for (const button of buttons) button.addEventListener('focus', () => stopAt(button));
  column.addEventListener('keydown', (event) => {
    const at = buttons.indexOf(event.target as HTMLElement);
    const to = { ArrowUp: at - 1, ArrowDown: (at + 1) % buttons.length, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    buttons.at(to)?.focus();
  });
  return stopAt;
}
