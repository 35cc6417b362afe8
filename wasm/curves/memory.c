/* The compiler calls these to copy or clear a struct. Wasm's own instructions for that are calls out of wasm, which
 * take longer than so short a copy does. */
#include "core/base.h"

void *memcpy(void *to, const void *from, __SIZE_TYPE__ bytes) {
  u8 *out = to;
  const u8 *in = from;
  for (; bytes >= 16; bytes -= 16, out += 16, in += 16) wasm_v128_store(out, wasm_v128_load(in));
  for (; bytes >= 4; bytes -= 4, out += 4, in += 4) wasm_v128_store32_lane(out, wasm_v128_load32_zero(in), 0);
  while (bytes--) *out++ = *in++;
  return to;
}

void *memset(void *to, int value, __SIZE_TYPE__ bytes) {
  u8 *out = to;
  const v128_t filler = wasm_u8x16_splat((u8)value);
  for (; bytes >= 16; bytes -= 16, out += 16) wasm_v128_store(out, filler);
  for (; bytes >= 4; bytes -= 4, out += 4) wasm_v128_store32_lane(out, filler, 0);
  while (bytes--) *out++ = (u8)value;
  return to;
}
