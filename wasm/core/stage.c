/* Staging copies the entries that a program will read into slots, before it runs. That is possible because no look-up
 * depends on the running product. The i-th instruction that reads a table gets slot i.
 *
 * A table need not be in memory all at once: the caller may pass it through in windows of any size, a call for each. */
#include "core/group.h"
#include "core/program.h"
#include "core/scan.h"

enum { NO_MORE = 0x7fffffff };

/* A window holds the entries first <= i < end of one table, at the address `entries`. */
typedef struct {
  const u8 *entries;
  u32 first, end, entry_bytes;
  u32 next; /* the first entry from `end` up that is needed */
} window;

/* Copies the entry at a public position, if the window holds it. If it lies further on, notes that it is needed. */
static void read_entry(window *w, void *slot, u32 entry) {
  if (entry >= w->end) w->next = entry < w->next ? entry : w->next;
  else if (entry >= w->first) copy_vectors(slot, w->entries + (entry - w->first) * w->entry_bytes, w->entry_bytes);
}

/* Scans the row of entries row <= i < row + count for the secret position `wanted`, as far as the window holds it. If
 * the row goes on past the window, notes that the rest is needed. */
static void read_row(window *w, void *slot, u32 row, u32 count, u32 wanted) {
  u32 from = row > w->first ? row : w->first, end = row + count;
  if (end > w->end) {
    u32 rest = row > w->end ? row : w->end;
    if (rest < w->next) w->next = rest;
    end = w->end;
  }
  u32 bytes = w->entry_bytes;
  if (from < end)
    scan_read(slot, w->entries + (from - w->first) * bytes, end - from, bytes, bytes, wasm_u32x4_splat(wanted - from));
}

/* Stages one window: the `count` entries of table number `table` from entry `first` up. The slots must be zeros before
 * the first window. If the table stores inverses, each lies `inverses` places after its entry; otherwise `inverses` is
 * 0.
 * Returns the first entry past the window that the instructions need, or NO_MORE.
 * Leaks: the instructions, and no digit. */
EXPORT u32 program_stage(const group *g, const instruction *code, u32 length, const i32 *digits, u8 *slots, u32 table,
                         u32 inverses, const u8 *entries, u32 first, u32 count) {
  window w = {entries, first, first + count, g->entry_bytes, NO_MORE};
  for (const instruction *at = code; at < code + length; at++) {
    if (at->op < OP_LOAD_ENTRY) continue;
    u8 *slot = slots;
    slots += slot_bytes(g);
    if (at->table != table) continue;
    u32 other_half = at->flags & FLAG_SIGNED ? inverses : 0;
    if (at->op < OP_LOAD_SCAN) {
      read_entry(&w, slot, at->a + other_half);
      continue;
    }
    mask negative = mask_if_negative(digits[at->c]);
    u32 position = (u32)mask_negate(negative, digits[at->c]);
    CHECK(position <= at->b && (!negative || at->flags & FLAG_SIGNED));
    u32 wanted = at->a + position - 1 + (other_half & negative);
    read_row(&w, slot, at->a, at->b, wanted);
    if (other_half) read_row(&w, slot, at->a + other_half, at->b, wanted);
  }
  return w.next;
}
