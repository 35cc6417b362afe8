/* A byte shuffle is a look-up in a table of 16 bytes, for 16 indices at once, and it touches no memory. So this
 * transposes a row, until each vector holds the same byte of 16 entries. One pass over those vectors then serves 16
 * items, where scan_read serves one.
 *
 * Entries are cut into strips of 8 bytes, and a strip of the row into groups of 16 entries. A group becomes 8 vectors:
 *
 *   entry 0:  a0 a1 .. a7          vector 0:  a0 b0 .. p0
 *   entry 1:  b0 b1 .. b7    ->    vector 1:  a1 b1 .. p1
 *   ...                            ...
 *   entry 15: p0 p1 .. p7          vector 7:  a7 b7 .. p7
 *
 * Tables keep their ordinary layout, so that any table serves single calls too. A batch transposes each row once. */
#include "core/shared_scan.h"
#include "core/scan.h"

/* The relaxed shuffle is one instruction on x86, where the plain one takes two. The two agree on the indices used here:
 * one below 16 picks that byte, and one from 128 up gives 0. */
#ifdef FMA
#define shuffle wasm_i8x16_relaxed_swizzle
#else
#define shuffle wasm_i8x16_swizzle
#endif

enum { STRIP = 8, MOST_GROUPS = 64 };
_Static_assert(SHUFFLE_LANES == 16, "a vector has 16 bytes");

/* A byte's place among 8 vectors has 7 bits, and each round rotates those bits by one. So four rounds take a group from
 * the left of the picture to the right, and three more take it back. */
INLINE void interleave(v128_t *v, int rounds) {
  UNROLL for (int round = 0; round < rounds; round++) {
    v128_t t[STRIP];
    UNROLL for (int i = 0; i < STRIP / 2; i++) {
      t[2 * i] = wasm_i8x16_shuffle(v[i], v[i + 4], 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
      t[2 * i + 1] = wasm_i8x16_shuffle(v[i], v[i + 4], 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
    }
    UNROLL for (int i = 0; i < STRIP; i++) {
      OPAQUE(t[i]); /* Else the rounds are merged into general shuffles, which are far slower. */
      v[i] = t[i];
    }
  }
}

/* The strips of 8 bytes at `at` and `apart` bytes further on. */
INLINE v128_t load_two_strips(const u8 *at, u32 apart) {
  return wasm_v128_load64_lane(at + apart, wasm_v128_load64_zero(at), 1);
}

/* Transposes 16 entries. The vectors of each strip go `apart` vectors after those of the last. */
static NOINLINE void transpose_group(v128_t *out, u32 apart, const u8 *entries, u32 bytes) {
  for (const u8 *strip = entries; strip < entries + bytes; strip += STRIP, out += apart) {
    v128_t v[STRIP];
    UNROLL for (u32 i = 0; i < STRIP; i++) v[i] = load_two_strips(strip + 2 * i * bytes, bytes);
    interleave(v, 4);
    UNROLL for (int i = 0; i < STRIP; i++) out[i] = v[i];
  }
}

/* Serves 16 items from a transposed row of `count` entries. */
static NOINLINE void scan_sixteen(u8 *slot, u32 apart, const v128_t *wanted, u32 offset, const v128_t *row, u32 count,
                                  u32 bytes) {
  /* A position outside the row becomes -1, whose group does not exist. */
  v128_t position[4];
  UNROLL for (int i = 0; i < 4; i++) {
    position[i] = wasm_i32x4_sub(wanted[i], wasm_u32x4_splat(offset));
    position[i] |= wasm_u32x4_ge(position[i], wasm_u32x4_splat(count));
  }
  const v128_t a = wasm_i16x8_narrow_i32x4(position[0], position[1]), nibble = wasm_i16x8_splat(15);
  const v128_t b = wasm_i16x8_narrow_i32x4(position[2], position[3]);
  const v128_t within = wasm_u8x16_narrow_i16x8(a & nibble, b & nibble);

  /* For each group, an item's index is its place in the group if its entry is there, and otherwise 255. */
  v128_t index[MOST_GROUPS], *end = index + (count + 15) / 16;
  v128_t groups_left = wasm_u8x16_narrow_i16x8(wasm_u16x8_shr(a, 4), wasm_u16x8_shr(b, 4));
  v128_t zero = wasm_i32x4_splat(0), minus_one = wasm_i32x4_splat(-1);
  OPAQUE(zero);
  OPAQUE(minus_one);
  for (v128_t *p = index; p < end; p++) {
    *p = within | wasm_i8x16_ne(groups_left, zero);
    groups_left = wasm_i8x16_add(groups_left, minus_one);
  }

  for (u8 *strip = slot; strip < slot + bytes; strip += STRIP) {
    v128_t sum[STRIP];
    UNROLL for (int i = 0; i < STRIP; i++) sum[i] = zero;
    const v128_t *p = index;
    LOOP do {
      OPAQUE(row);
      UNROLL for (int i = 0; i < STRIP; i++) sum[i] |= shuffle(row[i], *p);
      row += STRIP;
    }
    while (++p < end);
    interleave(sum, 3);
    u8 *to = strip;
    UNROLL for (int i = 0; i < STRIP; i++, to += 2 * apart) {
      const v128_t both = sum[i] | load_two_strips(to, apart);
      wasm_v128_store64_lane(to, both, 0);
      wasm_v128_store64_lane(to + apart, both, 1);
    }
  }
}

void scan_shared(const batch_slots *slots, const u32 *wanted, u32 offset, const u8 *entries, u32 count, u32 bytes,
                 v128_t *scratch) {
  /* A row that does not fit the scratch is taken in parts. */
  u32 most = SHARED_SCAN_BYTES / bytes & -16U;
  CHECK(most > 0);
  if (most > 16 * MOST_GROUPS) most = 16 * MOST_GROUPS;
  for (u32 part; count; count -= part, offset += part, entries += part * bytes) {
    part = count < most ? count : most;
    const u32 groups = (part + 15) / 16;
    for (u32 i = 0; i < groups; i++) {
      const u8 *group = entries + 16 * i * bytes;
      /* Memory may end with the row, so a last group that is not full is read from a copy. No index names its spare
       * places. */
      if (16 * i + 16 > part) {
        u8 *copy = (u8 *)scratch + 16 * groups * bytes;
        copy_vectors(copy, group, part % 16 * bytes);
        group = copy;
      }
      transpose_group(scratch + STRIP * i, STRIP * groups, group, bytes);
    }
    for (u32 j = 0; j < slots->count; j += 16)
      scan_sixteen(slots->first + j * slots->apart, slots->apart, (const v128_t *)(wanted + j), offset, scratch, part,
                   bytes);
  }
}
