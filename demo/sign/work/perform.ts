/** Does a job, on whichever thread calls it. */
import { SplitpowError } from 'splitpow';
import {
  createSigner,
  createVerifier,
  exportKey,
  generateKey,
  importKey,
  type Key,
  type VerifierOptions,
} from 'splitpow/sign';
import { describeKey, describeMethod, KEY_TYPES, nameOf } from '../names.js';
import { findClue } from './clue.js';
import type { Answers, Job, Method, Options, Outcome, Watch } from './jobs.js';
import { piecesOf, wholeOf } from './read-file.js';
import { Refusal, refusalOf } from './refusals.js';
import { readSignature, toBase64 } from './signature-text.js';

/** A clue takes several passes over the message, so a larger file gets none. */
const MOST_CLUE_BYTES = 2 ** 20;

export async function perform(job: Job, watch: Watch): Promise<Outcome> {
  try {
    if (job.kind === 'generate') {
      return { answer: exportKey(await generateKey({ ...KEY_TYPES[job.scheme][1], ...watch }), 'pkcs8-pem') };
    }
    if (!job.key.trim()) {
      throw new Refusal(
        'key',
        job.kind === 'sign' ? 'Generate or paste a key first.' : "Paste the signer's public key.",
      );
    }
    // A verifier refuses a text in which a private key stands beside another's public key.
    const key = job.kind === 'verify' ? createVerifier(job.key).publicKey : importKey(job.key);
    if (job.kind === 'inspect') {
      return { answer: { description: describeKey(key), isPrivate: key.isPrivate, usual: usualMethod(key) } };
    }
    return { answer: await (job.kind === 'sign' ? sign(key, job, watch) : verify(key, job, watch)) };
  } catch (error) {
    const { field, message } = refusalOf(error, job);
    return { refusal: { field, text: message } };
  }
}

/** A JWK's alg binds an RSA key to a hash and a padding, and only a JWK keeps it. */
function algOf(key: Key): string | undefined {
  return key.type === 'rsa' ? exportKey(key.publicKey, 'jwk').alg : undefined;
}

function usualMethod(key: Key): Method {
  const verifier = createVerifier(key);
  verifier.dispose();
  const isPss = key.type === 'rsa-pss' || algOf(key)?.startsWith('PS');
  return { type: key.type, hash: verifier.hash, padding: isPss ? 'pss' : key.type === 'rsa' ? 'pkcs1' : undefined };
}

/** Makes a signer or verifier with the visitor's choices, or says which of them the key cannot take. */
function prepare<Tool>(
  key: Key,
  options: Options,
  create: (key: Key, options: VerifierOptions) => Tool,
): [Tool, Method] {
  const usual = usualMethod(key);
  const hash = usual.hash && (options.hash || usual.hash);
  const padding = usual.padding && (options.padding || usual.padding);
  const method = { type: key.type, hash, padding };
  try {
    return [create(key, { hash, padding } as VerifierOptions), method];
  } catch (error) {
    if (!(error instanceof SplitpowError)) throw error;
    if (error.reason === 'bound' && (error.field === 'hash' || error.field === 'padding')) {
      const only = nameOf(usual[error.field] ?? '');
      throw new Refusal(error.field, `This key is marked for ${only} only. Choose the default, or use another key.`);
    }
    // The menus offer only valid options, so the one left to refuse is a PSS salt that does not fit the key.
    if (error.reason !== 'too-small' && error.code !== 'INVALID_OPTION') throw error;
    const field = hash === usual.hash && padding !== usual.padding ? 'padding' : 'hash';
    throw new Refusal(
      field,
      `This key is too small for ${describeMethod(method)}. Choose another, or use a larger key.`,
    );
  }
}

async function sign(key: Key, job: Job & { kind: 'sign' }, watch: Watch): Promise<Answers['sign']> {
  if (!key.isPrivate) throw new Refusal('key', 'A public key cannot sign. Paste its private key, or generate one.');
  const { message } = job;
  // The page's commands and its public PEM take DER, which a JWK's alg would change.
  const encoding = key.type === 'ec' ? ({ dsaEncoding: 'der' } as const) : {};
  const [signer, method] = prepare(key, job, (_, options) => createSigner(key, { ...options, ...encoding }));
  try {
    let bytes: Uint8Array;
    if (typeof message === 'string') bytes = signer.sign(message);
    else if (method.hash) bytes = await signer.signStream(piecesOf(message, watch), { signal: watch.signal });
    else bytes = signer.sign(await wholeOf(message, watch));
    const publicPem = exportKey(key.publicKey, 'spki-pem');
    const publicKey = algOf(key) ? JSON.stringify(exportKey(key.publicKey, 'jwk')) : publicPem;
    return { signature: toBase64(bytes), method, publicPem, publicKey };
  } finally {
    signer.dispose();
  }
}

async function verify(key: Key, job: Job & { kind: 'verify' }, watch: Watch): Promise<Answers['verify']> {
  const { message } = job;
  const signature = readSignature(job.signature);
  const [verifier, method] = prepare(key, job, createVerifier);
  try {
    const isLarge = typeof message !== 'string' && message.size > MOST_CLUE_BYTES;
    if (isLarge && method.hash) {
      const valid = await verifier.verifyStream(piecesOf(message, watch), signature, { signal: watch.signal });
      return { valid, method, clue: undefined };
    }
    const whole = typeof message === 'string' ? message : await wholeOf(message, watch);
    const valid = verifier.verify(whole, signature);
    return { valid, method, clue: valid || isLarge ? undefined : findClue(key, method, whole, signature) };
  } finally {
    verifier.dispose();
  }
}
