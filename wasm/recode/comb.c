/* Writes a digit for each column of a comb: the pattern of the bits under its teeth. A signed comb stands for k | 1, so
 * it gets one more digit, which is -1 if k was even and else 0. Its reference recoder is in
 * src/methods/fixed-base/comb.ts. */
#include "recode.h"

EXPORT void recode_comb(i32 *digits, word *k, u32 bits, u32 teeth, u32 is_signed) {
  u32 columns = (bits + teeth - 1) / teeth;
  u32 half = 1U << (teeth - 1);
  for (u32 column = 0; column < columns; column++) {
    u32 pattern = 0;
    for (u32 at = column + is_signed, tooth = 0; at < bits; at += columns, tooth++) {
      pattern |= (k[at >> 5] >> (at & 31) & 1) << tooth;
    }
    digits[column] = (i32)pattern;
  }
  if (!is_signed) return;
  digits[columns - 1] |= (i32)half;
  for (u32 column = 0; column < columns; column++) digits[column] = signed_place((u32)digits[column], half);
  digits[columns] = (i32)(k[0] & 1) - 1;
}
