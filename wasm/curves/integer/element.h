/* The integer kernel's field elements: residues (residue.h). If MONTGOMERY is set, x is held as x R mod p, and
 * otherwise as any number congruent to x.
 *
 * An element is "reduced" if it is carried and lies in (-p, 2 p). Two bounds govern what may be multiplied:
 *
 *   Width: an element's width is the size of its largest limb over 2^LIMB_BITS, rounded up. It is 1 for a reduced
 *   element, its negative, or a difference of two, and 2 for a sum. The widths of two factors must multiply to at
 *   most 3, which is why a sum must never be multiplied by a sum.
 *
 *   Size: Montgomery's product lies within |a b| / R of [0, p), so it is reduced if |a b| <= 32 p^2. The folded one
 *   needs each factor below 8 p. A sum or a difference of two reduced elements is below 4 p in size, so any two of
 *   them meet both bounds. */
#pragma once
#include "curves/residue.h"

/* Elements and pairs take as much room as the fma kernel's do. So all the code above the field compiles to the same
 * bytes for both kernels, and a bundle's compression stores it once. */
enum { ELEMENT_LIMBS = LIMBS };
typedef union {
  i32 limb[LIMBS];
  residue whole;
  double room[FMA_LIMBS];
} element;

/* A vector of a pair (pair.h) holds two limbs of each element. If LIMBS is odd, the last one's upper half means
 * nothing. */
enum { PAIR_VECTORS = (LIMBS + 1) / 2 };
typedef union {
  v128_t vector[PAIR_VECTORS];
  i32 limb[2 * PAIR_VECTORS][2];
  v128_t room[FMA_LIMBS];
} pair;

/* A limb's bits, which a mask can select. Its magnitude_bits are 0 just if the limb is. */
typedef u32 limb_bits;
INLINE limb_bits bits_of(i32 limb) { return (u32)limb; }
INLINE i32 limb_of(limb_bits bits) { return (i32)bits; }
INLINE limb_bits magnitude_bits(i32 limb) { return (u32)limb; }
INLINE i32 limb_negate(mask m, i32 limb) { return mask_negate(m, limb); }
