/* The curve's equation: checking a point, and finding y from x. */
#include "curves/roots.h"
#include "formulas.h"

u32 point_is_on_curve(const point *p) {
  element left, right;
  field_square(&left, &p->y);
  right_side(&right, &p->x);
  field_combine(&left, 1, &left, -1, &right);
  return field_is_zero(&left) & ~field_is_blank(&p->z) & 1;
}

/* As p = 3 mod 4, the power (p + 1) / 4 of a square is a root of it. */
void points_complete_vartime(point *points, const listed *known, const u8 *is_odd, u32 count) {
  static const word exponent[PADDED_WORDS] = ROOT_EXPONENT; /* (p + 1) / 4 */
  for (point *p = points; p < points + count; p++) {
    field_from_natural(&p->x, known++->words);
    right_side(&p->z, &p->x);
  }
  raise_each_z_vartime(points, count, exponent);
  for (point *p = points; p < points + count; p++) {
    p->y = p->z;
    give_parity_vartime(&p->y, *is_odd++);
    point_from_affine(p);
  }
}
