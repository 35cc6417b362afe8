/* The inverse modulo an odd m, by Bernstein and Yang, "Fast constant-time gcd computation and modular inversion", in
 * the variant where delta starts at 1/2. A divstep takes an odd f and any g to
 *
 *   (g, (g - f) / 2)              if delta > 0 and g is odd,
 *   (f, (g + (g mod 2) f) / 2)    otherwise.
 *
 * It keeps the gcd and drives g to 0. Thirty steps depend only on the low 30 bits, so a batch finds their matrix from
 * one limb and then applies it to the whole of (f, g), and modulo m to (d, e). To invert a, start from (f, g) = (m, a)
 * and (d, e) = (0, 1). Then d a = f and e a = g mod m throughout, so once f = +-1 the inverse is +-d.
 *
 * Numbers here have limbs in [0, 2^30), except that the top limb is signed. */
#include "core/natural.h"

enum { BATCH = 30, HALF = BATCH / 2, LIMB_MASK = (1 << BATCH) - 1 };

/* The effect of some divsteps: they take (f, g) to (f', g'), where 2^steps (f', g') = (u f + v g, q f + r g). Both |u|
 * + |v| and |q| + |r| are at most 2^steps. */
typedef struct {
  i64 u, v, q, r;
} matrix;

/* This many divsteps bring g to 0 for every 0 <= g <= f < 2^bits, by Wuille's bound for this variant. natural_invert
 * checks that they did, all the same. */
INLINE u32 steps_for(u32 bits) { return (45907 * bits + 26313) / 19929; }

/* Runs HALF divsteps and returns their matrix. The low bits of f and its row of the matrix, scaled by 2^HALF, are
 * packed as three fields of one word, and so are those of g, so that one operation updates all three. Each field stays
 * within 2^HALF in size, and a row keeps a factor of 2 for every step still to come, so halving it is exact. zeta
 * stands for -(delta + 1/2), which is negative just when delta > 0. */
INLINE matrix half_batch(i64 *zeta, i64 f, i64 g) {
  enum { FIELD = HALF + 2, LOW = (1 << HALF) - 1 };
  i64 z = *zeta;
  f = (f & LOW) + (1LL << (HALF + FIELD));
  g = (g & LOW) + (1LL << (HALF + 2 * FIELD));
  _Pragma("clang loop unroll_count(5)") for (u32 i = 0; i < HALF; i++) {
    i64 positive = z >> 63, odd = -(g & 1);
    OPAQUE(positive);
    OPAQUE(odd);
    i64 addend = ((f ^ positive) - positive) & odd, swap = positive & odd;
    f ^= (f ^ g) & swap;
    g = (g + addend) >> 1;
    z = (z ^ swap) - 1;
  }
  *zeta = z;
  const i64 round = (1LL << (FIELD - 1)) + (1LL << (2 * FIELD - 1));
  f += round, g += round;
  const i64 field = (1LL << FIELD) - 1, middle = 1LL << (FIELD - 1);
  return (matrix){((f >> FIELD) & field) - middle, f >> 2 * FIELD, ((g >> FIELD) & field) - middle, g >> 2 * FIELD};
}

INLINE matrix batch(i64 *zeta, i64 f, i64 g) {
  matrix a = half_batch(zeta, f, g);
  matrix b = half_batch(zeta, (a.u * f + a.v * g) >> HALF, (a.q * f + a.r * g) >> HALF);
  return (matrix){b.u * a.u + b.v * a.q, b.u * a.v + b.v * a.r, b.q * a.u + b.r * a.q, b.q * a.v + b.r * a.r};
}

/* (f, g) = t (f, g) / 2^30, which is exact. Neither grows past m in size. */
INLINE void apply(i32 *f, i32 *g, matrix t, u32 limbs) {
  i64 x = (t.u * f[0] + t.v * g[0]) >> BATCH, y = (t.q * f[0] + t.r * g[0]) >> BATCH;
  for (u32 i = 1; i < limbs; i++, x >>= BATCH, y >>= BATCH) {
    x += t.u * f[i] + t.v * g[i], y += t.q * f[i] + t.r * g[i];
    f[i - 1] = (i32)(x & LIMB_MASK), g[i - 1] = (i32)(y & LIMB_MASK);
  }
  f[limbs - 1] = (i32)x, g[limbs - 1] = (i32)y;
}

/* (d, e) = t (d, e) / 2^30 mod m, where both lie in (-2 m, m) before and after. Adding m to a negative input puts each
 * sum within 2^30 m of 0. Taking away a further multiple of m, less than 2^30 m, clears the sum's low limb, so the
 * division is exact. j and k are the two multiples in all. A column is below 2^62 in size. */
INLINE void apply_modulo(i32 *d, i32 *e, matrix t, const i32 *m, u32 m_inverse, u32 limbs) {
  i64 d_negative = (i32)mask_if_negative(d[limbs - 1]), e_negative = (i32)mask_if_negative(e[limbs - 1]);
  i64 j = (t.u & d_negative) + (t.v & e_negative), k = (t.q & d_negative) + (t.r & e_negative);
  i64 x = t.u * d[0] + t.v * e[0], y = t.q * d[0] + t.r * e[0];
  j -= (m_inverse * (u32)x + (u32)j) & LIMB_MASK, k -= (m_inverse * (u32)y + (u32)k) & LIMB_MASK;
  x += j * m[0], y += k * m[0];
  CHECK(((x | y) & LIMB_MASK) == 0);
  x >>= BATCH, y >>= BATCH;
  for (u32 i = 1; i < limbs; i++, x >>= BATCH, y >>= BATCH) {
    x += t.u * d[i] + t.v * e[i] + j * m[i], y += t.q * d[i] + t.r * e[i] + k * m[i];
    d[i - 1] = (i32)(x & LIMB_MASK), e[i - 1] = (i32)(y & LIMB_MASK);
  }
  CHECK(x == (i32)x && y == (i32)y);
  d[limbs - 1] = (i32)x, e[limbs - 1] = (i32)y;
}

/* Runs one batch on f, g, d, e and m, which lie in that order from f up. Returns the new zeta. */
static NOINLINE i64 advance(i32 *f, u32 limbs, u32 m_inverse, i64 zeta) {
  i32 *g = f + limbs, *d = g + limbs, *e = d + limbs, *m = e + limbs;
  matrix t = batch(&zeta, f[0], g[0]);
  apply(f, g, t, limbs);
  apply_modulo(d, e, t, m, m_inverse, limbs);
  return zeta;
}

/* Adds m to x if x < 0, and then negates x under the mask. */
static NOINLINE void lift(i32 *x, const i32 *m, mask negate, u32 limbs) {
  i32 negative = (i32)mask_if_negative(x[limbs - 1]);
  i64 sum = 0;
  for (u32 i = 0; i < limbs; i++, sum >>= BATCH) {
    sum += mask_negate(negate, x[i] + (m[i] & negative));
    x[i] = (i32)(sum & LIMB_MASK);
  }
  x[limbs - 1] += (i32)sum * (1 << BATCH);
}

u32 natural_invert(word *out, const word *a, const word *m, u32 bits, void *scratch) {
  u32 limbs = (bits + 1) / BATCH + 1;
  i32 *f = scratch, *g = f + limbs, *d = g + limbs, *e = d + limbs, *modulus = e + limbs;
  for (u32 i = 0; i < limbs; i++) {
    f[i] = modulus[i] = (i32)(bits_at(m, BATCH * i) & LIMB_MASK);
    g[i] = (i32)(bits_at(a, BATCH * i) & LIMB_MASK);
    d[i] = e[i] = 0;
  }
  e[0] = 1;
  u32 m_inverse = (u32)inverse_modulo_word(m[0]);
  i64 zeta = -1;
  for (u32 done = 0; done < steps_for(bits); done += BATCH) zeta = advance(f, limbs, m_inverse, zeta);

  mask negative = mask_if_negative(f[limbs - 1]);
  lift(d, modulus, negative, limbs);
  lift(d, modulus, 0, limbs);
  u64 pending = 0;
  for (u32 i = 0, limb = 0, held = 0; i < words_for(bits); i++, held -= 32, pending >>= 32) {
    for (; held < 32; held += BATCH, limb++)
      if (limb < limbs) pending |= (u64)(u32)d[limb] << held;
    out[i] = (word)pending;
  }

  /* The inverse exists if g = 0 and |f| = 1. If g = 0, lifting f by g only takes its absolute value. g lies right after
   * f, so once the low bit of f is flipped, one test for zero covers both. */
  lift(f, g, negative, limbs);
  f[0] ^= 1;
  return natural_is_zero((const word *)f, 2 * limbs);
}
