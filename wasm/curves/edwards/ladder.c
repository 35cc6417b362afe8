/* The ladder on an Edwards curve. Its tables stay in extended coordinates, so it needs no inversion. */
#include "curves/ladder.h"

u32 ladder_scratch_bytes(void) { return 0; }

mask ladder_fill_tables(term *terms, u32 count, UNUSED void *scratch) {
  for (term *first = terms; first < terms + count; first += 2) {
    term *second = first + 1 < terms + count ? first + 1 : first;
    for (u32 e = 1; e < ENTRIES; e++) {
      point *sums[2] = {&first->table[e].point, &second->table[e].point};
      two_points both;
      term_read_vartime(sums[0], first, SUMMANDS[e][0]);
      term_read_vartime(sums[1], second, SUMMANDS[e][0]);
      two_points_set(&both, sums[0], sums[1]);
      ladder_add(&both, (const term *[]){first, second}, (u32[]){SUMMANDS[e][1], SUMMANDS[e][1]});
      two_points_get(sums[0], sums[1], &both);
    }
  }
  return ~0U;
}

/* These are the steps of double_point in group.c. A doubling does not read t, so only the last one finds it. */
NOINLINE void ladder_double(two_points *p) {
  pair xx, yy, e, f, g, h;
  for (u32 i = 0; i < WINDOW_BITS; i++) {
    pair_square(&xx, &p->x);
    pair_square(&yy, &p->y);
    pair_add(&e, &p->y, &p->y);
    pair_square(&f, &p->z);
    pair_subtract(&g, &yy, &xx);
    pair_add(&h, &yy, &xx);
    pair_multiply(&e, &e, &p->x);
    pair_combine(&f, 2, &f, -1, &g);
    pair_multiply(&p->y, &g, &h);
    pair_multiply(&p->x, &e, &f);
    pair_multiply(&p->z, &f, &g);
  }
  pair_multiply(&p->t, &e, &h);
}

/* As in group_multiply, the entry is formed times a factor of twice its z. */
NOINLINE void ladder_add(two_points *p, const term *terms[2], const u32 digits[2]) {
  static const element curve_d = {CURVE_CONSTANT};
  two_points q;
  two_entries scaled;
  pair *c = scaled.coordinate;
  two_points_set(&q, &term_entry(terms[0], digits[0])->point, &term_entry(terms[1], digits[1])->point);
  pair_set(c, &curve_d, &curve_d);
  pair_add(&q.t, &q.t, &q.t);
  pair_multiply(c + 2, c, &q.t);
  pair_add(&q.z, &q.z, &q.z);
  pair_multiply(&p->z, &p->z, &q.z);
  pair_combine(c, 1, &q.y, 1, &q.x);
  pair_subtract(c + 1, &q.y, &q.x);
  halves_add(p, &scaled, (mask[]){digit_sign(digits[0]), digit_sign(digits[1])});
}
