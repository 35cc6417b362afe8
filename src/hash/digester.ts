/** One hash's operations, as node.ts and portable.ts both provide them. A string is hashed as UTF-8. */
export interface Digester {
  digest(data: Uint8Array | string): Uint8Array;
  /** The same as `digest`, but it may leave a copy that cannot be wiped, so the result must not be a secret. */
  publicDigest(data: Uint8Array | string): Uint8Array;
  /** Hashes the parts as if they lay end to end, without copying them. */
  digestParts(parts: readonly (Uint8Array | string)[]): Uint8Array;
  /** Starts a digest that is fed piece by piece. */
  start(): RunningDigest;
  hmac(key: Uint8Array, data: Uint8Array): Uint8Array;
}

export interface RunningDigest {
  update(part: Uint8Array | string): RunningDigest;
  digest(): Uint8Array;
}
