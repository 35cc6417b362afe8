/* Ed25519's encoding, as in RFC 8032, section 5.1. It is little-endian, so it is a natural already. */
#include "curves/point.h"

/* Encodes a point that has been made affine, as in section 5.1.2: y, with the low bit of x in the top bit. Returns 1 if
 * it is on the curve, else 0. Leaks: nothing. */
EXPORT u32 ed25519_encode(word *out, const point *p) {
  word x[PADDED_WORDS] = {0};
  const u32 is_on_curve = point_store_checked(x, out, p);
  out[WORDS - 1] |= x[0] << 31;
  return is_on_curve;
}
