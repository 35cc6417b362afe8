/** The code for the winning table, and what it builds on other engines. */
import { kernel, type Method, plan } from 'splitpow';
import { copyButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { formatBytes } from '../ui/format.js';
import { describeMethod, type Point, unlessRefused } from './model.js';
import type { Problem } from './problems.js';

export type Mode = 'constant' | 'variable' | 'papers';

export interface Answer {
  readonly problem: Problem;
  readonly mode: Mode;
  /** How many powers come at once. */
  readonly batch: number;
  readonly budget: string;
  readonly winner: Point;
}

export interface CodePanel {
  readonly element: HTMLElement;
  show(answer: Answer | undefined): void;
}

/** Code, or a sentence on why there is none. */
type Offer = { code: string } | { reason: string };

const WAITING: Offer = { reason: 'The code appears once a table fits the budget.' };

export function createCodePanel(): CodePanel {
  const powers = createCard('table-code', 'To compute powers');
  const signatures = createCard('signer-code', 'To sign');
  const note = h('p', { class: 'note', id: 'kernel-note' });
  return {
    element: h('section', { class: 'codes', 'aria-label': 'Code' }, powers.element, signatures.element, note),
    show(answer) {
      const table = answer && (answer.mode === 'papers' ? papersTable(answer) : plannedTable(answer));
      powers.show(table?.offer ?? WAITING);
      signatures.show(answer ? signerOffer(answer) : WAITING);
      note.textContent = table?.note ?? '';
    },
  };
}

function createCard(id: string, title: string): { element: HTMLElement; show(offer: Offer): void } {
  const [code, reason] = [h('code'), h('p', { class: 'note' })];
  const copy = copyButton('Copy', () => code.textContent);
  return {
    element: h('div', { class: 'card code', id }, h('h2', {}, title), copy, h('pre', {}, code), reason),
    show(offer) {
      code.textContent = 'code' in offer ? offer.code : '';
      reason.textContent = 'reason' in offer ? offer.reason : '';
      copy.hidden = 'reason' in offer;
    },
  };
}

function plannedTable({ problem, mode, batch, budget, winner }: Answer): { offer: Offer; note: string } {
  const variableTime = mode === 'variable';
  const other = plan({ ...problem, variableTime, batch, budget, kernel: kernel() === 'fma' ? 'integer' : 'fma' });
  const table = describeMethod(other.method);
  const builds =
    table === describeMethod(winner.method)
      ? 'the same table'
      : `${table} instead, a table of ${formatBytes(other.bytes)}`;
  const engines = other.kernel === 'integer' ? 'Node 20 and Bun' : 'Node 24 and Deno';
  return {
    offer: { code: tableSnippet(problem, budget, variableTime, batch) },
    note: `Planned for the ${kernel()} kernel, which this browser runs. On the ${other.kernel} kernel, as in ${engines}, the same code builds ${builds}.`,
  };
}

function papersTable({ problem, winner }: Answer): { offer: Offer; note: string } {
  // The papers' comb and radix R are unsigned, and on a curve the library's are signed unless it is told otherwise.
  const { name } = winner.method;
  const method = (name === 'comb' || name === 'radix' ? { ...winner.method, signed: false } : winner.method) as Method;
  const built = unlessRefused('LIMIT_EXCEEDED', () =>
    plan({ ...problem, variableTime: true, method, budget: Infinity }),
  );
  if (!built)
    return { offer: { reason: 'This table is larger than splitpow can build. Its limit is 2 GiB.' }, note: '' };
  return {
    offer: { code: tableSnippet(problem, method, true, 1) },
    note: `The code names its method, so every kernel builds the same table. In splitpow it takes ${formatBytes(built.bytes)}, where the papers count ${formatBytes(winner.bytes)}.`,
  };
}

function signerOffer({ problem, mode, batch, budget }: Answer): Offer {
  if (!('curve' in problem) && problem.exponentBits === problem.modulusBits) {
    return { reason: 'Signers use short exponents or a curve. Choose one of those for the code.' };
  }
  if (mode === 'papers') {
    return {
      reason: "A signer plans its own table, and cannot be given the papers'. Turn their formulas off for the code.",
    };
  }
  if (mode === 'variable') {
    return {
      reason: "A signer's exponents are secret, so it never uses a variable-time table. Choose Constant for the code.",
    };
  }
  return { code: signerSnippet(problem, budget, batch) };
}

// Programs that build the winning table. Each runs as it stands, as a module.

type Sizes = Extract<Problem, { modulusBits: number }>;

/** The groups of splitpow/groups whose order has a DSA size, by the sizes of p and q. */
const DSA_GROUPS: Readonly<Record<string, string>> = {
  '1024 160': 'rfc5114_1024_160',
  '2048 224': 'rfc5114_2048_224',
  '2048 256': 'rfc5114_2048_256',
};
const FFDHE_BITS = [2048, 3072, 4096];

/** `choice` is a budget, from which the planner finds the table, or else the table's own method. */
function tableSnippet(problem: Problem, choice: string | Method, variableTime: boolean, batch: number): string {
  const options = [
    typeof choice === 'string' ? `budget: '${choice}'` : `method: ${literal(choice)}, budget: Infinity`,
    ...(batch > 1 ? [`batch: ${batch}`] : []),
    ...(variableTime ? ['variableTime: true'] : []),
  ].join(', ');
  const caution = variableTime ? ['// For public exponents only.'] : [];
  if ('curve' in problem) {
    return [
      "import { fixedPoint } from 'splitpow/curves';",
      '',
      ...caution,
      `const table = fixedPoint({ curve: '${problem.curve}', ${options} });`,
      ...listCall(batch, 'scalars', 'BigInt(i + 1)', 'points = table.multiplyManyBytes'),
    ].join('\n');
  }
  const { modulusBits, exponentBits } = problem;
  const group = dsaGroup(problem) ?? (FFDHE_BITS.includes(modulusBits) ? `ffdhe${modulusBits}` : undefined);
  return [
    "import { fixedBase } from 'splitpow';",
    ...(group ? [importGroup(group)] : []),
    '',
    group
      ? 'const { g: base, p: modulus } = group; // or your own'
      : `const [base, modulus] = [3n, 2n ** ${modulusBits}n - 3n]; // stand-ins: use your own`,
    ...caution,
    `const table = fixedBase({ base, modulus, exponentBits: ${exponentBits}, ${options} });`,
    ...listCall(batch, 'exponents', 'BigInt(i + 1)', 'powers = table.powManyBytes'),
  ].join('\n');
}

/**
 * A signer plans as `fixedBase` and `fixedPoint` do in constant time, for exponents as long as its group's order. On a
 * curve it has only Comb and Radix R, but no other method wins there at any budget.
 */
function signerSnippet(problem: Problem, budget: string, batch: number): string {
  const group = 'curve' in problem ? undefined : dsaGroup(problem);
  const isNewGroup = !('curve' in problem) && !group;
  return [
    "import { createSigner, generateKey } from 'splitpow/sign';",
    ...(group ? [importGroup(group)] : []),
    '',
    ...(isNewGroup ? ['// Finding a new group is slow: minutes at the largest sizes.'] : []),
    `const key = await generateKey({ ${keyOptions(problem)} }); // or your own`,
    `const signer = createSigner(key, { budget: '${budget}'${batch > 1 ? `, batch: ${batch}` : ''} });`,
    ...listCall(batch, 'messages', "'order ' + i", 'signatures = signer.signMany'),
  ].join('\n');
}

/** The lines that make a list of stand-ins and pass it to a call. Single calls need none. */
function listCall(batch: number, list: string, item: string, call: string): string[] {
  if (batch === 1) return [];
  return [
    '',
    `const ${list} = Array.from({ length: ${batch} }, (_, i) => ${item}); // or your own`,
    `const ${call}(${list});`,
  ];
}

function keyOptions(problem: Problem): string {
  if ('curve' in problem)
    return problem.curve === 'Ed25519' ? "type: 'ed25519'" : `type: 'ec', curve: '${problem.curve}'`;
  if (dsaGroup(problem)) return "type: 'dsa', group";
  return `type: 'dsa', bits: ${problem.modulusBits}, orderBits: ${problem.exponentBits}`;
}

function dsaGroup({ modulusBits, exponentBits }: Sizes): string | undefined {
  return DSA_GROUPS[`${modulusBits} ${exponentBits}`];
}

function importGroup(name: string): string {
  return `import { ${name} as group } from 'splitpow/groups';`;
}

function literal({ name, ...parameters }: Method): string {
  const fields = Object.entries(parameters).map(([key, value]) => `${key}: ${value}`);
  return `{ ${[`name: '${name}'`, ...fields].join(', ')} }`;
}
