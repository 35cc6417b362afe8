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

/** Every error that the library throws. `code` is stable; the message says what to change and holds no secret. */
export class SplitpowError extends Error {
  override readonly name = 'SplitpowError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** Names the kind of a value for a message. It never shows the value, which may be a secret. */
export function kindOf(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (ArrayBuffer.isView(value) && hasLostItsBytes(value))
    return 'a view of a detached buffer, or of one that has shrunk';
  const kind = typeof value === 'object' ? Object.prototype.toString.call(value).slice(8, -1) : typeof value;
  if (kind === 'ArrayBuffer' && hasLostItsBytes(value as ArrayBuffer)) return 'a detached ArrayBuffer';
  return `${/^[aeio]/i.test(kind) ? 'an' : 'a'} ${kind === 'Object' ? 'object' : kind}`;
}

/** Lists choices for a message, as in "a, b or c". */
export function eitherOf(choices: readonly string[]): string {
  return choices.join(', ').replace(/, (?!.*, )/, ' or ');
}

/** Whether a buffer was transferred away, or has shrunk past the end of this view. Either way it would pass for empty. */
export function hasLostItsBytes(bytes: ArrayBufferView | ArrayBuffer): boolean {
  try {
    // A DataView throws at once, a typed array when it is read, and a buffer when it is viewed.
    if (bytes.byteLength) return false;
    if (ArrayBuffer.isView(bytes)) (bytes as Partial<Uint8Array>).at?.(0);
    else new DataView(bytes);
    return false;
  } catch (error) {
    rethrowIfOutOfStack(error);
    return true;
  }
}

/**
 * For a `catch` that draws a conclusion about the input or the runtime. A full stack says nothing of either, and can
 * come from any call. Engines give it no class of its own, so it is known by its message.
 */
export function rethrowIfOutOfStack(error: unknown): void {
  const message = String((error as Error | undefined)?.message);
  if (message.includes('call stack size') || message.includes('too much recursion')) throw error;
}
