/* What every kind of curve does alike to sum entries as two halves. */
#include "halves.h"

/* Joining the halves costs more than adding an entry, so a shorter sum gains nothing. */
enum { FEWEST_ENTRIES = 5 };

NOINLINE void two_points_set(two_points *out, const point *first, const point *second) {
  pair_set(&out->x, &first->x, &second->x);
  pair_set(&out->y, &first->y, &second->y);
  pair_set(&out->z, &first->z, &second->z);
  pair_set(&out->t, &first->t, &second->t);
}

NOINLINE void two_points_get(point *first, point *second, const two_points *p) {
  pair_get(&first->x, &second->x, &p->x);
  pair_get(&first->y, &second->y, &p->y);
  pair_get(&first->z, &second->z, &p->z);
  pair_get(&first->t, &second->t, &p->t);
}

/* One half starts as p, and the other as the first entry. They take the rest in turn, so the count is made odd. */
u32 add_in_halves(point *p, const u8 *slots, const mask *inverses, u32 count, u32 flags) {
  count -= ~count & 1;
  if (count < FEWEST_ENTRIES || !halves_start(p, slots, count, flags)) return 0;
  point first, second;
  two_points sum;
  group_load_entry(0, &second, slots, inverses[0], flags);
  two_points_set(&sum, p, &second);
  for (u32 i = 1; i < count; i += 2) {
    two_entries q;
    two_entries_unpack(&q, slots + i * SLOT_BYTES, slots + (i + 1) * SLOT_BYTES);
    halves_add(&sum, &q, inverses + i);
  }
  two_points_get(&first, &second, &sum);
  return halves_join(p, &first, &second, flags) ? count : 0;
}
