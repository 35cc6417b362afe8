#include "point.h"
#ifdef FMA
#include "fma/halves.h"
#endif

const group *curve_group(void) {
  static const group curve = {sizeof(point), sizeof(point), ENTRY_BYTES};
  return &curve;
}

void point_load(point *p, const word *x, const word *y) {
  field_from_natural(&p->x, x);
  field_from_natural(&p->y, y);
  point_from_affine(p);
}

NOINLINE static void store(word *x, word *y, point *p, word *scalar) {
  point_make_projective(p);
  field_invert(&p->z, &p->z, scalar);
  point_scale(p, &p->z, &p->z);
  field_to_natural(x, &p->x);
  field_to_natural(y, &p->y);
}

void point_store(word *x, word *y, point *p) { store(x, y, p, 0); }

/* The point is loaded again, so that the check starts from the very words that go into the signature. */
u32 point_store_checked(word *x, word *y, point *p, word *scalar) {
  store(x, y, p, scalar);
  point_load(p, x, y);
  return point_is_on_curve(p);
}

void point_negate_if_even(point *p, const word *k) { point_negate_if(p, mask_from_bit(~k[0] & 1)); }

u32 group_invert(UNUSED group *g, void *out, const void *a) {
  *(point *)out = *(const point *)a;
  point_negate_if(out, ~0U);
  return 1;
}

void group_multiply_entries(UNUSED group *g, void *out, const u8 *slots, const mask *inverses, u32 count, u32 flags) {
  u32 done = 0;
#ifdef FMA
  done = add_in_halves(out, slots, inverses, count, flags);
#endif
  for (; done < count; done++) point_add_entry(out, slots + done * SLOT_BYTES, inverses[done], flags);
}

/* An entry is affine, so it needs 1 / z. By Montgomery's trick, one inversion serves every point: the first loop leaves
 * in each point's t the product of the z before it, and the second peels the inverses off from the last point down. The
 * point at infinity has z = 0, so it takes no part, and its entry stays zero. */
void group_finish(UNUSED group *g, void *entries, void *elements, u32 count) {
  point *points = elements;
  element product = ONE;
  for (point *p = points; p < points + count; p++) {
    point_make_projective(p);
    if (field_is_zero_vartime(&p->z)) continue;
    p->t = product;
    field_multiply(&product, &product, &p->z);
  }
  field_invert(&product, &product, 0);
  while (count--) {
    point *p = points + count;
    if (field_is_zero_vartime(&p->z)) continue;
    field_multiply_two(&p->t, &p->t, &product, &product, &product, &p->z);
    point_scale(p, &p->t, &p->t);
    affine entry;
    point_make_entry(&entry, &p->x, &p->y);
    for (int i = 0; i < ENTRY_COORDINATES; i++) {
      field_pack((word *)entries + count * (ENTRY_BYTES / 4) + i * WORDS, &entry.coordinate[i]);
    }
  }
}
