/* The sums of a batch, by affine additions (affine.h). Each item's entries are summed as a tree, and a level of all the
 * trees takes one inversion.
 *
 * Exceptions. The chord fails if a point is at infinity, or if the two are equal or opposite, and its run of 0 would
 * then spoil the whole level. That cannot happen here, for any scalar, because only entries with FLAG_DISTINCT come in.
 * They are the odd digits of a radix R, in all of l rows but the last (src/methods/fixed-base/radix.ts).
 *
 *   Each node of a tree is m P, where m sums +-d R^i over some of those rows, and so are the sum and the difference of
 * two nodes. The lowest of its rows makes m an odd multiple of a power of two, so m is not 0. And |m| < R^(l - 1),
 * which is at most 2^(bits - 1) for an order n of that many bits. So n does not divide m, and m P is finite.
 *
 * That needs only P's order to be n, so it holds on P-256, P-384, P-521 and secp256k1 alike: each has a prime number
 * of points, and a table's point is checked to be finite and on the curve. The last row can reach an exception, for the
 * scalar 0 and for a few that depend on the curve's n. So the interpreter adds that row afterwards, item by item, by
 * the complete formula or under FLAG_PUBLIC with real branches. No item can disturb another. */
#include "affine.h"
#include "formulas.h"

_Static_assert(sizeof(two_affine) <= sizeof(point), "TypeScript sizes the scratch in points");

/* Adds to every row i that is a multiple of 2 step the row i + step. A row has `pairs` pairs. Returns a mask of whether
 * the shared inverse was right. */
static mask add_level(two_affine *points, u32 rows, u32 pairs, u32 step) {
  pair all;
  pair_set(&all, &ONE, &ONE);
  u32 i = 0;
  for (; i + step < rows; i += 2 * step) additions_start(points + i * pairs, points + (i + step) * pairs, pairs, &all);
  additions_invert(&all);
  while (i) {
    i -= 2 * step;
    additions_end(points + i * pairs, points + (i + step) * pairs, pairs, &all);
  }
  return additions_were_right(&all);
}

/* Unpacks the entries of two items into a column of pairs, and negates those whose digit is negative. */
static NOINLINE void load_pair(two_affine *p, u32 pairs, const instruction *code, u32 rows, const u8 *first,
                               const u8 *second, const i32 *first_digits, const i32 *second_digits) {
  for (u32 i = 0; i < rows; i++, p += pairs, first += SLOT_BYTES, second += SLOT_BYTES) {
    CHECK(i ? code[i].op == OP_MULTIPLY_SCAN && code[i].flags & FLAG_DISTINCT : code[i].op == OP_LOAD_SCAN);
    const mask negative[2] = {mask_if_negative(first_digits[code[i].c]), mask_if_negative(second_digits[code[i].c])};
    pair_unpack(&p->x, (const word *)first, (const word *)second);
    pair_unpack(&p->y, (const word *)first + WORDS, (const word *)second + WORDS);
    pair_negate_if(&p->y, negative);
  }
}

u32 batch_sum_rows(point *sums, const instruction *code, u32 rows, const i32 *digits, const u8 *slots, u32 items,
                   u32 digits_apart, u32 slots_apart, void *room) {
  two_affine *scratch = room;
  const u32 pairs = (items + 1) / 2;
  for (u32 j = 0; j < items; j += 2) {
    /* An odd last item fills both lanes. */
    const u32 next = j + 1 < items ? j + 1 : j;
    load_pair(scratch + j / 2, pairs, code, rows, slots + j * slots_apart, slots + next * slots_apart,
              digits + j * digits_apart, digits + next * digits_apart);
  }
  mask is_right = ~0U;
  for (u32 step = 1; step < rows; step *= 2) is_right &= add_level(scratch, rows, pairs, step);
  for (u32 j = 0; j < items; j++) {
    element x[2], y[2];
    pair_get(x, x + 1, &scratch[j / 2].x);
    pair_get(y, y + 1, &scratch[j / 2].y);
    /* With z and t both 1 any form would be right, so this takes the one that the next addition wants. */
    sums[j] = (point){x[j % 2], y[j % 2], ONE, ONE, code->flags & FLAG_PUBLIC ? XYZZ : PROJECTIVE};
  }
  return is_right & 1;
}
