import { verify } from 'node:crypto';
import { type Method, plan } from 'splitpow';
import { createSigner } from 'splitpow/sign';
import { batchContest, newKey, signingWork } from '../suites/batches.js';
import type { Contest } from '../support/contest.js';
import { describeRounds, figure, withSpread } from '../support/format.js';
import { FULL, hold } from '../support/hold.js';
import { describeHost } from '../support/host.js';
import { nodeSigning, signing } from '../support/signatures.js';

const BUDGETS = ['4 KiB', '64 KiB', '1 MiB'];
const MESSAGES = 256;
/** It has half the passes of the benchmark and shorter turns, so that it takes only a few seconds. */
const SCHEDULE = { ...FULL, passes: FULL.passes / 2, sustainedMs: 15 };

export async function showcase(): Promise<void> {
  console.log(`${describeHost()}\nConstant-time DSA with a fresh 2048/256-bit key and SHA-256.`);
  const key = newKey('DSA');
  const contests: Contest[] = [];
  for (const budget of BUDGETS) {
    const { method, bytes, multiplications, squarings } = plan({ modulusBits: 2048, exponentBits: 256, budget });
    console.log(`\nBudget ${budget}`);
    console.log(`  plan      ${describeMethod(method)}, in ${figure(bytes / 1024)} KiB`);
    console.log(`  work      ${multiplications} multiplications and ${squarings} squarings`);

    const signer = createSigner(key.privateKey, { budget });
    for (let i = 0; i < MESSAGES; i++) {
      const message = Buffer.from(`message ${i}`);
      if (!verify(key.hash, message, key.publicKey, signer.sign(message))) throw new Error('a signature is wrong');
    }
    console.log(`  checked   node:crypto verified all ${MESSAGES} signatures`);
    contests.push({ title: budget, ours: signing('splitpow', key, signer.sign), peers: [nodeSigning(key)] });
  }

  console.log(`\nSpeed: the median of ${describeRounds(SCHEDULE)}, with the quartiles in brackets`);
  for (const { title, microseconds, peers } of await hold(contests, SCHEDULE)) {
    const [{ ratio, microseconds: native }] = peers;
    const times = `${figure(microseconds)} us, node:crypto ${figure(native)} us`;
    console.log(`  ${title.padEnd(9)} ${times}: ${withSpread(ratio)} times as fast`);
  }

  console.log('\nBatches of 256 messages by signMany, with no options. A time is for one signature.');
  const keys = { 'P-256': newKey('P-256'), Ed25519: newKey('Ed25519'), DSA: key };
  const batches = Object.entries(keys).map(([title, one]) => batchContest(title, signingWork(one)));
  for (const { title, microseconds, peers } of await hold(batches, SCHEDULE)) {
    console.log(`  ${title.padEnd(9)} ${figure(microseconds)} us`);
    for (const peer of peers) {
      console.log(
        `${' '.repeat(12)}${withSpread(peer.ratio)} times as fast as ${peer.name}, at ${figure(peer.microseconds)} us`,
      );
    }
  }
}

function describeMethod({ name, ...parameters }: Method): string {
  const shown = Object.entries(parameters).filter(([, value]) => value !== false);
  return `${name} (${shown.map(([parameter, value]) => (value === true ? parameter : `${parameter} ${value}`)).join(', ')})`;
}
