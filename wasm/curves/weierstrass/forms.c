/* The conversions between the three forms. */
#include "formulas.h"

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
