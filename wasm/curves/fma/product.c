/* Products on fused multiply-adds, two at a time, one in each lane. They are right only if the engine really fuses
 * (fma/fusion.c). Every loop unrolls completely, so each condition in one is settled by the compiler.
 *
 * A column's sum does not fit one double, so it is split in two, as in modular/lanes_fma.h. `high` starts at the bias
 * 1.5 * 2^96, where doubles are 2^44 apart, so adding a product to it rounds to a multiple of 2^44. A second fused step
 * recovers exactly what was rounded away, and `low` gathers that. A column's "value" is its own low part plus the high
 * part of the column beneath, over 2^44. So the values are the product's limbs before any carry.
 *
 * Bound. A column has at most N limb products, which by element.h sum to little more than 16 N 2^86. The reduction adds
 * at most four products of a value and a limb of a constant. Those limbs sum to less than (200 - 16 N) 2^36, as
 * constants.ts checks. So if the values are below 2^50, a column is below 201 * 2^86 < 0.8 * 2^94, and `high` keeps its
 * exponent. For N <= 12, `low` gathers at most 16 remainders of 2^43. A value is then below 0.8 * 2^50 + 2^47 < 2^50,
 * as was assumed, and so is exact. */
#include "lanes.h"

_Static_assert(N <= 12, "a column overflows");

/* The limbs that the reduction multiplies by: in Montgomery form those of p, and otherwise those of 2^(44 N) mod p. */
static const double REDUCER[N] = FIELD_REDUCER;

#define BOTH(x) {x, x}
struct field_constants field_constants = {BOTH(0x1.8p96), BOTH(0x1.8p96 - 0x1.8p52), BOTH(0x1p-44), BOTH(0x1.8p52),
                                          FIELD_REDUCER_LANES};

/* `low` starts at -bias / 2^44, which cancels the bias of the high part beneath, so a value takes one multiply-add. */
typedef struct {
  lanes high, low;
  int started;
} column;

INLINE void add_product(column *c, lanes a, lanes b) {
  lanes high = madd(a, b, c->started ? c->high : field_constants.bias);
  c->low = c->started ? c->low + madd(a, b, c->high - high) : madd(a, b, field_constants.first_bias - high);
  c->high = high;
  c->started = 1;
  /* This keeps the steps in order. Without it they are spread out, and the engine runs out of registers. */
  __asm__ volatile("" : "+r"(c->low), "+r"(c->high));
}

/* Adds to `count` columns their products of a b, from column k down. They take turns, so that one need not wait for
 * its own last step. In a square b is 2 a, and stands for both of the equal products off the diagonal. */
INLINE void add_products(column *c, int k, int count, const lanes *a, const lanes *b, int is_square) {
  UNROLL for (int i = 0; i < N; i++) {
    UNROLL for (int n = 0; n < count; n++) {
      int j = k - n - i;
      if (j < 0 || j >= N || (is_square && i > j)) continue;
      add_product(&c[n], a[i], is_square && i == j ? a[i] : b[j]);
    }
  }
}

#if MONTGOMERY
/* Montgomery's product, for a prime whose low limb is -1. Adding v p then clears a column of value v, so the value
 * serves as its own quotient, with no carry to wait for. Only the last quotient is cut to 44 bits. That keeps the whole
 * multiple of p near R p / 2, so with |a b| <= 16 * 2^(2 FIELD_BITS) the result is below p in size, as width 1 asks. */
_Static_assert(44 * N >= FIELD_BITS + 6, "the result outgrows p");

INLINE void reduced_product(lanes *out, const lanes *a, const lanes *b, int is_square) {
  lanes value[2 * N], beneath = field_constants.bias, top = {0};
  UNROLL for (int k = 0; k < 2 * N - 1; k++) {
    column c = {0};
    add_products(&c, k, 1, a, b, is_square);
    UNROLL for (int j = N - 1; j > 0; j--) {
      if (REDUCER[j] != 0 && k - j >= 0 && k - j < N) add_product(&c, value[k - j], field_constants.reducer[j]);
    }
    value[k] = k ? carry_into(c.low, beneath) : c.low + field_constants.unit;
    beneath = c.high;
    if (k == N - 1) {
      top = top_of(value[k]);
      value[k] -= top;
      beneath += top;
    }
  }
  value[2 * N - 1] = carry_into(-field_constants.unit, beneath);
  /* The limbs carry side by side. A carry is at most 2^6, so it need not go further. */
  UNROLL for (int i = 0; i < N; i++) {
    lanes kept = value[N + i], carried = top;
    if (i < N - 1) kept -= top = top_of(kept);
    out[i] = i ? carry_into(kept, carried) : kept;
  }
}
#else
/* The product for a prime by which 2^(44 N) is a short constant. Each value from N up is folded into the columns N
 * places lower, times that constant. The columns are summed from the top down, so a value is complete before any column
 * needs it: the constant has at most N - 2 limbs. */
INLINE void reduced_product(lanes *out, const lanes *a, const lanes *b, int is_square) {
  lanes value[2 * N], top[N], low_above = -field_constants.unit;
  column two[2];
  UNROLL for (int k = 2 * N - 2; k >= 0; k--) {
    if (k % 2 == 0) {
      two[0] = two[1] = (column){0};
      add_products(two, k, 2, a, b, is_square);
    }
    column c = two[k % 2];
    UNROLL for (int j = 0; j < N - 2; j++) {
      if (REDUCER[j] != 0 && k >= j && k - j < N) add_product(&c, value[N + k - j], field_constants.reducer[j]);
    }
    value[k + 1] = carry_into(low_above, c.high);
    low_above = c.low;
    if (k + 1 < N) top[k + 1] = top_of(value[k + 1]);
    /* The top limb's carry is folded along with value N. */
    if (k + 1 == N - 1) value[N] = carry_into(value[N], top[N - 1]);
  }
  value[0] = low_above + field_constants.unit;
  top[0] = top_of(value[0]);
  /* The limbs carry side by side. A carry is at most 2^6, so it need not go further. */
  UNROLL for (int i = 0; i < N; i++) out[i] = i ? carry_into(value[i] - top[i], top[i - 1]) : value[0] - top[0];
}
#endif

/* The callers read every input before they write, so an output may be an input. */
INLINE void product(lanes *out, lanes *a, lanes *b, int is_square) {
  /* These barriers make the code between them the same however the limbs are loaded and stored (pair.h). */
  UNROLL for (int i = 0; i < N; i++) {
    IN_ORDER(a[i]);
    if (is_square) b[i] = a[i] + a[i];
    else IN_ORDER(b[i]);
  }
  CHECK(is_square ? is_within(a, 4) : width(a, 0) * width(b, 0) <= 16 && width(a, 1) * width(b, 1) <= 16);
  reduced_product(out, a, b, is_square);
  UNROLL for (int i = 0; i < N; i++) IN_ORDER(out[i]);
  CHECK(is_within(out, 1));
}

INLINE void pair_product(pair *out, const pair *a, const pair *b, int is_square) {
  lanes x[N], y[N], z[N];
  UNROLL for (int i = 0; i < N; i++) x[i] = a->limb[i], y[i] = b->limb[i];
  product(z, x, y, is_square);
  UNROLL for (int i = 0; i < N; i++) out->limb[i] = z[i];
}

INLINE void two_products(element *out1, const element *a1, const element *b1, element *out2, const element *a2,
                         const element *b2, int is_square) {
  lanes x[N], y[N], z[N];
  UNROLL for (int i = 0; i < N; i++) x[i] = gather(&a1->limb[i], &a2->limb[i]),
                                     y[i] = gather(&b1->limb[i], &b2->limb[i]);
  product(z, x, y, is_square);
  UNROLL for (int i = 0; i < N; i++) {
    wasm_v128_store64_lane(&out1->limb[i], (v128_t)z[i], 0);
    wasm_v128_store64_lane(&out2->limb[i], (v128_t)z[i], 1);
  }
}

NOINLINE void field_multiply_two(element *out1, const element *a1, const element *b1, element *out2, const element *a2,
                                 const element *b2) {
  two_products(out1, a1, b1, out2, a2, b2, 0);
}

NOINLINE void pair_multiply_padded(pair *out, const pair *a, const pair *b, UNUSED i32 i, UNUSED i32 j, UNUSED i32 k) {
  pair_product(out, a, b, 0);
}

NOINLINE void field_square_two(element *out1, const element *a1, element *out2, const element *a2) {
  two_products(out1, a1, a1, out2, a2, a2, 1);
}

NOINLINE void pair_square_padded(pair *out, const pair *a, UNUSED i32 i, UNUSED i32 j) { pair_product(out, a, a, 1); }
