/** The sizes past which a call is refused with LIMIT_EXCEEDED, before any large allocation. */
export const MAX_MODULUS_BITS = 32_768;
export const MAX_EXPONENT_BITS = 65_536;
/** An integer that has no tighter limit of its own, such as a base or a value to reduce. */
export const MAX_OPERAND_BYTES = 2 ** 20;
/** The terms of a sum or a product, and the items of any other list. */
export const MAX_CALL_TERMS = 2 ** 20;
export const MAX_TABLE_BYTES = 2 ** 31;
export const MAX_KEY_BYTES = 2 ** 20;
export const MAX_KEY_DEPTH = 32;
/** The entries of a set, good or bad. MAX_KEY_BYTES has room for only about 13,000 real keys. */
export const MAX_SET_ENTRIES = 2 ** 15;
/** The powers that checking a set of keys may take. Each counts as its exponent's bits times the square of its modulus's. */
export const MAX_CHECK_WORK = 2 ** 42;
/** The work that the encrypted keys of one input may ask for. Keys that use several derivations share these in proportion. */
export const MAX_PBKDF_ITERATIONS = 10_000_000;
export const MAX_BCRYPT_ROUNDS = 1024;
/** N r p. scrypt takes 128 N r bytes, so this also bounds its memory, at 256 MiB. */
export const MAX_SCRYPT_WORK = 2_097_152;
/** r p. scrypt hashes its salt four times for each, whatever N is. */
export const MAX_SCRYPT_BLOCKS = 1024;
export const MAX_ENCRYPTED_KEYS = 100;
/** The most registers that a program may use. At the widest modulus they fill half of the working memory. */
export const MAX_REGISTERS = 1100;

/** The shortest q of a DSA group, whether it is imported or made. */
export const LEAST_ORDER_BITS = 160;

/** The bytes that a table may take if the caller gives no budget. */
export const DEFAULT_BUDGET = 2 ** 20;
