/* The curve's equation: checking a point, and finding y from x. */
#include "formulas.h"

u32 point_is_on_curve(const point *p) {
  element left, right;
  field_square(&left, &p->y);
  right_side(&right, &p->x);
  field_combine(&left, 1, &left, -1, &right);
  return field_is_zero(&left) & ~field_is_blank(&p->z) & 1;
}

/* As p = 3 mod 4, the power (p + 1) / 4 of a square is a root of it. */
void point_find_coordinate_vartime(word *y, const word *x) {
  static const word exponent[PADDED_WORDS] = ROOT_EXPONENT; /* (p + 1) / 4 */
  element value, square;
  field_from_natural(&value, x);
  right_side(&square, &value);
  field_power_vartime(&value, &square, exponent);
  field_to_natural(y, &value);
}
