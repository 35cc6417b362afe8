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

/* Whether `count` bits of a number are all ones, from bit `at` up. Needs: count < 32. */
INLINE u32 are_ones(const word *number, u32 at, u32 count) { return ~bits_at(number, at) % (1U << count) == 0; }

/* The exponents that give square roots are long runs of ones, and a run of 2^i ones takes one product, with ones[i].
 * Those are the first powers on the way, if the exponent starts with such a run. */
static NOINLINE void raise_together(point *points, u32 count, const word *exponent) {
  pair power[TOGETHER] = {0}, ones[RUNS][TOGETHER];
  const u32 pairs = (count + 1) / 2;
  for (u32 i = 0; i < 2 * pairs; i++) pair_set_lane(power + i / 2, i % 2, &points[i < count ? i : 0].z);
  __builtin_memcpy(ones[0], power, sizeof power);
  u32 top = FIELD_BITS;
  while (!are_ones(exponent, top, 1)) top--;
  /* `power` has the exponent's bits from `left` up, and ones[i] is known up to i = `longest`. */
  for (u32 left = top, longest = 0; left;) {
    u32 i = longest;
    while (i && (1U << i > left || !are_ones(exponent, left - (1 << i), 1 << i))) i--;
    left -= 1 << i;
    step(power, pairs, 1 << i, are_ones(exponent, left, 1) ? ones[i] : 0);
    const u32 taken = top + 1 - left;
    if (longest + 1 < RUNS && taken == 2U << longest && are_ones(exponent, left, taken)) {
      __builtin_memcpy(ones[++longest], power, sizeof power);
    }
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
