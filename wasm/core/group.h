/* What the interpreter asks of a group. Each module links one implementation, which never calls the interpreter.
 *
 * A value has two forms. An element is the working form, held in registers. An entry is the packed form, held in
 * tables; an entry that is passed to these functions is followed by NATURAL_PAD zero bytes. Both forms are aligned to
 * 16 bytes, and an output may be the same element as an input.
 *
 * `flags` are those of the instruction (program.h). Unless they hold FLAG_PUBLIC, nothing may leak but the group's
 * sizes. */
#pragma once
#include "core/natural.h"

/* A group's sizes, in bytes. An implementation may keep more data after this head. */
typedef struct {
  u32 element_bytes;  /* what a copy or a scan must move; a multiple of 16 */
  u32 element_stride; /* from one register to the next; the gap stays zero */
  u32 entry_bytes;    /* a multiple of 16 */
} group;
READ_BY_TYPESCRIPT(group, element_bytes);
READ_BY_TYPESCRIPT(group, element_stride);
READ_BY_TYPESCRIPT(group, entry_bytes);

/* A slot holds one staged entry (stage.c) and its padding. */
INLINE u32 slot_bytes(const group *g) { return g->entry_bytes + NATURAL_PAD; }

/* Returns the identity in the form of an entry. */
const void *group_identity_entry(const group *g);

/* Pick and Place take a digit for each word of a vector (scan.h), and this gives them. By default every word gets
 * *digit. Only a twin has a digit for each lane, so only the group that runs twins defines this function. */
v128_t group_spread_digit(const group *g, const i32 *digit);

void group_identity(group *g, void *out);
/* out = a^(2^times), for times >= 1. */
void group_square(group *g, void *out, const void *a, u32 times, u32 flags);
void group_multiply(group *g, void *out, const void *a, const void *b, u32 flags);
/* Sets out = 1 / a and returns 1, or returns 0 if a has no inverse. */
u32 group_invert(group *g, void *out, const void *a);

/* out = entry. The mask `inverse` asks for the entry's inverse instead. If a group's tables store their inverses,
 * staging has already fetched the right entry, and the group ignores the mask. */
void group_load_entry(group *g, void *out, const void *entry, mask inverse, u32 flags);
/* Multiplies out by the entries in `count` consecutive slots, in any order. Each has a mask as above. */
void group_multiply_entries(group *g, void *out, const u8 *slots, const mask *inverses, u32 count, u32 flags);

/* Packs `count` elements, which lie element_stride apart, into consecutive entries, which must start as zeros. It may
 * use the elements as scratch, so the caller must not read them again. It leaks nothing. Returns 1, or 0 if
 * it needed an inverse, and a fault has spoilt that. */
u32 group_finish(group *g, void *entries, void *elements, u32 count);
