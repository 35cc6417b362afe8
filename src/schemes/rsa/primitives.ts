/** RSA's two operations, x^e and x^d mod n (RFC 8017, section 5), and what is worked out once for a key to do them. */

import type { Element } from '../../kernel/machine.js';
import type { ModularMachine, Ring } from '../../kernel/ring.js';
import { randomElement } from '../../kernel/ring.js';
import { type Lane, secretPowerPair } from '../../kernel/twin.js';
import { requirePrivate } from '../../keys/key.js';
import { modularMachine } from '../../modular/kernels.js';
import { Modulus } from '../../modular/modulus.js';
import { type Bytes, byteLength } from '../../support/bytes.js';
import { SplitpowError } from '../../support/errors.js';
import { bigintToBytes, fitsBits } from '../../support/integer.js';
import type { KernelName } from '../../support/kernel-name.js';
import { drawUntilFit } from '../../support/random.js';
import type { RsaMaterial, RsaSecret } from './key.js';

export type PrivateRsaMaterial = RsaMaterial & { readonly secret: RsaSecret };

/** What is worked out once for a key on a kernel. It is collected with the key, and can always be made again. */
class KeyStates<T> {
  readonly #states = new WeakMap<RsaMaterial, Partial<Record<KernelName, T>>>();
  readonly #unwiped: T[] = [];

  obtain(key: RsaMaterial, kernel: KernelName, make: () => T): T {
    const states = this.#states.get(key) ?? {};
    if (!states[kernel]) {
      states[kernel] = make();
      this.#states.set(key, states);
    }
    return states[kernel];
  }

  /** Forgets the key's states, and then wipes them. If that is interrupted, the next call finishes it. */
  discard(key: RsaMaterial, wipe: (state: T) => void): void {
    const states = Object.values(this.#states.get(key) ?? {});
    this.#states.delete(key);
    this.#unwiped.push(...states);
    for (const state of this.#unwiped) wipe(state);
    this.#unwiped.length = 0;
  }
}

const USES_PER_DRAW = 32;

type Pair<T> = readonly [blind: T, unblind: T];

/**
 * Base blinding (Kocher, "Timing attacks on implementations of Diffie-Hellman, RSA, DSS, and other systems"):
 * x^d = (x r^e)^d / r for a random r, so the primes never meet a value that the caller knows.
 * Squaring both r^e and 1 / r gives the pair for r^2, for far less than drawing a new one.
 */
class Blinding {
  #saved: readonly Uint8Array[] = [];
  #usesLeft = 0;

  /** Gives r^e and 1 / r in the ring modulo n, for one use. */
  next(ring: Ring, e: Uint8Array): Pair<Element> {
    const usesLeft = this.#usesLeft;
    this.#usesLeft = 0; // If this call is interrupted, the halves may not match, so the next one draws afresh.
    const pair = usesLeft ? this.#squares(ring) : drawBlinding(ring, e);
    this.#saved = pair.map((element, i) => ring.saveElement(element, this.#saved[i]));
    this.#usesLeft = (usesLeft || USES_PER_DRAW) - 1;
    return pair;
  }

  wipe(): void {
    this.#usesLeft = 0;
    for (const bytes of this.#saved) bytes.fill(0);
  }

  #squares(ring: Ring): Pair<Element> {
    const [blind, unblind] = this.#saved.map((bytes) => ring.restoreElement(bytes));
    return [ring.multiply(blind, blind, blind), ring.multiply(unblind, unblind, unblind)];
  }
}

/** Only with a toy key is r ever likely to have no inverse. */
function drawBlinding(ring: Ring, e: Uint8Array): Pair<Element> {
  return drawUntilFit<Pair<Element>>('blinding factor', () => {
    const r = randomElement(ring);
    const inverse = ring.invert(r);
    return inverse === undefined ? undefined : [ring.publicProduct([r], [e]), inverse];
  });
}

/** One prime's modulus and exponent. The exponent is the key's own array, so it must not be wiped. */
interface Half {
  readonly prime: Modulus;
  readonly exponent: Uint8Array;
}

interface PrivateState {
  readonly p: Half;
  readonly q: Half;
  /** 1 / q, as an element modulo p. */
  readonly inverse: Uint8Array;
  readonly blinding: Blinding;
}

const publicStates = /* @__PURE__ */ new KeyStates<{ readonly n: Modulus; readonly e: Uint8Array }>();
const privateStates = /* @__PURE__ */ new KeyStates<PrivateState>();

export function requirePrivateKey(key: RsaMaterial): PrivateRsaMaterial {
  requirePrivate(key.secret);
  return key as PrivateRsaMaterial;
}

/**
 * RSAEP and RSAVP1: x^e mod n, where x may be a secret. The result has the modulus's length. It is undefined unless the
 * input is below n.
 */
export function publicOperation(key: RsaMaterial, kernel: KernelName, input: Uint8Array): Bytes | undefined {
  return withResidue(key, kernel, input, (ring, x, e) =>
    ring.machine.bytesOf(ring.toNatural(ring.publicProduct([x], [e]))),
  );
}

/**
 * RSADP and RSASP1: x^d mod n, in constant time. Only the lengths of p and q are revealed, and either may be the larger.
 * The result is as for publicOperation.
 */
export function privateOperation(key: PrivateRsaMaterial, kernel: KernelName, input: Uint8Array): Bytes | undefined {
  return withResidue(key, kernel, input, (modN, x, e) => {
    const { machine } = modN;
    const state = privateStates.obtain(key, kernel, () => preparePrivate(machine, key.secret));
    // c = x r^e, so that the primes never meet a value that the caller knows.
    const [blind, unblind] = state.blinding.next(modN, e);
    const c = modN.toNatural(modN.multiply(x, blind));

    // mp = c^dp mod p and mq = c^dq mod q. Then c^d = mq + q ((mp - mq) / q mod p), and x^d = c^d / r.
    const [p, q] = [state.p, state.q].map(({ prime, exponent }): Lane => {
      const ring = prime.ring();
      return { ring, base: ring.from(c), exponent: machine.natural(exponent, ring.bits) };
    });
    const [mp, mq] = secretPowerPair(p, q);
    const joined = q.ring.join(mq, p.ring, mp, p.ring.restoreElement(state.inverse));
    const result = modN.toNatural(modN.multiply(modN.from(joined), unblind));

    // A result that is wrong modulo one prime gives the other away. The check starts from the very words that leave.
    if (!modN.equal(modN.publicProduct([modN.from(result)], [e]), x)) {
      wipeKeyState(key);
      // The fault may as well have spoiled the constants of n.
      publicStates.discard(key, () => {});
      const message = 'an RSA result failed its check with e and was withheld; try again, and if it recurs, suspect';
      throw new SplitpowError('FAULT_DETECTED', `${message} the hardware, or a key whose p or q is not prime`);
    }
    return machine.bytesOf(result, byteLength(modN.bits));
  });
}

/** Runs `work` in a scope of its own, on the input as an element modulo n, provided that it is below n. */
function withResidue<T>(
  key: RsaMaterial,
  kernel: KernelName,
  input: Uint8Array,
  work: (ring: Ring, x: Element, e: Uint8Array) => T,
): T | undefined {
  const machine = modularMachine(kernel);
  const { n, e } = publicStates.obtain(key, kernel, () => ({
    n: Modulus.kept(machine, key.n),
    e: bigintToBytes(key.e),
  }));
  // The input is the caller's own array, whose getters must not run inside the scope.
  const { length } = input;
  if (!fitsBits(input, n.bits)) return undefined;
  return machine.scope(() => {
    const ring = n.ring();
    const x = machine.natural(input, ring.bits, length);
    return machine.isBelow(x, ring.modulus) ? work(ring, ring.from(x), e) : undefined;
  });
}

/** The primes keep no rows for folding, which would take several times the key's memory to save under 1% of a signature. */
function preparePrivate(machine: ModularMachine, secret: RsaSecret): PrivateState {
  const half = (prime: Uint8Array, exponent: Uint8Array): Half => ({ prime: Modulus.kept(machine, prime), exponent });
  const [p, q] = [half(secret.p, secret.dp), half(secret.q, secret.dq)];
  const inverse = machine.scope(() => {
    const ring = p.prime.ring();
    return ring.saveElement(ring.from(machine.natural(secret.qi, ring.bits)));
  });
  return { p, q, inverse, blinding: new Blinding() };
}

/** Wipes the secrets that were derived from the key. Whoever uses the key next derives them again. */
export function wipeKeyState(key: RsaMaterial): void {
  privateStates.discard(key, ({ p, q, inverse, blinding }) => {
    p.prime.wipe();
    q.prime.wipe();
    inverse.fill(0);
    blinding.wipe();
  });
}
