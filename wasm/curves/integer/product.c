/* Nearly all of a curve's time is spent in this file. Every loop unrolls completely, so each condition on a loop's
 * counter or on a limb of p is settled by the compiler, and costs nothing at run time. */
#include "curves/pair.h"

static const residue PRIME = {FIELD_PRIME};

/* The prime p in signed limbs. Most of them are 0 or a power of two in size, so a multiple of p takes a few shifts. */
static const i32 SPARSE[LIMBS] = FIELD_SPARSE;

enum { COLUMNS = 2 * LIMBS - 1, TOP_BITS = FIELD_BITS - LIMB_BITS * TOP };

/* A column sums LIMBS limb products, each below 3 * 2^(2 LIMB_BITS). The multiples of p's limbs and the carry add
 * less than one more such product, because those limbs sum to less than 2^LIMB_BITS in size. */
_Static_assert(3 * (LIMBS + 1) <= 1LL << (63 - 2 * LIMB_BITS), "a column overflows");

#ifdef CHECKED
static i64 width(const residue *a) {
  i64 largest = 0;
  for (int i = 0; i < LIMBS; i++) {
    i64 size = a->limb[i] < 0 ? -(i64)a->limb[i] : a->limb[i];
    if (size > largest) largest = size;
  }
  return (largest + LIMB_MASK) >> LIMB_BITS;
}

static int is_reduced(const residue *a) {
  for (int i = 0; i < TOP; i++) {
    if (a->limb[i] >> LIMB_BITS) return 0;
  }
  return a->limb[TOP] >= -PRIME.limb[TOP] - 1 && a->limb[TOP] <= 2 * PRIME.limb[TOP] + 1;
}

/* One element of a pair, until the end of the block. */
#define LANE(a, i) lane_of(&(residue){0}, a, i)
static const residue *lane_of(residue *out, const pair *a, int lane) {
  for (int i = 0; i < LIMBS; i++) out->limb[i] = a->limb[i][lane];
  return out;
}
#endif

/* The same column of two independent products. The lanes are unsigned, so that they may wrap, and so that a right shift
 * is one instruction. */
typedef u64 lanes __attribute__((vector_size(16)));

/* Returns sum + x * constant, for an x below 2^LIMB_BITS in size. A constant with few bits set takes shifts and
 * additions, and any other a widening product. Left to itself, the compiler may choose i64x2.mul, which is far slower.
 */
INLINE lanes add_times(lanes sum, lanes x, i32 constant) {
  if (__builtin_popcount(constant < 0 ? -constant : constant) > 3) {
    v128_t narrow = wasm_i32x4_shuffle((v128_t)x, (v128_t)x, 0, 2, 0, 2), factor = wasm_i32x4_splat(constant);
    OPAQUE(narrow);
    __asm__ volatile("" : "+r"(factor));
    return sum + (lanes)wasm_i64x2_extmul_low_i32x4(narrow, factor);
  }
  UNROLL for (int bit = 0; bit < LIMB_BITS; bit++) {
    if (!((constant < 0 ? -constant : constant) >> bit & 1)) continue;
    lanes shifted = x << bit;
    OPAQUE(shifted);
    sum = constant < 0 ? sum - shifted : sum + shifted;
  }
  return sum;
}

/* Loads `count` limbs, 1 or 2, of each of two elements from limb i up, and interleaves them. They were just stored one
 * by one, and a processor cannot forward several stores to one load, so they are loaded one by one too. */
INLINE v128_t gather(const residue *first, const residue *second, int i, int count) {
  v128_t limbs = wasm_v128_load32_lane(&second->limb[i], wasm_v128_load32_zero(&first->limb[i]), 1);
  if (count == 2) {
    limbs = wasm_v128_load32_lane(&first->limb[i + 1], limbs, 2);
    limbs = wasm_v128_load32_lane(&second->limb[i + 1], limbs, 3);
  }
  OPAQUE(limbs);
  return limbs;
}

/* The same for the operands of a product, which are two elements, or one pair in the place of the first. */
INLINE v128_t load_limbs(const void *first, const residue *second, int is_pair, int i, int count) {
  if (!is_pair) return gather(first, second, i, count);
  const pair *both = first;
  return count == 2 || i % 2 == 0 ? both->vector[i / 2] : wasm_v128_load64_zero(both->limb[i]);
}

/* Stores the low 32 bits of each lane as limb i of its own element. A pair takes a whole vector at a time, so that
 * later loads can be forwarded, and for that `below` must be the limb beneath. */
INLINE void store_limb(void *first, residue *second, int is_pair, int i, lanes limb, lanes below) {
  if (!is_pair) {
    wasm_v128_store32_lane(&((residue *)first)->limb[i], (v128_t)limb, 0);
    wasm_v128_store32_lane(&second->limb[i], (v128_t)limb, 2);
  } else if (i % 2 || i == TOP) {
    ((pair *)first)->vector[i / 2] = wasm_i32x4_shuffle((v128_t)(i % 2 ? below : limb), (v128_t)limb, 0, 2, 4, 6);
  }
}

/* Adds one row to the columns: the first factors x times limb `row` of the second factors, which y holds in both its
 * halves. In a square each product off the diagonal appears twice, so the row starts at the diagonal, and doubles what
 * lies past it. */
INLINE void add_row(lanes *column, const v128_t *x, v128_t y, int row, int is_square) {
  UNROLL for (int i = is_square ? row : 0; i < LIMBS; i++) {
    OPAQUE(y); /* Without this, the products become i64x2.mul. */
    column[row + i] +=
        (lanes)(i % 2 ? wasm_i64x2_extmul_high_i32x4(x[i / 2], y) : wasm_i64x2_extmul_low_i32x4(x[i / 2], y));
    if (is_square && i == row) y = wasm_i32x4_add(y, y);
  }
}

/* Montgomery's product in both lanes, which alternates a row of the product with a step of the reduction. It reads
 * every input before it writes, so an output may be an input.
 *
 * Columns may be negative, but the lanes shift as unsigned numbers. So each column is raised by 2^63 before its carry
 * is taken. That raises the carry by 2^(63 - LIMB_BITS), which the next column's bias takes away again. Both amounts
 * lie above the bits that a limb keeps. */
INLINE void products(void *out1, const void *a1, const void *b1, residue *out2, const residue *a2, const residue *b2,
                     int is_square, int is_pair) {
  const u64 carry_bias = 1ULL << (63 - LIMB_BITS);
  lanes column[COLUMNS] = {0}, carry = {carry_bias, carry_bias};
  lanes bias = (1ULL << 63) - carry, low_bits = {LIMB_MASK, LIMB_MASK};
  OPAQUE(bias);
  OPAQUE(low_bits);
  v128_t x[(LIMBS + 1) / 2];
  UNROLL for (int i = 0; i < LIMBS; i += 2) x[i / 2] = load_limbs(a1, a2, is_pair, i, i < TOP ? 2 : 1);

  UNROLL for (int i = 0; i < LIMBS; i++) {
    v128_t y = is_square ? x[i / 2] : load_limbs(b1, b2, is_pair, i, 1);
    add_row(column, x, is_square && i % 2 ? wasm_i64x2_shuffle(y, y, 1, 1) : wasm_i64x2_shuffle(y, y, 0, 0), i,
            is_square);
    lanes sum = column[i] + bias + carry;
    lanes quotient = (lanes)wasm_i32x4_mul((v128_t)sum, wasm_u32x4_splat(FIELD_MINUS_INVERSE)) & low_bits;
    UNROLL for (int j = 1; j < LIMBS; j++) column[i + j] = add_times(column[i + j], quotient, SPARSE[j]);
    /* If p's low limb is -1, adding the quotient's multiple would only clear the bits that the shift drops. */
    carry = (SPARSE[0] == -1 ? sum : add_times(sum, quotient, SPARSE[0])) >> LIMB_BITS;
  }
  lanes below = {0};
  UNROLL for (int i = 0; i < TOP; i++) {
    lanes sum = column[LIMBS + i] + bias + carry;
    store_limb(out1, out2, is_pair, i, sum & low_bits, below);
    below = sum & low_bits;
    carry = sum >> LIMB_BITS;
  }
  store_limb(out1, out2, is_pair, TOP, carry, below);
}

NOINLINE void field_multiply_two(residue *out1, const residue *a1, const residue *b1, residue *out2, const residue *a2,
                                 const residue *b2) {
  CHECK(width(a1) * width(b1) <= 3 && width(a2) * width(b2) <= 3);
  products(out1, a1, b1, out2, a2, b2, 0, 0);
  CHECK(is_reduced(out1) && is_reduced(out2));
}

NOINLINE void pair_multiply_padded(pair *out, const pair *a, const pair *b, UNUSED i32 i, UNUSED i32 j, UNUSED i32 k) {
  CHECK(width(LANE(a, 0)) * width(LANE(b, 0)) <= 3 && width(LANE(a, 1)) * width(LANE(b, 1)) <= 3);
  products(out, a, b, 0, 0, 0, 0, 1);
  CHECK(is_reduced(LANE(out, 0)) && is_reduced(LANE(out, 1)));
}

NOINLINE void field_square_two(residue *out1, const residue *a1, residue *out2, const residue *a2) {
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
NOINLINE void field_combine(residue *out, i32 j, const residue *a, i32 k, const residue *b) {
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

/* These are the steps of field_combine, with carries under a bias as in `products`. */
NOINLINE void pair_combine(pair *out, i32 j, const pair *a, i32 k, const pair *b) {
  CHECK(width(LANE(a, 0)) <= 3 && width(LANE(a, 1)) <= 3 && width(LANE(b, 0)) <= 3 && width(LANE(b, 1)) <= 3);
  const v128_t js = wasm_i32x4_splat(j), ks = wasm_i32x4_splat(k);
  const u64 carry_bias = 1ULL << (63 - LIMB_BITS);
  const lanes highest = combined_limb(js, a, ks, b, TOP), quotient = (lanes)wasm_i64x2_shr((v128_t)highest, TOP_BITS);
  lanes carry = {carry_bias, carry_bias}, bias = (1ULL << 63) - carry, low_bits = {LIMB_MASK, LIMB_MASK}, below = {0};
  OPAQUE(bias);
  OPAQUE(low_bits);
  UNROLL for (int i = 0; i < LIMBS; i++) {
    const lanes sum =
        add_times(i < TOP ? combined_limb(js, a, ks, b, i) + bias : highest, quotient, -SPARSE[i]) + carry;
    store_limb(out, 0, 1, i, i < TOP ? sum & low_bits : sum, below);
    below = sum & low_bits;
    carry = sum >> LIMB_BITS;
  }
  CHECK(is_reduced(LANE(out, 0)) && is_reduced(LANE(out, 1)));
}

void field_join(residue *out, const residue *a, i32 sign, const residue *b) { field_combine(out, 1, a, sign, b); }

void field_unpack(residue *out, const word *a) { residue_unpack(out, a); }

void field_pack(word *out, const residue *a) {
  residue least = *a;
  residue_normalize(&least, &PRIME);
  residue_pack(out, &least);
}

/* If a - b = k p, then its low limb times -1 / p is -k mod 2^LIMB_BITS, with |k| < 8. For any other difference that
 * number is almost never so small. */
u32 field_may_be_equal_vartime(const residue *a, const residue *b) {
  return ((((u32)a->limb[0] - (u32)b->limb[0]) * FIELD_MINUS_INVERSE + 8) & LIMB_MASK) <= 16;
}
