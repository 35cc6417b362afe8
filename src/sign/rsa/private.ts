/** RSA's private operation, x^d mod n (RFC 8017, RSADP and RSASP1): blinded, by the CRT, and checked. */
import type { RsaMaterial, RsaSecret } from '../../keys/material.js';
import type { KernelName } from '../../methods/problem.js';
import { publicPower } from '../../modular/power.js';
import { type Bytes, byteLength } from '../../support/bytes.js';
import { SplitpowError } from '../../support/errors.js';
import { requirePrivate } from '../scheme.js';
import { Blinding } from './blinding.js';
import { CrtKey } from './crt.js';
import { KeyStates } from './key-state.js';
import { withResidue } from './public.js';

export type PrivateRsaMaterial = RsaMaterial & { readonly secret: RsaSecret };

const states = /* @__PURE__ */ new KeyStates<{ readonly crt: CrtKey; readonly blinding: Blinding }>();

export function requirePrivateKey(key: RsaMaterial): PrivateRsaMaterial {
  requirePrivate(key.secret);
  return key as PrivateRsaMaterial;
}

/** The result has the modulus's length. There is none unless the input is below n. */
export function privateOperation(key: PrivateRsaMaterial, kernel: KernelName, input: Uint8Array): Bytes | undefined {
  return withResidue(key, kernel, input, (ring, x, e) => {
    const { machine } = ring;
    const make = () => ({ crt: new CrtKey(machine, key.secret), blinding: new Blinding() });
    const { crt, blinding } = states.obtain(key, kernel, make);
    const [blind, unblind] = blinding.next(ring, e);
    const blindedResult = crt.power(ring.toNatural(ring.multiply(x, blind)));
    const result = ring.toNatural(ring.multiply(ring.from(blindedResult), unblind));

    // A result that is wrong modulo one prime gives the other away. The check starts from the very words that leave.
    if (!ring.equal(publicPower(ring, ring.from(result), e), x)) {
      wipeKeyState(key);
      const message = 'an RSA result failed its check with e and was withheld; try again, and if it recurs, suspect';
      throw new SplitpowError('FAULT_DETECTED', `${message} the hardware, or a key whose p or q is not prime`);
    }
    return machine.bytesOf(result, byteLength(ring.bits));
  });
}

/** Wipes the secrets that were derived from the key. Whoever uses the key next derives them again. */
export function wipeKeyState(key: RsaMaterial): void {
  states.discard(key, ({ crt, blinding }) => {
    crt.wipe();
    blinding.wipe();
  });
}
