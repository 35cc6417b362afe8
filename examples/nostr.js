// A relay's backlog of Nostr events (NIP-01), each by another author, verified in one call. @noble/curves checks every verdict.
import assert from 'node:assert/strict';
import { schnorr } from '@noble/curves/secp256k1.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { createSigner, exportKey, generateKey, verifyMany } from 'splitpow/secp256k1';

const BIP340 = { scheme: 'bip340' };

function idOf({ pubkey, created_at, kind, tags, content }) {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify([0, pubkey, created_at, kind, tags, content]))));
}

const withId = (event) => ({ ...event, id: idOf(event) });

function signEvent(signer, fields) {
  const event = withId({ ...fields, pubkey: bytesToHex(exportKey(signer.publicKey, 'raw-x')) });
  // What is signed is the id's 32 bytes, and not its hex.
  return { ...event, sig: bytesToHex(signer.sign(hexToBytes(event.id))) };
}

const isHex = (text, bytes) => typeof text === 'string' && text.length === 2 * bytes && /^[0-9a-f]*$/.test(text);
const isTag = (tag) => Array.isArray(tag) && tag.every((part) => typeof part === 'string');

/** An event may be any JSON. Its signature covers only its id, so the id must be worked out again. */
function isWellFormed(event) {
  const { pubkey, sig, created_at, kind, tags, content } = event ?? {};
  if (!isHex(pubkey, 32) || !isHex(sig, 64) || !Number.isInteger(created_at) || !Number.isInteger(kind)) return false;
  return Array.isArray(tags) && tags.every(isTag) && typeof content === 'string' && event.id === idOf(event);
}

/** Half of all strings of 32 bytes are no point's x. Such a key makes its own event false, as a wrong signature does. */
function authenticAmong(backlog) {
  const events = backlog.filter(isWellFormed);
  const items = events.map(({ pubkey, id, sig }) => [
    { publicKey: hexToBytes(pubkey) },
    hexToBytes(id),
    hexToBytes(sig),
  ]);
  const verdicts = verifyMany(items, BIP340);
  return events.filter((_, i) => verdicts[i]);
}

const note = { created_at: Math.floor(Date.now() / 1000), kind: 1, tags: [['t', 'lunch']] };
const honest = [];
while (honest.length < 99) {
  const content = `Meet me at table ${honest.length}.`;
  honest.push(signEvent(createSigner(await generateKey(), BIP340), { ...note, content }));
}
const [first, second] = honest;

// One more author uses noble.
const { secretKey, publicKey } = schnorr.keygen();
const reply = withId({ ...note, pubkey: bytesToHex(publicKey), tags: [['e', first.id]], content: 'I will.' });
honest.push({ ...reply, sig: bytesToHex(schnorr.sign(hexToBytes(reply.id), secretKey)) });

const malformed = [
  null,
  'hello',
  { ...first, sig: undefined },
  { ...first, sig: first.sig.slice(2) },
  withId({ ...first, pubkey: 'not hex' }),
  { ...first, content: 'Meet me at one.' },
];
// Each of these has the id that its fields give, so only verifying can refuse it.
const tampered = [
  { content: 'Meet me at one.' },
  { pubkey: second.pubkey },
  { pubkey: '00'.repeat(32) },
  { sig: second.sig },
].map((change) => withId({ ...first, ...change }));

const backlog = [...honest];
for (const [i, event] of [...malformed, ...tampered].entries()) backlog.splice(10 * i, 0, event);

const accepted = authenticAmong(backlog);
assert.deepEqual(accepted, honest);
console.log(`Of ${backlog.length} events, ${accepted.length} are authentic`);

const nobleAccepts = ({ sig, id, pubkey }) => schnorr.verify(hexToBytes(sig), hexToBytes(id), hexToBytes(pubkey));
const wellFormed = backlog.filter(isWellFormed);
assert.equal(wellFormed.length, honest.length + tampered.length);
assert.deepEqual(wellFormed.filter(nobleAccepts), accepted);
console.log(`noble gives the same verdict on all ${wellFormed.length} that are well formed`);
