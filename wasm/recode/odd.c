/* Writes k | 1 with odd signed digits in radix 2^width, each as its place in a signed row. One more digit follows,
 * which is -1 if k was even and else 0. Its reference recoder is in src/methods/fixed-base/radix.ts. */
#include "recode.h"

EXPORT void recode_odd(i32 *digits, word *k, u32 bits, u32 width) {
  u32 half = 1U << (width - 1);
  u32 at = 0;
  for (; at + width < bits; at += width) *digits++ = signed_place((u32)bits_at(k, at + 1) & (2 * half - 1), half);
  digits[0] = (i32)bits_at(k, at + 1) + 1;
  digits[1] = (i32)(k[0] & 1) - 1;
}
