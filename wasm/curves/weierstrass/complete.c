/* Addition with no exceptional case, from Renes, Costello and Batina, "Complete addition formulas for prime order
 * elliptic curves", Algorithms 4 and 5. The paper finds a cross term such as x1 y2 + x2 y1 by one product and three
 * more additions. Here two products take as long as one, so it is computed as it is written. */
#include "formulas.h"

/* The products of two points' coordinates: xx = x1 x2, xy = x1 y2 + x2 y1, and so on. yz and xz may be sums (field.h),
 * and the others are reduced. */
typedef struct {
  element xx, yy, zz, xy, yz, xz;
} products;

/* out = a b + sign c d */
static void add_products(element *out, const element *a, const element *b, i32 sign, const element *c,
                         const element *d) {
  element first, second;
  field_multiply_two(&first, a, b, &second, c, d);
  field_join(out, &first, sign, &second);
}

/* Both algorithms end in the same steps, which set p to the sum of the two points from their products. */
static void finish_addition(point *p, const products *m) {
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

void add_complete(point *p, const point *q) {
  products m;
  field_multiply_two(&m.xx, &p->x, &q->x, &m.yy, &p->y, &q->y);
  field_multiply(&m.zz, &p->z, &q->z);
  add_products(&m.xy, &p->x, &q->y, 1, &p->y, &q->x);
  add_products(&m.yz, &p->y, &q->z, 1, &p->z, &q->y);
  add_products(&m.xz, &p->x, &q->z, 1, &p->z, &q->x);
  finish_addition(p, &m);
}

void add_affine_complete(point *p, const affine *q) {
  const element *x = &q->coordinate[0], *y = &q->coordinate[1];
  products m;
  field_multiply_two(&m.xx, &p->x, x, &m.yy, &p->y, y);
  m.zz = p->z;
  add_products(&m.xy, &p->x, y, 1, &p->y, x);
  field_multiply_two(&m.yz, &p->z, y, &m.xz, &p->z, x);
  field_add(&m.yz, &m.yz, &p->y);
  field_add(&m.xz, &m.xz, &p->x);
  finish_addition(p, &m);
}
