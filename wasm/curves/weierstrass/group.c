/* The group of a Weierstrass curve. Each operation picks the cheapest formula that its instruction's flags allow. The
 * chord (chord.c) is cheaper than the complete formula, but fails on equal points, opposite points and infinity. Here
 * is how each kind of addition in this folder deals with those exceptions:
 *
 *   Addition                  Coordinates        Exceptions
 *   secret                    projective         none, as the formula is complete (complete.c)
 *   with FLAG_DISTINCT        XYZZ or Jacobian   cannot occur (src/methods/program.ts)
 *   the same, in a batch      affine             cannot occur (batch.c)
 *   with FLAG_PUBLIC          XYZZ or Jacobian   tested by a branch, or for two halves at their end (halves.c)
 *   on a ladder               Jacobian           cannot occur (../multiples.c)
 *   in a public sum's bucket  affine             tested by a branch (buckets.c)
 *
 * An instruction with neither FLAG_PUBLIC nor FLAG_DISTINCT always leaves its register projective. So the registers
 * that a secret digit picks among all have one form, and the form of the one picked reveals nothing. */
#include "formulas.h"

/* The point at infinity has no affine coordinates, so its entry is (0, 0). No point of the curve has y = 0, so that
 * coordinate alone tells this entry from every other. */
const void *group_identity_entry(UNUSED const group *g) {
  static const _Alignas(16) u8 zeros[ENTRY_BYTES + NATURAL_PAD];
  return zeros;
}

/* With z and t both 0 or both 1, the coordinates are right in all three forms. */
NOINLINE void point_from_affine(point *p) {
  mask is_identity = field_is_blank(&p->y);
  field_choose(&p->y, is_identity, &ONE, &p->y);
  field_choose(&p->z, is_identity, &ZERO, &ONE);
  p->t = p->z;
  p->form = PROJECTIVE;
}

void point_make_projective(point *p) { point_convert(p, PROJECTIVE); }

void point_make_entry(affine *out, const element *x, const element *y) { *out = (affine){{*x, *y}}; }

void point_negate_if(point *p, mask m) { field_combine(&p->y, (i32)(m | 1), &p->y, 0, &ZERO); }

void group_identity(UNUSED group *g, void *out) { *(point *)out = (point){.y = ONE, .form = PROJECTIVE}; }

void group_square(UNUSED group *g, void *out, const void *a, u32 times, u32 flags) {
  point *p = out;
  if (out != a) *p = *(const point *)a;
  point_convert(p, JACOBIAN);
  while (times--) double_jacobian(p);
  if (!(flags & (FLAG_PUBLIC | FLAG_DISTINCT))) point_convert(p, PROJECTIVE);
}

void group_multiply(UNUSED group *g, void *out, const void *a, const void *b, u32 flags) {
  point *p = out, q = *(const point *)b;
  if (out != a) *p = *(const point *)a;
  u32 form = PROJECTIVE;
  if (flags & FLAG_PUBLIC) form = p->form == JACOBIAN || q.form == JACOBIAN ? JACOBIAN : XYZZ;
  point_convert(p, form);
  point_convert(&q, form);
  if (form == PROJECTIVE) add_complete(p, &q);
  else if (field_is_zero_vartime(&p->z)) *p = q;
  else if (!field_is_zero_vartime(&q.z)) add_by_chord(p, &q, flags);
}

INLINE void read_entry(affine *q, const void *entry, mask inverse) {
  entry_unpack(q, entry);
  field_negate_if(&q->coordinate[1], inverse);
}

void group_load_entry(UNUSED group *g, void *out, const void *entry, mask inverse, u32 flags) {
  point *p = out;
  field_unpack(&p->x, entry);
  field_unpack(&p->y, (const word *)entry + WORDS);
  point_from_affine(p);
  /* Any form would be right, so take the one likely to be used next. */
  if (flags & FLAG_PUBLIC) p->form = XYZZ;
  point_negate_if(p, inverse);
}

/* p += q in constant time. The affine formula cannot take the identity's entry, so for that q the sum is computed all
 * the same, and dropped under a mask. */
static void add_entry_complete(point *p, const affine *q) {
  point_convert(p, PROJECTIVE);
  point sum = *p;
  add_affine_complete(&sum, q);
  mask is_identity = field_is_blank(&q->coordinate[1]);
  field_choose(&p->x, is_identity, &p->x, &sum.x);
  field_choose(&p->y, is_identity, &p->y, &sum.y);
  field_choose(&p->z, is_identity, &p->z, &sum.z);
}

void point_add_entry(point *p, const void *entry, mask inverse, u32 flags) {
  affine q;
  read_entry(&q, entry, inverse);
  if (!(flags & (FLAG_PUBLIC | FLAG_DISTINCT))) return add_entry_complete(p, &q);
  /* A secret point is in Jacobian form only between doublings, so it stays there. Other sums are long enough to repay
   * the conversion. */
  if (p->form == PROJECTIVE || (p->form == JACOBIAN && flags & FLAG_PUBLIC)) point_convert(p, XYZZ);
  if (flags & FLAG_PUBLIC && field_is_zero_vartime(&p->z)) group_load_entry(0, p, entry, inverse, flags);
  else if (!(flags & FLAG_PUBLIC && field_is_zero_vartime(&q.coordinate[1]))) add_affine_by_chord(p, &q, flags);
}
