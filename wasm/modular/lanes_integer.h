/* The integer kernel's arithmetic on vectors. Limbs are 32-bit integers, and a vector holds two 64-bit columns.
 *
 * Bound. Limbs are at most 2^(w-1) in size, so n products sum to at most n 2^(2w-2). With n <= 2^(65-2w) - 2 that is
 * 2^(2w-1) short of 2^63. Provided that w >= 22, this slack has room for one more limb, the rounding offset and a carry
 * of at most 2^(63-w). */
#pragma once
#include "core/base.h"

typedef i32 limb;
enum { WIDEST_LIMB = 30, NARROWEST_LIMB = 22 };
/* A short ring has this many limbs, as a modulus of 256 bits does. */
enum { SHORT_LIMBS = 10 };

/* For the bound above to hold, the count of w-bit limbs must stay below this. */
INLINE u32 limb_count_limit(u32 w) { return 1U << (65 - 2 * w); }
INLINE i64 largest_limb(u32 w) { return 1LL << (w - 1); }
INLINE i64 limb_to_integer(limb x) { return x; }
INLINE limb limb_from_integer(i64 x) { return (limb)x; }

/* Two neighbouring columns. */
typedef struct {
  v128_t sum;
} columns;

INLINE columns columns_zero(UNUSED u32 w) { return (columns){wasm_i64x2_splat(0)}; }

#ifdef CHECKED
/* Whether the columns are no larger than n products and a limb. */
INLINE int columns_are_valid(columns x, u32 n, u32 w) {
  const i64 most = (n * largest_limb(w) + 1) * largest_limb(w);
  return wasm_i64x2_all_true(wasm_i64x2_le(wasm_i64x2_abs(x.sum), wasm_i64x2_splat(most)));
}
#endif

INLINE columns columns_minus(columns x, columns y) { return (columns){wasm_i64x2_sub(x.sum, y.sum)}; }

INLINE void columns_add(columns *x, const limb *a) { x->sum = wasm_i64x2_add(x->sum, wasm_i64x2_load32x2(a)); }

/* Loads b[0] into every lane. Without the barrier, LLVM turns a widening multiplication by it into a full i64x2.mul,
 * which takes more than twice the time. */
INLINE v128_t splat(const limb *b) {
  v128_t v = wasm_v128_load32_splat(b);
  OPAQUE(v);
  return v;
}

/* x += the products of the two lowest lanes of a and b. */
INLINE void accumulate_lanes(columns *x, v128_t a, v128_t b) {
  x->sum = wasm_i64x2_add(x->sum, wasm_i64x2_extmul_low_i32x4(a, b));
}

/* The same, and y += the products of the two highest. */
INLINE void accumulate_four(columns *x, columns *y, v128_t a, v128_t b) {
  accumulate_lanes(x, a, b);
  y->sum = wasm_i64x2_add(y->sum, wasm_i64x2_extmul_high_i32x4(a, b));
}

/* x += (a[0], a[1]) b */
INLINE void accumulate(columns *x, const limb *a, v128_t b) { accumulate_lanes(x, wasm_v128_load(a), b); }

/* x += (a[0], a[1]) b, and y += (a[2], a[3]) b */
INLINE void accumulate_pair(columns *x, columns *y, const limb *a, v128_t b) {
  accumulate_four(x, y, wasm_v128_load(a), b);
}

/* x += (a[0] + c) (b[0] + d) in the first column, and the same with a[1] and b[1] in the second. */
INLINE void accumulate_sums(columns *x, const limb *a, v128_t c, const limb *b, v128_t d) {
  accumulate_lanes(x, wasm_i32x4_add(wasm_v128_load(a), c), wasm_i32x4_add(wasm_v128_load(b), d));
}

/* The same, and y goes on with the next two limbs of a and b. */
INLINE void accumulate_sums_pair(columns *x, columns *y, const limb *a, v128_t c, const limb *b, v128_t d) {
  accumulate_four(x, y, wasm_i32x4_add(wasm_v128_load(a), c), wasm_i32x4_add(wasm_v128_load(b), d));
}

INLINE void columns_double(columns *x) { x->sum = wasm_i64x2_add(x->sum, x->sum); }

/* x = 2 x + (a[0], 2 a[1]) a[0]: the last step for two columns of a square. */
INLINE void add_diagonal(columns *x, const limb *a) {
  columns_double(x);
  v128_t pair = wasm_v128_load(a);
  accumulate_lanes(x, wasm_i32x4_add(pair, wasm_v128_and(pair, wasm_i32x4_const(0, -1, 0, 0))), splat(a));
}

/* The same step for two columns of a twin's square, of which only the first has a product on the diagonal. */
INLINE void add_twin_diagonal(columns *x, columns *y, v128_t a) {
  columns_double(x), columns_double(y);
  accumulate_lanes(x, a, a);
}

/* The state that turns columns into limbs, from the lowest up. Every column gains `offset`, which is 2^(w-1), so that
 * its carry rounds to nearest and the limb that remains is signed.
 *
 * A twin carries in both lanes at once, but x86 has no signed shift of 64-bit lanes. So each of its columns is raised
 * by 2^63, which makes it positive. That raises its carry by 2^(63-w), and the offset takes this away again. */
typedef struct {
  v128_t offset, twin_carry;
  i64 carry;
  u32 w;
} carrier;

INLINE carrier carrier_start(u32 w, UNUSED u32 is_square, int twin) {
  const u64 raised_carry = 1ULL << (63 - w), offset = (twin ? (1ULL << 63) - raised_carry : 0) + (1ULL << (w - 1));
  return (carrier){.offset = wasm_u64x2_splat(offset), .twin_carry = wasm_u64x2_splat(raised_carry), .w = w};
}

/* Adds the carry to a column, keeps the new carry, and returns the column's low 32 bits. */
INLINE i32 settle(carrier *c, i64 column) {
  i64 t = c->carry + column;
  c->carry = t >> (c->w & 63);
  return (i32)t;
}

/* Carries the columns x and y, and stores their four limbs. */
INLINE void emit_pair(limb *out, carrier *c, columns x, columns y, int twin) {
  v128_t first = wasm_i64x2_add(x.sum, c->offset), second = wasm_i64x2_add(y.sum, c->offset), four;
  /* This keeps the offsets out of the chain of carries. */
  OPAQUE(first);
  OPAQUE(second);
  if (twin) {
    first = wasm_i64x2_add(first, c->twin_carry), second = wasm_i64x2_add(second, wasm_u64x2_shr(first, c->w));
    c->twin_carry = wasm_u64x2_shr(second, c->w);
    four = wasm_i32x4_shuffle(first, second, 0, 2, 4, 6);
  } else {
    i32 l0 = settle(c, wasm_i64x2_extract_lane(first, 0)), l1 = settle(c, wasm_i64x2_extract_lane(first, 1));
    i32 l2 = settle(c, wasm_i64x2_extract_lane(second, 0)), l3 = settle(c, wasm_i64x2_extract_lane(second, 1));
    four = wasm_i32x4_make(l0, l1, l2, l3);
  }
  four = wasm_v128_and(four, wasm_u32x4_splat((1U << c->w) - 1));
  wasm_v128_store(out, wasm_i32x4_sub(four, wasm_u32x4_splat(1U << (c->w - 1))));
}

/* The rest serves twins (twin.h), where a vector's lanes hold the same column of two products. */

/* Rings of more limbs are not run as a twin, since two products by Winograd's identity (range_integer.h) are
 * as fast. */
enum { MOST_TWIN_LIMBS = 70 };

/* Loads a row's factor for both lanes: one limb of each ring's element. */
INLINE v128_t twin_factor(const limb *b) {
  v128_t v = wasm_v128_load64_splat(b);
  OPAQUE(v);
  return v;
}

/* Puts each lane's digit in the words that hold its limbs, for a scan (core/scan.h). A limb takes one word. */
INLINE v128_t twin_digits(i32 first, i32 second) { return wasm_i32x4_make(first, second, first, second); }

/* Stores one limb of each ring's element, from integers in 64-bit lanes. */
INLINE void twin_store_limb(limb *out, v128_t integers) {
  wasm_v128_store64_lane(out, wasm_i32x4_shuffle(integers, integers, 0, 2, 0, 2), 0);
}
