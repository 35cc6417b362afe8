/** Any number of PEM blocks. They have no restrictions that a repair could change, so they may have been pasted. */
import { normalizeText, unescapeText } from '../../formats/pasted/normalize.js';
import { withoutDisabledLines } from '../../formats/pasted/ssh-lines.js';
import type { PemBlock } from '../../formats/pem.js';
import type { EncodedKeyType } from '../key-type.js';
import { pemCandidates } from '../read-text.js';
import type { Listed } from './listed.js';

/** These blocks have keys in them, which must not go missing without a word. */
const CONTAINER = /^(PKCS|CMS|PGP)/;

/** Blocks that are no keys, such as parameters, are passed over, unless there is nothing else and one must say so. */
export function listPemBlocks(text: string, types: readonly EncodedKeyType[]): Listed[] {
  const blocks = pemCandidates(withoutDisabledLines(unescapeText(normalizeText(text))), types);
  const keys = blocks.filter(({ role, source }) => {
    const { label, body } = source as PemBlock;
    return role !== 'other' || body === undefined || CONTAINER.test(label);
  });
  return keys.length > 0 ? keys : blocks;
}
