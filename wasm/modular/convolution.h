/* Schoolbook products of two numbers a and b of n limbs. `out` points at the vector of the columns 0 and 1, and
 * `zero` is columns_zero for the limbs' width.
 *
 * Row j is a times the limb b[j], moved up by j columns, so column c is the sum of a[c - j] b[j] over the rows. The
 * columns are summed eight at a time, in a block of four vectors v0 to v3 (rows.h). A vector's two lanes hold two
 * neighbouring columns. For n = 16, with the lowest column on the left:
 *
 *     column  0                 8                 16                24
 *             v0  v1  v2  v3    v0  v1  v2  v3    v0  v1  v2  v3    v0  v1  v2  v3
 *   row  0  | r r r r r r r r | r r r r r r r r | 0 0             |                 |
 *        1  | 0 r r r r r r r | r r r r r r r r | e 0             |                 |
 *        2  |     e e e e e e | r r r r r r r r | e e 0 0         |                 |
 *        3  |     0 e e e e e | r r r r r r r r | e e e 0         |                 |
 *        4  |         e e e e | r r r r r r r r | e e e e 0 0     |                 |
 *        5  |         0 e e e | r r r r r r r r | e e e e e 0     |                 |
 *        6  |             e e | r r r r r r r r | r r r r r r 0 0 |                 |
 *        7  |             0 e | r r r r r r r r | r r r r r r r 0 |                 |
 *        8  |                 | r r r r r r r r | r r r r r r r r | 0 0             |
 *        9  |                 | 0 r r r r r r r | r r r r r r r r | e 0             |
 *       10  |                 |     e e e e e e | r r r r r r r r | e e 0 0         |
 *       11  |                 |     0 e e e e e | r r r r r r r r | e e e 0         |
 *       12  |                 |         e e e e | r r r r r r r r | e e e e 0 0     |
 *       13  |                 |         0 e e e | r r r r r r r r | e e e e e 0     |
 *       14  |                 |             e e | r r r r r r r r | r r r r r r 0 0 |
 *       15  |                 |             0 e | r r r r r r r r | r r r r r r r 0 |
 *           \_____________ low_half ____________/\____________ high_half ____________/
 *
 * The blocks are taken from left to right. A block stays in registers while every row that crosses it is added: the
 * row's b[j] goes in both lanes, and multiplies two limbs of a for each vector. The block is then stored as it is.
 * Carrying the columns into limbs is a pass of its own (limbs.h), which all the products share.
 *
 *   r  The range: rows that reach all four vectors. They are the inner loop, add_range.
 *   e  The edge: rows that reach only some vectors. They are written out, and skip the others.
 *   0  A product with the zero padding of a. It costs less to compute it than to leave one lane out.
 *
 * If n is not a multiple of 8, low_half starts below column 0, so that its last block still ends at column n - 1. */
#pragma once
#ifdef FMA
#include "modular/range_fma.h"
#else
#include "modular/range_integer.h"
#endif

/* Adds the edge of the block at column n + j: the rows j to j + 5, which reach only its lower vectors. `top` points at
 * the last limb of a, and b at the limb of row j. */
INLINE void add_upper_edge(block *k, const limb *top, const limb *b) {
  add_rows(k, top, b, 0, 0), add_rows(k, top - 2, b + 2, 0, 1), add_rows(k, top - 4, b + 4, 0, 2);
}

/* out = the columns 0 to n - 1 of a b. If the first block starts below column 0, it writes zeros below out. */
INLINE void low_half(columns *out, columns zero, operand a, operand b, int n) {
  for (int at = -(-n & 7); at < n; at += 8) {
    block k = block_of(zero);
    add_range(&k, a, b, at, 0, at + 2);
    add_rows(&k, a.limbs - 3, b.limbs + at + 2, 1, 3);
    add_rows(&k, a.limbs - 5, b.limbs + at + 4, 2, 3);
    add_rows(&k, a.limbs - 7, b.limbs + at + 6, 3, 3);
    block_store(out + (at >> 1), k);
  }
}

/* Column i of out = column n + i of a b, for i from 0 up to n - 1. If there is an addend, each column gains addend[i],
 * and i starts at -2. The last block may run past n - 1, and writes zeros there. */
INLINE void high_half(columns *out, columns zero, operand a, operand b, const limb *addend, int n) {
  for (int at = addend ? -2 : 0; at < n; at += 8) {
    block k = block_of(zero);
    if (addend) block_add(&k, addend + at);
    add_upper_edge(&k, a.limbs + n - 1, b.limbs + at);
    add_range(&k, a, b, n + at, at + 6, n);
    block_store(out + (at >> 1), k);
  }
}

/* out = all 2 n columns of a a. A product a[i] a[j] with i > j appears twice in its column, so a block sums each of
 * those once, and add_diagonal sees to the doubling and to the squares a[j] a[j] of the diagonal. The range therefore
 * stops at the row `middle`, where the diagonal enters the block, and the four rows from there are written out. */
INLINE void full_square(columns *out, columns zero, operand a, int n) {
  for (int at = 0; at < 2 * n; at += 8) {
    block k = block_of(zero);
    int from = at < n ? 0 : at - n, middle = at / 2;
    if (at >= n && from + 6 <= middle) {
      add_upper_edge(&k, a.limbs + n - 1, a.limbs + from);
      from += 6;
    }
    add_range(&k, a, a, at, from, middle);
    const limb *d = a.limbs + middle - 2;
    OPAQUE(d);
    add_row(&k, d + 2, splat(d + 2), 1, 3), add_row(&k, d + 1, splat(d + 3), 2, 3), add_row(&k, d, splat(d + 4), 3, 3);
    add_diagonal(&k.v0, d + 2), add_diagonal(&k.v1, d + 3);
    add_diagonal(&k.v2, d + 4), add_diagonal(&k.v3, d + 5);
    block_store(out + (at >> 1), k);
  }
}
