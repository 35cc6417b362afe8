/* The splitting for a prime radix, which writes each digit x as +-a / b mod radix, with a < bound. Its reference
 * recoder is in src/methods/fixed-base/prime-split.ts. It writes rows + 1 pairs, and uses the radix / bound digits
 * after them as scratch, which it clears. Needs: radix <= 2^20.
 *
 * The reference finds a and b by Euclid's algorithm, which would branch on x. Euclid's answer is the least b for which
 * b x mod radix lies within bound - 1 of 0 or of the radix. So this tries every b, from the largest down, and keeps the
 * last that does. */
#include "divide.h"
#include "recode.h"

EXPORT void recode_prime(i32 *pairs, word *k, u32 bits, u32 radix, u32 bound, u32 rows) {
  u32 width = radix / bound;
  /* The plain digits share the pairs' memory. They lie far enough up that each is read before a pair overwrites it. */
  i32 *digits = pairs + rows + 2;
  i32 *inverses = digits + rows;
  radix_digits(digits, k, bits, radix, rows);
  small_inverses(inverses, width, radix);
  divisor by_radix = divisor_of(radix);
  i32 carry = 0;
  for (u32 row = 0; row < rows; row++, pairs += 2) {
    i32 x = digits[row] - carry;
    u32 reduced = divide((u32)(x + (i32)radix), by_radix).remainder;
    u32 multiple = divide((u64)reduced * width, by_radix).remainder;
    u32 b = 0, inverse = 0, found = 0;
    for (u32 i = width; i; i--) {
      mask near = mask_if_negative((i32)((multiple - bound) | (radix - bound - multiple)));
      b = mask_choose(near, i, b);
      inverse = mask_choose(near, (u32)inverses[i - 1], inverse);
      found = mask_choose(near, multiple, found);
      multiple -= reduced;
      multiple += radix & mask_if_negative((i32)multiple);
    }
    mask negative = ~mask_if_negative((i32)(found - bound));
    mask used = ~mask_if_equal(found, 0);
    u32 a = mask_choose(negative, radix - found, found);
    /* The carry is (+-a inverse - x) / radix, but `divide` takes no negative number. So the sign is set aside, which
     * leaves a inverse -+ x. That is a multiple of the radix, at least -radix and below 2^40 - radix, so it is divided
     * with one radix added. */
    i64 size = (i64)a * inverse - mask_negate(negative, x);
    carry = mask_negate(negative, (i32)divide((u64)(size + radix), by_radix).quotient - 1);
    pairs[0] = mask_negate(negative, (i32)(b & used));
    pairs[1] = (i32)((a - 1) & used);
  }
  write_top_pair(pairs, -carry);
  __builtin_memset(inverses, 0, width * sizeof *inverses);
}
