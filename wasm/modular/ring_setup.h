/* Making a ring. The caller provides a block of ring_bytes(bits) zeros, and one of the two setups fills it in. */
#pragma once
#include "modular/ring_layout.h"

/* The size of the block for a ring of this many bits. */
EXPORT u32 ring_bytes(u32 bits);
/* Makes r the ring modulo m. Needs: m odd, and of exactly `bits` >= 2 bits. */
EXPORT void ring_setup(ring *r, const word *m, u32 bits);
/* Makes r the ring modulo 2^bits. Needs: bits >= 1. */
EXPORT void ring_setup_power_of_two(ring *r, u32 bits);

/* out = -1 / a mod R. It uses the part OPERAND as scratch. Needs: a odd; out is not a. */
void minus_inverse(const ring *r, limb *out, const limb *a);
