/** Markdown that reads alike in CommonMark and on GitHub: it has no tables and no $ mathematics, only sup and sub. */
import {
  nameForReaders,
  numberForReaders,
  type Sheet,
  showHidden,
  splitScripts,
  type ValueStyle,
  writeRecord,
} from './sheet.js';

const VALUES: ValueStyle = {
  name: (name) => mathematics(nameForReaders(name)),
  number: numberForReaders,
  text: codeSpan,
  truths: ['no', 'yes'],
  equals: ' = ',
  comma: ', ',
  brackets: ['\\[', '\\]'],
};

export function writeMarkdown({ title, given, symbols, sections, question, result }: Sheet): string {
  const blocks = [`# ${mathematics(title)}`, `**Given:** ${writeRecord(given, VALUES)}`];
  if (symbols.length > 0) {
    const items = symbols.map(
      ({ equation, meaning }) => `- ${startBlock(`${mathematics(equation.join(' = '))}: ${mathematics(meaning)}`)}`,
    );
    blocks.push('## Symbols', items.join('\n'));
  }
  for (const { heading, lines } of sections) {
    blocks.push(`## ${mathematics(heading)}`);
    for (const { number, equation, why, room } of lines) {
      const marker = `${number}. `;
      const line = marker + startBlock(equation.map(mathematics).join(' = '));
      if (!result) blocks.push(`${line} =${'<br>'.repeat(3 * room)}`);
      else blocks.push(why ? `${line}\n\n${' '.repeat(marker.length)}${startBlock(mathematics(why))}` : line);
    }
  }
  if (question) blocks.push('## Conclusion', `${startBlock(mathematics(question))}<br><br><br>`);
  if (result) blocks.push(`**Result:** ${writeRecord(result, VALUES)}`);
  return `${blocks.join('\n\n')}\n`;
}

function mathematics(formula: string): string {
  return splitScripts(formula)
    .map(({ script, text }) => {
      if (!script) return escapeText(text);
      return script === '^' ? `<sup>${mathematics(text)}</sup>` : `<sub>${escapeText(text)}</sub>`;
    })
    .join('');
}

/**
 * GitHub finds links, mentions, emoji and mathematics in the text after it has read the backslashes, so the characters
 * that start those get an element of their own.
 */
function escapeText(text: string): string {
  return showHidden(text)
    .replace(/[\\`*_[\]<>&|~#]/g, '\\$&')
    .replace(/[@$]|:(?=\S)|\.(?=[A-Za-z])|(?<=www)\./g, '<span>$&</span>');
}

/** At the start of a block, spaces would make code, and a dash or a number would make a list. */
function startBlock(markdown: string): string {
  return markdown
    .trimStart()
    .replace(/^[-+]/, '\\$&')
    .replace(/^(\d{1,9})([.)])/, '$1\\$2');
}

/** Nothing in a code span is markup. Its fence is longer than any run of backticks inside, and one space pads each end. */
function codeSpan(text: string): string {
  if (text === '') return '“”';
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
  // GitHub's parser gives up on a fence of more than 80 backticks.
  if (longest >= 80) return `<code>${escapeText(text)}</code>`;
  const fence = '`'.repeat(longest + 1);
  const pad = /^[ `]|[ `]$/.test(text) && /[^ ]/.test(text) ? ' ' : '';
  return fence + pad + showHidden(text) + pad + fence;
}
