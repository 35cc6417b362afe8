/* Multiples by public scalars of points that have no table, such as strangers' keys. Everything here leaks. Every point
 * must have the generator's order n, and every scalar must be below n. `room` is scratch, of the size that the
 * function's companion gives.
 *
 * A chain serves one sum. Its terms share their doublings (Straus), each product takes a lane, and its formulas
 * branch on every exception.
 *
 * A ladder serves two separate multiples, one in each lane, and tests nothing. That is right for every scalar k. Before
 * an addition a lane holds m P, and adds d P for a digit d. Once the lane has started, m is a multiple of 2^WINDOW_BITS
 * other than 0, so it is longer than any digit. And m is hardly longer than k, so m, m + d and m - d are all shorter
 * than any multiple of n but 0 (digits.h). So m P is finite, and is neither d P nor -d P. Only the sum with the
 * caller's point can meet an exception, and that takes the chain's formulas. No item can disturb another. */
#include "ladder.h"
#if !EDWARDS
#include "weierstrass/formulas.h"
#endif

/* Fewer multiples than this do not repay the inversions in their tables. */
enum { FEWEST_ON_LADDERS = EDWARDS ? 2 : 6 };

INLINE void add(point *sum, const point *p) { group_multiply(0, sum, sum, p, FLAG_PUBLIC); }

static NOINLINE void start_table(term *t, const point *p) {
  t->table->point = *p;
#if !EDWARDS
  point_convert(&t->table->point, JACOBIAN);
#endif
  multiple_turn(t->table);
}

static NOINLINE void add_digit(point *sum, const term *t, u32 digit) {
  point p;
  term_read_vartime(&p, t, digit);
  add(sum, &p);
}

EXPORT u32 points_sum_room(u32 count) { return count * sizeof(term); }

/* sum = the sum of ks[i] points[i]. */
EXPORT void points_sum_vartime(point *sum, const point *points, const listed *ks, u32 count, void *room) {
  term *terms = room;
  u32 length = 0;
  for (term *t = terms; t < terms + count; t++) {
    const u32 entries = term_recode_vartime(t, ks++->words, 1);
    if (t->length > length) length = t->length;
    start_table(t, points++);
    for (u32 e = 1; e < entries; e++) {
      term_read_vartime(&t->table[e].point, t, SUMMANDS[e][0]);
      add_digit(&t->table[e].point, t, SUMMANDS[e][1]);
      multiple_turn(t->table + e);
    }
  }
  group_identity(0, sum);
  for (u32 at = length, doublings = 0; at--; doublings++) {
    for (const term *t = terms; t < terms + count; t++) {
      if (!t->digits[at]) continue;
      if (doublings) group_square(0, sum, sum, doublings, FLAG_PUBLIC);
      doublings = 0;
      add_digit(sum, t, t->digits[at]);
    }
    if (!at && doublings) group_square(0, sum, sum, doublings, FLAG_PUBLIC);
  }
}

/* A step at which a lane has the digit 0, or has not started. Both lanes add something, and such a lane is then set
 * right. */
static NOINLINE void add_unevenly(two_points *p, const term *terms[2], u32 at) {
  point before[2], after[2];
  const u32 digits[2] = {terms[0]->digits[at], terms[1]->digits[at]};
  two_points_get(before, before + 1, p);
  ladder_add(p, terms, (u32[]){digits[0] ? digits[0] : DIGIT_ONE, digits[1] ? digits[1] : DIGIT_ONE});
  two_points_get(after, after + 1, p);
  for (u32 lane = 0; lane < 2; lane++) {
    if (!digits[lane]) after[lane] = before[lane];
    else if (at + 1 == terms[lane]->length) term_read_vartime(after + lane, terms[lane], digits[lane]);
  }
  two_points_set(p, after, after + 1);
}

/* Adds to each of `count` sums, 1 or 2, the multiple of its term. A lone term fills both lanes. */
static NOINLINE void climb(point *sums, const term *first, u32 count) {
  const term *terms[2] = {first, first + count - 1};
  two_points both = {0};
  const u32 length = terms[0]->length > terms[1]->length ? terms[0]->length : terms[1]->length;
  for (i32 at = (i32)length - 1; at >= 0; at -= WINDOW_BITS) {
    const u32 digits[2] = {terms[0]->digits[at], terms[1]->digits[at]}, above = (u32)at + 1;
    if (above < length) ladder_double(&both);
    if (digits[0] && digits[1] && above < terms[0]->length && above < terms[1]->length)
      ladder_add(&both, terms, digits);
    else add_unevenly(&both, terms, (u32)at);
  }
  point results[2] = {first->table->point, first->table->point}; /* This gives them its form. */
  two_points_get(results, results + 1, &both);
  for (u32 lane = 0; lane < count; lane++) {
    if (terms[lane]->length) add(sums + lane, results + lane);
  }
}

EXPORT u32 points_add_multiples_room(u32 count) {
  if (count < FEWEST_ON_LADDERS) return points_sum_room(1);
  return points_sum_room(count < LADDER_TERMS ? count : LADDER_TERMS) + ladder_scratch_bytes();
}

/* sums[i] += ks[i] points[i], for each i. Returns 1, or 0 if a fault has spoilt an inversion.
 * Needs: the points as point_load leaves them. */
EXPORT u32 points_add_multiples_vartime(point *sums, const point *points, const listed *ks, u32 count, void *room) {
  mask is_right = ~0U;
  for (u32 first = 0, size; first < count; first += size) {
    size = count - first < LADDER_TERMS ? count - first : LADDER_TERMS;
    if (size < FEWEST_ON_LADDERS) {
      point multiple;
      points_sum_vartime(&multiple, points + first, ks + first, size = 1, room);
      add(sums + first, &multiple);
      continue;
    }
    term *terms = room;
    for (u32 i = 0; i < size; i++) {
      term_recode_vartime(terms + i, ks[first + i].words, 0);
      start_table(terms + i, points + first + i);
    }
    is_right &= ladder_fill_tables(terms, size, terms + size);
    for (u32 i = 0; i < size; i += 2) climb(sums + first + i, terms + i, i + 1 < size ? 2 : 1);
  }
  return is_right & 1;
}
