/* A ring that folds is a copy of an odd ring or a twin, with the same elements and a table of rows, by which it reduces
 * a product in fewer steps. The rows are as secret as the modulus, and lie in the ring's own block. */
#pragma once
#include "modular/ring_layout.h"

/* Returns the size of the block for a copy of r that folds. That is 0 if r folds already, is modulo a power of two, or
 * has a size that would not gain by it. */
EXPORT u32 fold_bytes(const ring *r);
/* Makes out, a block of fold_bytes(r) zeros, that copy. It takes about as long as eight products. */
EXPORT void fold_setup(ring *out, const ring *r);
/* The last step of fold_setup, which finds the sums that depend on the rows alone. */
EXPORT void fold_prepare(const ring *r);

/* out = t / R mod m, within |t| / R + 0.51 m of 0, for the product t whose sums are in COLUMNS. `is_square` is as for
 * carry_columns. It uses QUOTIENT and WIDE as scratch. */
void fold_reduce(const ring *r, limb *out, u32 is_square);
/* The same in each lane of a twin. */
void twin_fold_reduce(const ring *r, limb *out, u32 is_square);
