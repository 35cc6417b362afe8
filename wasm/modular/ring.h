/* Arithmetic in a ring, and conversions between its elements and naturals. ring_layout.h says how an element is held
 * and what may leak. An output may be the same element as an input. Only ring_multiply also takes a twin. */
#pragma once
#include "modular/ring_layout.h"

/* out = a b. If a and b are the same pointer, an odd ring or a twin squares, which is faster. */
EXPORT void ring_multiply(const ring *r, limb *out, const limb *a, const limb *b);
/* out = a + sign * b, for a sign of 1 or -1. */
EXPORT void ring_add(const ring *r, limb *out, const limb *a, i32 sign, const limb *b);
/* Sets out = 1 / a and returns 1. If a has no inverse, it returns 0 and leaves some other element in out. */
EXPORT u32 ring_invert(const ring *r, limb *out, const limb *a);

/* out = the element that stands for a natural below 2^bits. The natural may be of any length. */
EXPORT void ring_from_natural(const ring *r, limb *out, const word *natural, u32 bits);
/* out = the number in [0, m) that a stands for, in words_for(r->bits) words. */
EXPORT void ring_to_natural(const ring *r, word *out, const limb *a);
/* out = a mod m in [0, m), in words_for(r->bits) words. Unlike ring_to_natural, this stays in Montgomery form. */
void ring_pack(const ring *r, word *out, const limb *a);

/* An odd ring's modulus, as a natural. */
EXPORT const word *ring_modulus(const ring *r);
