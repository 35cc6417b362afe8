/* Addition by the chord through two points, in XYZZ or Jacobian coordinates. The two forms hold the same numerators, so
 * they differ only in how they find the denominators.
 *
 *   Pairs of products   One point affine   Neither
 *   XYZZ                5                  7
 *   Jacobian            6                  8 */
#include "formulas.h"

/* The chord from one point to another: `run` is the difference of their x, and `rise` that of their y, each over the
 * first point's denominator. Both are differences of reduced elements (field.h). */
typedef struct {
  element run, rise;
} chord;

/* The chord from p to a point whose numerators over p's denominators are x for_x and y for_y. */
NOINLINE static void find_chord(chord *c, const point *p, const element *x, const element *for_x, const element *y,
                                const element *for_y) {
  field_multiply_two(&c->run, x, for_x, &c->rise, y, for_y);
  field_subtract(&c->run, &c->run, &p->x);
  field_subtract(&c->rise, &c->rise, &p->y);
}

/* Adds to p the point at the other end of the chord. Equal points have no chord, so p is then doubled. Opposite points
 * need no special case, since their run of 0 makes the sum's z = 0. p's true z is its own times `rest_of_z`, which is 1
 * in XYZZ form. In Jacobian form that last product fills a lane that would be idle. */
NOINLINE static void follow_chord(point *p, const chord *c, const element *rest_of_z, u32 flags) {
  CHECK(flags & FLAG_PUBLIC || !(field_is_zero_vartime(&p->z) || field_is_zero_vartime(&c->run)));
  if (flags & FLAG_PUBLIC && field_is_zero_vartime(&c->run) && field_is_zero_vartime(&c->rise)) {
    field_multiply(&p->z, &p->z, rest_of_z);
    point_convert(p, JACOBIAN);
    return double_jacobian(p);
  }
  element square, cube, v, u;
  const u32 is_xyzz = p->form == XYZZ;
  element *last = is_xyzz ? &p->t : &p->z;
  field_square_two(&square, &c->run, &u, &c->rise);
  field_multiply_two(&cube, &c->run, &square, &v, &p->x, &square);
  field_subtract(&u, &u, &cube);
  field_combine(&p->x, 1, &u, -2, &v);
  field_multiply_two(&u, &p->y, &cube, &p->z, &p->z, is_xyzz ? &square : &c->run);
  field_subtract(&v, &v, &p->x);
  field_multiply_two(&v, &c->rise, &v, last, last, is_xyzz ? &cube : rest_of_z);
  field_join(&p->y, &v, -1, &u);
}

void add_affine_by_chord(point *p, const affine *q, u32 flags) {
  const element *x = &q->coordinate[0], *y = &q->coordinate[1];
  CHECK(!field_is_zero_vartime(y));
  chord c;
  if (p->form == XYZZ) find_chord(&c, p, x, &p->z, y, &p->t);
  else {
    /* y z^3 is found as (y z) z^2, so that no product has to go alone. */
    field_multiply_two(&c.run, &p->z, &p->z, &c.rise, y, &p->z);
    find_chord(&c, p, x, &c.run, &c.rise, &c.run);
  }
  follow_chord(p, &c, &ONE, flags);
}

/* The chord needs both points over the same denominators. So p's x and y are scaled by q's, find_chord scales q's x and
 * y by p's, and only then do p's denominators become the products of the two. */
void add_by_chord(point *p, const point *q, u32 flags) {
  chord c;
  if (p->form == XYZZ) {
    point_scale(p, &q->z, &q->t);
    find_chord(&c, p, &q->x, &p->z, &q->y, &p->t);
    field_multiply_two(&p->z, &p->z, &q->z, &p->t, &p->t, &q->t);
    return follow_chord(p, &c, &ONE, flags);
  }
  element square, cube;
  field_square_two(&c.run, &p->z, &square, &q->z);
  field_multiply_two(&c.rise, &c.run, &p->z, &cube, &square, &q->z);
  point_scale(p, &square, &cube);
  find_chord(&c, p, &q->x, &c.run, &q->y, &c.rise);
  follow_chord(p, &c, &q->z, flags);
}
