/* Digits in any radix. The reference recoder is in src/methods/fixed-base/radix.ts. */
#include "divide.h"
#include "recode.h"

typedef uint16_t __attribute__((may_alias)) half_word;

/* Each pass is a long division of k, 16 bits at a time. It divides by the largest power of the radix that `divide`
 * accepts, so that one pass gives several digits. */
NOINLINE void radix_digits(i32 *digits, word *k, u32 bits, u32 radix, u32 count) {
  u32 chunk = radix;
  while ((u64)chunk * radix <= 1U << QUOTIENT_BITS) chunk *= radix;
  divisor by_chunk = divisor_of(chunk);
  divisor by_radix = divisor_of(radix);
  half_word *limbs = (half_word *)k;
  /* `left` bounds the bits that remain of any k, so the length of a pass reveals nothing of this one. */
  for (i32 left = (i32)bits; count; left -= 31 - __builtin_clz(chunk)) {
    u32 rest = 0;
    for (i32 i = (left - 1) >> 4; i >= 0; i--) {
      division step = divide((u64)rest << 16 | limbs[i], by_chunk);
      limbs[i] = (uint16_t)step.quotient;
      rest = step.remainder;
    }
    for (u32 taken = 1; taken < chunk && count; taken *= radix, count--) {
      division step = divide(rest, by_radix);
      *digits++ = (i32)step.remainder;
      rest = step.quotient;
    }
  }
}

/* Writes `count` digits of k. A digit above `largest` is made negative, by taking the radix from it and adding 1 to the
 * next digit. The top digit has no next one, and stays as it is. */
EXPORT void recode_radix(i32 *digits, word *k, u32 bits, u32 radix, u32 count, u32 largest) {
  radix_digits(digits, k, bits, radix, count);
  for (u32 i = 0; i + 1 < count; i++) {
    mask borrow = mask_if_negative((i32)largest - digits[i]);
    digits[i] -= (i32)(radix & borrow);
    digits[i + 1] -= (i32)borrow;
  }
}
