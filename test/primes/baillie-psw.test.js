import { checkPrimeSync } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { passesBailliePsw, passesLucas } from '../../src/modular/baillie-psw.js';
import { modularMachine } from '../../src/modular/kernels.js';
import { primeFrom } from '../rsa/keys.js';
import { kernels } from '../support/kernels.js';
import { seeded } from '../support/reference.js';

/** The extra strong Lucas pseudoprimes below 40,000: sequence A217719 of the OEIS. */
const LUCAS_PSEUDOPRIMES = [989, 3239, 5777, 10877, 27971, 29681, 30739, 31631, 39059];
const ODD = Array.from({ length: 19_998 }, (_, i) => BigInt(5 + 2 * i));
const IS_PRIME = ODD.map((n) => checkPrimeSync(n));
const misjudgedBy = (passes) => ODD.filter((n, i) => passes(n) !== IS_PRIME[i]).map(Number);

describe.each(kernels)('on the %s kernel', (kernel) => {
  const machine = modularMachine(kernel);

  test('the Lucas test errs on the published pseudoprimes alone, and the whole test on nothing', () => {
    expect(misjudgedBy((n) => passesLucas(machine, n))).toEqual(LUCAS_PSEUDOPRIMES);
    expect(misjudgedBy((n) => passesBailliePsw(machine, n))).toEqual([]);
  });

  test('long primes pass, and their products and squares do not', () => {
    const random = seeded('Baillie-PSW');
    const primes = [64, 65, 200, 511].map((bits) => primeFrom(random.odd(bits), 1n));
    // These have the most factors of two in n + 1 and in n - 1.
    for (const prime of [...primes, 2n ** 521n - 1n, 3n * 2n ** 189n + 1n]) {
      expect(passesBailliePsw(machine, prime)).toBe(true);
      for (const other of [prime, primes[0]]) expect(passesLucas(machine, prime * other)).toBe(false);
    }
  });

  test('a strong pseudoprime to every prime base up to 41 fails', () => {
    expect(passesBailliePsw(machine, 3317044064679887385961981n)).toBe(false);
  });
});
