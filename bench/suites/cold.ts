/** The cold start: in a new process, import a library as an ES module, load a P-256 key, and sign once. */
import { execFileSync } from 'node:child_process';
import { type DSAEncoding, randomBytes, verify } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { exportKey, generateKey } from 'splitpow/sign';
import type { Contender, Contest } from '../support/contest.js';

const CHILD = fileURLToPath(new URL('../cold/child.js', import.meta.url));

/**
 * A turn is one new process, with a new key, timed by its own clock. `way` names a function in the child, which writes
 * its library's default encoding.
 */
function starter(name: string, way: string, dsaEncoding: DSAEncoding = 'der'): Contender {
  let isRight = false;
  async function turn(): Promise<number> {
    const key = await generateKey({ type: 'ec', curve: 'P-256' });
    const message = randomBytes(32);
    const env = {
      CONTENDER: way,
      PEM: exportKey(key, 'pkcs8-pem'),
      JWK: JSON.stringify(exportKey(key, 'jwk')),
      MESSAGE: message.toString('hex'),
    };
    const printed = execFileSync(process.execPath, [CHILD], {
      env: { ...process.env, ...env, NODE_DISABLE_COMPILE_CACHE: '1' },
      encoding: 'utf8',
    });
    const { microseconds, signature } = JSON.parse(printed);
    isRight = verify('sha256', message, { key: env.PEM, dsaEncoding }, Buffer.from(signature, 'hex'));
    return microseconds;
  }
  return { name, turn, check: () => isRight };
}

export function* cold(): Iterable<Contest> {
  const noble = starter('@noble/curves', '@noble/curves', 'ieee-p1363');
  yield {
    title: 'P-256 cold start, splitpow/sign from PEM',
    ours: starter('splitpow', 'splitpow/sign'),
    peers: [starter('node:crypto', 'node:crypto from PEM'), noble],
  };
  yield {
    title: 'P-256 cold start, splitpow/p256 from { d }',
    ours: starter('splitpow', 'splitpow/p256'),
    peers: [starter('node:crypto', 'node:crypto from a JWK'), noble],
  };
}
