/* Moving points in and out of the interpreter's registers, on either kind of curve. point.c also implements
 * group_invert and group_finish (core/group.h). Only the _vartime functions leak. */
#pragma once
#include "coordinates.h"

/* The group to give the interpreter. */
EXPORT const group *curve_group(void);
/* Sets p from naturals below the prime. Returns 1 if they lie on the curve, else 0. */
EXPORT u32 point_load_vartime(point *p, const word *x, const word *y);
/* Writes p's affine coordinates as naturals, with (0, 0) for the point at infinity. Spoils p. */
EXPORT void point_store(word *x, word *y, point *p);
/* Undoes scalar_make_odd on a multiple. */
EXPORT void point_negate_if_even(point *p, const word *k);
