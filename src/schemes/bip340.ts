/** Schnorr signatures as in BIP-340 (Wuille, Nick and Ruffing). A key is one of ECDSA's, of which only x counts. */

import { isCompressed, loadPoints, ODD_Y, type WeierstrassCurve } from '../curves/weierstrass.js';
import { sha256, sha512 } from '../hash/hashes.js';
import {
  type AffinePoint,
  type CurveGroup,
  requireOnCurve,
  type SchnorrExports,
  sumByBuckets,
} from '../kernel/curve-group.js';
import type { List, Natural, NaturalPointer } from '../kernel/machine.js';
import { signingTable } from '../kernel/table-store.js';
import { fingerprintOf, type Products, productsUnder, verifyingPowers } from '../kernel/verifying.js';
import { requirePrivate } from '../keys/key.js';
import { type Bytes, byteText, concatBytes, equalBytes } from '../support/bytes.js';
import { faultDetected, invalidOption } from '../support/errors.js';
import { bigintToBytes } from '../support/integer.js';
import type { KernelName } from '../support/kernel-name.js';
import { fillHedge } from '../support/random.js';
import type { EcMaterial } from './ecdsa/key.js';
import { type Challenge, challengeOf, type Head, messageSigner, wipeMessageRoom } from './message.js';
import {
  mapPresent,
  type Scheme,
  type SchemeSigner,
  type SchemeVerifier,
  type Settings,
  type StrangersScheme,
  verifyManyBy,
} from './scheme.js';
import { type Stranger, verifyStrangersBy } from './strangers.js';

interface Bip340Exports extends SchnorrExports {
  bip340_commit(x: NaturalPointer, k: NaturalPointer, p: AffinePoint): number;
}

/** The length of a key, of a hash and of each half of a signature. */
const BYTES = 32;

export const bip340Scheme: Scheme<EcMaterial> = {
  name: 'bip340',
  title: 'a BIP-340',
  refusesText: true,
  keyTypes: ['ec'],
  options: ['scheme', 'deterministic'],
  signer: bip340Signer,
  verifier,
};

let knownTags: Record<'aux' | 'nonce' | 'challenge', Uint8Array> | undefined;

/** A tagged hash starts with the hash of its tag, twice. */
function tags(): NonNullable<typeof knownTags> {
  const twice = (tag: string): Bytes => {
    const digest = sha256.publicDigest(`BIP0340/${tag}`);
    return concatBytes(digest, digest);
  };
  knownTags ??= { aux: twice('aux'), nonce: twice('nonce'), challenge: twice('challenge') };
  return knownTags;
}

function curveOf(
  { curve, algorithm }: Pick<EcMaterial, 'curve' | 'algorithm'>,
  kernel: KernelName | undefined,
): WeierstrassCurve {
  if (!curve.parameters.bip340) {
    throw invalidOption('scheme', `scheme 'bip340' is for a key on secp256k1, not on ${curve.name}`);
  }
  if (algorithm) {
    const message = `this key's alg ${algorithm.name} binds it to ECDSA; remove alg to use the key for BIP-340`;
    throw invalidOption('scheme', message, 'bound');
  }
  return curve.on(kernel);
}

/** Subtracts b from a in place, with no branch on either. Both are big-endian, and of one length. */
function subtract(a: Bytes, b: Uint8Array): Bytes {
  for (let i = a.length - 1, carry = 0; i >= 0; i--, carry >>= 8) {
    carry += a[i] - b[i];
    a[i] = carry;
  }
  return a;
}

export function bip340Signer(material: Omit<EcMaterial, 'type' | 'bits'>, settings: Settings): SchemeSigner {
  const secret = requirePrivate(material.secret);
  const { group, generator, parameters } = curveOf(material, settings.kernel);
  const { machine } = group;
  const wasm = machine.wasm as Bip340Exports;
  const tableFor = signingTable(generator, settings);
  const tag = tags();
  const publicKey = bigintToBytes(material.x, BYTES);
  // d is the secret of the point with this x and an even y.
  const d = material.y % 2n ? subtract(bigintToBytes(parameters.order), secret) : new Uint8Array(secret);
  const auxiliary = concatBytes(tag.aux, new Uint8Array(BYTES));

  /** A nonce is the hash of the masked key, the public key and the message. */
  function withSecretHead<T>(use: (head: Head) => T): T {
    let masked: Uint8Array | undefined;
    try {
      if (!settings.deterministic) fillHedge(auxiliary, tag.aux.length);
      else if (settings.entropy) auxiliary.set(settings.entropy, tag.aux.length);
      masked = sha256.digest(auxiliary);
      for (let i = 0; i < BYTES; i++) masked[i] ^= d[i];
      return use([tag.nonce, masked, publicKey]);
    } finally {
      masked?.fill(0);
      auxiliary.fill(0, tag.aux.length);
    }
  }

  function sign(nonces: readonly Uint8Array[], challenge: Challenge): (Bytes | undefined)[] {
    const table = tableFor(nonces.length);
    return machine.scope(() => {
      const ks = nonces.map((nonce) => group.scalar(nonce));
      if (ks.some((k) => machine.isZero(k))) throw faultDetected('a nonce was 0', 'the memory or the hardware');
      const points = group.allAffine(group.secretPowers(table ?? generator.load(group), ks));
      const [r, s, key] = [group.number(), group.number(), group.number(d)];
      return points.map((point, i) => {
        // r is the x of k G, and k is negated if that point's y is odd.
        requireOnCurve(wasm.bip340_commit(r.at, ks[i].at, point));
        const hashed = challenge([tag.challenge, machine.bytesOf(r), publicKey], i);
        if (!hashed) return undefined;
        // s = k + e d, modulo the order.
        wasm.schnorr_respond(s.at, ks[i].at, group.scalar(hashed).at, key.at);
        return machine.bytesOfPair(r, s);
      });
    });
  }

  return {
    hash: undefined,
    ...messageSigner({ hash: sha256, machine, withSecretHead, sign }),
    dispose() {
      d.fill(0);
      wipeMessageRoom();
    },
  };
}

/** The halves of a signature, and the hash of r, the public key and the message. */
type Claim = Readonly<Record<'r' | 's' | 'challenge', Uint8Array>>;

function read(message: Uint8Array | string, given: Uint8Array, publicKey: Uint8Array): Claim | undefined {
  // r is read twice, so the signature must be a copy.
  const signature = given.length === 2 * BYTES ? new Uint8Array(given) : undefined;
  if (signature?.length !== 2 * BYTES) return undefined;
  const [r, s] = [signature.slice(0, BYTES), signature.slice(BYTES)];
  return { r, s, challenge: challengeOf(sha256, [tags().challenge, r, publicKey], message) };
}

/** Gives each verdict, in the current scope. The products are under -P. */
function judge(group: CurveGroup, claims: readonly Claim[], products: Products<CurveGroup>): boolean[] {
  const wasm = group.machine.wasm as Bip340Exports;
  // s must be below the order. One that is not gives way to 0.
  const given = claims.map(({ s }) => group.number(s));
  const ss = given.map((s) => (wasm.schnorr_is_scalar(s.at) ? s : group.number()));
  const es = claims.map(({ challenge }) => group.scalar(challenge));
  // The signature is valid if s G - e P is finite, and has the x r and an even y. No finite point has y = 0.
  return group.allAffine(products(group, ss, es)).map((point, i) => {
    const [foundX, foundY] = group.coordinates(point);
    const isFound = equalBytes(foundX, claims[i].r) && foundY[BYTES - 1] % 2 === 0 && foundY.some(Boolean);
    return isFound && ss[i] === given[i];
  });
}

/** P and R are the points with their x and an even y. This encodes the negative of such a point, which has the odd one. */
function negativeAt(x: Uint8Array): Uint8Array {
  const encoded = new Uint8Array(1 + BYTES);
  encoded[0] = ODD_Y;
  encoded.set(x, 1);
  return encoded;
}

function verifier(material: EcMaterial, settings: Settings): SchemeVerifier {
  const curve = curveOf(material, settings.kernel);
  const { group, generator } = curve;
  const { x, y } = material;
  const publicKey = bigintToBytes(x, BYTES);
  const minusP = curve.base({ x, y: y % 2n ? y : curve.parameters.p - y });
  const key = { base: minusP, fingerprint: fingerprintOf(x), name: () => byteText(negativeAt(publicKey)) };
  const { products, dispose } = verifyingPowers(generator, key, settings);
  const verifyMany = verifyManyBy(
    (message: Uint8Array | string, signature) => read(message, signature, publicKey),
    (claims) => group.machine.scope(() => judge(group, claims, products)),
  );
  return { hash: undefined, verifyMany, dispose };
}

export const bip340Strangers: StrangersScheme<EcMaterial> = {
  scheme: bip340Scheme,
  verifier(kind, { kernel }) {
    const curve = curveOf(kind, kernel);
    const { group, generator } = curve;

    /** Only a key's x counts, but one that is given as a point must be sound as that. */
    function xOf(key: Uint8Array): Uint8Array | undefined {
      if (key.length === BYTES) return key;
      const isSound = isCompressed(key, BYTES) || group.machine.scope(() => loadPoints(curve, [key])[0] !== undefined);
      return isSound ? key.subarray(1, 1 + BYTES) : undefined;
    }

    const plainVerdicts = (claims: readonly Claim[], keys: readonly Stranger[]): boolean[] =>
      judge(group, claims, productsUnder(generator, keys));

    /**
     * A key's table is quicker than its share of a combination, so only the signatures under other keys are combined. If that
     * fails, each is judged alone. Halving the list would save little for one bad signature, and cost several times as much for many.
     */
    function verdicts(claims: readonly Claim[], keys: readonly Stranger[]): boolean[] {
      const places = [...keys.keys()];
      const untabled = places.filter((place) => !keys[place].table);
      const at = <T>(list: readonly T[], some: readonly number[]): T[] => some.map((place) => list[place]);
      if (untabled.length < FEWEST_COMBINED || !areAllValid(curve, at(claims, untabled), at(keys, untabled)))
        return plainVerdicts(claims, keys);
      const tabled = places.map((place) => (keys[place].table ? place : undefined));
      return mapPresent(tabled, (rest) => plainVerdicts(at(claims, rest), at(keys, rest)), true);
    }

    const verifyUnderXs = verifyStrangersBy(curve, {
      read: (message: Uint8Array | string, signature, x) => (x.length ? read(message, signature, x) : undefined),
      load: (xs) => loadPoints(curve, xs.map(negativeAt)),
      fingerprintEnd: BYTES,
      nameOf: (x) => byteText(negativeAt(x)),
      judge: verdicts,
    });
    const none = new Uint8Array();
    return {
      hash: undefined,
      verifyMany: (messages, signatures, keys) =>
        verifyUnderXs(
          messages,
          signatures,
          keys.map((key) => xOf(key) ?? none),
        ),
    };
  },
};

/** With fewer signatures, a combination saves too little if it holds, and wastes too much if it fails. */
const FEWEST_COMBINED = 32;
const FACTOR_BYTES = 16;

/**
 * The BIP's batch verification, in the current scope. With a random factor a for each signature, the sum of a (s G - e P - R) is
 * infinity if all are valid. If one is not, it is so for only one value of that one's factor, since every point has the same prime order.
 */
function areAllValid(curve: WeierstrassCurve, claims: readonly Claim[], keys: readonly Stranger[]): boolean {
  const { group, generator } = curve;
  const { machine } = group;
  const wasm = machine.wasm as Bip340Exports;
  return machine.scope(() => {
    const ss = claims.map(({ s }) => group.number(s));
    if (!ss.every((s) => wasm.schnorr_is_scalar(s.at))) return false;
    const minusRs = loadPoints(
      curve,
      claims.map(({ r }) => negativeAt(r)),
    );
    if (!minusRs.every((point) => point !== undefined)) return false;

    const factors = factorsFor(group, claims);
    const [total, e] = group.numbers(2);
    const ofKey = new Map<Stranger, Natural>();
    claims.forEach(({ challenge }, i) => {
      const ofThisKey = ofKey.get(keys[i]) ?? group.number();
      ofKey.set(keys[i], ofThisKey);
      wasm.schnorr_respond(total.at, total.at, factors[i].at, ss[i].at);
      wasm.schnorr_respond(ofThisKey.at, ofThisKey.at, factors[i].at, machine.write(e, challenge).at);
    });
    const minusPs = [...ofKey.keys()].map(({ base }) => base.load(group));
    const sum = sumByBuckets(
      group,
      [generator.load(group), ...minusPs, ...minusRs],
      [total, ...ofKey.values(), ...factors],
    );
    return curve.coordinatesOf(group.affine(sum)) === null;
  });
}

/**
 * The factors are hashed from fresh randomness, and from every s and challenge, which binds every key, message and signature. So
 * even if the random source is stuck, a forger cannot know them until it has chosen the whole batch.
 */
function factorsFor({ machine }: CurveGroup, claims: readonly Claim[]): List<Natural> {
  const transcript = new Uint8Array(2 * BYTES * claims.length + BYTES);
  claims.forEach(({ s, challenge }, i) => {
    transcript.set(s, 2 * BYTES * i);
    transcript.set(challenge, 2 * BYTES * i + BYTES);
  });
  fillHedge(transcript, transcript.length - BYTES);
  // Each hash of the seed and a counter gives four factors.
  const seed = concatBytes(sha256.publicDigest(transcript), new Uint8Array(4));
  const counter = new DataView(seed.buffer, BYTES);
  const factors = machine.zeros(8 * FACTOR_BYTES, claims.length);
  for (let i = 0; i < factors.length; ) {
    counter.setUint32(0, i);
    const block = sha512.publicDigest(seed);
    for (let end = block.length; end > 0 && i < factors.length; end -= FACTOR_BYTES)
      machine.write(factors[i++], block, end);
  }
  return factors;
}
