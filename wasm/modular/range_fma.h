/* The fma kernel's inner loop (see rows.h). Its speed is bound by how many instructions the processor can start. Rows j
 * and j + 2 use the same vectors of a, so it takes four rows at a time, and they share their loads. */
#pragma once
#include "modular/rows.h"

INLINE u32 sums_bytes(UNUSED u32 n) { return 0; }
INLINE void find_sums(UNUSED u64 *sums, UNUSED const limb *a, UNUSED int n) {}

INLINE void add_shifted_rows(block *k, const limb *a, v128_t first, v128_t second) {
  v128_t v = wasm_v128_load(a + 6);
  accumulate(&k->v3, a + 8, first);
  accumulate_lanes(&k->v2, v, first), accumulate_lanes(&k->v3, v, second);
  v = wasm_v128_load(a + 4);
  accumulate_lanes(&k->v1, v, first), accumulate_lanes(&k->v2, v, second);
  v = wasm_v128_load(a + 2);
  accumulate_lanes(&k->v0, v, first), accumulate_lanes(&k->v1, v, second);
  accumulate(&k->v0, a, second);
}

INLINE void add_range(block *k, operand a, operand b, int column, int from, int to) {
  const limb *p = a.limbs + column - from - 3, *q = b.limbs + from, *last = b.limbs + to - 2;
  LOOP for (; q < last; q += 4, p -= 4) {
    OPAQUE(p);
    OPAQUE(q);
    add_shifted_rows(k, p + 1, splat(q), splat(q + 2));
    add_shifted_rows(k, p, splat(q + 1), splat(q + 3));
  }
  if (q == last) add_rows(k, p + 2, q, 0, 3);
}
