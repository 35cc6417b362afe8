/* The one interpreter of programs, for every group. */
#include "core/group.h"
#include "core/program.h"
#include "core/scan.h"

__attribute__((weak)) v128_t group_spread_digit(UNUSED const group *g, const i32 *digit) {
  return wasm_i32x4_splat(*digit);
}

/* Runs an instruction that reads a table, whose entry is already in its slot. If it multiplies, those like it that
 * follow go to the group along with it, since a group may have a faster way with several. Returns how many it ran. */
static NOINLINE u32 use_slots(group *g, const instruction *first, const instruction *end, void *to, const u8 *slots,
                              const i32 *digits) {
  enum { MOST = 112 }; /* the rows of the longest table that a curve has by default, and more */
  CHECK(first < end);
  const u32 op = first->op, flags = first->flags, loads = op == OP_LOAD_ENTRY || op == OP_LOAD_SCAN;
  mask inverses[MOST];
  u32 count = 0;
  for (const instruction *at = first; at < end && count < (loads ? 1 : MOST); at++, count++) {
    if (at->op != op || at->to != first->to || (at->flags ^ flags) & ~FLAG_SIGNED) break;
    if (op < OP_LOAD_SCAN) inverses[count] = at->flags & FLAG_SIGNED ? ~0U : 0;
    else inverses[count] = mask_if_negative(digits[at->c]);
  }
  CHECK(count > 0);
  if (loads) group_load_entry(g, to, slots, inverses[0], flags);
  else group_multiply_entries(g, to, slots, inverses, count, flags);
  return count;
}

/* Runs `length` instructions, whose look-ups program_stage has already put in `slots`. A program that builds a table
 * has no look-ups, so it uses `slots` to hold the elements that it stores. Finish packs those into `entries`, in the
 * order in which they were stored.
 * Returns 0 if some value had no inverse, else 1.
 * Leaks: the instructions, and no digit or value. */
EXPORT u32 program_run(group *g, const instruction *code, u32 length, const i32 *digits, u8 *slots, u8 *registers,
                       u8 *entries) {
  const u32 stride = g->element_stride, bytes = g->element_bytes;
  u32 invertible = 1, stored = 0;
  for (const instruction *at = code; at < code + length; at++) {
    u8 *to = registers + at->to * stride;
    if (at->op >= OP_LOAD_ENTRY) {
      const u32 count = use_slots(g, at, code + length, to, slots, digits);
      slots += count * slot_bytes(g);
      at += count - 1;
      continue;
    }
    u8 *a = registers + (at->op == OP_STORE ? 0 : at->a * stride);
    switch (at->op) {
    case OP_IDENTITY: group_identity(g, to); break;
    case OP_COPY: copy_vectors(to, a, bytes); break;
    case OP_SQUARE: group_square(g, to, a, at->b, at->flags); break;
    case OP_MULTIPLY: group_multiply(g, to, a, registers + at->b * stride, at->flags); break;
    case OP_INVERT: invertible &= group_invert(g, to, a); break;
    case OP_PICK:
      CHECK((u32)digits[at->c] < at->b && at->to - at->a >= at->b);
      clear_vectors(to, bytes);
      scan_read(to, a, at->b, stride, bytes, group_spread_digit(g, digits + at->c));
      break;
    case OP_PLACE:
      CHECK((u32)digits[at->c] < at->b && at->to - at->a >= at->b);
      scan_write(a, at->b, stride, bytes, group_spread_digit(g, digits + at->c), to);
      break;
    case OP_STORE: copy_vectors(slots + stored++ * stride, to, bytes); break;
    case OP_FINISH:
      if (stored) invertible &= group_finish(g, entries, slots, stored);
      entries += stored * g->entry_bytes;
      stored = 0;
      break;
    default: __builtin_trap();
    }
  }
  return invertible;
}
