/* A ring's constants are found without division and in constant time, for about as much work as twenty products. */
#include "modular/ring_setup.h"
#include "core/scan.h"
#include "modular/montgomery.h"

INLINE u32 whole_vectors(u32 bytes) { return (bytes + VECTOR_BYTES - 1) & ~(VECTOR_BYTES - 1U); }
INLINE u32 element_stride(shape s) { return whole_vectors(s.n * sizeof(limb)) + LIMB_PAD * sizeof(limb); }

/* 1 / a mod 2^64, for an odd a. The first guess has five right bits, and each of Newton's steps doubles them. */
INLINE u64 inverse_modulo_word(u64 a) {
  u64 x = (3 * a) ^ 2;
  for (int i = 0; i < 4; i++) x *= 2 - a * x;
  return x;
}

u32 ring_bytes(u32 bits) {
  shape s = shape_for(bits);
  return RING_HEAD_BYTES + RING_PARTS * element_stride(s) + RING_SUMS * montgomery_sums_bytes(s) +
         INVERT_SCRATCH_BYTES(bits);
}

static void write_head(ring *r, u32 bits) {
  shape s = shape_for(bits);
  r->head = (group){whole_vectors(s.n * sizeof(limb)), element_stride(s), whole_vectors((bits + 7) / 8)};
  r->constant_bytes = RING_HEAD_BYTES + RING_CONSTANTS * r->head.element_stride;
  r->block_bytes = ring_bytes(bits);
  r->shape = s;
  r->bits = bits;
  CHECK(r->head.entry_bytes + NATURAL_PAD <= r->head.element_stride);
}

/* If x = -1 / a in its low limbs, then Newton's step x (2 + a x) is right in twice as many. */
void minus_inverse(const ring *r, limb *out, const limb *a) {
  const shape s = r->shape;
  limb *factor = part(r, OPERAND);
  clear_vectors(out, r->head.element_bytes);
  out[0] = limb_from_integer(sign_extend(-inverse_modulo_word((u64)limb_to_integer(a[0])), s.w));
  for (u32 limbs = 1; limbs < s.n;) {
    limbs = 2 * limbs < s.n ? 2 * limbs : s.n;
    multiply_low(r, factor, a, out, limbs);
    factor[0] = 1; /* The low limb of a x is -1, so this adds 2. */
    multiply_low(r, out, out, factor, limbs);
  }
}

/* Sets ONE_ENTRY and ONE to R mod m, by doubling the largest power of two below m, modulo m. As R is less than 2^(2 w +
 * 5) m, that takes few steps. */
static void find_one(const ring *r) {
  const word *m = part(r, MODULUS_NATURAL);
  const u32 words = words_for(r->bits);
  word *x = part(r, ONE_ENTRY);
  x[words - 1] = 1U << (r->bits - 1) % 32;
  for (u32 power = r->bits - 1; power < r->shape.w * r->shape.n; power++) {
    u32 carry = natural_add(x, x, x, ~0U, words);
    u32 borrow = natural_subtract(x, x, m, ~0U, words);
    natural_add(x, x, m, mask_from_bit(borrow & ~carry), words);
  }
  limbs_unpack(part(r, ONE), x, r->bits, 0, r->shape);
}

/* R_SQUARED stands for 2^(w n), so it is found by square and multiply, where multiplying by 2 is an addition. A sum may
 * exceed m in size, but w n is even, so the last step is a square and brings the result below m. */
static void find_r_squared(const ring *r) {
  const u32 exponent = r->shape.w * r->shape.n;
  limb *x = part(r, R_SQUARED);
  limbs_add(x, part(r, ONE), 1, part(r, ONE), r->shape);
  for (int bit = 30 - __builtin_clz(exponent); bit >= 0; bit--) {
    montgomery_square(r, x, x);
    if (exponent >> bit & 1) limbs_add(x, x, 1, x, r->shape);
  }
}

void ring_setup(ring *r, const word *m, u32 bits) {
  CHECK(bits >= 2 && m[0] & 1 && bits_at(m, bits - 1) == 1);
  write_head(r, bits);
  copy_vectors(part(r, MODULUS_NATURAL), m, r->head.entry_bytes);
  limbs_unpack(part(r, MODULUS), m, bits, 0, r->shape);
  minus_inverse(r, part(r, MINUS_INVERSE), part(r, MODULUS));
  montgomery_prepare(r);
  find_one(r);
  find_r_squared(r);
}

void ring_setup_power_of_two(ring *r, u32 bits) {
  write_head(r, bits);
  r->kind = POWER_OF_TWO;
  *(limb *)part(r, ONE) = 1;
  *(word *)part(r, ONE_ENTRY) = 1;
}
