/* A point's coordinates, and the functions whose formulas depend on the kind of curve. The folders edwards/ and
 * weierstrass/ each implement these and most of core/group.h, and a module links one of the two. point.c builds on
 * them what is the same for both kinds. Only the _vartime functions leak. */
#pragma once
#include "core/group.h"
#include "core/program.h"
#include "field.h"

/* A point, as it is held in one of the interpreter's registers. Its coordinates are reduced (field.h). */
typedef struct {
  _Alignas(16) element x;
  element y, z, t;
#if !EDWARDS
  u32 form; /* which system the coordinates are in (weierstrass/formulas.h) */
#endif
} point;

/* A table's entry is an affine point, and this is its unpacked form. In the table, each coordinate is packed as a
 * natural of WORDS words, in the kernel's own form and below p. */
enum { ENTRY_COORDINATES = EDWARDS ? 3 : 2 };
_Static_assert(ENTRY_BYTES >= ENTRY_COORDINATES * WORDS * 4, "src/curves/parameters.ts gives an entry too little room");
typedef struct {
  element coordinate[ENTRY_COORDINATES];
} affine;

enum { SLOT_BYTES = ENTRY_BYTES + NATURAL_PAD };

/* p += an entry, or its negative under the mask. `flags` are the instruction's. */
void point_add_entry(point *p, const void *entry, mask inverse, u32 flags);

/* Fills in the rest of p from its affine x and y. On a Weierstrass curve, (0, 0) stands for the point at infinity. */
void point_from_affine(point *p);
/* Converts p so that its affine coordinates are x / z and y / z. A caller that needs no more may use t as scratch. */
void point_make_projective(point *p);
/* out = the entry for the affine point (x, y), with reduced coordinates. */
void point_make_entry(affine *out, const element *x, const element *y);
/* Negates p under the mask. */
void point_negate_if(point *p, mask m);
/* Returns 1 if p is a finite point of the curve, else 0. Needs: p as point_load leaves it. */
EXPORT u32 point_is_on_curve(const point *p);
/* Sets each point as point_load would, from its x on a Weierstrass curve, or its y on an Edwards curve. That is a
 * natural below the prime. The other coordinate is found, with the parity in `is_odd`, unless it is 0. If there is
 * none, it is some other number, so the caller must check the point with point_is_on_curve. */
EXPORT void points_complete_vartime(point *points, const listed *known, const u8 *is_odd, u32 count);

/* Runs the first `rows` instructions of a program for each of the items, which program_stage has staged together, and
 * writes the register that each item is left with to `sums`. Returns 1, or 0 if a fault has spoilt an inversion.
 * Needs: a LoadScan, and then MultiplyScans with FLAG_DISTINCT; scratch of one point for each row and each two items.
 * Leaks: the instructions and the number of items. */
EXPORT u32 batch_sum_rows(point *sums, const instruction *code, u32 rows, const i32 *digits, const u8 *slots, u32 items,
                          u32 digits_apart, u32 slots_apart, void *scratch);

/* Multiplies x and y, each by its own factor. */
INLINE void point_scale(point *p, const element *for_x, const element *for_y) {
  field_multiply_two(&p->x, &p->x, for_x, &p->y, &p->y, for_y);
}

INLINE void entry_unpack(affine *out, const word *entry) {
  UNROLL for (int i = 0; i < ENTRY_COORDINATES; i++) field_unpack(&out->coordinate[i], entry + i * WORDS);
}
