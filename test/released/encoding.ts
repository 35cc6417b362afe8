/** JSON has neither bytes nor bigints, so the files of keys hold each as a string with a prefix. */

export function encode(_: string, value: unknown): unknown {
  if (typeof value === 'bigint') return `bigint:0x${value.toString(16)}`;
  return value instanceof Uint8Array ? `base64:${Buffer.from(value).toString('base64')}` : value;
}

export function decode(_: string, value: unknown): unknown {
  const [prefix, text] = typeof value === 'string' ? value.split(':') : [];
  if (prefix === 'bigint') return BigInt(text);
  return prefix === 'base64' ? Uint8Array.from(Buffer.from(text, 'base64')) : value;
}
