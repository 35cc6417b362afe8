/** Any call can be cut short by an exception. Whatever comes after it must be right, and no secret may be left. */
import assert from 'node:assert/strict';
import { describe, expect, test } from 'vitest';
import { wrappingSource } from '../support/defects.js';
import { freshLibrary } from '../support/fresh-library.js';
import { everyBlock, fullStack } from './interrupters.js';
import { exportsOf, HOLDERS, PUBLIC_CALLS } from './public-calls.js';
import { COMBINED_ITEMS, signedByStrangers } from './strangers.js';

let instances = [];
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, operands) {
    const instance = new Instance(...operands);
    // A start that keeps being interrupted makes one each time. No call here uses more than three.
    instances = [...instances.slice(-2), instance.exports];
    return instance;
  },
});

/** The arena fills from its start, so a wipe that was missed shows in this much of it. */
const ZEROS = Buffer.alloc(2 ** 18);

function assertWiped() {
  for (const { memory, __stack_high, __stack_pointer, __heap_base } of instances) {
    const isZero = (start, length) => Buffer.from(memory.buffer, start, length).equals(ZEROS.subarray(0, length));
    assert.ok(isZero(0, __stack_high.value), 'the stack is not wiped');
    assert.equal(__stack_pointer.value, __stack_high.value);
    assert.ok(isZero(__heap_base.value, ZEROS.length), 'the arena is not wiped');
  }
}

function newLibrary({ edit }, defect) {
  instances = [];
  return exportsOf(freshLibrary(defect, edit));
}

/** Tries the call until it gets through. `between` runs after each interruption. */
async function climb(interrupter, call, between = () => {}) {
  const attempt = interrupter.start();
  for (let interruptions = 0; ; interruptions++) {
    try {
      const result = await attempt(call);
      assert.ok(interruptions > 0, 'the call was never interrupted');
      return result;
    } catch (error) {
      // Any other error would blame the caller or the machine for what the interruption did.
      if (!/call stack size|Stack overflow/.test(error.message)) throw error;
    }
    assertWiped();
    await between();
  }
}

async function interruptUses(interrupter, { open, check }, defect) {
  // The engine needs much stack to compile a function. Copies of the library share their code, so this does that.
  const rehearsal = newLibrary(interrupter, defect);
  const [rehearse, given] = open(rehearsal);
  check(await rehearse(...given), rehearsal);

  const library = newLibrary(interrupter, defect);
  const [call, args] = open(library);
  const use = () => call(...args);
  const checkUse = async () => check(await use(), library);
  check(await climb(interrupter, use), library);
  await checkUse();
  check(await climb(interrupter, use, checkUse), library);
  assertWiped();
}

const descend = (depth) => depth && 1 + descend(depth - 1);

const keepingProgramsEarly = wrappingSource('secretProgram', (secretProgram) => {
  const kept = new Map();
  return (name, write) =>
    kept.get(name) ??
    secretProgram(name, (program) => {
      kept.set(name, program);
      // A full stack strikes only where a call goes deeper than it has yet, so the defect makes this such a place.
      descend(1000);
      write(program);
    });
});

/** The C stack lies at address 0, so this machine drops each wipe that starts there. */
const leavingTheStack = wrappingSource(
  'Machine',
  (Machine) =>
    class extends Machine {
      constructor(...operands) {
        super(...operands);
        const fill = this.heap.fill.bind(this.heap);
        this.heap.fill = (value, start, end) => start === 0 || fill(value, start, end);
      }
    },
);

describe.each([fullStack, everyBlock])('after $name', (interrupter) => {
  test.each(PUBLIC_CALLS.filter((call) => !call.isRepeat && interrupter.suits(call)))(
    'in its first or a later use, $title is right',
    (subject) => interruptUses(interrupter, subject),
  );

  test.each(HOLDERS)('in dispose, $title is right or disposed', async ({ make, use }) => {
    const library = newLibrary(interrupter);
    const other = make(library);
    const attempt = interrupter.start();
    make(library).dispose();
    for (let isThrough = false; !isThrough; ) {
      const object = make(library);
      use(object);
      try {
        await attempt(object.dispose);
        isThrough = true;
      } catch (error) {
        assert.match(error.message, /call stack size/);
      }
      try {
        use(object);
      } catch (error) {
        assert.equal(error.code, 'DISPOSED');
      }
      object.dispose();
      assert.throws(() => use(object), { code: 'DISPOSED' });
      use(other);
    }
  });

  test.each([
    ['a program that is kept before it is written', keepingProgramsEarly, /strictly deep-equal/],
    ['a scope that leaves the stack unwiped', leavingTheStack, /the stack is not wiped/],
  ])('control: %s is caught', async (_, defect, failure) => {
    const subject = PUBLIC_CALLS.find(({ title }) => title === 'modPow');
    await expect(interruptUses(interrupter, subject, defect)).rejects.toThrow(failure);
  });
});

test(`after ${everyBlock.name}, a random combination of BIP-340 signatures is right`, async () => {
  // Keys that come again and again would soon earn tables, and then their signatures would no longer be combined.
  const earningNoTables = wrappingSource('useKey', () => (_, key) => ({ base: key.base }));
  const { verifyMany } = newLibrary(everyBlock, earningNoTables);
  const options = { scheme: 'bip340' };
  const items = signedByStrangers('interruptions', COMBINED_ITEMS, 'secp256k1', options);
  // The last signature is for another message, so the combination must fail, however often it is interrupted.
  items.push(items[0].with(1, items[1][1]));
  assert.deepEqual(await climb(everyBlock, () => verifyMany(items, options)), [
    ...Array(COMBINED_ITEMS).fill(true),
    false,
  ]);
});
