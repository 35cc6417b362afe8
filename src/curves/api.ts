/** The public types of tables on a curve. */
import type { TableOptions } from '../kernel/table-api.js';
import type { Plan } from '../methods/planner.js';
import type { Bytes, BytesInput } from '../support/bytes.js';
import type { Disposable } from '../support/disposable.js';
import type { Integer } from '../support/integer.js';

export type CurveName = 'P-256' | 'P-384' | 'P-521' | 'secp256k1' | 'Ed25519';

export interface FixedPointOptions extends TableOptions {
  curve: CurveName;
  /** A public point of the generator's order, as coordinates or in SEC 1 or RFC 8032 form. By default the generator. */
  point?: { readonly x: Integer; readonly y: Integer } | BytesInput | undefined;
}

export type FixedPoint = Disposable & {
  readonly plan: Plan;
  /** k times the point. null is the point at infinity; Ed25519 has (0, 1) instead. As bytes, k is big-endian. */
  multiply(k: Integer): { x: bigint; y: bigint } | null;
  /** The same in SEC 1's uncompressed form, where infinity is one zero byte, or in RFC 8032's. */
  multiplyBytes(k: Integer): Bytes;
};
