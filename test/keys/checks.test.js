import { describe, expect, test } from 'vitest';
import { importKey } from '../../src/entries/sign.js';
import { materialOf } from '../../src/keys/key.js';
import { numbersOf as rsaNumbersOf } from '../../src/schemes/rsa/key.js';
import { expectError } from '../support/errors.js';
import { referenceInverse, seeded, toBytes } from '../support/reference.js';
import { bits, hex, integer, OID, octets, sequence, sshFile, tlv, uncompressed } from './encodings.js';
import {
  dsa,
  ecSample,
  ed25519,
  ed25519Sample,
  groupFor,
  jwk,
  nextPrime,
  numbersOf,
  p256,
  rsa,
  rsaSample,
} from './samples.js';

const secretOf = (input) => rsaNumbersOf(materialOf(importKey(input)).secret);

describe('DSA', () => {
  const { p, q, g, x, y } = dsa.numbers;

  test('derives y', () => {
    expect(numbersOf({ type: 'dsa', p, q, g, x })).toEqual(dsa.numbers);
  });

  const compositeOrder = groupFor(nextPrime(1n + 2n ** 80n) * nextPrime(1n + 2n ** 81n), 512);
  test.each([
    ['an even p', { p: p + q }, /p must be an odd/],
    ['a short q', groupFor(nextPrime(1n + 2n ** 158n), 512), /at least 160 bits/],
    ['a q that does not divide p - 1', { q: nextPrime(q + 2n) }, /divide/],
    ['a composite q', compositeOrder, /q must be prime/],
    ['g = 1', { g: 1n }, /g must be/],
    ['g + p', { g: g + p }, /g must be/],
    ['a g of order 2q', { g: p - g }, /g must be/],
    ['y = 1', { y: 1n }, /y must be/],
    ['y + p', { y: y + p }, /y must be/],
    ['a y of order 2q', { y: p - y }, /y must be/],
    ['x = 0', { x: 0n }, /x must be/],
    ['x + q', { x: x + q }, /x must be/],
    ['a negative x', { x: -x }, /negative/],
    ['neither x nor y', { y: undefined }, /needs x/],
    ['no q', { q: undefined }, /q is missing/],
  ])('refuses %s, also when it has seen the sound group or this one before', (_, change, message) => {
    importKey(dsa.publicNumbers);
    for (let i = 0; i < 2; i++)
      expectError(() => importKey({ ...dsa.publicNumbers, ...change }), 'INVALID_KEY', message);
  });
});

describe('RSA', () => {
  const { type, n, e, d, p, q } = rsa.numbers;

  test.each([rsa, rsaSample('unequal', 700, 131)])('recovers its primes from n, e and d (%#)', (key) => {
    const { n, e, d, p, q } = key.numbers;
    const whole = { d, p, q, ...key.crt };
    expect(secretOf({ type, n, e, d })).toEqual(whole);
    expect(secretOf({ type, n, e, d, q })).toEqual(whole);
    expect(secretOf({ kty: 'RSA', n: jwk(key).n, e: jwk(key).e, d: jwk(key).d })).toEqual(whole);
    expect(secretOf(sequence(0n, n, e, d, 0n, 0n, 0n, 0n, 0n))).toEqual(whole);
  });

  test('derives d from its primes, and keeps their order', () => {
    expect(secretOf({ type, n, e, p, q })).toMatchObject(rsa.crt);
    expect(secretOf({ type, n, e, d, p: q, q: p })).toMatchObject({ p: q, q: p, qi: referenceInverse(p, q) });
  });

  test('takes an e as long as n', () => {
    expect(secretOf({ type, n, e: d, d: e })).toMatchObject({ p, q });
  });

  test('takes the textbook key', () => {
    expect(numbersOf({ type, n: 2773, e: 17, d: 157 })).toEqual({ type, n: 2773n, e: 17n, d: 157n, p: 59n, q: 47n });
  });

  test('takes a toy key exactly when n has two primes and d inverts e', () => {
    const primes = [3, 5, 7, 11, 13, 17, 19, 23, 29, 31];
    for (let n = 9; n < 108; n += 2) {
      const q = primes.find((q) => primes.includes(n / q) && q * q < n) ?? (n === 105 ? 0 : undefined);
      for (const e of [5, 7]) {
        for (let d = 1; d < n; d++) {
          const sound = q && (e * d) % (q - 1) === 1 && (e * d) % (n / q - 1) === 1;
          if (sound) expect(numbersOf({ type, n, e, d })).toMatchObject({ p: BigInt(n / q), q: BigInt(q) });
          else expect(() => importKey({ type, n, e, d }), `${n} ${e} ${d}`).toThrow(/key/);
        }
      }
    }
  });

  test.each([
    ['an even n', { n: n + 1n }, /n must be odd/],
    ['e = 1', { e: 1n }, /e must be/],
    ['an even e', { e: 65536n }, /e must be/],
    ['e = n', { e: n }, /e must be/],
    ['d = 0', { d: 0n }, /between 0 and n/],
    ['a wrong d', { d: d + 2n }, /does not match/],
    ['a d that is right for p alone', { d: d + p - 1n }, /does not match/],
    ['a wrong d and no primes', { d: d + 2n, p: undefined, q: undefined }, /does not match/],
    ['a wrong p', { p: p + 2n }, /p times q/],
    ['p = 1', { p: 1n, q: undefined }, /p times q/],
    ['q = 1', { q: 1n }, /p times q/],
    ['p = q', { n: p * p, q: p }, /different/],
    ['a prime n', { n: p, d: rsa.crt.dp, p: undefined, q: undefined }, /does not match/],
    ['CRT values alone', { d: undefined, p: undefined, q: undefined, ...rsa.crt }, /needs d/],
    ['an e that has no inverse', { n: 77n, e: 3n, d: undefined, p: 11n, q: 7n }, /no factor/],
    ['a salt longer than n', { type: 'rsa-pss', hash: 'sha256', saltLength: 200 }, /salt/],
    ['PSS parameters with no hash', { type: 'rsa-pss', saltLength: 20 }, /hash/],
  ])('refuses %s', (_, change, message) => {
    expectError(() => importKey({ ...rsa.numbers, ...change }), 'INVALID_KEY', message);
  });

  test('names a multi-prime key however it comes', () => {
    const r = nextPrime(seeded('third').odd(300));
    const three = { type, n: n * r, e, d: referenceInverse(e, (p - 1n) * (q - 1n) * (r - 1n)) };
    for (const input of [
      three,
      { ...three, p, q },
      { ...three, p, q: q * r },
      { ...three, d: undefined, p, q: q * r },
      { ...jwk(rsa), oth: [{ r: 'Bw' }] },
      sequence(1n, three.n, e, three.d, p, q, 1n, 1n, 1n, sequence(sequence(r, 1n, 1n))),
    ]) {
      expectError(() => importKey(input), 'UNSUPPORTED_KEY', /multi-prime/);
    }
  });
});

describe('a public half that is another key’s is refused', () => {
  const [otherEc, otherEd, otherRsa] = [ecSample('P-256', 7n), ed25519Sample('other'), rsaSample('other')];
  const { p, q, g, x } = dsa.numbers;
  const sec1 = (...members) => sequence(1n, octets(toBytes(p256.numbers.d, 32)), ...members);
  const pkcs8 = (algorithm, key, half) => sequence(1n, algorithm, octets(key), tlv(0x81, hex('00'), half));
  const ecAlgorithm = sequence(OID.ec, OID.p256);
  const otherPoint = uncompressed(otherEc.numbers);
  const negated = Buffer.concat([hex(p256.numbers.y % 2n ? '02' : '03'), toBytes(p256.numbers.x, 32)]);
  const pkcs1 = (key) => key.export({ type: 'pkcs1', format: 'der' });
  const otherSsh = otherEd.ssh.open;

  test.each([
    ['DSA numbers', { ...dsa.numbers, y: g }],
    ['traditional DSA', sequence(0n, p, q, g, g, x)],
    ['DSA in PKCS#8', pkcs8(sequence(OID.dsa, sequence(p, q, g)), integer(x), integer(g))],
    ['RSA in PKCS#8', pkcs8(sequence(OID.rsa), pkcs1(rsa.privateKey), pkcs1(otherRsa.publicKey))],
    ['EC numbers', { ...p256.numbers, publicKey: otherPoint }],
    ['an EC JWK', { ...jwk(otherEc), d: jwk(p256).d }],
    ['SEC1', sec1(tlv(0xa0, OID.p256), tlv(0xa1, bits(otherPoint)))],
    ['compressed SEC1', sec1(tlv(0xa0, OID.p256), tlv(0xa1, bits(negated)))],
    ['EC in PKCS#8', pkcs8(ecAlgorithm, sec1(), otherPoint)],
    [
      'EC in PKCS#8, beside the right one',
      pkcs8(ecAlgorithm, sec1(tlv(0xa1, bits(uncompressed(p256.numbers)))), negated),
    ],
    ['an Ed25519 JWK', { ...jwk(ed25519), x: jwk(otherEd).x }],
    ['Ed25519 in PKCS#8', pkcs8(sequence(OID.ed25519), octets(ed25519.numbers.seed), otherEd.numbers.publicKey)],
    ['OpenSSH’s outer copy', sshFile({ ...rsa.ssh, open: otherRsa.ssh.open })],
    ['OpenSSH’s outer copy, of another type', sshFile({ ...rsa.ssh, open: otherSsh })],
    [
      'OpenSSH’s innermost copy',
      sshFile({ ...ed25519.ssh, secret: [...ed25519.ssh.open, Buffer.concat([ed25519.numbers.seed, otherSsh[1]])] }),
    ],
  ])('in %s', (_, input) => {
    expectError(() => importKey(input), 'INVALID_KEY', /does not match/);
  });

  test('as is a point under a tag that SEC1 does not have', () => {
    expectError(() => importKey(sec1(tlv(0xa0, OID.p256), tlv(0xa3, bits(otherPoint)))), 'INVALID_KEY', /damaged/);
  });

  test('as is a second curve', () => {
    expectError(
      () => importKey(sequence(0n, ecAlgorithm, octets(sec1(tlv(0xa0, OID.p384))))),
      'INVALID_KEY',
      /two different curves/,
    );
  });
});

test('a point off the curve, at infinity or of small order is refused', () => {
  for (const input of [
    { ...p256.publicNumbers, y: p256.numbers.y + 1n },
    sequence(sequence(OID.ec, OID.p256), bits(hex('00'))),
    { type: 'ed25519', publicKey: toBytes(1n << 248n, 32) },
  ]) {
    expectError(() => importKey(input), 'INVALID_KEY');
  }
});
