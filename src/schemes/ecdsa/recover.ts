/** The work of recoverPublicKey, as in SEC 1, section 4.1.6. */

import { readCurve, readKernelName, readOptions } from '../../api/input/options.js';
import { readBytes } from '../../api/input/values.js';
import type { WeierstrassCurve } from '../../curves/weierstrass.js';
import { verifyingPowers } from '../../kernel/table-store.js';
import type { Key } from '../../keys/api.js';
import { keyFrom } from '../../keys/key.js';
import { eitherOf, SplitpowError } from '../../support/errors.js';
import { bytesToBigint } from '../../support/integer.js';
import { leftmostBits, orderOf } from '../order.js';
import { pairEncoding } from '../signature-pair.js';
import type { EcMaterial } from './key.js';
import type { EcdsaExports } from './scheme.js';

/** The lengths of the digests of SHA-1, and of SHA-2, SHA-3 and Keccak. */
const DIGEST_BYTES = [20, 28, 32, 48, 64];

export function recoverKey(
  givenDigest: unknown,
  givenSignature: unknown,
  givenOptions: unknown,
  curves: readonly WeierstrassCurve[],
): Key | null {
  const options = readOptions(givenOptions, ['curve', 'kernel'], 'recoverPublicKey');
  const named = readCurve(options.curve, curves);
  const { size, parameters } = named;
  const kernel = readKernelName(options.kernel);
  const digest = copyOf(givenDigest, 'digest', DIGEST_BYTES, 'hash the message first');
  const advice = `on ${named.name}, pass r, s and then the recovery byte, as dsaEncoding 'recoverable' gives them`;
  const signature = copyOf(givenSignature, 'signature', [2 * size + 1], advice);
  const recovery = signature[2 * size];
  if (recovery > 3) {
    const fault = `the signature's last byte is the recovery byte, and must be 0, 1, 2 or 3, not ${recovery}`;
    const advice = "for Ethereum's v of 27 or 28 pass v - 27, and for one of 35 or more, (v - 35) % 2";
    throw new SplitpowError('INVALID_ARGUMENT', `${fault}; ${advice}; if the byte comes first, move it to the end`);
  }
  const order = orderOf(parameters.order);
  if (!pairEncoding('recoverable', order).decode(signature)) return null;

  // The recovery byte says which point with an x of r or r + order is R. This finds -R.
  const curve = named.on(kernel);
  const { group, generator } = curve;
  const { machine } = group;
  const x = bytesToBigint(signature.slice(0, size)) + (recovery & 2 ? order.value : 0n);
  if (x >= parameters.p) return null;
  const y = curve.missingCoordinate(x, recovery % 2 === 0);
  if (y >= parameters.p || !group.contains(x, y)) return null;

  // Q = (s R - z G) / r, which is the negative of u G + v (-R) for u = z / r and v = s / r.
  const { product } = verifyingPowers(generator, curve.base({ x, y }), undefined, undefined);
  const sum = machine.scope(() => {
    const [r, s] = [group.number(signature.slice(0, size)), group.number(signature.slice(size, 2 * size))];
    const [u, v, z] = [group.number(), group.number(), group.number(leftmostBits(digest, order))];
    (machine.wasm as EcdsaExports).ecdsa_find_scalars_vartime(u.at, v.at, s.at, r.at, z.at, 0);
    return curve.coordinatesOf(product(group, machine.bytesOf(u), machine.bytesOf(v)));
  });
  if (!sum) return null;
  const key: EcMaterial = { type: 'ec', bits: parameters.bits, curve: named, x: sum.x, y: parameters.p - sum.y };
  return keyFrom(key);
}

/** Gives a copy, so that the bytes that are used are those that were checked. */
function copyOf(given: unknown, name: string, lengths: readonly number[], advice: string): Uint8Array {
  const bytes = readBytes(given, name);
  const copy = lengths.includes(bytes.length) ? new Uint8Array(bytes) : undefined;
  if (copy && lengths.includes(copy.length)) return copy;
  const fault = `the ${name} must have ${eitherOf(lengths.map(String))} bytes, not ${bytes.length}`;
  throw new SplitpowError('INVALID_ARGUMENT', `${fault}; ${advice}`);
}
