/* A sum of many entries, as two halves. One addition cannot keep both lanes of a vector full: its sums and differences
 * come one at a time, and each two products must be gathered from four elements. Two additions can, as pairs (pair.h).
 *
 * `flags` are the instruction's. Nothing leaks unless they hold FLAG_PUBLIC. */
#pragma once
#include "coordinates.h"
#include "pair.h"

/* Adds to p the first entries in `count` slots, as group_multiply_entries does, and returns how many. That is all of
 * them or all but one, or else none, if the halves would not be faster or their formula does not serve. */
u32 add_in_halves(point *p, const u8 *slots, const mask *inverses, u32 count, u32 flags);

/* Two points, one in each lane, and an entry for each. */
typedef struct {
  pair x, y, z, t;
} two_points;
typedef struct {
  pair coordinate[ENTRY_COORDINATES];
} two_entries;

void two_points_set(two_points *out, const point *first, const point *second);
void two_points_get(point *first, point *second, const two_points *p);

INLINE void two_entries_unpack(two_entries *out, const u8 *first, const u8 *second) {
  UNROLL for (int i = 0; i < ENTRY_COORDINATES; i++) {
    pair_unpack(&out->coordinate[i], (const word *)first + i * WORDS, (const word *)second + i * WORDS);
  }
}

/* Each kind of curve has these three steps, in its own folder. */

/* Returns 1 if the halves' formula may be tried on these entries, and then brings p to the coordinates that it needs.
 */
u32 halves_start(point *p, const u8 *slots, u32 count, u32 flags);
/* Adds to each half its entry, or the negative under its mask. It uses q as scratch. */
void halves_add(two_points *p, two_entries *q, const mask inverse[2]);
/* Sets p to the sum of the halves, which it may change, and returns 1. If the formula has met an exception, it returns
 * 0 and leaves p as it is. */
u32 halves_join(point *p, point *first, point *second, u32 flags);
