/* A running product of naturals, at one Montgomery product for each.
 *
 * Bringing a natural into Montgomery form would cost a product of its own, so it is multiplied in as it is. The result
 * then lacks a factor R. The caller counts these factors, and puts them all back at the end, by one power of R. */
#include "modular/montgomery.h"
#include "modular/ring.h"

/* Multiplies the element `product` by natural / R^count, and returns the count. `factor` is an element for scratch.
 *
 * A natural of about m's length is the factor itself. One of up to twice that length is first divided by R, for half a
 * product more. A longer one is converted in the usual way, and so is any natural modulo a power of two.
 *
 * Bound. The factor is at most R / 4 in size, as R >= 16 m. So the new product is within m / 4 + 0.51 m of 0.
 * Needs: the natural is below 2^bits.
 * Leaks: bits. */
EXPORT u32 ring_multiply_natural(const ring *r, limb *product, limb *factor, const word *natural, u32 bits) {
  const u32 radix_bits = r->shape.w * r->shape.n;
  u32 count = 0;
  if (r->kind == POWER_OF_TWO || bits + 3 > 2 * radix_bits) {
    ring_from_natural(r, factor, natural, bits);
  } else if (bits + 2 > radix_bits) {
    montgomery_reduce_natural(r, factor, natural, bits);
    count = 2;
  } else {
    limbs_unpack(factor, natural, bits, 0, r->shape);
    count = 1;
  }
  ring_multiply(r, product, product, factor);
  return count;
}

/* The element of an odd ring that stands for R. */
EXPORT const limb *ring_radix(const ring *r) { return part(r, R_SQUARED); }
