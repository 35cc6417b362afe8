/** The ways in which an example leaves the page: as a link, on paper, or as a file. */
import { SplitpowError } from 'splitpow';
import { formatTrace, type Trace } from 'splitpow/teach';
import type { Params, Route } from '../route.js';
import { copyButton, selectField } from '../ui/controls.js';
import { button, fill, h, mark, messageOf } from '../ui/dom.js';

export interface Handouts {
  readonly buttons: HTMLElement;
  /** What the buttons open, and what they have to say. */
  readonly panel: HTMLElement;
  draw(trace: Trace, params: Params): void;
}

const FORMATS = {
  markdown: { label: 'Markdown', extension: 'md', type: 'text/markdown' },
  latex: { label: 'LaTeX', extension: 'tex', type: 'application/x-tex' },
  json: { label: 'JSON', extension: 'json', type: 'application/json' },
  text: { label: 'Text', extension: 'txt', type: 'text/plain' },
};

/**
 * How long a download's URL lasts. A browser may ask where to save the file first, and read the URL only afterwards.
 */
const FILE_LIFE_MS = 60_000;

export function createHandouts(route: Route): Handouts {
  let shown: { trace: Trace; params: Params };
  const notice = h('p', { class: 'note', id: 'handout-notice', role: 'status' });

  const share = copyButton('Copy link', () => {
    // The address is written only after a pause in the typing, so it may be stale. An empty `set` writes it now.
    route.set({});
    const linked = new URLSearchParams(location.hash.split('?')[1]);
    const isPartial = Object.keys(shown.params).some((name) => !linked.has(name));
    fill(notice, isPartial && 'The link leaves your numbers out, since numbers this long could be real secrets.');
    return location.href;
  });
  share.id = 'share';

  const choices = Object.entries(FORMATS).map(([name, { label }]) => [name, label] as const);
  const picker = selectField('sheet-format', 'Format', choices, () => fill(notice));
  const files = h(
    'div',
    { class: 'row', hidden: true },
    picker.element,
    button('Worksheet', () => download(false), { id: 'download-worksheet' }),
    button('Answer key', () => download(true), { id: 'download-key' }),
  );
  const offer = button(
    'Download',
    () => {
      files.hidden = !files.hidden;
      mark(offer, 'aria-expanded', String(!files.hidden));
    },
    { id: 'download', class: 'unfold', 'aria-expanded': 'false' },
  );

  function download(answers: boolean): void {
    const format = picker.input.value as keyof typeof FORMATS;
    const { extension, type } = FORMATS[format];
    try {
      const text = formatTrace(shown.trace, { format, answers });
      const href = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
      h('a', { href, download: `${fileStem(shown.trace)}-${answers ? 'key' : 'worksheet'}.${extension}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), FILE_LIFE_MS);
      fill(notice);
    } catch (error) {
      if (!(error instanceof SplitpowError)) throw error;
      fill(notice, `This sheet cannot be written: ${messageOf(error)}`);
    }
  }

  return {
    buttons: h(
      'div',
      { class: 'handouts' },
      share,
      button('Print', () => print(), { id: 'print' }),
      offer,
    ),
    panel: h('div', { class: 'handout-panel' }, files, notice),
    draw(trace, params) {
      shown = { trace, params };
      fill(notice);
    },
  };
}

/** The methods of one kind are separate lessons, so their sheets get separate names. */
function fileStem({ kind, given }: Trace): string {
  if (!('method' in given)) return kind;
  return `${kind}-${typeof given.method === 'string' ? given.method : given.method.name}`;
}
