#include "point.h"
#include "halves.h"
#include "scalar.h"

const group *curve_group(void) {
  static const group curve = {sizeof(point), sizeof(point), ENTRY_BYTES};
  return &curve;
}

void point_load(point *p, const word *x, const word *y) {
  field_from_naturals(&p->x, x, &p->y, y);
  point_from_affine(p);
}

/* By Montgomery's trick, one inversion serves every point. The first loop leaves in each point's t the product of the z
 * before it, and the second peels the inverses off from the last point down. What is left must then be 1, which checks
 * the shared inverse. A z of 0 would spoil the product, so the point at infinity goes in with y = 0 and z = 1. */
u32 points_make_affine(point *points, u32 count, listed *reciprocals, const listed *scalars) {
  element all = ONE;
  for (point *p = points; p < points + count; p++) {
    point_make_projective(p);
#if !EDWARDS
    const mask is_infinite = field_is_zero(&p->z);
    field_choose(&p->y, is_infinite, &ZERO, &p->y);
    field_choose(&p->z, is_infinite, &ONE, &p->z);
#endif
    p->t = all;
    field_multiply(&all, &all, &p->z);
  }
  word scalar[PADDED_WORDS] = {0};
  if (scalars) scalars_start_reciprocals(scalar, reciprocals, scalars, count);
  field_invert(&all, &all, scalars ? scalar : 0);
  const mask is_right = scalars ? scalars_end_reciprocals(scalar, reciprocals, scalars, count) : ~0U;
  for (point *p = points + count; p-- > points;) {
    field_multiply_two(&p->t, &p->t, &all, &all, &all, &p->z);
    point_scale(p, &p->t, &p->t);
  }
  return is_right & field_is_one(&all) & 1;
}

void point_store(word *x, word *y, const point *p) { field_to_naturals(x, &p->x, y, &p->y); }

/* The point is loaded again, so that the check starts from the very words that go into the signature. */
u32 point_store_checked(word *x, word *y, const point *p) {
  point again;
  point_store(x, y, p);
  point_load(&again, x, y);
  return point_is_on_curve(&again);
}

void point_negate_if_even(point *p, const word *k) { point_negate_if(p, mask_from_bit(~k[0] & 1)); }

u32 group_invert(UNUSED group *g, void *out, const void *a) {
  *(point *)out = *(const point *)a;
  point_negate_if(out, ~0U);
  return 1;
}

void group_multiply_entries(UNUSED group *g, void *out, const u8 *slots, const mask *inverses, u32 count, u32 flags) {
  u32 done = add_in_halves(out, slots, inverses, count, flags);
  for (; done < count; done++) point_add_entry(out, slots + done * SLOT_BYTES, inverses[done], flags);
}

u32 group_finish(UNUSED group *g, void *entries, void *elements, u32 count) {
  const u32 is_right = points_make_affine(elements, count, 0, 0);
  word *out = entries;
  for (const point *p = elements; count--; p++, out += ENTRY_BYTES / 4) {
    affine entry;
    point_make_entry(&entry, &p->x, &p->y);
    for (int i = 0; i < ENTRY_COORDINATES; i++) field_pack(out + i * WORDS, &entry.coordinate[i]);
  }
  return is_right;
}
