/* The curve's field. The point formulas are written once over this interface, and each kernel has its own elements
 * (integer/element.h and fma/element.h), which argue that the following rules keep them within their bounds.
 *
 * Every coordinate of a point is "reduced", and so is every element that these functions and those of product.h give,
 * except for field_add and field_subtract, which do not carry. Their results on reduced elements are called a "sum" and
 * a "difference". Reduced elements, sums and differences may be multiplied in any pairs, but never a sum by a sum.
 *
 * Only the _vartime functions leak. An output may be the same element as any input. */
#pragma once
#include "product.h"

extern const element ZERO, ONE;

INLINE void field_multiply(element *out, const element *a, const element *b) {
  field_multiply_two(out, a, b, out, a, b);
}
INLINE void field_square(element *out, const element *a) { field_square_two(out, a, out, a); }

/* out = a + b and out = a - b, limb by limb, without carrying. */
void field_add(element *out, const element *a, const element *b);
void field_subtract(element *out, const element *a, const element *b);

/* Negates a under the mask. The result may be multiplied as a difference may. */
INLINE void field_negate_if(element *a, mask m) {
  UNROLL for (int i = 0; i < ELEMENT_LIMBS; i++) a->limb[i] = limb_negate(m, a->limb[i]);
}

/* Exchanges a and b under the mask. */
INLINE void field_swap_if(element *a, element *b, mask m) {
  UNROLL for (int i = 0; i < ELEMENT_LIMBS; i++) {
    limb_bits x = bits_of(a->limb[i]), y = bits_of(b->limb[i]), change = (x ^ y) & (limb_bits)(i32)m;
    a->limb[i] = limb_of(x ^ change);
    b->limb[i] = limb_of(y ^ change);
  }
}

/* out = m ? a : b */
void field_choose(element *out, mask m, const element *a, const element *b);
/* Returns a mask of whether every limb is 0. Other multiples of p do not count, so this is for an entry's coordinates.
 */
mask field_is_blank(const element *a);

/* out = 1 / a, or 0 for 0. Unless `scalar` is null, that natural of PADDED_WORDS words is inverted modulo the order
 * too, which takes no more time. Needs: a reduced; the scalar below the order. */
void field_invert(element *out, const element *a, word *scalar);

/* Returns a mask of whether a = 0 mod p. Needs: a reduced. */
mask field_is_zero(const element *a);
/* The same for a = 1. */
mask field_is_one(const element *a);
/* Returns 1 if a = 0 mod p, else 0. Needs: a sum or difference of at most three reduced elements. */
u32 field_is_zero_vartime(const element *a);
/* Returns 1 if a = b mod p, else 0. Needs: a reduced; b reduced, a sum or a difference. */
u32 field_are_equal_vartime(const element *a, const element *b);

/* These convert between elements and the naturals of WORDS words that they stand for, two at a time or one. A natural
 * comes out below p. */
void field_from_naturals(element *out1, const word *a1, element *out2, const word *a2);
void field_to_naturals(word *out1, const element *a1, word *out2, const element *a2);
INLINE void field_from_natural(element *out, const word *a) { field_from_naturals(out, a, out, a); }
INLINE void field_to_natural(word *out, const element *a) { field_to_naturals(out, a, 0, a); }
