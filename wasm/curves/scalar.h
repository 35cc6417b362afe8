/* A scalar is a carried residue modulo the group's order n, in [0, n) and not in Montgomery form. The exported
 * functions take and give naturals of WORDS words instead. Nothing here leaks, and an output may be an input. */
#pragma once
#include "residue.h"

static const residue ORDER = {ORDER_LIMBS};

/* out = a b mod n. Needs: a carried, in [0, R); b a scalar. */
void scalar_multiply(residue *out, const residue *a, const residue *b);
/* out = a + b mod n, for scalars a and b. */
void scalar_add(residue *out, const residue *a, const residue *b);
/* The reciprocal of a scalar k is R / k mod n, so that a division by k takes one Montgomery product.
 * out = a / k mod n. Needs: a carried, in [0, R); `reciprocal` that of k, as a natural. */
void scalar_divide(residue *out, const residue *a, const word *reciprocal);

/* These find the reciprocals of `count` >= 1 scalars by one inversion (Montgomery's trick), and take 1 in place of a 0.
 * The first writes to `product`, of PADDED_WORDS words, the number that the caller must invert modulo n. The second
 * takes that inverse. It returns a mask of whether it was right, as a fault in it would spoil them all. */
void scalars_start_reciprocals(word *product, listed *reciprocals, const listed *scalars, u32 count);
mask scalars_end_reciprocals(const word *inverse, listed *reciprocals, const listed *scalars, u32 count);

/* 1 if a < n, else 0, for any carried a >= 0. */
u32 scalar_is_reduced(const residue *a);

/* out = m ? n - k : k, for naturals of WORDS words. Needs: k < n. */
void scalar_negate_if(word *out, const word *k, mask m);

/* out = wide mod n. Needs: wide below R^2, and 2 WORDS words long. */
EXPORT void scalar_reduce(word *out, const word *wide);
/* out = k if k is odd, else n - k, which is odd because n is. Since (n - k) P = -(k P), a method for odd scalars then
 * serves every k, if point_negate_if_even corrects its result. Needs: k < n. */
EXPORT void scalar_make_odd(word *out, const word *k);
