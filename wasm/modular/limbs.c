#include "modular/limbs.h"

shape shape_for(u32 bits) {
  for (u32 w = WIDEST_LIMB;; w--) {
    CHECK(w >= NARROWEST_LIMB);
    u32 n = 2 * ((bits + 4 + 2 * w - 1) / (2 * w));
    if (n < limb_count_limit(w)) return (shape){n, w};
  }
}

/* In Booth's recoding, a limb is its w bits read as a signed number, plus the bit below them, so no carry passes from
 * limb to limb. `window` holds the natural's bits from that lower bit up. */
INLINE limb booth_limb(u64 window, u32 w) { return limb_from_integer((sign_extend(window, w + 1) + 1) >> 1); }

void limbs_unpack(limb *out, const word *natural, u32 bits, u32 chunk, shape s) {
  const limb *end = out + s.n;
  u32 at = chunk * s.n * s.w;
  if (at == 0) {
    *out++ = booth_limb(bits_at(natural, 0) << 1, s.w);
    at = s.w;
  }
  for (at--; out < end && at < bits; at += s.w) *out++ = booth_limb(bits_at(natural, at), s.w);
  for (limb zero = 0; out < end; *out++ = zero) OPAQUE(zero);
}

void limbs_unpack_two(limb *out, const word *first, const word *second, u32 bits, shape s) {
  typedef u64 windows __attribute__((vector_size(16)));
  windows one = {1, 1}, sign_bit = one << s.w, kept = 2 * sign_bit - one;
  OPAQUE(one);
  windows both = (windows){bits_at(first, 0), bits_at(second, 0)} << 1;
  for (u32 i = 0, at = s.w - 1; i < s.n; i++, at += s.w) {
    /* This is booth_limb, without the signed shift that x86 lacks for these lanes. */
    twin_store_limb(out + 2 * i, (v128_t)((((both & kept) + one) >> 1) - (both & sign_bit)));
    if (at >= bits) both ^= both;
    else {
      const v128_t low = wasm_v128_load64_zero((const u8 *)first + at / 8);
      both = (windows)wasm_u64x2_shr(wasm_v128_load64_lane((const u8 *)second + at / 8, low, 1), at % 8);
    }
  }
}

mask limbs_pack(word *out, const limb *a, shape s) {
  u8 *to = (u8 *)out;
  u64 pending = 0;
  u32 held = 0;
  i64 carry = 0;
  for (u32 i = 0; i < s.n; i++, carry >>= s.w) {
    carry += limb_to_integer(a[i]);
    pending |= (u64)(carry & ((1LL << s.w) - 1)) << held;
    __builtin_memcpy(to, &pending, sizeof pending);
    held += s.w;
    to += held / 8;
    pending >>= held & ~7U;
    held &= 7;
  }
  pending |= (u64)carry << held;
  __builtin_memcpy(to, &pending, sizeof pending);
  return mask_if_negative((i32)carry);
}

void limbs_add(limb *out, const limb *a, i32 sign, const limb *b, shape s) {
  i64 sum = 0;
  for (u32 i = 0; i < s.n; i++) {
    sum += limb_to_integer(a[i]) + sign * limb_to_integer(b[i]);
    i64 low = sign_extend((u64)sum, s.w);
    out[i] = limb_from_integer(low);
    sum = (sum - low) >> s.w;
  }
}

INLINE void carry(limb *out, const columns *x, int count, const shape *s, u32 is_square, int twin) {
  carrier c = carrier_start(s->w, is_square, twin);
  const limb *end = out + (count << twin);
  LOOP do {
    OPAQUE(out);
    OPAQUE(x);
    CHECK_COLUMNS(x[0], x[1], *s);
    emit_pair(out, &c, x[0], x[1], twin);
    out += 4, x += 2;
  }
  while (out < end);
}

NOINLINE void carry_columns(limb *out, const columns *x, int count, const shape *s, u32 is_square) {
  carry(out, x, count, s, is_square, 0);
}

NOINLINE void carry_twin_columns(limb *out, const columns *x, int count, const shape *s, u32 is_square) {
  carry(out, x, count, s, is_square, 1);
}
