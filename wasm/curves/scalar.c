#include "scalar.h"

/* R and R^2 mod n. */
static const residue R = {ORDER_R}, R_SQUARED = {ORDER_R_SQUARED};

/* Each round adds two limb products to a column. */
_Static_assert(2 * LIMBS + 1 <= 1LL << (63 - 2 * LIMB_BITS), "a column overflows");

/* out = a b / R mod n. With a < R and b < n, the result is below 2 n until the last step brings it below n. This runs
 * only a few times a signature, so its outer loop is left rolled, to save bytes. */
NOINLINE static void montgomery_product(residue *out, const residue *a, const residue *b) {
  i64 column[LIMBS] = {0};
  LOOP for (int i = 0; i < LIMBS; i++) {
    i64 x = a->limb[i], low = column[0] + x * b->limb[0];
    i64 quotient = (i64)((u64)low * ORDER_MINUS_INVERSE & LIMB_MASK);
    UNROLL for (int j = 1; j < LIMBS; j++) column[j - 1] = column[j] + x * b->limb[j] + quotient * ORDER.limb[j];
    column[0] += (low + quotient * ORDER.limb[0]) >> LIMB_BITS;
  }
  /* One pass carries both the result and the result less n. The second is kept unless it is negative. */
  i32 less[LIMBS], borrow = 0;
  UNROLL for (int i = 0; i < LIMBS; i++) {
    if (i < TOP) column[i + 1] += column[i] >> LIMB_BITS, column[i] &= LIMB_MASK;
    borrow += (i32)column[i] - ORDER.limb[i];
    less[i] = i < TOP ? borrow & LIMB_MASK : borrow;
    borrow >>= LIMB_BITS;
  }
  const mask is_reduced = mask_if_negative(less[TOP]);
  UNROLL for (int i = 0; i < LIMBS; i++) out->limb[i] = (i32)mask_choose(is_reduced, (u32)column[i], (u32)less[i]);
  CHECK(scalar_is_reduced(out));
}

void scalar_multiply(residue *out, const residue *a, const residue *b) {
  montgomery_product(out, a, b);
  montgomery_product(out, out, &R_SQUARED);
}

void scalar_add(residue *out, const residue *a, const residue *b) {
  residue_add_multiple(out, a, 1, b);
  residue_normalize(out, &ORDER);
}

void scalar_divide(residue *out, const residue *a, const word *reciprocal) {
  residue factor;
  residue_unpack(&factor, reciprocal);
  montgomery_product(out, a, &factor);
}

static NOINLINE void unpack_unless_zero(residue *out, const listed *k) {
  residue_unpack(out, k->words);
  out->limb[0] |= (i32)(residue_is_zero(out) & 1);
}

/* Each reciprocal's room holds the product of the scalars before it, which has been divided by R once for each product.
 */
void scalars_start_reciprocals(word *product, listed *reciprocals, const listed *scalars, u32 count) {
  residue all, k;
  unpack_unless_zero(&all, scalars);
  for (u32 i = 1; i < count; i++) {
    residue_pack(reciprocals[i].words, &all);
    unpack_unless_zero(&k, scalars + i);
    montgomery_product(&all, &all, &k);
  }
  residue_pack(product, &all);
}

/* `all` is the reciprocal of the product of the scalars up to the i-th, so each product with a scalar peels one off.
 * With the first peeled off too it must be 1, which checks the shared inverse, though not each scalar's share of it. */
mask scalars_end_reciprocals(const word *inverse, listed *reciprocals, const listed *scalars, u32 count) {
  residue all, own, k;
  residue_unpack(&all, inverse);
  montgomery_product(&all, &all, &R_SQUARED);
  while (count--) {
    if (count) scalar_divide(&own, &all, reciprocals[count].words);
    residue_pack(reciprocals[count].words, count ? &own : &all);
    unpack_unless_zero(&k, scalars + count);
    montgomery_product(&all, &all, &k);
  }
  return residue_is_one(&all);
}

u32 scalar_is_reduced(const residue *a) {
  residue excess;
  residue_add_multiple(&excess, a, -1, &ORDER);
  return (u32)residue_is_negative(&excess);
}

void scalar_reduce(word *out, const word *wide) {
  residue low, high;
  for (int i = 0; i < LIMBS; i++) {
    low.limb[i] = (i32)(bits_at(wide, LIMB_BITS * i) & LIMB_MASK);
    high.limb[i] = (i32)(bits_at(wide, LIMB_BITS * (LIMBS + i)) & LIMB_MASK);
  }
  /* wide = low + high R. A Montgomery product divides by R, so these give low and high R, each modulo n. */
  montgomery_product(&low, &low, &R);
  montgomery_product(&high, &high, &R_SQUARED);
  scalar_add(&low, &low, &high);
  residue_pack(out, &low);
}

void scalar_negate_if(word *out, const word *k, mask m) {
  residue value, negative;
  residue_unpack(&value, k);
  residue_add_multiple(&negative, &ORDER, -1, &value);
  residue_choose(&value, m, &negative, &value);
  residue_pack(out, &value);
}

void scalar_make_odd(word *out, const word *k) { scalar_negate_if(out, k, mask_from_bit(~k[0] & 1)); }
