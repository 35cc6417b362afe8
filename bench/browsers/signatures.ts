/** Signatures beside the browser's own WebCrypto, and beside @noble/curves. */
import { base64url } from 'jose';
import type { CurveName } from 'splitpow';
import { createSigner, createVerifier, exportKey, importKey } from 'splitpow/sign';
import {
  awaitedContender,
  BATCH,
  type Contender,
  type Contest,
  contender,
  ITEMS_TO_EARN_TABLES,
  inUse,
  perItem,
} from '../support/contest.js';
import { nobleScheme } from '../support/curves.js';
import { rotation } from '../support/numbers.js';

type Bytes = Uint8Array<ArrayBuffer>;
type Verify<Returned = boolean | Promise<boolean>> = (message: Bytes, signature: Bytes) => Returned;

interface Scheme {
  readonly title: string;
  /** It has the members for both making a key and using it, as WebCrypto ignores those that it does not need. */
  readonly algorithm: Algorithm & Partial<EcKeyGenParams & RsaHashedKeyGenParams>;
  readonly curve?: CurveName;
}

const SCHEMES: readonly Scheme[] = [
  { title: 'P-256', curve: 'P-256', algorithm: { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' } },
  { title: 'P-384', curve: 'P-384', algorithm: { name: 'ECDSA', namedCurve: 'P-384', hash: 'SHA-384' } },
  { title: 'Ed25519', curve: 'Ed25519', algorithm: { name: 'Ed25519' } },
  {
    title: 'RSA 2048',
    algorithm: {
      name: 'RSASSA-PKCS1-v1_5',
      modulusLength: 2048,
      publicExponent: Uint8Array.of(1, 0, 1),
      hash: 'SHA-256',
    },
  },
];

const randomMessage = (): Bytes => crypto.getRandomValues(new Uint8Array(32));
const messages = Array.from({ length: 64 }, randomMessage);

/** `make` is `contender` or `awaitedContender`, since a synchronous library must not pay for a promise. */
type Make<Returned, Result> = (
  name: string,
  run: () => Returned,
  check: (result: Result) => Promise<boolean>,
) => Contender;

function signing<Returned>(
  make: Make<Returned, ArrayBuffer | Uint8Array>,
  name: string,
  sign: (message: Bytes) => Returned,
  judge: Verify,
): Contender {
  const turns = rotation(messages);
  return make(
    name,
    () => sign(turns.next()),
    async (signature) => judge(turns.latest(), new Uint8Array(signature)),
  );
}

function verifying<Returned>(
  make: Make<Returned, boolean>,
  name: string,
  verify: Verify<Returned>,
  signatures: readonly Bytes[],
): Contender {
  const turns = rotation(messages.map((message, i) => [message, signatures[i]] as const));
  return make(
    name,
    () => verify(...turns.next()),
    async (valid) => valid && !(await verify(randomMessage(), turns.latest()[1])),
  );
}

/** A new key, in WebCrypto and in splitpow. */
async function sidesOf({ algorithm }: Scheme) {
  const { subtle } = crypto;
  const pair = (await subtle.generateKey(algorithm, true, ['sign', 'verify'])) as CryptoKeyPair;
  const webSign = (message: Bytes): Promise<ArrayBuffer> => subtle.sign(algorithm, pair.privateKey, message);
  const webVerify: Verify<Promise<boolean>> = (message, signature) =>
    subtle.verify(algorithm, pair.publicKey, signature, message);

  const key = importKey(await subtle.exportKey('pkcs8', pair.privateKey));
  const options = algorithm.name === 'ECDSA' ? ({ dsaEncoding: 'ieee-p1363' } as const) : {};
  return {
    webSign,
    webVerify,
    key,
    signer: createSigner(key, options),
    verifier: createVerifier(key.publicKey, options),
  };
}

/** WebCrypto judges the others' signatures, and makes those that they verify. splitpow does both for WebCrypto. */
async function* singleContests(scheme: Scheme): AsyncIterable<Contest> {
  const { title, curve } = scheme;
  const { webSign, webVerify, key, signer, verifier } = await sidesOf(scheme);
  const [{ sign }, { verify }] = [signer, verifier];
  const ourSignatures = messages.map((message) => new Uint8Array(sign(message)));
  const webSignatures = await Promise.all(messages.map(async (message) => new Uint8Array(await webSign(message))));
  const signers = [signing(awaitedContender, 'WebCrypto', webSign, verify)];
  const verifiers = [verifying(awaitedContender, 'WebCrypto', webVerify, ourSignatures)];
  if (curve) {
    const noble = nobleScheme(curve, 'compact');
    const secret = base64url.decode(exportKey(key, 'jwk').d as string);
    const point = exportKey(key.publicKey, 'raw');
    const nobleVerify: Verify<boolean> = (message, signature) => noble.verify(message, signature, point);
    signers.push(signing<Uint8Array>(contender, '@noble/curves', (message) => noble.sign(message, secret), webVerify));
    verifiers.push(verifying(contender, '@noble/curves', nobleVerify, webSignatures));
  }
  yield { title: `${title} sign`, ours: signing(contender, 'splitpow', sign, webVerify), peers: signers };
  yield {
    title: `${title} verify`,
    ours: inUse(verifying(contender, 'splitpow', verify, webSignatures)),
    peers: verifiers,
  };
}

/** WebCrypto is given all the calls of a list at once, so that it can spread them over its threads. */
async function* batchContests(scheme: Scheme): AsyncIterable<Contest> {
  const { webSign, webVerify, signer, verifier } = await sidesOf(scheme);
  type Pair = readonly [message: Bytes, signature: Bytes];
  type VerifyAll = (pairs: readonly Pair[]) => boolean[] | Promise<boolean[]>;
  const list = Array.from({ length: BATCH }, randomMessage);
  const paired = (signed: readonly (ArrayBuffer | Uint8Array)[]): Pair[] =>
    list.map((message, i) => [message, new Uint8Array(signed[i])]);
  const webSignAll = (): Promise<ArrayBuffer[]> => Promise.all(list.map(webSign));
  const webVerifyAll = (pairs: readonly Pair[]): Promise<boolean[]> =>
    Promise.all(pairs.map((pair) => webVerify(...pair)));
  const contest = (name: string, itemsToEarn: number, ours: Contender, peer: Contender): Contest => ({
    title: `${scheme.title} ${name}`,
    isSustained: true,
    ours: { ...perItem(ours, BATCH), warmCalls: itemsToEarn / BATCH },
    peers: [perItem(peer, BATCH)],
  });

  const judgedBy = (judge: VerifyAll) => async (signed: (ArrayBuffer | Uint8Array)[]) =>
    (await judge(paired(signed))).every(Boolean);
  yield contest(
    'signMany',
    ITEMS_TO_EARN_TABLES.signing,
    contender('splitpow', () => signer.signMany(list), judgedBy(webVerifyAll)),
    awaitedContender('WebCrypto', webSignAll, judgedBy(verifier.verifyMany)),
  );

  const pairs = paired(await webSignAll());
  const forged = BATCH / 2;
  const spoilt = pairs.with(forged, [randomMessage(), pairs[forged][1]]);
  const findsForgery = (verifyAll: VerifyAll) => async (verdicts: boolean[]) => {
    const others = await verifyAll(spoilt);
    return list.every((_, i) => verdicts[i] && others[i] === (i !== forged));
  };
  yield contest(
    'verifyMany',
    ITEMS_TO_EARN_TABLES.verifying,
    contender('splitpow', () => verifier.verifyMany(pairs), findsForgery(verifier.verifyMany)),
    awaitedContender('WebCrypto', () => webVerifyAll(pairs), findsForgery(webVerifyAll)),
  );
}

export async function* signatures(): AsyncIterable<Contest> {
  for (const scheme of SCHEMES) yield* singleContests(scheme);
}

/** RSA gains nothing from a batch. */
export async function* batches(): AsyncIterable<Contest> {
  for (const scheme of SCHEMES) if (scheme.curve) yield* batchContests(scheme);
}
