/** Does a job, on whichever thread calls it. */

import { fromBase64any, toBase64 } from '@exodus/bytes/base64.js';
import { fromHex } from '@exodus/bytes/hex.js';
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
import { formatBytes } from '../../ui/format.js';
import { describeKey, describeMethod, HASHES, KEY_TYPES, nameOf, PADDINGS } from '../names.js';
import type { Answers, Job, Method, Options, Outcome, Watch } from './jobs.js';
import { Refusal, refusalOf } from './refusals.js';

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

// Finds the usual reasons why a sound signature fails, by trying what its maker may have done differently.

function findClue(
  key: Key,
  { hash, padding }: Method,
  message: string | Uint8Array,
  signature: Uint8Array,
): string | undefined {
  function holds(changes: object, changed = message): boolean {
    try {
      const verifier = createVerifier(key, { hash, padding, ...changes } as VerifierOptions);
      const valid = verifier.verify(changed, signature);
      verifier.dispose();
      return valid;
    } catch (error) {
      // A key may be bound to one hash or padding, or be too small for another.
      if (error instanceof SplitpowError) return false;
      throw error;
    }
  }

  for (const otherHash of hash ? HASHES : []) {
    for (const otherPadding of padding ? PADDINGS : [undefined]) {
      if (!holds({ hash: otherHash, padding: otherPadding })) continue;
      const choices = [otherHash !== hash && otherHash, otherPadding !== padding && otherPadding];
      return `It is valid with ${choices.flatMap((name) => (name ? nameOf(name) : [])).join(' and ')}, which you can choose above.`;
    }
  }
  if (hash && !padding && holds({ dsaEncoding: 'ieee-p1363' })) {
    return 'It is valid as r and s side by side, as WebCrypto and JWT write them, but this page takes DER.';
  }
  if (hash && !padding && holds({ dsaEncoding: 'der' })) {
    return 'It is valid as DER, but the alg in this key asks for r and s side by side. Take the alg out.';
  }
  if (typeof message !== 'string') return undefined;
  if (holds({}, `${message}\n`)) return 'It is valid for this message with a line break added at the end.';
  if (holds({}, message.replace(/\n$/, ''))) return 'It is valid for this message without its last line break.';
  if ([message, `${message}\n`].some((text) => holds({}, text.replaceAll('\n', '\r\n')))) {
    return 'It is valid for this message with Windows line breaks (CR LF), which a text box drops. Choose the file instead.';
  }
  return undefined;
}

/** A browser may grant more than this, and then end the tab when the memory is used. */
const MOST_HELD_BYTES = 2 ** 30;

/** Gives a file piece by piece, and reports each hundredth of it. */
async function* piecesOf(file: File, { signal, onProgress }: Watch): AsyncGenerator<Uint8Array> {
  const unreadable = new Refusal('message', 'This file cannot be read. It may have moved or changed: choose it again.');
  const hundredths = (bytes: number): number => Math.floor((100 * bytes) / file.size);
  let length = 0;
  // A generator that gives no chunk is refused, since it may be one that has finished.
  if (file.size === 0) yield new Uint8Array();
  try {
    const reader = file.stream().getReader();
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      if (signal.aborted) await reader.cancel();
      const before = length;
      length += piece.value.length;
      if (length > file.size) break;
      yield piece.value;
      if (hundredths(length) > hundredths(before)) onProgress(length / file.size);
    }
  } catch {
    throw unreadable;
  }
  // Not every browser notices that a file has changed since it was chosen.
  if (length !== file.size) throw unreadable;
}

/** Ed25519 goes through its message twice, so it needs all of it in memory. */
async function wholeOf(file: File, watch: Watch): Promise<Uint8Array> {
  const tooLarge = (room: string): Refusal =>
    new Refusal(
      'message',
      `Ed25519 needs the whole file in memory, and ${room}. ECDSA, RSA and DSA keys take a file of any size.`,
    );
  if (file.size > MOST_HELD_BYTES) throw tooLarge(`this page holds at most ${formatBytes(MOST_HELD_BYTES)}`);
  let bytes: Uint8Array;
  try {
    bytes = new Uint8Array(file.size);
  } catch {
    throw tooLarge(`this browser has no room for ${formatBytes(file.size)}`);
  }
  let at = 0;
  for await (const piece of piecesOf(file, watch)) {
    bytes.set(piece, at);
    at += piece.length;
  }
  watch.onProgress();
  return bytes;
}

/** Reads Base64 in either alphabet, or hex. Hex would pass for Base64, but no real signature's Base64 passes for hex. */
function readSignature(given: string): Uint8Array {
  const text = given.replace(/\s/g, '');
  if (!text) throw new Refusal('signature', 'Paste the signature to verify.');
  if (text.length % 2 === 0 && /^[\da-f]+$/i.test(text)) return fromHex(text);
  const stray = /[^\w+/=-]/u.exec(text);
  if (stray) throw new Refusal('signature', `This is not Base64 or hex, which have no “${stray[0]}”.`);
  try {
    return fromBase64any(text);
  } catch {
    throw new Refusal(
      'signature',
      'This Base64 has a character too few or too many, or a wrong one. Copy the whole signature again.',
    );
  }
}
