/* What every C file needs: types, attributes, masks, and the assertions of the checked build. */
#pragma once
#include <stdint.h>
#include <wasm_simd128.h>

typedef uint8_t u8;
typedef int32_t i32;
typedef uint32_t u32;
typedef int64_t i64;
typedef uint64_t u64;

#define EXPORT __attribute__((visibility("default")))
#define INLINE static inline __attribute__((always_inline, unused))
/* V8 never optimises a function while it runs, so hot code must be a function that is called often. */
#define NOINLINE __attribute__((noinline))
#define UNUSED __attribute__((unused))
#define UNROLL _Pragma("clang loop unroll(full)")
#define LOOP _Pragma("clang loop unroll(disable)")

/* Hides a value from the optimiser. Without it, LLVM turns masks back into branches and selects, which may leak. Hot
 * loops also use it to keep LLVM from rewriting them into slower code. */
#define OPAQUE(x) __asm__("" : "+r"(x))
/* The same, but these barriers also stay in the order in which they are written, and so does the code between them. */
#define IN_ORDER(x) __asm__ volatile("" : "+r"(x))

/* TypeScript reads this field straight from memory, at the offset that wasm/abi.ts passes in. */
#define READ_BY_TYPESCRIPT(type, field)                                                                                \
  _Static_assert(__builtin_offsetof(type, field) == OFFSET_OF_##field, "src/kernel/abi.ts has another offset")

/* An assertion, which traps in the checked build. The shipped modules leave it out, so it may branch on secrets. */
#ifdef CHECKED
#define CHECK(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#define CHECK(condition) ((void)0)
#endif

/* A mask is a condition held as all ones for true, or all zeros for false, so that it can be used without a branch. */
typedef u32 mask;

INLINE mask mask_from_bit(u32 bit) {
  OPAQUE(bit);
  mask m = 0U - bit;
  OPAQUE(m);
  return m;
}
INLINE mask mask_if_equal(u32 a, u32 b) { return mask_from_bit(a == b); }
INLINE mask mask_if_negative(i32 x) { return mask_from_bit((u32)x >> 31); }
/* m ? a : b */
INLINE u32 mask_choose(mask m, u32 a, u32 b) { return b ^ ((a ^ b) & m); }
/* m ? -x : x */
INLINE i32 mask_negate(mask m, i32 x) { return (i32)(((u32)x ^ m) - m); }

/* Returns the bits of a little-endian number from bit `at` up. It reads 8 bytes, so it gives at least 57 bits. */
INLINE u64 bits_at(const void *number, u32 at) {
  u64 window;
  __builtin_memcpy(&window, (const u8 *)number + (at >> 3), sizeof window);
  return window >> (at & 7);
}

/* The low `bits` bits of x as a signed number. */
INLINE i64 sign_extend(u64 x, u32 bits) { return (i64)(x << (64 - bits)) >> (64 - bits); }
