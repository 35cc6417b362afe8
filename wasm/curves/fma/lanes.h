/* What the fma kernel's files share to compute on two elements at once. An element's own functions load it into the
 * lanes of a pair, so each formula is written once. */
#pragma once
#include "curves/pair.h"

enum { N = ELEMENT_LIMBS };

/* V8 builds a vector constant anew at each use, so these are loaded from memory. They are neither static nor const, or
 * the compiler would turn them back into constants. product.c says what each is for. */
extern struct field_constants {
  lanes bias, first_bias, down, unit, reducer[N];
} field_constants;

INLINE lanes madd(lanes a, lanes b, lanes c) { return (lanes)wasm_f64x2_relaxed_madd((v128_t)a, (v128_t)b, (v128_t)c); }

/* x + multiple / 2^44, for a multiple of 2^44. */
INLINE lanes carry_into(lanes x, lanes multiple) { return madd(multiple, field_constants.down, x); }

/* The multiple of 2^44 that is nearest to x. Around the bias 1.5 * 2^96, doubles are that far apart. */
INLINE lanes top_of(lanes x) { return (x + field_constants.bias) - field_constants.bias; }

/* The two numbers of 8 bytes at these addresses. */
INLINE lanes gather(const void *first, const void *second) {
  return (lanes)wasm_v128_load64_lane(second, wasm_v128_load64_zero(first), 1);
}

#ifdef CHECKED
/* The width (element.h) of one lane. */
INLINE int width(const lanes *a, int lane) {
  int w = 1;
  for (int i = 0; i < N; i++) {
    double unit = MONTGOMERY && i == ELEMENT_TOP ? (double)(1LL << TOP_BITS) : LIMB_UNIT;
    CHECK(a[i][lane] == __builtin_rint(a[i][lane]));
    while (__builtin_fabs(a[i][lane]) > w * unit) w++;
  }
  return w;
}

INLINE int is_within(const lanes *a, int most) { return width(a, 0) <= most && width(a, 1) <= most; }
#endif
