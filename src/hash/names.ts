export type HashName = 'sha1' | 'sha224' | 'sha256' | 'sha384' | 'sha512';

/** A hash as node:crypto or as WebCrypto spells it. */
export type Hash = HashName | 'SHA-1' | 'SHA-224' | 'SHA-256' | 'SHA-384' | 'SHA-512';
