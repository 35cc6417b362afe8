/**
 * Bytes as printable text. A byte always has the same one or two characters, whereas base64 spells repeated code in
 * three ways, and so gzip makes this text a quarter smaller.
 *
 * The bytes are ranked, with the commonest first. The one of rank 88 k + r is the character 35 + r, after the character
 * 122 + k unless k = 0.
 */
const FIRST = 35;
const RADIX = 88;
const LAST = FIRST + RADIX - 1;

/** Small bytes are common in wasm, and so are these opcodes and constants. Their choice affects only the text's size. */
const COMMON = [
  0xfd, 0x41, 0x6a, 0xff, 0x87, 0x40, 0x7f, 0xf1, 0xf0, 0xce, 0x74, 0x6b, 0x80, 0x71, 0x42, 0x72, 0x4e, 0x6c, 0xdc,
  0x90, 0x7e, 0x73, 0x7c, 0xdd, 0x45, 0xa0, 0x76, 0x5f, 0x49, 0xe0,
];

function bytesByRank(): number[] {
  return [...new Set([...COMMON, ...Array(256).keys()])];
}

export function bytesToText(bytes: Uint8Array): string {
  const ranked = bytesByRank();
  const prefix = (k: number): string => (k ? String.fromCharCode(LAST + k) : '');
  return Array.from(bytes, (byte) => {
    const rank = ranked.indexOf(byte);
    return prefix(Math.floor(rank / RADIX)) + String.fromCharCode(FIRST + (rank % RADIX));
  }).join('');
}

export function textToBytes(text: string): Uint8Array<ArrayBuffer> {
  const ranked = bytesByRank();
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    bytes[length++] = ranked[(code > LAST ? RADIX * (code - LAST) + text.charCodeAt(++i) : code) - FIRST];
  }
  return bytes.slice(0, length);
}
