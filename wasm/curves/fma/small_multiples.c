/* The fma kernel's field operations that need no product of two elements: small multiples, and conversions. */
#include "lanes.h"

static const u64 LOW_44 = (1ULL << 44) - 1;

/* Engines compile wasm's own conversion of a double to an integer with branches. Around 1.5 * 2^52 doubles are 1 apart,
 * so adding that number converts without any: the sum's bits count in ones. Needs: |x| < 2^51. */
INLINE i64 integer_of(double x) { return (i64)(bits_of(x + 0x1.8p52) - bits_of(0x1.8p52)); }

/* The top limb is cut at CUT bits, and WRAP is what a unit above that cut is worth modulo p. With operands of width 6,
 * a limb of j a + k b is below 2^51, and fewer than 2^8 units are cut off. A limb of WRAP is below 2^41, so every step
 * is exact. The other limbs carry side by side, by less than 2^8 each. */
INLINE void combine(lanes *out, i32 j, const lanes *a, i32 k, const lanes *b) {
  enum { CUT = MONTGOMERY ? TOP_BITS : 44 };
  static const double WRAP[N] = FIELD_WRAP, CUT_BIAS = 0x1.8p52 * (double)(1LL << CUT);
  CHECK(is_within(a, 6) && is_within(b, 6));
  const lanes x = {j, j}, y = {k, k}, highest = madd(x, a[ELEMENT_TOP], y * b[ELEMENT_TOP]);
  const lanes cut_off = (highest + CUT_BIAS) - CUT_BIAS;
  lanes top = {0};
  UNROLL for (int i = 0; i < N; i++) {
    lanes sum = i < ELEMENT_TOP ? madd(x, a[i], y * b[i]) : highest, carried = top;
    if (WRAP[i] != 0) sum = madd(cut_off, (lanes)wasm_f64x2_splat(WRAP[i] / (double)(1LL << CUT)), sum);
    top = i < ELEMENT_TOP ? top_of(sum) : cut_off;
    out[i] = i ? carry_into(sum - top, carried) : sum - top;
  }
  CHECK(is_within(out, 1));
}

INLINE void load_both_lanes(lanes *out, const element *a) {
  UNROLL for (int i = 0; i < N; i++) out[i] = (lanes)wasm_v128_load64_splat(&a->limb[i]);
}

NOINLINE void field_combine(element *out, i32 j, const element *a, i32 k, const element *b) {
  lanes x[N], y[N], z[N];
  load_both_lanes(x, a);
  load_both_lanes(y, b);
  combine(z, j, x, k, y);
  UNROLL for (int i = 0; i < N; i++) out->limb[i] = z[i][0];
}

NOINLINE void pair_combine(pair *out, i32 j, const pair *a, i32 k, const pair *b) {
  lanes z[N];
  combine(z, j, a->limb, k, b->limb);
  UNROLL for (int i = 0; i < N; i++) out->limb[i] = z[i];
}

NOINLINE void pair_join(pair *out, const pair *a, i32 sign, const pair *b) {
  CHECK(is_within(a->limb, 1) && is_within(b->limb, 1));
  UNROLL for (int i = 0; i < N; i++) out->limb[i] = madd((lanes){sign, sign}, b->limb[i], a->limb[i]);
}

NOINLINE void field_join(element *out, const element *a, i32 sign, const element *b) {
#ifdef CHECKED
  lanes both[N];
  for (int i = 0; i < N; i++) both[i] = (lanes){a->limb[i], b->limb[i]};
  CHECK(is_within(both, 1));
#endif
  UNROLL for (int i = 0; i < N; i++) out->limb[i] = a->limb[i] + sign * b->limb[i];
}

/* A limb's bits are put beneath the exponent of 2^52, which converts them with one subtraction. */
NOINLINE void pair_unpack(pair *out, const word *first, const word *second) {
  typedef u64 bits __attribute__((vector_size(16)));
  bits low_44 = {LOW_44, LOW_44};
  lanes exponent = {0x1p52, 0x1p52};
  OPAQUE(low_44);
  OPAQUE(exponent);
  UNROLL for (int i = 0; i < N; i++) {
    const bits window = (bits)gather((const u8 *)first + 44 * i / 8, (const u8 *)second + 44 * i / 8) >> 44 * i % 8;
    out->limb[i] =
        (lanes)((window & (i < ELEMENT_TOP ? low_44 : low_44 >> (44 - TOP_BITS))) | (bits)exponent) - exponent;
  }
}

void field_unpack(element *out, const word *a) {
  pair twice;
  pair_unpack(&twice, a, a);
  pair_get(out, out, &twice);
}

/* If a - b = k p, then its low limb times -1 / p is -k mod 2^44, with |k| < 2^(46 - TOP_BITS) <= 2^16. For any other
 * difference that number is almost never so small. */
u32 field_may_be_equal_vartime(const element *a, const element *b) {
  _Static_assert(TOP_BITS >= 30, "the test misses a multiple of p");
  return (((u64)integer_of(a->limb[0] - b->limb[0]) * FIELD_MINUS_INVERSE + (1 << 16)) & LOW_44) <= 1 << 17;
}

/* x += k p, carried: every limb but the top one, which holds the sign, ends in [0, 2^44). Needs: |k| < 2^16. */
static NOINLINE void add_primes(i64 *x, i64 k) {
  static const i64 SPARSE[ELEMENT_LIMBS] = FIELD_SPARSE;
  i64 carry = 0;
  UNROLL for (int i = 0; i < ELEMENT_LIMBS; i++) {
    i64 sum = x[i] + k * SPARSE[i] + carry;
    x[i] = i < ELEMENT_TOP ? sum & (i64)LOW_44 : sum;
    carry = sum >> 44;
  }
}

INLINE i64 is_negative(const i64 *x) { return (i64)((u64)x[ELEMENT_TOP] >> 63); }

void field_pack(word *out, const element *a) {
  i64 x[ELEMENT_LIMBS + 1] = {0};
  for (int i = 0; i < ELEMENT_LIMBS; i++) x[i] = integer_of(a->limb[i]);
  /* As p is barely below 2^FIELD_BITS, the top limb alone estimates the quotient by p well enough that the first step
   * lands in (-p, 2 p). The second lands in [-p, p). */
  add_primes(x, -(x[ELEMENT_TOP] >> TOP_BITS));
  add_primes(x, 2 * is_negative(x) - 1);
  add_primes(x, is_negative(x));
  CHECK(x[ELEMENT_TOP] >= 0 && x[ELEMENT_TOP] >> TOP_BITS == 0);
  for (u32 i = 0, limb = 0, shift = 0; i < WORDS; i++) {
    out[i] = (word)((u64)x[limb] >> shift | (u64)x[limb + 1] << (44 - shift));
    shift += 32;
    if (shift >= 44) shift -= 44, limb++;
  }
}
