/* Pairs on the integer kernel. They have the functions of fma/pair.h that a batch needs, under the same rules. Only
 * their products run in lanes, so a pair is just two elements. */
#pragma once
#include "curves/field.h"

typedef struct {
  element first, second;
} pair;

INLINE void pair_set(pair *out, const element *first, const element *second) { *out = (pair){*first, *second}; }
INLINE void pair_get(element *first, element *second, const pair *a) { *first = a->first, *second = a->second; }

INLINE void pair_unpack(pair *out, const word *first, const word *second) {
  field_unpack(&out->first, first);
  field_unpack(&out->second, second);
}

INLINE void pair_multiply(pair *out, const pair *a, const pair *b) {
  field_multiply_two(&out->first, &a->first, &b->first, &out->second, &a->second, &b->second);
}

INLINE void pair_square(pair *out, const pair *a) {
  field_square_two(&out->first, &a->first, &out->second, &a->second);
}

INLINE void pair_subtract(pair *out, const pair *a, const pair *b) {
  field_subtract(&out->first, &a->first, &b->first);
  field_subtract(&out->second, &a->second, &b->second);
}

INLINE void pair_combine(pair *out, i32 j, const pair *a, i32 k, const pair *b) {
  field_combine(&out->first, j, &a->first, k, &b->first);
  field_combine(&out->second, j, &a->second, k, &b->second);
}

INLINE void pair_negate_if(pair *a, const mask m[2]) {
  field_negate_if(&a->first, m[0]);
  field_negate_if(&a->second, m[1]);
}
