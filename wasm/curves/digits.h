/* The digits of a public scalar, and the small table of a point's multiples that they name. Everything here leaks.
 * digits.ts derives the constants.
 *
 * Parts. If a = 0, the map (x, y) -> (beta x, y) takes each point P to lambda P, for one product. A scalar is then
 * split as k = k1 + k2 lambda modulo the order n, with parts of half its length, which halves the doublings (Gallant,
 * Lambert and Vanstone, "Faster point multiplication on elliptic curves with efficient endomorphisms"). On any other
 * curve the one part is k or k - n.
 *
 * Size. As lambda is a cube root of 1, picture it as the complex one. The multiples of n then form a hexagonal lattice
 * whose shortest vectors have the length N = sqrt(n), and the split leaves k shorter than 0.87 N. With one part, N = n,
 * and k is shorter than 0.51 N; except on Ed25519, whose formulas need no such bound.
 *
 * Digits. A digit d1 + d2 lambda takes WINDOW_BITS bits of both parts at once, so it costs one addition. A point's
 * images under the six factors +-lambda^i are all but free, so 11 entries serve all 63 digits. With one part, 16
 * entries serve the digits from -16 to 16. */
#pragma once
#include "coordinates.h"

enum {
  PARTS = TURNS > 1 ? 2 : 1,
  /* A part is below 2^PART_BITS in size, and is held in two's complement, in this many words. */
  PART_WORDS = (PART_BITS + 31) / 32 + 1,
  /* Digits can carry into this many places above the parts' top bit. */
  CARRY_PLACES = 3,
  PLACES = PART_BITS + CARRY_PLACES,
};

typedef struct {
  word words[PART_WORDS + 2]; /* bits_at reads past the end */
} part;

/* Needs: k < n. */
void scalar_split_vartime(part parts[PARTS], const word *k);
/* A bound of at most PART_BITS on the bits of the parts, not counting their signs. */
u32 parts_length_vartime(const part parts[PARTS]);

/* A digit is held as a byte, which is 0 for the digit 0. Any other names an entry of the table, a power of lambda,
 * and a sign. */
INLINE u32 digit_entry(u32 digit) { return digit / 8 - 1; }
INLINE u32 digit_turn(u32 digit) { return digit % 8 / 2; }
INLINE mask digit_sign(u32 digit) { return 0U - digit % 2; }
enum { DIGIT_ONE = 8 };

/* A multiple of a point. Its images under lambda and lambda^2 differ from it only in x. */
typedef struct {
  point point;
  element turned[TURNS - 1];
} multiple;

/* A point and its scalar, ready to be multiplied. */
typedef struct {
  multiple table[ENTRIES];
  u8 digits[PLACES]; /* the one at place i has the weight 2^i */
  u32 length;        /* the places up to the last digit that is not 0 */
} term;

/* Each entry but the first, which is the point itself, is the sum of these two digits of earlier entries. */
extern const u8 SUMMANDS[ENTRIES][2];

/* Writes the digits of k < n, and returns how many entries they need. Unless `is_sparse` is set, digits stand only at
 * multiples of WINDOW_BITS, so that two terms can add at the same steps. A sparse recoding slides over zeros, as the
 * non-adjacent form does, which takes fewer digits and fewer entries. */
u32 term_recode_vartime(term *t, const word *k, u32 is_sparse);

/* Fills in the images of a multiple whose point has been set. */
void multiple_turn(multiple *m);

/* The entry that a digit other than 0 names, and the x of its image. */
INLINE const multiple *term_entry(const term *t, u32 digit) { return t->table + digit_entry(digit); }
INLINE const element *term_x(const term *t, u32 digit) {
  const multiple *m = term_entry(t, digit);
  return TURNS > 1 && digit_turn(digit) ? m->turned + digit_turn(digit) - 1 : &m->point.x;
}
/* out = the multiple by a digit other than 0. */
void term_read_vartime(point *out, const term *t, u32 digit);
