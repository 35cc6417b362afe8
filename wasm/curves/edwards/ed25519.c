/* Ed25519's encoding, as in RFC 8032, section 5.1. It is little-endian, so it is a natural already. */
#include "curves/point.h"

/* Encodes p as in section 5.1.2: y, with the low bit of x in the top bit. Returns 1 if p is on the curve, else 0. The
 * point's memory is used as scratch, so the caller must not read it again. Leaks: nothing. */
EXPORT u32 ed25519_encode(word *out, point *p) {
  word x[PADDED_WORDS] = {0};
  const u32 is_on_curve = point_store_checked(x, out, p, 0);
  out[WORDS - 1] |= x[0] << 31;
  return is_on_curve;
}
