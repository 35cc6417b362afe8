/** Finds the usual reasons why a sound signature fails, by trying what its maker may have done differently. */
import { SplitpowError } from 'splitpow';
import { createVerifier, type Key, type VerifierOptions } from 'splitpow/sign';
import { HASHES, nameOf, PADDINGS } from '../names.js';
import type { Method } from './jobs.js';

export function findClue(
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
