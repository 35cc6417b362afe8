/* The halves of a sum on a Weierstrass curve use the cheap formula, which is wrong if a point is at infinity, or if the
 * two are equal or opposite.
 *
 * FLAG_DISTINCT says that this cannot happen, however the entries are shared out, so those sums test nothing.
 *
 * A public sum is tested once at each end. It is not tried if an entry may be the identity's, whose y is 0. In every
 * other exception the formula gives z = 0, and each later z is a multiple of that one. So if neither half ends with
 * z = 0, no step has met one. */
#include "formulas.h"

u32 halves_start(point *p, const u8 *slots, u32 count, u32 flags) {
  if (!(flags & (FLAG_PUBLIC | FLAG_DISTINCT))) return 0;
  for (u32 i = 0; i < count && flags & FLAG_PUBLIC; i++) {
    if (((const word *)(slots + i * SLOT_BYTES))[WORDS] == 0) return 0;
  }
  point_convert(p, XYZZ);
  return 1;
}

/* These are the steps of find_chord and follow_chord in chord.c, with no test. They are in an order that lets each
 * product start before the last has ended. */
NOINLINE void follow_two_chords(two_points *p, pair *run, pair *rise, u32 form) {
  pair square, u, v;
  pair_subtract(run, run, &p->x);
  pair_square(&square, run);
  pair_subtract(rise, rise, &p->y);
  pair_square(&u, rise);
  if (form == JACOBIAN) pair_multiply(&p->z, &p->z, run);
  pair *cube = run;
  pair_multiply(cube, run, &square);
  pair_multiply(&v, &p->x, &square);
  pair_subtract(&u, &u, cube);
  if (form == XYZZ) pair_multiply(&p->z, &p->z, &square);
  pair_combine(&p->x, 1, &u, -2, &v);
  pair_multiply(&u, &p->y, cube);
  pair_subtract(&v, &v, &p->x);
  pair_multiply(&v, rise, &v);
  if (form == XYZZ) pair_multiply(&p->t, &p->t, cube);
  pair_join(&p->y, &v, -1, &u);
}

NOINLINE void halves_add(two_points *p, two_entries *q, const mask inverse[2]) {
  pair *x = &q->coordinate[0], *y = &q->coordinate[1];
  pair_negate_if(y, inverse);
  pair_multiply(x, x, &p->z);
  pair_multiply(y, y, &p->t);
  follow_two_chords(p, x, y, XYZZ);
}

u32 halves_join(point *p, point *first, point *second, u32 flags) {
  if (flags & FLAG_PUBLIC && (field_is_zero_vartime(&first->z) || field_is_zero_vartime(&second->z))) return 0;
  first->form = XYZZ;
  add_by_chord(first, second, flags);
  *p = *first;
  return 1;
}
