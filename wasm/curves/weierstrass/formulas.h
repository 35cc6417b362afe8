/* Point formulas for y^2 = x^3 + a x + b, in three systems of coordinates, called forms. In each, z = 0 is the point at
 * infinity. When the exponent is secret, a register's form follows from the program alone, so code may branch on it.
 * Only the functions that are given FLAG_PUBLIC leak. */
#pragma once
#include "curves/halves.h"

enum {
  PROJECTIVE, /* (x / z, y / z): its addition is complete */
  JACOBIAN,   /* (x / z^2, y / z^3): the cheapest doubling */
  XYZZ,       /* (x / z, y / t) with z^3 = t^2: the cheapest addition */
};

static const element CURVE_B = {CURVE_CONSTANT};

/* Changes the form of p, and keeps the point that it stands for. */
void point_convert(point *p, u32 form);

/* p += q in projective coordinates, with no exceptional case, though an affine q cannot be the point at infinity. q
 * must not be the same memory as p. */
void add_complete(point *p, const point *q);
void add_affine_complete(point *p, const affine *q);

/* p += q, for finite p and q, in p's form, which is XYZZ or Jacobian. A q that is not affine must have the same form.
 * With FLAG_PUBLIC these leak, and if the points are equal, they double p and leave it in Jacobian form. Without it,
 * the points must be neither equal nor opposite. */
void add_affine_by_chord(point *p, const affine *q, u32 flags);
void add_by_chord(point *p, const point *q, u32 flags);
/* The same in both lanes, with no test. `run` and `rise` come in as the numerators of an affine point over p's
 * denominators, and are used as scratch. */
void follow_two_chords(two_points *p, pair *run, pair *rise, u32 form);

/* The products of two points' coordinates: xx = x1 x2, xy = x1 y2 + x2 y1, and so on. yz and xz may be sums (field.h),
 * and the others are reduced. */
typedef struct {
  element xx, yy, zz, xy, yz, xz;
} products;

/* out = a b + sign c d */
UNUSED static void add_products(element *out, const element *a, const element *b, i32 sign, const element *c,
                                const element *d) {
  element first, second;
  field_multiply_two(&first, a, b, &second, c, d);
  field_join(out, &first, sign, &second);
}

/* Only the last four functions depend on a. The folders a_minus_three/ and a_zero/ each implement them. */

/* out = x^3 + a x + b */
void right_side(element *out, const element *x);
/* p = 2 p in Jacobian coordinates. No point has order 2, and z = 0 stays 0, so it is right for every point. */
void double_jacobian(point *p);
/* The same in both lanes, several times over. */
void double_two_jacobian(two_points *p, u32 times);
/* Both complete additions end in this, which sets p to the sum of two points from their products. */
void finish_addition(point *p, const products *m);
