/* Two operations on naturals that no curve needs. The product joins residues by the Chinese remainder theorem, and the
 * shift takes a power of two out of a number. */
#include "core/natural.h"

/* out = a b + addend, in a_words + b_words words. Needs: addend has a_words words; out overlaps no input; b_words >= 1.
 * A step's sum is at most (2^32 - 1)^2 + 2 (2^32 - 1) = 2^64 - 1, so it cannot overflow. */
EXPORT void natural_multiply_add(word *out, const word *a, u32 a_words, const word *b, u32 b_words,
                                 const word *addend) {
  for (u32 j = 0; j < b_words; j++, addend = ++out) {
    u64 sum = 0;
    for (u32 i = 0; i < a_words; i++, sum >>= 32) {
      sum += (u64)a[i] * b[j] + addend[i];
      out[i] = (word)sum;
    }
    out[a_words] = (word)sum;
  }
}

/* out = a / 2^shift, rounded down. Needs: the result fits in `words` words. Leaks: the shift and the length. */
EXPORT void natural_shift_right(word *out, const word *a, u32 shift, u32 words) {
  for (u32 i = 0; i < words; i++) out[i] = (word)bits_at(a, shift + 32 * i);
}
