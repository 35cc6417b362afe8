#include "field.h"

const element ZERO = {{0}}, ONE = {FIELD_ONE};

/* An element holds x R, where R is 1 unless the kernel uses Montgomery's form. A product divides by R. */
static const element R_SQUARED = {FIELD_R_SQUARED}, UNIT = {{1}};

NOINLINE void field_add(element *out, const element *a, const element *b) {
  UNROLL for (int i = 0; i < ELEMENT_LIMBS; i++) out->limb[i] = a->limb[i] + b->limb[i];
}

NOINLINE void field_subtract(element *out, const element *a, const element *b) {
  UNROLL for (int i = 0; i < ELEMENT_LIMBS; i++) out->limb[i] = a->limb[i] - b->limb[i];
}

NOINLINE void field_choose(element *out, mask m, const element *a, const element *b) {
  for (int i = 0; i < ELEMENT_LIMBS; i++) {
    limb_bits otherwise = bits_of(b->limb[i]);
    out->limb[i] = limb_of(otherwise ^ ((bits_of(a->limb[i]) ^ otherwise) & (limb_bits)(i32)m));
  }
}

mask field_is_blank(const element *a) {
  u64 any = 0;
  UNROLL for (int i = 0; i < ELEMENT_LIMBS; i++) any |= magnitude_bits(a->limb[i]);
  return mask_if_equal((u32)(any | any >> 32), 0);
}

void field_invert(element *out, const element *a, word *scalar) {
  word value[PADDED_WORDS] = {0};
  field_pack(value, a);
  invert_two(value, PRIME_WORDS, scalar ? scalar : value, scalar ? ORDER_WORDS : PRIME_WORDS);
  /* That is 1 / (x R), where R / x is wanted. Each product with R^2 supplies one factor of R. */
  field_from_natural(out, value);
  field_multiply(out, out, &R_SQUARED);
}

mask field_is_zero(const element *a) {
  word value[WORDS];
  field_pack(value, a);
  return mask_from_bit(natural_is_zero(value, WORDS));
}

mask field_is_one(const element *a) {
  element difference;
  field_combine(&difference, 1, a, -1, &ONE);
  return field_is_zero(&difference);
}

u32 field_are_equal_vartime(const element *a, const element *b) {
  if (!field_may_be_equal_vartime(a, b)) return 0;
  element difference;
  field_combine(&difference, 1, a, -1, b);
  return field_is_zero(&difference) & 1;
}

u32 field_is_zero_vartime(const element *a) { return field_are_equal_vartime(a, &ZERO); }

void field_from_naturals(element *out1, const word *a1, element *out2, const word *a2) {
  field_unpack(out1, a1);
  field_unpack(out2, a2);
  field_multiply_two(out1, out1, &R_SQUARED, out2, out2, &R_SQUARED);
}

void field_to_naturals(word *out1, const element *a1, word *out2, const element *a2) {
  element plain1, plain2;
  field_multiply_two(&plain1, a1, &UNIT, &plain2, a2, &UNIT);
  field_pack(out1, &plain1);
  if (out2) field_pack(out2, &plain2);
}
