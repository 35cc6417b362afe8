/** Runs under an emulator. It reads keys, messages and exponents as JSON from its argument, and prints its batches' results. */
import { fixedBase } from 'splitpow';
import { createSigner } from 'splitpow/sign';

const { kernel, keys, messages, powers } = JSON.parse(process.argv[2]);
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

const signatures = keys.map((key) => createSigner(key, { kernel, budget: '128 KiB', batch: 256 }).signMany(messages));
const { base, modulus, exponents, ...options } = powers;
const table = fixedBase({ base, modulus, kernel, ...options });

console.log(
  JSON.stringify({
    arch: process.arch,
    kernel: table.plan.kernel,
    signatures: signatures.map((list) => list.map(hex)),
    powers: table.powManyBytes(exponents).map(hex),
  }),
);
