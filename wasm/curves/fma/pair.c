/* The fma kernel's operations on pairs that treat each limb by itself. */
#include "lanes.h"

NOINLINE void pair_set(pair *out, const element *first, const element *second) {
  UNROLL for (int i = 0; i < N; i++) out->limb[i] = gather(&first->limb[i], &second->limb[i]);
}

NOINLINE void pair_get(element *first, element *second, const pair *a) {
  for (int i = 0; i < N; i++) first->limb[i] = a->limb[i][0], second->limb[i] = a->limb[i][1];
}

NOINLINE void pair_set_lane(pair *out, u32 lane, const element *a) {
  UNROLL for (int i = 0; i < N; i++)((double *)out)[2 * i + lane] = a->limb[i];
}

NOINLINE void pair_get_lane(element *out, const pair *a, u32 lane) {
  UNROLL for (int i = 0; i < N; i++) out->limb[i] = ((const double *)a)[2 * i + lane];
}

NOINLINE void pair_add(pair *out, const pair *a, const pair *b) {
  UNROLL for (int i = 0; i < N; i++) out->limb[i] = a->limb[i] + b->limb[i];
}

NOINLINE void pair_subtract(pair *out, const pair *a, const pair *b) {
  UNROLL for (int i = 0; i < N; i++) out->limb[i] = a->limb[i] - b->limb[i];
}

INLINE v128_t spread(const mask m[2]) {
  v128_t masks = wasm_i64x2_load32x2(m);
  OPAQUE(masks);
  return masks;
}

void pair_negate_if(pair *a, const mask m[2]) {
  const v128_t signs = wasm_i64x2_shl(spread(m), 63);
  UNROLL for (int i = 0; i < N; i++) a->limb[i] = (lanes)((v128_t)a->limb[i] ^ signs);
}

void pair_swap_if(pair *a, pair *b, const mask m[2]) {
  const v128_t masks = spread(m);
  UNROLL for (int i = 0; i < N; i++) {
    const v128_t x = (v128_t)a->limb[i], y = (v128_t)b->limb[i], change = (x ^ y) & masks;
    a->limb[i] = (lanes)(x ^ change);
    b->limb[i] = (lanes)(y ^ change);
  }
}
