/** A whole document for pdflatex. It is all ASCII, so it does not depend on the encoding that TeX expects. */
import {
  codePointOf,
  isWord,
  nameForReaders,
  numberForReaders,
  type Sheet,
  splitScripts,
  type Value,
  type ValueStyle,
  writeRecord,
} from './sheet.js';

const PREAMBLE = String.raw`\documentclass[11pt]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern,textcomp,amsmath}
\usepackage[a4paper,margin=25mm]{geometry}
\raggedright
\raggedbottom
\setlength{\parskip}{4pt}
\setlength{\scriptspace}{0pt}
\clubpenalty=10000
\widowpenalty=10000

% The room for working under a question. One that takes long asks for a multiple, as in \question[3].
\newlength{\room}
\setlength{\room}{14mm}

% A long number, which may break after any digit.
\newcommand{\digits}[1]{\nextdigit#1\relax}
\newcommand{\nextdigit}[1]{\ifx#1\relax\else#1\allowbreak\expandafter\nextdigit\fi}
% A character that these fonts lack.
\newcommand{\codepoint}[1]{\allowbreak\mbox{\normalfont\footnotesize[U+#1]}\allowbreak}
\newcommand{\heading}[1]{\par\pagebreak[2]\medskip{\large\bfseries\boldmath#1\par}\nopagebreak[4]}
\newcommand{\entry}[2]{\par{\leftskip=3em\leavevmode\llap{#1\enspace}#2\par}}
\newcommand{\defn}[2]{\par{\parskip=1pt\leftskip=3em\hangindent=1.5em\leavevmode#1: #2\par}}
\newcommand{\step}[3]{\entry{#1.}{#2}\nopagebreak{\parskip=1pt\leftskip=3em\small#3\par}\smallskip}
\newcommand{\question}[3][1]{\entry{#2.}{#3}\nopagebreak\vspace{#1\room}\nopagebreak
  \nointerlineskip\hbox to\linewidth{\hfill\rule{35mm}{0.4pt}}}
`;

const NAME_LINES = String.raw`\bigskip Name \hrulefill\hrulefill\quad Date \hrulefill\mbox{}\medskip`;

const LONGEST_PARAGRAPH = 20_000;

const VALUES: ValueStyle = {
  name: (name) =>
    /^[A-Za-z]([A-Za-z\d]{0,23}|_[A-Z\d]{1,2})$/.test(name) ? setSentence(nameForReaders(name)) : setLiteral(name),
  number: (digits) => (/^\d{1,24}$/.test(digits) ? digits : inline([numberForReaders(digits)])),
  text: (text) => (isWord(text) ? setLiteral(text) : `\`\`${setLiteral(text)}''`),
  truths: ['no', 'yes'],
  equals: '~=~',
  comma: ',\n',
  brackets: ['[', ']'],
};

export function writeLatex({ title, given, symbols, sections, question, result }: Sheet): string {
  const out = [PREAMBLE, '\\begin{document}', `{\\LARGE\\bfseries\\boldmath{}${setSentence(title)}\\par}\\medskip`];
  if (!result) out.push(NAME_LINES, '');
  out.push(`\\textbf{Given:} ${record(given)}`);
  if (symbols.length > 0) out.push('', '\\heading{Symbols}');
  for (const { equation, meaning } of symbols) out.push(`\\defn{${inline(equation)}}{${setSentence(meaning)}}`);
  for (const { heading, lines } of sections) {
    out.push('', `\\heading{${setSentence(heading)}}`);
    for (const { number, equation, why, room } of lines) {
      if (result) out.push(`\\step{${number}}{${inline(equation)}}`, `  {${setSentence(why)}}`);
      else out.push(`\\question${room > 1 ? `[${room}]` : ''}{${number}}{${inline([...equation, ''])}}`);
    }
  }
  if (question) out.push('', '\\heading{Conclusion}', `${setSentence(question)}\\par\\nopagebreak\\vspace*{\\room}`);
  if (result) out.push('', `\\medskip\\textbf{Result:} ${record(result)}`);
  out.push('\\end{document}', '');
  return out.join('\n');
}

/** TeX holds a whole paragraph in memory, so a very long list is cut into several. */
function record(values: NonNullable<Value>): string {
  let start = 0;
  return writeRecord(values, VALUES).replaceAll(VALUES.comma, (comma: string, at: number) => {
    if (at - start < LONGEST_PARAGRAPH) return comma;
    start = at;
    return `${comma}\n`;
  });
}

/** An equation is set in the line and not displayed, since only then does TeX break it where it must. */
function inline(equation: string[]): string {
  return `\\(${equation.map(setMath).join(' = ')}\\)`;
}

// Sets formulas, sentences and a learner's text in LaTeX, so that each can break across lines however long it is.

/** A number, word or script of more characters than this may break in the middle. */
const LONG = 24;
/** A formula breaks at its operators. Past this many scripts and the stretches between, it may break at those too. */
const MANY_PIECES = 32;
/** TeX reads a line of its input whole, into a buffer of fixed size, so a line takes about this much of the source. */
const FOLD = 100;

/** Replaces each token, and folds the line with a comment, which adds no space. */
function setTokens(text: string, tokens: RegExp, set: (token: string) => string): string {
  let folded = 0;
  return text.replace(tokens, (token: string, at: number) => {
    if (at - folded < FOLD) return set(token);
    folded = at;
    return `%\n${set(token)}`;
  });
}

const MATH_TOKEN = /\d{1,5000}|[A-Za-z]{1,24}|′{1,4}|(?<=[\p{L}\d])(?<!\bmod) (?=[\p{L}\d])(?!mod\b)|[^ ]/gu;

function setMathToken(token: string): string {
  if (/^\d/.test(token)) return token.length > LONG ? `\\digits{${token}}` : token;
  if (token === 'mod') return '\\bmod ';
  if (token === ' ') return '\\ \\allowbreak ';
  if (token[0] === '′') return `{}${"'".repeat(token.length)}`;
  if (!/^[A-Za-z]{2}/.test(token)) return mathCharacter(token);
  if (/^(gcd|log|min|max)$/.test(token)) return `\\${token} `;
  return `\\mathit{${token}}${token.length === LONG ? '\\allowbreak ' : ''}`;
}

/** Sets the inside of a formula, without its dollar signs. */
function setMath(formula: string): string {
  const pieces = splitScripts(formula.normalize('NFC').replace(/ {2,}/g, ' '));
  return pieces
    .map(({ script, text }, at) => {
      const before = pieces[at - 1];
      const gap = at < MANY_PIECES ? '' : '\\allowbreak%\n';
      if (!script) {
        const latex = setTokens(text, MATH_TOKEN, setMathToken);
        // A prime goes above the subscript before it, as in x′ with index 1. After a power it needs a base of its own.
        const isAbove = before?.script === '_' && !pieces[at - 2]?.script && latex.startsWith("{}'");
        return isAbove ? latex.slice(2) : gap + latex;
      }
      // TeX never breaks a script, so a long one is set as a row of short ones.
      if (text.length > LONG) {
        return setTokens(text, /.{1,16}/gsu, (part) => `{}${script}{${setMath(part)}}\\allowbreak`).concat(' ');
      }
      // TeX refuses a second script of the same kind on one base, and a prime counts as a raised one.
      const isFree = before.script ? script === '^' && before.script === '_' : !before.text.endsWith('′');
      return `${isFree ? '' : `${gap}{}`}${script}{${setMath(text)}}`;
    })
    .join('');
}

function setWord(word: string): string {
  const gap = word.length > LONG ? '\\allowbreak{}' : '';
  if (!gap && /^[A-Za-z\d.]*,?$/.test(word)) return word;
  return setTokens(word.normalize('NFC'), /\d{25,5000}|[A-Za-z\d]{1,4}|./gsu, (token) => {
    if (token.length > LONG) return `\\digits{${token}}`;
    return (/^[A-Za-z\d]/.test(token) ? token : textCharacter(token)) + gap;
  });
}

/** Sets text in which nothing is notation, and every space counts. */
function setLiteral(text: string): string {
  return `\\texttt{${setTokens(text, /[^ ]+| /g, (token) => (token === ' ' ? '\\ ' : setWord(token)))}}`;
}

const OPERATOR = /^([−·×+/=<>≤≥≠≡]|mod)$/;
/** A word of a sentence: the part that could be mathematics, and then any punctuation. */
const TERM = /^([A-Za-z\dα-ωΓ-Ω^_′()⌊⌋−·+/=±×≤≥≠≡∞…]+)((?:['’]s)?[,.:;?!]?\)?)$/;
const NOTATION = /[α-ωΓ-Ω′⌊⌋−·±∞]|\(…|^\(?\d*[B-HJ-Zb-z]\)?$|^\(A\)$/;
const AFTER_A_NAME = /^(and|or|is|has|times|by|to|in|of|with|modulo)$/;

/** Tells the names a and A from the article, which is followed by a noun and has a capital only after a full stop. */
function isNameA(letter: string, punctuation: string, words: string[], at: number): boolean {
  if (letter !== 'a' && letter !== 'A') return false;
  if (punctuation || at === words.length - 1 || AFTER_A_NAME.test(words[at + 1])) return true;
  return letter === 'A' && /[a-z,]$/.test(words[at - 1] ?? '');
}

/** Sets a sentence, with the names and formulas in it as mathematics. */
function setSentence(sentence: string): string {
  const words = sentence.split(' ').filter(Boolean);
  const isOperator = words.map((word) => OPERATOR.test(word));
  const terms = words.map((word, at) => {
    if (isOperator[at]) return { math: word, after: '' };
    const [, math, after] = TERM.exec(word) ?? [];
    if (!math) return undefined;
    const isMath =
      NOTATION.test(math) ||
      splitScripts(math).length > 1 ||
      isOperator[at - 1] ||
      isOperator[at + 1] ||
      isNameA(math, after, words, at);
    return isMath ? { math, after } : undefined;
  });
  const joinsNext = (at: number): boolean =>
    terms[at]?.after === '' && terms[at + 1] !== undefined && (isOperator[at] || isOperator[at + 1]);
  const setPlain = (word: string): string => setWord(word.replace(/(?<=[A-Za-z])'|^'(?=s)/g, '’'));
  return words
    .map((word, at) => {
      const term = terms[at];
      const space = at === 0 ? '' : at % 16 ? ' ' : '\n';
      if (!term) return space + setPlain(word);
      return `${space}${joinsNext(at - 1) ? '' : '$'}${setMath(term.math)}${joinsNext(at) ? '' : '$'}${setPlain(term.after)}`;
    })
    .join('');
}

// The characters that pdflatex can set, each in ASCII. Any other is shown by its code point.

/** Reads a list in which each character is followed at once by the name of its command. */
function commands(list: string): [string, string][] {
  return list.split(/\s+/).map((entry) => [entry[0], `\\${entry.slice(1)}`]);
}

const MATH = new Map([
  ...commands(`αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho σsigma
    ςvarsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega
    ·cdot ×times ÷div ±pm ≤le ≥ge ≠ne ≡equiv ≈approx ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ∞infty →to ←gets ∈in ⊕oplus √surd
    ℓell …ldots`),
  ['−', '-'],
  ['′', "{}'"],
  ['²', '{}^2'],
  ['³', '{}^3'],
]);

const TEXT = new Map(
  commands(`\\textbackslash {textbraceleft }textbraceright $textdollar %% && ## _textunderscore ^textasciicircum
    ~textasciitilde <textless >textgreater |textbar "textquotedbl 'textquotesingle \`textasciigrave ‘textquoteleft
    ’textquoteright “textquotedblleft ”textquotedblright –textendash —textemdash ¡textexclamdown ¿textquestiondown
    «guillemotleft »guillemotright £pounds €texteuro §S °textdegree ßss æae ÆAE œoe ŒOE øo ØO łl ŁL ðdh ÐDH þth ÞTH
    đdj ĐDJ ıi`),
);

const ACCENTS = new Map(
  commands(
    '\u0300` \u0301\' \u0302^ \u0303~ \u0304= \u0306u \u0307. \u0308" \u030ar \u030bH \u030cv \u0323d \u0327c \u0328k',
  ),
);

/** Sets one character in text. The braces end a command's name, and keep -- and ,, from becoming ligatures. */
function textCharacter(character: string): string {
  const command = TEXT.get(character);
  if (command) return `${command}{}`;
  if (character === '-' || character === ',') return `${character}{}`;
  if (character >= ' ' && character <= '~') return character;
  if (MATH.has(character)) return `\\ensuremath{${MATH.get(character)}}`;
  const [letter, mark, ...more] = character.normalize('NFD');
  if (/[A-Za-z]/.test(letter) && ACCENTS.has(mark) && more.length === 0) return `${ACCENTS.get(mark)}{${letter}}`;
  return `\\codepoint{${codePointOf(character)}}`;
}

/** Sets one character in a formula. */
function mathCharacter(character: string): string {
  if (/[A-Za-z\d+=<>()[\]/|!.:;*]/.test(character)) return character;
  if (character === ',') return ',\\allowbreak ';
  const command = MATH.get(character);
  if (command) return command.startsWith('\\') ? `${command} ` : command;
  return `\\text{${textCharacter(character)}}\\allowbreak `;
}
