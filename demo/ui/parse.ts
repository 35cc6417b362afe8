/** Reads a whole number in decimal, or in hexadecimal or binary with 0x or 0b. Returns undefined for anything else. */
export function parseInteger(text: string): bigint | undefined {
  const match = /^([-−]?)(\d+|0x[\da-f]+|0b[01]+)$/i.exec(text.replace(/[\s_]|,(?=\d{3}\b)/g, ''));
  return match ? (match[1] ? -1n : 1n) * BigInt(match[2]) : undefined;
}
