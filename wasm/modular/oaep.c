/* Checks an OAEP encoding (RFC 8017, section 7.1.2) in constant time, once the caller has unmasked it. */
#include "core/base.h"

/* A valid encoding is | 00 | seed | label's hash | zeros | 01 | message |, with a seed as long as the hash. Returns the
 * offset of the message, or 0 if the encoding is not valid. Every byte is read, and every fault gives the same result
 * in the same time, so an attacker cannot tell one from another. */
EXPORT u32 oaep_find_message(const u8 *encoded, u32 length, const u8 *label_hash, u32 hash_bytes) {
  u32 faults = encoded[0];
  for (u32 i = 0; i < hash_bytes; i++) faults |= encoded[1 + hash_bytes + i] ^ label_hash[i];
  mask searching = mask_from_bit(1);
  u32 start = 0;
  for (u32 i = 1 + 2 * hash_bytes; i < length; i++) {
    mask is_zero = mask_if_equal(encoded[i], 0);
    mask is_first_nonzero = searching & ~is_zero;
    faults |= is_first_nonzero & (encoded[i] ^ 1U);
    start |= is_first_nonzero & (i + 1);
    searching &= is_zero;
  }
  return start & mask_if_equal(faults, 0);
}
