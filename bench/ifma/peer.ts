/**
 * node:crypto's RSA as it runs on a processor without AVX512-IFMA. OpenSSL reads the variable that turns it off only as
 * a process starts, so this peer lives in a process of its own, and takes its turns there while this one waits.
 */
import { forkChild } from '../support/child.js';
import type { Contender } from '../support/contest.js';
import type { NodeKey } from '../support/signatures.js';
import type { Request } from './child.js';

const CHILD = new URL('child.ts', import.meta.url);

export function signingWithoutIfma({ privateKey, hash }: NodeKey): Contender {
  const pem = privateKey.export({ type: 'pkcs8', format: 'pem' }) as string;
  const env = { ...process.env, OPENSSL_ia32cap: ':~0x200000', PEM: pem, HASH: String(hash) };
  const ask = forkChild<Request>(CHILD, { env });
  return {
    name: 'node:crypto without IFMA',
    turn: (milliseconds, leastCalls = 1) => ask({ milliseconds, leastCalls }),
    check: () => ask('check'),
  };
}
