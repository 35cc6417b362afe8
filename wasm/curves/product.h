/* The field's operations that reduce modulo p, on which field.c builds the rest. Each gives a reduced result, and
 * field.h says what that means and which elements may be multiplied. Nothing here leaks, and an output may be the same
 * element as any input. They are exported so that the tests can drive them at their bounds. */
#pragma once
#include "residue.h"

static const residue PRIME = {FIELD_PRIME};

/* out1 = a1 b1 and out2 = a2 b2. They run in the two lanes of a vector, so two take as long as one would. */
EXPORT void field_multiply_two(residue *out1, const residue *a1, const residue *b1, residue *out2, const residue *a2,
                               const residue *b2);
/* out1 = a1 a1 and out2 = a2 a2, in the same way. */
EXPORT void field_square_two(residue *out1, const residue *a1, residue *out2, const residue *a2);
/* out = j a + k b. Needs: |j|, |k| <= 16; widths of at most 3. */
EXPORT void field_combine(residue *out, i32 j, const residue *a, i32 k, const residue *b);
