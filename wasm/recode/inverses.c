#include "recode.h"

/* Write m = q i + r. Then 1 / i = -q / r mod m, and as r < i, the inverse of r is already known. */
NOINLINE void small_inverses(i32 *out, u32 count, u32 m) {
  out[0] = 1;
  for (u32 i = 2; i <= count; i++) out[i - 1] = (i32)((u64)(m - m / i) * (u32)out[m % i - 1] % m);
}
