/* What both kinds of curve need to find the square roots of many points' coordinates. Everything here leaks. */
#pragma once
#include "coordinates.h"

/* Raises the z of each point to an exponent other than 0, of PADDED_WORDS words. The callers keep their scratch there.
 * Needs: z reduced. */
void raise_each_z_vartime(point *points, u32 count, const word *exponent);
/* Negates a reduced element unless the natural that it stands for has this parity. */
void give_parity_vartime(element *a, u32 is_odd);
