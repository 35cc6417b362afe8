#include "digits.h"

const u8 SUMMANDS[ENTRIES][2] = ENTRY_SUMMANDS;

#if TURNS > 1
/* out += a b, in `words` words. Needs: b of PART_WORDS words; out zero from that word up, if it is longer. */
static NOINLINE void add_product(word *out, u32 words, const word *a, u32 a_words, const word *b) {
  for (u32 i = 0; i < a_words; i++) {
    u64 sum = 0;
    u32 at = i;
    for (; at < i + PART_WORDS && at < words; at++, sum >>= 32)
      out[at] = (word)(sum += (u64)a[i] * b[at - i] + out[at]);
    if (at < words) out[at] = (word)sum;
  }
}

/* The parts are (k, 0) less the nearest whole combination of the lattice's basis. Each coefficient is a product of k
 * and a fraction of WORDS + 1 words, so it is off by at most 1/2 + 2^-32. Any whole coefficients would give parts that
 * make up k; these also keep them short. */
void scalar_split_vartime(part parts[PARTS], const word *k) {
  static const word factors[2][PART_WORDS] = SPLIT_FACTORS, steps[2][PARTS][PART_WORDS] = SPLIT_STEPS;
  parts[0] = parts[1] = (part){0};
  for (u32 i = 0; i < PART_WORDS; i++) parts[0].words[i] = k[i];
  for (u32 i = 0; i < 2; i++) {
    static const word half[PART_WORDS + 1] = {1U << 31};
    word product[WORDS + 1 + PART_WORDS] = {0};
    add_product(product, WORDS + PART_WORDS, k, WORDS, factors[i]);
    natural_add(product + WORDS, product + WORDS, half, ~0U, PART_WORDS + 1);
    for (u32 j = 0; j < PARTS; j++)
      add_product(parts[j].words, PART_WORDS, product + WORDS + 1, PART_WORDS, steps[i][j]);
  }
}

void multiple_turn(multiple *m) {
  static const element beta = {CURVE_BETA}, beta_squared = {CURVE_BETA_SQUARED};
  field_multiply_two(&m->turned[0], &m->point.x, &beta, &m->turned[1], &m->point.x, &beta_squared);
}
#else
void scalar_split_vartime(part parts[PARTS], const word *k) {
  natural_subtract(parts->words, k, ORDER_WORDS, 0U - (bits_at(k, PART_BITS) & 1), PART_WORDS);
}

void multiple_turn(UNUSED multiple *m) {}
#endif

u32 parts_length_vartime(const part parts[PARTS]) {
  u32 words = 0;
  for (const part *p = parts; p < parts + PARTS; p++) {
    const word sign = p->words[PART_WORDS - 1];
    for (u32 i = words; i < PART_WORDS; i++) {
      if (p->words[i] != sign) words = i + 1;
    }
  }
  return 32 * words < PART_BITS ? 32 * words : PART_BITS;
}

/* Each step takes the digit that clears the low bits of all parts, and carries the difference. What is left after
 * `at` bits is shorter than k / 2^at + 0.63, so by the last place it is 0. */
u32 term_recode_vartime(term *t, const word *k, u32 is_sparse) {
  static const struct {
    u8 digit;
    signed char value[PARTS];
  } of_residue[] = DIGIT_OF_RESIDUE;
  part parts[PARTS];
  scalar_split_vartime(parts, k);
  __builtin_memset(t->digits, 0, PLACES);
  t->length = 0;
  i32 carry[PARTS] = {0}, low[PARTS];
  u32 largest = DIGIT_ONE;
  const u32 places = parts_length_vartime(parts) + CARRY_PLACES;
  for (u32 at = 0, step; at < places; at += step) {
    u32 residue = 0, any = 0;
    UNROLL for (u32 j = 0; j < PARTS; j++) {
      low[j] = (i32)bits_at(parts[j].words, at);
      const u32 own = (u32)(low[j] + (i64)carry[j]) % (1 << WINDOW_BITS);
      residue |= own << j * WINDOW_BITS;
      any |= own;
    }
    step = WINDOW_BITS;
    if (is_sparse && any && any % 2 == 0) residue = 0, step = __builtin_ctz(any);
    UNROLL for (u32 j = 0; j < PARTS; j++) {
      carry[j] = ((low[j] & ((1 << step) - 1)) + carry[j] - of_residue[residue].value[j]) >> step;
    }
    if (!residue) continue;
    const u32 digit = t->digits[at] = of_residue[residue].digit;
    if (digit > largest) largest = digit;
    t->length = at + 1;
  }
  UNROLL for (u32 j = 0; j < PARTS; j++) CHECK(carry[j] == (i32)(parts[j].words[PART_WORDS - 1] >> 31));
  return digit_entry(largest) + 1;
}

NOINLINE void term_read_vartime(point *out, const term *t, u32 digit) {
  *out = term_entry(t, digit)->point;
  if (TURNS > 1 && digit_turn(digit)) out->x = *term_x(t, digit);
  if (digit_sign(digit)) point_negate_if(out, ~0U);
}
