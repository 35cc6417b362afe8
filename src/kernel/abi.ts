/**
 * The sizes and offsets that the TypeScript and the C must agree on. They are written here alone, since the planner
 * needs them before any module is loaded; wasm/abi.ts hands them to the compiler.
 */

/** A module's memory, which never grows. */
export const MODULAR_MEMORY_BYTES = 0x200_0000;
export const CURVE_MEMORY_BYTES = 0x100_0000;

/** The zero bytes that must follow a natural or a staged entry, because the C reads whole vectors past their ends. */
export const NATURAL_PAD = 32;

/** A table entry fills whole SIMD vectors. */
export const VECTOR_BYTES = 16;

/** The shared scan transposes at most this much of a row at a time. It must hold 16 of the longest entries. */
export const SHARED_SCAN_BYTES = 0x2_0000;

/** The offset of each field of `group` (wasm/core/group.h) that JavaScript reads. */
export const GROUP_FIELDS = { element_bytes: 0, element_stride: 4, entry_bytes: 8 } as const;
/** The same for `ring` (wasm/modular/ring_layout.h). */
export const RING_FIELDS = { constant_bytes: 12 } as const;

/** The 32-bit words of a natural of this many bits. */
export function wordsFor(bits: number): number {
  return (bits + 31) >>> 5;
}

/** The size of a table entry that holds `count` naturals of this many bits. */
export function entryBytesFor(bits: number, count = 1): number {
  return VECTOR_BYTES * Math.ceil((4 * wordsFor(bits) * count) / VECTOR_BYTES);
}
