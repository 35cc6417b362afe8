/* Nearly all of a curve's time is spent in this file. Every loop unrolls completely, so each condition on a loop's
 * counter or on a limb of p is settled by the compiler, and costs nothing at run time.
 *
 * Each step of a product is kept IN_ORDER. Its code is then the same for two elements as for a pair (pair.h), but for
 * the loads and stores. */
#include "curves/pair.h"

static const residue PRIME = {FIELD_PRIME};

/* The prime p in signed limbs. Most of them are 0 or a power of two in size, so a multiple of p takes a few shifts. */
static const i32 SPARSE[LIMBS] = FIELD_SPARSE;

enum { COLUMNS = 2 * LIMBS - 1, TOP_BITS = FIELD_BITS - LIMB_BITS * TOP };

/* A column sums LIMBS limb products, each below 3 * 2^(2 LIMB_BITS). The reduction's multiples and the carry add
 * less than one more such product, because the limbs of its constant sum to less than 2^LIMB_BITS in size. */
_Static_assert(3 * (LIMBS + 1) <= 1LL << (63 - 2 * LIMB_BITS), "a column overflows");

#ifdef CHECKED
static i64 width(const element *a) {
  i64 largest = 0;
  for (int i = 0; i < LIMBS; i++) {
    i64 size = a->limb[i] < 0 ? -(i64)a->limb[i] : a->limb[i];
    if (size > largest) largest = size;
  }
  return (largest + LIMB_MASK) >> LIMB_BITS;
}

static int is_reduced(const element *a) {
  for (int i = 0; i < TOP; i++) {
    if (a->limb[i] >> LIMB_BITS) return 0;
  }
  return a->limb[TOP] >= -PRIME.limb[TOP] - 1 && a->limb[TOP] <= 2 * PRIME.limb[TOP] + 1;
}

/* One element of a pair, until the end of the block. */
#define LANE(a, i) lane_of(&(element){0}, a, i)
static const element *lane_of(element *out, const pair *a, int lane) {
  for (int i = 0; i < LIMBS; i++) out->limb[i] = a->limb[i][lane];
  return out;
}
#endif

/* The same column of two independent products. The lanes are unsigned, so that they may wrap, and so that a right shift
 * is one instruction. */
typedef u64 lanes __attribute__((vector_size(16)));

/* Returns sum + x * constant, for an x that fits 32 signed bits. A constant with few bits set takes shifts and
 * additions, and any other a widening product. Left to itself, the compiler may choose i64x2.mul, which is far slower.
 */
INLINE lanes add_times(lanes sum, lanes x, i32 constant) {
  if (__builtin_popcount(constant < 0 ? -constant : constant) > 3) {
    v128_t narrow = wasm_i32x4_shuffle((v128_t)x, (v128_t)x, 0, 2, 0, 2), factor = wasm_i32x4_splat(constant);
    OPAQUE(narrow);
    IN_ORDER(factor);
    return sum + (lanes)wasm_i64x2_extmul_low_i32x4(narrow, factor);
  }
  UNROLL for (int bit = 0; bit < LIMB_BITS; bit++) {
    if (!((constant < 0 ? -constant : constant) >> bit & 1)) continue;
    sum = constant < 0 ? sum - (x << bit) : sum + (x << bit);
    IN_ORDER(sum);
  }
  return sum;
}

/* Loads `count` limbs, 1 or 2, of each of two elements from limb i up, and interleaves them. They were just stored one
 * by one, and a processor cannot forward several stores to one load, so they are loaded one by one too. */
INLINE v128_t gather(const element *first, const element *second, int i, int count) {
  v128_t limbs = wasm_v128_load32_lane(&second->limb[i], wasm_v128_load32_zero(&first->limb[i]), 1);
  if (count == 2) {
    limbs = wasm_v128_load32_lane(&first->limb[i + 1], limbs, 2);
    limbs = wasm_v128_load32_lane(&second->limb[i + 1], limbs, 3);
  }
  return limbs;
}

/* The same for the operands of a product, which are two elements, or one pair in the place of the first. */
INLINE v128_t load_limbs(const void *first, const element *second, int is_pair, int i, int count) {
  const pair *both = first;
  v128_t limbs = !is_pair                   ? gather(first, second, i, count)
                 : count == 2 || i % 2 == 0 ? both->vector[i / 2]
                                            : wasm_v128_load64_zero(both->limb[i]);
  IN_ORDER(limbs);
  return limbs;
}

/* Stores the low 32 bits of each lane as limb i of its own element. A pair takes a whole vector at a time, so that
 * later loads can be forwarded, and for that `below` must be the limb beneath. */
INLINE void store_limb(void *first, element *second, int is_pair, int i, lanes limb, lanes below) {
  if (!is_pair) {
    wasm_v128_store32_lane(&((element *)first)->limb[i], (v128_t)limb, 0);
    wasm_v128_store32_lane(&second->limb[i], (v128_t)limb, 2);
  } else if (i % 2 || i == TOP) {
    ((pair *)first)->vector[i / 2] = wasm_i32x4_shuffle((v128_t)(i % 2 ? below : limb), (v128_t)limb, 0, 2, 4, 6);
  }
}

/* Adds one row to the columns: the first factors x times limb `row` of the second factors, which y holds in both its
 * halves. In a square each product off the diagonal appears twice, so the row starts at the diagonal, and doubles what
 * lies past it. */
INLINE void add_row(lanes *column, int row, const v128_t *x, const void *b1, const element *b2, int is_square,
                    int is_pair) {
  v128_t y = is_square ? x[row / 2] : load_limbs(b1, b2, is_pair, row, 1);
  y = is_square && row % 2 ? wasm_i64x2_shuffle(y, y, 1, 1) : wasm_i64x2_shuffle(y, y, 0, 0);
  UNROLL for (int i = is_square ? row : 0; i < LIMBS; i++) {
    IN_ORDER(y); /* Without this, the products become i64x2.mul. */
    column[row + i] +=
        (lanes)(i % 2 ? wasm_i64x2_extmul_high_i32x4(x[i / 2], y) : wasm_i64x2_extmul_low_i32x4(x[i / 2], y));
    IN_ORDER(column[row + i]);
    if (is_square && i == row) y = wasm_i32x4_add(y, y);
  }
}

/* Columns may be negative, but the lanes shift as unsigned numbers. So each column is raised by 2^63 before its carry
 * is taken. That raises the carry by CARRY_BIAS, which the next column's bias takes away again. Both amounts lie above
 * the bits that a limb keeps. */
static const u64 CARRY_BIAS = 1ULL << (63 - LIMB_BITS);
typedef struct {
  lanes carry, bias, low_bits;
  lanes below; /* the limb that was stored last */
} carrier;

INLINE carrier start_carrying(void) {
  carrier c = {{CARRY_BIAS, CARRY_BIAS}, {0}, {LIMB_MASK, LIMB_MASK}, {0}};
  c.bias = (1ULL << 63) - c.carry;
  OPAQUE(c.bias);
  OPAQUE(c.low_bits);
  return c;
}

/* Gives a column's limb, and carries the rest on. */
INLINE lanes take_limb(carrier *c, lanes column) {
  const lanes sum = column + c->bias + c->carry;
  c->carry = sum >> LIMB_BITS;
  return sum & c->low_bits;
}

/* Stores a column as limb i of a result. The limbs must come in order. */
INLINE void store_column(void *out1, element *out2, int is_pair, carrier *c, int i, lanes column) {
  const lanes limb = i < TOP ? take_limb(c, column) : column + c->carry;
  store_limb(out1, out2, is_pair, i, limb, c->below);
  c->below = limb;
}

/* As p is barely below 2^FIELD_BITS, the top column estimates the quotient by p. If the other columns carry far less
 * than 2^TOP_BITS into it, the result lies at most a little outside [0, p). */
INLINE lanes estimate_quotient(lanes top) { return (lanes)wasm_i64x2_shr((v128_t)top, TOP_BITS); }

#if MONTGOMERY
/* Montgomery's product alternates a row with a step of the reduction, which clears one column. */
INLINE void reduced_product(void *out1, element *out2, const v128_t *x, const void *b1, const element *b2,
                            int is_square, int is_pair) {
  lanes column[COLUMNS + 1] = {0};
  carrier c = start_carrying();
  UNROLL for (int i = 0; i < LIMBS; i++) {
    add_row(column, i, x, b1, b2, is_square, is_pair);
    const lanes sum = column[i] + c.bias + c.carry;
    const lanes quotient = (lanes)wasm_i32x4_mul((v128_t)sum, wasm_u32x4_splat(FIELD_MINUS_INVERSE)) & c.low_bits;
    UNROLL for (int j = 1; j < LIMBS; j++) column[i + j] = add_times(column[i + j], quotient, SPARSE[j]);
    /* If p's low limb is -1, adding the quotient's multiple would only clear the bits that the shift drops. */
    c.carry = (SPARSE[0] == -1 ? sum : add_times(sum, quotient, SPARSE[0])) >> LIMB_BITS;
  }
  UNROLL for (int i = 0; i < LIMBS; i++) store_column(out1, out2, is_pair, &c, i, column[LIMBS + i]);
}
#else
/* R (residue.h) is a short constant modulo p, of two limbs that sum to less than 2^16. So a limb from LIMBS up can be
 * folded into the columns LIMBS places lower, times that constant. */
INLINE void fold(lanes *column, int at, lanes limb) {
  static const i32 REDUCER[2] = FIELD_REDUCER;
  UNROLL for (int j = 0; j < 2; j++) column[at - LIMBS + j] = add_times(column[at - LIMBS + j], limb, REDUCER[j]);
}

/* The folded product. Where p's low limb is not -1, each of Montgomery's steps waits for two products, and that takes
 * longer than all the rows of a square.
 *
 * Bound. An operand is below 8 p in size, so its top limb is at most 2^(LIMB_BITS - 2). The highest column's excess is
 * then a limb, and is folded first. The column beneath carries at most 2^LIMB_BITS and a little into the rest, so that
 * sum can be folded as it is. The carrying starts two columns below those that are folded, so the folds leave both
 * below 2^(LIMB_BITS + 18). The quotient then fits a lane, and less than 2^19 is carried into the top column. */
_Static_assert(TOP_BITS + 5 <= LIMB_BITS && TOP_BITS >= 22, "the folded product outgrows its bounds");

INLINE void reduced_product(void *out1, element *out2, const v128_t *x, const void *b1, const element *b2,
                            int is_square, int is_pair) {
  enum { HIGHEST = COLUMNS - 1 };
  lanes column[COLUMNS] = {0};
  UNROLL for (int i = 0; i < LIMBS; i++) add_row(column, i, x, b1, b2, is_square, is_pair);
  carrier c = start_carrying();
  const lanes no_carry = c.carry;
  fold(column, COLUMNS, (lanes)wasm_i64x2_shr((v128_t)column[HIGHEST], LIMB_BITS));
  UNROLL for (int k = TOP - 1; k < HIGHEST; k++) column[k] = take_limb(&c, column[k]);
  column[HIGHEST] = (column[HIGHEST] & c.low_bits) + c.carry - no_carry;
  UNROLL for (int k = LIMBS; k < COLUMNS; k++) fold(column, k, column[k]);
  const lanes quotient = estimate_quotient(column[TOP]);
  c.carry = no_carry;
  UNROLL for (int i = 0; i < LIMBS; i++) {
    store_column(out1, out2, is_pair, &c, i, add_times(column[i], quotient, -SPARSE[i]));
  }
}
#endif

/* The product in both lanes. It reads every input before it writes, so an output may be an input. */
INLINE void products(void *out1, const void *a1, const void *b1, element *out2, const element *a2, const element *b2,
                     int is_square, int is_pair) {
  v128_t x[(LIMBS + 1) / 2];
  UNROLL for (int i = 0; i < LIMBS; i += 2) x[i / 2] = load_limbs(a1, a2, is_pair, i, i < TOP ? 2 : 1);
  UNROLL for (int i = 0; i < PAIR_VECTORS; i++) IN_ORDER(x[i]);
  reduced_product(out1, out2, x, b1, b2, is_square, is_pair);
}

NOINLINE void field_multiply_two(element *out1, const element *a1, const element *b1, element *out2, const element *a2,
                                 const element *b2) {
  CHECK(width(a1) * width(b1) <= 3 && width(a2) * width(b2) <= 3);
  products(out1, a1, b1, out2, a2, b2, 0, 0);
  CHECK(is_reduced(out1) && is_reduced(out2));
}

NOINLINE void pair_multiply_padded(pair *out, const pair *a, const pair *b, UNUSED i32 i, UNUSED i32 j, UNUSED i32 k) {
  CHECK(width(LANE(a, 0)) * width(LANE(b, 0)) <= 3 && width(LANE(a, 1)) * width(LANE(b, 1)) <= 3);
  products(out, a, b, 0, 0, 0, 0, 1);
  CHECK(is_reduced(LANE(out, 0)) && is_reduced(LANE(out, 1)));
}

NOINLINE void field_square_two(element *out1, const element *a1, element *out2, const element *a2) {
  CHECK(width(a1) <= 1 && width(a2) <= 1);
  products(out1, a1, a1, out2, a2, a2, 1, 0);
  CHECK(is_reduced(out1) && is_reduced(out2));
}

NOINLINE void pair_square_padded(pair *out, const pair *a, UNUSED i32 i, UNUSED i32 j) {
  CHECK(width(LANE(a, 0)) <= 1 && width(LANE(a, 1)) <= 1);
  products(out, a, a, 0, 0, 0, 1, 1);
  CHECK(is_reduced(LANE(out, 0)) && is_reduced(LANE(out, 1)));
}

/* This subtracts a multiple of p from j a + k b. As p is barely below 2^FIELD_BITS, the top limbs alone estimate the
 * quotient, and closely enough that the result lies at most a little outside [0, p). */
NOINLINE void field_combine(element *out, i32 j, const element *a, i32 k, const element *b) {
  CHECK(width(a) <= 3 && width(b) <= 3);
  i64 quotient = ((i64)j * a->limb[TOP] + (i64)k * b->limb[TOP]) >> TOP_BITS, carry = 0;
  UNROLL for (int i = 0; i < LIMBS; i++) {
    i64 sum = (i64)j * a->limb[i] + (i64)k * b->limb[i] - quotient * SPARSE[i] + carry;
    out->limb[i] = (i32)(i < TOP ? sum & LIMB_MASK : sum);
    carry = sum >> LIMB_BITS;
  }
  CHECK(is_reduced(out));
}

/* j a + k b in limb i of both lanes. */
INLINE lanes combined_limb(v128_t j, const pair *a, v128_t k, const pair *b, int i) {
  const v128_t x = a->vector[i / 2], y = b->vector[i / 2];
  OPAQUE(j); /* Without these, the products become i64x2.mul. */
  OPAQUE(k);
  if (i % 2) return (lanes)wasm_i64x2_extmul_high_i32x4(x, j) + (lanes)wasm_i64x2_extmul_high_i32x4(y, k);
  return (lanes)wasm_i64x2_extmul_low_i32x4(x, j) + (lanes)wasm_i64x2_extmul_low_i32x4(y, k);
}

/* These are the steps of field_combine. */
NOINLINE void pair_combine(pair *out, i32 j, const pair *a, i32 k, const pair *b) {
  CHECK(width(LANE(a, 0)) <= 3 && width(LANE(a, 1)) <= 3 && width(LANE(b, 0)) <= 3 && width(LANE(b, 1)) <= 3);
  const v128_t js = wasm_i32x4_splat(j), ks = wasm_i32x4_splat(k);
  const lanes highest = combined_limb(js, a, ks, b, TOP), quotient = estimate_quotient(highest);
  carrier c = start_carrying();
  UNROLL for (int i = 0; i < LIMBS; i++) {
    store_column(out, 0, 1, &c, i, add_times(i < TOP ? combined_limb(js, a, ks, b, i) : highest, quotient, -SPARSE[i]));
  }
  CHECK(is_reduced(LANE(out, 0)) && is_reduced(LANE(out, 1)));
}

void pair_join(pair *out, const pair *a, i32 sign, const pair *b) { pair_combine(out, 1, a, sign, b); }

void field_join(element *out, const element *a, i32 sign, const element *b) { field_combine(out, 1, a, sign, b); }

/* The bits of two naturals from limb i up, in 64-bit lanes. */
INLINE v128_t windows(const word *first, const word *second, int i) {
  const int at = LIMB_BITS * i / 8;
  const v128_t both = wasm_v128_load64_lane((const u8 *)second + at, wasm_v128_load64_zero((const u8 *)first + at), 1);
  return wasm_u64x2_shr(both, LIMB_BITS * i % 8);
}

NOINLINE void pair_unpack(pair *out, const word *first, const word *second) {
  enum { LEFT = 32 * WORDS - LIMB_BITS * TOP, TOP_MASK = LEFT < LIMB_BITS ? (1 << LEFT) - 1 : LIMB_MASK };
  v128_t low_bits = wasm_i32x4_splat(LIMB_MASK);
  OPAQUE(low_bits);
  UNROLL for (int i = 0; i < LIMBS; i += 2) {
    const v128_t lower = windows(first, second, i), upper = i < TOP ? windows(first, second, i + 1) : lower;
    const int below = i < TOP ? LIMB_MASK : TOP_MASK;
    const v128_t kept = i + 1 < TOP ? low_bits : wasm_i32x4_make(below, below, TOP_MASK, TOP_MASK);
    out->vector[i / 2] = wasm_i32x4_shuffle(lower, upper, 0, 2, 4, 6) & kept;
  }
}

void field_unpack(element *out, const word *a) { residue_unpack(&out->whole, a); }

/* If a - b = k p, then its low limb times -1 / p is -k mod 2^LIMB_BITS, with |k| < 8. For any other difference that
 * number is almost never so small. */
u32 field_may_be_equal_vartime(const element *a, const element *b) {
  return ((((u32)a->limb[0] - (u32)b->limb[0]) * FIELD_MINUS_INVERSE + 8) & LIMB_MASK) <= 16;
}

void field_pack(word *out, const element *a) {
  residue least = a->whole;
  residue_normalize(&least, &PRIME);
  residue_pack(out, &least);
}
