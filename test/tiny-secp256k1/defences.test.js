/** Every nonce here is deterministic, so one wrong result beside a right one could give a key away. And a wrong public key loses funds. */
import * as tiny from 'tiny-secp256k1';
import { afterEach, expect, test, vi } from 'vitest';
import * as ecc from '../../src/entries/tiny-secp256k1.js';
import { CurveGroup, negate } from '../../src/kernel/curve-group.js';
import { Machine } from '../../src/kernel/machine.js';
import { Table } from '../../src/kernel/table.js';
import { expectError } from '../support/errors.js';
import { seeded } from '../support/reference.js';

const random = seeded("defences of tiny-secp256k1's interface");
const [d, tweak, hash] = [0, 1, 2].map(() => random.bytes(32));
const point = tiny.pointFromScalar(d);

afterEach(() => vi.restoreAllMocks());

const SECRET_CALLS = [
  ['isPrivate', [d]],
  ['pointFromScalar', [d]],
  ['pointAddScalar', [point, tweak]],
  ['pointMultiply', [point, tweak]],
  ['privateAdd', [d, tweak]],
  ['privateNegate', [d]],
  ['sign', [hash, d, tweak]],
  ['signSchnorr', [hash, d, tweak]],
].map(([name, args]) => ({ name, args, call: Reflect.get(ecc, name), right: Reflect.get(tiny, name)(...args) }));

test.each(SECRET_CALLS)('$name reads each array once, though it changes at each step', ({ args, call, right }) => {
  const given = args.map((bytes) => bytes.slice());
  const { scope } = Machine.prototype;
  // privateAdd checks its key before it reads its tweak, so only what has been read may change.
  const changing = call === ecc.privateAdd ? given.slice(0, 1) : given;
  vi.spyOn(Machine.prototype, 'scope').mockImplementation(function (work) {
    for (const bytes of changing) bytes[9]++;
    return scope.call(this, work);
  });
  expect(call(...given)).toEqual(right);
  expect(given[0]).not.toEqual(args[0]);
});

test.each(SECRET_CALLS)('$name wipes each copy of a secret that it has handed to wasm', ({ args, call }) => {
  const secrets = args.filter((bytes) => bytes === d || bytes === tweak);
  const copies = [];
  const { write } = Machine.prototype;
  vi.spyOn(Machine.prototype, 'write').mockImplementation(function (natural, bytes, end) {
    if (secrets.some((secret) => Buffer.compare(secret, bytes) === 0)) copies.push(bytes);
    return write.call(this, natural, bytes, end);
  });
  call(...args);
  expect(copies.length).toBeGreaterThan(0);
  expect(copies.filter((copy) => copy.some(Boolean))).toEqual([]);
});

test.each([ecc.sign, ecc.signSchnorr])('$name wipes its copy of the extra entropy', (sign) => {
  const copies = [];
  const { set } = Uint8Array.prototype;
  vi.spyOn(Object.getPrototypeOf(Uint8Array.prototype), 'set').mockImplementation(function (bytes, at) {
    if (bytes instanceof Uint8Array && Buffer.compare(bytes, tweak) === 0) copies.push(bytes);
    return set.call(this, bytes, at);
  });
  sign(hash, d, tweak);
  expect(copies).toEqual([new Uint8Array(32)]);
});

test('pointMultiply withholds a point that is off the curve', () => {
  const { affine } = CurveGroup.prototype;
  vi.spyOn(CurveGroup.prototype, 'affine').mockImplementation(function () {
    return affine.call(this, this.point(2n, 3n));
  });
  expectError(() => ecc.pointMultiply(point, tweak), 'FAULT_DETECTED', /off its curve/);
});

test('sign derives no public key', () => {
  const multiples = vi.spyOn(CurveGroup.prototype, 'secretPowers');
  for (let i = 0; i < 40; i++) ecc.sign(hash, d);
  multiples.mockClear();
  ecc.sign(hash, tweak);
  expect(multiples).toHaveBeenCalledTimes(1);
});

const BY_THE_GENERATOR = SECRET_CALLS.filter(({ name }) => /Scalar|Schnorr/.test(name));

test.each(BY_THE_GENERATOR)('$name withholds a point that is off the curve', ({ args, call }) => {
  // Without a table there is no second witness, so this check is the only one.
  vi.spyOn(CurveGroup.prototype, 'equal').mockReturnValue(true);
  vi.spyOn(CurveGroup.prototype, 'secretPowers').mockImplementation(function () {
    return [this.point(2n, 3n)];
  });
  expectError(() => call(...args), 'FAULT_DETECTED', /off its curve/);
});

test.each(BY_THE_GENERATOR)(
  '$name withholds the negative of the right point, if a table gives that',
  ({ args, call, right }) => {
    for (let i = 0; i < 40; i++) call(...args);
    const { secretPowers } = Table.prototype;
    vi.spyOn(Table.prototype, 'secretPowers').mockImplementationOnce(function (group, ks) {
      const points = secretPowers.call(this, group, ks);
      negate(group, points[0]);
      return points;
    });
    expectError(() => call(...args), 'FAULT_DETECTED', /table/);
    expect(call(...args)).toEqual(right);
  },
);
