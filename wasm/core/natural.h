/* A natural is a little-endian array of 32-bit words, with at least NATURAL_PAD zero bytes after it, so that code may
 * read a little past its end. Every function leaks its lengths and nothing else. */
#pragma once
#include "core/base.h"

typedef u32 word;

INLINE u32 words_for(u32 bits) { return (bits + 31) / 32; }

/* out = a + (b & m); returns the carry. out may be a or b. */
u32 natural_add(word *out, const word *a, const word *b, mask m, u32 words);
/* out = a - (b & m); returns the borrow. out may be a or b. */
u32 natural_subtract(word *out, const word *a, const word *b, mask m, u32 words);
/* 1 if a < b, else 0. */
EXPORT u32 natural_is_below(const word *a, const word *b, u32 words);
/* 1 if a = 0, else 0. */
EXPORT u32 natural_is_zero(const word *a, u32 words);

/* The bytes of scratch that natural_invert needs. */
#define INVERT_SCRATCH_BYTES(bits) (20 * ((bits) / 30 + 2))

/* If a has an inverse modulo m, sets out to it, in [0, m), and returns 1. Otherwise it returns 0; out is then 0 if a =
 * 0, and unspecified for any other a.
 * Needs: m odd and below 2^bits; a < m; scratch aligned to 4 bytes. out may be a. */
EXPORT u32 natural_invert(word *out, const word *a, const word *m, u32 bits, void *scratch);
