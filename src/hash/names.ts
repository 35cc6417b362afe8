type Sha2Bits = 224 | 256 | 384 | 512;
type Sha3Bits = 256 | 384 | 512;

/** The hashes that every entry point has, and that a key can be bound to. */
export type CommonHashName = `sha${1 | Sha2Bits}`;

export type HashName = CommonHashName | 'sha512-256' | `sha3-${Sha3Bits}`;

/** One of the common hashes, as node:crypto or as WebCrypto spells it. */
export type CommonHash = `${'sha' | 'SHA' | 'SHA-' | 'RSA-SHA'}${1 | Sha2Bits}`;

/** Those, and the hashes that splitpow/sign alone has. */
export type Hash = CommonHash | HashName | 'SHA-512/256' | `SHA3-${Sha3Bits}`;
