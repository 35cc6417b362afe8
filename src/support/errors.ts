export type ErrorCode =
  | 'INVALID_ARGUMENT'
  | 'INVALID_OPTION'
  | 'OUT_OF_RANGE'
  | 'NO_INVERSE'
  | 'BUDGET_TOO_SMALL'
  | 'LIMIT_EXCEEDED'
  | 'OUT_OF_MEMORY'
  | 'DISPOSED'
  | 'UNSUPPORTED_RUNTIME'
  | 'INVALID_KEY'
  | 'UNSUPPORTED_KEY'
  | 'ENCRYPTED_KEY'
  | 'PRIVATE_KEY_REQUIRED'
  | 'DECRYPTION_FAILED'
  | 'FAULT_DETECTED';

/** What is wrong with a key, where the code alone does not say. docs/api.md describes each. */
export type ErrorReason =
  | 'no-key'
  | 'file-name'
  | 'bare-bytes'
  | 'damaged'
  | 'several-keys'
  | 'other-public-key'
  | 'commented-out'
  | 'revoked'
  | 'authority'
  | 'format'
  | 'key-type'
  | 'not-permitted'
  | 'bound'
  | 'too-small';

/** The members that an error has besides its code and message. */
export type ErrorDetails = Partial<Omit<SplitpowError, keyof Error | 'code'>> & { cause?: unknown };

/**
 * Every error that the library throws. Its members are for programs, and are stable. Its message is for people: it says
 * what to change, and its wording may differ between releases. Neither holds a secret.
 */
export class SplitpowError extends Error {
  override readonly name = 'SplitpowError';
  readonly code: ErrorCode;
  /** The option, argument or member at fault, such as 'budget', 'modulus' or 'method.teeth'. */
  declare readonly field?: string | undefined;
  /** The place in a list of the item at fault, from 0. */
  declare readonly index?: number | undefined;
  /** What is wrong with a key, where the code alone does not say. */
  declare readonly reason?: ErrorReason | undefined;
  /** What stood in place of a usable key, in words, such as 'a PuTTY (.ppk) key'. */
  declare readonly found?: string | undefined;
  /** A shell command that gives a usable key from what was found. Its file names are examples. */
  declare readonly command?: string | undefined;

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}) {
    const { cause, ...members } = details;
    super(message, 'cause' in details ? { cause } : undefined);
    this.code = code;
    for (const [name, value] of Object.entries(members))
      if (value !== undefined) Object.assign(this, { [name]: value });
  }
}

export function invalidOption(field: string, message: string, reason?: ErrorReason): SplitpowError {
  return new SplitpowError('INVALID_OPTION', message, { field, reason });
}

/** The error for a result that sound arithmetic cannot give. `suspects` lists what may have caused it. */
export function faultDetected(fault: string, suspects = 'the engine, the memory or the hardware'): SplitpowError {
  return new SplitpowError('FAULT_DETECTED', `${fault}; suspect ${suspects}`);
}

/** The same error under another message, with further details. */
export function amended(error: SplitpowError, message: string, details: ErrorDetails): SplitpowError {
  const { name: _, code, ...members } = error;
  return new SplitpowError(code, message, { ...members, ...details });
}

/** Names the item of a caller's list in a caught error, if that is one of the library's. */
export function inList(field: string, index: number, error: unknown): unknown {
  if (!(error instanceof SplitpowError)) return error;
  return amended(error, `${field}[${index}]: ${error.message}`, { field, index });
}

/** Lists choices for a message, as in "a, b or c". */
export function eitherOf(choices: readonly string[]): string {
  return choices.join(', ').replace(/, (?!.*, )/, ' or ');
}

/**
 * For a `catch` that draws a conclusion about the input or the runtime. A full stack says nothing of either, and can
 * come from any call. Engines give it no class of its own, so it is known by its message.
 */
export function rethrowIfOutOfStack(error: unknown): void {
  const message = String((error as Error | undefined)?.message);
  if (message.includes('call stack size') || message.includes('too much recursion')) throw error;
}

/** Gives undefined if the call fails. Its error is dropped, so it can leak no secret; only a full stack's gets through. */
export function attempt<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    rethrowIfOutOfStack(error);
    return undefined;
  }
}
