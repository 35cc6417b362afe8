#include "roots.h"
#include "pair.h"

/* Each square waits for the one before it, so this many pairs take turns. */
enum { TOGETHER = 3, RUNS = 5 };

/* power = power^(2^squarings), times the factor if there is one. */
static NOINLINE void step(pair *power, u32 pairs, u32 squarings, const pair *factor) {
  while (squarings--) {
    for (u32 j = 0; j < pairs; j++) pair_square(power + j, power + j);
  }
  for (u32 j = 0; factor && j < pairs; j++) pair_multiply(power + j, power + j, factor + j);
}

/* The exponents that give square roots are long runs of ones, and a run of 2^i ones takes one product, with ones[i].
 * Those are the first powers on the way, if the exponent starts with such a run. */
static NOINLINE void raise_together(point *points, u32 count, const word *exponent) {
  pair power[TOGETHER], ones[RUNS][TOGETHER];
  const u32 pairs = (count + 1) / 2;
  for (u32 i = 0; i < 2 * pairs; i++) pair_set_lane(power + i / 2, i % 2, &points[i < count ? i : 0].z);
  u32 left = FIELD_BITS;
  while (!(bits_at(exponent, left) & 1)) left--;
  for (u32 known = 0, top = left; left;) {
    if (known < RUNS && top - left + 1 == 1U << known && !(~bits_at(exponent, left) << (64 - (1 << known)))) {
      __builtin_memcpy(ones[known++], power, pairs * sizeof(pair));
    }
    u32 i = known, run;
    do run = 1 << --i;
    while (i && (run > left || ~bits_at(exponent, left - run) << (64 - run)));
    left -= run;
    step(power, pairs, run, bits_at(exponent, left) & 1 ? ones[i] : 0);
  }
  for (u32 i = 0; i < count; i++) pair_get_lane(&points[i].z, power + i / 2, i % 2);
}

void raise_each_z_vartime(point *points, u32 count, const word *exponent) {
  for (u32 i = 0; i < count; i += 2 * TOGETHER) {
    raise_together(points + i, count - i < 2 * TOGETHER ? count - i : 2 * TOGETHER, exponent);
  }
}

void give_parity_vartime(element *a, u32 is_odd) {
  word value[WORDS];
  field_to_natural(value, a);
  if ((value[0] & 1) != is_odd) field_combine(a, -1, a, 0, a);
}
