/* The fma kernel's field operations that need no product of two elements: small multiples, and conversions. */
#include "curves/product.h"

static const u64 LOW_44 = (1ULL << 44) - 1;

/* The multiple of 2^bits that is nearest to x. Around 1.5 * 2^(52 + bits), doubles are that far apart. */
INLINE double nearest(double x, int bits) {
  const double bias = 0x1.8p52 * (double)(1LL << bits);
  return (x + bias) - bias;
}

/* Engines compile wasm's own conversion of a double to an integer with branches. Around 1.5 * 2^52 doubles are 1 apart,
 * so adding that number converts without any: the sum's bits count in ones. Needs: |x| < 2^51. */
INLINE i64 integer_of(double x) { return (i64)(bits_of(x + 0x1.8p52) - bits_of(0x1.8p52)); }

/* The top limb is cut at CUT bits, and WRAP is what a unit above that cut is worth modulo p. With operands of width 6,
 * a limb of j a + k b is below 2^51, and fewer than 2^8 units are cut off. A limb of WRAP is below 2^37, so every step
 * is exact. The other limbs carry side by side, by less than 2^8 each. */
NOINLINE void field_combine(element *out, i32 j, const element *a, i32 k, const element *b) {
  enum { CUT = MONTGOMERY ? TOP_BITS : 44 };
  static const double WRAP[ELEMENT_LIMBS] = FIELD_WRAP;
  CHECK(width(a) <= 6 && width(b) <= 6);
  const double x = j, y = k;
  const double cut_off = nearest(x * a->limb[ELEMENT_TOP] + y * b->limb[ELEMENT_TOP], CUT);
  double carry = 0;
  UNROLL for (int i = 0; i < ELEMENT_LIMBS; i++) {
    double sum = x * a->limb[i] + y * b->limb[i];
    if (WRAP[i] != 0) sum += cut_off * (WRAP[i] / (double)(1LL << CUT));
    const double top = i < ELEMENT_TOP ? nearest(sum, 44) : cut_off;
    out->limb[i] = i ? sum - top + carry : sum - top;
    carry = top * 0x1p-44;
  }
  CHECK(width(out) == 1);
}

NOINLINE void field_join(element *out, const element *a, i32 sign, const element *b) {
  CHECK(width(a) == 1 && width(b) == 1);
  UNROLL for (int i = 0; i < ELEMENT_LIMBS; i++) out->limb[i] = a->limb[i] + sign * b->limb[i];
}

/* A limb's bits are put beneath the exponent of 2^52, which converts them with one subtraction. */
NOINLINE void field_unpack(element *out, const word *a) {
  UNROLL for (int i = 0; i < ELEMENT_LIMBS; i++) {
    const u64 kept = i < ELEMENT_TOP ? LOW_44 : (1ULL << TOP_BITS) - 1;
    out->limb[i] = limb_of((bits_at(a, 44 * i) & kept) | bits_of(0x1p52)) - 0x1p52;
  }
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

/* If a = k p, then its low limb times -1 / p is -k mod 2^44, with |k| < 2^(46 - TOP_BITS) <= 2^16. For any other a that
 * number is almost never so small. */
u32 field_may_be_zero_vartime(const element *a) {
  _Static_assert(TOP_BITS >= 30, "the test misses a multiple of p");
  return (((u64)integer_of(a->limb[0]) * FIELD_MINUS_INVERSE + (1 << 16)) & LOW_44) <= 1 << 17;
}
