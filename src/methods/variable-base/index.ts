/**
 * Programs for bases that have no table. Term i has its base in register FIRST_INPUT + i, which the program leaves as it
 * is, and the product of all the powers ends in RESULT. The terms share their squarings. There are at most MAX_TERMS.
 *
 *   writeSecretPower   is constant time, and has one recoding for each term
 *   writePublicPower   takes public, big-endian exponents of any length
 *   writeSignedPower   does the same for a group in which inverting is free
 *
 * Two more methods take their bases as a table's entries: odd-window.ts for secret exponents, and pippenger.ts for many
 * public ones.
 */
export { MAX_TERMS } from './chain.js';
export { writeSecretPower } from './fixed-window.js';
export { POWER_FAMILIES, type PowerMethod, type PowerMethodName, writePublicPower } from './registry.js';
export { writeSignedPower } from './signed-window.js';
