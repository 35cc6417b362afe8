/* A scan that serves many secret positions in one row. */
#pragma once
#include "core/base.h"

/* Where the look-ups of a batch go. Item j's slot lies j * apart bytes after the first item's. */
typedef struct {
  u8 *first;
  u32 apart, count;
} batch_slots;

/* For each item j, finds the entry numbered wanted[j] - offset among `count` entries of `bytes` each, and ORs it into
 * the item's slot. If there is no such entry, the slot stays as it is. Needs: `wanted` and the slots to have room for a
 * whole multiple of SHUFFLE_LANES items; `wanted` aligned to 16 bytes; scratch for the row, or for SHARED_SCAN_BYTES of
 * it, and for 2 SHUFFLE_LANES entries more. Leaks: the sizes, and nothing of `wanted`. That rests on a byte shuffle
 * taking the same time for every index. */
void scan_shared(const batch_slots *slots, const u32 *wanted, u32 offset, const u8 *entries, u32 count, u32 bytes,
                 v128_t *scratch);
