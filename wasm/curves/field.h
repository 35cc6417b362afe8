/* The curve's field, on residues in Montgomery form: x is held as x R mod p.
 *
 * An element is "reduced" if it is carried and lies in (-p, 2 p). Every coordinate of a point is, and so is every
 * result below, but for sums and differences, which do not carry. Two bounds govern what may be multiplied:
 *
 *   Width: the largest limb over 2^LIMB_BITS. It is 1 for a reduced element, its negative, or a difference of two,
 *   and 2 for a sum. The widths of two factors must multiply to at most 3: so never a sum times a sum.
 *
 *   Size: a product lies within |a b| / R of [0, p), so it is reduced if |a b| <= 32 p^2. A sum or a difference of
 *   two reduced elements is below 4 p in size, so any two of them will do.
 *
 * Only the _vartime functions leak. An output may be the same element as any input. */
#pragma once
#include "product.h"

static const residue ONE = {FIELD_ONE};

INLINE void field_multiply(residue *out, const residue *a, const residue *b) {
  field_multiply_two(out, a, b, out, a, b);
}
INLINE void field_square(residue *out, const residue *a) { field_square_two(out, a, out, a); }

void field_add(residue *out, const residue *a, const residue *b);
void field_subtract(residue *out, const residue *a, const residue *b);

/* out = 1 / a, or 0 for 0. Needs: a reduced. */
void field_invert(residue *out, const residue *a);
/* out = a^exponent for a public exponent of WORDS words. out may not be a. */
void field_power_vartime(residue *out, const residue *a, const word *exponent);

/* Needs: a reduced. */
mask field_is_zero(const residue *a);
/* Needs: a width of at most 3, and |a| < 8 p. */
u32 field_is_zero_vartime(const residue *a);

/* Between the Montgomery form and a natural of WORDS words, which comes out below p. */
void field_from_natural(residue *out, const word *a);
void field_to_natural(word *out, const residue *a);
