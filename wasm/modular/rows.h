/* Blocks and rows, the pieces from which convolution.h makes a product a b; its picture shows them. A block holds the
 * sums of eight neighbouring columns, and row j is a times the limb b[j]. A row may run past either end of a, where it
 * reads the zero padding. */
#pragma once
#include "modular/limbs.h"

typedef struct {
  columns v0, v1, v2, v3;
} block;

INLINE block block_of(columns x) { return (block){x, x, x, x}; }

INLINE void block_store(columns *out, block k) {
  OPAQUE(out);
  out[0] = k.v0, out[1] = k.v1, out[2] = k.v2, out[3] = k.v3;
}

/* Adds (a[0], ..., a[7]) to the block. */
INLINE void block_add(block *k, const limb *a) {
  OPAQUE(a);
  columns_add(&k->v0, a), columns_add(&k->v1, a + 2), columns_add(&k->v2, a + 4), columns_add(&k->v3, a + 6);
}

/* Adds (a[0], ..., a[7]) times the factor to the block's vectors first..last. */
INLINE void add_row(block *k, const limb *a, v128_t factor, int first, int last) {
  if (first == 0 && last >= 1) accumulate_pair(&k->v0, &k->v1, a, factor);
  else if (first == 0) accumulate(&k->v0, a, factor);
  else if (first == 1) accumulate(&k->v1, a + 2, factor);
  if (first <= 2 && last == 3) accumulate_pair(&k->v2, &k->v3, a + 4, factor);
  else if (last == 2) accumulate(&k->v2, a + 4, factor);
  else if (first == 3) accumulate(&k->v3, a + 6, factor);
}

/* Adds the two rows of b[0] and b[1] to the vectors first..last. In the block's lowest column, b[0] multiplies a[1] and
 * b[1] multiplies a[0]. */
INLINE void add_rows(block *k, const limb *a, const limb *b, int first, int last) {
  /* Hiding the pointers from strength reduction lets the constant offsets fold into the loads. */
  OPAQUE(a);
  OPAQUE(b);
  add_row(k, a + 1, splat(b), first, last);
  add_row(k, a, splat(b + 1), first, last);
}

/* A factor of a product, with the running sums that the integer kernel's inner loop needs of it. `sums` is null if the
 * loop needs none. */
typedef struct {
  const limb *limbs;
  const u64 *sums;
} operand;

/* Each kernel has its own inner loop, in range_integer.h or range_fma.h, which defines these functions:
 *
 *   sums_bytes(n)                          gives the bytes of an operand's sums, or 0 if it has none
 *   find_sums(sums, limbs, n)              writes those sums; the two words before them must be zero
 *   add_shifted_rows(k, a, first, second)  adds (a[2], ..., a[9]) first + (a[0], ..., a[7]) second to the block
 *   add_range(k, a, b, column, from, to)   adds the rows from <= j < to to the block that starts at this column;
 *                                          all three numbers are even */
