/**
 * Two ways to interrupt a call. `start()` gives a function that runs the call with its next interruption, so that a
 * caller who tries again and again meets them all, and at last gets through.
 */
import { isVendored } from '../support/fresh-library.js';
import { atEachBlock } from './blocks.js';

/** Arguments lie on the stack, so a long list of them takes up as much of it as we please, to the word. */
const withStackTaken = (list, call) => Reflect.apply(() => call(), undefined, list);

function stackWords() {
  let [fits, overflows] = [0, 2 ** 21];
  while (overflows - fits > 1) {
    const middle = (fits + overflows) >> 1;
    try {
      withStackTaken(new Array(middle), () => {});
      fits = middle;
    } catch {
      overflows = middle;
    }
  }
  return fits;
}

// V8 ends the process if the stack runs out while it compiles a regular expression. So each is compiled once, and kept.
const compiled = new Map();
const { exec } = RegExp.prototype;
RegExp.prototype.exec = function (text) {
  const name = `${this.source}/${this.flags}`;
  if (!compiled.has(name)) {
    const copy = new RegExp(this.source, this.flags);
    for (const sample of ['', '', '✓', '✓']) exec.call(copy, sample);
    compiled.set(name, copy);
  }
  const copy = compiled.get(name);
  copy.lastIndex = this.lastIndex;
  const match = exec.call(copy, text);
  this.lastIndex = copy.lastIndex;
  return match;
};

/** Less than the smallest frame. */
const STEP_WORDS = 4;

/** The call starts at the very end of the stack, and then a little further from it each time. */
export const fullStack = {
  name: 'a full stack',
  edit: undefined,
  // An async function does its work from the event loop, and Node cannot report its rejection on a full stack.
  suits: ({ name }) => !/(Async|Stream)$|\bgenerate/.test(name),
  start() {
    // One list with no holes serves every attempt. Making a new one would take longer than most calls do.
    const list = Array.from({ length: stackWords() + STEP_WORDS });
    return (call) => {
      list.length -= STEP_WORDS;
      return withStackTaken(list, call);
    };
  },
};

let blocks = 0;
let onBlock;
globalThis.enterBlock = (block) => onBlock?.(block);

/** A full stack stops only the calls that go deeper than any before them. This reaches the others too. */
export const everyBlock = {
  name: 'an exception at the start of each block',
  suits: () => true,
  edit: (text, path) => (isVendored(path) ? text : atEachBlock(text, () => `enterBlock(${blocks++});`)),
  start() {
    const interrupted = new Set();
    return (call) => {
      let isDone = false;
      onBlock = (block) => {
        if (isDone || interrupted.has(block)) return;
        interrupted.add(block);
        isDone = true;
        throw new RangeError('Maximum call stack size exceeded');
      };
      return settle(call);
    };
  },
};

async function settle(call) {
  try {
    return await call();
  } finally {
    onBlock = undefined;
  }
}
