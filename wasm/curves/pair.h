/* A pair is two field elements that go through the same steps, one in each lane of a vector. These functions do to both
 * lanes what those of field.h and product.h do to one element, under the same rules. The kernel's element.h has
 * the type, whose limbs lie interleaved, so that a step takes one load and one store for both elements. Nothing here
 * leaks, and an output may be the same pair as any input. The exports are there so that the tests can drive them at
 * their bounds. */
#pragma once
#include "product.h"

void pair_set(pair *out, const element *first, const element *second);
void pair_get(element *first, element *second, const pair *a);
void pair_unpack(pair *out, const word *first, const word *second);
/* These move one lane, whose number they leak. */
void pair_set_lane(pair *out, u32 lane, const element *a);
void pair_get_lane(element *out, const pair *a, u32 lane);

/* Unused parameters give these as many as field_multiply_two and field_square_two have. Their variables then get the
 * same numbers in wasm, and gzip finds the code to be a repeat, which saves a kilobyte. */
EXPORT void pair_multiply_padded(pair *out, const pair *a, const pair *b, i32 i, i32 j, i32 k);
EXPORT void pair_square_padded(pair *out, const pair *a, i32 i, i32 j);
INLINE void pair_multiply(pair *out, const pair *a, const pair *b) { pair_multiply_padded(out, a, b, 0, 0, 0); }
INLINE void pair_square(pair *out, const pair *a) { pair_square_padded(out, a, 0, 0); }

void pair_add(pair *out, const pair *a, const pair *b);
void pair_subtract(pair *out, const pair *a, const pair *b);
EXPORT void pair_combine(pair *out, i32 j, const pair *a, i32 k, const pair *b);
void pair_join(pair *out, const pair *a, i32 sign, const pair *b);

/* These take a mask for each lane. */
void pair_negate_if(pair *a, const mask m[2]);
void pair_swap_if(pair *a, pair *b, const mask m[2]);
