/* What each kernel provides for the curve's field, in the folder integer/ or fma/. field.c builds the rest on it, and
 * field.h says what "reduced" means and which elements may be multiplied. Only the _vartime function leaks, and an
 * output may be the same element as any input. The exports are there so that the tests can drive them at their bounds.
 */
#pragma once
#ifdef FMA
#include "fma/element.h"
#else
#include "integer/element.h"
#endif

/* out1 = a1 b1 and out2 = a2 b2, reduced. They run in the two lanes of a vector, so two take as long as one would. */
EXPORT void field_multiply_two(element *out1, const element *a1, const element *b1, element *out2, const element *a2,
                               const element *b2);
/* out1 = a1 a1 and out2 = a2 a2, in the same way. */
EXPORT void field_square_two(element *out1, const element *a1, element *out2, const element *a2);
/* out = j a + k b, reduced. Needs: |j|, |k| <= 16; a and b each the sum or difference of at most three reduced
 * elements. */
EXPORT void field_combine(element *out, i32 j, const element *a, i32 k, const element *b);
/* out = a + sign b, reduced, for a sign of 1 or -1. Needs: a and b straight from a product, which may spare a carry. */
void field_join(element *out, const element *a, i32 sign, const element *b);

/* These move an element's own value, in whatever form the kernel holds it, from and to a natural of WORDS words. The
 * first may read 8 bytes past those words. The second needs a reduced element, and gives the least residue. */
void field_unpack(element *out, const word *a);
EXPORT void field_pack(word *out, const element *a);

/* A quick test that returns 0 for nearly all a and b that differ mod p, and never for two that do not. Needs: a - b as
 * for an operand of field_combine. */
u32 field_may_be_equal_vartime(const element *a, const element *b);
