import { createLessons } from './lessons/view.js';
import { createRecoding } from './recoding/view.js';
import { type Page, type Route, Router } from './route.js';
import { createSign } from './sign/view.js';
import { createTradeoffs } from './tradeoffs/view.js';
import { h, mark } from './ui/dom.js';

const PAGES: Page[] = [
  { name: 'tradeoffs', title: 'Trade-offs', create: createTradeoffs },
  { name: 'recoding', title: 'Recoding', create: createRecoding },
  { name: 'lessons', title: 'Lessons', create: createLessons },
  { name: 'sign', title: 'Sign', create: createSign },
];

const main = document.querySelector('main') as HTMLElement;

const links = PAGES.map((page) => {
  const link = h('a', { href: `#${page.name}` }, page.title);
  link.addEventListener('click', (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    router.open(page);
  });
  return link;
});
document.querySelector('nav')?.append(...links);

const router = new Router(PAGES, (page, view, params) => {
  showTheme(params.theme);
  if (main.firstChild !== view.element) {
    main.replaceChildren(view.element);
    document.title = `${page.title} · splitpow`;
    for (const [at, link] of links.entries()) mark(link, 'aria-current', PAGES[at] === page && 'page');
  }
  view.draw(params);
});
const showTheme = createTheme(document.getElementById('theme') as HTMLElement, router);
router.start();

/** Follows the system's colours until the button picks the other ones. Returns the function that applies a choice. */
function createTheme(button: HTMLElement, route: Route): (choice: string | undefined) => void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const root = document.documentElement;
  const systemTheme = (): string => (system.matches ? 'dark' : 'light');
  const otherTheme = (): string => (root.dataset.theme === 'dark' ? 'light' : 'dark');

  button.addEventListener('click', () =>
    route.replace({ theme: otherTheme() === systemTheme() ? undefined : otherTheme() }),
  );
  system.addEventListener('change', () => route.replace({}));

  return (choice) => {
    const theme = choice === 'light' || choice === 'dark' ? choice : systemTheme();
    if (root.dataset.theme === theme) return;
    root.dataset.theme = theme;
    button.textContent = theme === 'dark' ? 'Light' : 'Dark';
    button.setAttribute('aria-label', `${button.textContent} colours`);
  };
}
