/** Any number of PEM blocks. They have no restrictions that a repair could change, so they may have been pasted. */

import type { PemBlock } from '../containers/pem.js';
import type { EncodedKeyType } from '../key-type.js';
import { maybeCommentedOut, revokesAKey, withoutComments } from '../pasted/comments.js';
import { normalizeText } from '../pasted/normalize.js';
import { pemCandidates } from '../read-text.js';
import { invalidKey } from '../refusals.js';
import type { Listed } from './listed.js';

/** These blocks have keys in them, which must not go missing without a word. */
const CONTAINER = /^(PKCS|CMS|PGP)/;

/** Blocks that are no keys, such as parameters, are passed over, unless there is nothing else and one must say so. */
export function listPemBlocks(text: string, types: readonly EncodedKeyType[]): Listed[] {
  const { plain, doubtful } = withoutComments(normalizeText(text));
  if (doubtful) throw maybeCommentedOut();
  // SSH lines are not repaired, so one that shows only after a repair would be passed over as text between blocks.
  if (revokesAKey(plain))
    throw invalidKey('an @revoked line is damaged; pass it unchanged, on a line of its own', 'damaged');
  const blocks = pemCandidates(plain, types);
  const keys = blocks.filter(({ role, source }) => {
    const { label, body } = source as PemBlock;
    return role !== 'other' || body === undefined || CONTAINER.test(label);
  });
  return keys.length > 0 ? keys : blocks;
}
