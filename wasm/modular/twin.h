/* A twin is two odd rings of one shape, run in the two lanes of a vector. An element of it is a pair of elements, one
 * from each ring, with their limbs interleaved: limb i of the first is at 2 i, and limb i of the second at 2 i + 1.
 * twin_setup.c makes a twin, and joins and splits its elements. */
#pragma once
#include "modular/ring_layout.h"

/* These do in each lane what montgomery_multiply and montgomery_square do in one ring, under the same bounds.
 * out may be an input. */
void twin_multiply(const ring *r, limb *out, const limb *a, const limb *b);
void twin_square(const ring *r, limb *out, const limb *a);
