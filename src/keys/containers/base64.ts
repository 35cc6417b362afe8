import type { Bytes } from '../../support/bytes.js';

/** Takes either alphabet, with or without padding and white space. Gives undefined for anything else. */
export function decodeBase64(text: string): Bytes | undefined {
  const digits = /^([\w+/-]*)={0,2}$/.exec(text.replace(/\s+/g, ''))?.[1];
  if (digits === undefined || digits.length % 4 === 1) return undefined;
  const binary = atob(digits.replaceAll('-', '+').replaceAll('_', '/'));
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export function encodeBase64(bytes: Uint8Array): string {
  let binary = '';
  for (const byte of bytes) binary += String.fromCharCode(byte);
  return btoa(binary);
}

export function encodeBase64Url(bytes: Uint8Array): string {
  return encodeBase64(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}
