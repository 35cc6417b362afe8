/**
 * Bytes as printable text. A token is a byte, or one of a few common pairs of bytes, and always has the same one or two
 * characters. Base64 spells repeated code in three ways, and so gzip makes this text a quarter smaller.
 *
 * The tokens are ranked, with the common ones first. The one of rank 88 k + r is the character 35 + r, after the
 * character 122 + k unless k = 0.
 */
const FIRST = 35;
const RADIX = 88;
const LAST = FIRST + RADIX - 1;

/**
 * The commonest tokens in our wasm; the pairs read a local or start a SIMD instruction. Each is placed at a character
 * that is about as common in JavaScript, which gzip codes along with them, and none at the backslash. Their choice
 * affects only the text's size.
 */
const COMMON = [
  0x17, 0x1a, 0x4e, 0xfdce, 0x24, 0xfd, 0x04, 0x200b, 0x06, 0x6a, 0xfdf0, 0x2000, 0x0e, 0x08, 0x7f, 0x2009, 0x14,
  0xfdf1, 0x2008, 0x80, 0x13, 0x16, 0x11, 0x40, 0xff, 0x74, 0x0b, 0x0c, 0x18, 0xc0, 0x09, 0x0a, 0x6c, 0x36, 0x19,
  0x2012, 0x76, 0x73, 0x12, 0x45, 0x49, 0x200a, 0x1c, 0xfd0b, 0x6b, 0x1e, 0x42, 0xfd0d, 0x200c, 0x200d, 0x71, 0x2013,
  0x72, 0x2015, 0x2010, 0xdc, 0x2005, -1, 0x2006, 0x1f, 0x30, 0x0f, 0x21, 0xfd87, 0x0d, 0x2003, 0x01, 0x2004, 0x2007,
  0x2002, 0x20, 0x15, 0x1d, 0x03, 0x07, 0x41, 0x10, 0xfd00, 0x200f, 0x02, 0x22, 0x00, 0x2001, 0x1b, 0x05, 0x200e, 0x28,
  0x2011,
];

function tokensByRank(): number[] {
  return [...new Set([...COMMON, ...Array(256).keys()])];
}

export function bytesToText(bytes: Uint8Array): string {
  const ranks = new Map(tokensByRank().map((token, rank) => [token, rank]));
  let text = '';
  for (let i = 0; i < bytes.length; i++) {
    const pair = 256 * bytes[i] + bytes[i + 1];
    const isPair = pair > 255 && ranks.has(pair);
    const rank = ranks.get(isPair ? pair : bytes[i]) as number;
    if (isPair) i++;
    if (rank >= RADIX) text += String.fromCharCode(LAST + Math.floor(rank / RADIX));
    text += String.fromCharCode(FIRST + (rank % RADIX));
  }
  return text;
}

export function textToBytes(text: string): Uint8Array<ArrayBuffer> {
  const ranked = tokensByRank();
  const bytes = new Uint8Array(2 * text.length);
  let length = 0;
  for (let i = 0, end = text.length; i < end; ) {
    let code = text.charCodeAt(i++);
    if (code > LAST) code = RADIX * (code - LAST) + text.charCodeAt(i++);
    const token = ranked[code - FIRST];
    if (token > 255) bytes[length++] = token >> 8;
    bytes[length++] = token;
  }
  return bytes.slice(0, length);
}
