import { createLessons } from './lessons/view.js';
import { createRecoding } from './recoding/view.js';
import { contained, type Page, Router } from './route.js';
import { createSign } from './sign/view.js';
import { createTheme } from './theme.js';
import { createTradeoffs } from './tradeoffs/view.js';
import { h, mark } from './ui/dom.js';
import { markCourse } from './ui/example-form.js';
import { keepFocusIn } from './ui/keyboard.js';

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

const lost = h(
  'p',
  { class: 'warning screen-only', id: 'numbers-lost', role: 'status' },
  "Your long numbers were kept out of the address, so reloading has lost them. These are the example's own.",
);

const failed = h(
  'p',
  { class: 'warning', id: 'failed', role: 'alert' },
  'The page could not draw this. Change the numbers, or choose something else.',
);

function showWhile(isWanted: boolean, notice: HTMLElement): void {
  if (!isWanted) notice.remove();
  else if (!notice.isConnected) main.prepend(notice);
}

// The chart is painted in the theme's colours, so a change of theme draws the view again.
const adoptTheme = createTheme(document.getElementById('theme') as HTMLElement, () => router.replace({}));
const router: Router = new Router(PAGES, {
  adoptTheme,
  mark: markCourse,
  show(page, view, params, isIncomplete) {
    if (main.lastChild !== view.element) {
      main.replaceChildren(view.element);
      document.title = `${page.title} · splitpow`;
      for (const [at, link] of links.entries()) mark(link, 'aria-current', PAGES[at] === page && 'page');
    }
    showWhile(isIncomplete, lost);
    const isDrawn = contained(() => {
      view.draw(params);
      return true;
    });
    showWhile(!isDrawn, failed);
  },
});
router.start();
keepFocusIn(main);
