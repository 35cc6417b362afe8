/* The constant-time recoders, which turn a secret exponent k into the digits of a program. Each has a reference recoder
 * in TypeScript, which says what its digits mean, and the tests compare the two digit for digit.
 *
 *   EXPORT void recode_<name>(i32 *digits, word *k, u32 bits, parameters...);
 *
 * Needs: k below 2^bits, in words_for(bits) words and NATURAL_PAD zero bytes; digits zeroed.
 * Gives: the digits, as scans and picks take them. k may be overwritten.
 * Leaks: bits and the parameters. */
#pragma once
#include "core/natural.h"

/* Writes the `count` digits of k in a radix of at most 2^24, lowest first. It divides k in place, so k is lost. */
void radix_digits(i32 *digits, word *k, u32 bits, u32 radix, u32 count);

/* out[i - 1] = 1 / i mod m for i = 1 .. count. Needs: each such i coprime to m and below it. Leaks: count and m. */
void small_inverses(i32 *out, u32 count, u32 m);

/* Maps 0 .. 2 half - 1 to the places -half .. -1, 1 .. half of a signed row. */
INLINE i32 signed_place(u32 pattern, u32 half) {
  i32 place = (i32)(pattern - half);
  return place + 1 + (i32)mask_if_negative(place);
}

/* A splitting recodes each row to a pair: the place of an entry in the row, and a bucket, counted from 0. This writes
 * the last pair, for the carry `top` that the rows leave. It puts the top entry, or its inverse if top < 0, into the
 * bucket of weight |top|. If top is 0, it puts the identity into the first bucket. */
INLINE void write_top_pair(i32 *pair, i32 top) {
  mask negative = mask_if_negative(top);
  i32 used = (i32)(~mask_if_equal((u32)top, 0) & 1);
  pair[0] = mask_negate(negative, used);
  pair[1] = mask_negate(negative, top) - used;
}
