/* The integer kernel's inner loop (see rows.h). It adds two rows at a time, by Winograd's identity for inner products:
 *
 *   a[i] b[j] + a[i-1] b[j+1] = (a[i] + b[j+1]) (a[i-1] + b[j]) - a[i] a[i-1] - b[j+1] b[j]
 *
 * Each of the last two terms belongs to one operand alone, so its total over a range of rows is a difference of two
 * running sums of that operand, which are found beforehand. That leaves one widening multiplication in place of two,
 * and on x86 each costs three instructions.
 *
 * Bound. A sum of two limbs is at most 2^30 in size and fits its lane. Columns and running sums may wrap around 2^64 on
 * the way, which does no harm: the finished column is the true one, and lanes_integer.h bounds that. */
#pragma once
#include "modular/rows.h"

_Static_assert(WIDEST_LIMB <= 30, "a sum of two limbs must fit 32 bits");

/* Below this many limbs, finding the sums costs more than they save, so the loop multiplies plainly. */
enum { LEAST_WINOGRAD_LIMBS = 32 };

/* The size includes two words at the end that stay zero, since the next operand's sums need two zeros before them. */
INLINE u32 sums_bytes(u32 n) { return n < LEAST_WINOGRAD_LIMBS ? 0 : (n + LIMB_PAD + 4) * sizeof(u64); }

/* sums[i] = a[i] a[i-1] + sums[i-2]. A row may run past the top of a, so the sums go on through its padding. */
static NOINLINE UNUSED void find_sums(u64 *sums, const limb *a, int n) {
  v128_t sum = wasm_i64x2_splat(0);
  const limb *below = a - 1;
  LOOP for (const limb *end = below + n; below < end; below += 4, sums += 4) {
    OPAQUE(below);
    OPAQUE(sums);
    v128_t x = wasm_v128_load(below + 1), y = wasm_v128_load(below);
    sum = wasm_i64x2_add(sum, wasm_i64x2_extmul_low_i32x4(x, y));
    wasm_v128_store(sums, sum);
    sum = wasm_i64x2_add(sum, wasm_i64x2_extmul_high_i32x4(x, y));
    wasm_v128_store(sums + 2, sum);
  }
  UNROLL for (int i = 0; i < LIMB_PAD; i += 2) wasm_v128_store(sums + i, sum);
}

INLINE void add_shifted_rows(block *k, const limb *a, v128_t first, v128_t second) {
  add_row(k, a + 2, first, 0, 3), add_row(k, a, second, 0, 3);
}

/* Subtracts the identity's other two terms, totalled over a range of rows, from two columns. */
INLINE void take_away(columns *x, const u64 *a_high, const u64 *a_low, v128_t of_b) {
  v128_t of_a = wasm_i64x2_sub(wasm_v128_load(a_high), wasm_v128_load(a_low));
  x->sum = wasm_i64x2_sub(x->sum, wasm_i64x2_add(of_a, of_b));
}

INLINE void add_range(block *k, operand a, operand b, int column, int from, int to) {
  if (from >= to) return;
  const limb *p = a.limbs + column - from - 1, *q = b.limbs + from, *end = b.limbs + to;
  if (!b.sums) {
    LOOP for (; q < end; q += 2, p -= 2) add_rows(k, p, q, 0, 3);
    return;
  }

  const u64 *high = a.sums + column - from, *low = a.sums + column - to;
  OPAQUE(high);
  OPAQUE(low);
  v128_t of_b = wasm_u64x2_splat(b.sums[to - 1] - b.sums[from - 1]);
  take_away(&k->v0, high, low, of_b), take_away(&k->v1, high + 2, low + 2, of_b);
  take_away(&k->v2, high + 4, low + 4, of_b), take_away(&k->v3, high + 6, low + 6, of_b);
  LOOP for (; q < end; q += 2, p -= 2) {
    OPAQUE(p);
    OPAQUE(q);
    v128_t b0 = splat(q), b1 = splat(q + 1);
    accumulate_sums_pair(&k->v0, &k->v1, p + 1, b1, p, b0);
    accumulate_sums_pair(&k->v2, &k->v3, p + 5, b1, p + 4, b0);
  }
}
