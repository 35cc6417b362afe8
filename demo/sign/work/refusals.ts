/** The library's errors tell a programmer which argument to change. These tell a visitor which control. */
import { type ErrorCode, type ErrorReason, SplitpowError } from 'splitpow';
import type { Field, Job } from './jobs.js';

export class Refusal extends Error {
  readonly field: Field;

  constructor(field: Field, text: string) {
    super(text);
    this.field = field;
  }
}

const FORMS = 'Paste the whole of a PEM, OpenSSH or JWK key, with its BEGIN and END lines if it has them.';
const KINDS = 'This page takes RSA, DSA, Ed25519, P-256, P-384, P-521 and secp256k1 keys.';

const UNSOUND = 'The parts of this key do not make a valid key. Copy it again, or use another.';

const BY_REASON: Partial<Record<ErrorReason, string>> = {
  'no-key': `No key was found in this text. ${FORMS}`,
  'file-name': "This looks like a file's name. Open the file, and paste what is in it.",
  'bare-bytes': `These bare bytes do not say what kind of key they are. ${FORMS}`,
  damaged: 'This key is damaged or cut short. Copy the whole of it again.',
  'several-keys': 'There is more than one key here. Keep only one.',
  'other-public-key': 'There is a private key here, and the public key of another. Keep only one.',
  'commented-out': 'A key here is commented out. Paste only the key that you mean, with no comment mark.',
  revoked: 'This key is marked as revoked. Use another.',
  authority: 'This key is marked as a certificate authority. Use a key for signing.',
  'too-small': 'This key is too small for a standard signature. Toy keys belong in Lessons.',
};

const BY_CODE: Partial<Record<ErrorCode, string>> = {
  LIMIT_EXCEEDED: 'This is too large for a key. Paste one key alone.',
  UNSUPPORTED_KEY: `This page cannot sign with such a key. ${KINDS}`,
  INVALID_KEY: UNSOUND,
  FAULT_DETECTED: UNSOUND,
};

/** Turns whatever a job threw into a refusal. An error that is not about the key is shown under the job's button. */
export function refusalOf(error: unknown, job: Job): Refusal {
  if (error instanceof Refusal) return error;
  const fault = error instanceof SplitpowError && describeKeyFault(error, job);
  if (fault) return new Refusal('key', fault);
  return new Refusal('action', `This browser could not do it (${(error as Error).message}).`);
}

function describeKeyFault({ code, reason, found, command }: SplitpowError, job: Job): string | undefined {
  if (code === 'ENCRYPTED_KEY') {
    // A key store comes with a command that takes its key out. That key would still be locked, so it is no help here.
    return command
      ? `This is a locked key store, which this page cannot open. ${FORMS}`
      : 'This key is locked with a password, and this page cannot unlock it. Use a key without one.';
  }
  if (reason === 'not-permitted') {
    const verb = job.kind === 'sign' ? 'sign' : 'verify';
    return `This key is marked for another use, such as encryption, so it may not ${verb}. Use a key for signing.`;
  }
  if (found && (command || reason === 'format' || reason === 'key-type')) {
    const advice = command ? `To get a key that it can, try ${command}.` : reason === 'key-type' ? KINDS : FORMS;
    return `This is ${found}, so this page cannot use it. ${advice}`;
  }
  return (reason && BY_REASON[reason]) ?? BY_CODE[code];
}
