/* The steps by which two terms climb to their multiples together, one in each lane (multiples.c). Each kind of curve
 * has them in its own folder. Everything here leaks. */
#pragma once
#include "digits.h"
#include "halves.h"

/* This many terms are prepared together. Their tables fit the second-level cache, and share their inversions. */
enum { LADDER_TERMS = 128 };

/* The bytes of scratch that ladder_fill_tables needs. */
u32 ladder_scratch_bytes(void);
/* Fills in the tables of up to LADDER_TERMS terms, whose first entries have been set. Returns a mask of whether every
 * inversion was right. Needs: points of the generator's order, as point_load leaves them. */
mask ladder_fill_tables(term *terms, u32 count, void *scratch);

/* p = 2^WINDOW_BITS p */
void ladder_double(two_points *p);
/* Adds to each lane its term's multiple by a digit other than 0. On a Weierstrass curve p is in Jacobian form, and the
 * result is wrong if a lane is at infinity, or equal or opposite to what it adds. */
void ladder_add(two_points *p, const term *terms[2], const u32 digits[2]);
