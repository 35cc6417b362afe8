/* The regular m0m1 splitting. Its reference recoder is in src/methods/fixed-base/regular-rns-split.ts.
 * It writes rows + 1 pairs, and uses the m1 digits after them as scratch, which it clears. Needs: m0 m1 <= 2^20. */
#include "divide.h"
#include "recode.h"

EXPORT void recode_regular_rns(i32 *pairs, word *k, u32 bits, u32 m0, u32 m1, u32 rows) {
  /* The plain digits share the pairs' memory. They lie far enough up that each is read before a pair overwrites it. */
  i32 *digits = pairs + rows + 2;
  i32 *inverses = digits + rows;
  radix_digits(digits, k, bits, m0 * m1, rows);
  small_inverses(inverses, m1, m0);
  divisor by_m0 = divisor_of(m0);
  divisor by_m1 = divisor_of(m1);
  u32 carry = 0;
  for (u32 row = 0; row < rows; row++, pairs += 2) {
    /* Write digit - carry = b + m1 y, with 1 <= b <= m1 and -1 <= y < m0. The remainder of this division is b - 1, and
     * its quotient is y + 1. */
    division split = divide((u32)digits[row] + m1 - 1 - carry, by_m1);
    u32 inverse = 0;
    for (u32 i = 0; i < m1; i++) inverse |= (u32)inverses[i] & mask_if_equal(i, split.remainder);
    /* u = y / b mod m0. The product is below 2 m0^2 <= 2^39, so `divide` accepts it. */
    u32 u = divide((u64)(split.quotient + m0 - 1) * inverse, by_m0).remainder;
    carry = divide((split.remainder + 1) * u + 1 - split.quotient, by_m0).quotient;
    pairs[0] = (i32)u + 1;
    pairs[1] = (i32)split.remainder;
  }
  write_top_pair(pairs, (i32)carry);
  __builtin_memset(inverses, 0, m1 * sizeof *inverses);
}
