#include "field.h"

static const residue R_SQUARED = {FIELD_R_SQUARED};

NOINLINE void field_add(residue *out, const residue *a, const residue *b) {
  UNROLL for (int i = 0; i < LIMBS; i++) out->limb[i] = a->limb[i] + b->limb[i];
}

NOINLINE void field_subtract(residue *out, const residue *a, const residue *b) {
  UNROLL for (int i = 0; i < LIMBS; i++) out->limb[i] = a->limb[i] - b->limb[i];
}

void field_invert(residue *out, const residue *a) {
  *out = *a;
  residue_normalize(out, &PRIME);
  residue_invert(out, out, &PRIME);
  /* a holds x R, so out is now 1 / (x R), where R / x is wanted. Each product with R^2 supplies one factor of R. */
  field_multiply(out, out, &R_SQUARED);
  field_multiply(out, out, &R_SQUARED);
}

void field_power_vartime(residue *out, const residue *a, const word *exponent) {
  *out = ONE;
  for (int bit = FIELD_BITS - 1; bit >= 0; bit--) {
    field_square(out, out);
    if (exponent[bit / 32] >> (bit % 32) & 1) field_multiply(out, out, a);
  }
}

mask field_is_zero(const residue *a) {
  residue least = *a;
  residue_normalize(&least, &PRIME);
  return residue_is_zero(&least);
}

u32 field_is_zero_vartime(const residue *a) {
  /* If a = k p, then its low limb times -1 / p is -k mod 2^LIMB_BITS, with |k| < 8. For any other a that number is
   * almost never so small, so most calls end here. */
  if ((((u32)a->limb[0] * FIELD_MINUS_INVERSE + 8) & LIMB_MASK) > 16) return 0;
  residue reduced;
  field_combine(&reduced, 1, a, 0, a);
  return field_is_zero(&reduced) & 1;
}

void field_from_natural(residue *out, const word *a) {
  residue_unpack(out, a);
  field_multiply(out, out, &R_SQUARED);
}

void field_to_natural(word *out, const residue *a) {
  residue plain;
  field_multiply(&plain, a, &UNIT);
  residue_normalize(&plain, &PRIME);
  residue_pack(out, &plain);
}
