/* The group of the curve -x^2 + y^2 = 1 + d x^2 y^2, in extended coordinates: a point is (x / z, y / z), and t = x y /
 * z. The formulas are from Hisil, Wong, Carter and Dawson, "Twisted Edwards curves revisited", sections 3.1 and 3.3.
 * They are right for every input, so the flags are ignored. The entry for the affine point (x, y) is
 *   ((y + x) / 2, (y - x) / 2, d x y). */
#include "curves/coordinates.h"

static const element CURVE_D = {CURVE_CONSTANT}, HALF = {FIELD_HALF};

const void *group_identity_entry(UNUSED const group *g) {
  static const _Alignas(16) word entry[(ENTRY_BYTES + NATURAL_PAD) / 4] = IDENTITY_ENTRY;
  return entry;
}

void point_from_affine(point *p) {
  p->z = ONE;
  field_multiply(&p->t, &p->x, &p->y);
}

void point_make_projective(UNUSED point *p) {}

void point_make_entry(affine *out, const element *x, const element *y) {
  element *c = out->coordinate;
  field_add(&c[0], y, x);
  field_multiply_two(&c[0], &c[0], &HALF, &c[2], x, y);
  field_combine(&c[1], 1, &c[0], -1, x);
  field_multiply(&c[2], &c[2], &CURVE_D);
}

void point_negate_if(point *p, mask m) {
  field_combine(&p->x, (i32)(m | 1), &p->x, 0, &ZERO);
  field_combine(&p->t, (i32)(m | 1), &p->t, 0, &ZERO);
}

void group_identity(UNUSED group *g, void *out) { *(point *)out = (point){.y = ONE, .z = ONE}; }

/* Doubling and addition both end in these four products. The letters are the paper's. */
INLINE void set_products(point *p, const element *e, const element *f, const element *g, const element *h) {
  field_multiply_two(&p->x, e, f, &p->y, g, h);
  field_multiply_two(&p->z, f, g, &p->t, e, h);
}

/* out = 2 p. The paper's F and H are computed negated, which negates all four coordinates and so gives the same point.
 * Of E, F, G and H, only H is a sum (field.h), so no product is of two sums. */
static void double_point(point *out, const point *p) {
  element xx, yy, e, f, g, h;
  field_square_two(&xx, &p->x, &yy, &p->y);
  field_add(&e, &p->y, &p->y);
  field_multiply_two(&e, &e, &p->x, &f, &p->z, &p->z);
  field_subtract(&g, &yy, &xx);
  field_add(&h, &yy, &xx);
  field_combine(&f, 2, &f, -1, &g);
  set_products(out, &e, &f, &g, &h);
}

void group_square(UNUSED group *g, void *out, const void *a, u32 times, UNUSED u32 flags) {
  for (const point *from = a; times--; from = out) double_point(out, from);
}

/* out = p + the point whose entry is q. All of q may be scaled by any one factor, and `z` must be p's z times that
 * factor. The paper's A is computed negated. That makes E a sum and H a difference (field.h), so no product is of two
 * sums. */
NOINLINE static void add(point *out, const point *p, const affine *q, const element *z) {
  element minus_a, b, c, e, f, g, h;
  field_subtract(&minus_a, &p->x, &p->y);
  field_add(&b, &p->x, &p->y);
  field_multiply_two(&minus_a, &minus_a, &q->coordinate[1], &b, &b, &q->coordinate[0]);
  field_multiply(&c, &p->t, &q->coordinate[2]);
  field_add(&e, &b, &minus_a);
  field_subtract(&h, &b, &minus_a);
  field_subtract(&f, z, &c);
  field_add(&g, z, &c);
  set_products(out, &e, &f, &g, &h);
}

void group_multiply(UNUSED group *g, void *out, const void *a, const void *b, UNUSED u32 flags) {
  const point *p = a, *q = b;
  /* q is not affine, so its entry is formed times a factor of twice its z, which needs no division. */
  affine scaled;
  element z, *c = scaled.coordinate;
  field_combine(&c[0], 1, &q->y, 1, &q->x);
  field_subtract(&c[1], &q->y, &q->x);
  field_add(&c[2], &q->t, &q->t);
  field_add(&z, &q->z, &q->z);
  field_multiply_two(&c[2], &c[2], &CURVE_D, &z, &z, &p->z);
  add(out, p, &scaled, &z);
}

/* Unpacks an entry, and negates its point under the mask. Negating x swaps the entry's first two coordinates, and
 * negates the third. */
INLINE void read_entry(affine *q, const void *entry, mask inverse) {
  element *c = q->coordinate;
  entry_unpack(q, entry);
  field_swap_if(&c[0], &c[1], inverse);
  field_negate_if(&c[2], inverse);
}

void group_load_entry(UNUSED group *g, void *out, const void *entry, mask inverse, UNUSED u32 flags) {
  point *p = out;
  affine q;
  entry_unpack(&q, entry);
  field_combine(&p->x, 1, &q.coordinate[0], -1, &q.coordinate[1]);
  field_combine(&p->y, 1, &q.coordinate[0], 1, &q.coordinate[1]);
  point_from_affine(p);
  point_negate_if(p, inverse);
}

void point_add_entry(point *p, const void *entry, mask inverse, UNUSED u32 flags) {
  affine q;
  read_entry(&q, entry, inverse);
  add(p, p, &q, &p->z);
}
