/** The public types of tables and sums on a curve. */
import type { TableOptions } from '../kernel/table-api.js';
import type { Plan } from '../methods/planner.js';
import type { Bytes, BytesInput } from '../support/bytes.js';
import type { Disposable } from '../support/disposable.js';
import type { Integer } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';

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
  /** The same in SEC 1's uncompressed form, where infinity is one zero byte, or its `compressed` one; or in RFC 8032's. */
  multiplyBytes(k: Integer, options?: { compressed?: boolean | undefined }): Bytes;
  // This overload lets the method be a callback, as in `list.map(table.multiplyBytes)`.
  multiplyBytes(k: Integer): Bytes;
};

/** A public point of the generator's order, as coordinates or in SEC 1 or RFC 8032 form; or null for infinity. */
export type Point = { readonly x: Integer; readonly y: Integer } | BytesInput | null;

export type PointTerms = readonly (readonly [point: Point | FixedPoint, k: Integer])[];

export interface MultiMultiplyOptions {
  curve: CurveName;
  /** Declares the scalars and the sum public. */
  variableTime?: boolean | undefined;
  /** By default it is the best that the engine can run. Asking for one that it cannot run gives UNSUPPORTED_RUNTIME. */
  kernel?: KernelName | undefined;
}

export interface MultiMultiplyBytesOptions extends MultiMultiplyOptions {
  /** Asks for SEC 1's compressed form. Ed25519 has only one form, and ignores this. */
  compressed?: boolean | undefined;
}

/** The prime of a curve's field, the prime order of its generator, and that generator. */
export interface CurveConstants {
  p: bigint;
  order: bigint;
  generator: { x: bigint; y: bigint };
}
