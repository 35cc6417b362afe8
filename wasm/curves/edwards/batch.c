/* The sums of a batch. An affine addition would divide twice on this curve, so it gains nothing. Instead two items go
 * through each addition together, as the two halves of a single sum do, and need no joining. The formula has no
 * exception. */
#include "curves/halves.h"

static NOINLINE void sum_two(point *sums[2], const instruction *code, u32 rows, const i32 *digits[2],
                             const u8 *slots[2]) {
  two_points both;
  for (int lane = 0; lane < 2; lane++)
    group_load_entry(0, sums[lane], slots[lane], mask_if_negative(digits[lane][code->c]), 0);
  two_points_set(&both, sums[0], sums[1]);
  for (u32 i = 1; i < rows; i++) {
    const mask negative[2] = {mask_if_negative(digits[0][code[i].c]), mask_if_negative(digits[1][code[i].c])};
    two_entries q;
    two_entries_unpack(&q, slots[0] + i * SLOT_BYTES, slots[1] + i * SLOT_BYTES);
    halves_add(&both, &q, negative);
  }
  two_points_get(sums[0], sums[1], &both);
}

u32 batch_sum_rows(point *sums, const instruction *code, u32 rows, const i32 *digits, const u8 *slots, u32 items,
                   u32 digits_apart, u32 slots_apart, UNUSED void *scratch) {
  for (u32 j = 0; j < items; j += 2) {
    /* An odd last item fills both lanes. */
    const u32 next = j + 1 < items ? j + 1 : j;
    sum_two((point *[]){sums + j, sums + next}, code, rows,
            (const i32 *[]){digits + j * digits_apart, digits + next * digits_apart},
            (const u8 *[]){slots + j * slots_apart, slots + next * slots_apart});
  }
  return 1;
}
