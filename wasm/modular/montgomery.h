/* Products in one ring. They use its parts QUOTIENT, WIDE and COLUMNS as scratch, and an output may be an input. */
#pragma once
#include "modular/ring_layout.h"

/* The bytes that the running sums of one factor take (rows.h). */
u32 montgomery_sums_bytes(shape s);
/* Finds the running sums of MODULUS and MINUS_INVERSE. They are not saved with the constants, so this must be called
 * whenever an odd ring's constants have been set or restored, before any Montgomery product. */
EXPORT void montgomery_prepare(const ring *r);

/* out = a b / R mod m, with |out| <= |a b| / R + 0.51 m. So |out| < m if |a|, |b| <= 2 m, or if one factor is a digit
 * in radix R (limbs_unpack) and the other is itself the result of a product. */
void montgomery_multiply(const ring *r, limb *out, const limb *a, const limb *b);
/* out = a a / R mod m, under the same bound. It takes a quarter fewer limb products. */
void montgomery_square(const ring *r, limb *out, const limb *a);
/* out = a / R mod m, with |out| < m. This takes a out of Montgomery form. */
void montgomery_leave(const ring *r, limb *out, const limb *a);
/* out = natural / R mod m, with |out| <= R / 8 + 0.51 m. Needs: natural < 2^bits <= R R / 8. */
void montgomery_reduce_natural(const ring *r, limb *out, const word *natural, u32 bits);

/* out = a b mod 2^(w limbs), for an even count of limbs up to n. The modulus takes no part. */
void multiply_low(const ring *r, limb *out, const limb *a, const limb *b, u32 limbs);
