/**
 * Runs the modules named on the command line, after the kernel to run them on, and prints the plan of each one's table.
 * A signer does not show its plan, but every plan is frozen as it is made, so this watches Object.freeze.
 */
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';

const [kernel, ...files] = parseArgs({ allowPositionals: true }).positionals;

if (kernel === 'integer') {
  // The library asks whether the engine has relaxed SIMD by validating a tiny module, and Node 20 says no.
  const { validate } = WebAssembly;
  WebAssembly.validate = (bytes) => bytes.length > 64 && validate(bytes);
}

let plans = [];
const { freeze } = Object;
Object.freeze = (value) => {
  if (value?.scannedBytes !== undefined) plans.push(value);
  return freeze(value);
};

const built = [];
for (const file of files) {
  plans = [];
  await import(pathToFileURL(file));
  built.push(plans.at(-1));
}
console.log(JSON.stringify(built));
