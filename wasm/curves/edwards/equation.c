/* The curve's equation: checking a point and its order, and finding x from y. */
#include "curves/roots.h"

static const element ROOT_OF_MINUS_ONE = {FIELD_ROOT_OF_MINUS_ONE};

/* The curve's equation gives x^2 = (y^2 - 1) / (d y^2 + 1). This writes that numerator, as a difference (field.h), and
 * that denominator, reduced. */
static void x_squared(element *numerator, element *denominator, const element *y) {
  static const element curve_d = {CURVE_CONSTANT};
  field_square(numerator, y);
  field_multiply(denominator, numerator, &curve_d);
  field_combine(denominator, 1, denominator, 1, &ONE);
  field_subtract(numerator, numerator, &ONE);
}

u32 point_is_on_curve(const point *p) {
  element numerator, denominator, left;
  x_squared(&numerator, &denominator, &p->y);
  field_square(&left, &p->x);
  field_multiply(&left, &left, &denominator);
  field_combine(&left, 1, &left, -1, &numerator);
  return field_is_zero(&left) & 1;
}

/* As in RFC 8032, section 5.1.3: p = 5 mod 8, so if a square has a root, then its power (p + 3) / 8 is a root either of
 * it or of its negative. That power of a / b is a (a b)^((p - 5) / 8), up to a fourth root of 1, which needs no
 * inversion. */
static const word ROOT_POWER[PADDED_WORDS] = ROOT_EXPONENT; /* (p - 5) / 8 */

/* Sets out to a root of a / b and returns 1, or returns 0 if there is none. `power` is (a b)^ROOT_POWER.
 * Needs: a reduced or a difference; b reduced and not 0; out neither of them. */
static u32 root_of_ratio_vartime(element *out, const element *a, const element *b, const element *power) {
  element value;
  field_multiply(out, power, a);
  for (int tries = 0; tries < 2; tries++) {
    field_square(&value, out);
    field_multiply(&value, &value, b);
    if (field_are_equal_vartime(&value, a)) return 1;
    field_multiply(out, out, &ROOT_OF_MINUS_ONE);
  }
  return 0;
}

void points_complete_vartime(point *points, const listed *known, const u8 *is_odd, u32 count) {
  element numerator, denominator;
  for (point *p = points; p < points + count; p++) {
    field_from_natural(&p->y, known++->words);
    x_squared(&numerator, &denominator, &p->y);
    field_multiply(&p->z, &numerator, &denominator);
  }
  raise_each_z_vartime(points, count, ROOT_POWER);
  for (point *p = points; p < points + count; p++) {
    x_squared(&numerator, &denominator, &p->y);
    root_of_ratio_vartime(&p->x, &numerator, &denominator, &p->z);
    give_parity_vartime(&p->x, *is_odd++);
    point_from_affine(p);
  }
}

static void one_less_y_squared(element *out, const point *p) {
  field_square(out, &p->y);
  field_combine(out, 1, &ONE, -1, out);
}

/* Sets z to a number that is a fourth power other than 0 just if p has the generator's order. z comes in as
 * (1 - y^2)^ROOT_POWER.
 *
 * The curve E is cyclic of order 8 n, so those points are the multiples of 8, but for the identity. A multiple by n
 * would tell too, but this takes two powers in the field, which is a fifth of the time. The test by a pairing is from
 * Koshelev, "Subgroup membership testing on elliptic curves via the Tate pairing". The field has no eighth root of 1,
 * so a square root must first stand in for one halving.
 *
 * Let r^2 = 1 + d and i^2 = -1. The curve F: Y^2 = 4 X (X - 1) (X + d) / r^2 has the group Z/2 x Z/4n, and maps onto
 * 2 E with the kernel (0, 0). The point (x, y) is in that image just if there is an s with s^2 = 1 - y^2. It then comes
 * from the point Q with
 *
 *   X = 1 + N / D and Y = 2 s X / (1 - y), where N = r (r x y + i s) and D = x (1 - y).
 *
 * It is a multiple of 8 just if Q lies in 4 F + (0, 0) Z, which has index 4 in F. That subgroup is the kernel of the
 * Tate pairing with the point T of order 4 that has X = 1 + r, for the right sign of r. The tangent at T is
 * Y = 2 (1 + r) (X - 1) / r, so the pairing is 1 just if
 *
 *   (L (1 - y))^2 D N is a fourth power, where L = r s (D + N) - (1 + r) (1 - y) N.
 *
 * That product is 0 only for points of small order, the identity among them, and so refuses them. */
static NOINLINE void find_pairing(point *p) {
  static const element r = {CURVE_ROOT};
  element s, n, d, one_less_y, u, v;
  one_less_y_squared(&u, p);
  if (!root_of_ratio_vartime(&s, &u, &ONE, &p->z)) {
    p->z = ZERO;
    return;
  }
  field_subtract(&one_less_y, &ONE, &p->y);
  field_multiply_two(&u, &r, &p->t, &v, &ROOT_OF_MINUS_ONE, &s);
  field_add(&n, &u, &v);
  field_multiply_two(&n, &n, &r, &d, &p->x, &one_less_y);

  field_multiply_two(&u, &r, &s, &v, &one_less_y, &n);
  field_add(&s, &d, &n);
  field_multiply(&u, &u, &s);
  field_add(&s, &ONE, &r);
  field_multiply(&v, &v, &s);
  field_join(&u, &u, -1, &v); /* L */

  field_multiply_two(&u, &u, &one_less_y, &v, &d, &n);
  field_square(&u, &u);
  field_multiply(&p->z, &u, &v);
}

/* Writes for each point 1 if it has the generator's order, else 0. That means nothing for a point that is not on the
 * curve. Needs: the points as point_load leaves them, which is how they are left. */
EXPORT void points_have_prime_order_vartime(u8 *verdicts, point *points, u32 count) {
  static const word quartic_power[PADDED_WORDS] = QUARTIC_EXPONENT; /* (p - 1) / 4 */
  for (point *p = points; p < points + count; p++) one_less_y_squared(&p->z, p);
  raise_each_z_vartime(points, count, ROOT_POWER);
  for (point *p = points; p < points + count; p++) find_pairing(p);
  raise_each_z_vartime(points, count, quartic_power);
  for (point *p = points; p < points + count; p++) {
    *verdicts++ = (u8)field_are_equal_vartime(&p->z, &ONE);
    p->z = ONE;
  }
}
