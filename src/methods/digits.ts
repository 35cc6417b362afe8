/** These functions read big-endian exponents as digits. Nothing here is constant time. */
import { integerPower } from '../support/integer.js';

/** No digit is wider than this, so that a step of radix conversion stays exact, here and in wasm/recode/divide.h. */
export const MAX_DIGIT_BITS = 24;
export const MAX_RADIX = 1 << MAX_DIGIT_BITS;

/** The bit length of 0 <= x < 2^32. */
export const widthOf = (x: number): number => 32 - Math.clz32(x);
export const isPowerOfTwo = (x: number): boolean => (x & (x - 1)) === 0;

/** Bits `at` to `at + width - 1` of k, for a width of at most 25. */
export function bitsAt(k: Uint8Array, at: number, width: number): number {
  const end = (at & 7) + width;
  let window = 0;
  for (let i = k.length - 1 - (at >> 3), shift = 0; i >= 0 && shift < end; i--, shift += 8) window |= k[i] << shift;
  return (window >>> (at & 7)) & ((1 << width) - 1);
}

/** The least l with radix^l >= 2^bits. */
export function digitCount(radix: number, bits: number): number {
  if (isPowerOfTwo(radix)) return Math.ceil(bits / (widthOf(radix) - 1));
  const estimate = bits / Math.log2(radix);
  const nearest = Math.round(estimate);
  if (Math.abs(estimate - nearest) > 1e-8) return Math.ceil(estimate);
  return integerPower(BigInt(radix), nearest) >> BigInt(bits) ? nearest : nearest + 1;
}

/**
 * Returns 2^bits / radix^(count - 1), which bounds the top one of `count` digits. Tables are sized by it, so its
 * rounding makes it a little too large, never too small.
 */
export function topSpan(radix: number, bits: number, count: number): number {
  return 2 ** (bits - (count - 1) * Math.log2(radix) + 1e-9);
}

/** Writes the digits in radix 2^width, lowest first. This is the reference recoder for wasm/recode/window.c. */
export function windowDigits(digits: Int32Array, k: Uint8Array, bits: number, width: number): void {
  for (let at = 0, i = 0; at < bits; at += width) digits[i++] = bitsAt(k, at, width);
}

/** Writes `count` digits in any radix, lowest first. Each long division takes off as many digits as fit MAX_RADIX. */
export function radixDigits(digits: Int32Array, k: Uint8Array, bits: number, radix: number, count: number): void {
  let chunk = radix;
  while (chunk * radix <= MAX_RADIX) chunk *= radix;
  const limbs: number[] = [];
  for (let at = 0; at < bits; at += MAX_DIGIT_BITS) limbs.push(bitsAt(k, at, MAX_DIGIT_BITS));
  for (let i = 0, top = limbs.length - 1; i < count; ) {
    while (top > 0 && limbs[top] === 0) top--;
    let rest = 0;
    for (let j = top; j >= 0; j--) {
      const dividend = rest * MAX_RADIX + limbs[j];
      limbs[j] = Math.floor(dividend / chunk) | 0;
      rest = (dividend - limbs[j] * chunk) | 0;
    }
    for (let taken = 1; taken < chunk && i < count; taken *= radix) {
      digits[i++] = rest % radix;
      rest = (rest / radix) | 0;
    }
  }
}

/** Estimates the recoding steps of a radix conversion, whether by `radixDigits` or in C. */
export function conversionSteps(bits: number, count: number): number {
  return (bits * bits) / 200 + 3 * count;
}

/** Writes the non-adjacent form into bits + 1 zeroed digits. Each is 0, or odd and below 2^(width - 1) in size. */
export function nafDigits(digits: Int32Array, k: Uint8Array, bits: number, width: number): void {
  for (let at = 0, carry = 0; at <= bits; ) {
    // Each bit that equals the carry gives a digit of 0.
    const ahead = (bitsAt(k, at, MAX_DIGIT_BITS) ^ -carry) | MAX_RADIX;
    if (!(ahead & 1)) at += widthOf(ahead & -ahead) - 1;
    else {
      const window = bitsAt(k, at, width) + carry;
      carry = window >> (width - 1);
      digits[at] = window - (carry << width);
      at += width;
    }
  }
}
