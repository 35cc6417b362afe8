/**
 * Typed access to what asn1js parses. Each accessor throws if its node is missing or of another type.
 *
 * Tools write keys in the looser BER too. A key is checked by its numbers, however they were spelled, so it is read by
 * those rules. A signature must have only one spelling, and is never read here.
 */
import {
  type AsnType,
  BitString,
  Constructed,
  fromBER,
  Integer,
  ObjectIdentifier,
  OctetString,
  Primitive,
  Sequence,
} from 'asn1js';
import { type Bytes, concatBytes } from '../../support/bytes.js';
import { rethrowIfOutOfStack, SplitpowError } from '../../support/errors.js';
import { bytesToBigint } from '../../support/integer.js';
import { MAX_KEY_DEPTH } from '../../support/limits.js';
import { damaged, nestedTooDeep } from '../refusals.js';

export type Node = AsnType;

const CONTEXT_CLASS = 3;
const LONGEST_OID_BYTES = 16;
/** asn1js makes an object of each byte of an OID, so a megabyte can take it seconds. This limit is three times the largest key. */
const MAX_DER_BYTES = 65_536;
/** asn1js counts the outermost element as depth 0. Its nodes are views of the input, so that wiping that wipes them. */
const PARSING = { maxDepth: MAX_KEY_DEPTH - 1, parseEmbedded: false, copyInput: false };

export function malformed(): Error {
  return damaged("the key's DER");
}

function checkLength(bytes: Uint8Array): void {
  if (bytes.length <= MAX_DER_BYTES) return;
  const message = `the DER is larger than the limit of ${MAX_DER_BYTES / 1024} KiB for one key or certificate; pass only the key`;
  throw new SplitpowError('LIMIT_EXCEEDED', message, { field: 'key' });
}

/** Parses bytes that are exactly one element. */
export function parseDer(bytes: Uint8Array): Node {
  const { node, rest } = parseContainer(bytes);
  if (rest.length > 0) throw malformed();
  return node;
}

/** Parses the first element, and gives what follows it too. */
export function parseContainer(bytes: Uint8Array): { node: Node; rest: Uint8Array } {
  checkLength(bytes);
  let parsed: ReturnType<typeof fromBER>;
  try {
    parsed = fromBER(bytes, PARSING);
  } catch (error) {
    rethrowIfOutOfStack(error);
    throw malformed(); // asn1js throws on a malformed time.
  }
  if (/nesting depth/.test(parsed.result.error)) throw nestedTooDeep();
  if (parsed.offset < 0) throw malformed();
  return { node: parsed.result, rest: bytes.subarray(parsed.offset) };
}

/** A letter for each child of a SEQUENCE: Integer, Sequence, Octet string, Bit string, iDentifier, Tagged, or '?'. */
export function shapeOf(node: Node | undefined): string {
  if (!(node instanceof Sequence)) return '';
  const types = [Integer, Sequence, OctetString, BitString, ObjectIdentifier];
  return node.valueBlock.value
    .map((child) => (isTagged(child) ? 'T' : ('ISOBD'[types.findIndex((type) => child instanceof type)] ?? '?')))
    .join('');
}

/** The children of a SEQUENCE, whose shape must match. */
export function readSequence(node: Node | undefined, shape: RegExp): Node[] {
  if (!(node instanceof Sequence) || !shape.test(shapeOf(node))) throw malformed();
  return node.valueBlock.value;
}

/** No number in a key is negative. If its top bit is set, the writer left out the sign byte, so it is read as unsigned. */
export function readInteger(node: Node | undefined): bigint {
  if (!(node instanceof Integer)) throw malformed();
  return bytesToBigint(node.valueBlock.valueHexView);
}

/** Reads an OCTET STRING. BER lets an encoder write one in pieces, which are joined here. */
export function readOctets(node: Node | undefined): Uint8Array {
  if (!(node instanceof OctetString)) throw malformed();
  return node.idBlock.isConstructed
    ? concatBytes(...node.valueBlock.value.map(readOctets))
    : node.valueBlock.valueHexView;
}

/** Reads a BIT STRING of whole bytes, which may be under an implicit tag. */
export function readBits(node: Node | undefined): Uint8Array {
  if (node instanceof BitString && node.valueBlock.unusedBits === 0) return node.valueBlock.valueHexView;
  if (node instanceof Primitive && node.valueBlock.valueHexView[0] === 0)
    return node.valueBlock.valueHexView.subarray(1);
  throw malformed();
}

export function isOid(node: Node | undefined): boolean {
  return node instanceof ObjectIdentifier;
}

export function readOid(node: Node | undefined): string {
  if (!(node instanceof ObjectIdentifier) || node.lenBlock.length > LONGEST_OID_BYTES) throw malformed();
  return node.getValue();
}

export interface AlgorithmIdentifier {
  readonly oid: string;
  readonly parameters: Node | undefined;
}

export function readAlgorithm(node: Node | undefined): AlgorithmIdentifier {
  const [oid, parameters] = readSequence(node, /^D.?$/);
  return { oid: readOid(oid), parameters };
}

function isTagged(node: Node): boolean {
  return node.idBlock.tagClass === CONTEXT_CLASS;
}

/** The optional member [tag]: what an explicit tag wraps, or an implicitly tagged primitive itself. */
export function findTagged(nodes: readonly Node[], tag: number): Node | undefined {
  const [node, repeat] = nodes.filter((child) => isTagged(child) && child.idBlock.tagNumber === tag);
  if (repeat) throw malformed();
  if (!(node instanceof Constructed)) return node;
  if (node.valueBlock.value.length !== 1) throw malformed();
  return node.valueBlock.value[0];
}

/** A bigint stands for an INTEGER, a string for an OID, and undefined for a member that is left out. */
export function sequence(...members: readonly (Node | bigint | string | undefined)[]): Node {
  return new Sequence({ value: members.filter((member) => member !== undefined).map(toNode) });
}

export function tagged(tagNumber: number, member: Node | bigint): Node {
  return new Constructed({ idBlock: { tagClass: CONTEXT_CLASS, tagNumber }, value: [toNode(member)] });
}

export function octets(bytes: Uint8Array): Node {
  return new OctetString({ valueHex: bytes });
}

export function bits(bytes: Uint8Array): Node {
  return new BitString({ valueHex: bytes });
}

export function encode(member: Node | bigint): Bytes {
  return new Uint8Array(toNode(member).toBER());
}

function toNode(member: Node | bigint | string): Node {
  if (typeof member === 'bigint') return Integer.fromBigInt(member);
  return typeof member === 'string' ? new ObjectIdentifier({ value: member }) : member;
}
