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

/* Writes the signature (r, s) under the private key d and a nonce k. p is k G, made affine, and `over_k` is the
 * reciprocal of k (scalar.h). If `low_s` is 1, s is the lesser of s and n - s. Returns 0 if r or s is 0, and the caller
 * must then take another k. Otherwise it returns 8, plus 16 if `over_k` is right, plus 4 if p is on the curve, plus the
 * recovery byte: 1 if the point that goes with s has an odd y, and 2 more if its x is r + n. Needs: d < n. Leaks:
 * nothing. */
EXPORT u32 ecdsa_sign(word *r, word *s, const point *p, const word *k, const word *over_k, const word *d, const word *z,
                      u32 low_s) {
  residue first, second, term;
  word y[PADDED_WORDS] = {0};
  const u32 is_on_curve = point_store_checked(r, y, p);
  const u32 y_is_odd = y[0] & 1;
  residue_unpack(&first, r);
  const u32 x_is_high = scalar_is_reduced(&first) ^ 1;
  residue_normalize(&first, &ORDER);
  residue_pack(r, &first);

  residue_unpack(&second, d);
  scalar_multiply(&second, &second, &first);
  residue_unpack(&term, z);
  residue_normalize(&term, &ORDER);
  scalar_add(&second, &second, &term);
  scalar_divide(&second, &second, over_k);

  /* A wrong s beside a right r gives the key away, and in a batch each reciprocal is made from the other nonces. */
  residue_unpack(&term, k);
  scalar_divide(&term, &term, over_k);
  const mask is_reciprocal = residue_is_one(&term);

  residue_pack(s, &second);
  const u32 flips = low_s & is_high(&second);
  scalar_negate_if(s, s, mask_from_bit(flips));
  const u32 outcome = (is_reciprocal & 16) | 8 | is_on_curve << 2 | x_is_high << 1 | (y_is_odd ^ flips);
  return ~(residue_is_zero(&first) | residue_is_zero(&second)) & outcome;
}

/* Writes the verifier's scalars u1 = z / s and u2 = r / s mod n for each of `count` >= 1 signatures.
 * All share one inversion. Returns 1, or 0 if a fault has spoilt that. Needs: 0 < r, s < n. */
EXPORT u32 ecdsa_find_scalars_vartime(listed *u1, listed *u2, const listed *r, const listed *s, const listed *z,
                                      u32 count) {
  word product[PADDED_WORDS] = {0};
  scalars_start_reciprocals(product, u1, s, count);
  invert_two(product, ORDER_WORDS, product, ORDER_WORDS);
  const mask is_right = scalars_end_reciprocals(product, u1, s, count);
  for (u32 i = 0; i < count; i++) {
    residue first, second;
    residue_unpack(&first, z[i].words);
    residue_unpack(&second, r[i].words);
    scalar_divide(&first, &first, u1[i].words);
    scalar_divide(&second, &second, u1[i].words);
    residue_pack(u1[i].words, &first);
    residue_pack(u2[i].words, &second);
  }
  return is_right & 1;
}

/* Returns 1 if p is finite and its affine x is r mod n, else 0. That x is below the prime, so it must be r or r + n.
 * Each candidate that is below the prime is multiplied by p's z and compared with the projective x, which spares an
 * inversion. The point's memory is used as scratch, so the caller must not read it again. */
EXPORT u32 ecdsa_matches_vartime(point *p, const word *r) {
  point_convert(p, PROJECTIVE);
  if (field_is_zero_vartime(&p->z)) return 0;
  word x[PADDED_WORDS] = {0};
  element scaled;
  for (int i = 0; i < WORDS; i++) x[i] = r[i];
  do {
    field_from_natural(&scaled, x);
    field_multiply(&scaled, &scaled, &p->z);
    if (field_are_equal_vartime(&scaled, &p->x)) return 1;
  } while (!natural_add(x, x, ORDER_WORDS, ~0U, WORDS) && natural_is_below(x, PRIME_WORDS, WORDS));
  return 0;
}
