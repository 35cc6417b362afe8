/** Textbook number theory in bigint, for the steps that a lesson takes as read. Nothing here is constant time. */

/** Returns x modulo the modulus. Unlike the result of %, it is never negative. */
export function mod(x: bigint, modulus: bigint): bigint {
  const remainder = x % modulus;
  return remainder < 0n ? remainder + modulus : remainder;
}

/** Computes a modular power by sliding windows. The base and the exponent must not be negative. */
export function power(base: bigint, exponent: bigint, modulus: bigint): bigint {
  const odds = [base % modulus];
  let square: bigint | undefined;
  let x = 1n % modulus;
  for (const window of windows(exponent)) {
    for (let i = 0; i < window.length; i++) x = (x * x) % modulus;
    if (window === '0') continue;
    const at = Number.parseInt(window, 2) >> 1;
    while (odds.length <= at) {
      square ??= (odds[0] * odds[0]) % modulus;
      odds.push((odds[odds.length - 1] * square) % modulus);
    }
    x = (x * odds[at]) % modulus;
  }
  return x;
}

/** Cuts an exponent's bits into single zeros and odd windows. A short one repays no table, so it goes bit by bit. */
export function windows(exponent: bigint): string[] {
  const bits = exponent.toString(2);
  return bits.match(bits.length > 64 ? /0|1(?:.{0,4}1)?/g : /./g) as string[];
}

/** One row of extended Euclid: remainder = s · modulus + t · value. */
export interface EuclidRow {
  quotient: bigint;
  remainder: bigint;
  s: bigint;
  t: bigint;
}

/**
 * Runs extended Euclid. Returns rows for the modulus and the value, then one for each division, down to remainder 0.
 */
export function euclidRows(value: bigint, modulus: bigint): EuclidRow[] {
  let above = { quotient: 0n, remainder: modulus, s: 1n, t: 0n };
  let row = { quotient: 0n, remainder: value, s: 0n, t: 1n };
  const rows = [above, row];
  while (row.remainder) {
    const quotient = above.remainder / row.remainder;
    const remainder = above.remainder % row.remainder;
    [above, row] = [row, { quotient, remainder, s: above.s - quotient * row.s, t: above.t - quotient * row.t }];
    rows.push(row);
  }
  return rows;
}

export function gcd(a: bigint, b: bigint): bigint {
  return euclidRows(a, b).at(-2)?.remainder ?? b;
}

/** The inverse of a value that is coprime to the modulus. */
export function inverse(value: bigint, modulus: bigint): bigint {
  const rows = euclidRows(mod(value, modulus), modulus);
  return mod(rows[rows.length - 2].t, modulus);
}
