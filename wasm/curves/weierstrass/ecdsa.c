/* ECDSA's arithmetic, as in FIPS 186-5, section 6.4. Every number is a natural of WORDS words; z is the digest, cut
 * to the order's length. */
#include "curves/point.h"
#include "curves/scalar.h"
#include "formulas.h"

/* 1 if s > n / 2, else 0. */
static u32 is_high(const residue *s) {
  residue twice;
  residue_add_multiple(&twice, s, 1, s);
  return scalar_is_reduced(&twice) ^ 1;
}

/* p is the multiple k G or its negative, and is spoilt. With `low_s`, s is the lesser of s and n - s.
 * Returns 0 if r or s is 0, and then the caller takes another k. Needs: k, d < n. Leaks: nothing. */
EXPORT u32 ecdsa_sign(word *r, word *s, point *p, const word *k, const word *d, const word *z, u32 low_s) {
  residue first, second, term;
  point_store(r, s, p);
  residue_unpack(&first, r);
  residue_normalize(&first, &ORDER);
  residue_pack(r, &first);

  residue_unpack(&second, d);
  scalar_multiply(&second, &second, &first);
  residue_unpack(&term, z);
  residue_normalize(&term, &ORDER);
  scalar_add(&second, &second, &term);
  residue_unpack(&term, k);
  residue_invert(&term, &term, &ORDER);
  scalar_multiply(&second, &second, &term);

  if (low_s) {
    residue_add_multiple(&term, &ORDER, -1, &second);
    residue_choose(&second, mask_from_bit(is_high(&second)), &term, &second);
  }
  residue_pack(s, &second);
  return ~(residue_is_zero(&first) | residue_is_zero(&second)) & 1;
}

/* u1 = z / s and u2 = r / s. Returns 0 if `low_s` is set and s is above n / 2. Needs: 0 < r, s < n. */
EXPORT u32 ecdsa_find_scalars_vartime(word *u1, word *u2, const word *r, const word *s, const word *z, u32 low_s) {
  residue first, second, term;
  residue_unpack(&first, r);
  residue_unpack(&second, s);
  if (low_s && is_high(&second)) return 0;
  residue_invert(&second, &second, &ORDER);
  scalar_multiply(&first, &first, &second);
  residue_pack(u2, &first);
  residue_unpack(&term, z);
  scalar_multiply(&term, &term, &second);
  residue_pack(u1, &term);
  return 1;
}

/* Whether p is finite and its x is r mod n. It compares r z, and (r + n) z if r + n is below the prime, with the
 * projective x, which spares an inversion. Spoils p. */
EXPORT u32 ecdsa_matches_vartime(point *p, const word *r) {
  point_convert(p, PROJECTIVE);
  if (field_is_zero_vartime(&p->z)) return 0;
  residue candidate, difference;
  residue_unpack(&candidate, r);
  field_multiply(&p->x, &p->x, &UNIT); /* The candidate is not in Montgomery form. */
  do {
    field_multiply(&difference, &candidate, &p->z);
    field_subtract(&difference, &difference, &p->x);
    if (field_is_zero_vartime(&difference)) return 1;
    residue_add_multiple(&candidate, &candidate, 1, &ORDER);
    residue_add_multiple(&difference, &candidate, -1, &PRIME);
  } while (residue_is_negative(&difference));
  return 0;
}
