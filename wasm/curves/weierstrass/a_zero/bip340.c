/* The one step of BIP-340 that the other schemes lack. The rest is in schnorr/response.c. */
#include "curves/point.h"
#include "curves/scalar.h"

/* For p = k G, made affine, writes p's x, and negates k if p's y is odd, so that k G has an even y. Returns 1 if p is
 * on the curve, else 0. Needs: 0 < k < n. Leaks: nothing. */
EXPORT u32 bip340_commit(word *x, word *k, const point *p) {
  word y[PADDED_WORDS] = {0};
  const u32 is_on_curve = point_store_checked(x, y, p);
  scalar_negate_if(k, k, mask_from_bit(y[0] & 1));
  return is_on_curve;
}
