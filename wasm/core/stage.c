/* Staging copies the entries that a program will read into slots, before it runs. That is possible because no look-up
 * depends on the running product. The i-th instruction that reads a table gets slot i. A batch stages one program for
 * many items at once, each with digits and slots of its own.
 *
 * A table need not be in memory all at once: the caller may pass it through in windows of any size, a call for each. */
#include "core/group.h"
#include "core/program.h"
#include "core/scan.h"
#include "core/shared_scan.h"

enum { NO_MORE = 0x7fffffff };

/* A window holds the entries first <= i < end of one table, at the address `entries`. */
typedef struct {
  const u8 *entries;
  u32 first, end, entry_bytes;
  u32 next; /* the first entry from `end` up that is needed */
  v128_t *scratch;
} window;

/* Copies the entry at a public position, if the window holds it. If it lies further on, notes that it is needed. */
INLINE void read_entry(window *w, void *slot, u32 entry) {
  if (entry >= w->end) w->next = entry < w->next ? entry : w->next;
  else if (entry >= w->first) copy_vectors(slot, w->entries + (entry - w->first) * w->entry_bytes, w->entry_bytes);
}

/* As scan_shared, for public positions. */
static void copy_wanted(const batch_slots *slots, const u32 *wanted, u32 offset, const u8 *entries, u32 count,
                        u32 bytes) {
  /* This loop only touches the entries. It is so short that the processor waits for many of its cache misses at once.
   */
  for (u32 j = 0; j < slots->count; j++) {
    if (wanted[j] - offset >= count) continue;
    const volatile u8 *entry = entries + (wanted[j] - offset) * bytes;
    (void)entry[0], (void)entry[bytes - 1];
  }
  for (u32 j = 0; j < slots->count; j++) {
    if (wanted[j] - offset < count)
      copy_vectors(slots->first + j * slots->apart, entries + (wanted[j] - offset) * bytes, bytes);
  }
}

/* Scans the row of entries row <= i < row + count for each item's position, as far as the window holds it. If the row
 * goes on past the window, notes that the rest is needed. */
static void read_row(window *w, const batch_slots *slots, u32 row, u32 count, const u32 *wanted, u32 flags) {
  u32 from = row > w->first ? row : w->first, end = row + count;
  if (end > w->end) {
    u32 rest = row > w->end ? row : w->end;
    if (rest < w->next) w->next = rest;
    end = w->end;
  }
  if (from >= end) return;
  const u32 bytes = w->entry_bytes;
  const u8 *entries = w->entries + (from - w->first) * bytes;
  if (flags & FLAG_PUBLIC) copy_wanted(slots, wanted, from, entries, end - from, bytes);
  else if (slots->count > 1) scan_shared(slots, wanted, from, entries, end - from, bytes, w->scratch);
  else scan_read(slots->first, entries, end - from, bytes, bytes, wasm_u32x4_splat(wanted[0] - from));
}

/* Tables do not store the identity, so the digit 0 matches no entry. This puts the identity into an empty slot, under a
 * mask, since the digit is secret. */
static NOINLINE void fill_if_zero(const group *g, v128_t *slot, i32 digit) {
  const v128_t *identity = group_identity_entry(g);
  v128_t is_zero = wasm_u32x4_splat(mask_if_equal((u32)digit, 0));
  OPAQUE(is_zero);
  for (u32 i = 0; i < g->entry_bytes / 16; i++) slot[i] = wasm_v128_and(identity[i], is_zero);
}

/* Returns the entry that a digit names, which for 0 lies outside the row. In the first window it also prepares the
 * slot. */
INLINE u32 start_scan(const group *g, const window *w, const instruction *scan, u8 *slot, i32 digit, u32 other_half) {
  const mask negative = mask_if_negative(digit);
  const u32 position = (u32)mask_negate(negative, digit);
  CHECK(position <= scan->b && (!negative || scan->flags & FLAG_SIGNED));
  /* A distinct factor is never the identity. */
  if (w->first == 0 && !(scan->flags & FLAG_DISTINCT)) fill_if_zero(g, (v128_t *)slot, digit);
  return scan->a + position - 1 + (other_half & negative);
}

/* Stages one window: the `count` entries of table number `table` from entry `first` up. The first window must start at
 * entry 0, and the slots must be zeros before it. If the table stores inverses, each lies `inverses` places after its
 * entry; otherwise `inverses` is 0.
 *
 * The digits and the slots of each of the `items` lie `digits_apart` and `slots_apart` after those of the last. For
 * more than one item, the program may only scan, and the slots and `scratch` must be as scan_shared needs them.
 * Returns the first entry past the window that the instructions need, or NO_MORE.
 * Leaks: the instructions, and no digit unless they have FLAG_PUBLIC. */
EXPORT u32 program_stage(const group *g, const instruction *code, u32 length, const i32 *digits, u8 *slots, u32 table,
                         u32 inverses, const u8 *entries, u32 first, u32 count, u32 items, u32 digits_apart,
                         u32 slots_apart, v128_t *scratch) {
  CHECK(items > 0 && items <= BATCH_ITEMS);
  window w = {entries, first, first + count, g->entry_bytes, NO_MORE, scratch};
  _Alignas(16) u32 wanted[BATCH_ITEMS];
  for (u32 j = items; items > 1 && j % SHUFFLE_LANES; j++) wanted[j] = NO_MORE;
  for (const instruction *at = code; at < code + length; at++) {
    if (at->op < OP_LOAD_ENTRY) continue;
    u8 *slot = slots;
    slots += slot_bytes(g);
    if (at->table != table) continue;
    const u32 other_half = at->flags & FLAG_SIGNED ? inverses : 0;
    CHECK(items == 1 || at->op >= OP_LOAD_SCAN);
    if (at->op < OP_LOAD_SCAN) read_entry(&w, slot, at->a + other_half);
    else if (items == 1 && at->flags & FLAG_PUBLIC) {
      /* This way is short, so that the cache misses of several rows overlap. */
      const u32 entry = start_scan(g, &w, at, slot, digits[at->c], other_half);
      if (digits[at->c]) read_entry(&w, slot, entry);
    } else if (first && at->a >= w.end) w.next = at->a < w.next ? at->a : w.next;
    else if (at->a + other_half + at->b > first || !first) {
      u32 j = 0;
      do wanted[j] = start_scan(g, &w, at, slot + j * slots_apart, digits[j * digits_apart + at->c], other_half);
      while (++j < items);
      const batch_slots all = {slot, slots_apart, items};
      read_row(&w, &all, at->a, at->b, wanted, at->flags);
      if (other_half) read_row(&w, &all, at->a + other_half, at->b, wanted, at->flags);
    }
  }
  return w.next;
}
