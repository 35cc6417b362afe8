/* Division of a secret by a public divisor. A division instruction takes a time that depends on its operands, so this
 * multiplies by the divisor's reciprocal instead. */
#pragma once
#include "core/base.h"

enum { RECIPROCAL_BITS = 40, QUOTIENT_BITS = 64 - RECIPROCAL_BITS };

typedef struct {
  u32 value;
  u64 reciprocal;
} divisor;

typedef struct {
  u32 quotient, remainder;
} division;

INLINE divisor divisor_of(u32 value) { return (divisor){value, ((u64)1 << RECIPROCAL_BITS) / value}; }

/* Returns the quotient and the remainder of x / d. Needs: x < 2^40, x / d < 2^24 and d <= 2^24.
 * The reciprocal is 2^40 / d rounded down, so x times it is at most (x / d) 2^40 < 2^64. It is short by less than 1, so
 * the estimated quotient is short by at most 1, and one masked correction is enough. */
INLINE division divide(u64 x, divisor d) {
  CHECK(x >> RECIPROCAL_BITS == 0 && x / d.value >> QUOTIENT_BITS == 0);
  u32 estimate = (u32)(x * d.reciprocal >> RECIPROCAL_BITS);
  u32 excess = (u32)x - estimate * d.value - d.value;
  mask exact = mask_if_negative((i32)excess);
  return (division){estimate + 1 + exact, excess + (d.value & exact)};
}
