/* Making a twin (twin.h) of two odd rings. Each lane has its own string of digits, and its own slots. A twin cannot
 * invert, build a table or stage one, so its look-ups are staged in the ordinary rings. */
#include "modular/ring_layout.h"

INLINE u32 twin_element_bytes(const ring *p) { return 2 * p->shape.n * sizeof(limb); }
INLINE u32 twin_stride(const ring *p) { return twin_element_bytes(p) + LIMB_PAD * sizeof(limb); }

/* Returns the size of the block for a twin of p and q. That is 0 unless both are odd, or if their shapes differ, or if
 * they are too long to gain by it. */
EXPORT u32 twin_bytes(const ring *p, const ring *q) {
  if (p->kind != ODD || q->kind != ODD) return 0;
  if (p->shape.n != q->shape.n || p->shape.w != q->shape.w || p->shape.n > MOST_TWIN_LIMBS) return 0;
  return RING_HEAD_BYTES + RING_PARTS * twin_stride(p);
}

/* Interleaves an element of each ring into an element of the twin r. */
EXPORT void twin_join(const ring *r, limb *out, const limb *first, const limb *second) {
  for (u32 i = 0; i < r->shape.n; i++) out[2 * i] = first[i], out[2 * i + 1] = second[i];
}

/* Undoes twin_join. */
EXPORT void twin_split(const ring *r, limb *first, limb *second, const limb *a) {
  for (u32 i = 0; i < r->shape.n; i++) first[i] = a[2 * i], second[i] = a[2 * i + 1];
}

/* Makes r, a block of twin_bytes(p, q) zeros, the twin of p and q. When it runs a program, the second lane's digits
 * must lie `digits` places after the first's, and its slots `slots` bytes after. Only a twin of two rings of one length
 * may read slots. */
EXPORT void twin_setup(ring *r, const ring *p, const ring *q, u32 digits, u32 slots) {
  *r = (ring){.head = {twin_element_bytes(p), twin_stride(p), p->head.entry_bytes},
              .shape = p->shape,
              .bits = p->bits,
              .kind = TWIN,
              .second_digits = digits,
              .second_slots = slots,
              .block_bytes = twin_bytes(p, q)};
  twin_join(r, part(r, MODULUS), part(p, MODULUS), part(q, MODULUS));
  twin_join(r, part(r, MINUS_INVERSE), part(p, MINUS_INVERSE), part(q, MINUS_INVERSE));
  twin_join(r, part(r, ONE), part(p, ONE), part(q, ONE));
}
