/** Keys on the Weierstrass curves: their numbers, their JWK (RFC 7518, section 6.2), their check and their making. */

import type { Coordinates } from '../../curves/curve.js';
import type { WeierstrassCurve } from '../../curves/weierstrass.js';
import { requireOnCurve } from '../../kernel/curve-group.js';
import type { Element } from '../../kernel/machine.js';
import { writeJwkMembers } from '../../keys/containers/jwk.js';
import {
  type Charge,
  type CurveKeyType,
  curveAlgorithms,
  invalidMember,
  joinFields,
  type KeyFields,
  type KeyMaterial,
  refusePoint,
  unsupportedCurve,
  type WritableKeyType,
} from '../../keys/key-type.js';
import { mismatchedHalves, shown } from '../../keys/refusals.js';
import { eitherOf } from '../../support/errors.js';
import { bigintToBytes, bytesToBigint } from '../../support/integer.js';
import { randomBetween } from '../../support/random.js';
import { publicPoint } from '../public-point.js';

export interface EcFields extends KeyFields {
  readonly type: 'ec';
  readonly curve: WeierstrassCurve;
  readonly d?: bigint;
  readonly x?: bigint;
  readonly y?: bigint;
  /** This stands in for y in a compressed point. */
  readonly yIsOdd?: boolean;
  /** This is set if nothing but x is known of the key. */
  readonly xOnly?: true | undefined;
}

export interface EcMaterial extends KeyMaterial {
  readonly type: 'ec';
  readonly curve: WeierstrassCurve;
  readonly x: bigint;
  readonly y: bigint;
  /** This is set if the key is known only by its x. Its y is then the even one, as BIP-340 has it. */
  readonly xOnly?: true;
  /** The scalar d, at the curve's size. */
  readonly secret?: Uint8Array;
}

export function ecKeyType(curves: readonly WeierstrassCurve[]): CurveKeyType<EcFields, EcMaterial> {
  return {
    names: ['ec'],
    curves,
    members: ['d', 'publicKey', 'x', 'y'],
    readNumbers(key) {
      const [type, curve] = ['ec', readCurveName(key.text('curve'), curves)] as const;
      const [d, x, y] = key.integers('d', 'x', 'y');
      const fields: EcFields = { type, curve, d, x, y };
      const point = key.bytes('publicKey');
      if (!point) return fields;
      const { bip340 } = curve.parameters;
      const stated: EcFields =
        bip340 && point.length === curve.size
          ? { type, curve, x: bytesToBigint(point), xOnly: true }
          : readEcPoint(curve, point, bip340 && `, or the ${curve.size} of its x`);
      if ((d ?? x ?? y) === undefined) return stated;
      return joinFields(fields, (d ?? y) === undefined ? stated : { ...stated, xOnly: undefined });
    },
    jwk: {
      kty: 'EC',
      algorithms: curveAlgorithms(curves),
      read(jwk, curve: WeierstrassCurve) {
        const [d, x, y] = jwk.integers('d', 'x', 'y');
        return { type: 'ec', curve, d, x, y };
      },
    },
    check: checkEcKey,
    encodePoint({ curve, d, x, y, yIsOdd, xOnly }) {
      const { p } = curve.parameters;
      if (d !== undefined || x === undefined || x >= p) return undefined;
      if (xOnly) return bigintToBytes(x, curve.size);
      if (y === undefined) return yIsOdd === undefined ? undefined : curve.encodePublic({ x, y: BigInt(yIsOdd) }, true);
      const isOdd = y % 2n === 1n;
      return y < p && (yIsOdd ?? isOdd) === isOdd ? curve.encodePublic({ x, y }) : undefined;
    },
    essentials: ({ curve, d, x, y = 0n, yIsOdd = y % 2n === 1n }) =>
      d === undefined ? [curve.name, x, yIsOdd] : [curve.name, d],
  };
}

export function writableEcKeyType(curves: readonly WeierstrassCurve[]): WritableKeyType<EcFields, EcMaterial> {
  return {
    ...ecKeyType(curves),
    writeNumbers: ({ type, curve, x, y, xOnly, secret: d }) => ({
      type,
      curve: curve.name,
      ...(xOnly ? { publicKey: bigintToBytes(x, curve.size) } : { x, y }),
      ...(d && { d: bytesToBigint(d) }),
    }),
    writeJwk(key) {
      const { curve, x, y, secret: d } = wholePoint(key);
      return {
        crv: curve.name,
        ...writeJwkMembers({ x: bigintToBytes(x, curve.size), y: bigintToBytes(y, curve.size), d }),
      };
    },
    writeRaw: (key, format) =>
      format === 'raw-x'
        ? bigintToBytes(key.x, key.curve.size)
        : key.curve.encodePublic(wholePoint(key), format === 'raw-compressed'),
  };
}

/** A key's `curve` may be left out where an entry point has only one. */
function readCurveName(name: string | null | undefined, curves: readonly WeierstrassCurve[]): WeierstrassCurve {
  const isAlone = curves.length === 1;
  if (name === undefined && isAlone) return curves[0];
  const curve = curves.find((known) => name === known.name || known.parameters.aliases.includes(name ?? ''));
  if (curve) return curve;
  if (name === 'Ed25519' && !isAlone)
    throw invalidMember('curve', "pass an Ed25519 key as { type: 'ed25519', seed, publicKey }");
  if (typeof name === 'string') throw unsupportedCurve(shown(name), curves, 'key.curve');
  throw invalidMember(
    'curve',
    `a key of type 'ec' needs a curve: ${eitherOf(curves.map((known) => `'${known.name}'`))}`,
  );
}

/** Reads a point as SEC 1 encodes it. It always gives yIsOdd, so that a compressed and a whole copy can be compared. */
export function readEcPoint(curve: WeierstrassCurve, bytes: Uint8Array, otherwise = ''): EcFields {
  const point = curve.parse(bytes);
  if (!point)
    throw invalidMember('publicKey', `a public point on ${curve.name} must be ${curve.encodings}${otherwise}`);
  return { type: 'ec', curve, ...point };
}

/** Throws if the key came as an x alone. Two points have that x, and nothing says which of them is the owner's. */
export function wholePoint(key: EcMaterial): EcMaterial {
  if (!key.xOnly) return key;
  throw invalidMember(
    'y',
    "this key is an x alone, which serves only scheme 'bip340' and the formats 'raw-x' and 'numbers'; pass its whole point",
  );
}

export function checkEcKey(key: EcFields, charge?: Charge): EcMaterial {
  const { type, curve, d } = key;
  if (d !== undefined && (d < 1n || d >= curve.parameters.order)) {
    throw invalidMember('d', `the private key d must be at least 1 and below the order of ${curve.name}`);
  }
  const secret = d === undefined ? undefined : bigintToBytes(d, curve.size);
  // Work is charged as powers. A point's multiple takes about ten times as many products in the field as a power does.
  if (secret) charge?.(curve.parameters.bits, 10 * curve.parameters.bits);
  const point = secret ? derivePoint(key, secret) : givenPoint(key);
  if (!agrees(key, point)) throw mismatchedHalves();
  const { x, y } = point;
  const { bits } = curve.parameters;
  if (secret) return { type, bits, curve, x, y, secret };
  return key.xOnly ? { type, bits, curve, x, y, xOnly: true } : { type, bits, curve, x, y };
}

function givenPoint(key: EcFields): Coordinates {
  const { curve, x, y: given } = key;
  // An x alone stands for the point whose y is even.
  const yIsOdd = key.xOnly ? false : key.yIsOdd;
  const y = given ?? (x === undefined || yIsOdd === undefined ? undefined : curve.missingCoordinate(x, yIsOdd));
  if (x === undefined || y === undefined)
    throw invalidMember(x === undefined ? 'x' : 'y', 'an EC key needs d, or both x and y');
  curve.check({ x, y }, refusePoint);
  return { x, y };
}

/** Whether all that the key says of its point is true of this one. */
function agrees(key: EcFields, { x, y }: Coordinates): boolean {
  const isOdd = y % 2n === 1n;
  return (key.x ?? x) === x && (key.y ?? y) === y && (key.yIsOdd ?? isOdd) === isOdd;
}

/** Q = d G, in constant time. */
function derivePoint(key: EcFields, d: Uint8Array): Coordinates {
  const { curve } = key;
  const { group } = curve;
  function read(multiple: Element): Coordinates {
    const point = curve.coordinatesOf(group.affine(multiple));
    requireOnCurve(point !== null && group.contains(point.x, point.y));
    return point as Coordinates;
  }
  const isWhole = key.x !== undefined && (key.y ?? key.yIsOdd) !== undefined;
  return publicPoint(
    curve,
    () => group.number(d),
    read,
    (point) => isWhole && agrees(key, point),
  );
}

export function generateEcKey(curve: WeierstrassCurve): EcMaterial {
  return checkEcKey({ type: 'ec', curve, d: randomBetween(1n, curve.parameters.order) });
}
