// Pedersen commitments on P-256: v G + r H hides the value v, and binds its maker to it. Commitments add up, so a sum
// can be opened while its parts stay hidden. A real protocol must also prove that each value lies in its range.
import assert from 'node:assert/strict';
import { p256, p256_hasher } from '@noble/curves/nist.js';
import { modulo } from 'splitpow';
import { curveParameters, fixedPoint, multiMultiplyBytes } from 'splitpow/curves';

const curve = 'P-256';
const scalars = modulo(curveParameters(curve).order);

// Whoever knew H as a multiple of G could open a commitment to any value. So H is hashed to the curve, by RFC 9380.
const second = p256_hasher.hashToCurve(Buffer.from('the second generator'), { DST: 'splitpow example' });
const [G, H] = [fixedPoint({ curve }), fixedPoint({ curve, point: second.toBytes() })];

const secretSum = (...terms) => multiMultiplyBytes(terms, { curve, compressed: true });
const publicSum = (...terms) => multiMultiplyBytes(terms, { curve, compressed: true, variableTime: true });

/** A value of 0 takes the same path as any other, and neither v G nor r H ever leaves wasm. */
function commit(value) {
  const [v, r] = [scalars.reduce(value), scalars.random()];
  return { commitment: secretSum([G, v], [H, r]), opening: { v, r } };
}

/** Each commitment is checked as it is read: it must be a point on the curve, and not the one at infinity. */
const addCommitments = (commitments) => publicSum(...commitments.map((commitment) => [commitment, 1]));
const addOpenings = (x, y) => ({ v: scalars.add(x.v, y.v), r: scalars.add(x.r, y.r) });

/** An opening is public. Its numbers must be reduced, or v plus the order would open the commitment too. */
function opens(commitment, { v, r }) {
  const same = (x, y) => Buffer.compare(x, y) === 0;
  return [v, r].every((x) => same(scalars.reduce(x), x)) && same(publicSum([G, v], [H, r]), commitment);
}

const made = [0, 25, 1, 0, 16].map((amount) => commit(Uint8Array.of(amount)));
const sum = addCommitments(made.map(({ commitment }) => commitment));
const total = made.map(({ opening }) => opening).reduce(addOpenings);
assert.ok(opens(sum, total));
assert.ok(!opens(sum, { ...total, v: scalars.add(total.v, 1) }));
assert.throws(() => addCommitments([sum, Uint8Array.of(0)]), /terms\[1\]/);

// The total has been opened, so @noble/curves can check it.
const [v, r] = [total.v, total.r].map(scalars.toBigInt);
assert.equal(v, 42n);
assert.deepEqual(sum, p256.Point.BASE.multiply(v).add(second.multiply(r)).toBytes(true));
console.log(`${made.length} hidden amounts add up to ${v}, and @noble/curves agrees`);
