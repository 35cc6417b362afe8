/** What Bitcoin, Ethereum and Nostr do with secp256k1. The first peer of each contest is the one to beat. */
import { createECDH, createHash, createPrivateKey, randomBytes, sign, verify } from 'node:crypto';
import { createRequire } from 'node:module';
import { secp256k1 as noble, schnorr } from '@noble/curves/secp256k1.js';
import { createSigner, createVerifier, exportKey, importKey, recoverPublicKey } from 'splitpow/secp256k1';
import type { Contest } from '../support/contest.js';
import { entrants } from '../support/entrants.js';

export const ADDON = 'secp256k1 addon';
const TINY = 'tiny-secp256k1';
const LIBAUTH = 'libauth';
const NOBLE = '@noble/curves';

/** What stands before a compressed point in its SubjectPublicKeyInfo. */
const SPKI_PREFIX = Buffer.from('3036301006072a8648ce3d020106052b8104000a032200', 'hex');
const PREHASHED = { prehash: false } as const;

interface Peers {
  readonly addon: typeof import('secp256k1') | undefined;
  readonly tiny: typeof import('tiny-secp256k1');
  readonly libauth: import('@bitauth/libauth').Secp256k1;
}

/** The addon's main entry would fall back to JavaScript without a word. It is prebuilt for only some platforms. */
function loadAddon(): Peers['addon'] {
  try {
    return createRequire(import.meta.url)('secp256k1/bindings');
  } catch (error) {
    console.error(`The ${ADDON} is left out, since it does not load: ${String(error).split('\n')[0]}`);
    return undefined;
  }
}

/** The peers compile their wasm as they load, which the other suites need not wait for. */
export async function loadPeers(): Promise<Peers> {
  const [tiny, { secp256k1: libauth }] = await Promise.all([import('tiny-secp256k1'), import('@bitauth/libauth')]);
  return { addon: loadAddon(), tiny, libauth };
}

/** One key and what it signed, in each form that a library takes, so that none is timed converting it. */
export function makeSample({ tiny }: Peers) {
  const d = noble.utils.randomSecretKey();
  const compressed = tiny.pointFromScalar(d, true) as Uint8Array;
  const message = randomBytes(32);
  const digest = createHash('sha256').update(message).digest();
  const { signature, recoveryId } = tiny.signRecoverable(digest, d);
  return {
    d,
    compressed,
    x: compressed.slice(1),
    spki: Buffer.concat([SPKI_PREFIX, compressed]),
    message,
    digest,
    signature,
    recoveryId,
    recoveryLast: Uint8Array.of(...signature, recoveryId),
    recoveryFirst: Uint8Array.of(recoveryId, ...signature),
    bip340: tiny.signSchnorr(digest, d, randomBytes(32)),
  };
}

export type Sample = ReturnType<typeof makeSample>;

/** libauth gives a string for an error, and the others null. */
type Output = Uint8Array | string | null;

export const isSame = (output: Output, bytes: Uint8Array): boolean =>
  output instanceof Uint8Array && Buffer.compare(output, bytes) === 0;

const withOtherMessage = (sample: Sample): Sample => ({ ...sample, message: randomBytes(32), digest: randomBytes(32) });

function nodePoint(d: Uint8Array): Buffer {
  const ecdh = createECDH('secp256k1');
  ecdh.setPrivateKey(d);
  return ecdh.getPublicKey();
}

/** node:crypto takes no digest, so it also hashes 32 bytes. */
const nodeVerify = ({ message, spki, signature }: Sample): boolean =>
  verify('sha256', message, { key: spki, format: 'der', type: 'spki', dsaEncoding: 'ieee-p1363' }, signature);

const nobleVerify = ({ signature, digest, compressed }: Sample): boolean =>
  noble.verify(signature, digest, compressed, PREHASHED);

function ecdsaSigning({ addon, tiny, libauth }: Peers, samples: readonly Sample[]): Contest {
  const [{ d, compressed, spki }] = samples;
  const signer = createSigner({ d }, { deterministic: true, dsaEncoding: 'ieee-p1363' });
  const key = createPrivateKey({ key: exportKey(importKey({ d }), 'jwk'), format: 'jwk' });
  const entrant = entrants<Output, Sample>(
    samples,
    (signature, sample) =>
      isSame(signature, noble.sign(sample.digest, d, PREHASHED)) &&
      nodeVerify({ ...sample, spki, signature: signature as Uint8Array }),
  );
  const randomized = entrants<Uint8Array, Sample>(samples, (signature, { digest }) =>
    noble.verify(signature, digest, compressed, { ...PREHASHED, lowS: false }),
  );
  return {
    title: 'secp256k1 signDigest, deterministic',
    ours: entrant('splitpow', ({ digest }) => signer.signDigest(digest)),
    peers: [
      ...(addon ? [entrant(ADDON, ({ digest }) => addon.ecdsaSign(digest, d).signature)] : []),
      entrant(TINY, ({ digest }) => tiny.sign(digest, d)),
      entrant(LIBAUTH, ({ digest }) => libauth.signMessageHashCompact(d, digest)),
      randomized('node:crypto with a random nonce', ({ message }) =>
        sign('sha256', message, { key, dsaEncoding: 'ieee-p1363' }),
      ),
      entrant(NOBLE, ({ digest }) => noble.sign(digest, d, PREHASHED)),
    ],
  };
}

/** Every s here is low, as the addon and noble demand. */
function ecdsaVerifying({ addon, tiny, libauth }: Peers, samples: readonly Sample[]): Contest {
  const entrant = entrants<boolean, Sample>(
    samples,
    (valid, sample, work) => valid && nodeVerify(sample) && nobleVerify(sample) && !work(withOtherMessage(sample)),
  );
  return {
    title: 'secp256k1 verify once with a new compressed key',
    ours: entrant('splitpow', ({ signature, digest, compressed }) =>
      createVerifier({ publicKey: compressed }, { dsaEncoding: 'ieee-p1363' }).verifyDigest(digest, signature),
    ),
    peers: [
      ...(addon
        ? [entrant(ADDON, ({ signature, digest, compressed }) => addon.ecdsaVerify(signature, digest, compressed))]
        : []),
      entrant(TINY, ({ signature, digest, compressed }) => tiny.verify(digest, compressed, signature)),
      entrant(LIBAUTH, ({ signature, digest, compressed }) =>
        libauth.verifySignatureCompact(signature, compressed, digest),
      ),
      entrant('node:crypto', nodeVerify),
      entrant(NOBLE, nobleVerify),
    ],
  };
}

/** Each ends with the uncompressed point's bytes, from which an Ethereum address is made. */
function recovering({ addon, tiny, libauth }: Peers, samples: readonly Sample[]): Contest {
  const entrant = entrants<Output, Sample>(samples, (point, { d }) => isSame(point, nodePoint(d)));
  return {
    title: 'secp256k1 recover a public key',
    ours: entrant('splitpow', ({ digest, recoveryLast }) => {
      const key = recoverPublicKey(digest, recoveryLast);
      return key && exportKey(key, 'raw');
    }),
    peers: [
      ...(addon
        ? [
            entrant(ADDON, ({ signature, recoveryId, digest }) =>
              addon.ecdsaRecover(signature, recoveryId, digest, false),
            ),
          ]
        : []),
      entrant(TINY, ({ signature, recoveryId, digest }) => tiny.recover(digest, signature, recoveryId, false)),
      entrant(LIBAUTH, ({ signature, recoveryId, digest }) =>
        libauth.recoverPublicKeyUncompressed(signature, recoveryId, digest),
      ),
      entrant(NOBLE, ({ recoveryFirst, digest }) =>
        noble.Signature.fromBytes(recoveryFirst, 'recovered').recoverPublicKey(digest).toBytes(false),
      ),
    ],
  };
}

/** Two libraries judge, so that neither is its own only judge. */
const isBip340 = ({ tiny }: Peers, { bip340, digest, x }: Sample): boolean =>
  schnorr.verify(bip340, digest, x) && tiny.verifySchnorr(digest, x, bip340);

/**
 * Each draws fresh auxiliary randomness. The peers have no signer to keep, so they derive the public key in every call,
 * and noble also verifies what it signed. libauth's Schnorr signatures are not BIP-340's.
 */
function bip340Signing(peers: Peers, samples: readonly Sample[]): Contest {
  const [{ d, x }] = samples;
  const signer = createSigner({ d }, { scheme: 'bip340' });
  const entrant = entrants<Uint8Array, Sample>(samples, (bip340, sample) => isBip340(peers, { ...sample, x, bip340 }));
  return {
    title: 'secp256k1 BIP-340 sign',
    ours: entrant('splitpow', ({ digest }) => signer.sign(digest)),
    peers: [
      entrant(TINY, ({ digest }) => peers.tiny.signSchnorr(digest, d, randomBytes(32))),
      entrant(NOBLE, ({ digest }) => schnorr.sign(digest, d)),
    ],
  };
}

function bip340Verifying(peers: Peers, samples: readonly Sample[]): Contest {
  const entrant = entrants<boolean, Sample>(
    samples,
    (valid, sample, work) => valid && isBip340(peers, sample) && !work(withOtherMessage(sample)),
  );
  return {
    title: 'secp256k1 BIP-340 verify once with a new key',
    ours: entrant('splitpow', ({ bip340, digest, x }) =>
      createVerifier({ publicKey: x }, { scheme: 'bip340' }).verify(digest, bip340),
    ),
    peers: [
      entrant(TINY, ({ bip340, digest, x }) => peers.tiny.verifySchnorr(digest, x, bip340)),
      entrant(NOBLE, ({ bip340, digest, x }) => schnorr.verify(bip340, digest, x)),
    ],
  };
}

export async function* secp256k1(newKeys: number): AsyncIterable<Contest> {
  const peers = await loadPeers();
  const samples = Array.from({ length: newKeys }, () => makeSample(peers));
  for (const contest of [ecdsaSigning, ecdsaVerifying, recovering, bip340Signing, bip340Verifying]) {
    yield contest(peers, samples);
  }
}
