/* A point's coordinates, and the functions whose formulas depend on the kind of curve. The folders edwards/ and
 * weierstrass/ each implement these and most of core/group.h, and a module links one of the two. point.c builds on
 * them what is the same for both kinds. Only the _vartime functions leak. */
#pragma once
#include "core/group.h"
#include "core/program.h"
#include "field.h"

/* A register. Its coordinates are reduced (field.h). */
typedef struct {
  _Alignas(16) residue x;
  residue y, z, t;
#if !EDWARDS
  u32 form; /* which coordinates these are: weierstrass/formulas.h */
#endif
} point;

/* A table's entry is affine. Packed, each coordinate is a natural of WORDS words, in Montgomery form and below p. */
enum { ENTRY_COORDINATES = EDWARDS ? 3 : 2, ENTRY_BYTES = (ENTRY_COORDINATES * WORDS * 4 + 15) / 16 * 16 };
typedef struct {
  residue coordinate[ENTRY_COORDINATES];
} affine;

/* Sets p to the affine point (x, y). */
void point_set(point *p, const residue *x, const residue *y);
/* Leaves p in coordinates where its affine ones are x / z and y / z. Then t is free on a Weierstrass curve. */
void point_make_projective(point *p);
/* The entry for the affine point (x, y), in reduced coordinates. */
void point_make_entry(affine *out, const residue *x, const residue *y);
/* Negates p under the mask. */
void point_negate_if(point *p, mask m);
u32 point_is_on_curve_vartime(const residue *x, const residue *y);
/* Writes a y that goes with x, or on an Edwards curve an x that goes with y, if there is one; point_load_vartime then
 * tells. Both are naturals below the prime. */
EXPORT void point_find_coordinate_vartime(word *other, const word *known);

/* Multiplies x and y, each by its own factor. */
INLINE void point_scale(point *p, const residue *for_x, const residue *for_y) {
  field_multiply_two(&p->x, &p->x, for_x, &p->y, &p->y, for_y);
}

INLINE void entry_unpack(affine *out, const word *entry) {
  UNROLL for (int i = 0; i < ENTRY_COORDINATES; i++) residue_unpack(&out->coordinate[i], entry + i * WORDS);
}
