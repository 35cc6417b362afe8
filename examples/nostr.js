// nostr-tools on splitpow: it signs events, verifies them for a pool, and verifies a relay's backlog in one call.
// nostr-tools' own functions check every result. No relay is contacted.
import assert from 'node:assert/strict';
import { AbstractSimplePool } from 'nostr-tools/abstract-pool';
import * as nostr from 'nostr-tools/pure';
import { getEventHash, validateEvent, verifiedSymbol } from 'nostr-tools/pure';
import { bytesToHex, hexToBytes } from 'nostr-tools/utils';
import { createSigner, exportKey, verifyMany } from 'splitpow/secp256k1';

const BIP340 = { scheme: 'bip340' };

/** Gives a finalizeEvent for one key. Keep it, so that the key is read only once. */
function finalizerFor(secretKey) {
  const signer = createSigner({ d: secretKey }, BIP340);
  const pubkey = bytesToHex(exportKey(signer.publicKey, 'raw-x'));
  return (event) => {
    event.pubkey = pubkey;
    event.id = getEventHash(event);
    // What is signed is the id's 32 bytes, and not its hex.
    event.sig = bytesToHex(signer.sign(hexToBytes(event.id)));
    event[verifiedSymbol] = true;
    return event;
  };
}

/** An event may be any JSON. Its signature covers only its id, so the id must be worked out again. */
function isWellFormed(event) {
  const hasSignature = typeof event?.sig === 'string' && /^[0-9a-f]{128}$/i.test(event.sig);
  return hasSignature && validateEvent(event) && event.id === getEventHash(event);
}

/**
 * Gives a verdict for each event, and leaves it under `verifiedSymbol`, as nostr-tools does. It never trusts a verdict
 * that is already there, since `{ ...event, content }` copies that too.
 */
function verifyEvents(events) {
  const candidates = events.filter(isWellFormed);
  // A pubkey that is no point's x makes only its own event false.
  const items = candidates.map(({ pubkey, id, sig }) => [
    { publicKey: hexToBytes(pubkey) },
    hexToBytes(id),
    hexToBytes(sig),
  ]);
  const verdicts = verifyMany(items, BIP340);
  const authentic = new Set(candidates.filter((_, i) => verdicts[i]));
  for (const event of events) if (event instanceof Object) Reflect.set(event, verifiedSymbol, authentic.has(event));
  return events.map((event) => authentic.has(event));
}

const verifyEvent = (event) => verifyEvents([event])[0];

// The glue ends here, and the rest tries it out. An event that has been sent as JSON carries no verdict.
const sent = (event) => JSON.parse(JSON.stringify(event));
const note = (content) => ({ created_at: 1_700_000_000, kind: 1, tags: [['t', 'lunch']], content });

// Each of 20 authors signs one note with splitpow, and another with nostr-tools.
const honest = Array.from({ length: 20 }, nostr.generateSecretKey).flatMap((secretKey, i) => {
  const ours = finalizerFor(secretKey)(note(`Meet me at table ${i}. Grüße!`));
  assert.deepEqual({ ...ours, sig: '' }, { ...nostr.finalizeEvent(note(ours.content), secretKey), sig: '' });
  return [ours, nostr.finalizeEvent(note('I will.'), secretKey)].map(sent);
});
const [first, , stranger] = honest;

const malformed = [
  { sig: undefined },
  { sig: [first.sig] },
  { sig: first.sig.slice(2) },
  { pubkey: 'not hex' },
  { tags: [7] },
];
const staleId = { ...first, content: 'Meet me at one.' };
// Each of these has the id that its fields give, so only the signature can tell.
const forged = [staleId, ...[{ pubkey: stranger.pubkey }, { pubkey: '00'.repeat(32) }, { sig: stranger.sig }]]
  .map((change) => ({ ...first, ...change }))
  .map((event) => ({ ...event, id: getEventHash(event) }));
const backlog = [...forged, ...honest, staleId, ...malformed.map((change) => ({ ...first, ...change })), {}, []];

const [ours, theirs] = [sent(backlog), sent(backlog)];
const verdicts = verifyEvents(ours);
assert.deepEqual(verdicts, theirs.map(nostr.verifyEvent));
// The events now carry the same verdicts too.
assert.deepEqual(ours, theirs);
assert.deepEqual(
  backlog.filter((_, i) => verdicts[i]),
  honest,
);
console.log(`Of ${backlog.length} events, ${honest.length} are authentic, and nostr-tools agrees on each`);

// The glue is stricter in two ways: nostr-tools throws on null, and believes a verdict that was copied.
assert.deepEqual(verifyEvents([null, 'hello', 7]), [false, false, false]);
assert.equal(verifyEvent({ ...finalizerFor(nostr.generateSecretKey())(note('Noon.')), content: 'One.' }), false);

/** Stands in for the socket to a relay, and answers a subscription with the backlog. */
class BacklogSocket {
  static OPEN = 1;
  readyState = BacklogSocket.OPEN;
  constructor() {
    setImmediate(() => this.onopen());
  }
  send(text) {
    const [type, id] = JSON.parse(text);
    if (type !== 'REQ') return;
    // A pool drops an id that it has seen, so the events with the id of the first come after it.
    const replies = [...[...honest, ...backlog].map((event) => ['EVENT', id, event]), ['EOSE', id]];
    for (const reply of replies) setImmediate(() => this.onmessage({ data: JSON.stringify(reply) }));
  }
  close() {}
}

// AbstractRelay, from nostr-tools/abstract-relay, takes verifyEvent in the same way.
const pool = new AbstractSimplePool({
  verifyEvent,
  websocketImplementation: BacklogSocket,
  maxWaitForConnection: 3000,
});
const received = await pool.querySync(['wss://relay.invalid'], { kinds: [1] });
pool.destroy();
assert.deepEqual(sent(received), honest);
console.log(`A pool that verifies with splitpow passed on those ${received.length}`);
