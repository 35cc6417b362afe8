/* Doubling in Jacobian coordinates, and the conversions between the three forms. */
#include "formulas.h"

/* This takes four products and four squares. No point has order 2, and z = 0 stays 0, so it is right for
 * every point. */
void double_jacobian(point *p) {
  element yy, slope, xyy, u, v;
  field_square_two(&u, &p->z, &yy, &p->y);
  field_subtract(&v, &p->x, &u);
  field_add(&u, &p->x, &u);
  field_multiply_two(&slope, &u, &v, &xyy, &p->x, &yy); /* slope = x^2 - z^4, a third of the usual one. */
  field_square_two(&u, &slope, &yy, &yy);
  field_combine(&p->x, 9, &u, -8, &xyy);
  field_combine(&v, 4, &xyy, -1, &p->x);
  field_add(&u, &p->y, &p->y);
  field_multiply_two(&v, &v, &slope, &p->z, &p->z, &u);
  field_combine(&p->y, 3, &v, -8, &yy);
}

/* Each pass of the loop makes one conversion: from projective to Jacobian, from Jacobian to XYZZ, or from XYZZ to
 * either of the others. */
void point_convert(point *p, u32 form) {
  while (p->form != form) {
    if (p->form == PROJECTIVE) {
      field_square(&p->t, &p->z);
      point_scale(p, &p->z, &p->t);
      p->form = JACOBIAN;
    } else if (p->form == JACOBIAN) {
      p->t = p->z;
      field_square(&p->z, &p->t);
      field_multiply(&p->t, &p->t, &p->z);
      p->form = XYZZ;
    } else if (form == JACOBIAN) {
      point_scale(p, &p->z, &p->t);
      p->form = JACOBIAN;
    } else {
      point_scale(p, &p->t, &p->z);
      field_multiply(&p->z, &p->z, &p->t);
      /* The point at infinity has become (0, 0, 0), but the complete formulas need it as (0, 1, 0). */
      field_choose(&p->y, field_is_zero(&p->z), &ONE, &p->y);
      p->form = PROJECTIVE;
    }
  }
}
