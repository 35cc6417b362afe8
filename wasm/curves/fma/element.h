/* The fma kernel's field elements: ELEMENT_LIMBS signed limbs of 44 bits, each an integer held in a double. If
 * MONTGOMERY is set, x is held as x R mod p for R = 2^(44 ELEMENT_LIMBS), and otherwise as any number congruent to x.
 * No value is ever subnormal, which is the known cause of data-dependent time in floating point.
 *
 * One bound governs what may be multiplied. An element has width w if every limb is at most w times LIMB_UNIT in size.
 * In Montgomery form, the top limb must also be at most w times 2^TOP_BITS, which keeps the value near p.
 *
 *   width 1   what a product or field_combine gives
 *   width 2   a "reduced" element: those, what field_unpack gives, and the sum or difference of two products
 *   width 4   a sum or a difference of two reduced elements
 *
 * The widths of two factors must multiply to at most 16, so any two of these may be multiplied. */
#pragma once
#include "curves/residue.h"

enum { ELEMENT_LIMBS = FMA_LIMBS };
typedef struct {
  double limb[ELEMENT_LIMBS];
} element;

typedef double lanes __attribute__((vector_size(16)));
typedef struct {
  lanes limb[ELEMENT_LIMBS];
} pair;

enum { ELEMENT_TOP = ELEMENT_LIMBS - 1, TOP_BITS = FIELD_BITS - 44 * ELEMENT_TOP };
/* Half of the radix, and room for the carry from the limb beneath. */
#define LIMB_UNIT (0x1p43 + 0x1p9)

/* A limb's bits, which a mask can select. Its magnitude_bits are 0 just if the limb is 0 or -0. */
typedef u64 limb_bits;
INLINE limb_bits bits_of(double limb) { return __builtin_bit_cast(u64, limb); }
INLINE double limb_of(limb_bits bits) { return __builtin_bit_cast(double, bits); }
INLINE limb_bits magnitude_bits(double limb) { return bits_of(limb) << 1; }
INLINE double limb_negate(mask m, double limb) { return limb * (double)(i32)(m | 1); }
