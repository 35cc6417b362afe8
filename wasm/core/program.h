/* The encoding of programs. src/methods/program.ts defines each instruction and flag, and wasm/abi.ts hands their
 * numbers to the compiler as the macros OP_... and FLAG_... */
#pragma once
#include "core/base.h"

typedef struct {
  u8 op, flags;
  uint16_t table;
  u32 to, a, b, c;
} instruction;
_Static_assert(sizeof(instruction) == INSTRUCTION_BYTES, "TypeScript writes the instructions");
