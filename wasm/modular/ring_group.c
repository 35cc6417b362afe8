/* A ring under multiplication, or a twin, as the interpreter's group. An entry is an element packed as a natural below
 * m. Inverting is slow, so a table stores its entries' inverses and the `inverse` masks are ignored. No flag makes a
 * product cheaper, so the flags are ignored too. */
#include "core/scan.h"
#include "modular/ring.h"

INLINE const ring *ring_of(const group *g) { return (const ring *)g; }

const void *group_identity_entry(const group *g) { return part(ring_of(g), ONE_ENTRY); }

v128_t group_spread_digit(const group *g, const i32 *digit) {
  return twin_digits(digit[0], digit[ring_of(g)->second_digits]);
}

void group_identity(group *g, void *out) { copy_vectors(out, part(ring_of(g), ONE), g->element_bytes); }

void group_square(group *g, void *out, const void *a, u32 times, UNUSED u32 flags) {
  for (; times; times--, a = out) ring_multiply(ring_of(g), out, a, a);
}

void group_multiply(group *g, void *out, const void *a, const void *b, UNUSED u32 flags) {
  ring_multiply(ring_of(g), out, a, b);
}

u32 group_invert(group *g, void *out, const void *a) { return ring_invert(ring_of(g), out, a); }

void group_load_entry(group *g, void *out, const void *entry, UNUSED mask inverse, UNUSED u32 flags) {
  const ring *r = ring_of(g);
  if (r->kind == TWIN) limbs_unpack_two(out, entry, (const word *)entry + r->second_slots / 4, r->bits, r->shape);
  else limbs_unpack(out, entry, r->bits, 0, r->shape);
}

void group_multiply_entries(group *g, void *out, const u8 *slots, UNUSED const mask *inverses, u32 count, u32 flags) {
  limb *operand = part(ring_of(g), OPERAND);
  for (; count; count--, slots += slot_bytes(g)) {
    group_load_entry(g, operand, slots, 0, flags);
    ring_multiply(ring_of(g), out, out, operand);
  }
}

u32 group_finish(group *g, void *entries, void *elements, u32 count) {
  for (u32 i = 0; i < count; i++)
    ring_pack(ring_of(g), (word *)((u8 *)entries + i * g->entry_bytes),
              (limb *)((u8 *)elements + i * g->element_stride));
  return 1;
}
