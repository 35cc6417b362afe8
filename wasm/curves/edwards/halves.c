/* The halves of a sum on an Edwards curve. Its formula has no exception, so any sum may be split. */
#include "curves/halves.h"

u32 halves_start(UNUSED point *p, UNUSED const u8 *slots, UNUSED u32 count, UNUSED u32 flags) { return 1; }

/* These are the steps of read_entry and add in group.c. The entry's room serves for the paper's A, B and C. */
NOINLINE void halves_add(two_points *p, two_entries *q, const mask inverse[2]) {
  pair *b = &q->coordinate[0], *minus_a = &q->coordinate[1], *c = &q->coordinate[2], e, f, g, h;
  pair_swap_if(b, minus_a, inverse);
  pair_negate_if(c, inverse);
  pair_subtract(&e, &p->x, &p->y);
  pair_add(&h, &p->x, &p->y);
  pair_multiply(c, c, &p->t);
  pair_multiply(minus_a, minus_a, &e);
  pair_multiply(b, b, &h);
  pair_subtract(&f, &p->z, c);
  pair_add(&g, &p->z, c);
  pair_add(&e, b, minus_a);
  pair_subtract(&h, b, minus_a);
  pair_multiply(&p->z, &f, &g);
  pair_multiply(&p->t, &e, &h);
  pair_multiply(&p->x, &e, &f);
  pair_multiply(&p->y, &g, &h);
}

u32 halves_join(point *p, point *first, point *second, u32 flags) {
  group_multiply(0, p, first, second, flags);
  return 1;
}
