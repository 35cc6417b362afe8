/* A number is held as n signed limbs of w bits, lowest first, with n even and LIMB_PAD zero limbs on either side. The
 * pair (n, w) is its shape, and R is 2^(w n). No limb is larger in size than largest_limb(w), so that a whole column of
 * a product sums without a carry. The kernel decides a limb's type. Every function leaks the shape and its other
 * lengths, and nothing else. */
#pragma once
#include "core/natural.h"
#ifdef FMA
#include "modular/lanes_fma.h"
#else
#include "modular/lanes_integer.h"
#endif

enum { LIMB_PAD = 8 };

typedef struct {
  u32 n, w;
} shape;

/* Asserts that two vectors of columns, of a product of numbers of the shape s, are within the kernel's bound. */
#define CHECK_COLUMNS(x, y, s) CHECK(columns_are_valid(x, (s).n, (s).w) && columns_are_valid(y, (s).n, (s).w))

/* Returns the shape with the widest limbs for which R is at least 2^(bits + 4) and no column can overflow. */
shape shape_for(u32 bits);

/* Writes a natural below 2^bits in radix R, and sets out to its digit number `chunk`. The digits are signed, and at
 * most about R / 2 in size. */
void limbs_unpack(limb *out, const word *natural, u32 bits, u32 chunk, shape s);

/* The same for two naturals at once, whose lowest digits it interleaves as a twin holds them (twin.h). */
void limbs_unpack_two(limb *out, const word *first, const word *second, u32 bits, shape s);

/* out = a in two's complement. Returns a mask of whether a < 0. It writes up to w n / 8 + 8 bytes. Needs: |a| < R. */
mask limbs_pack(word *out, const limb *a, shape s);

/* out = a + sign * b mod R, for a sign of 1 or -1. out may be a or b. */
void limbs_add(limb *out, const limb *a, i32 sign, const limb *b, shape s);

/* Carries the lowest `count` of the columns at x into limbs, in whole fours. The shape is that of the product's
 * factors, and `is_square` is 1 for columns that add_diagonal has finished. */
void carry_columns(limb *out, const columns *x, int count, const shape *s, u32 is_square);
/* The same for a twin, where each column is a whole vector. */
void carry_twin_columns(limb *out, const columns *x, int count, const shape *s, u32 is_square);

#ifdef CHECKED
INLINE int limbs_are_valid(const limb *a, shape s) {
  for (i32 i = -LIMB_PAD; i < (i32)s.n + LIMB_PAD; i++) {
    i64 x = limb_to_integer(a[i]), limit = (u32)i < s.n ? largest_limb(s.w) : 0;
    if (x > limit || x < -limit || limb_from_integer(x) != a[i]) return 0;
  }
  return 1;
}
#endif
