/* Writes the digits of k in radix 2^width, lowest first. Its reference recoder is windowDigits. */
#include "recode.h"

EXPORT void recode_window(i32 *digits, word *k, u32 bits, u32 width) {
  for (u32 at = 0; at < bits; at += width) *digits++ = (i32)(bits_at(k, at) & ((1U << width) - 1));
}
