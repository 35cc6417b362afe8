/** Light or dark. It is the reader's preference and no part of the page's state, so Back leaves it alone. */

const KEY = 'splitpow-theme';

/**
 * Where a theme is kept. The visitor's own choice lasts for later visits. A theme from a link was somebody else's
 * choice, so it lasts only in its tab.
 */
type Store = 'localStorage' | 'sessionStorage';

/** Follows the system's colours until the button picks the other ones. Returns the function that takes a link's theme. */
export function createTheme(button: HTMLElement, onChange: () => void): (theme: string) => void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const root = document.documentElement;
  const systemTheme = (): string => (system.matches ? 'dark' : 'light');
  let choice = recall('sessionStorage') ?? recall('localStorage');

  function apply(): void {
    root.dataset.theme = isTheme(choice) ? choice : systemTheme();
    button.textContent = root.dataset.theme === 'dark' ? 'Light' : 'Dark';
    button.setAttribute('aria-label', `${button.textContent} colours`);
  }

  button.addEventListener('click', () => {
    const other = root.dataset.theme === 'dark' ? 'light' : 'dark';
    choice = other === systemTheme() ? undefined : other;
    keep('localStorage', choice);
    keep('sessionStorage', undefined);
    apply();
    onChange();
  });
  system.addEventListener('change', () => {
    apply();
    onChange();
  });
  // Paper is white, and a chart that is painted for it takes its colours from the theme.
  addEventListener('beforeprint', () => Object.assign(root.dataset, { theme: 'light' }));
  addEventListener('afterprint', apply);
  apply();

  return (theme) => {
    if (!isTheme(theme)) return;
    choice = theme;
    keep('sessionStorage', theme);
    apply();
  };
}

function isTheme(text: string | undefined): text is 'light' | 'dark' {
  return text === 'light' || text === 'dark';
}

function recall(store: Store): string | undefined {
  try {
    return window[store].getItem(KEY) ?? undefined;
  } catch {
    return undefined;
  }
}

function keep(store: Store, theme: string | undefined): void {
  try {
    if (theme) window[store].setItem(KEY, theme);
    else window[store].removeItem(KEY);
  } catch {
    // Where the browser refuses storage, the choice lasts until the page is reloaded.
  }
}
