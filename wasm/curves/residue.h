/* A residue is a number modulo the group's order, or on the integer kernel also the field's prime, held as LIMBS signed
 * limbs of LIMB_BITS bits, lowest first. R is 2^(LIMB_BITS * LIMBS). Each curve has a module of its own, and
 * constants.ts gives it that curve's sizes and constants as macros.
 *
 * A residue is "carried" if every limb but the top one, which holds the sign, lies in [0, 2^LIMB_BITS).
 * Nothing here leaks, and an output may be the same residue as an input. */
#pragma once
#include "core/natural.h"

enum {
  LIMB_MASK = (1 << LIMB_BITS) - 1,
  TOP = LIMBS - 1,
  /* The length of a coordinate or a scalar as a natural. */
  WORDS = (FIELD_BITS + 31) / 32,
  PADDED_WORDS = WORDS + NATURAL_PAD / 4,
};
_Static_assert(LIMBS *LIMB_BITS >= FIELD_BITS + 5, "the bounds on values need R >= 32 p");

typedef struct {
  i32 limb[LIMBS];
} residue;

/* One of a list of naturals of the curve's size, with its padding. */
typedef struct {
  _Alignas(VECTOR_BYTES) word words[PADDED_WORDS];
} listed;

/* The field's prime and the group's order, as naturals. */
extern const word PRIME_WORDS[PADDED_WORDS], ORDER_WORDS[PADDED_WORDS];

/* out = the low LIMBS * LIMB_BITS bits of a natural of WORDS words, carried. It may read 8 bytes past those words. */
void residue_unpack(residue *out, const word *a);
/* out = a, as a natural of WORDS words. Needs: a carried, in [0, 2^(32 WORDS)). */
void residue_pack(word *out, const residue *a);

/* out = a + k b, carried. Needs: |k| <= 1, and a result below R in size. */
void residue_add_multiple(residue *out, const residue *a, i32 k, const residue *b);
/* Brings a into [0, m) by adding or subtracting m. Needs: a carried, in [-m, 2 m). */
void residue_normalize(residue *a, const residue *m);

/* natural_invert_two for naturals of PADDED_WORDS words, modulo primes of the curve's size. */
INLINE void invert_two(word *a, const word *m, word *b, const word *n) {
  v128_t scratch[INVERT_SCRATCH_BYTES(FIELD_BITS) / 16];
  natural_invert_two(a, m, b, n, FIELD_BITS, scratch);
}

/* Returns a mask of whether every limb is 0. Other multiples of the modulus do not count as 0. */
mask residue_is_zero(const residue *a);
/* The same for 1. */
INLINE mask residue_is_one(const residue *a) {
  residue less = *a;
  less.limb[0]--;
  return residue_is_zero(&less);
}
/* out = m ? a : b */
void residue_choose(residue *out, mask m, const residue *a, const residue *b);

/* Returns 1 if a < 0, else 0. Needs: a carried. */
INLINE i32 residue_is_negative(const residue *a) { return (i32)((u32)a->limb[TOP] >> 31); }
