/* The integer kernel's operations on pairs that treat each limb by itself. */
#include "curves/pair.h"

NOINLINE void pair_set(pair *out, const element *first, const element *second) {
  UNROLL for (int i = 0; i < LIMBS; i++) out->limb[i][0] = first->limb[i], out->limb[i][1] = second->limb[i];
}

NOINLINE void pair_get(element *first, element *second, const pair *a) {
  for (int i = 0; i < LIMBS; i++) first->limb[i] = a->limb[i][0], second->limb[i] = a->limb[i][1];
}

NOINLINE void pair_set_lane(pair *out, u32 lane, const element *a) {
  UNROLL for (int i = 0; i < LIMBS; i++) out->limb[i][lane] = a->limb[i];
}

NOINLINE void pair_get_lane(element *out, const pair *a, u32 lane) {
  UNROLL for (int i = 0; i < LIMBS; i++) out->limb[i] = a->limb[i][lane];
}

NOINLINE void pair_add(pair *out, const pair *a, const pair *b) {
  UNROLL for (int i = 0; i < PAIR_VECTORS; i++) out->vector[i] = wasm_i32x4_add(a->vector[i], b->vector[i]);
}

NOINLINE void pair_subtract(pair *out, const pair *a, const pair *b) {
  UNROLL for (int i = 0; i < PAIR_VECTORS; i++) out->vector[i] = wasm_i32x4_sub(a->vector[i], b->vector[i]);
}

INLINE v128_t spread(const mask m[2]) {
  v128_t masks = wasm_v128_load64_splat(m);
  OPAQUE(masks);
  return masks;
}

void pair_negate_if(pair *a, const mask m[2]) {
  const v128_t masks = spread(m);
  UNROLL for (int i = 0; i < PAIR_VECTORS; i++) a->vector[i] = wasm_i32x4_sub(a->vector[i] ^ masks, masks);
}

void pair_swap_if(pair *a, pair *b, const mask m[2]) {
  const v128_t masks = spread(m);
  UNROLL for (int i = 0; i < PAIR_VECTORS; i++) {
    const v128_t x = a->vector[i], y = b->vector[i], change = (x ^ y) & masks;
    a->vector[i] = x ^ change;
    b->vector[i] = y ^ change;
  }
}
