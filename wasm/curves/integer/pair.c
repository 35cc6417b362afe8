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

/* The bits of two naturals from limb i up, in 64-bit lanes. */
INLINE v128_t windows(const word *first, const word *second, int i) {
  const int at = LIMB_BITS * i / 8;
  const v128_t both = wasm_v128_load64_lane((const u8 *)second + at, wasm_v128_load64_zero((const u8 *)first + at), 1);
  return wasm_u64x2_shr(both, LIMB_BITS * i % 8);
}

NOINLINE void pair_unpack(pair *out, const word *first, const word *second) {
  enum { LEFT = 32 * WORDS - LIMB_BITS * TOP, TOP_MASK = LEFT < LIMB_BITS ? (1 << LEFT) - 1 : LIMB_MASK };
  v128_t low_bits = wasm_i32x4_splat(LIMB_MASK);
  OPAQUE(low_bits);
  UNROLL for (int i = 0; i < LIMBS; i += 2) {
    const v128_t lower = windows(first, second, i), upper = i < TOP ? windows(first, second, i + 1) : lower;
    const int below = i < TOP ? LIMB_MASK : TOP_MASK;
    const v128_t kept = i + 1 < TOP ? low_bits : wasm_i32x4_make(below, below, TOP_MASK, TOP_MASK);
    out->vector[i / 2] = wasm_i32x4_shuffle(lower, upper, 0, 2, 4, 6) & kept;
  }
}

NOINLINE void pair_add(pair *out, const pair *a, const pair *b) {
  UNROLL for (int i = 0; i < PAIR_VECTORS; i++) out->vector[i] = wasm_i32x4_add(a->vector[i], b->vector[i]);
}

NOINLINE void pair_subtract(pair *out, const pair *a, const pair *b) {
  UNROLL for (int i = 0; i < PAIR_VECTORS; i++) out->vector[i] = wasm_i32x4_sub(a->vector[i], b->vector[i]);
}

void pair_join(pair *out, const pair *a, i32 sign, const pair *b) { pair_combine(out, 1, a, sign, b); }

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
