/* Ed25519's arithmetic, as in RFC 8032, section 5.1. Its encodings are little-endian, so they are naturals already. */
#include "curves/point.h"
#include "curves/scalar.h"

/* Encodes p as in section 5.1.2: y, with the low bit of x in the top bit. The point's memory is used as scratch, so the
 * caller must not read it again. Leaks: nothing. */
EXPORT void ed25519_encode(word *out, point *p) {
  word x[WORDS];
  point_store(x, out, p);
  out[WORDS - 1] |= x[0] << 31;
}

/* s = r + h a mod n, the second half of a signature. Needs: r, h < n; a may be any natural of WORDS words.
 * Leaks: nothing. */
EXPORT void ed25519_respond(word *s, const word *r, const word *h, const word *a) {
  residue sum, term;
  residue_unpack(&sum, a);
  residue_unpack(&term, h);
  scalar_multiply(&sum, &sum, &term);
  residue_unpack(&term, r);
  scalar_add(&sum, &sum, &term);
  residue_pack(s, &sum);
}

/* 1 if s < n, else 0. */
EXPORT u32 ed25519_is_scalar(const word *s) {
  residue value;
  residue_unpack(&value, s);
  return scalar_is_reduced(&value);
}
