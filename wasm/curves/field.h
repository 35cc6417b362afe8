/* The curve's field, on residues in Montgomery form: x is held as x R mod p. product.h declares the products.
 *
 * An element is "reduced" if it is carried and lies in (-p, 2 p). Every coordinate of a point is reduced, and so is
 * every element that these functions give, except for field_add and field_subtract, which do not carry. Their results
 * are called a "sum" and a "difference". Two bounds govern what may be multiplied:
 *
 *   Width: an element's width is the size of its largest limb over 2^LIMB_BITS, rounded up. It is 1 for a reduced
 *   element, its negative, or a difference of two, and 2 for a sum. The widths of two factors must multiply to at
 *   most 3, so a sum must never be multiplied by a sum.
 *
 *   Size: a product lies within |a b| / R of [0, p), so it is reduced if |a b| <= 32 p^2. A sum or a difference of
 *   two reduced elements is below 4 p in size, so any two of them meet this bound.
 *
 * Only the _vartime functions leak. An output may be the same element as any input. */
#pragma once
#include "product.h"

static const residue ONE = {FIELD_ONE};

INLINE void field_multiply(residue *out, const residue *a, const residue *b) {
  field_multiply_two(out, a, b, out, a, b);
}
INLINE void field_square(residue *out, const residue *a) { field_square_two(out, a, out, a); }

/* out = a + b and out = a - b, limb by limb, without carrying. */
void field_add(residue *out, const residue *a, const residue *b);
void field_subtract(residue *out, const residue *a, const residue *b);

/* out = 1 / a, or 0 for 0. Needs: a reduced. */
void field_invert(residue *out, const residue *a);
/* out = a^exponent, for a public exponent of WORDS words. out must not be a. */
void field_power_vartime(residue *out, const residue *a, const word *exponent);

/* Returns a mask of whether a = 0 mod p. Needs: a reduced. */
mask field_is_zero(const residue *a);
/* Returns 1 if a = 0 mod p, else 0. Needs: a width of at most 3, and |a| < 8 p. */
u32 field_is_zero_vartime(const residue *a);

/* These convert between an element and the natural of WORDS words that it stands for. A natural comes out below p. */
void field_from_natural(residue *out, const word *a);
void field_to_natural(word *out, const residue *a);
