/* Moving points in and out of the interpreter's registers, on either kind of curve. point.c also implements
 * group_invert, group_multiply_entries and group_finish (core/group.h). Only the _vartime functions leak. */
#pragma once
#include "coordinates.h"

/* Returns the curve's group, to be passed to program_stage and program_run. */
EXPORT const group *curve_group(void);
/* Sets p to (x, y), which are naturals below the prime. This undoes point_store, for the point at infinity too. */
EXPORT void point_load(point *p, const word *x, const word *y);
/* Leaves the affine coordinates of each of `count` >= 1 points in its x and y, with (0, 0) for a Weierstrass curve's
 * point at infinity. The other coordinates are then meaningless, so the point must not be computed with again. Unless
 * `scalars` is null, it also writes the reciprocals (scalar.h) of as many scalars. All of them share one inversion.
 * Returns 1, or 0 if a fault has spoilt that inversion. */
EXPORT u32 points_make_affine(point *points, u32 count, listed *reciprocals, const listed *scalars);
/* Writes the coordinates of a point that has been made affine, as naturals. */
EXPORT void point_store(word *x, word *y, const point *p);
/* As point_store, for the point of a nonce or a key. Returns 1 if what it wrote is a finite point of the curve, else 0.
 * A fault in the field's arithmetic, such as an engine that has stopped fusing, all but surely leaves the curve. x and
 * y need PADDED_WORDS words each. */
u32 point_store_checked(word *x, word *y, const point *p);
/* Negates p if k is even. If p is the multiple of a point by scalar_make_odd(k), that leaves its multiple by k. */
EXPORT void point_negate_if_even(point *p, const word *k);
