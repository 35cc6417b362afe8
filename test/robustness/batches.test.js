/** A batch holds many nonces at once, and reads its list long before it signs. No nonce may ever meet two messages. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import { fixedPoint } from '../../src/entries/curves.js';
import { fixedBase } from '../../src/entries/index.js';
import { createSigner, createVerifier, importKey } from '../../src/entries/sign.js';
import { sha256, sha512 } from '../../src/hash/hashes.js';
import { Machine } from '../../src/kernel/machine.js';
import { dsa, ed25519, p256, secp256k1 } from '../keys/samples.js';
import { seeded } from '../support/reference.js';
import { bytesToHex } from '../support/vectors.js';

afterEach(() => vi.restoreAllMocks());

const budget = '64 KiB';
const p1363 = { dsaEncoding: 'ieee-p1363' };
const COUNT = 7;

/** Runs `step` before each hash and each allocation in wasm memory, with the number of such moments so far. */
function atEachMoment(step) {
  let moments = 0;
  const watched = [sha256, sha512].flatMap((hash) =>
    ['digest', 'digestParts', 'publicDigest'].map((name) => [hash, name]),
  );
  for (const [object, name] of [...watched, [Machine.prototype, 'allocate']]) {
    const original = object[name];
    vi.spyOn(object, name).mockImplementation(function (...given) {
      step(moments++);
      return original.apply(this, given);
    });
  }
}

/** Runs `call` once for each of its moments, with `disturb` at that moment, and gives the results of those that return. */
function disturbedAtEachMoment(call, disturb) {
  const results = [];
  let [moment, target] = [0, 0];
  atEachMoment(() => moment++ === target && disturb());
  for (; target === 0 || moment >= target; target++) {
    moment = 0;
    results.push(call());
  }
  vi.restoreAllMocks();
  expect(results.length).toBeGreaterThan(COUNT);
  return results;
}

describe.each([
  ['ECDSA', p256, p1363, {}],
  ['deterministic ECDSA', p256, p1363, { deterministic: true }],
  ['DSA', dsa, p1363, {}],
  ['deterministic DSA', dsa, p1363, { deterministic: true }],
  ['BIP-340', secp256k1, { scheme: 'bip340' }, {}],
  ['deterministic BIP-340', secp256k1, { scheme: 'bip340' }, { deterministic: true }],
  ['Ed25519', ed25519, {}, {}],
])('%s', (name, { numbers }, options, own) => {
  const key = importKey(numbers);
  const signer = createSigner(key, { ...options, ...own, budget });
  const verifier = createVerifier(key, { ...options, budget });
  const isHedged = !own.deterministic && name !== 'Ed25519';

  /**
   * Expects each signature to be valid for one of its candidate messages, and each nonce to have met one message only. A
   * signature's first half stands for its nonce. Gives the number of nonces.
   */
  function expectSound(signed) {
    const messagesOf = new Map();
    const judged = new Set();
    for (const [candidates, signature] of signed) {
      const claim = [signature, ...candidates].map(bytesToHex).join();
      if (judged.has(claim)) continue;
      judged.add(claim);
      const message = candidates.find((candidate) => verifier.verify(candidate, signature));
      expect(message, 'the message that was signed').toBeDefined();
      const nonce = bytesToHex(signature.subarray(0, signature.length / 2));
      expect(bytesToHex(message)).toBe(messagesOf.get(nonce) ?? bytesToHex(message));
      messagesOf.set(nonce, bytesToHex(message));
    }
    return messagesOf.size;
  }

  // The last three are too long for the room in which a message is joined to its head, and the last is not copied in a batch.
  const messagesOf = (version) =>
    [2, 2, 2, 100, 4097, 4097, 16_385].map((length, i) => new Uint8Array(length).fill(version).fill(i, 0, 1));

  test('messages that change at any moment are signed as they were, or as they became', () => {
    const versions = [messagesOf(0), messagesOf(1)];
    let messages;
    const sign = () => {
      messages = messagesOf(0);
      return signer.signMany(messages);
    };
    const change = () => {
      for (const message of messages) message.fill(1, 1);
    };
    const signed = disturbedAtEachMoment(sign, change).flatMap((signatures) =>
      signatures.map((signature, i) => [versions.map((version) => version[i]), signature]),
    );
    expect(expectSound(signed)).toBeGreaterThanOrEqual(COUNT);
  });

  test('a batch that is interrupted at any moment leaves no nonce to the next', () => {
    const interruption = new Error('interrupted');
    const listFor = (round) => Array.from({ length: COUNT }, (_, i) => Uint8Array.of(i, round, round >> 8));
    let round = 0;
    function signAfterInterruption() {
      const lists = [listFor(round++), listFor(round++)];
      // The interruption strikes one of the two, or in the last round neither.
      return lists.flatMap((list) => {
        try {
          return signer.signMany(list).map((signature, i) => [[list[i]], signature]);
        } catch (error) {
          expect(error).toBe(interruption);
          return [];
        }
      });
    }
    const signed = disturbedAtEachMoment(signAfterInterruption, () => {
      throw interruption;
    }).flat();
    const halves = signed.map(([, signature]) => bytesToHex(signature.subarray(0, signature.length / 2)));
    expect(new Set(halves).size).toBe(signed.length);
    expect(verifier.verifyMany(signed.map(([[message], signature]) => [message, signature]))).not.toContain(false);
  });

  test('with a stuck random source, a nonce depends on its own message and on nothing else in the batch', () => {
    vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes.fill(0x5a));
    const messages = Array.from({ length: 17 }, (_, i) => Uint8Array.of(i));
    // This uses up the good bytes that the pool still holds.
    signer.signMany(Array(200).fill(messages[0]));
    const lists = [messages, messages.toReversed(), messages.slice(5), [...messages, ...messages], [messages[3]]];
    const signed = lists.flatMap((list) => signer.signMany(list).map((signature, i) => [[list[i]], signature]));
    signed.push(...messages.map((message) => [[message], signer.sign(message)]));
    expect(expectSound(signed)).toBe(messages.length);

    vi.restoreAllMocks();
    const again = signer.signMany(Array(200).fill(messages[0])).slice(-COUNT);
    expect(expectSound(again.map((signature) => [[messages[0]], signature]))).toBe(isHedged ? COUNT : 1);
  });

  if (!own.deterministic)
    test('pairs that change at any moment are judged as they were, or as they became', () => {
      // Each pair is false before the change and after it, and true only with the new message beside the old signature.
      const [before, after] = [0, 1].map((version) => messagesOf(version).slice(0, 4));
      const signatures = signer.signMany(after);
      let pairs;
      const verify = () => {
        pairs = [0, 1, 2, 3, 0, 1, 2].map((i) => [before[i].slice(), signatures[i].slice()]);
        return verifier.verifyMany(pairs);
      };
      const change = () => {
        for (const [message, signature] of pairs) {
          message.fill(1, 1);
          signature[signature.length - 9] ^= 1;
        }
      };
      expect(disturbedAtEachMoment(verify, change).flat()).not.toContain(true);
    });
});

const exponents = () => Array.from({ length: COUNT }, (_, i) => seeded(`exponent ${i}`).bytes(32));

describe.each([
  ['powManyBytes', fixedBase({ base: 3, modulus: 2n ** 127n - 1n, exponentBits: 256, budget }), 'powBytes'],
  ['multiplyManyBytes', fixedPoint({ curve: 'P-256', budget }), 'multiplyBytes'],
])('%s', (name, table, single) => {
  test('uses one reading of each secret, whenever it changes', () => {
    const expected = exponents().map((k) => table[single](k));
    let list;
    const call = () => {
      list = exponents();
      return table[name](list);
    };
    // Nothing is hashed or allocated until the whole list has been copied.
    for (const results of disturbedAtEachMoment(call, () => list.map((k) => k.fill(7))))
      expect(results).toEqual(expected);
  });

  test('checks an item that changes after the first check of its list', () => {
    const list = exponents();
    let readings = 0;
    Object.defineProperty(list, 3, { get: () => (readings++ ? 2n ** 256n : 1n) });
    expect(() => table[name](list)).toThrow(expect.objectContaining({ code: 'OUT_OF_RANGE', index: 3 }));
  });

  test.each([
    ['returns', (list) => list],
    ['throws', (list) => [...list, null].values()],
  ])('wipes its copies of the secrets when it %s', (outcome, form) => {
    const list = exponents();
    const copies = new Set();
    const { set } = Uint8Array.prototype;
    vi.spyOn(Uint8Array.prototype, 'set').mockImplementation(function (...given) {
      set.apply(this, given);
      if (this.length < 2 ** 16 && Buffer.from(this).includes(list[0])) copies.add(this);
    });
    if (outcome === 'throws') expect(() => table[name](form(list))).toThrow(/\[7]/);
    else table[name](form(list));
    vi.restoreAllMocks();
    expect(copies.size).toBeGreaterThan(0);
    for (const copy of copies) expect(copy.some(Boolean)).toBe(false);
  });
});
