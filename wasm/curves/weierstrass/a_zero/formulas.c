/* The formulas that depend on a, for a = 0. */
#include "curves/weierstrass/formulas.h"

void right_side(element *out, const element *x) {
  field_square(out, x);
  field_multiply(out, out, x);
  field_combine(out, 1, out, 1, &CURVE_B);
}

/* This takes three products and four squares. x^2 is a third of the usual slope. */
void double_jacobian(point *p) {
  element xx, yy, xyy, u, v;
  field_square_two(&xx, &p->x, &yy, &p->y);
  field_add(&u, &p->y, &p->y);
  field_multiply_two(&xyy, &p->x, &yy, &p->z, &p->z, &u);
  field_square_two(&u, &xx, &yy, &yy);
  field_combine(&v, -9, &u, 12, &xyy); /* v = 4 xyy less the new x, without waiting for that. */
  field_multiply(&v, &v, &xx);
  field_combine(&p->x, 9, &u, -8, &xyy);
  field_combine(&p->y, 3, &v, -8, &yy);
}

/* These are the steps of double_jacobian. */
NOINLINE void double_two_jacobian(two_points *p, u32 times) {
  pair xx, yy, xyy, u, v;
  while (times--) {
    pair_square(&xx, &p->x);
    pair_square(&yy, &p->y);
    pair_add(&u, &p->y, &p->y);
    pair_multiply(&p->z, &p->z, &u);
    pair_square(&u, &xx);
    pair_multiply(&xyy, &p->x, &yy);
    pair_square(&yy, &yy);
    pair_combine(&v, -9, &u, 12, &xyy);
    pair_combine(&p->x, 9, &u, -8, &xyy);
    pair_multiply(&v, &v, &xx);
    pair_combine(&p->y, 3, &v, -8, &yy);
  }
}

/* b is so small that a product with 3 b is the sum of two small multiples. */
INLINE void times_three_b(element *out, const element *a) {
  _Static_assert(3 * SMALL_B <= 32, "field_combine takes no larger multiples");
  field_combine(out, 16, a, 3 * SMALL_B - 16, a);
}

void finish_addition(point *p, const products *m) {
  element u, v, plus, minus;
  times_three_b(&u, &m->zz);
  field_combine(&plus, 1, &m->yy, 1, &u);
  field_subtract(&minus, &m->yy, &u);
  times_three_b(&v, &m->xz);
  field_combine(&u, 3, &m->xx, 0, &m->xx);
  /* Of these factors only yz can be a sum, so no product is of two, as field.h requires. */
  add_products(&p->x, &minus, &m->xy, -1, &m->yz, &v);
  add_products(&p->y, &plus, &minus, 1, &u, &v);
  add_products(&p->z, &plus, &m->yz, 1, &m->xy, &u);
}
