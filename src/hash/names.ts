type Sha2Bits = 224 | 256 | 384 | 512;
type Sha3Bits = 256 | 384 | 512;

export type HashName = `sha${1 | Sha2Bits}` | 'sha512-256' | `sha3-${Sha3Bits}`;

/** A hash that every entry point has, as node:crypto or as WebCrypto spells it. */
export type Hash = `${'sha' | 'SHA' | 'SHA-' | 'RSA-SHA'}${1 | Sha2Bits}`;

/** Those, and the hashes that splitpow/sign alone has. */
export type SignatureHash = Hash | HashName | 'SHA-512/256' | `SHA3-${Sha3Bits}`;
