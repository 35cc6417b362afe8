/* The formulas that depend on a, for a = -3. */
#include "curves/weierstrass/formulas.h"

void right_side(element *out, const element *x) {
  field_square(out, x);
  field_multiply(out, out, x);
  field_add(out, out, &CURVE_B);
  field_combine(out, 1, out, -3, x);
}

/* This takes four products and four squares. */
void double_jacobian(point *p) {
  element yy, slope, xyy, u, v;
  field_square_two(&u, &p->z, &yy, &p->y);
  field_subtract(&v, &p->x, &u);
  field_add(&u, &p->x, &u);
  field_multiply_two(&slope, &u, &v, &xyy, &p->x, &yy); /* slope = x^2 - z^4, a third of the usual one. */
  field_square_two(&u, &slope, &yy, &yy);
  field_combine(&p->x, 9, &u, -8, &xyy);
  field_combine(&v, -9, &u, 12, &xyy); /* v = 4 xyy less the new x, without waiting for that. */
  field_add(&u, &p->y, &p->y);
  field_multiply_two(&v, &v, &slope, &p->z, &p->z, &u);
  field_combine(&p->y, 3, &v, -8, &yy);
}

/* These are the steps of double_jacobian. */
NOINLINE void double_two_jacobian(two_points *p, u32 times) {
  pair slope, yy, xyy, u, v;
  while (times--) {
    pair_square(&u, &p->z);
    pair_square(&yy, &p->y);
    pair_subtract(&v, &p->x, &u);
    pair_add(&u, &p->x, &u);
    pair_multiply(&slope, &u, &v);
    pair_multiply(&xyy, &p->x, &yy);
    pair_square(&u, &slope);
    pair_square(&yy, &yy);
    pair_combine(&v, -9, &u, 12, &xyy);
    pair_combine(&p->x, 9, &u, -8, &xyy);
    pair_add(&u, &p->y, &p->y);
    pair_multiply(&v, &v, &slope);
    pair_multiply(&p->z, &p->z, &u);
    pair_combine(&p->y, 3, &v, -8, &yy);
  }
}

void finish_addition(point *p, const products *m) {
  element u, v, plus, minus;
  field_multiply_two(&u, &m->zz, &CURVE_B, &v, &m->xz, &CURVE_B);
  field_combine(&u, 3, &m->xz, -3, &u);
  field_add(&plus, &m->yy, &u);
  field_subtract(&minus, &m->yy, &u);
  field_subtract(&v, &v, &m->xx);
  field_combine(&v, 3, &v, -9, &m->zz);
  field_combine(&u, 3, &m->xx, -3, &m->zz);
  /* Of these factors only plus and yz can be sums, and they are never multiplied together, as field.h requires. */
  add_products(&p->x, &plus, &m->xy, -1, &m->yz, &v);
  add_products(&p->y, &plus, &minus, 1, &u, &v);
  add_products(&p->z, &minus, &m->yz, 1, &m->xy, &u);
}
