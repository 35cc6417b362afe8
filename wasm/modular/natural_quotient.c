/* Exact division, after Jebelean, "An algorithm for exact division". If an odd d divides a, then the quotient's lowest
 * word is a / d mod 2^32. Taking that multiple of d from a clears its lowest word, and the next word follows in the
 * same way. So no word of the quotient is guessed or corrected, and the divisor's bit length need not be known.
 *
 * Every function leaks its lengths and nothing else, not even the divisor's count of trailing zeros. */
#include "core/natural.h"

/* Divides x by 2^shift under the mask. The shift is a power of two, so it is either part of a word or whole words. */
static void shift_right_if(mask m, word *x, u32 words, u32 shift) {
  for (u32 i = 0; i < words; i++) {
    word shifted = i + shift / 32 < words ? (word)bits_at(x, 32 * i + shift) : 0;
    x[i] = mask_choose(m, shifted, x[i]);
  }
}

/* Returns 0 just when 2^shift divides x, for a shift that is a power of two. */
static word low_bits(const word *x, u32 words, u32 shift) {
  if (shift < 32) return x[0] & ((1U << shift) - 1);
  word any = 0;
  for (u32 i = 0; i < shift / 32 && i < words; i++) any |= x[i];
  return any;
}

/* Takes q d + borrow 2^(32 words) from the words + 1 words at a, and returns the new borrow, which is 0 or 1. A step's
 * sum is at most (2^32 - 1)^2 + 2 (2^32 - 1) = 2^64 - 1, so it cannot overflow. */
static NOINLINE u32 subtract_multiple(word *a, const word *d, u32 words, word q, u32 borrow) {
  /* As a - x = ~(~a + x), the subtraction is done as an addition, which needs only one carry. */
  u64 sum = 0;
  for (u32 i = 0; i < words; i++, sum >>= 32) {
    sum += (u64)d[i] * q + ~a[i];
    a[i] = ~(word)sum;
  }
  sum += (u64)borrow + ~a[words];
  a[words] = ~(word)sum;
  return (u32)(sum >> 32);
}

/* If d divides a, this leaves a / d in a, and returns 1. Otherwise it returns 0. Either way it spoils d.
 * Needs: d > 0, in d_words words; a is below 2^(32 a_words), and has room for a_words + d_words words. */
EXPORT u32 natural_divide_exactly(word *a, u32 a_words, word *d, u32 d_words) {
  /* First d is made odd. It has fewer than 32 d_words trailing zeros, so shifts by falling powers of two remove them
   * all. Each shift applies to a too, and must drop only zeros there. */
  word left_over = 0;
  for (u32 shift = 1U << (31 - __builtin_clz(32 * d_words - 1)); shift; shift /= 2) {
    mask divides = mask_if_equal(low_bits(d, d_words, shift), 0);
    left_over |= low_bits(a, a_words, shift) & divides;
    shift_right_if(divides, a, a_words, shift);
    shift_right_if(divides, d, d_words, shift);
  }
  CHECK(d[0] & 1);

  /* An odd number is its own inverse modulo 8, and each of Newton's steps doubles the right bits. */
  word inverse = d[0];
  for (int i = 0; i < 4; i++) inverse *= 2 - d[0] * inverse;
  u32 borrow = 0;
  for (u32 i = 0; i < a_words; i++) {
    word q = a[i] * inverse;
    borrow = subtract_multiple(a + i, d, d_words, q, borrow);
    CHECK(a[i] == 0);
    a[i] = q;
  }

  /* The words above the quotient now hold (a - q d) / 2^(32 a_words). That is smaller in size than d, so it is 0 just
   * when those words are. */
  return natural_is_zero(a + a_words, d_words) & (left_over == 0);
}
